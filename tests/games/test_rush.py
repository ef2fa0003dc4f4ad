from statistics import mean

from tests.games.rush_skill import scores
from tests.support.bots import slapper
from whackalight import START
from whackalight.testing import Playtest
from whackalight_sim.bots.simple import aimer


def started(**settings):
    board = Playtest("rush", settings=settings)
    board.tap(START)
    board.wait(3)
    return board


def test_a_different_light_comes_at_once_from_the_whole_board():
    board, lights = started(grid=4), []
    for _ in range(200):
        assert board.lamps != lights[-1:]
        lights += board.lamps
        board.tap(*board.lamps)
    assert (set(lights), board.sign) == (set(range(1, 17)), ["Time 30", "Score 200"])


def test_it_lasts_thirty_seconds():
    board = started()
    board.wait(29.999)
    board.tap(*board.lamps)
    board.wait(0.001)
    assert (board.lamps, board.sign) == ([], ["Time's up! Player scored 1", "Best: Player 1"])


def test_each_press_in_the_dark_starts_the_wait_again():
    board = started()
    board.tap(board.lamps[0] % 9 + 1)
    board.wait(0.5)
    board.tap(1)
    board.wait(0.699)
    assert board.lamps == []
    board.wait(0.001)
    assert len(board.lamps) == 1


def test_aiming_beats_slapping_at_either_level():
    for difficulty in ("normal", "easy"):
        assert min(scores(aimer, 4, difficulty)) > 40 > 5 > mean(scores(slapper, 4, difficulty))
