"""Reads config.txt, to say why a device is missing."""

import re
from pathlib import Path

from whackalight.settings.pins import I2C_PINS

BOOT_CONFIG = Path("/boot/firmware/config.txt")
I2C_ON = "dtparam=i2c_arm=on"


def cure_for_missing(line: str) -> str:
    """Say how to get a line of config.txt into effect."""
    filters, section = [], "[all]"
    for each in _lines():
        section = each.partition("]")[0].lower() + "]" if each.startswith("[") else section
        filters += [section] if each == line else []
    if "[all]" in filters:
        return f"config.txt has {line}, which takes effect at the next boot. Run: sudo reboot"
    if filters:
        return (
            f"config.txt has {line} below {filters[0]}, which may not apply to this Pi. "
            "Put a line with [all] above it, and reboot."
        )
    return f"Run the installer, which adds {line} to config.txt, and reboot."


def power_button_clash() -> str | None:
    """Say so if the usual overlay for a power button has a pin of the sign's bus, as by default."""
    # An overlay's parameters may also follow it, on lines of their own.
    overlay = r"(?m)^dtoverlay=gpio-shutdown\b.*(?:\n(?!dtoverlay).*)*"
    for lines in re.findall(overlay, "\n".join(_lines())):
        pin = [3, *map(int, re.findall(r"\bgpio_pin=(\d+)", lines))][-1]
        if pin in I2C_PINS[1]:
            return (
                f"dtoverlay=gpio-shutdown in config.txt takes GPIO{pin}, which the sign needs. "
                "Move that button to a free pin, as with dtoverlay=gpio-shutdown,gpio_pin=8, "
                "and reboot."
            )
    return None


def _lines() -> list[str]:
    try:
        lines = map(str.strip, BOOT_CONFIG.read_text(errors="replace").splitlines())
    except OSError:
        return []
    return [line for line in lines if not line.startswith("#")]
