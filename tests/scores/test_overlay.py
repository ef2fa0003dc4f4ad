"""The mounts are as overlayroot's script makes them, which is what raspi-config installs."""

import pytest

from tests.support.files import saved
from tests.support.playing import score
from tests.support.rig import Rig
from whackalight.scores import overlay

ROOT = """\
/dev/mmcblk0p2 /media/root-ro ext4 ro,relatime 0 0
tmpfs-root /media/root-rw tmpfs rw,relatime 0 0
overlayroot / overlay rw,lowerdir=/media/root-ro,upperdir=/media/root-rw/overlay,workdir=/w 0 0
"""
PARTITION = "/dev/mmcblk0p3 {folder} ext4 rw,noatime 0 0\n"
COVERED = "/media/root-ro/s {folder} overlay rw,upperdir=/media/root-rw/overlay/s,workdir=/w 0 0\n"
DOCKER = "overlay / overlay rw,lowerdir=/l,upperdir=/var/lib/docker/overlay2/1/diff 0 0\n"


@pytest.mark.parametrize(
    ("mounts", "lasts"),
    [
        (ROOT, False),
        (ROOT + PARTITION + COVERED, False),
        (ROOT + PARTITION, True),
        (DOCKER, True),
    ],
    ids=["no partition", "a covered partition", "a partition", "a container"],
)
def test_the_board_and_the_doctor_know_if_scores_go_to_ram(
    tmp_path, monkeypatch, command, caplog, mounts, lasts
):
    monkeypatch.setattr(overlay, "MOUNTS", tmp_path / "mounts")
    overlay.MOUNTS.write_text(mounts.format(folder=tmp_path.resolve()))
    with Rig().running(scores=tmp_path / "scores.db") as rig:
        assert ("⚠ Not saving" not in rig.hints) == lasts
        score(rig, 1)
        assert ("⚠ Not saving" not in rig.hints) == lasts
    assert ("overlay in RAM" not in caplog.text) == lasts
    assert saved(tmp_path / "scores.db") == [1]  # The card's files are still made at shut-down.
    (tmp_path / "board.toml").write_text('pins.backend = "mock"\ndisplay.driver = "none"')
    output = command("doctor", "--config", tmp_path / "board.toml", "--state-dir", tmp_path)[1]
    assert ("overlay in RAM" not in " ".join(output.split())) == lasts
