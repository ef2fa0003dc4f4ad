from itertools import permutations

import pytest

from tests.support.bots import play_out
from tests.support.rig import Rig, settings_with
from whackalight import START, Cue, Grid
from whackalight.errors import InputError
from whackalight.games.duel import mirrored
from whackalight.testing import Playtest
from whackalight_sim.bots.simple import rivals

LEFT, RIGHT = 0, 1


def begun(seed=0, **options):
    board = Playtest("duel", seed=seed, **options)
    board.tap(START)
    return board


def lit(board):
    """Wait for the lights, and return the left one and the right one."""
    deadline = board.now + 6
    while board.phase != "Lit":
        assert board.now < deadline
        board.wait(0.05)
    return board.lamps


def take_point(board, side, margin=0.002):
    lamps = lit(board)
    board.tap(lamps[side])
    board.wait(margin)
    board.tap(lamps[1 - side])
    board.wait(0.01)


def test_a_duel_from_its_button_to_its_winner():
    board = Playtest()
    board.tap(6, START)
    assert (board.phase, board.sign, board.lamps) == ("Dark", ["First to 5", "Score 0-0"], [])
    take_point(board, RIGHT, 0.0234)
    assert (board.sign, board.lamps) == (["Right by 23 ms", "Score 0-1"], [3, 6, 9])
    for _ in range(5):
        take_point(board, LEFT, 0.0007)
    assert (board.phase, board.sign) == ("Point", ["Left by 1 ms", "Score 5-1"])
    board.wait(1.5)
    assert (board.phase, board.lamps) == ("Over", [1, 4, 7])
    assert board.sign == ["Left wins!", "5-1", "Left by 1 ms"]
    assert (board.winners, board.scores) == (["Left"], [])
    assert board.sounds == [Cue.START, *[Cue.HIT] * 6, Cue.WINNER]
    board.wait(1.9)
    assert board.lamps == [1, 4, 7]
    board.wait(0.1)
    assert board.lamps == []


def test_no_sign_speaks_of_a_best():
    board = Playtest()
    board.tap(6)
    alone = Playtest("duel")
    assert "Best" not in " ".join([*board.sign, *alone.sign])


def test_every_wait_and_every_pair_can_come_up():
    waits, lights = set(), set()
    for seed in range(40):
        board = begun(seed, settings={"duel.shortest_ms": 500, "duel.longest_ms": 502})
        board.wait(0.499)
        while not board.lamps and board.now < 0.51:
            board.wait(0.001)
        waits.add(board.now)
        lights.add(tuple(board.lamps))
    assert (waits, lights) == ({0.5, 0.501, 0.502}, {(1, 3), (4, 6), (7, 9)})


@pytest.mark.parametrize("side", [LEFT, RIGHT])
@pytest.mark.parametrize("margin", [0.002, 1e-9])
def test_the_quicker_side_wins_every_duel(side, margin):
    for seed in range(5):
        board = begun(seed)
        for _ in range(5):
            take_point(board, side, margin)
        assert board.game.points[side] == 5
        assert board.sign[0].endswith("by 2 ms" if margin == 0.002 else "by 1 ms")
        board.wait(2)
        assert board.winners == [("Left", "Right")[side]]


def test_equal_bots_split_evenly():
    board = Playtest("duel", seed=1)
    for seed in range(100):
        play_out(board, rivals, seed)
        board.wait(3)
    assert len(board.winners) == 100
    assert 35 <= board.winners.count("Left") <= 65  # That is three standard deviations.


@pytest.mark.parametrize(
    ("presses", "sign"),
    [
        ("left right", ["No point", "Score 0-0"]),
        ("wrong_left wrong_right", ["No point", "Score 0-0"]),
        ("left wrong_right", ["Right: wrong button", "Score 1-0"]),
        ("right wrong_left", ["Left: wrong button", "Score 0-1"]),
        ("left wrong_left", ["Left: wrong button", "Score 0-1"]),
        ("left wrong_left right", ["Left: wrong button", "Score 0-1"]),
        ("left wrong_left right wrong_right", ["No point", "Score 0-0"]),
    ],
)
def test_the_order_of_simultaneous_presses_does_not_matter(presses, sign):
    for order in permutations(presses.split()):
        board = begun()
        left, right = lit(board)
        cells = {"left": left, "right": right}
        cells |= {f"wrong_{side}": (cell + 2) % 9 + 1 for side, cell in cells.items()}
        board.tap(*map(cells.get, order))
        board.wait(0.01)
        assert board.sign == sign
        assert bool(board.lamps) == (sign[0] != "No point")
        assert board.sounds[-1] == (Cue.MISS if "wrong" in presses else Cue.HIT)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_tie_on_the_pins_is_a_tie(order):
    with Rig(game="duel").running() as rig:
        rig.tap(START)
        rig.until(lambda: rig.phase == "Lit")
        for cell in [rig.lamps[side] for side in order]:
            rig.board.press(cell)
        rig.wait(0.1)
        assert rig.sign == ["No point", "Score 0-0"]


