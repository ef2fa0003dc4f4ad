"""Reads a game's attributes and properties, with no way for them to change it or stop the view.

A property is the game's own code, and may draw a random number or loop for ever. So it is read on
a copy of the game, on a thread of its own, and is stopped after a fixed amount of work. That
cannot stop one huge operation, such as `10 ** 10 ** 9`, or a change to a global or a class.
"""

import copy
import sys
from collections.abc import Callable
from functools import cached_property, partial
from threading import Thread
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from whackalight.api.game import Game, Setup
from whackalight_sim.inspector.describe import describe, fields_of, is_a

Result = TypeVar("Result")

# The board sets these on every game, and the phase has the diagram.
BOARDS_OWN = {*Setup._fields, "usable", "time", "random", "reactions", "phase"} - {"seed"}
MOST_VALUES = 40
LONGEST_VALUE = 60
MOST_WORK = 20_000  # This counts calls and lines of Python, and is some milliseconds' worth.
PATIENCE = 0.25  # A property that sleeps for this many seconds is never read again.
TOO_SLOW = "(takes too long)"


class TooMuchWork(BaseException):
    """This is no Exception, so that a game's `except Exception` lets it through."""


def with_limited_work(call: Callable[[], Result]) -> Result:
    """Raise TooMuchWork from inside the call, if it goes on for too long."""
    work_left = MOST_WORK

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal work_left
        work_left -= 1
        if work_left < 0:
            raise TooMuchWork
        return None if frame.f_globals is vars(copy) else count  # Only calls count in `copy`.

    debugger = sys.gettrace()
    sys.settrace(count)
    try:
        return call()
    finally:
        sys.settrace(debugger)


class Value(NamedTuple):
    name: str
    words: str
    is_property: bool = False


class Sample(NamedTuple):
    """A game at one moment. `twin` is its copy, which is made only if it has properties."""

    attributes: tuple[Value, ...] = ()
    properties: tuple[str, ...] = ()
    twin: object = None


class ValueReader:
    """Reads one game. `sample` belongs on the loop's thread, and `values` on the view's."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._uncopied: set[str] = set()
        self._sleepers: set[str] = set()

    def sample(self) -> Sample:
        own = [item for item in fields_of(self._game).items() if item[0] not in BOARDS_OWN]
        attributes = tuple(
            Value(_printable(name), describe(value, LONGEST_VALUE, name))
            for name, value in own[:MOST_VALUES]
        )
        names = [name for name in _properties_of(type(self._game)) if name not in dict(own)]
        return Sample(attributes, tuple(names[:MOST_VALUES]), self._copy() if names else None)

    def _copy(self) -> object:
        """An attribute that cannot be copied is left out, so that no property can touch it."""
        try:
            twin = object.__new__(type(self._game))
        except TypeError:  # The game is also a list or the like. Its properties then show an error.
            return None
        copies: dict[int, Any] = {id(self._game): twin}
        for name, value in list(vars(self._game).items()):
            if name not in self._uncopied:
                try:
                    vars(twin)[name] = with_limited_work(partial(copy.deepcopy, value, copies))
                except BaseException:
                    self._uncopied.add(name)
        return twin

    def values(self, sample: Sample) -> tuple[Value, ...]:
        read = partial(self._property, sample.twin)
        properties = (Value(_printable(name), read(name), True) for name in sample.properties)
        return (*sample.attributes, *properties)

    def _property(self, twin: object, name: str) -> str:
        answers: list[str] = []

        def read() -> None:
            try:
                value = with_limited_work(lambda: getattr(twin, name))
                answers.append(describe(value, LONGEST_VALUE, name))
            except TooMuchWork:
                pass
            except BaseException as error:
                answers.append(f"({type(error).__name__})")

        if sys.platform == "emscripten":  # A browser has no threads, and a sleep counts as work.
            read()
        elif name not in self._sleepers:
            thread = Thread(target=read, name="property", daemon=True)
            thread.start()
            thread.join(PATIENCE)
            if thread.is_alive():
                self._sleepers.add(name)
        return answers[0] if answers else TOO_SLOW


def _properties_of(kind: type) -> list[str]:
    members = {name: each for base in reversed(kind.__mro__) for name, each in vars(base).items()}
    return [
        name
        for name, member in members.items()
        if is_a(member, (property, cached_property))
        and member is not vars(Game).get(name)
        and not name.startswith("_")
    ]


def _printable(name: str) -> str:
    return describe(name, LONGEST_VALUE).strip("'")
