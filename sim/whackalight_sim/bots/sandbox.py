"""Sandbox Battle's bot. It presses buttons, unlike the rivals inside the game."""

from collections.abc import Callable, Sequence
from copy import copy
from random import Random

from whackalight.games.sandbox.arena import (
    LOWEST_SAFE,
    PIXEL,
    STEPS_A_SECOND,
    Axis,
    Push,
    Sandbox,
    signum,
)
from whackalight.games.sandbox.game import SandboxBattle
from whackalight_sim.bots.hands import Down, Moves, Up, reaction

BELOW = 8  # This many pixels under its prey, the hunter's empty half meets the prey's full half.
LOOKS_AHEAD = 10  # steps
NEAR_ENOUGH = 3 * PIXEL
LOWEST_AIM = LOWEST_SAFE * PIXEL - NEAR_ENOUGH
DECISION_MS = 200


def hunter(game: SandboxBattle, chance: Random) -> Moves:
    """Gets under a well-filled box nearby, and keeps off the spikes."""
    return steer(game, chance, _hunt)


def _hunt(own: Sandbox, others: Sequence[Sandbox]) -> Push:
    def appeal(box: Sandbox) -> int:
        room_below = min(LOWEST_SAFE - box.y.pixel, BELOW)
        return box.grains * room_below // BELOW - abs(box.x.pixel - own.x.pixel) // 2

    prey = max(others, key=appeal)
    x, y = _heading(prey.x), _heading(prey.y) + BELOW * PIXEL
    if own.y.place < prey.y.place:  # Passing over the prey would feed it, so dive first.
        x = _heading(own.x)
    return Push(towards(own.x, x), towards(own.y, min(y, LOWEST_AIM)))


def _heading(axis: Axis) -> int:
    return max(0, min(axis.place + axis.speed * LOOKS_AHEAD, axis.end))


def towards(axis: Axis, place: int) -> int:
    miss = place - _heading(axis)
    return signum(miss) if abs(miss) > NEAR_ENOUGH else 0


def steer(
    game: SandboxBattle, chance: Random, plan: Callable[[Sandbox, Sequence[Sandbox]], Push]
) -> Moves:
    """Steer every player's box. As with a person, each decision is acted on a moment later."""
    held: set[int] = set()
    pushes = dict.fromkeys(game.humans, Push())
    while True:
        wanted: set[int] = set()
        for box, push in pushes.items():
            others = [other for other in game.arena.boxes if other is not box]
            pushes[box] = plan(_expected(box, push), others)
            wanted.update(_buttons_for(game, box, pushes[box]))
        yield reaction(chance, DECISION_MS)
        yield from map(Up, sorted(held - wanted))
        yield from map(Down, sorted(wanted - held))
        held = wanted


def _expected(box: Sandbox, push: Push) -> Sandbox:
    """Return the box as it will be by the time the hands move."""
    later = copy(box)
    later.x, later.y = copy(box.x), copy(box.y)
    for _ in range(DECISION_MS * STEPS_A_SECOND // 1000):
        later.move(push)
    return later


def _buttons_for(game: SandboxBattle, box: Sandbox, push: Push) -> list[int]:
    """Return the one button that gives a push, or else two that add up to it."""
    own = {
        binding.push: button
        for button, binding in game.controls.bindings.items()
        if binding.player == box.player and button in game.usable
    }
    if push in own:
        return [own[push]]
    pairs = (
        [own[one], own[other]]
        for one in own
        for other in own
        if (signum(one.x + other.x), signum(one.y + other.y)) == push
    )
    return next(pairs, []) if any(push) else []
