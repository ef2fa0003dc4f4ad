"""The score file: its schema, and opening it without ever harming it.

It uses SQLite's rollback journal with full syncing. That survives a power cut, and unlike WAL it
can be read from a read-only card or by a user who may not write.
"""

import errno
import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from whackalight.errors import BoardError
from whackalight.files import replacing
from whackalight.scores.edits import write_kept
from whackalight.settings.text import printable

# Step n takes a file from version n to n + 1. Add a step for a change; never edit a released one.
MIGRATIONS = [
    """
    CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        event INTEGER NOT NULL,
        game TEXT NOT NULL,
        rules TEXT NOT NULL,
        lowest_wins INTEGER NOT NULL,
        UNIQUE (event, game, rules, lowest_wins)
    );
    CREATE TABLE scores (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- the order of play, which breaks ties
        table_id INTEGER NOT NULL REFERENCES tables,
        player TEXT NOT NULL,
        score NUMERIC NOT NULL CHECK (typeof(score) IN ('integer', 'real')),
        played_at TEXT NOT NULL,  -- only a label: a Pi has no dependable date
        token INTEGER NOT NULL DEFAULT (random())  -- how the running board refers to it
    );
    CREATE INDEX ranking ON scores (table_id, score);
    CREATE TABLE kept (key TEXT PRIMARY KEY, json TEXT NOT NULL);
    """
]
BUSY_SECONDS = 2
FIRST_BYTES = b"SQLite format 3\0"
SMALLEST_PAGE = 512
WRITE_VERSION = 18  # This byte of the header says which SQLite may write the file.
COMMITS = slice(24, 28)  # These bytes of the header count the commits.
DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_TOOBIG,
)
# This matches an index on bare columns, which can never refuse a row. An index with an expression,
# a collation or a WHERE clause can.
PLAIN_INDEX = r'(?i)CREATE INDEX [^(]+\(((?!COLLATE)[\w\s,"`\[\]])+\)\s*'


class DamagedError(BoardError):
    def with_advice(self) -> BoardError:
        """Return the error for a command to show. Only the daemon repairs a damaged file."""
        return BoardError(f"{self} The board will mend it from its spare copy when it next starts.")


class UnavailableError(BoardError):
    """The file may be usable later. The disk is full, read-only or busy, or the file is newer."""


class SchemaPart(NamedTuple):
    kind: str
    name: str
    table: str
    sql: str | None


