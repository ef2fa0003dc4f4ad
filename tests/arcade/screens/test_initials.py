import json
from string import ascii_uppercase

import pytest

from tests.sign.tour import example
from tests.support.letters import on_the_panel
from tests.support.playing import Playtest, play
from whackalight import START
from whackalight.errors import InputError


def offered(**options):
    board = play(Playtest(**options), 2)
    board.wait(2)
    return board


def typed(letters, **options):
    board = offered(**options)
    board.tap(5)
    for group, place in (divmod(ascii_uppercase.index(letter), 3) for letter in letters):
        board.tap(group + 1, place + 1)
    return board


def test_a_stray_press_does_not_lose_the_offer():
    board = offered()
    board.tap(2, 9, 3)
    assert (board.phase, on_the_panel(board)[-2]) == ("Title", "Now: your initials")
    board.tap(5, 1, 1)
    board.wait(10)
    assert board.sign == ["Whack-a-Light", "> 1. A 2"]


def test_a_cell_that_stands_in_for_start_keeps_the_offer_once_and_then_plays():
    board = play(Playtest(settings={"pins.start": "none"}), 2, start=8)
    board.wait(2)
    board.tap(8)
    assert (board.phase, on_the_panel(board)[-2]) == ("Title", "Now: your initials")
    board.tap(8)
    assert board.phase == "Gap"


def test_the_offer_still_ends_after_ten_seconds():
    board = offered()
    board.tap(2)
    board.wait(8)
    assert "Now: your initials" not in on_the_panel(board)
    board.tap(5)
    assert board.sign[0] == "Sandbox Battle"


def test_the_third_letter_can_be_corrected_and_a_doubled_press_does_nothing():
    board = typed("ANM")
    board.tap(1)
    assert (board.sign[0], board.lamps) == ("Initials: ANM", [5, 9])
    board.tap(9, 5, 2, 5)
    assert board.sign[1] == "> 1. ANN 2"


@pytest.mark.parametrize("options", [{"jammed": [5, 9]}, {"settings": example("five")}])
def test_initials_can_be_kept_with_the_buttons_that_there_are(options):
    board = offered(**options)
    button = 1 if "jammed" in options else 5
    board.tap(button)
    while "_" in board.sign[0]:
        board.tap(1)
    assert len(board.lamps) == 2
    board.tap(button)
    assert board.sign[1] == "> 1. AAA 2"


@pytest.mark.parametrize("word", ["ASS", "BAD"])
def test_a_rude_word_is_refused_and_another_may_be_typed(word):
    board = typed(word, settings={"arcade.blocked_initials": ["bad"]})
    assert (board.sign[0], board.hints) == ("Initials: ___", ["Try other letters"])
    board.tap(1, 2)
    board.wait(10)
    assert board.sign[1] == "> 1. B 2"


def test_a_short_blocked_word_is_not_kept_but_may_begin_a_name():
    options = {"settings": {"arcade.blocked_initials": ["BO"]}}
    assert play(typed("BO", **options), 0).sign[1] == "Best: Player 2"
    assert play(typed("BOB", **options), 0).sign[1] == "Best: BOB 2"


@pytest.mark.parametrize("value", ["BAD", ["TOOLONG"], [""], [7]])
def test_blocked_initials_must_be_initials(value):
    with pytest.raises(InputError, match="1 to 3 letters"):
        Playtest(settings={"arcade.blocked_initials": value})


def test_a_script_is_asked_to_keep_its_initials_as_a_player_is(command, tmp_path):
    taps = "".join(f"{12 + place} tap {button}\n" for place, button in enumerate((5, *[1] * 6)))
    script = tmp_path / "a.script"
    script.write_text(f"seed 4711\n0.1 tap start\n1.6 tap 2\n{taps}19 end\n")
    assert (
        json.loads(command("replay", script, "--json")[1].splitlines()[-1])["phase"] == "Initials"
    )


def test_start_keeps_three_letters_too():
    board = typed("ZOE")
    board.tap(START)
    assert board.game.best.player == "ZOE"
