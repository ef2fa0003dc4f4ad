"""The store with no daemon around it, so that each test says when it works and reports."""

import logging
import os
import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.support.files import saved
from tests.support.logs import warnings_in
from tests.support.score_files import WHACK, kept_in, rows, run_sql, score_file
from whackalight import seconds
from whackalight.api.scoring import Entry
from whackalight.arcade.effects import Fault, FaultChanged, Request
from whackalight.arcade.records import (
    AddScore,
    CountPlay,
    NewEvent,
    Records,
    RemoveScore,
    SaveGame,
    TableName,
)
from whackalight.scores import database
from whackalight.scores.store import Store

TABLE = TableName("whack", "", False)


class Board:
    """Does the loop's part: it passes changes to the store, and takes in the store's news."""

    def __init__(self, path):
        self.records, self.saving, self.reports = Records(), None, []
        self.store = Store(path, self.reports.append)
        self.reports.append(self.store.load())
        self.take_news()

    def change(self, *changes, at=0):
        """Return when the store wants to work again."""
        return self.work(self.hear(*changes), at)

    def wake(self, at):
        return self.work([], at)

    def hear(self, *changes):
        for change in changes:
            self.records.apply(change)
        return self.store.hear(None, changes)

    def work(self, messages, at):
        due = self.store.work(messages, seconds(at))
        self.take_news()
        return due

    def take_news(self):
        while self.reports:
            for news in self.store.news_of(self.reports.pop(0)):
                if isinstance(news, Records):
                    self.records = news
                else:
                    assert news in [FaultChanged(Fault.NOT_SAVING, on) for on in (False, True)]
                    self.saving = news == FaultChanged(Fault.NOT_SAVING, False)

    @property
    def leaders(self):
        return [entry.player for entry in self.records.tables[TABLE].leaders]


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    return score_file(tmp_path / "scores.db", {WHACK: [("Ann", 5)]})


def a_score(player, points):
    return AddScore(TABLE, Entry(player, points, token=points))


@contextmanager
def locked(path, how="EXCLUSIVE"):
    """An IMMEDIATE lock lets the store read, and an EXCLUSIVE one does not."""
    with closing(sqlite3.connect(path)) as other:
        other.execute(f"BEGIN {how}")
        yield


@pytest.mark.parametrize("then", [[], [CountPlay("whack")]], ids=["alone", "with a later change"])
def test_the_eleventh_moves_up_when_a_leader_is_removed(tmp_path, then):
    players = list("ABCDEFGHIJK")
    scores = zip(players, range(11, 0, -1), strict=True)
    board = Board(score_file(tmp_path / "scores.db", {WHACK: scores}))
    assert board.leaders == players[:10]
    board.change(RemoveScore(board.records.tables[TABLE].leaders[0].token), *then)
    assert board.leaders == players[1:]


def test_a_good_file_is_loaded_with_no_warning(path, caplog):
    board = Board(path)
    assert (board.leaders, board.saving, warnings_in(caplog)) == (["Ann"], True, [])


def test_a_new_event_shows_the_scores_that_the_file_already_has_for_it(tmp_path):
    board = Board(score_file(tmp_path / "scores.db", {(2, *TABLE): [("Bob", 1)]}))
    board.change(NewEvent())
    assert board.leaders == ["Bob"]


def test_a_waiting_save_gives_way_only_to_a_later_save_of_the_same_game(path):
    board = Board(path)
    with locked(path):
        board.change(SaveGame("mine", [1]), SaveGame("yours", [2]), a_score("Bob", 7))
        board.change(SaveGame("mine", [3]))
    board.wake(5)
    assert (kept_in(path), saved(path)) == ({"saved mine": [3], "saved yours": [2]}, [5, 7])


def test_a_game_is_saved_at_once_and_then_every_two_seconds(path):
    board = Board(path)
    assert board.change(SaveGame("mine", 1)) is None
    assert board.change(SaveGame("mine", 2), at=1) == seconds(2)
    assert (kept_in(path), board.saving) == ({"saved mine": 1}, True)
    assert board.wake(2) is None
    assert kept_in(path) == {"saved mine": 2}


def test_a_score_neither_waits_for_a_saved_game_nor_delays_one(path):
    board = Board(path)
    board.change(a_score("Bob", 7))
    board.change(SaveGame("mine", 1))
    assert kept_in(path) == {"saved mine": 1}
    board.change(SaveGame("mine", 2), a_score("Cy", 8))
    assert (kept_in(path), saved(path)) == ({"saved mine": 2}, [5, 7, 8])


