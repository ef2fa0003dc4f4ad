"""The doctor's checks of the Pi itself: its supply, its clock and its read-only root."""

import time
from collections.abc import Iterator
from pathlib import Path

from whackalight.commands.doctor.diagnosis import Diagnosis, Severity, diagnose
from whackalight.commands.doctor.journal import read_journal
from whackalight.errors import BoardError
from whackalight.hardware.supply import CURE, find_alarm

CLOCK_WAS_SET = Path("/run/systemd/timesync/synchronized")
SWAP_IN_RAM = Path("/media/root-rw/overlay/var/swap")  # overlayroot keeps changed files there.
DIP = "Undervoltage detected"


def examine_system() -> Iterator[Diagnosis]:
    if alarm := find_alarm():
        yield diagnose("Supply", Severity.WARNING, lambda: _check_supply(alarm))
    yield diagnose("Clock", Severity.WARNING, _check_clock)
    if SWAP_IN_RAM.is_file():  # A deleted one leaves a whiteout, which is a device.
        text = "The swap file fills the RAM. See 'A read-only root' in docs/install.md."
        yield Diagnosis(Severity.WARNING, "Swap", text)


def _check_supply(alarm: Path) -> str:
    """The alarm clears within seconds, so earlier dips are counted in the kernel's log."""
    if alarm.read_bytes().strip() == b"1":
        raise BoardError(f"The voltage is too low now. {CURE}")
    try:
        dips = sum(DIP in line for line in read_journal("--dmesg", "--priority=crit"))
    except BoardError:
        return "The voltage is good now. To look for earlier dips: sudo whackalight doctor"
    if dips:
        times = "once" if dips == 1 else f"{dips} times"
        raise BoardError(f"The voltage has dipped {times} since power-on. {CURE}")
    return "The Pi has sensed no dip since power-on"


def _check_clock() -> str:
    now = time.strftime("%Y-%m-%d %H:%M %Z")
    if not CLOCK_WAS_SET.exists():
        raise BoardError(
            f"It says {now}, and was not set from the network. If that is wrong, so are the "
            "scores' dates. See 'Setting the clock' in docs/install.md."
        )
    return f"{now}, set from the network"
