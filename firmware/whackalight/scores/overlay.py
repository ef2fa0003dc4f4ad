"""Finds out whether a folder is under a RAM overlay, where every write works and none lasts."""

import os
import re
from pathlib import Path

MOUNTS = Path("/proc/self/mounts")
IN_RAM = (
    "is under an overlay in RAM, so no score will outlast a switch-off. Switch the overlay off in "
    'raspi-config, or give the scores a partition: see "A read-only root" in docs/install.md.'
)


def is_under_ram_overlay(folder: Path) -> bool:
    """An overlay writes to its upper folder. That of a container is on a disk, and lasts."""
    try:
        mounts = [line.split() for line in os.fsdecode(MOUNTS.read_bytes()).split("\n") if line]
    except OSError:  # Only Linux has this file, and overlays.
        return False

    def mount_of(path: str) -> tuple[str, str]:
        over = [each for each in reversed(mounts) if Path(path).is_relative_to(each[1])]
        _, _, kind, options, *_ = max(over, key=lambda each: len(each[1]), default=[""] * 4)
        return kind, options

    kind, options = mount_of(os.path.realpath(folder))
    upper = re.search(r"upperdir=([^,]+)", options)
    return kind == "overlay" and upper is not None and mount_of(upper[1])[0] == "tmpfs"
