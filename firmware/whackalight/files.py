"""Replaces a file in one step, so that a full disk or a power cut leaves the old one or the new."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from whackalight.errors import BoardError


@contextmanager
def replacing(path: Path, like: Path | None = None) -> Iterator[BinaryIO]:
    """Open a draft, which takes the file's place once it is whole and on the disk.

    The draft gets the permissions and the owner of `like`, or else of the file that it replaces.
    """
    draft = path.with_name(f"{path.name}.part")
    draft.unlink(missing_ok=True)
    try:
        with draft.open("xb") as file:
            if sys.platform != "win32":
                with suppress(OSError):  # There may be no old file. Only root can give one away.
                    old = (like or path).stat()
                    os.fchmod(file.fileno(), stat.S_IMODE(old.st_mode) & 0o666 | stat.S_IWUSR)
                    os.fchown(file.fileno(), old.st_uid, old.st_gid)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def exporting(path: Path) -> Iterator[BinaryIO]:
    """Write a file that the user named. A device or a pipe cannot be replaced, so it is opened."""
    try:
        is_special = path.exists() and not path.is_file()
        with path.open("wb") if is_special else replacing(Path(os.path.realpath(path))) as file:
            yield file
    except OSError as error:
        cause = error.strerror or error
        raise BoardError(f"Cannot write {path} ({cause}). Name another file.") from None
