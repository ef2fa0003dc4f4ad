"""The job that keeps the score file. If the disk fails, play goes on, and changes wait here.

The file is the truth. Whenever it may differ from what the board holds, the store reads all of
it, adds the changes that are still waiting, and reports the whole.
"""

import logging
import os
import sqlite3
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, TypeVar

from whackalight.api.timers import SECOND
from whackalight.arcade.core import News
from whackalight.arcade.effects import Effect, Fault, FaultChanged, Request
from whackalight.arcade.records import AddScore, Change, NewEvent, Records, RemoveScore, SaveGame
from whackalight.arcade.scene import Scene
from whackalight.job import Job
from whackalight.scores import edits, queries, spare
from whackalight.scores.checks import check
from whackalight.scores.database import (
    FIRST_BYTES,
    DamagedError,
    Fingerprint,
    UnavailableError,
    create,
    fingerprint,
    opened,
)
from whackalight.scores.overlay import IN_RAM, is_under_ram_overlay
from whackalight.scores.salvage import salvage

log = logging.getLogger(__name__)

RETRY = 5 * SECOND
# Request.CHECK_FILE comes just as the sign is repainted. The check waits until that is over,
# because two busy threads would keep waking each other.
CHECK_DELAY = SECOND // 2
BETWEEN_SAVED_GAMES = 2 * SECOND  # A game may save at every step, which would wear the card out.
# A backup looks damaged while it is copied in, so it is left alone until it is still this long.
COPY_MAY_STALL = 120 * SECOND
# These errors mean that one change is bad, and not the file or the disk.
BAD_CHANGE_ERRORS = (
    sqlite3.IntegrityError,
    sqlite3.DataError,
    sqlite3.ProgrammingError,
    OverflowError,
    *queries.NOT_JSON,
)
ResultT = TypeVar("ResultT")


class StoreReport(NamedTuple):
    """What the store tells the loop. `taken` counts the changes received since the last report.

    `records` is given if the board's copy may be out of date, and includes those changes.
    """

    taken: int
    records: Records | None
    saving: bool


@dataclass
class Waiting:
    """A change that is not yet written. It is told its `event` if the first try fails."""

    change: Change
    date: str
    event: int | None = None


