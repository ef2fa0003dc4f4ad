"""Does skill show? Run `python -m tests.games.sandbox.skill` for the figures in the docs."""

from statistics import mean
from typing import NamedTuple

from tests.support.bots import idler, lurker, play_out, sinker
from tests.support.playing import Playtest
from whackalight_sim.bots.sandbox import hunter

GAMES = 100


class Record(NamedTuple):
    wins: int
    mean_grains: float


def measure(bot, games, difficulty="normal"):
    """Play seeds 0 and up through the whole arcade. A draw is no win."""
    wins, grains = 0, []
    for seed in range(games):
        settings = {"arcade.difficulty": difficulty, "sandbox.briefing": False}
        board = Playtest("sandbox", seed=seed, settings=settings)
        play_out(board, bot, seed)
        wins += board.sign[0].startswith("You win!")
        grains.append(board.game.humans[0].grains)
    return Record(wins, mean(grains))


if __name__ == "__main__":
    for difficulty in ("normal", "easy"):
        for bot in (hunter, idler, lurker, sinker):
            wins, grains = measure(bot, GAMES, difficulty)
            print(f"{difficulty:6} {bot.__name__}: {wins} wins of {GAMES}, {grains:.0f} grains")
