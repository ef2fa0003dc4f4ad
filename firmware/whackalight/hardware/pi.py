"""Opens the hardware that the settings describe."""

import logging
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from gpiozero.pins.mock import MockFactory, MockPin

from whackalight.errors import BoardError
from whackalight.hardware.backends import choose_backend, open_factory, pi_model, requested_backend
from whackalight.hardware.boot_config import I2C_ON, cure_for_missing, power_button_clash
from whackalight.hardware.chips import DEVICES, Chip, find_chip
from whackalight.hardware.ports import Bus, Hardware, PinFactory, Speaker
from whackalight.hardware.pwm import PwmSpeaker
from whackalight.hardware.quick_off import note_line
from whackalight.settings.model import Display, Settings
from whackalight.settings.pins import Pins

log = logging.getLogger(__name__)


@contextmanager
def open_hardware(
    settings: Settings, *, mute: bool = False, header: PinFactory | None = None
) -> Iterator[Hardware]:
    """A `header` that is given is a user's own pin factory, so it is left open."""
    pins = settings.pins
    requested = pins.backend if header else requested_backend(pins.backend)
    with ExitStack() as stack:
        if isinstance(header, MockFactory) or (not header and requested == "mock"):
            log.info("Pins: mock")
            yield _mock_hardware(settings, header or MockFactory(pin_class=MockPin))
            return
        if header and not pins.lamp_chip:  # Its pins may be on another Pi, so no chip is sought.
            yield Hardware(header, header, bus_opener(settings.display), _speaker(pins), power_off)
            return

        model, backend = pi_model(), choose_backend(requested)
        header_chip, lamp_chip = find_chips(pins, backend)
        log.info("Pins: %s on %s (%s), %s", backend, header_chip.path, header_chip.label, model)
        header = lamps = header or stack.enter_context(_closing(open_factory(backend, header_chip)))
        if lamp_chip != header_chip:
            lamps = stack.enter_context(_closing(open_factory(backend, lamp_chip)))

        def chip_of(factory: PinFactory) -> Chip:
            return header_chip if factory is header else lamp_chip

        # A muted buzzer is opened too, because an active-low one overheats unless it is driven.
        speaker = _speaker(pins)
        yield Hardware(
            header,
            lamps,
            bus_opener(settings.display),
            None if mute else speaker,
            power_off,
            lambda factory, line: chip_of(factory).owner_of(line),
            lambda factory, line, off: note_line(chip_of(factory).path, line, off),
        )


def _mock_hardware(settings: Settings, header: PinFactory) -> Hardware:
    """The sign is the simulator's model, so that no real bus is opened."""
    from whackalight_sim.oled import model_of  # A real board never loads the simulator.

    lamps = MockFactory(pin_class=MockPin) if settings.pins.lamp_chip else header
    oled = model_of(settings.display)
    return Hardware(header, lamps, (lambda: oled) if oled else None, None)


@contextmanager
def _closing(factory: PinFactory) -> Iterator[PinFactory]:
    try:
        yield factory
    finally:
        with suppress(Exception):  # The pins are off by now, and an earlier error matters more.
            factory.close()


def find_chips(pins: Pins, backend: str) -> tuple[Chip, Chip]:
    """Return the header's chip and the lamps', which may be the same."""
    header = find_chip(pins.chip, "pins.chip")
    if not pins.lamp_chip:
        return header, header
    if backend == "rpigpio":
        raise BoardError('RPi.GPIO cannot reach pins.lamp_chip. Set pins.backend = "auto".')
    lamps = find_chip(pins.lamp_chip, "pins.lamp_chip")
    if any(line is not None and line >= lamps.lines for line in pins.lamps):
        raise BoardError(
            f"{lamps.label} has only lines 0 to {lamps.lines - 1}. Correct pins.lamps."
        )
    return header, lamps


def bus_opener(display: Display) -> Callable[[], Bus] | None:
    if display.driver == "none":
        return None
    return partial(_open_bus, display)


def _open_bus(display: Display) -> Bus:
    from luma.core.error import DeviceNotFoundError
    from luma.core.interface.serial import i2c

    try:
        bus: Bus = i2c(port=display.bus, address=display.address)
    except DeviceNotFoundError:
        raise OSError(why_no_bus(display.bus)) from None
    return bus


def why_no_bus(bus: int) -> str:
    if bus == 1:
        cure = power_button_clash() or cure_for_missing(I2C_ON)
    else:
        cure = "Check its overlay, or set display.bus = 1."
    return f"I2C is off: there is no {DEVICES}/i2c-{bus}. {cure}"


def _speaker(pins: Pins) -> Speaker | None:
    try:
        return None if pins.buzzer is None else PwmSpeaker(pins.buzzer, pins.buzzer_active_low)
    except BoardError as error:
        log.info("%s", error)
        return None


def power_off() -> None:
    command = ["systemctl", "--no-ask-password", "poweroff"]
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, timeout=30)
    except (OSError, subprocess.SubprocessError) as error:
        cause = str(getattr(error, "stderr", None) or error).strip()
        raise BoardError(f"Cannot shut down: {cause}. Run the installer again.") from None
