"""The job that keeps recordings in a folder. It stops before the disk is too full for scores."""

import errno
import logging
import shutil
from collections.abc import Callable
from datetime import datetime
from itertools import count
from pathlib import Path

from whackalight.arcade.effects import Fault, FaultChanged, Recording
from whackalight.files import replacing
from whackalight.job import Job
from whackalight.scripts.write import script_of

log = logging.getLogger(__name__)

ROOM_FOR_SCORES = 32 * 1024 * 1024  # On a tiny disk, half of the disk is kept free instead.


class RecordingFolder(Job[Recording]):
    wants = (Recording,)

    def __init__(self, folder: Path, tell: Callable[[FaultChanged], None]) -> None:
        self._folder, self._tell = folder, tell
        self._stopped = False

    def work(self, recordings: list[Recording], now: int) -> None:
        for recording in recordings:
            try:
                self._save(recording)
            except OSError as error:
                if not self._stopped:
                    cause = f"{self._folder}: {error.strerror}"
                    log.warning("Cannot record in %s. Play and scores go on.", cause)
                self._stopped = True
            else:
                self._stopped = False
            self._tell(FaultChanged(Fault.NOT_RECORDING, self._stopped))

    def _save(self, recording: Recording) -> None:
        script = script_of(recording).encode(errors="replace")
        disk = shutil.disk_usage(self._folder)
        if disk.free - len(script) < min(ROOM_FOR_SCORES, disk.total // 2):
            raise OSError(errno.ENOSPC, "The room that is left on the disk is kept for scores")
        with replacing(self._free_name(recording)) as file:
            file.write(script)

    def _free_name(self, recording: Recording) -> Path:
        """A Pi with no network may repeat a time, so a name that is taken gets a number."""
        stem = f"{datetime.now():%Y%m%d-%H%M%S}-{recording.game}-{recording.seed}"
        paths = (self._folder / f"{stem}{f'-{n}' if n > 1 else ''}.script" for n in count(1))
        return next(path for path in paths if not path.exists())
