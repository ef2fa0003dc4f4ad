"""Calls a user's `when_started`, `when_finished` and `when_fault`, on a job's own thread."""

import logging
from collections.abc import Callable, Sequence
from inspect import signature
from threading import Thread, current_thread
from typing import Any

from whackalight.arcade.effects import Effect
from whackalight.arcade.scene import Scene
from whackalight.events.messages import JsonObject, event_message, events_among
from whackalight.job import Job

log = logging.getLogger(__name__)

Callback = Callable[..., Any]


class Callbacks(Job[Any]):
    """`find` returns the function that a name such as "when_started" has at that moment."""

    def __init__(self, find: Callable[[str], Callback | None]) -> None:
        self._find = find
        self.thread: Thread | None = None

    def hear(self, scene: Scene, effects: Sequence[Effect]) -> list[Any]:
        return events_among(effects) if effects else []

    def work(self, events: list[Any], now: int) -> None:
        self.thread = current_thread()
        for event in map(event_message, events):
            name = f"when_{event['event']}"
            if callback := self._find(name):
                _call(name, callback, event)


def _call(name: str, callback: Callback, event: JsonObject) -> None:
    try:
        callback(*([event] if _takes_the_event(callback) else []))
    except (Exception, SystemExit):
        log.exception("%s failed. The board plays on.", name)


def _takes_the_event(callback: Callback) -> bool:
    """As in gpiozero, a function that needs no argument, such as `led.blink`, is given none."""
    try:
        parameters = signature(callback).parameters.values()
    except ValueError:  # Some built-in functions do not say what they take.
        return True
    first = next(iter(parameters), None)
    return first is not None and first.default is first.empty and first.kind != first.VAR_KEYWORD
