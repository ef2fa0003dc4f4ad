"""The spare copy loses no score, and brings back nothing that the owner got rid of."""

import errno
import os
import shutil
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

from tests.support.logs import warnings_in
from tests.support.score_files import WHACK, crowd, kept_in, rows, run_sql, score_file, whole_scores
from whackalight import seconds
from whackalight.api.scoring import Entry
from whackalight.arcade.records import AddScore, RemoveScore, RenameScore, TableName
from whackalight.scores.store import Store

PAGE = 4096
TABLE = TableName("whack", "", False)
KEPT = {"choices": {"sound": False}, "saved sjoelen": list(range(3000))}


@pytest.fixture
def path(tmp_path):
    return score_file(tmp_path / "scores.db", {WHACK: crowd(298)}, **KEPT)


@pytest.fixture
def store(path):
    store = started(path)
    store.work([a_score("Winner", 99)], 0)
    store.work([a_score("Rude", 98)], 0)
    return store


def started(path):
    store = Store(path, lambda report: None)
    assert store.load().saving
    return store


def a_score(player, points):
    return AddScore(TABLE, Entry(player, points, token=points))


def players(path):
    return [player for (player,) in rows(path, "SELECT player FROM scores WHERE score > 90")]


def zeroed(content, start):
    return content[:start] + bytes(PAGE) + content[start + PAGE :]


def harms(content):
    pages = range(0, len(content), PAGE)
    yield from (zeroed(content, start) for start in pages)
    yield from (content[:end] for end in [*pages, 1, 50, 5000, len(content) - 1])


def wrecked_and_mended(path):
    path.write_bytes(zeroed(path.read_bytes(), 0))
    started(path)
    return path


def test_no_page_and_no_tail_costs_anything(path, store):
    scores = whole_scores(path)
    for content in harms(path.read_bytes()):
        path.write_bytes(content)
        started(path)
        assert (len(scores), whole_scores(path), kept_in(path)) == (300, scores, KEPT)


def test_no_page_that_is_lost_under_a_running_board_costs_anything(path, store):
    for number, start in enumerate(range(0, path.stat().st_size, PAGE)):
        scores = whole_scores(path)
        path.write_bytes(zeroed(path.read_bytes(), start))
        os.utime(path, (0, number))
        store.work([a_score("New", 100 + number)], 0)
        assert (scores < whole_scores(path), len(whole_scores(path))) == (True, 301 + number)


def test_a_damaged_spare_is_made_again_before_it_is_needed(path, store):
    spare, content = path.with_name("scores.db.spare"), path.read_bytes()
    for harmed in harms(content):
        spare.write_bytes(harmed)
        started(path)
        assert (path.read_bytes(), spare.read_bytes()) == (content, content)


def test_a_deleted_spare_is_back_after_the_next_score(path, store):
    path.with_name("scores.db.spare").unlink()
    store.work([a_score("New", 97)], 0)
    assert players(wrecked_and_mended(path)) == ["Winner", "Rude", "New"]


@pytest.mark.parametrize(
    ("change", "left"), [(RemoveScore(98), []), (RenameScore(98, "Player"), ["Player"])]
)
def test_what_the_menu_took_away_stays_away(path, store, change, left):
    store.work([change], 0)
    assert b"Rude" not in path.with_name("scores.db.spare").read_bytes()
    assert players(wrecked_and_mended(path)) == ["Winner", *left]


@pytest.mark.parametrize(
    ("option", "left"),
    [
        ("--remove 300", ["Winner"]),
        ("--clear-name 300", ["Winner", "Player"]),
        ("--remove-table 1", []),
    ],
)
def test_what_a_command_took_away_with_the_board_off_stays_away(path, store, command, option, left):
    assert command("scores", "--state-dir", path.parent, *option.split(), "--yes")[0] == 0
    assert players(wrecked_and_mended(path)) == left


@pytest.mark.parametrize("running", [True, False])
@pytest.mark.parametrize("deed", ["restore", "delete", "edit"])
def test_the_spare_follows_what_the_owner_does_to_the_file(path, store, tmp_path, deed, running):
    if deed == "restore":
        shutil.copyfile(score_file(tmp_path / "backup.db", {WHACK: [("Old", 1)]}), path)
    elif deed == "delete":
        path.unlink()
    else:
        run_sql(path, "DELETE FROM scores WHERE score > 90")
    (store if running else started(path)).work([a_score("New", 97)], 0)
    scores = whole_scores(path)
    assert (players(path), whole_scores(wrecked_and_mended(path))) == (["New"], scores)


