"""What users stored with a release must open whole in every later version.

Each folder of `tests/released` has the files that one released commit wrote.
"""

import json
import shutil

import pytest

from tests.support.files import RELEASED
from tests.support.playing import score
from tests.support.rig import Rig
from whackalight import START
from whackalight.card.layer import card_layer
from whackalight.games import BUILT_IN
from whackalight.scripts.read import Script
from whackalight.settings.load import file_layer, load_settings

FIRST, SECOND, THIRD = RELEASES = [RELEASED / name for name in ("1e428ab", "4e73252", "fd441dd")]
RECORDINGS = sorted(RELEASED.glob("*/recordings/*.script"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def score_file(release, folder):
    return shutil.copytree(release / "state", folder / "state") / "scores.db"


def exported(command, scores):
    return json.loads(command("scores", "--json", "--state-dir", scores.parent)[1])


@each_release
def test_the_scores_export_as_they_did_also_after_more_play(command, release, tmp_path):
    scores = score_file(release, tmp_path)
    released = json.loads((release / "scores.json").read_text("utf-8"))
    with Rig().running(scores=scores) as rig:
        assert rig.sign[1] == "Best: ANN 3"
        score(rig, 1)
    *old, new = exported(command, scores)
    assert [{key: row[key] for key in released[0]} for row in old] == released
    assert (new["score"], new["event"], new["rank"]) == (1, 2, 2)
    assert not list(scores.parent.glob("*damaged*"))


@each_release
def test_the_sound_stays_off(release, tmp_path):
    with Rig().running(scores=score_file(release, tmp_path)) as rig:
        rig.board.speaker.listener = (heard := []).append
        score(rig, 1)
    assert not any(heard)


@pytest.mark.parametrize("release", [SECOND, THIRD])
def test_the_idle_show_and_short_sjoelen_stay_on(release, tmp_path):
    with Rig().running(scores=score_file(release, tmp_path)) as rig:
        assert rig.lamps == [1]
        rig.open_menu()
        assert {"Short Sjoelen on", "Idle show on"} <= set(rig.sign)


@pytest.mark.parametrize(
    ("release", "sign"),
    [
        (FIRST, ["Round 1  Discs 16", "Gates 3 3 3 3  Score 60"]),
        (SECOND, ["Round 2  Discs 6", "Gates 2 1 2 1  Score 26"]),
        (THIRD, ["Bonus  Discs 2", "Gates 3 3 3 3  Score 60"]),
    ],
)
def test_the_unfinished_sjoelen_game_resumes(release, sign, tmp_path):
    with Rig().running(scores=score_file(release, tmp_path)) as rig:
        rig.tap(4, START)
        assert rig.phase == "Paused"
        rig.tap(START, 4)
        assert rig.sign == sign


@pytest.mark.parametrize(
    ("release", "games"),
    [(FIRST, set(BUILT_IN) - {"duel", "memory"}), (SECOND, set(BUILT_IN)), (THIRD, set(BUILT_IN))],
)
def test_every_game_of_a_release_has_a_recording(release, games):
    assert {Script(path).game for path in release.glob("recordings/*.script")} == games


@pytest.mark.parametrize("script", RECORDINGS, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_a_recording_replays_to_its_score(command, script):
    status, output, _ = command("replay", script, "--json")
    last = json.loads(output.splitlines()[-1])
    right = json.loads(script.with_suffix(".last.json").read_text("utf-8"))
    assert status == 0
    assert [last[key] for key in ("phase", "sign")] == [right[key] for key in ("phase", "sign")]


@each_release
def test_the_installed_settings_still_mean_the_defaults(release):
    assert load_settings([file_layer(release / "installed.toml")]) == load_settings()


def test_the_cards_first_settings_still_mean_the_defaults():
    assert load_settings([card_layer(THIRD / "card-settings.toml")]) == load_settings()


def test_a_new_recording_names_its_format_and_a_newer_format_is_refused(command, tmp_path):
    with Rig().running(record=tmp_path) as rig:
        score(rig, 1)
    (script,) = tmp_path.glob("*.script")
    assert script.read_text("utf-8").startswith("format 3\n")
    script.write_text("format 4\n0 tap start\n")
    status, _, errors = command("replay", script)
    assert (status, "format 4 is from a newer Whack-a-Light" in errors) == (2, True)
