"""Copies the files that `make` left onto the boot partition, at shut-down.

This is the only part that runs as root. So its unit runs this file by itself, it imports nothing of
ours, and it trusts nothing in the folder that it copies from, where a game could write.
"""

import os
import shutil
import stat
import sys
from pathlib import Path

WORKBOOK, SHEET, REPORT, CODE = FILES = ("scores.xlsx", "winners.html", "report.txt", "code.txt")
LARGEST_FILE = 16 * 1024 * 1024
KEPT_FREE = 0.25  # This share of the partition is left for the next kernel.


def deliver(source: Path, card: Path) -> None:
    for name in FILES:
        try:
            written = _write(card / name, _read(source / name))
        except OSError as error:  # One file must not cost the others.
            print(f"{card / name} was not written: {error}", file=sys.stderr)
        else:
            print(f"{card / name} {'was written' if written else 'is unchanged'}.", file=sys.stderr)


def has_room(card: Path, size: int) -> bool:
    space = shutil.disk_usage(card)
    return space.free - size >= KEPT_FREE * space.total


def _read(path: Path) -> bytes:
    """A link could lead to a file that only root may read, and a pipe could block for ever."""
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
        found = os.fstat(file.fileno())
        if not stat.S_ISREG(found.st_mode) or found.st_nlink != 1:
            raise OSError(f"{path} is not a plain file")
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise OSError(f"it is larger than {LARGEST_FILE // 1024**2} MiB")
    return data


def _write(path: Path, data: bytes) -> bool:
    """FAT has no journal, so write as little as possible, and never into the old file."""
    draft = path.with_name(f"{path.name}.part")
    if os.path.lexists(draft):  # A power cut left it.
        draft.unlink()
    if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
        return False
    if not has_room(path.parent, len(data)):
        raise OSError("the partition's last room is kept for kernel upgrades")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            draft.replace(path)
            # On FAT, the new name points at the data only once the file itself is synced again.
            os.fsync(file.fileno())
    finally:
        if os.path.lexists(draft):
            draft.unlink()
    _sync_folder(path.parent)
    return True


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


if __name__ == "__main__":
    source, card = map(Path, sys.argv[1:])
    if card.is_dir():
        deliver(source, card)
