"""Where a board's sockets are, on Linux and macOS.

They are not in the state directory, which may be read-only or have too long a path. They are in a
folder that only the board's user can write to, so that nobody else can pose as the board.
"""

import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

assert sys.platform != "win32"

SERVICE_FOLDER = Path("/run/whackalight")  # systemd makes it, and lets every user in.
# This is not TMPDIR or XDG_RUNTIME_DIR, since a shell and a cron job would disagree on those.
USER_FOLDER = Path(f"/tmp/whackalight-{os.getuid()}")


def folder_to_serve_in() -> Path:
    if _is_ours(SERVICE_FOLDER):
        return SERVICE_FOLDER
    with suppress(FileExistsError):
        USER_FOLDER.mkdir(mode=0o700)
    if not _is_ours(USER_FOLDER):
        raise OSError(errno.EACCES, f"{USER_FOLDER} is not a folder of this user's alone")
    return USER_FOLDER


def folders_to_look_in(*others: int) -> list[Path]:
    """Only root can make the service's folder. Any user could have made one of those in /tmp."""
    folders = {uid: USER_FOLDER.with_name(f"whackalight-{uid}") for uid in others}
    folders[os.getuid()] = USER_FOLDER
    return [SERVICE_FOLDER, *(folder for uid, folder in folders.items() if _is_ours(folder, uid))]


def _is_ours(folder: Path, user: int = os.getuid()) -> bool:
    try:
        status = folder.lstat()
    except OSError:
        return False
    others_write = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return stat.S_ISDIR(status.st_mode) and status.st_uid == user and not others_write
