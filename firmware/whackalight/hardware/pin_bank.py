"""The lamps and buttons, as bare gpiozero pins.

gpiozero's Button is no use here: it drops the edge's time, adds a polling thread, and debounces
differently on each back end.
"""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from whackalight.api.grid import button_name
from whackalight.api.timers import SECOND
from whackalight.arcade.buttons.edges import Edge
from whackalight.errors import PAUSE_SERVICE, BoardError
from whackalight.hardware.backends import RPI_GPIO_ERRORS, why_not_original_rpi_gpio
from whackalight.hardware.expander import Expander
from whackalight.hardware.ports import Hardware, Pin, PinFactory
from whackalight.settings.pins import Pins

log = logging.getLogger(__name__)

OUR_CONSUMERS = ("whackalight", "lg")  # The kernel names us so under gpiod and under lgpio.
LOG_AGAIN_AFTER = 600 * SECOND  # A fault is logged again only after this long without one.
MOVE_ORIGIN_AFTER = 1800 * SECOND  # pigpio's ticks go round in 72 minutes.


class PinBank:
    """Leaves every lamp it has claimed dark when closed, even if a later claim failed."""

    def __init__(self, hardware: Hardware, wiring: Pins) -> None:
        self._hardware, self._header, self._wiring = hardware, hardware.header, wiring
        self._off_level = wiring.lamps_active_low
        self._closed_level = wiring.buttons_to_3v3
        self._origin = (self._header.ticks(), 0)  # These are some ticks, and the time of them.
        self._lamps: dict[int, Pin] = {}
        self._buttons: dict[int, Pin] = {}
        self._expander = Expander(self._off_level)
        self._lit: frozenset[int] = frozenset()
        self._unwritten: set[int] = set()  # These lamps could not be set, and are tried again.
        self._last_fault = -LOG_AGAIN_AFTER
        # gpiozero holds a callback only weakly, so they are kept alive here.
        self._callbacks: dict[int, Callable[[float, int], None]] = {}

    def claim_lamp(self, lamp: int, line: int) -> None:
        on_expander = self._wiring.on_lamp_chip(lamp)
        factory = self._hardware.lamp_chip if on_expander else self._header
        role = f"lamp {button_name(lamp)}"
        self._lamps[lamp] = claim_output(self._hardware, factory, line, self._off_level, role)
        if on_expander:
            self._expander.lamps[lamp] = self._lamps[lamp]

    def claim_buttons(self, lines: Mapping[int, int], on_edge: Callable[[Edge], None]) -> None:
        for button, line in lines.items():
            self._callbacks[button] = partial(self._changed, on_edge, button)
            try:
                pin = self._header.pin(line)
                pin.input_with_pull("down" if self._closed_level else "up")
                self._buttons[button] = pin
                self.listen(button, True)
            except Exception as error:
                role = f"button {button_name(button)}"
                raise _claim_error(self._hardware, self._header, line, role, error) from error

    def listen(self, button: int, on: bool) -> None:
        """Switch a line's edge detection. It keeps its pull, and `is_closed` still reads it."""
        self._buttons[button].when_changed = self._callbacks[button] if on else None

    def _changed(
        self, on_edge: Callable[[Edge], None], button: int, ticks: float, level: int
    ) -> None:
        on_edge(Edge(self._time_of(ticks), button, bool(level) == self._closed_level))

    def now(self) -> int:
        """Return the time in nanoseconds, on the clock that the edges are stamped with."""
        ticks = self._header.ticks()
        now = self._time_of(ticks)
        if now - self._origin[1] > MOVE_ORIGIN_AFTER:
            self._origin = (ticks, now)
        return now

    def _time_of(self, ticks: float) -> int:
        origin, time = self._origin
        return time + round(self._header.ticks_diff(ticks, origin) * SECOND)

    def is_closed(self, button: int) -> bool:
        return bool(self._buttons[button].state) == self._closed_level

    def light(self, lamps: frozenset[int]) -> bool:
        """Light these lamps and no others. Return False if one failed, as on a loose expander."""
        lamps = lamps.intersection(self._lamps)
        changed = (lamps ^ self._lit) | self._unwritten
        self._lit, self._unwritten = lamps, set()
        for lamp in changed:
            try:
                self._lamps[lamp].state = (lamp in lamps) != self._off_level
            except Exception:  # Each back end has an error type of its own.
                self._unwritten.add(lamp)
        answers = not self._expander.lamps or self._expander.answers(lamps, self.now())
        if answers and not self._unwritten:
            return True
        if self.now() - self._last_fault >= LOG_AGAIN_AFTER:
            log.warning("The lamps do not answer. Check the expander's wires and its power.")
        self._last_fault = self.now()
        return False

    def close(self) -> None:
        # Closing a pin does not switch it off, and one that fails must not leave the others lit.
        for pin in self._lamps.values():
            with suppress(Exception):
                pin.state = self._off_level
        for pin in (*self._buttons.values(), *self._lamps.values()):
            with suppress(Exception):
                pin.when_changed = None
                pin.close()


def claim_output(hardware: Hardware, factory: PinFactory, line: int, off: bool, role: str) -> Pin:
    """Claim a line as an output that starts at its `off` level, so that nothing blinks."""
    try:
        pin = factory.pin(line)
        pin.output_with_state(off)
    except Exception as error:  # Each back end has an error type of its own.
        raise _claim_error(hardware, factory, line, role, error) from error
    hardware.note_output(factory, line, off)
    return pin


def _claim_error(
    hardware: Hardware, factory: PinFactory, line: int, role: str, error: Exception
) -> BoardError:
    if any(words in str(error) for words in RPI_GPIO_ERRORS):
        return BoardError(f"{str(error).partition('.')[0]}. {why_not_original_rpi_gpio()}")
    name = f"GPIO{line}" if factory is hardware.header else f"Expander line {line}"
    owner = hardware.owner_of(factory, line)
    if owner is not None or "busy" in str(error).lower():
        return BoardError(busy_line(f"{name} ({role})", owner or ""))
    return BoardError(f"{name} ({role}) cannot be claimed: {error}. Run: whackalight doctor")


def busy_line(name: str, owner: str) -> str:
    if owner in OUR_CONSUMERS:
        cure = PAUSE_SERVICE
    elif owner.lower().startswith(("spi", "onewire", "w1")):
        cure = "Turn off SPI and 1-Wire with sudo raspi-config, or use another pin."
    else:
        cure = "Stop that program, remove its overlay from config.txt, or use another pin."
    holder = repr(owner) if owner else "another program or a driver"
    return f"{name} is busy: {holder} has it. {cure}"
