import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.long.kills import kill_during_saves
from tests.support.files import game_file, saved
from tests.support.logs import warnings_in
from tests.support.playing import pick, score
from tests.support.rig import Rig
from tests.support.score_files import WHACK, kept_in, rows, run_sql, score_file
from whackalight import START
from whackalight.api.scoring import Entry
from whackalight.arcade.effects import Request
from whackalight.arcade.records import AddScore, Choose, SaveGame, TableName
from whackalight.scores import database
from whackalight.scores.store import Store

TABLE = TableName("whack", "", False)


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    return tmp_path / "new folder #1%20" / "scores.db"


def test_a_score_is_saved_before_any_initials_and_survives_a_restart(path):
    with Rig().running(scores=path) as rig:
        score(rig, 2)
        assert saved(path) == [2]
        rig.wait(2)
        rig.tap(5, 1, 1, 5, 2, 5, 2)
        rig.wait(10)
    with Rig().running(scores=path) as rig:
        assert rig.sign[1] == "Best: ANN 2"
        score(rig, 1)
        assert "2nd of 2" in rig.hints


def test_the_menus_changes_survive_a_restart(path):
    with Rig().running(scores=path) as rig:
        score(rig, 1)
        score(rig, 2)
        rig.wait(30)
        rig.open_menu()
        pick(rig, "Remove", "Whack", "1. Player")
        rig.tap(3)
        pick(rig, "Difficulty")
    with Rig().running(scores=path) as rig:
        rig.tap(START)
        assert (saved(path), rig.sign[1]) == ([1], "Score 0  Lives 5")


def test_a_file_from_a_newer_version_is_left_alone(path, caplog, command):
    database.create(path)
    with closing(sqlite3.connect(path)) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with Rig().running(scores=path) as rig:
        score(rig, 1)
        assert rig.hints[0] == "⚠ Not saving"
    status, _, errors = command("scores", "--state-dir", path.parent)
    assert (status, path.read_bytes(), list(path.parent.iterdir())) == (1, before, [path])
    assert "from a newer Whack-a-Light" in errors
    assert "from a newer Whack-a-Light" in caplog.text


def test_a_folder_that_cannot_be_made_yet_loses_no_score(path):
    path.parent.write_text("a file is in the way")
    with Rig().running(scores=path) as rig:
        assert rig.hints[0] == "⚠ Not saving"
        score(rig, 1)
        path.parent.unlink()
        rig.wait(5)
        assert saved(path) == [1]


@pytest.mark.parametrize("later_steps", [[], ["ALTER TABLE scores ADD COLUMN note TEXT"]])
def test_a_file_of_format_1_opens_whole(tmp_path, monkeypatch, later_steps):
    monkeypatch.setattr(database, "MIGRATIONS", database.MIGRATIONS + later_steps)
    with closing(sqlite3.connect(tmp_path / "scores.db")) as old:
        old.executescript(Path(__file__).with_name("format-1.sql").read_text("utf-8"))
    with Rig().running(scores=tmp_path / "scores.db") as rig:
        assert rig.sign[1] == "Best: Zoë 2"
        rig.tap(4)
        assert rig.hints == ["Start: saved game"]
        rig.tap(START)
        assert rig.phase == "Paused"
    with closing(sqlite3.connect(tmp_path / "scores.db")) as new:
        assert new.execute("PRAGMA user_version").fetchone() == (len(database.MIGRATIONS),)


def test_kills_around_a_save_lose_nothing(tmp_path):
    assert kill_during_saves(tmp_path, kills=6).lost == 0


def test_a_score_and_the_end_of_its_saved_game_reach_the_store_as_one(path, tmp_path):
    """Otherwise a kill between them would leave a finished game to be scored again."""
    body = "def start(self): self.saved = [1]\n  def press(self, button): self.finish(7)"
    with Rig(game=game_file(tmp_path, body)).running(scores=path) as rig:
        rig.tap(START)
        (store,), batches = [each for each in rig.threads if isinstance(each.job, Store)], []
        store.send = lambda changes: batches.append([type(each) for each in changes])
        rig.tap(1)
    assert batches == [[AddScore, SaveGame, Request]]


def at_event_2(path):
    with Rig().running(scores=path) as rig:
        rig.open_menu()
        pick(rig, "New event")
        rig.tap(3)
        pick(rig, "Difficulty")
        rig.tap(START)
        score(rig, 1)


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield other


def test_a_file_that_was_locked_at_start_up_arrives_whole(path):
    at_event_2(path)
    with locked(path) as lock, Rig().running(scores=path) as rig:
        assert (rig.sign[1], rig.hints[0]) == ("Best: nobody 0", "⚠ Not saving")
        lock.rollback()
        rig.wait(5)
        assert (rig.sign[1], rig.hints[0]) == ("Best: Player 1", "Start: Whack-a-Light")
        rig.tap(START)
        assert rig.sign[1] == "Score 0  Lives 5"  # Only the file says that the game is easy.


