"""A MockBoard that keeps the page's time, and what the page is to show of it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from whackalight.api.shapes import HEIGHT, WIDTH
from whackalight.api.timers import MILLISECOND, SECOND, earliest
from whackalight.arcade.scene import Scene
from whackalight.daemon.daemon import DaemonSetup
from whackalight.daemon.flash_guard import FlashGuard
from whackalight.daemon.loop import FROZEN_AFTER
from whackalight.library.mock_board import MockBoard
from whackalight.settings.model import Settings
from whackalight.sign.canvas import Canvas
from whackalight.sign.render import canvas_of
from whackalight_sim.board import VirtualBoard
from whackalight_sim.inspector.clock import PausableClock
from whackalight_sim.inspector.inspector import Inspector
from whackalight_sim.wiring import Wiring

CONFIRMING = 2 * MILLISECOND  # The board runs this far ahead, so that a press is answered at once.
SIGN_LEVELS = 9  # The sign's brightness is judged as if it were this many lamps.


class PageBoard(MockBoard):
    """`time` is the page's, in nanoseconds. The inspector may pause or slow the board's own."""

    def __init__(self, settings: Settings, faults: list[str], seed: int) -> None:
        # The OLED's model needs Pillow, so the page takes the canvas's pixels.
        self.settings = settings._replace(display=replace(settings.display, driver="none"))
        self.time = self.wakes = 0
        self.clock = PausableClock(lambda: self.now)
        wiring = Wiring(settings.pins, settings.grid, faults, seed)
        self.board = VirtualBoard(self.settings, wiring, self.clock)
        self.hardware, self.inspector = self.board.hardware(), Inspector(self.board, self.clock)
        self.tones: list[tuple[float, int]] = []
        self.board.speaker.listener = lambda hertz: self.tones.append((self.now, hertz))
        self._seed, self._has_sign = seed, settings.display.driver != "none"
        self._lamp_guard, self._sign_guard = FlashGuard(len(wiring.lamps)), FlashGuard(SIGN_LEVELS)
        self.afresh = partial(PageBoard, settings, faults, seed)
        self._began: int | None = None
        self._drawn: Scene | None = None
        self._canvas = self._shown = Canvas()

    def begin(self, scores: Path) -> None:
        self.switch_on(DaemonSetup(seed=self._seed, scores=scores))
        self.inspector.attach(self.daemon, self.settings.options)

    def run_to(self, stamp: int) -> int:
        """Catch up with the page's clock, and return how far the board already was beyond it."""
        if self._began is None or stamp - self._began - self.time > FROZEN_AFTER:
            self._began = stamp - self.time - (0 if self._began is None else FROZEN_AFTER)
        behind = stamp - self._began - self.time
        self.wait(max(0, behind) / SECOND)
        self.events.clear()
        return max(0, -behind)

    def next_due(self) -> int:
        """Return the stamp before which the page need not ask, unless something is pressed."""
        due = earliest(self._settle(), self.time + FROZEN_AFTER // 2)
        return 0 if self._began is None or due is None else self._began + due

    def move(self, button: int, down: bool, stamp: int) -> None:
        late = self.run_to(stamp)
        late_by = 0 if self.clock.paused else late / SECOND / self.clock.slowdown
        (self.board.press if down else self.board.release)(button, late_by)
        self.wait(max(0, CONFIRMING - late) / SECOND)

    def lit(self) -> list[int]:
        """Steps can come faster than the board's own time, so its limit on flashing is repeated."""
        lit = self.board.lit()
        return sorted(self._lamp_guard.allow(lit, self.time) if self.clock.paused else lit)

    def pixels(self) -> bytes:
        """The sign is far larger here than on a real board, so it may not flash either."""
        if self._has_sign and (scene := self.scene.sign_only()) != self._drawn:
            self._drawn, self._canvas = scene, canvas_of(scene)
        level = SIGN_LEVELS * self._canvas.pixels.bit_count() // (WIDTH * HEIGHT)
        self._sign_guard.allow(frozenset(range(level)), self.time)
        if self._sign_guard.due is None:
            self._shown = self._canvas
        return self._shown.packed()