@pytest.mark.parametrize("mode", ["wb", "r+b"], ids=["emptied first", "written over"])
def test_a_backup_that_is_copied_in_slowly_arrives_whole(path, store, tmp_path, mode):
    backup = score_file(tmp_path / "backup.db", {WHACK: crowd(5002, seed=2)})
    content, now = backup.read_bytes(), 0
    with path.open(mode, buffering=0) as copy:
        for start in range(0, len(content), 8 * PAGE):
            store.work([a_score("New", 97)] if start == 8 * PAGE else [], now)
            store.work([], now := now + seconds(90))
            copy.write(content[start : start + 8 * PAGE])
    assert store.work([], now) is None
    assert (len(whole_scores(path)), whole_scores(backup) < whole_scores(path)) == (5003, True)
    assert not list(tmp_path.glob("*damaged*"))


@pytest.mark.parametrize("then", [Store.close, lambda store: store.work([], seconds(120))])
def test_a_copy_that_never_finishes_costs_no_score(path, store, tmp_path, caplog, then):
    half = score_file(tmp_path / "backup.db", {WHACK: crowd(999)}).read_bytes()[: 9 * PAGE]
    path.write_bytes(half)
    store.work([a_score("New", 97)], 0)
    assert (path.read_bytes(), "Is it being copied?" in caplog.text) == (half, True)
    then(store)
    assert f"{path} is damaged" in caplog.text
    assert (len(whole_scores(path)), players(path)) == (301, ["Winner", "Rude", "New"])


def test_a_save_does_the_same_work_among_many_scores_as_among_few(tmp_path, monkeypatch):
    connect, steps = sqlite3.connect, {}

    def counting(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_progress_handler(lambda: steps.update({size: steps.get(size, 0) + 1}), 1)
        return database

    for size in (10, 10_000):
        store = started(score_file(tmp_path / f"{size}.db", {WHACK: crowd(size)}))
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", counting)
            patch.setattr(shutil, "copyfileobj", None)
            store.work([a_score("Player", 97)], 0)
            store.work([RenameScore(97, "ANN")], 0)
        assert players(tmp_path / f"{size}.db.spare") == ["ANN"]
    assert steps[10] == steps[10_000]


def test_with_no_room_for_the_spare_scores_are_saved_and_no_stale_spare_stays(
    path, store, monkeypatch, caplog
):
    run_sql(path, "DELETE FROM scores WHERE player = 'Rude'")
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=PAGE))
    store.work([a_score("New", 97)], 0)
    assert (players(path), list(path.parent.iterdir())) == (["Winner", "New"], [path])
    assert "no spare copy just now" in warnings_in(caplog)[0]


def test_a_repair_on_a_full_disk_changes_nothing(path, store, monkeypatch):
    path.write_bytes(zeroed(path.read_bytes(), 0))
    before = {each: each.read_bytes() for each in path.parent.iterdir()}
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=PAGE))
    assert not Store(path, print).load().saving
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == before


def test_a_disk_with_no_links_keeps_each_damaged_file_too(path, store, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    assert len(whole_scores(wrecked_and_mended(wrecked_and_mended(path)))) == 300
    assert len(list(path.parent.glob("scores.db.damaged-[12]"))) == 2


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root gives files away")
def test_a_spare_that_root_makes_is_the_boards_and_as_private_as_the_file(path, command):
    os.chown(path, 1234, 1234)
    path.chmod(0o600)
    command("scores", "--state-dir", path.parent, "--new-event", "--yes")
    spare = path.with_name("scores.db.spare").stat()
    assert (spare.st_uid, spare.st_mode & 0o777) == (1234, 0o600)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root changes its user")
@pytest.mark.parametrize("owner", [0, 1000], ids=["sudo cp", "sudo mv"])
def test_a_backup_that_is_somebody_elses_does_not_stop_the_saving(owner):
    with TemporaryDirectory() as folder:
        path = score_file(Path(folder, "scores.db"), {WHACK: [("Old", 91)]})
        os.chown(path, owner, 1000)
        os.chown(folder, 1234, 1234)
        os.seteuid(1234)
        try:
            started(path).work([a_score("New", 97)], 0)
        finally:
            os.seteuid(0)
        assert (players(path), path.stat().st_uid) == (["Old", "New"], 1234)