@pytest.mark.parametrize(
    ("cell", "sign"), [(4, ["Left: too soon", "Score 0-1"]), (9, ["Right: too soon", "Score 1-0"])]
)
def test_a_press_in_the_dark_gives_the_point_away(cell, sign):
    board = begun()
    board.tap(cell)
    board.wait(1.5)
    assert board.sign == sign
    board.wait(0.001)
    assert board.phase == "Dark"


def test_only_the_first_press_of_each_side_counts():
    board = begun()
    left, right = lit(board)
    board.tap(left)
    board.wait(0.0005)
    board.tap((left + 2) % 9 + 1, (right + 2) % 9 + 1)
    board.wait(0.1)
    board.tap(right)
    assert board.sign == ["Point to Left", "Score 1-0"]


def test_a_point_that_the_other_side_never_went_for():
    board = begun()
    board.tap(lit(board)[RIGHT])
    board.wait(1)
    assert board.sign == ["Point to Right", "Score 0-1"]


def test_the_middle_column_and_start_belong_to_nobody():
    board = begun()
    board.tap(2, 5, 8, START)
    board.wait(0.1)
    assert board.phase == "Dark"


def test_the_easy_level_has_no_fouls():
    board = begun(settings={"arcade.difficulty": "easy"})
    board.tap(1, 4, 7)
    left = lit(board)[LEFT]
    board.tap((left + 2) % 9 + 1)
    board.wait(4)
    board.tap(left)
    board.wait(0.1)
    assert board.sign == ["Point to Left", "Score 1-0"]


def test_three_untouched_lights_in_a_row_end_it():
    board = begun(settings={"duel.shortest_ms": 1000, "duel.longest_ms": 1000})
    board.wait(9.5)
    board.tap(board.lamps[LEFT])
    board.wait(1.501 + 11.999)
    assert board.phase == "Lit"
    board.wait(0.001)
    assert (board.game.over, board.winners, board.sounds[-1]) == (True, [], Cue.HIT)
    board = begun(settings={"duel.shortest_ms": 1000, "duel.longest_ms": 1000})
    board.wait(11.999)
    assert not board.game.over
    board.wait(0.001)
    assert board.game.over


def test_a_big_board_gives_each_side_two_columns():
    assert mirrored(Grid(4), range(1, 9)) == [(1, 4), (2, 3), (5, 8), (6, 7)]
    board = begun(settings={"grid": 4})
    take_point(board, LEFT)
    assert board.lamps == [1, 2, 5, 6, 9, 10, 13, 14]


def test_a_cell_that_is_out_takes_its_mirror_out():
    board = begun(settings={"arcade.left_out": [1, 6]})
    board.tap(3, 4)
    for _ in range(4):
        assert lit(board) == [7, 9]
        take_point(board, RIGHT)
    assert (board.game.points, board.lamps) == ([0, 4], [9])


def test_with_no_pair_of_cells_it_is_withdrawn():
    board = Playtest("duel", jammed=[1, 6, 7])
    board.tap(START)
    assert board.game is None


def test_a_button_that_fails_under_its_light_costs_no_point():
    board = begun(settings={"duel.window_ms": 10_000})
    right = lit(board)[RIGHT]
    game = board.game
    game.usable = tuple(cell for cell in game.usable if cell != right)
    game.first_presses = {LEFT: (0, True)}
    game.judge(0)
    assert (game.points, game.verdict()) == ([0, 0], "No point")


def test_it_ends_when_its_last_pair_jams():
    board = begun(jammed=[1, 4], settings={"duel.points": 20})
    board.press(7)
    board.wait(16)
    assert (board.game.over, board.winners) == (True, [])


def test_waits_in_the_wrong_order_are_refused():
    with pytest.raises(InputError, match=r"shortest_ms is above longest_ms\. Swap them\.$"):
        settings_with({"duel.shortest_ms": 3501})


def test_one_pair_of_cells_is_enough():
    board = begun(jammed=[1, 2, 3, 4, 5, 6, 8])
    take_point(board, LEFT)
    assert board.game.points == [1, 0]
