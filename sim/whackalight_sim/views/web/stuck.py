"""Breaks in on a stuck game. With no second thread, the game's code gives the watch its turns."""

import builtins
import sys
import time
from collections.abc import Callable
from math import inf
from threading import get_ident
from types import CodeType

from whackalight import game_errors
from whackalight.api.timers import MILLISECOND
from whackalight_sim import stuck_watch

LOOK_EVERY = 100 * MILLISECOND


class InlineWatch:
    def __init__(self, is_games: Callable[[str], bool]) -> None:
        self._is_games, self._next_look = is_games, 0
        self._watch = stuck_watch.StuckWatch(is_games, self._must_stop)

    def install(self) -> None:
        """Look at each loop and call in a game's code, and while it sleeps or waits for input."""
        if sys.version_info >= (3, 12):
            tool, events = sys.monitoring.DEBUGGER_ID, sys.monitoring.events

            def on_event(code: CodeType, *places: int) -> object:
                return self._look() if self._is_games(code.co_filename) else sys.monitoring.DISABLE

            sys.monitoring.use_tool_id(tool, "whackalight")
            for event in (events.JUMP, events.PY_START):
                sys.monitoring.register_callback(tool, event, on_event)
            sys.monitoring.set_events(tool, events.JUMP | events.PY_START)
        stuck_watch.log.disabled = True  # The banner says the same.
        vars(time)["sleep"] = self._sleep
        vars(builtins)["input"] = lambda prompt="": self._sleep(inf)

    def put_off(self) -> None:
        """A look as a call begins would count lines that are outside its loop."""
        self._next_look = time.monotonic_ns() + LOOK_EVERY

    def _sleep(self, duration: float) -> None:
        end = time.monotonic() + duration
        while time.monotonic() < end:
            self._look()

    def _look(self) -> None:
        if (now := time.monotonic_ns()) >= self._next_look:
            self._next_look = now + LOOK_EVERY
            self._watch.look(get_ident(), now)

    def _must_stop(self) -> bool:
        """The page cannot show the line until the game stops, so it is stopped once it is named."""
        if self._watch.words:
            game_errors.log.error("%s It was stopped.", self._watch.words)
        return bool(self._watch.words)
