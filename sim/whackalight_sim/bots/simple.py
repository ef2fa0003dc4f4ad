"""The bots that need only a few lines: for any game of lit lamps, Lock Picker, Duel and Memory."""

from random import Random

from whackalight import MILLISECOND, Game
from whackalight.games import duel, memory
from whackalight.games.duel import Duel
from whackalight.games.lock.game import LockPicker, Picking
from whackalight.games.memory import Memory
from whackalight_sim.bots.hands import GLANCE, TAP, Down, Moves, Up, reaction, tap

WILD_PRESS = 0.03  # This is the chance that the aimer presses a button at random.
SURE_OF = 4
DOUBT = 0.02  # Each lamp beyond SURE_OF adds this to the chance that a press is a guess.


def aimer(game: Game, chance: Random) -> Moves:
    """Presses a lit button after a human's delay, and now and then a wrong one."""
    while True:
        lamps = sorted(game.view().lamps)
        if 0 < len(lamps) < len(game.grid.cells):
            yield reaction(chance)
            yield from tap(chance.choice(game.usable if chance.random() < WILD_PRESS else lamps))
        yield GLANCE


def picker(
    game: LockPicker, chance: Random, typical_ms: float = 300, error_ms: float = 50
) -> Moves:
    """Takes in the new zone, then aims for the marker's next pass through its middle."""
    while True:
        yield reaction(chance, typical_ms) + game.block.remaining
        if isinstance(game.phase, Picking):
            zone, sweep = game.zones[game.phase.pin], game.sweep
            middle = (zone.start + zone.stop) * game.cell_time // 2
            lap = 2 * sweep.duration
            along = sweep.elapsed + sweep.falling * sweep.duration
            wait = min((middle - along) % lap, (lap - middle - along) % lap)
            yield max(GLANCE, wait + round(chance.gauss(0, error_ms * MILLISECOND)))
            yield from tap(5)


def rivals(game: Duel, chance: Random, typical_ms: tuple[float, float] = (380, 380)) -> Moves:
    while True:
        if game.phase is duel.Phase.Lit:
            delays = [reaction(chance, typical) for typical in typical_ms]
            (first, quicker), (second, slower) = sorted(zip(delays, game.lit, strict=True))
            yield from (first, Down(quicker), second - first, Down(slower))
            yield from (TAP, Up(quicker), Up(slower))
        yield GLANCE


def rememberer(game: Memory, chance: Random) -> Moves:
    while True:
        if game.phase is memory.Phase.Repeating:
            yield reaction(chance)
            guesses = chance.random() < DOUBT * (len(game.sequence) - SURE_OF)
            yield from tap(chance.choice(game.usable) if guesses else game.sequence[game.done])
        yield GLANCE
