"""Noisy lines are named and ignored, fingers never are, and no one line can spoil the board."""

from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support.bots import play_out, slapper
from tests.support.files import game_file
from tests.support.noise import NoisyBoard
from tests.support.playing import Playtest, type_code
from whackalight import START
from whackalight.games import BUILT_IN
from whackalight_sim.bots import bot_for
from whackalight_sim.wiring import RHYTHMS

NOISES = {
    "blips": RHYTHMS["blips"],
    "slow blips": (7, 0.009),
    "hum": RHYTHMS["hum"],
    "60 Hz hum": (0.025, 0.008, 0.0087, 0.008, 0.0087, 0.008),
    "wide hum": (0.028, 0.012, *[0.008, 0.012] * 3),
    "steady hum": (0.016, 0.004),
    "steady wide hum": (0.006, 0.014),
    "flicker": RHYTHMS["flicker"],
    "slow flicker": (0.05, 8),
    "crackle": (0.3, *[0.002, 0.001] * 15, 0.002),
    "chatter": (0.001, 0.0005),
}


def plays_perfectly(board, hits=12):
    board.wait(45)
    board.tap(board.scene.start_button)
    while board.playing and board.game.score < hits:
        board.wait(0.1)
        board.tap(*board.lamps[:1])
    return (board.game.score, board.game.lives) == (hits, board.game.rules.lives)


@pytest.mark.parametrize("kind", NOISES)
@pytest.mark.parametrize("line", [3, START])
def test_noise_is_named_within_a_minute_and_the_line_returns_once_quiet(kind, line):
    board = settled(line, NOISES[kind])
    board.wait(5)
    assert f"⚠ Noisy: {line or 'start'}" in board.hints
    assert (board.scores, board.noisy) == ([], {line})
    board.mend()
    board.wait(12)
    assert board.out == {line}
    board.wait(8.1)
    board.tap(line)
    assert (board.out, board.phase) == (set(), "Title" if line else "Gap")


@pytest.mark.parametrize("kind", ["blips", "hum", "flicker"])
@pytest.mark.parametrize("line", [7, START])
def test_a_perfect_player_loses_no_life_beside_a_named_line(kind, line):
    board = NoisyBoard(line, NOISES[kind])
    board.wait(60)
    assert plays_perfectly(board)


def test_steady_hum_is_no_hold_in_a_game_of_holds():
    board = NoisyBoard(8, NOISES["steady hum"], "sjoelen")
    board.tap(START)
    board.wait(1.4)
    assert board.noisy == set()
    board.wait(0.1)
    assert board.noisy == {8}


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_abandoned_game_ends_under_hum_and_enters_no_table(game):
    board = NoisyBoard(7, RHYTHMS["hum"], game)
    board.tap(START)
    assert board.playing
    board.wait(152)
    assert (board.playing, board.scores) == (False, [])


def test_a_rare_blip_on_start_enters_no_table_and_is_soon_ignored_for_good():
    board = NoisyBoard(START, (60, 0.005))
    board.wait(12 * 3600)
    assert (board.scores, board.noisy, board.kept["plays"]["whack"] < 12) == ([], {START}, True)


def test_an_untouched_battle_sets_no_best():
    board = Playtest("sandbox")
    board.tap(START)
    while board.phase != "Over":
        board.wait(1)
    assert (board.scores, board.sign[1]) == ([], "Best: nobody 0")


@pytest.mark.parametrize(("press_ms", "phase"), [(9, "Gap"), (15, "Ready")])
def test_a_longer_press_time_rejects_a_longer_glitch(press_ms, phase):
    board = NoisyBoard(START, (1, 0.012), settings={"contacts.press_ms": press_ms})
    board.wait(1.5)
    assert board.phase == phase


@pytest.mark.parametrize("opening", [0.03, 0.1, 1.9])
def test_a_jammed_line_that_opens_briefly_stays_named_and_makes_no_press(opening):
    board = NoisyBoard(jammed=[4], seed=4711)
    for _ in ("idle", "in a game"):
        board.release(4)
        board.wait(opening)
        assert board.out == {4}
        board.press(4)
        board.wait(0.01)
        assert board.phase in ("Ready", "Gap", "Lit")
        board.tap(START)
    assert board.game.lives == 3
    board.release(4)
    board.wait(2)
    assert board.out == set()


def bouncing(board, button, chance, closed):
    for step in range(2 * chance.randint(0, 3) + 1):
        board.wait(chance.uniform(0.0001, 0.001))
        (board.press if closed == (step % 2 == 0) else board.release)(button)


@pytest.mark.parametrize(
    ("held", "lifted"),
    [
        ((0.012, 0.02), (0.03, 0.09)),
        ((0.03, 0.06), (0.025, 0.05)),
        ((0.1, 0.18), (0.021, 0.04)),
        ((0.02, 0.5), (0.021, 1)),
        ((1, 9), (0.07, 0.2)),
    ],
    ids=["flicks", "drums", "drums with two hands", "slaps", "holds"],
)
@pytest.mark.parametrize("button", [9, START])
def test_a_finger_is_never_noise_however_it(held, lifted, button):
    board, chance = NoisyBoard(game="whack"), Random(1)
    while board.now < 100:
        for closed, lasting in ((True, held), (False, lifted)):
            bouncing(board, button, chance, closed)
            board.wait(chance.uniform(*lasting))
            assert board.out == set()


