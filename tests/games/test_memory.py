import pytest

from tests.support.bots import play_out
from whackalight import START, Cue
from whackalight.games.memory import pitch_of
from whackalight.testing import Playtest
from whackalight_sim.bots.simple import rememberer


def begun(seed=0, **options):
    board = Playtest("memory", seed=seed, **options)
    board.tap(START)
    return board


def watch(board):
    """Return the lamps that the board plays, as a player with no sign or sound sees them."""
    board.wait(0.5)
    seen, before, began = [], [], board.now
    while board.phase == "Showing":
        assert board.now < began + 60
        if board.lamps != before:
            seen += board.lamps
            before = board.lamps
        board.wait(0.05)
    return seen


def repeat(board, rounds):
    for _ in range(rounds):
        board.tap(*watch(board))
    return board


def test_a_game_from_its_button_to_its_score():
    board = Playtest()
    board.tap(7, START)
    assert (board.sign, board.lamps) == (["Watch", "Score 0"], [])
    earlier = []
    for length in range(1, 5):
        sequence = watch(board)
        assert (len(sequence), sequence[:-1]) == (length, earlier)
        assert board.sign == ["Your turn", f"Score {length - 1}"]
        board.tap(*sequence)
        earlier = sequence
    sequence = watch(board)
    board.tap(sequence[0], sequence[1])
    assert board.game.view().sign.bar == 2 / 5
    board.tap(sequence[2] % 9 + 1)
    assert (board.phase, board.scores, board.sounds) == ("Over", [4], [Cue.START, Cue.NEW_BEST])
    assert board.sign == ["Game over! Player scored 4", "Best: Player 4"]
    board.wait(1.999)
    assert board.lamps == [sequence[2]]
    board.wait(0.001)
    assert board.lamps == []


def test_a_seed_fixes_the_sequence():
    assert repeat(begun(4711), 4).game.sequence == [2, 5, 5, 8, 9]


def test_the_timing_of_a_round():
    board = begun()
    (cell,) = board.game.sequence
    for wait, lamps in [(0.999, []), (0.001, [cell]), (0.499, [cell]), (0.001, [])]:
        board.wait(wait)
        assert board.lamps == lamps
    board.tap(cell)
    second = board.game.sequence[1]
    steps = [(0.249, [cell]), (0.001, []), (0.75, [cell]), (0.714, []), (0.001, [second])]
    for wait, lamps in steps:
        board.wait(wait)
        assert board.lamps == lamps
    lit_for = 0.476666666
    cell, second = pitch_of(cell), pitch_of(second)
    assert board.tones == [(cell, 0.5), (cell, 0.25), (cell, lit_for), (second, lit_for)]


def test_it_quickens_to_a_limit():
    board = repeat(begun(settings={"memory.faster_ms": 300}), 3)
    watch(board)
    assert board.tones[-1][1] == pytest.approx(0.34 * 2 / 3)


def test_each_lamp_has_a_pitch_of_its_own():
    pitches = [pitch_of(cell) for cell in range(1, 17)]
    assert pitches == sorted(set(pitches))
    assert (pitches[0], pitches[5], pitches[15]) == (523, 1046, 4184)


@pytest.mark.parametrize("presses", [0, 1])
def test_five_quiet_seconds_end_it(presses):
    board = repeat(begun(settings={"memory.step_ms": 750, "memory.faster_ms": 0}), 1)
    board.wait(1 + 0.75 + 0.5 + 3 * presses)
    board.tap(*board.game.sequence[:presses])
    board.wait(4.999)
    assert board.phase == "Repeating"
    board.wait(0.001)
    assert (board.scores, board.lamps) == ([1], [board.game.sequence[presses]])


def test_presses_while_the_board_plays_do_nothing_and_nor_does_start():
    board = repeat(begun(), 1)
    board.wait(1.1)
    board.tap(*range(10))
    sequence = board.game.sequence
    assert watch(board) == sequence[1:]
    board.tap(START)
    assert (board.phase, board.game.done) == ("Repeating", 0)


def test_an_eager_player_need_not_wait_for_the_last_lamp():
    board = begun()
    board.wait(1.1)
    (cell,) = board.lamps
    board.tap(cell % 9 + 1, cell)
    assert board.sign == ["Watch", "Score 1"]


def held_until_it_jams(board, cell):
    """Hold a cell from before a round of 13 is shown. It jams early in the player's turn."""
    board.press(cell)
    board.wait(10)
    assert cell not in board.game.usable


def test_holding_a_cell_until_it_jams_buys_no_second_look():
    board = repeat(begun(5), 12)
    shown = list(board.game.sequence)
    held_until_it_jams(board, shown[1])
    assert (board.phase, board.game.sequence) == ("Repeating", shown)
    board.wait(1)
    assert board.scores == [12]


@pytest.mark.parametrize("place", [0, 1, -1])
def test_a_cell_that_jams_is_skipped_for_no_points_and_then_replaced(place):
    board = repeat(begun(5), 12)
    shown = list(board.game.sequence)
    held_until_it_jams(board, stuck := shown[place])
    board.tap(*(cell for cell in shown if cell != stuck))
    assert (board.phase, board.game.score) == ("Showing", 12)
    after = watch(board)
    assert [old == new for old, new in zip(shown, after, strict=False)] == [
        cell != stuck for cell in shown
    ]
    board.tap(*after)
    assert board.game.score == 14


def test_skipping_a_jammed_cell_gives_the_usual_time_for_the_next():
    board = repeat(begun(5), 12)
    held_until_it_jams(board, board.game.sequence[0])
    board.wait(4.9)
    assert board.phase == "Repeating"
    board.wait(0.2)
    assert board.scores == [12]


def test_each_skipped_place_costs_one_point():
    board = begun(jammed=[9])
    watch(board)
    board.game.sequence = [9, 1, 9, 2, 3]
    board.wait(0.1)
    board.tap(1)
    board.game.sequence[3] = 9
    board.wait(0.1)
    board.tap(3)
    assert (board.phase, board.game.score) == ("Showing", 2)


def test_the_last_lamp_goes_out_though_a_place_is_skipped_while_it_is_lit():
    board = begun(jammed=[9])
    board.wait(1.1)
    assert board.lamps == board.game.sequence
    board.game.sequence = [9, 1]
    board.wait(1)
    assert (board.phase, board.lamps) == ("Repeating", [])


def test_a_big_board_uses_all_its_cells():
    firsts = {begun(seed, settings={"grid": 4}).game.sequence[0] for seed in range(80)}
    assert firsts == set(range(1, 17))


@pytest.mark.parametrize(("jammed", "plays"), [(range(3, 10), True), (range(2, 10), False)])
def test_it_needs_two_cells(jammed, plays):
    assert (begun(jammed=jammed).game is not None) == plays


def test_a_game_that_the_operator_stops_keeps_its_score():
    board = repeat(begun(), 2)
    board.press(1)
    board.press(9)
    board.tap(START, START, START)
    assert board.scores == [2]


def test_the_bot_remembers_about_as_much_as_a_person():
    board = Playtest("memory")
    for seed in range(10):
        play_out(board, rememberer, seed)
        board.wait(3)
    assert 4 <= min(board.scores) < max(board.scores) <= 15


def test_a_sequence_may_use_every_cell_there_is():
    game = repeat(begun(jammed=range(3, 10)), 6).game
    assert (game.score, set(game.sequence)) == (6, {1, 2})
