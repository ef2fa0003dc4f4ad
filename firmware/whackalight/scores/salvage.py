"""Replaces a damaged score file with its spare, or else with what SQLite can still read of it."""

import json
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from whackalight.arcade.records import Records, is_well_formed
from whackalight.scores.checks import LARGEST_ID, check_file, drop_invalid_rows
from whackalight.scores.database import DamagedError, drafted, explaining, read_any_text
from whackalight.scores.edits import write_kept
from whackalight.scores.queries import NOT_JSON
from whackalight.scores.spare import copy_if_sound, spare_of


def salvage(path: Path) -> str:
    """Mend the file, keep the damaged one under another name, and say what was done.

    The damaged file stays in place until the new one is whole, so a power cut loses nothing.
    """
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    with explaining(path):
        try:
            try:
                aside.hardlink_to(path)
            except OSError:  # FAT and some network shares have no hard links.
                shutil.copyfile(path, aside)
            return f"It is kept as {aside.name}. {_from_spare(path) or _from_readable_rows(path)}"
        except Exception:  # The board will try again, and must not leave a copy each time.
            aside.unlink(missing_ok=True)
            raise


def _from_spare(path: Path) -> str | None:
    spare = spare_of(path)
    with suppress(DamagedError):
        if spare.exists():
            check_file(spare)  # This also rolls back a write that a power cut left unfinished.
            copy_if_sound(spare, path)
            return "The spare copy has taken its place."
    return None


def _from_readable_rows(path: Path) -> str:
    """A file has no spare if it was just brought from another board, or from an older version."""
    with drafted(path) as database:
        for table in ("tables", "scores"):
            for row in _readable(path, table):
                with suppress(sqlite3.DatabaseError, TypeError):
                    if row[0] < LARGEST_ID // 2:  # A larger ID would leave too few for new scores.
                        marks = ", ".join("?" * len(row))
                        database.execute(f"INSERT INTO {table} VALUES ({marks})", row)
        drop_invalid_rows(database)
        scores, last_event = database.execute(
            "SELECT count(*), max(event) FROM scores JOIN tables ON table_id = tables.id"
        ).fetchone()
        kept = {"event": last_event or 1}
        for row in _readable(path, "kept"):
            with suppress(*NOT_JSON):
                key, text = row
                kept |= {key: json.loads(text)} if is_well_formed(key, json.loads(text)) else {}
        write_kept(database, {}, Records.from_kept(kept).kept())
    return f"It had no spare copy. Scores carried over: {scores}."


def _readable(path: Path, table: str) -> Iterator[tuple[Any, ...]]:
    """Read from each end of a table as far as the damage. A row may come twice."""
    for order in ("ASC", "DESC"):
        with (
            suppress(sqlite3.DatabaseError, UnicodeDecodeError),
            closing(sqlite3.connect(path.absolute())) as damaged,
        ):
            read_any_text(damaged)
            damaged.execute("PRAGMA writable_schema = ON")  # SQLite then opens a file cut short.
            yield from damaged.execute(f"SELECT * FROM {table} ORDER BY rowid {order}")
