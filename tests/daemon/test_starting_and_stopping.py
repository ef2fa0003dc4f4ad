"""The daemon as a process."""

import signal
import subprocess
import sys

import pytest

from tests.support.rig import Rig
from whackalight import START
from whackalight.commands.signals import stop_on_signals


def test_it_starts_in_an_unwritable_directory_with_a_relative_config(tmp_path):
    (tmp_path / "board.toml").write_text('[pins]\nbackend = "mock"\n[display]\ndriver = "none"')
    (tmp_path / "here").mkdir(mode=0o555)
    words = [sys.executable, "-m", "whackalight", "run", "--config", "../board.toml"]
    words += ["--state-dir", str(tmp_path / "state")]
    with subprocess.Popen(
        words, cwd=tmp_path / "here", stderr=subprocess.PIPE, text=True
    ) as daemon:
        assert any(line.startswith("Ready") for line in daemon.stderr)
        daemon.terminate()
    assert (daemon.returncode, list((tmp_path / "here").iterdir())) == (0, [])


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("active_low", [False, True])
def test_a_signal_in_a_flash_leaves_every_output_off(number, active_low):
    rig = Rig({"pins.lamps_active_low": active_low})
    with stop_on_signals() as stopper, rig.running():
        stopper.attach(rig.daemon.stop)
        rig.tap(START)
        rig.until(lambda: rig.phase == "Flash")
        assert (len(rig.lamps), rig.board.speaker.hertz > 0) == (9, True)
        for line in rig.settings.pins.lamps:
            rig.board.header.by_line[line].close = lambda: None  # a Pi keeps driving
        signal.raise_signal(number)
        rig.wait(0)
        assert not rig.daemon.loop.running
    assert [rig.board.header.driven(line) for line in rig.settings.pins.lamps] == [active_low] * 9
    assert (rig.board.speaker.hertz, rig.panel_is_blank) == (0, True)


def test_a_board_is_ready_before_it_loads_what_only_pictures_and_recordings_need():
    program = "import sys, whackalight.commands.run; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "whackalight.daemon.loop" in loaded
    assert not {"PIL", "luma.oled", "whackalight.scripts", "whackalight.tv"} & {*loaded}
