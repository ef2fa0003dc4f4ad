"""What a volunteer needs for a queue and for prizes."""

import pytest

from tests.sign.tour import SAVED_SJOELEN, example
from tests.support.letters import on_the_panel
from tests.support.playing import Playtest, in_menu, pick, play
from whackalight import START
from whackalight.games import BUILT_IN
from whackalight.settings.pins import Pins

SAVED = {"saved sjoelen": SAVED_SJOELEN}


def with_a_named_winner():
    board = play(Playtest(settings={"player": "Guest"}), 2)
    board.wait(2)
    board.tap(5, 1, 1)
    board.wait(40)
    return in_menu(board)


def test_winners_can_be_read_and_nothing_there_changes_a_score():
    board = with_a_named_winner()
    pick(board, "Winners")
    assert board.sign[1:3] == ["> Whack-a-Light A 2", "Lock Picker -"]
    board.tap(5, 5)
    assert board.sign == ["Whack-a-Light", "> 1. #101 A 2", "Back"]


def test_a_cleared_name_keeps_its_score():
    board = with_a_named_winner()
    pick(board, "Clear a name", "Whack", "1. A")
    board.tap(3, START)
    assert board.sign[1] == "Best: Guest 2"


@pytest.mark.parametrize(("discs", "short"), [(30, 12), (8, 8)])
def test_a_short_sjoelen_is_remembered_and_is_never_longer(discs, short):
    board = in_menu()
    pick(board, "Short Sjoelen")
    board = Playtest(kept=board.kept, settings={"sjoelen.discs": discs})
    board.tap(4, START, 8)
    board.wait(10)
    assert board.game.rules.discs == short
    assert f"saved sjoelen discs={short}" in board.kept  # A table has the same key as a save.


def test_a_saved_game_offers_a_new_one():
    board = Playtest("sjoelen", kept=SAVED)
    board.tap(START)
    assert {"Somebody's saved game", "Carry on", "New game"} <= set(on_the_panel(board))
    board.tap(3, 5, 4)
    assert board.sign[0] == "Round 1  Discs 30"


def test_if_its_buttons_are_out_a_new_game_is_had_from_the_menu():
    board = Playtest("sjoelen", kept=SAVED, jammed=[5])
    board.tap(START)
    assert ("New game: ask the staff" in board.sign, board.lamps) == (True, [1, 2])
    board = in_menu(Playtest(kept=SAVED))
    pick(board, "Forget saved")
    board.tap(3)
    assert board.kept == {}


def grip(board, corners, presses, stop=START, pause=0):
    for corner in corners:
        board.press(corner)
        board.wait(0.1)
    board.wait(pause)
    for _ in range(presses):
        board.press(stop)
        board.wait(0.1)
        board.release(stop)
        board.wait(0.1)
    for corner in corners:
        board.release(corner)


@pytest.mark.parametrize("corners", [(1, 9), (7, 3)])
@pytest.mark.parametrize("after", [0.5, 2, 9])
@pytest.mark.parametrize("game", BUILT_IN)
def test_two_corners_and_three_starts_end_any_game_and_begin_no_other(game, after, corners):
    board = Playtest(game)
    board.tap(START)
    board.wait(after)
    begun = board.game
    grip(board, corners, 4)
    assert (begun.over, board.game is begun) == (True, True)


@pytest.mark.parametrize("game", ["rush", "sjoelen", "sandbox"])
@pytest.mark.parametrize(("held", "presses"), [((1, 9), 2), ((1, 3), 5), ((1, 9, 6), 5), ((), 9)])
def test_nothing_less_ends_a_game(game, held, presses):
    board = Playtest(game)
    board.tap(START)
    grip(board, held, presses)
    assert not board.game.over


def without_start(*cells):
    pins = [line if cell in cells else "none" for cell, line in enumerate(Pins().buttons, 1)]
    lamps = [line if cell in cells else "none" for cell, line in enumerate(Pins().lamps, 1)]
    return {"settings": {"pins.start": "none", "pins.buttons": pins, "pins.lamps": lamps}}


@pytest.mark.parametrize(
    ("options", "start", "corners", "stop"),
    [
        ({"jammed": [START]}, 8, (1, 9), 5),
        ({"settings": {"arcade.left_out": ["start", 5]}}, 8, (1, 9), 2),
        ({"settings": example("five")}, START, (1, 9), START),
        (without_start(*range(1, 10)), 8, (3, 7), 8),
        (without_start(1, 2, 3, 4, 6, 7, 8, 9), 8, (1, 9), 2),
        (without_start(1, 2, 4, 5), 4, (1, 5), 2),
        (without_start(2, 4, 6, 8), 8, (2, 6), 4),
    ],
)
def test_other_boards_have_the_gesture_too(options, start, corners, stop):
    board = Playtest("rush", **options)
    board.tap(start)
    grip(board, corners, 3, stop, pause=3)
    assert board.game.over


def test_two_players_who_steer_do_not_end_a_game_that_has_no_start_button():
    board = Playtest("sandbox", settings={"grid": 4, "sandbox.players": 2, "pins.start": "none"})
    board.tap(10)
    board.wait(15)
    grip(board, (1, 11), 9, stop=6, pause=2)
    assert board.phase == "Battling"