@pytest.mark.parametrize("game", BUILT_IN)
@pytest.mark.parametrize("wild", [False, True])
def test_no_bot_is_noise(game, wild):
    board = NoisyBoard(game=game, settings={"sjoelen.discs": 4, "sandbox.seconds": 40})

    def watched(playing, chance):
        for move in (slapper if wild else bot_for(game))(playing, chance):
            assert board.noisy == set()
            yield move
            if board.now > 40:
                return

    play_out(board, watched)
    assert board.now > 1


def test_spikes_that_the_filter_rejects_are_no_noise():
    board = NoisyBoard(7, (0.02, 0.0003, 0.001, 0.0005))
    board.wait(120)
    assert (board.out, board.phase) == (set(), "Ready")


def test_a_flood_is_noise_even_with_pauses_where_the_kernel_dropped_edges():
    board = NoisyBoard(7, (0.02, *[0.00005] * 127))
    board.wait(1)
    assert board.noisy == {7}


@pytest.mark.parametrize("release_ms", [0, 20])
@pytest.mark.parametrize("pause", [0, 0.01, 0.2])
def test_a_playtests_instant_taps_are_no_noise(release_ms, pause):
    board = Playtest(settings={"contacts.release_ms": release_ms})
    for _ in range(500):
        board.tap(3)
        board.wait(pause)
    assert (board.sign[0], [hint for hint in board.hints if "⚠" in hint]) == ("Rush", [])


def opens_the_menu(board):
    """Do as the volunteer's card says, with the other corners at every second try."""
    for corners in [(1, 9), (3, 7)] * 3:
        for corner in corners:
            board.press(corner)
        waited_since = board.now
        while board.phase != "CodeLock" and board.now < waited_since + 8:
            if board.playing:
                board.tap(5 if START in board.out else START)
                waited_since = board.now if not board.playing else waited_since
            board.wait(0.05)
        asks_for_the_code = board.phase == "CodeLock"
        for corner in corners:
            board.release(corner)
        board.wait(0.1)
        if asks_for_the_code:
            type_code(board, (2, 8, 4, 6), broken=board.out).wait(0.1)
            if board.phase == "Menu":
                return True
        board.wait(301 if board.sign[0] == "Wrong code" else 2.5)
    return False


def leave_out(board, line):
    """Work the menu by what it shows, since the line may move it too."""
    label = "Start button" if line == START else f"Cell {line}"
    down, select = (7, 4) if line in (8, 5) else (8, 5)
    for _ in range(40):
        if board.phase != "Menu" or f"{label} left out" in str(board.sign):
            break
        wanted = (
            "> Leave out",
            f"> {label} in",
        )
        board.tap(select if any(row.startswith(wanted) for row in board.sign) else down)
    board.wait(61)


spells = st.integers(-30, 11).map(lambda power: 10 ** (power / 10))  # From 1 ms to 12 s.
rhythms = st.lists(st.tuples(spells, spells), min_size=1, max_size=4).map(lambda two: sum(two, ()))
any_line = st.integers(0, 9)


def settled(line, rhythm, game=None):
    """Give the board up to a minute to name the line."""
    board = NoisyBoard(line, rhythm, game)
    while board.now < 60 and not board.noisy:
        board.wait(1)
    return board


@settings(max_examples=30)
@given(any_line, rhythms)
@example(START, (0.1, 0.1))
@example(1, (0.5, 0.2))
@example(8, (3.0, 3.0))
def test_whatever_one_line_does_the_menu_opens(line, rhythm):
    assert opens_the_menu(settled(line, rhythm))


@settings(max_examples=15)
@given(any_line, rhythms)
@example(7, (0.9, 0.1))
def test_whatever_one_line_does_the_other_cells_play_fairly(line, rhythm):
    """A line that is exactly like a finger cannot be named, so the operator leaves it out."""
    board = settled(line, rhythm)
    for _ in range(5):
        if not board.noisy and line not in board.kept.get("choices", {}).get("left_out", ()):
            assert opens_the_menu(board)
            leave_out(board, line)
    assert plays_perfectly(board, hits=6)


@settings(max_examples=8)
@given(line=any_line, rhythm=rhythms)
@example(line=8, rhythm=(0.9, 0.1))
def test_whatever_one_line_does_an_abandoned_game_ends(tmp_path, line, rhythm):
    """The end of a game also frees its recording, which is all that grows with the presses."""
    board = NoisyBoard(line, rhythm, game_file(tmp_path, "uses_holds = True"))
    board.tap(START, 2 if line == 1 else 1)
    game = board.game
    while not game.over and not board.noisy:
        assert board.now < 902
        board.wait(1)
    board.mend()
    board.wait(150)
    assert game.over
