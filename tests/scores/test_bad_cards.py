"""Damaged files, full cards and wrong dates."""

import json
import sqlite3
import time
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from tests.support.files import saved
from tests.support.logs import warnings_in
from tests.support.playing import score
from tests.support.rig import Rig
from whackalight.arcade.records import SaveGame
from whackalight.scores import store


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: bytes(len(data)),
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + b"\xff" * (len(data) - 8192),
        lambda data: b"Ann 7\n",
    ],
    ids=["empty", "zeroed", "cut off", "scribbled on", "text"],
)
def test_a_damaged_score_file_is_kept_aside_and_play_goes_on(tmp_path, damage):
    path, damaged = tmp_path / "scores.db", []
    for games in (1, 2):
        with Rig().running(scores=path) as rig:
            score(rig, 2)
        assert saved(path) == [2] * games
        damaged.append(damage(path.read_bytes()))
        path.write_bytes(damaged[-1])
    with Rig().running(scores=path) as rig:
        assert (rig.sign[1], rig.hints[0]) == ("Best: Player 2", "Start: Whack-a-Light")
    assert [(tmp_path / f"scores.db.damaged-{n}").read_bytes() for n in (1, 2)] == damaged


@pytest.mark.parametrize(
    "pragma", ["query_only = 1", "max_page_count = 1"], ids=["read-only", "full"]
)
def test_when_every_write_fails_play_goes_on_and_saving_resumes(
    tmp_path, monkeypatch, caplog, pragma
):
    connect, path = sqlite3.connect, tmp_path / "scores.db"

    def on_a_bad_card(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute(f"PRAGMA {pragma}")
        return database

    with Rig().running(scores=path) as rig:
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", on_a_bad_card)
            rig.daemon.tell_jobs(rig.scene, [SaveGame("needs a new page", "x" * 9000)])
            score(rig, 1)
            score(rig, 2)
            assert (rig.sign[1], rig.hints[0]) == ("Best: Player 2", "⚠ Not saving")
        rig.wait(5)
        assert (saved(path), rig.hints[0]) == ([1, 2], "Start: again")
    assert len(warnings_in(caplog)) == 1


def test_a_jumping_wall_clock_changes_no_timing_and_no_rank(tmp_path, monkeypatch, command):
    days = iter(range(0, -300_000, -30))

    def now():
        return datetime(2030, 1, 1) + timedelta(next(days))

    monkeypatch.setattr(store, "datetime", SimpleNamespace(now=now))
    monkeypatch.setattr(time, "time", lambda: now().timestamp())
    lengths = []
    for player in ("First", "Second"):
        with Rig({"player": player}).running(scores=tmp_path / "scores.db") as rig:
            score(rig, 1)
            lengths.append(rig.time)
    rows = json.loads(command("scores", "--json", "--state-dir", tmp_path)[1])
    assert [row["player"] for row in rows] == ["First", "Second"]
    assert rows[0]["played_at"] > rows[1]["played_at"]
    assert lengths[0] == lengths[1]
