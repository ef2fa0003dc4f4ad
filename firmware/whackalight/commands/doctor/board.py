"""The doctor's checks of the pins, the sign, the buzzer, the rewards and the score file."""

import os
import shutil
import stat
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from whackalight.api.grid import button_name
from whackalight.arcade.rewards import Reward, pins_in_doubt
from whackalight.commands.doctor.diagnosis import Diagnosis, Severity, diagnose
from whackalight.daemon.service import daemon_is_running
from whackalight.errors import PAUSE_SERVICE, BoardError
from whackalight.hardware.backends import (
    choose_backend,
    is_original_rpi_gpio,
    pi_model,
    requested_backend,
    why_not_original_rpi_gpio,
)
from whackalight.hardware.boot_config import cure_for_missing, power_button_clash
from whackalight.hardware.chips import DEVICES, Chip, NoPermissionError
from whackalight.hardware.controllers import NOTHING
from whackalight.hardware.panel import BUS_FAULTS
from whackalight.hardware.pi import bus_opener, find_chips, why_no_bus
from whackalight.hardware.pin_bank import OUR_CONSUMERS, busy_line
from whackalight.hardware.pwm import find_channel
from whackalight.hardware.reward_pins import off_levels
from whackalight.places import SYSTEM_STATE
from whackalight.scores import checks
from whackalight.scores.database import DamagedError
from whackalight.scores.overlay import IN_RAM, is_under_ram_overlay
from whackalight.settings.model import Display, Settings
from whackalight.settings.pins import ACTIVE_AT_BOOT, HIGH_AT_BOOT
from whackalight.settings.rewards import STATE_THE_LEVEL

I2C_ADAPTERS = Path("/sys/bus/i2c/devices")
FAST_BUS = 400_000
SIGN_ADDRESSES = (0x3C, 0x3D)
LOW_SPACE = 10 * 1024 * 1024


def examine_board(settings: Settings, scores: Path) -> Iterator[Diagnosis]:
    running = daemon_is_running(scores.parent)
    if running:
        yield Diagnosis(
            Severity.OK, "Daemon", f"It is running, and holds the pins. {PAUSE_SERVICE}"
        )
    parts = (
        ("GPIO chip", Severity.FAILED, _check_pins(settings, running)),
        ("I2C bus", Severity.WARNING, _check_sign(settings.display)),
        ("Buzzer", Severity.WARNING, _check_buzzer(settings.pins.buzzer)),
        ("Reward", Severity.WARNING, _check_rewards(settings.options.rewards)),
    )
    for subject, failure, diagnoses in parts:
        try:
            yield from diagnoses
        except NoPermissionError as error:
            if running:
                text = f"This user may not use {error.path}. To check it: sudo whackalight doctor"
                yield Diagnosis(Severity.SKIPPED, subject, text)
            else:
                yield Diagnosis(failure, subject, str(error))
        except BoardError as error:
            yield Diagnosis(failure, subject, str(error))
    yield diagnose("State", Severity.WARNING, lambda: _check_score_file(scores))


def _require_access(path: Path, mode: int = os.R_OK | os.W_OK) -> None:
    if not os.access(path, mode):
        raise NoPermissionError(path)


def _check_pins(settings: Settings, running: bool) -> Iterator[Diagnosis]:
    pins = settings.pins
    requested = requested_backend(pins.backend)
    if requested == "mock":
        yield Diagnosis(
            Severity.WARNING, "Back end", "Mock pins were asked for, so no real pin will move."
        )
        return
    model = diagnose("Model", Severity.FAILED, pi_model)
    backend = diagnose("Back end", Severity.FAILED, lambda: choose_backend(requested))
    yield model
    yield _check_original_rpi_gpio(model.text) if is_original_rpi_gpio(backend.text) else backend
    header, lamps = find_chips(pins, backend.text)
    for chip in dict.fromkeys((header, lamps)):
        _require_access(chip.path)
        yield Diagnosis(
            Severity.OK, "GPIO chip", f"{chip.path} ({chip.label}), which this user may use"
        )
    busy = list(_busy_lines(settings, header, lamps, running))
    yield from busy or [Diagnosis(Severity.OK, "Pins", "No other program or driver holds one")]


def _check_original_rpi_gpio(model: str) -> Diagnosis:
    """It still works by hand, on an older Pi with an older kernel."""
    kernel = tuple(int(part) for part in os.uname().release.split(".")[:2])
    fails = kernel >= (6, 6) or model.startswith("Raspberry Pi 5")
    severity = Severity.FAILED if fails else Severity.WARNING
    return Diagnosis(severity, "Back end", why_not_original_rpi_gpio())


def _busy_lines(
    settings: Settings, header: Chip, lamps: Chip, running: bool
) -> Iterator[Diagnosis]:
    pins = settings.pins
    lines = [
        (header, f"GPIO{pin} ({role})", pin)
        for key, role, pin in pins.header_roles()
        if key != "buzzer"
    ]
    lines += [
        (lamps, f"Expander line {line} (lamp {button_name(lamp)})", line)
        for lamp, line in pins.outputs.items()
        if pins.on_lamp_chip(lamp)
    ]
    rewards = off_levels(settings.options.rewards)
    lines += [(header, f"GPIO{pin} (a reward)", pin) for pin in rewards]
    for chip, name, line in lines:
        owner = chip.owner_of(line)
        if owner is not None and not (running and owner in OUR_CONSUMERS):
            yield Diagnosis(Severity.FAILED, "Pins", busy_line(name, owner))


