"""Recordings give way to scores on a small disk."""

import errno
import shutil
from types import SimpleNamespace

from tests.support.files import saved
from tests.support.logs import warnings_in
from tests.support.playing import score
from tests.support.rig import Rig

MEGABYTE = 1024 * 1024


def test_they_stop_while_there_is_still_room_and_say_so(tmp_path, monkeypatch, caplog):
    disk = SimpleNamespace(total=1000 * MEGABYTE, free=32 * MEGABYTE)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: disk)
    with Rig().running(scores=tmp_path / "scores.db", record=tmp_path) as rig:
        score(rig, 1)
        score(rig, 2)
        assert (rig.hints[0], list(tmp_path.glob("*.script"))) == ("⚠ Not recording", [])
        disk.free += MEGABYTE
        score(rig, 3)
        assert ("⚠ Not recording" in rig.hints, len(list(tmp_path.glob("*.script")))) == (False, 1)
    assert saved(tmp_path / "scores.db") == [1, 2, 3]
    (warning,) = warnings_in(caplog)
    assert "kept for scores" in warning


def test_a_write_that_fails_leaves_no_empty_script(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.EDQUOT, "Disk quota exceeded")

    monkeypatch.setattr("os.fsync", fail)
    with Rig().running(record=tmp_path) as rig:
        score(rig, 1)
        assert (rig.hints[0], list(tmp_path.glob("*.script*"))) == ("⚠ Not recording", [])
