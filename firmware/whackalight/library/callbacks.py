"""Calls a user's `when_started`, `when_finished` and `when_fault`, on a job's own thread."""

import logging
from collections.abc import Callable, Sequence
from inspect import signature
from threading import Thread, current_thread
from typing import Any

from whackalight.arcade.effects import Effect, Event, FaultChanged
from whackalight.arcade.scene import Scene
from whackalight.events.messages import JsonObject, event_message, events_among
from whackalight.job import Job

log = logging.getLogger(__name__)

Callback = Callable[..., Any]


class Callbacks(Job[Event | None]):
    """`find` returns the function that a name such as "when_started" has at that moment.

    A board finds some faults before its user can set `when_fault`. They are kept while they last,
    and the message None has them offered again.
    """

    def __init__(self, find: Callable[[str], Callback | None]) -> None:
        self._find = find
        self._unheard: dict[object, FaultChanged] = {}
        self.thread: Thread | None = None

    def hear(self, scene: Scene, effects: Sequence[Effect]) -> list[Event | None]:
        return [*events_among(effects)] if effects else []

    def work(self, events: list[Event | None], now: int) -> None:
        self.thread, unheard, self._unheard = current_thread(), self._unheard.values(), {}
        for event in (*unheard, *filter(None, events)):
            message = event_message(event)
            name = f"when_{message['event']}"
            if callback := self._find(name):
                _call(name, callback, message)
            elif isinstance(event, FaultChanged) and event.present:
                self._unheard[event.fault, event.button] = event
            elif isinstance(event, FaultChanged):
                self._unheard.pop((event.fault, event.button), None)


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