class Store(Job[Change | Request]):
    """`hear` and `news_of` run on the loop's thread, and only they use `_unreported`."""

    def __init__(self, path: Path, on_report: Callable[[StoreReport], None]) -> None:
        self._path, self._on_report = path, on_report
        self._unreported: deque[Change] = deque()
        self._waiting: list[Waiting] = []
        self._now = 0
        self._is_in_ram = is_under_ram_overlay(path.parent)
        self._may_save_game_at = 0
        self._saving = True
        self._stale = True  # The board may hold something other than the file does.
        self._fingerprint: Fingerprint | None = None
        self._last_read = Records()  # If the file is deleted, the next starts with these.
        self._sound_header: bytes | None = None
        self._half_copied: tuple[Fingerprint | None, int] = (None, 0)  # It has been so since then.

    def load(self) -> StoreReport:
        return StoreReport(0, self._sync(), self._saving)

    def hear(self, scene: Scene, effects: Sequence[Effect]) -> list[Change | Request]:
        changes = [effect for effect in effects if isinstance(effect, Change)]
        if not changes and Request.CHECK_FILE not in effects:
            return []
        self._unreported += changes
        # The changes go together, so that a score is never saved without the end of its saved game.
        return [*changes, Request.CHECK_FILE]

    def news_of(self, report: StoreReport) -> list[News]:
        """Turn a report into news for the core, with the core's newer changes added."""
        for _ in range(report.taken):
            self._unreported.popleft()
        saving = FaultChanged(Fault.NOT_SAVING, not report.saving)
        if report.records is None:
            return [saving]
        for change in self._unreported:
            report.records.apply(change)
        return [report.records, saving]

    def work(self, messages: list[Change | Request], now: int) -> int | None:
        """Write the changes, and check whether another program has changed the file."""
        self._now = now
        changes = [message for message in messages if not isinstance(message, Request)]
        if messages and not changes:
            return now + CHECK_DELAY
        for change in changes:
            self._queue(change)
        was_saving, records, due = self._saving, None, None
        if self._only_saved_games_wait() and now < self._may_save_game_at:
            due = self._may_save_game_at
        else:
            if any(isinstance(each.change, SaveGame) for each in self._waiting):
                self._may_save_game_at = now + BETWEEN_SAVED_GAMES
            records = self._sync()
            if self._waiting or self._stale:
                due = now + RETRY
        if changes or records or self._saving != was_saving:
            self._on_report(StoreReport(len(changes), records, self._saving))
        return due

    def close(self) -> None:
        self._sound_header = None  # There is no more time to wait for a copy.
        try:
            self._write()
        except UnavailableError as error:
            log.warning("%d changes were never saved. %s", len(self._waiting), error)

    def _queue(self, change: Change) -> None:
        # After a removal the eleventh best moves up, and only the file knows its name.
        self._stale |= isinstance(change, RemoveScore | NewEvent)
        if isinstance(change, SaveGame):
            self._waiting = [
                each
                for each in self._waiting
                if not (isinstance(each.change, SaveGame) and each.change.key == change.key)
            ]
        date = datetime.now().astimezone().isoformat(timespec="seconds")
        self._waiting.append(Waiting(change, date))

    def _only_saved_games_wait(self) -> bool:
        return {type(each.change) for each in self._waiting} == {SaveGame}

    def _sync(self) -> Records | None:
        """Write what is waiting, and return the records if the board's may be out of date."""
        records = None
        try:
            try:
                self._write()
            finally:  # A file that cannot be written may still be read.
                if self._stale or self._has_changed():
                    records = self._read()
            if not (os.access(self._path, os.W_OK) and os.access(self._path.parent, os.W_OK)):
                raise UnavailableError(f"Cannot use {self._path} (it is read-only).")
            if self._is_in_ram:
                raise UnavailableError(f"{self._path} {IN_RAM}")
        except UnavailableError as error:
            self._note_events()
            if self._saving:
                log.warning("Scores are not being saved, and play goes on. %s", error)
            self._saving = False
        else:
            if not self._saving:
                log.info("Saving scores again")
            self._saving = True
        return records

    def _note_events(self) -> None:
        """Keep what waits in its own event, in case a command starts another meanwhile."""
        if not self._has_changed():
            event = self._last_read.event
            for each in self._waiting:
                each.event = each.event or event
                event += isinstance(each.change, NewEvent)

    def _write(self) -> None:
        if self._waiting:
            for refusal in self._using_file(self._apply_waiting):
                log.warning("%s", refusal)
                self._stale = True
            self._waiting = []

    def _apply_waiting(self, database: sqlite3.Connection) -> list[str]:
        database.execute("BEGIN IMMEDIATE")  # What a change reads must hold until it is written.
        refusals = []
        for each in self._waiting:
            try:
                edits.apply(database, each.change, each.date, each.event)
            except BAD_CHANGE_ERRORS as error:
                check(database)  # A damaged index can refuse a good change.
                refusals.append(f"One {type(each.change).__name__} cannot be saved ({error}).")
        return refusals

    def _read(self) -> Records:
        self._stale = True
        records = self._using_file(queries.read_records)
        self._stale = False
        for each in self._waiting:
            is_past = each.event and each.event < records.event
            if not (is_past and isinstance(each.change, AddScore | SaveGame)):
                records.apply(each.change)
        return records

    def _using_file(self, use: Callable[[sqlite3.Connection], ResultT]) -> ResultT:
        try:
            return self._use_once(use)
        except DamagedError as error:
            if self._may_be_half_copied():
                raise UnavailableError(f"{self._path} is not whole. Is it being copied?") from None
            damage = error
        try:
            log.warning("%s %s", damage, salvage(self._path))
            return self._use_once(use)
        except DamagedError as error:
            raise UnavailableError(
                f"{error} That is the new one, so suspect the SD card."
            ) from None

    def _may_be_half_copied(self) -> bool:
        """A copy begins by writing another sound header. Any other damage is mended at once."""
        found = fingerprint(self._path)
        if not found or self._sound_header in (None, found.header):
            return False
        if not FIRST_BYTES.startswith(found.header[: len(FIRST_BYTES)]):
            return False
        if found != self._half_copied[0]:
            self._half_copied = found, self._now
        return self._now < self._half_copied[1] + COPY_MAY_STALL

    def _use_once(self, use: Callable[[sqlite3.Connection], ResultT]) -> ResultT:
        """The file is opened afresh each time, so a remount or a restored copy is picked up."""
        if not os.path.lexists(self._path):
            create(self._path, self._last_read.kept())
        spare.take_over(self._path)
        before = fingerprint(self._path)
        has_changed = before is None or before != self._fingerprint
        self._stale |= has_changed
        with opened(self._path) as database:
            if has_changed:
                check(database)
            result, records = use(database), queries.read_without_tables(database)
            our_commits = min(database.total_changes, 1)
        self._last_read, after = records, fingerprint(self._path)
        # Another program may have written too, perhaps while we waited for its lock.
        only_ours = before and after and after.commits <= before.commits + our_commits
        self._fingerprint = after if only_ours else None
        self._sound_header = after.header if after else None
        if has_changed or not only_ours:
            spare.renew(self._path)
        elif our_commits:
            spare.repeat(self._path, use)
        return result

    def _has_changed(self) -> bool:
        return self._fingerprint is None or self._fingerprint != fingerprint(self._path)