def test_a_score_is_dated_with_the_time_zone_to_the_second(path):
    before = datetime.now(UTC).replace(microsecond=0)
    Board(path).change(a_score("Bob", 7))
    ((text,),) = rows(path, "SELECT played_at FROM scores WHERE player = 'Bob'")
    assert before <= datetime.fromisoformat(text) <= datetime.now(UTC)
    assert "." not in text


def test_effects_that_are_for_other_jobs_do_not_wake_the_store(path):
    others = [request for request in Request if request is not Request.CHECK_FILE]
    assert Board(path).store.hear(None, others) == []


def test_an_edit_by_another_program_is_seen_half_a_second_after_a_request_to_look(path):
    board = Board(path)
    run_sql(path, "UPDATE scores SET player = 'Bob'")
    assert board.work(board.store.hear(None, [Request.CHECK_FILE]), at=1) == seconds(1.5)
    assert board.leaders == ["Ann"]
    assert board.wake(1.5) is None
    assert board.leaders == ["Bob"]


def test_an_edit_by_another_program_is_seen_at_the_next_save(path):
    board = Board(path)
    run_sql(path, "UPDATE scores SET player = 'Bob'")
    board.change(a_score("Cy", 1), a_score("Di", 2))
    assert board.leaders == ["Bob", "Di", "Cy"]


