"""Checks a score file for damage. The board, the doctor, `scores` and salvage all use it."""

from pathlib import Path
from sqlite3 import Connection, DatabaseError

from whackalight.arcade.records import COUNT_LIMIT
from whackalight.scores import queries
from whackalight.scores.database import opened

# SQLite reports a full disk when it runs out of IDs, so a number near its limit is damage.
LARGEST_ID = 2**62

VALID_ROWS = {
    "tables": f"""
        id BETWEEN 1 AND {LARGEST_ID}
        AND typeof(event) = 'integer' AND event > 0 AND event < {COUNT_LIMIT}
        AND typeof(game) = 'text' AND typeof(rules) = 'text'""",
    "scores": f"""
        id BETWEEN 1 AND {LARGEST_ID} AND table_id IN (SELECT id FROM tables)
        AND typeof(player) = 'text' AND typeof(played_at) = 'text' AND typeof(token) = 'integer'
        AND score > -9e999 AND score < 9e999""",  # That is how SQL writes infinity.
    "sqlite_sequence": f"seq BETWEEN 0 AND {LARGEST_ID}",
}


def check(database: Connection) -> None:
    """Raise DatabaseError if anything is wrong. `quick_check` would miss a damaged index."""
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise DatabaseError(verdict.splitlines()[-1])
    for table, valid in VALID_ROWS.items():
        if database.execute(f"SELECT 1 FROM {table} WHERE ({valid}) IS NOT TRUE").fetchone():
            raise DatabaseError(f"a row of {table} makes no sense")
    queries.read_without_tables(database)


def check_file(path: Path) -> None:
    with opened(path) as database:
        check(database)


def drop_invalid_rows(database: Connection) -> None:
    for table, valid in VALID_ROWS.items():
        database.execute(f"DELETE FROM {table} WHERE ({valid}) IS NOT TRUE")
