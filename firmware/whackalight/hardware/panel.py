"""The OLED. It is sent only what changed, and may vanish and return at any time.

Pillow and most of luma load with the first picture, on the sign's thread, so no button waits.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from luma.core.error import Error as LumaError

from whackalight.api.shapes import WIDTH
from whackalight.api.signs import Message
from whackalight.api.timers import SECOND
from whackalight.arcade.effects import Effect, Fault, FaultChanged, Request
from whackalight.arcade.scene import Scene
from whackalight.hardware.controllers import (
    DISPLAY_OFF,
    DISPLAY_ON,
    PAGES,
    SET_CONTRAST,
    Write,
    changed_runs,
    controller_for,
    pack,
)
from whackalight.hardware.ports import Bus
from whackalight.job import Job
from whackalight.settings.model import Display
from whackalight.sign.render import render

if TYPE_CHECKING:
    from PIL.Image import Image

log = logging.getLogger(__name__)

BUS_FAULTS = (LumaError, OSError)  # luma raises the first in a command, and the second in data.
DIM_CONTRAST = 0x08
# A sign that does not answer is tried every second at first, and then less often.
RETRY = SECOND
SLOW_DOWN_AFTER = 30 * SECOND
SLOW_RETRY = 10 * SECOND
LOG_AGAIN_AFTER = 600 * SECOND  # A fault is logged again only after this long without one.


class Panel:
    """If `show` raises a bus fault, its next call sets the controller up again."""

    def __init__(self, display: Display, open_bus: Callable[[], Bus]) -> None:
        self._display, self._open_bus = display, open_bus
        self._bus: Bus | None = None
        self._shown: list[bytes] | None = None
        self._contrast = 0

    def forget(self) -> None:
        """Make the next `show` repeat the set-up, and send the whole picture."""
        self._shown = None

    def show(self, image: "Image", dim: bool = False) -> None:
        shown, self._shown = self._shown, None
        bus = self._bus = self._bus or self._open_bus()
        pages, chip = pack(image, self._display.rotation), controller_for(self._display.driver)
        contrast = DIM_CONTRAST if dim else chip.contrast
        if shown is None:
            bus.command(*chip.set_up(contrast))
            _send(bus, chip.whole(pages))
            bus.command(DISPLAY_ON)
        else:
            if contrast != self._contrast:
                bus.command(SET_CONTRAST, contrast)
            _send(bus, [chip.run(*run) for run in changed_runs(shown, pages)])
        self._shown, self._contrast = pages, contrast

    def close(self) -> None:
        """Leave the panel blank."""
        with suppress(*BUS_FAULTS):
            bus = self._bus = self._bus or self._open_bus()
            bus.command(DISPLAY_OFF)
            _send(bus, controller_for(self._display.driver).whole([bytes(WIDTH)] * PAGES))
        if self._bus:
            self._bus.cleanup()


def _send(bus: Bus, writes: list[Write]) -> None:
    for commands, data in writes:
        bus.command(*commands)
        bus.data(data)


class SignPainter(Job[tuple[Scene, bool]]):
    """Keeps the OLED up to date. It draws only the newest sign, so a slow bus drops frames."""

    def __init__(self, panel: Panel, tell: Callable[[FaultChanged], None]) -> None:
        self._panel, self._tell = panel, tell
        self._heard: Scene | None = None  # Only the loop's thread uses this.
        self._scene = Scene(Message(""))
        self._lost_at: int | None = None
        self._tried_at = 0
        self._last_fault = -LOG_AGAIN_AFTER

    def hear(self, scene: Scene, effects: Sequence[Effect]) -> list[tuple[Scene, bool]]:
        repaint = Request.REPAINT in effects
        shown = scene.sign_only()
        if not repaint and shown == self._heard:
            return []
        self._heard = shown
        return [(shown, repaint)]

    def work(self, orders: list[tuple[Scene, bool]], now: int) -> int | None:
        """Each order is a scene, and whether to set the panel up again and repaint all of it."""
        for scene, repaint in orders:
            self._scene = scene
            if repaint:
                self._panel.forget()
        if self._lost_at is not None and now < self._tried_at + RETRY:
            return self._tried_at + RETRY
        self._tried_at = now
        image = render(self._scene)
        try:
            self._panel.show(image, dim=self._scene.minutes_idle > 0)
        except BUS_FAULTS as error:
            return self._on_bus_fault(error, now)
        if self._lost_at is not None:
            self._lost_at = None
            self._tell(FaultChanged(Fault.NO_SIGN, False))
        return None

    def _on_bus_fault(self, error: Exception, now: int) -> int:
        """Report that the sign has gone, and return when to try it again."""
        if now - self._last_fault >= LOG_AGAIN_AFTER:
            log.warning(
                "The sign does not answer (%s). Play goes on. Run: whackalight doctor", error
            )
        self._last_fault = now
        if self._lost_at is None:
            self._lost_at = now
            self._tell(FaultChanged(Fault.NO_SIGN, True))
        return now + (RETRY if now - self._lost_at < SLOW_DOWN_AFTER else SLOW_RETRY)

    def close(self) -> None:
        self._panel.close()
