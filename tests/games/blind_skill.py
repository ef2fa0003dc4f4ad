"""What players who never look can score. `make skill` runs this for the figures in the docs.

Name games, or "box", to measure only those.
"""

import sys
from functools import partial
from statistics import median

from tests.support.bots import drummer, leaner, masher, play_out
from tests.support.manual import settings_in_the_manual
from tests.support.playing import Playtest
from whackalight.games import BUILT_IN
from whackalight_sim.bots import bot_for
from whackalight_sim.bots.simple import picker

BOX = "zones = "
BOX_BEATS_MS = range(200, 2600, 100)
BEATS_MS = (150, 300, 500, 700, 900, 1100, 1400)
SLOW_GAMES = ("sjoelen", "sandbox")  # These take seconds each, so they get a fifth of the seeds.
GIVES_UP_AFTER = {"lock": 30}  # A blind picker might go on for ever.
child = partial(picker, typical_ms=450, error_ms=80)


def score_of(game, bot, seed, settings, seconds=600):
    """Return the score that entered a table, if any. A Duel's is 1 if it had a winner."""
    board = Playtest(game, seed=seed, settings=settings)
    play_out(board, bot, seed, GIVES_UP_AFTER.get(game, seconds))
    return len(board.winners) if game == "duel" else next(iter(board.scores), None)


def best_first(game, bot, seeds, settings):
    scores = [score_of(game, bot, seed, settings) for seed in seeds]
    if BUILT_IN[game].scoring.lowest_wins:
        return sorted(float("inf") if score is None else score for score in scores)
    return sorted((score or 0 for score in scores), reverse=True)


def best_beat(game, seeds, settings):
    """Choose by the better half of the scores, on seeds that are not those measured."""
    sign = 1 if BUILT_IN[game].scoring.lowest_wins else -1

    def merit(beat):
        scores = best_first(game, partial(drummer, beat_ms=beat), seeds, settings)
        return sum(min(99, sign * score) for score in scores[: len(scores) // 2])

    return min(BEATS_MS, key=merit)


def measure(game, level):
    settings = {"arcade.difficulty": level, "sandbox.briefing": False}
    count = 20 if game in SLOW_GAMES else 100
    beat = best_beat(game, range(1000, 1000 + count // 10), settings)
    bots = {f"beat of {beat} ms": partial(drummer, beat_ms=beat), "masher": masher}
    for name, bot in (bots | {"leaner": leaner, "one who looks": bot_for(game)}).items():
        seeds = range(count // 4 if name == "one who looks" else count)
        scores = best_first(game, bot, seeds, settings)
        figures = f"median {median(scores):.4g}, 1 in 20 {scores[len(scores) // 20]:.4g}"
        print(f"{game} {level}, {name}: {figures}, best {scores[0]:.4g}", flush=True)


def boxes_opened(bot, seeds):
    settings = settings_in_the_manual(BOX)
    limit, opened = settings["rewards"][0]["score"], 0
    for seed in seeds:
        board = Playtest("lock", seed=seed, settings=settings)
        play_out(board, bot, seed, limit)
        opened += any(round(score, 2) <= limit for score in board.scores)
    return opened


def measure_the_box():
    beats = {beat: partial(drummer, beat_ms=beat) for beat in BOX_BEATS_MS}
    beat = max(beats, key=lambda beat: boxes_opened(beats[beat], range(1000, 1040)))
    bots = {f"beat of {beat} ms": beats[beat], "masher": masher, "leaner": leaner, "child": child}
    for name, bot in bots.items():
        print(f"box, {name}: opens {boxes_opened(bot, range(200))} of 200", flush=True)


if __name__ == "__main__":
    for part in sys.argv[1:] or ["box", *BUILT_IN]:
        if part == "box":
            measure_the_box()
        for level in ("normal", "easy") if part in BUILT_IN else ():
            measure(part, level)