class Fingerprint(NamedTuple):
    """Tells if the file has changed since it was last seen.

    A write by SQLite changes the header. A copy or an edit changes the inode, size or time.
    """

    commits: int
    header: bytes
    inode: int
    size: int
    modified: int


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Open an existing file for one transaction."""
    with explaining(path):
        _check_header(path)
        # SQLite gets a plain path and not a URI, because it refuses the URI of a Windows share.
        with closing(sqlite3.connect(path.absolute(), timeout=BUSY_SECONDS)) as database:
            read_any_text(database)
            _check_format(path, database)
            database.execute("PRAGMA synchronous = EXTRA")
            database.execute("PRAGMA secure_delete = ON")  # A cleared name leaves no trace.
            migrate(database)
            with database:
                yield database


@contextmanager
def drafted(path: Path) -> Iterator[sqlite3.Connection]:
    """Build a new file under another name, so that it is either whole or absent."""
    with explaining(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            with closing(sqlite3.connect(Path(draft.name).absolute())) as database, database:
                database.execute("PRAGMA journal_mode = MEMORY")
                migrate(database)
                yield database
            journal_of(path).unlink(missing_ok=True)  # SQLite would roll it back into the new file.


def create(path: Path, kept: Mapping[str, Any] | None = None) -> None:
    with drafted(path) as database:
        write_kept(database, {}, kept or {})


def fingerprint(path: Path) -> Fingerprint | None:
    try:
        start, status = header(path), path.stat()
    except OSError:
        return None
    commits = int.from_bytes(start[COMMITS])
    return Fingerprint(commits, start, status.st_ino, status.st_size, status.st_mtime_ns)


def header(path: Path) -> bytes:
    """Never call this while SQLite has the file open: closing any handle drops its locks too."""
    with path.open("rb") as file:
        return file.read(100)


def _check_header(path: Path) -> None:
    size = path.stat().st_size
    if not size or size % SMALLEST_PAGE:  # SQLite would fill the last page up with zeros.
        raise sqlite3.DatabaseError("it is cut short" if size else "it is empty")
    if header(path)[WRITE_VERSION:][:1] > b"\2":  # SQLite would call the file read-only for ever.
        raise sqlite3.DatabaseError("its header is wrong")


def _check_format(path: Path, database: sqlite3.Connection) -> None:
    version, ours = _version(database), len(MIGRATIONS)
    if version > ours and not _is_ours_with_a_flipped_version(database):
        raise UnavailableError(
            f"{path} is from a newer Whack-a-Light (format {version}; this one knows {ours}), "
            "so it is left alone. Upgrade, or use another --state-dir."
        )
    if not 1 <= version <= ours:
        raise sqlite3.DatabaseError("it is not a score file")
    found, expected = _schema(database), _schema_after(*MIGRATIONS[:version])
    tables = {part.table for part in expected}
    if expected - found or any(_could_refuse_a_row(part, tables) for part in found - expected):
        raise sqlite3.DatabaseError("its schema was changed")


def _could_refuse_a_row(added: SchemaPart, our_tables: set[str]) -> bool:
    """An owner's own tables and plain indexes are harmless. A trigger or a unique index is not."""
    is_on_our_table = str(added.table).lower() in our_tables
    return is_on_our_table and not re.fullmatch(PLAIN_INDEX, str(added.sql))


def _is_ours_with_a_flipped_version(database: sqlite3.Connection) -> bool:
    """Tell one flipped bit in the version from a newer format, which has another schema too."""
    if (_version(database) ^ len(MIGRATIONS)).bit_count() != 1:
        return False
    try:
        return _schema(database) == _schema_after(*MIGRATIONS)
    except sqlite3.DatabaseError:  # A newer schema may need a newer SQLite.
        return False


def _schema(database: sqlite3.Connection) -> set[SchemaPart]:
    """Return the schema, without the harmless views and statistics that a browser may add."""
    rows = database.execute(
        "SELECT type, name, tbl_name, sql FROM sqlite_master "
        "WHERE type IS NOT 'view' AND name NOT LIKE 'sqlite_stat_'"
    )
    return {SchemaPart(*row) for row in rows}


@cache
def _schema_after(*steps: str) -> set[SchemaPart]:
    with closing(sqlite3.connect(":memory:")) as database:
        for step in steps:
            database.executescript(step)
        return _schema(database)


def read_any_text(database: sqlite3.Connection) -> None:
    """A damaged letter in a name is no reason to lose the score, so it reads as U+FFFD."""
    database.text_factory = partial(str, encoding="utf-8", errors="replace")


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection) -> None:
    for done in range(_version(database), len(MIGRATIONS)):
        database.executescript(
            f"BEGIN; {MIGRATIONS[done]}; PRAGMA user_version = {done + 1}; COMMIT;"
        )


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn every failure into one of two: the file is damaged, or it cannot be used just now."""
    try:
        yield
    except (sqlite3.ProgrammingError, sqlite3.InterfaceError):
        raise  # These are bugs in this program, and say nothing about the file.
    except UnicodeDecodeError as error:  # SQLite's message quoted a damaged schema.
        raise DamagedError(f"{path} is damaged (its schema is not text).") from error
    except (sqlite3.Error, OSError) as error:
        # An error with no code comes from one of our own checks.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if error.errno == errno.EIO if isinstance(error, OSError) else code in DAMAGE:
            raise DamagedError(printable(f"{path} is damaged ({error}).")) from error
        raise UnavailableError(
            f"Cannot use {path} ({getattr(error, 'strerror', error)}). "
            "Check that the disk has room and that this user may write there."
        ) from error
