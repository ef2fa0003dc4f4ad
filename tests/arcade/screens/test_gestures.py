"""The operator's gestures as the manual gives them, on every board that the settings allow."""

from itertools import combinations

import pytest

from tests.support.playing import Playtest, board_with, hold, hold_for_the_menu, type_code
from whackalight import START

FIVE = (1, 3, 5, 7, 9)
LAYOUTS = [
    *combinations(range(1, 10), 4),
    *(cells for count in range(5, 10) for cells in list(combinations(range(1, 10), count))[::9]),
]


def code_on(cells):
    return [next((cell for cell in cells if cell >= digit), cells[0]) for digit in (2, 8, 4, 6)]


@pytest.mark.parametrize("start", [21, "none"])
def test_the_menu_opens_on_every_layout_with_any_one_button_jammed(start):
    for cells in LAYOUTS[start == "none" :: 2]:
        for out in (*cells, *[START] * (start != "none")):
            board = Playtest(settings=board_with(cells, start), jammed=[out])
            board.wait(1)
            hold(board, *hold_for_the_menu([cell for cell in cells if cell != out], board.lamps)[0])
            type_code(board, code_on(cells), cells, [out])
            assert board.phase == "Menu", (cells, out)


@pytest.mark.parametrize("start", [21, "none"])
@pytest.mark.parametrize("cells", [(1, 2, 3, 9), (2, 4, 6, 8), (1, 3, 7, 9), FIVE, range(1, 10)])
def test_the_menu_opens_beside_a_dead_button_that_the_board_knows_nothing_of(cells, start):
    for dead in cells:
        board = Playtest(settings=board_with(cells, start))
        board.wait(1)
        holds = hold_for_the_menu(cells, board.lamps)
        hold(board, *next(each for each in holds if dead not in each))
        type_code(board, code_on(list(cells)), cells, [dead])
        assert board.phase == "Menu", dead


def test_leaving_out_the_stand_in_for_start_does_not_lock_the_menu():
    board = Playtest(settings=board_with((2, 4, 6, 8), "none"), kept={"choices": {"left_out": [8]}})
    board.wait(1)
    assert hold(board, 2, 4).phase == "CodeLock"


def battle(settings):
    board = Playtest("sandbox", seed=1, settings={"pins.start": "none", **settings})
    board.tap(board.lamps[0])
    board.wait(20)
    return board


@pytest.mark.parametrize(
    ("settings", "held", "tapped"),
    [
        ({"sandbox.players": 2}, [7, 3], 4),
        (board_with(FIVE, "none"), [1, 7], 3),
        ({"arcade.left_out": [1]}, [9], 4),
    ],
)
def test_steering_does_not_end_a_battle_on_a_board_with_no_start(settings, held, tapped):
    board = battle(settings)
    for cell in held:
        board.press(cell)
    board.wait(5.1)
    board.tap(*[tapped] * 10)
    for cell in held:
        board.release(cell)
    board.tap(*[tapped] * 10)
    assert board.phase == "Battling"


@pytest.mark.parametrize(
    ("corners", "seconds", "pause", "code", "ends"),
    [
        ((1, 9), 5, 5, (2, 8, 4, 6), True),
        ((3, 7), 8, 0, (2, 8, 4, 6), True),
        ((1, 9), 4.9, 0, (2, 8, 4, 6), False),
        ((1, 9), 5, 5.1, (2, 8, 4, 6), False),
        ((1, 9), 5, 0, (2, 8, 5, 4, 6), False),
        ((1, 7), 5, 0, (2, 8, 4, 6), False),
    ],
)
def test_the_menus_gesture_ends_such_a_battle(corners, seconds, pause, code, ends):
    board = hold(battle({}), *corners, seconds=seconds)
    board.wait(pause)
    board.tap(*code)
    assert (board.phase != "Battling") == ends
