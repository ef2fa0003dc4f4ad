"""What users stored with version 1.0 must open whole in every later version."""

import json
import shutil

import pytest

from tests.support.files import RELEASED
from tests.support.playing import play, score
from tests.support.rig import Rig
from whackalight import START
from whackalight.settings.load import file_layer, load_settings
from whackalight.testing import Playtest

RECORDINGS = sorted((RELEASED / "recordings").glob("*.script"))


@pytest.fixture
def scores(tmp_path):
    return shutil.copytree(RELEASED / "state", tmp_path / "state") / "scores.db"


def exported(command, scores):
    return json.loads(command("scores", "--json", "--state-dir", scores.parent)[1])


def test_the_scores_export_as_they_did_also_after_more_play(command, scores):
    released = json.loads((RELEASED / "scores.json").read_text("utf-8"))
    with Rig().running(scores=scores) as rig:
        assert rig.sign[1] == "Best: ANN 3"
        score(rig, 1)
    *old, new = exported(command, scores)
    assert [{key: row[key] for key in released[0]} for row in old] == released
    assert (new["score"], new["event"], new["rank"]) == (1, 2, 2)
    assert list(scores.parent.iterdir()) == [scores]


def test_the_sound_stays_off(scores):
    with Rig().running(scores=scores) as rig:
        rig.board.speaker.listener = (heard := []).append
        score(rig, 1)
    assert not any(heard)


def test_the_unfinished_sjoelen_game_resumes(scores):
    with Rig().running(scores=scores) as rig:
        rig.tap(4, START)
        assert rig.phase == "Paused"
        rig.tap(START, 4)
        assert rig.sign == ["Round 1  Discs 16", "Gates 3 3 3 3  Score 60"]


def test_every_game_has_a_recording():
    assert len(RECORDINGS) == 7


@pytest.mark.parametrize("script", RECORDINGS, ids=lambda path: path.stem)
def test_a_recording_replays_to_its_score(command, script):
    status, output, _ = command("replay", script, "--json")
    last = json.loads(output.splitlines()[-1])
    right = json.loads(script.with_suffix(".last.json").read_text("utf-8"))
    assert status == 0
    assert [last[key] for key in ("phase", "sign")] == [right[key] for key in ("phase", "sign")]


def test_a_playtest_keeps_initials_at_the_third_letter():
    board = play(Playtest(), 2)
    board.wait(2)
    board.tap(5, 1, 1, 5, 2, 5, 2)
    assert board.sign == ["Whack-a-Light", "> 1. ANN 2"]


def test_a_playtest_of_sandbox_battle_has_no_briefing():
    board = Playtest("sandbox", settings={"sandbox.seconds": 5})
    board.tap(START)
    assert board.phase == "Battling"
    board.tap(5)
    board.wait(5)
    assert len(board.scores) == 1


@pytest.mark.parametrize("format", [0, 3, "2"])
def test_a_playtest_refuses_an_unknown_format(format):
    with pytest.raises(ValueError, match="format is a whole number from 1 to 2"):
        Playtest(format=format)


def test_the_installed_settings_still_mean_the_defaults():
    assert load_settings([file_layer(RELEASED / "installed.toml")]).pins == load_settings().pins


def test_a_new_recording_names_its_format_and_a_newer_format_is_refused(command, tmp_path):
    with Rig().running(record=tmp_path) as rig:
        score(rig, 1)
    (script,) = tmp_path.glob("*.script")
    assert script.read_text("utf-8").startswith("format 2\n")
    script.write_text("format 3\n0 tap start\n")
    status, _, errors = command("replay", script)
    assert (status, "format 3 is from a newer Whack-a-Light" in errors) == (2, True)
