"""The tables as `whackalight scores` sees them, read from a private copy of the score file."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from whackalight.arcade.options import BUILT_IN_MARK
from whackalight.arcade.records import TableName
from whackalight.errors import BoardError
from whackalight.scores import queries
from whackalight.scores.checks import check
from whackalight.scores.database import explaining, migrate, opened, read_any_text
from whackalight.settings.text import printable


class Listing(NamedTuple):
    """One event's table, or with no `event` the like tables of every event, ranked together.

    `events` gives each table's event by the table's number, which is what `--remove-table` takes.
    """

    copy: sqlite3.Connection
    name: TableName
    event: int | None
    events: Mapping[int, int]
    size: int

    def best(self, limit: int | None) -> Iterator[tuple[int, int, queries.ScoreRow]]:
        """Yield each score's rank, its event and its row."""
        rows = queries.ranked(self.copy, self.events, self.name.lowest_wins, limit)
        return ((rank, self.events[row.table], row) for rank, row in enumerate(rows, 1))

    @property
    def is_marked_built_in(self) -> bool:
        return self.name.rules.partition(" ")[0] == BUILT_IN_MARK

    @property
    def shown_rules(self) -> str:
        """The rules for people to read. The mark of a built-in game would tell them nothing."""
        rules = self.name.rules
        return rules.partition(" ")[2] if self.is_marked_built_in else rules

    @property
    def title(self) -> str:
        event = f"event {self.event}" if self.event else "all events"
        order = "lowest wins" if self.name.lowest_wins else ""
        size = f"{self.size:,} score{'s' * (self.size != 1)}"
        words = ", ".join(filter(None, (self.name.game, self.shown_rules, event, order, size)))
        return printable(f"{min(self.events)}: {words}" if self.event else f"of {words}")


def listings(copy: sqlite3.Connection) -> list[Listing]:
    """List every table that has a score."""
    return [
        Listing(copy, key.name, key.event, {number: key.event}, size)
        for number, key in queries.table_keys(copy).items()
        if (size := queries.size_of(copy, number))
    ]


def across_events(tables: Iterable[Listing]) -> list[Listing]:
    """Join the tables that differ only in their event."""
    joined = []
    for name, group in groupby(sorted(tables, key=attrgetter("name")), key=attrgetter("name")):
        alike = list(group)
        events = {number: event for each in alike for number, event in each.events.items()}
        joined.append(Listing(alike[0].copy, name, None, events, sum(each.size for each in alike)))
    return joined


@contextmanager
def private_copy(path: Path) -> Iterator[sqlite3.Connection]:
    """Copy the file and close it, so that a slow reader of the output never blocks a save.

    A database with no name is SQLite's temporary one, which moves from memory to the disk as it
    grows, and leaves nothing behind. The copy of a file that does not exist has no scores.
    """
    with closing(sqlite3.connect("")) as copy:
        read_any_text(copy)
        if _is_absent(path):
            migrate(copy)
        else:
            _fill(copy, path)
        with explaining(path):
            check(copy)
        with _explaining_full_disk(path):  # SQLite sorts a large table on the disk.
            yield copy


def _fill(copy: sqlite3.Connection, path: Path) -> None:
    with opened(path) as database:
        # This read takes the file's lock, with a time-out. `backup` would wait for it for ever.
        database.execute("BEGIN")
        database.execute("SELECT count(*) FROM tables")
        with _explaining_full_disk(path):
            database.backup(copy)


@contextmanager
def _explaining_full_disk(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise BoardError(
            f"Cannot make a temporary copy of {path} ({error}). "
            "Free some space, or set TMPDIR to a folder that has room."
        ) from error


def _is_absent(path: Path) -> bool:
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False