def _check_sign(display: Display) -> Iterator[Diagnosis]:
    if display.driver == "none":
        yield Diagnosis(Severity.OK, "Sign", "Turned off in the settings")
        return
    device = DEVICES / f"i2c-{display.bus}"
    if not device.exists():
        raise BoardError(why_no_bus(display.bus))
    if display.bus == 1 and (clash := power_button_clash()):
        yield Diagnosis(Severity.WARNING, "I2C bus", clash)
    _require_access(device)
    yield diagnose("I2C bus", Severity.WARNING, lambda: _check_bus_speed(device))
    yield diagnose("Sign", Severity.WARNING, lambda: _check_panel(display))


def _check_bus_speed(device: Path) -> str:
    stated = I2C_ADAPTERS / device.name / "of_node/clock-frequency"
    if not stated.exists():
        return str(device)
    hertz = int.from_bytes(stated.read_bytes())
    if hertz < FAST_BUS:
        cure = cure_for_missing(f"dtparam=i2c_arm_baudrate={FAST_BUS}")
        raise BoardError(f"{device} is slow, at {hertz // 1000} kHz, so the sign lags. {cure}")
    return f"{device} at {hertz // 1000} kHz"


def _check_panel(display: Display) -> str:
    if _panel_answers(display):
        return f"Something answers at {display.address:#04x}, and is taken for an {display.driver}"
    for address in SIGN_ADDRESSES:
        if _panel_answers(replace(display, address=address)):
            raise BoardError(
                f"The sign is at another address. Set display.address = {address:#04x}"
            )
    raise BoardError(
        "The sign does not answer. Check 3.3 V, ground, SDA on pin 3 and SCL on pin 5. "
        "A four-pin 2.42-inch module may need its diode D2 bridged, and a seven-pin one needs "
        "RES wired. See docs/troubleshooting.md."
    )


def _panel_answers(display: Display) -> bool:
    open_bus = bus_opener(display)
    assert open_bus
    try:
        bus = open_bus()
        try:
            bus.command(NOTHING)
        finally:
            bus.cleanup()
    except BUS_FAULTS:
        return False
    return True


def _check_buzzer(pin: int | None) -> Iterator[Diagnosis]:
    if pin is None:
        yield Diagnosis(Severity.OK, "Buzzer", "Turned off in the settings")
        return
    chip, channel = find_channel(pin)
    _require_access(chip / "export", os.W_OK)
    yield Diagnosis(Severity.OK, "Buzzer", f"GPIO{pin}, on channel {channel} of {chip}")


def _check_rewards(rewards: Sequence[Reward]) -> Iterator[Diagnosis]:
    for pin in pins_in_doubt(rewards):
        yield Diagnosis(Severity.WARNING, "Reward", STATE_THE_LEVEL.format(pin=pin))
    for pin, active_low in off_levels(rewards).items():
        if pin in ACTIVE_AT_BOOT:
            text = f"GPIO{pin} can carry signals during boot, and switch it on. Use another pin."
            yield Diagnosis(Severity.WARNING, "Reward", text)
        elif active_low != (pin in HIGH_AT_BOOT):
            level, setting = ("low", "false") if active_low else ("high", "true")
            other = "high" if active_low else "low"
            text = (
                f"GPIO{pin} is pulled {level} until the board starts, which may switch it on at "
                f"every boot. Use a module that triggers on a {other} level, and set active_low = "
                f"{setting}. If yours does, it is now on whenever it should be off."
            )
            yield Diagnosis(Severity.WARNING, "Reward", text)
        else:
            yield Diagnosis(Severity.OK, "Reward", f"GPIO{pin}, which is pulled off during boot")


def _check_score_file(scores: Path) -> str:
    folder = next(each for each in scores.parents if os.path.lexists(each))
    if os.path.lexists(scores):
        try:
            checks.check_file(scores)
        except DamagedError as error:
            raise error.with_advice() from None
    if not folder.is_dir() or not (os.access(folder, os.W_OK) or _service_may_write(folder)):
        raise BoardError(f"Cannot write to {folder}, so no score will be saved. Use --state-dir.")
    if scores.exists() and not _board_may_write(scores):
        raise BoardError(
            f"Cannot write to {scores}, so no score will be saved. Run: "
            f"sudo chown --reference={folder} {scores} && sudo chmod u+w {scores}"
        )
    if is_under_ram_overlay(folder):
        raise BoardError(f"{scores} {IN_RAM}")
    if shutil.disk_usage(folder).free < LOW_SPACE:
        raise BoardError(f"The disk under {folder} is nearly full. Free some space.")
    aside = sorted(scores.parent.glob(f"{scores.name}.damaged-*"))
    return f"{scores}" + (f"; a damaged one was kept as {aside[-1].name}" if aside else "")


def _board_may_write(scores: Path) -> bool:
    """A backup restored with sudo belongs to root. The board takes it over, if it may read it."""
    file, owner = scores.stat(), scores.parent.stat().st_uid
    if file.st_uid != owner and (scores.parent == SYSTEM_STATE or owner == os.geteuid() != 0):
        return bool(file.st_mode & stat.S_IROTH)
    return bool(file.st_mode & stat.S_IWUSR) and (
        os.access(scores, os.W_OK) or scores.parent == SYSTEM_STATE
    )


def _service_may_write(folder: Path) -> bool:
    """This user need not be able to write in the service's folder, since the service can."""
    return folder == SYSTEM_STATE and not os.statvfs(folder).f_flag & os.ST_RDONLY
