"""Keeps a twin of the score file beside it, from which a damaged file is put back.

The spare only ever follows the file. So a removal, a restored backup and a deleted file all reach
it, and it is never read while the file is sound.
"""

import errno
import filecmp
import logging
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from whackalight.errors import BoardError
from whackalight.files import replacing
from whackalight.scores.checks import check_file
from whackalight.scores.database import DamagedError, explaining, header, journal_of, opened

log = logging.getLogger(__name__)


def spare_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.spare")


def repeat(path: Path, edit: Callable[[Connection], object]) -> None:
    """Make an edit in the spare that was just made in the file. That costs no more than it did.

    A header counts its file's commits, so it tells whether the two are still twins.
    """
    with suppress(BoardError, OSError):
        with opened(spare_of(path)) as database:
            edit(database)
        if header(spare_of(path)) == header(path):
            return
    renew(path)


def renew(path: Path) -> None:
    """Make the spare the same as the file, which another program may have changed in any way."""
    spare = spare_of(path)
    try:
        with explaining(spare):
            if not _are_twins(path, spare):
                copy_if_sound(path, spare)
    except DamagedError:
        pass  # The file is damaged, so the spare is about to be needed.
    except BoardError as error:
        log.warning("The scores have no spare copy just now. %s", error)
        with suppress(OSError):  # A spare that fell behind could bring back a removed score.
            spare.unlink()


def copy_if_sound(source: Path, target: Path) -> None:
    """The copy is checked, and not the source, which could change after its check."""
    if shutil.disk_usage(target.parent).free < source.stat().st_size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    with replacing(target, like=source) as draft, source.open("rb") as file:
        shutil.copyfileobj(file, draft)
        draft.flush()
        check_file(Path(draft.name))
        journal_of(target).unlink(missing_ok=True)  # SQLite would roll it back into the copy.


def take_over(path: Path) -> None:
    """Swap a backup that sudo put in the board's folder for a copy that the board may write."""
    with suppress(OSError, BoardError):
        is_a_guest = path.stat().st_uid != path.parent.stat().st_uid == os.geteuid()
        if is_a_guest and not os.access(path, os.W_OK, effective_ids=True):
            copy_if_sound(path, path)


def _are_twins(path: Path, spare: Path) -> bool:
    filecmp.clear_cache()
    try:
        return filecmp.cmp(path, spare, shallow=False) and not journal_of(spare).exists()
    except OSError:
        return False
