"""Moves a paused clock. It jumps from one deadline of the loop to the next, so it misses none."""

from threading import Condition

from whackalight.api.timers import MILLISECOND, SECOND
from whackalight.daemon.daemon import Daemon
from whackalight_sim.board import VirtualBoard
from whackalight_sim.inspector.clock import PausableClock

PLAIN_STEP = 100 * MILLISECOND  # A step is this long when no game is waiting to wake.
PATIENCE = 0.25  # A view waits this many seconds for a step, in case the game has hung.


class Stepper:
    """A view asks for steps. The loop calls `pace` before each wait, and that takes them."""

    def __init__(self, board: VirtualBoard, clock: PausableClock, daemon: Daemon) -> None:
        self._board, self._clock, self._core, self._loop = board, clock, daemon.core, daemon.loop
        self._steps_left, self._stepped = 0, Condition()
        self._step_ends: int | None = None

    def ask_for_step(self) -> None:
        with self._stepped:
            self._steps_left += 1

    def wait_for_steps(self) -> None:
        with self._stepped:
            self._stepped.wait_for(lambda: not self._steps_left, PATIENCE)

    def pace(self, wait: int | None) -> int | None:
        """Return how long the loop should really sleep, given a wait on the board's clock."""
        if not self._clock.paused:
            self._end_steps(self._steps_left)
            return None if wait is None else wait * self._clock.slowdown
        distance = self._distance_to_go()
        if distance is None:
            return None
        self._clock.jump(distance if wait is None else max(0, min(wait, distance)))
        return 0

    def finish_releases(self, now: int) -> None:
        """This is a hook of the loop. After a reload, a switch still closed would seem jammed."""
        if self._clock.paused and not self._loop.running:
            self._clock.jump(SECOND)
            self._board.run_due(now)

    def _distance_to_go(self) -> int | None:
        now, wake = self._loop.time(), self._core.game_wakes_at
        # A press is dated from its first edge, so it stays ahead of the next tick while the clock
        # runs on to let the filter confirm it. The board delays the release until a later step.
        is_confirming = any(line.undecided for line in self._core.contacts.closed().values())
        if is_confirming or self._board.is_closing_a_switch or (wake is not None and wake <= now):
            return MILLISECOND
        if self._step_ends is not None and now >= self._step_ends:
            self._end_steps(1)
        if not self._steps_left:
            return None
        if self._step_ends is None:
            self._step_ends = now + PLAIN_STEP if wake is None else wake
        elif wake is not None:  # A release on the way may have brought the wake forward.
            self._step_ends = min(self._step_ends, wake)
        return self._step_ends - now

    def _end_steps(self, count: int) -> None:
        with self._stepped:
            self._steps_left, self._step_ends = self._steps_left - count, None
            self._stepped.notify_all()
