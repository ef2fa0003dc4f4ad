"""Aiming against slapping, over 100 games each."""

from statistics import mean

from tests.support.bots import play_out, slapper
from whackalight.testing import Playtest
from whackalight_sim.bots.simple import aimer


def scores(bot, games, difficulty):
    settings = {"arcade.difficulty": difficulty}
    boards = [Playtest("rush", seed=seed, settings=settings) for seed in range(games)]
    for seed, board in enumerate(boards):
        play_out(board, bot, seed)
    return [board.scores[0] for board in boards]


if __name__ == "__main__":
    for level in ("normal", "easy"):
        for player in (aimer, slapper):
            hits = scores(player, 100, level)
            print(f"{level} {player.__name__}: mean {mean(hits):.1f}, {min(hits)} to {max(hits)}")
