"""The whole daemon on mock pins, in virtual time. It starts no thread, so a browser can run it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, Never

from whackalight.api.grid import START
from whackalight.api.timers import MILLISECOND, SECOND, earliest, seconds
from whackalight.arcade.effects import Effect
from whackalight.arcade.scene import Scene
from whackalight.daemon.daemon import DaemonSetup
from whackalight.errors import BoardError
from whackalight.events.messages import JsonObject, event_message, events_among
from whackalight.job import Job
from whackalight.library.base import AnyPath, BaseBoard, settings_from, setup_from
from whackalight.settings.model import Settings
from whackalight_sim.board import VirtualBoard
from whackalight_sim.mock_pins import WiredFactory, WiredPin
from whackalight_sim.wiring import Wiring

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_WAIT = 7 * 24 * 3600
TAP_LASTS = 0.1  # In this many seconds a button goes down, comes up, and is ready to go down again.
MOST_TURNS = 200  # The loop and the jobs get this many turns at any one moment.
LOOK_EVERY = 10 * MILLISECOND  # A condition may depend on the time, which wakes nothing.


class InlineThread:
    """Takes the place of a job's thread. The job works only when it is given a turn."""

    def __init__(self, job: Job[Any], clock: Callable[[], int]) -> None:
        self.job, self._clock = job, clock
        self._messages: list[Any] = []
        self.due: int | None = None
        self._is_working = False  # A callback that calls a verb comes back here.

    def send(self, messages: list[Any]) -> None:
        self._messages += messages

    def then(self, call: Callable[[], None]) -> None:
        self.work()
        call()

    def work(self) -> bool:
        """Say whether the job had anything to do."""
        is_due = self._messages or (self.due is not None and self.due <= self._clock())
        if self._is_working or not is_due:
            return False
        messages, self._messages, self._is_working = self._messages, [], True
        try:
            self.due = self.job.work(messages, self._clock())
        finally:
            self._is_working = False
        return True

    def stop(self) -> None:
        try:
            self.work()
        finally:
            self.job.close()


class EventList(Job[Never]):
    def __init__(self) -> None:
        self.events: list[JsonObject] = []

    def hear(self, scene: Scene, effects: Sequence[Effect]) -> list[Never]:
        self.events += map(event_message, events_among(effects))
        return []


class MockBoard(BaseBoard):
    """A board for tests. Times are in seconds, and pass only in `wait`, `until` and `tap`.

    `game`, `seed` and `settings` are as for Playtest, and `faults` as for `sim --fault`.
    """

    def __init__(
        self,
        game: AnyPath | None = None,
        seed: int = 0,
        settings: Mapping[str, object] | None = None,
        *,
        config: AnyPath | None = None,
        state_dir: AnyPath | None = None,
        faults: Iterable[str] = (),
    ) -> None:
        if isinstance(faults, str):
            raise TypeError(f"faults is a list. Write faults=[{faults!r}].")
        setup = setup_from(seed, state_dir)
        self.wire(settings_from(game, settings, config), faults, seed)
        self.pin_factory.keeps_states = True
        self.switch_on(setup)

    # The project's own tests and its web page take these two steps themselves.

    def wire(self, settings: Settings, faults: Iterable[str], seed: int) -> None:
        self.settings, self.time, self.wakes = settings, 0, 0
        wiring = Wiring(settings.pins, settings.grid, faults, seed)
        self.board = VirtualBoard(settings, wiring, clock=lambda: self.now)
        self.hardware = self.board.hardware()

    def switch_on(self, setup: DaemonSetup) -> None:
        """A board that was closed may be switched on again, as after a power cut."""
        self.threads: list[InlineThread] = []
        event_list = EventList()
        self.events = event_list.events
        setup = setup._replace(jobs=[*setup.jobs, event_list])
        with ExitStack() as stack:
            self._open_daemon(stack, setup, self._make_thread)
            self.daemon.loop.hooks.append(self.board.run_due)
            self.wait(0)
            self._stack = stack.pop_all()

    def _make_thread(self, job: Job[Any]) -> InlineThread:
        self.threads.append(InlineThread(job, lambda: self.time))
        return self.threads[-1]

    def _wait_for(self, done: Future[None]) -> None:
        """No time passes, unless a press is in doubt, which holds the board for a few ms."""
        self._run_for(1, done.done, longest_step=None)

    @property
    def pin_factory(self) -> WiredFactory:
        return self.board.header

    def pin(self, number: int) -> WiredPin:
        """Return the mock pin with this GPIO number."""
        pin: WiredPin = self.pin_factory.pin(number)
        return pin

    def press(self, button: int) -> None:
        self.board.press(self._wired(button))
        self.wait(0)

    def release(self, button: int) -> None:
        self.board.release(self._wired(button))
        self.wait(0)

    def tap(self, *buttons: int) -> None:
        """Press and release each in turn, in a tenth of a second."""
        for button in buttons:
            self.board.tap(self._wired(button))
            self.wait(TAP_LASTS)

    def _wired(self, button: int) -> int:
        if button not in (START, *self.settings.grid.cells):
            raise ValueError(f"{button!r} is no button. Give a cell's number, or START.")
        return button

    def wait(self, duration: float) -> None:
        self._run_for(duration, lambda: False, longest_step=None)

    def until(self, condition: Callable[[], object], limit: float = 60) -> None:
        """Wait until `condition()` is true. Fail if that takes more than `limit` seconds."""
        __tracebackhide__ = True  # pytest then points at the test's own line.
        if not callable(condition):
            raise TypeError("until takes a function, like until(lambda: board.lamps == [2])")
        if not self._run_for(limit, condition, LOOK_EVERY):
            shown = f"phase {self.phase}, lamps {self.lamps}, sign {self.sign}, hints {self.hints}"
            raise AssertionError(f"Still not true after {limit} s. The board shows: {shown}")

    def _run_for(
        self, duration: float, is_done: Callable[[], object], longest_step: int | None
    ) -> bool:
        if not (isinstance(duration, int | float) and 0 <= duration <= LONGEST_WAIT):
            raise ValueError(f"Give a time in seconds, like 1.5, not {duration!r}")
        if self.daemon.stopped.done():
            raise BoardError("The board is closed.")
        end = self.time + seconds(duration)
        while True:
            due = self._settle()
            if is_done():
                return True
            if self.time >= end or not self.daemon.loop.running:
                return False
            next_look = longest_step and self.time + longest_step
            soonest = min(time for time in (due, next_look, end) if time is not None)
            self.time = max(self.time + 1, soonest)
            self.wakes += 1

    def _settle(self) -> int | None:
        """Give the loop and the jobs turns until all are idle, and return when one is next due."""
        loop = self.daemon.loop
        for _ in range(MOST_TURNS):
            sleep = loop.sleep_before(loop.step())
            worked = [thread.work() for thread in self.threads]
            if not any(worked) and not self.daemon.has_mail:
                own = None if sleep is None else self.time + sleep
                return earliest(own, *(thread.due for thread in self.threads))
        raise RuntimeError("A callback calls a verb that sets it off again, without end.")

    @property
    def now(self) -> float:
        return self.time / SECOND

    @property
    def lamps(self) -> list[int]:
        """The lamps of the grid that are lit, going by their pins."""
        return sorted(self.board.lit() - {START})

    @property
    def picture(self) -> "Image":
        """What the OLED shows, going by the bytes that it was sent."""
        if not self.board.oled:
            raise ValueError('This board has no sign, since display.driver is "none".')
        return self.board.oled.image()