def test_what_was_played_while_the_file_was_locked_is_added_to_it(path):
    at_event_2(path)
    with locked(path) as lock, Rig().running(scores=path) as rig:
        score(rig, 3)
        lock.rollback()
        rig.wait(5)
        score(rig, 2)
        assert rig.hints[:2] == ["Start: again", "1st of 2"]
    tables = rows(
        path, "SELECT event, rules = '', score FROM scores JOIN tables ON table_id = tables.id"
    )
    assert sorted(tables) == [(2, False, 1), (2, False, 2), (2, True, 3)]
    choices = {"easy": True, "settings": {}}  # The board notes the settings that they overrule.
    assert kept_in(path) == {"event": 2, "choices": choices, "plays": {"whack": 3}}


def test_a_new_event_and_forgotten_choices_hold_for_a_file_that_was_locked(path):
    score_file(path, {}, event=2, choices={"easy": True}, **{"saved sjoelen": {"round": 1}})
    with locked(path) as lock, Rig().running(scores=path) as rig:
        rig.open_menu()
        for label in ("New event", "Forget"):
            pick(rig, label)
            rig.tap(3)
        lock.rollback()
        rig.wait(5)
        assert rig.daemon.core.records.kept() == kept_in(path) == {"event": 3}


def test_a_file_that_can_be_read_but_not_written_hides_no_change_that_waits(path):
    score_file(path, {WHACK: [("Cheat", 99), ("Ann", 2)]})
    with closing(sqlite3.connect(path)) as other, Rig().running(scores=path) as rig:
        other.execute("BEGIN IMMEDIATE")
        rig.open_menu()
        pick(rig, "Remove", "Whack", "1. Cheat")
        rig.tap(3)
        rig.wait(200)
        assert (rig.sign[1], saved(path)) == ("Best: Ann 2", [99, 2])
        other.rollback()
        rig.wait(5)
        assert saved(path) == [2]


def test_the_board_follows_a_backup_that_is_copied_in_after_a_new_event(path):
    with Rig().running(scores=path) as rig:
        score(rig, 2)
        backup = path.read_bytes()
        rig.wait(30)
        rig.open_menu()
        pick(rig, "New event")
        rig.tap(3)
        pick(rig, "Sound")
        rig.tap(START)
        path.write_bytes(backup)
        score(rig, 1)
        assert "2nd of 2" in rig.hints
        assert rig.daemon.core.records.kept() == {"plays": {"whack": 2}}
    with Rig().running(scores=path) as rig:
        score(rig, 3)
        assert "1st of 3" in rig.hints


@pytest.mark.parametrize(
    "bad",
    [
        AddScore(TableName("mine", "", None), Entry("Ann", 3)),
        AddScore(TABLE, Entry("Ann", float("nan"))),
        AddScore(TABLE, Entry("Ann", 2**70)),
        AddScore(TABLE, Entry("\ud800", 3)),
        SaveGame("mine", {1, 2}),
        Choose("easy", {1, 2}),
    ],
    ids=["table", "NaN", "too large", "name", "saved game", "choice"],
)
def test_one_bad_change_never_blocks_another(path, caplog, bad):
    reports = []
    store = Store(path, reports.append)
    store.load()
    assert (
        store.work([AddScore(TABLE, Entry("A", 1)), bad, AddScore(TABLE, Entry("B", 2))], 0) is None
    )
    assert (saved(path), reports[-1].saving, len(warnings_in(caplog))) == ([1, 2], True, 1)
    assert not list(path.parent.glob("*damaged*"))


def test_a_game_that_saves_at_every_step_spares_the_card_and_loses_nothing(path, tmp_path):
    body = (
        "def next_wake(self): return seconds(0.02)\n"
        "  def advance(self, delta): self.saved = {'at': self.time}"
    )
    with Rig(game=game_file(tmp_path, body)).running(scores=path) as rig:
        rig.tap(START)
        before = database.fingerprint(path).commits
        rig.wait(10)
        assert 4 <= database.fingerprint(path).commits - before <= 6
        last = rig.daemon.core.game.saved
    assert kept_in(path)["saved mine"] == last


def test_a_removal_that_the_board_had_to_wait_for_is_noticed(path, monkeypatch):
    score_file(path, {WHACK: [("Cheat", 99)]})
    reports, connect = [], sqlite3.connect
    store = Store(path, reports.append)
    store.load()

    def after_the_other_program(*arguments, **options):
        monkeypatch.setattr(sqlite3, "connect", connect)
        run_sql(path, "DELETE FROM scores")
        return connect(*arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", after_the_other_program)
    store.work([AddScore(TABLE, Entry("Ann", 1, 5))], 0)
    assert reports[-1].records.tables[TABLE].leaders == [Entry("Ann", 1, 5)]


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(bytes(9999))])
def test_a_file_replaced_in_mid_run_keeps_the_event_and_the_choices(path, harm):
    at_event_2(path)
    with Rig().running(scores=path) as rig:
        harm(path)
        score(rig, 4)
    with Rig().running(scores=path) as rig:
        assert rig.sign[1] == "Best: Player 4"


def test_any_kind_of_number_is_a_score(path, tmp_path):
    body = "def start(self): import decimal; self.finish(decimal.Decimal('3.5'))"
    with Rig(game=game_file(tmp_path, body)).running(scores=path) as rig:
        rig.tap(START)
    assert (saved(path), list(path.parent.glob("*damaged*"))) == ([3.5], [])
