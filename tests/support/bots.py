"""The bots that only tests use, and a way to let any bot play in virtual time."""

from math import inf
from random import Random

from whackalight import MILLISECOND, SECOND, START
from whackalight.games.sandbox.arena import Push
from whackalight.games.sjoelen.buttons import PULL
from whackalight_sim.bots.hands import TAP, Down, Up, tap
from whackalight_sim.bots.sandbox import LOWEST_AIM, steer, towards
from whackalight_sim.bots.sjoelen import steady

JITTER = 0.08  # A person's beat wanders by about this share of its length.
MASHES_A_SECOND = 10


def play_out(board, bot, seed=0, seconds=inf):
    """Press start, and let a bot play in virtual time, to the end or for so many seconds."""
    board.tap(START)
    game, held = board.game, set()
    for move in bot(game, Random(seed)):
        match move:
            case Down(button):
                held.add(button)
                board.press(button)
            case Up(button):
                held.discard(button)
                board.release(button)
            case int():
                board.wait(move / SECOND)
        if game.over or game.time > seconds * SECOND:
            break
    for button in held:
        board.release(button)


# These never look. They know which buttons a game uses, and nothing of how it stands.


def slapper(game, chance):
    """Runs its hands over every button without looking."""
    while True:
        for button in chance.sample(game.grid.cells, len(game.grid.cells)):
            yield from tap(button)


def drummer(game, chance, beat_ms=500):
    """Presses one button on a steady beat. In a game of holds it is down for half of each."""
    cells = game.usable
    button = PULL if game.uses_holds and PULL in cells else cells[len(cells) // 2]
    while True:
        beat = max(2 * TAP, round(beat_ms * MILLISECOND * chance.gauss(1, JITTER)))
        down = beat // 2 if game.uses_holds else TAP
        yield from (beat - down, Down(button), down, Up(button))


def masher(game, chance):
    """Hits cells at random with both hands, so that two are often down at once."""
    down = []
    while True:
        yield TAP // 2 + round(1000 * MILLISECOND * chance.expovariate(MASHES_A_SECOND * 1.4))
        if len(down) == 2:
            yield Up(down.pop(0))
        if free := [cell for cell in game.usable if cell not in down]:
            down.append(chance.choice(free))
            yield Down(down[-1])


def leaner(game, chance):
    """Leans on two neighbouring cells until they count as stuck, and runs over the others."""
    first = chance.randrange(max(1, len(game.usable) - 1))
    leant_on = game.usable[first : first + 2]
    others = [cell for cell in game.usable if cell not in leant_on]
    yield from map(Down, leant_on)
    while True:
        yield TAP
        for button in others:
            yield from (Down(button), TAP, Up(button), TAP)


# These play one game badly.


def sinker(game, chance):
    """Holds down, so that nobody can get below it."""
    return steer(game, chance, lambda own, others: Push(0, 1))


def lurker(game, chance):
    """Parks just above the spikes, and waits for others to pass over it."""
    return steer(game, chance, lambda own, others: Push(0, towards(own.y, LOWEST_AIM)))


def idler(game, chance):
    """Touches nothing."""
    while True:
        yield SECOND


def shaky(game, chance):
    return steady(game, chance, timing_error=200 * MILLISECOND)
