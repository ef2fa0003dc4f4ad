"""A bot is a generator. It looks at the game, and yields what its hands do next."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any, NamedTuple

from whackalight import MILLISECOND

GLANCE = 10 * MILLISECOND  # A waiting bot looks at the game this often.
TAP = 60 * MILLISECOND


class Down(NamedTuple):
    button: int


class Up(NamedTuple):
    button: int


Moves = Iterator[Down | Up | int]  # A number is the nanoseconds to wait.
Bot = Callable[[Any, Random], Moves]


def tap(button: int) -> Moves:
    yield Down(button)
    yield TAP
    yield Up(button)


def reaction(chance: Random, typical_ms: float = 380) -> int:
    """People's reaction times have a floor and a long slow tail."""
    return round(typical_ms * (0.5 + 0.5 * chance.lognormvariate(0, 0.4)) * MILLISECOND)