def test_an_edit_made_while_the_store_waited_for_the_lock_is_seen(path, monkeypatch):
    board, connect = Board(path), sqlite3.connect

    def after_the_other_program(*arguments, **options):
        monkeypatch.setattr(sqlite3, "connect", connect)
        run_sql(path, "DELETE FROM scores")
        return connect(*arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", after_the_other_program)
    board.change(a_score("Bob", 1), a_score("Cy", 2))
    assert board.leaders == ["Cy", "Bob"]


def test_a_file_that_only_the_board_writes_is_not_read_again(path):
    board = Board(path)
    records = board.records
    board.change(a_score("Bob", 7), a_score("Cy", 8))
    board.store.work([], seconds(9))
    assert board.records is records
    assert board.reports == []


def test_a_change_made_while_the_file_was_being_read_is_shown_once(path):
    board = Board(path)
    run_sql(path, "UPDATE scores SET player = 'Bob'")
    board.store.work(board.hear(a_score("Cy", 7)), 0)
    on_its_way = board.hear(a_score("Di", 8))
    board.take_news()
    assert board.leaders == ["Di", "Cy", "Bob"]
    board.work(on_its_way, at=1)
    assert (board.leaders, saved(path)) == (["Di", "Cy", "Bob"], [5, 7, 8])


def test_a_locked_file_is_tried_every_five_seconds_and_logged_once(path, caplog):
    caplog.set_level(logging.INFO)
    board = Board(path)
    with locked(path):
        assert board.change(a_score("Bob", 7), at=1) == seconds(6)
        assert (board.wake(6), board.saving) == (seconds(11), False)
    assert (board.wake(11), board.saving, saved(path)) == (None, True, [5, 7])
    assert [record.levelname for record in caplog.records] == ["WARNING", "INFO"]


def test_a_file_that_was_locked_at_start_up_is_tried_until_it_is_read(path, caplog):
    with locked(path):
        board = Board(path)
        assert (board.saving, board.wake(0)) == (False, seconds(5))
    board.wake(5)
    assert (board.saving, board.leaders, len(warnings_in(caplog))) == (True, ["Ann"], 1)


def test_a_folder_that_cannot_be_made_is_tried_until_it_can(tmp_path):
    folder = tmp_path / "state"
    folder.write_text("a file is in the way")
    board = Board(folder / "scores.db")
    assert (board.saving, board.wake(0)) == (False, seconds(5))
    folder.unlink()
    assert (board.wake(5), board.saving) == (None, True)


def test_an_edit_that_could_not_be_read_at_first_is_tried_again(path):
    board = Board(path)
    run_sql(path, "UPDATE scores SET player = 'Bob'")
    with locked(path):
        assert board.wake(0) == seconds(5)
    board.wake(5)
    assert board.leaders == ["Bob"]


def test_a_file_that_can_only_be_read_is_shown_with_the_changes_that_wait(path):
    board = Board(path)
    run_sql(path, "UPDATE scores SET player = 'Bob'")
    with locked(path, "IMMEDIATE"):
        assert board.change(a_score("Cy", 7)) == seconds(5)
    assert (board.leaders, saved(path)) == (["Cy", "Bob"], [5])


@pytest.mark.parametrize("read_only", [lambda path: path, lambda path: path.parent])
def test_a_read_only_file_or_folder_is_reported_before_any_score(
    path, monkeypatch, caplog, read_only
):
    """The system's answer is replaced, since root may write anywhere."""
    monkeypatch.setattr(os, "access", lambda each, mode: (each, mode) != (read_only(path), os.W_OK))
    board = Board(path)
    assert (board.saving, board.leaders) == (False, ["Ann"])
    assert f"{path} (it is read-only)" in caplog.text


def test_a_change_that_the_file_refuses_leaves_the_board_too(path, caplog):
    board = Board(path)
    board.change(AddScore(TABLE, Entry("Huge", 2**70)), a_score("Bob", 7))
    assert (board.leaders, saved(path), board.saving) == (["Bob", "Ann"], [5, 7], True)
    assert "One AddScore cannot be saved" in caplog.text


def test_a_deleted_file_is_replaced_by_one_with_the_same_event_and_counters(path):
    board = Board(path)
    board.change(NewEvent(), CountPlay("whack"))
    path.unlink()
    board.change(a_score("Bob", 7))
    assert (kept_in(path), saved(path)) == ({"event": 2, "plays": {"whack": 1}}, [7])


def test_a_row_that_was_damaged_before_start_up_is_noticed(path):
    run_sql(path, "INSERT INTO scores VALUES (9, 1, 'Bob', 9e999, '', 1)")
    assert Board(path).leaders == ["Ann"]
    assert path.with_name("scores.db.damaged-1").exists()


def test_a_card_that_damages_the_new_file_too_is_named(path, monkeypatch, caplog):
    path.write_bytes(bytes(9999))
    monkeypatch.setattr(Path, "replace", lambda draft, target: None)
    assert Board(path).saving is False
    assert "suspect the SD card" in caplog.text


def test_closing_writes_what_still_waits(path):
    board = Board(path)
    board.change(SaveGame("mine", 1))
    board.change(SaveGame("mine", 2))
    board.store.close()
    assert kept_in(path) == {"saved mine": 2}


@pytest.mark.parametrize("how", ["EXCLUSIVE", "IMMEDIATE"])
def test_what_waits_stays_in_its_own_event(path, command, how):
    board = Board(path)
    with locked(path, how):
        board.change(a_score("Bob", 7), SaveGame("mine", [1]))
    command("scores", "--state-dir", path.parent, "--new-event", "--yes")
    with locked(path, how):
        board.change(a_score("Cy", 8))
        assert how == "EXCLUSIVE" or (board.leaders, board.records.saves) == (["Cy"], {})
    board.wake(5)
    events = rows(path, "SELECT player, event FROM scores JOIN tables ON table_id = tables.id")
    assert (sorted(events), kept_in(path)) == ([("Ann", 1), ("Bob", 1), ("Cy", 2)], {"event": 2})


def test_a_new_event_that_waits_has_the_scores_that_came_after_it(path):
    board = Board(path)
    with locked(path):
        board.change(a_score("Bob", 7), NewEvent(), a_score("Cy", 8))
    board.wake(5)
    events = rows(path, "SELECT player, event FROM scores JOIN tables ON table_id = tables.id")
    assert sorted(events) == [("Ann", 1), ("Bob", 1), ("Cy", 2)]


def test_a_score_that_waits_behind_a_new_event_keeps_it_when_a_command_starts_more(path, command):
    board = Board(path)
    with locked(path):
        board.change(NewEvent(), a_score("Cy", 8))
    command("scores", "--state-dir", path.parent, "--new-event", "--yes")
    board.wake(5)
    events = rows(path, "SELECT player, event FROM scores JOIN tables ON table_id = tables.id")
    assert sorted(events) == [("Ann", 1), ("Cy", 2)]


def test_a_score_that_waits_is_still_shown_after_the_file_is_read_again(path):
    board = Board(path)
    with locked(path):
        board.change(a_score("Bob", 7))
    run_sql(path, "UPDATE scores SET player = 'Amy'")
    with locked(path, "IMMEDIATE"):
        board.wake(5)
        assert board.leaders == ["Bob", "Amy"]
