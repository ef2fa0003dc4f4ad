"""Everything that is read from the score file."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from sqlite3 import Connection, DatabaseError
from typing import Any, NamedTuple

from whackalight.api.scoring import Entry
from whackalight.arcade.records import LEADERS, Records, Table, TableName

# What reading or writing a value as JSON can raise.
NOT_JSON = (ValueError, TypeError, RecursionError)
EARLIEST_DATE = "2020-01-01"  # No board is this old, so an earlier date is from an unset clock.


class TableKey(NamedTuple):
    """A table as the score file knows it, among those of every event."""

    event: int
    game: str
    rules: str
    lowest_wins: bool

    @property
    def name(self) -> TableName:
        return TableName(self.game, self.rules, self.lowest_wins)


class ScoreRow(NamedTuple):
    id: int
    player: str
    score: float
    played_at: str
    token: int
    table: int

    @property
    def entry(self) -> Entry:
        return Entry(str(self.player), self.score, self.token)


def table_keys(database: Connection) -> dict[int, TableKey]:
    rows = database.execute(
        "SELECT id, event, game, rules, lowest_wins FROM tables ORDER BY 2, 3, 4"
    )
    return {
        number: TableKey(event, game, rules, bool(lowest))
        for number, event, game, rules, lowest in rows
    }


def ranked(
    database: Connection, tables: Iterable[int], lowest_wins: bool, limit: int | None
) -> Iterator[ScoreRow]:
    """Rank the tables with these numbers as one. Rows come one at a time, as they may be many."""
    rows = database.execute(
        "SELECT id, player, score, played_at, token, table_id FROM scores "
        f"WHERE table_id IN ({', '.join(map(str, tables))}) "
        f"ORDER BY score {_direction(lowest_wins)}, id LIMIT ?",
        (limit or -1,),
    )
    return map(ScoreRow._make, rows)


def events_with_a_wrong_clock(database: Connection, among: int | None) -> set[int]:
    """Find the events in which the clock was never set, or was behind an earlier score's date.

    `among` is the one event whose scores are compared. With None, all scores are.
    """
    rows = database.execute(
        "SELECT DISTINCT event FROM ("
        "  SELECT event, julianday(played_at) AS day,"
        "    max(julianday(played_at)) OVER (ORDER BY scores.id) AS latest"
        f"  FROM scores JOIN tables ON table_id = tables.id WHERE {'event = ?2' if among else 1}"
        ") WHERE day < latest OR day < julianday(?1)",
        (EARLIEST_DATE, among) if among else (EARLIEST_DATE,),
    )
    return {event for (event,) in rows}


def size_of(database: Connection, number: int) -> int:
    query = "SELECT count(*) FROM scores WHERE table_id = ?"
    return int(database.execute(query, (number,)).fetchone()[0])


def read_records(database: Connection) -> Records:
    records = read_without_tables(database)
    for number, key in table_keys(database).items():
        if key.event == records.event:
            order = _direction(key.lowest_wins)
            query = f"SELECT score FROM scores WHERE table_id = ? ORDER BY score {order}"
            entries = [row.entry for row in ranked(database, [number], key.lowest_wins, LEADERS)]
            scores = database.execute(query, (number,))
            records.tables[key.name] = Table(key.lowest_wins, chain.from_iterable(scores), entries)
    return records


def read_without_tables(database: Connection) -> Records:
    """Return the event, the choices, the counters and the saved games, but no scores."""
    try:
        return Records.from_kept(read_kept(database))
    except NOT_JSON as error:
        raise DatabaseError(f"a choice, a counter or a saved game is wrong: {error}") from None


def read_kept(database: Connection) -> dict[str, Any]:
    return {key: json.loads(text) for key, text in database.execute("SELECT key, json FROM kept")}


def _direction(lowest_wins: bool) -> str:
    return "ASC" if lowest_wins else "DESC"


def find_score(database: Connection, score_id: int) -> tuple[TableKey, str, float] | None:
    """Return the score's table, its player and its value."""
    for *key, player, score in database.execute(
        "SELECT event, game, rules, lowest_wins, player, score "
        "FROM scores JOIN tables ON table_id = tables.id WHERE scores.id = ?",
        (score_id,),
    ):
        return TableKey(*key), player, score
    return None
