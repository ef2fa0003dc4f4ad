"""A recording ends as its game did, whatever today's referee or this board's code would say."""

import json
import re

import pytest

from tests.support.playing import OWN_CODE, hold
from tests.support.rig import Rig
from whackalight import START
from whackalight.scripts.read import RECORDED
from whackalight.testing import Playtest

UNFILTERED = "set contacts.press_ms 0\nset contacts.release_ms 0\n"
CORNERS_AND_START = "1 down 1\n1 down 9\n2 tap start\n2.2 tap start\n2.4 tap start\n"
ONE_BUTTON = "1 tap 4\n2 tap start\n" + "".join(f"{time} tap 4\n" for time in range(10, 1000, 100))


@pytest.fixture
def last_row(command, tmp_path):
    def replay(text):
        (tmp_path / "a.script").write_text(text)
        status, output, errors = command("replay", tmp_path / "a.script", "--json")
        assert status == 0, errors
        return json.loads(output.splitlines()[-1])

    return replay


# Each `then` is the last phase and a line of the sign, as the first release replayed them.
@pytest.mark.parametrize(
    ("headers", "events", "then"),
    [
        ("game sjoelen\n", f"{CORNERS_AND_START}3 end", ("Paused", "Round 1, score 0")),
        ("game sjoelen\nheld 8 10\n", "1 end", ("Controls", "4 and 6: move")),
        (
            "game sjoelen\nset arcade.left_out [8]\n",
            "1 end",
            ("Controls", "4 and 6: move"),
        ),
        ("game sjoelen\n", f"{ONE_BUTTON}1000 end", ("Paused", "Round 1, score 0")),
        ("game sandbox\nset sandbox.seconds 5\n", "7 end", ("Over", "Best: Player 6")),
    ],
    ids=["the operator's stop", "a jam", "a cell left out", "one button", "untouched"],
)
def test_format_1_ends_as_it_did_though_a_script_would_not(last_row, headers, events, then):
    script = f"seed 1\n{headers}{UNFILTERED}0 tap start\n{events}\n"
    recorded, written = last_row(f"{RECORDED}\n{script}"), last_row(script)
    assert set(then) <= {recorded["phase"], *recorded["sign"]}
    assert not set(then) <= {written["phase"], *written["sign"]}


def test_format_2_still_ends_at_the_last_press_of_the_code(last_row):
    code = "1 down 1\n1 down 9\n7 up 1\n7 up 9\n8 tap 2\n8.2 tap 8\n8.4 tap 4\n8.6 down 6\n"
    headers = f"format 2\ngame sandbox\nabsent start\nset sandbox.briefing false\n{RECORDED}\n"
    script = f"{headers}{UNFILTERED}0 tap 8\n{code}9 end\n"
    assert last_row(script)["phase"] != "Battling"
    assert last_row(script.replace("down 6", "down 5"))["phase"] == "Battling"


@pytest.mark.parametrize(("typed", "ends"), [(OWN_CODE, True), ([2, 8, 4, 6], False)])
def test_a_recording_needs_no_code_to_end_where_the_operator_did(last_row, tmp_path, typed, ends):
    settings = {"pins.start": "none", "arcade.code": OWN_CODE, "sandbox.briefing": False}
    with Rig(settings, "sandbox").running(record=tmp_path) as rig:
        rig.tap(8)
        hold(rig, 1, 9, seconds=5.2).wait(0.1)
        rig.tap(*typed)
        phase = rig.phase
    (script,) = tmp_path.glob("2*.script")
    text = script.read_text("utf-8")
    assert (phase != "Battling", " stop\n" in text, "code" in text) == (ends, ends, False)
    assert last_row(text)["phase"] == phase


@pytest.mark.parametrize("slips", [0, 1])
def test_a_recording_gives_away_none_of_the_code_that_ended_its_game(tmp_path, slips):
    settings = {"pins.start": "none", "arcade.code": OWN_CODE, "sandbox.briefing": False}
    with Rig(settings, "sandbox").running(record=tmp_path) as rig:
        rig.tap(8)
        for typed in (*[(*OWN_CODE[:-1], 9)] * slips, OWN_CODE):
            hold(rig, 1, 9, seconds=5.2).wait(0.1)
            rig.tap(*typed)
        assert rig.phase != "Battling"
    (script,) = tmp_path.glob("2*.script")
    assert re.findall(r" down (\d)", script.read_text("utf-8")) == ["8", "1", "9"]


def test_the_last_press_of_the_operators_stop_starts_no_game_in_the_replay(last_row, tmp_path):
    with Rig(game="whack").running(record=tmp_path) as rig:
        rig.tap(START)
        rig.hit(2)
        rig.press(1)
        rig.press(9)
        rig.tap(START, START, START)
        sign = rig.sign
    (script,) = tmp_path.glob("2*.script")
    row = last_row(script.read_text("utf-8"))
    assert (row["phase"], row["sign"]) == ("Over", sign)


def test_a_script_can_stop_a_game_and_a_stop_with_no_game_does_nothing(last_row):
    assert last_row("game whack\n0 stop\n1 end\n")["phase"] == "Ready"
    assert last_row("game whack\nseed 4711\n0 tap start\n1.5 tap 2\n2 stop\n")["phase"] == "Over"


@pytest.mark.parametrize(
    ("line", "cure"),
    [("format 1", "CHANGELOG.md"), ("referee no", "referee off"), ("1 stop 5", "takes no button")],
)
def test_a_line_that_cannot_be_followed_says_what_to_write(command, tmp_path, line, cure):
    (tmp_path / "a.script").write_text(f"{line}\n")
    status, _, errors = command("replay", tmp_path / "a.script")
    assert (status, cure in errors) == (2, True)


def test_a_playtest_that_asks_for_a_format_is_told_the_upgrade_step():
    with pytest.raises(TypeError, match=r"no format\. Remove it, and see Playtest in CHANGELOG"):
        Playtest(format=2)
