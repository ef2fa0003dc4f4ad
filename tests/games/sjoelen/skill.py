"""Measures skill. Run `python -m tests.games.sjoelen.skill`; it takes about ten minutes."""

from functools import partial
from itertools import product
from statistics import mean, stdev

from tests.support.bots import play_out, shaky
from whackalight import MILLISECOND
from whackalight.games.sjoelen import buttons
from whackalight.games.sjoelen.aim import MOST_LANE, MOST_LEAN
from whackalight.games.sjoelen.game import Aiming
from whackalight.testing import Playtest
from whackalight_sim.bots.hands import Down, Up, tap
from whackalight_sim.bots.sjoelen import line_up, steady

GAMES = range(100)
HOLDS_MS = (400, 900, 1500)


def scores(bot, seeds, settings=None):
    results = []
    for seed in seeds:
        board = Playtest("sjoelen", seed=seed, settings=settings)
        play_out(board, bot, seed)
        results += board.scores
    return results


def repeater(lane, lean, hold_ms):
    """A bot that sets up one slide, and makes it with every disc."""
    return partial(_repeat, lane, lean, hold_ms)


def _repeat(lane, lean, hold_ms, game, chance):
    yield from tap(buttons.RESUME)
    yield from line_up(game, lane)
    for _ in range(abs(lean)):
        yield from tap(buttons.LEAN_RIGHT if lean > 0 else buttons.LEAN_LEFT)
    while True:
        if isinstance(game.phase, Aiming):
            yield from (Down(buttons.PULL), hold_ms * MILLISECOND, Up(buttons.PULL))
        yield 200 * MILLISECOND


def best_slide():
    """Try a grid of slides, then play off the best on more seeds, none of them among GAMES."""
    lanes, leans = range(-MOST_LANE, MOST_LANE + 1), range(-MOST_LEAN, MOST_LEAN + 1, 4)
    slides = list(product(lanes, leans, HOLDS_MS))
    for seeds, kept in ((range(100, 101), 30), (range(101, 105), 6), (range(105, 120), 1)):
        slides.sort(key=lambda slide: -mean(scores(repeater(*slide), seeds)))
        del slides[kept:]
    return slides[0]


def report(name, results):
    print(
        f"{name}: mean {mean(results):.1f}, deviation {stdev(results):.1f}, "
        f"{min(results)} to {max(results)}, {sum(each >= 148 for each in results)} reach 148",
        flush=True,
    )


def main():
    firm, loose = scores(steady, GAMES), scores(shaky, GAMES)
    report("steady", firm)
    report("shaky", loose)
    wins = sum(one > other for one, other in zip(firm, loose, strict=True))
    print(f"steady beats shaky on {wins} of {len(GAMES)} seeds")
    report("shaky, easy level", scores(shaky, GAMES, {"arcade.difficulty": "easy"}))
    slide = best_slide()
    report("lane {}, lean {}, held {} ms".format(*slide), scores(repeater(*slide), GAMES))


if __name__ == "__main__":
    main()
