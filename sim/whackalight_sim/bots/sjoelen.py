"""Sjoelen's bot. It reads the aim from the game, which is finer than the sign shows it."""

from collections.abc import Generator
from random import Random

from whackalight import MILLISECOND
from whackalight.games.sjoelen import buttons
from whackalight.games.sjoelen.aim import LANE_WIDTH
from whackalight.games.sjoelen.game import STEP, Aiming, Controls, Paused, Sjoelen
from whackalight.games.sjoelen.physics import GATES
from whackalight.games.sjoelen.rules import GATE_VALUES
from whackalight_sim.bots.hands import Down, Moves, Up, reaction, tap

READING = 2000 * MILLISECOND
BETWEEN_TAPS = 80 * MILLISECOND
LEAST_PULL = 500 * MILLISECOND
LONGEST_WATCH = 100  # A bot watches the aim sway for at most this many steps.
FORESIGHT = 5  # It decides to let go at most this many steps ahead.


def steady(game: Sjoelen, chance: Random, timing_error: int = 45 * MILLISECOND) -> Moves:
    while True:
        yield reaction(chance, 250)
        if isinstance(game.phase, Controls | Paused):
            yield READING
            yield from tap(buttons.RESUME)
        elif isinstance(game.phase, Aiming):
            yield from line_up(game, GATES[_wanted_gate(game)] // LANE_WIDTH)
            yield Down(buttons.PULL)
            yield LEAST_PULL
            due = yield from _watch_sway(game)
            yield max(MILLISECOND, due + round(chance.gauss(0, timing_error)))
            yield Up(buttons.PULL)


def _wanted_gate(game: Sjoelen) -> int:
    """Complete sets while the discs last, and send the odd ones through the 4."""
    counts = game.position.counts
    if min(counts) >= game.rules.discs // len(GATES):
        return GATE_VALUES.index(max(GATE_VALUES))
    return min(range(len(GATES)), key=lambda gate: (counts[gate], -GATE_VALUES[gate]))


def line_up(game: Sjoelen, lane: int) -> Moves:
    for _ in range(abs(lane - game.aim.lane)):
        yield from tap(buttons.RIGHT if lane > game.aim.lane else buttons.LEFT)
        yield BETWEEN_TAPS


def _watch_sway(game: Sjoelen) -> Generator[int, None, int]:
    """Wait until the mark is about to cross the middle, and return how soon it should."""
    for _ in range(LONGEST_WATCH):
        before = game.aim.sway
        yield STEP
        sway = game.aim.sway
        if sway != before and 0 <= (steps := sway / (before - sway)) <= FORESIGHT:
            return round(steps * STEP)
    return 0
