from random import Random

from whackalight import START, Cue, Grid
from whackalight.api.game import Setup
from whackalight.games.whack import Ready, Rules, Whack
from whackalight.testing import Playtest

ALL = list(range(1, 10))


def started(jammed=(), seed=4711, **settings):
    values = {key if key == "grid" else f"whack.{key}": value for key, value in settings.items()}
    board = Playtest("whack", seed=seed, settings=values, jammed=jammed)
    board.tap(START)
    return board


def ticks_in(board, phase):
    ticks = 0
    while board.phase == phase:
        board.wait(0.1)
        ticks += 1
    return ticks


def hit(board):
    ticks_in(board, "Gap")
    (light,) = board.lamps
    board.tap(light)
    return light


def test_before_start_nothing_happens():
    game = Whack(Setup("Ann", 0, Rules(), Grid()))
    game.press(5)
    assert (game.tick(), game.view().lamps) == (Ready(), ())
    assert game.view().sign.lines == ("Press start", "Best: nobody 0")


def test_each_phase_lasts_its_ticks():
    board = started()
    phases = ["Gap", "Lit", "Flash", "Gap", "Lit", "Flash", "Gap", "Lit"]
    assert [ticks_in(board, phase) for phase in phases] == [12, 15, 8, 4, 15, 8, 4, 15]
    assert (board.phase, board.lamps) == ("Over", [])
    assert board.sign == ["Game over! Player scored 0", "Best: nobody 0"]
    assert board.sounds == [Cue.START, Cue.MISS, Cue.MISS, Cue.GAME_OVER]


def test_the_window_shrinks_each_round_to_the_shortest():
    windows = []
    for score in (0, 4, 5, 10, 24, 25, 30):
        board = started()
        for _ in range(score):
            hit(board)
        ticks_in(board, "Gap")
        windows.append((board.sign[0], ticks_in(board, "Lit")))
    rounds = [(1, 15), (1, 15), (2, 13), (3, 11), (5, 7), (6, 5), (7, 5)]
    assert windows == [(f"Round {number}", ticks) for number, ticks in rounds]


def test_the_clock_keeps_its_beat_through_a_hit():
    board = started()
    board.wait(1.57)
    board.tap(2)
    board.wait(0.329)
    assert (board.phase, board.sign) == ("Gap", ["Round 1", "Score 1  Lives 3"])
    board.wait(0.001)
    assert board.lamps == [5]


def test_only_a_grid_button_on_a_lit_board_counts():
    board = started()
    board.tap(*ALL, START)
    board.wait(1.2)
    board.tap(START)
    assert (board.lamps, board.sign[1]) == ([2], "Score 0  Lives 3")
    board.tap(*reversed(ALL), START)
    assert (board.lamps, board.sign[1]) == (ALL, "Score 0  Lives 2")


def test_a_new_round_and_a_new_best_have_their_own_sounds():
    board = started(per_round=2, lives=1)
    for _ in range(3):
        hit(board)
    board.wait(5)
    assert board.sounds == [Cue.START, Cue.HIT, Cue.NEW_ROUND, Cue.HIT, Cue.NEW_BEST]


def test_reactions_are_timed_from_the_light():
    board = started(lives=1)
    for wait in (1.2 + 0.25, 0.35 + 0.411):
        board.wait(wait)
        board.tap(*board.lamps)
    board.wait(5)
    assert board.hints[-1] == "Mean 330, fastest 250 ms"


def lights(board, count=60):
    return [hit(board) for _ in range(count)]


def drawn(cells, repeats):
    chance, sequence = Random(4711), []
    for _ in range(60):
        index = int(len(cells) * chance.random())
        if not repeats and sequence[-1:] == [cells[index]]:
            index = (index + 1) % len(cells)
        sequence.append(cells[index])
    return sequence


def test_lights_follow_the_seed():
    assert lights(started()) == drawn(ALL, repeats=True)
    assert lights(started(repeat_lights=False)) == drawn(ALL, repeats=False)
    assert lights(started(grid=4)) == drawn(range(1, 17), repeats=True)


def test_the_draw_and_the_step_run_over_the_usable_cells():
    board = started(jammed=[1, 2, 5, 6, 7, 9], repeat_lights=False)
    assert lights(board) == drawn([3, 4, 8], repeats=False)


def test_a_light_whose_button_jams_costs_no_life():
    board = Playtest("whack", seed=4711)
    board.press(2)
    board.wait(8)
    board.tap(START)
    board.wait(1.9)
    assert board.lamps == [2]
    board.wait(0.1)
    assert (board.sign[1], board.hints) == ("Score 0  Lives 3", ["⚠ Stuck: 2"])
    assert ticks_in(board, "Gap") == 4


def test_an_abandoned_game_keeps_its_score():
    board = started(lives=9999)
    hit(board)
    board.wait(150)
    assert (board.phase, board.scores) == ("Over", [1])


def test_the_easy_level():
    board = Playtest("whack", settings={"arcade.difficulty": "easy"})
    board.tap(START)
    board.wait(1.2)
    assert (board.sign[1], ticks_in(board, "Lit")) == ("Score 0  Lives 5", 20)


def test_the_flash_can_be_switched_off_and_nothing_else_changes():
    usual, calm = Playtest("whack"), Playtest("whack", settings={"arcade.flash": False})
    usual.tap(START)
    calm.tap(START)
    phases = set()
    while usual.phase != "Over":
        assert (calm.phase, calm.sign) == (usual.phase, usual.sign)
        assert calm.lamps == ([] if usual.phase == "Flash" else usual.lamps)
        phases.add(usual.phase)
        usual.wait(0.1)
        calm.wait(0.1)
    assert (phases, calm.phase) == ({"Gap", "Lit", "Flash"}, "Over")
