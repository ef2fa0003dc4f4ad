"""The files in docs/library.md, run as they stand."""

import csv
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from tests.library.test_board import BUTTON_2, START_PIN, soon
from whackalight.library.base import settings_from

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs/examples"


def blocks_in(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


@pytest.mark.parametrize("name", ["test_my_board.py", "escape_room.py", "training_log.py"])
def test_the_manual_prints_the_file(name):
    assert (EXAMPLES / name).read_text("utf-8") in blocks_in("docs/library.md")


def test_the_readmes_test_passes():
    (block,) = [block for block in blocks_in("README.md") if "MockBoard" in block]
    names = {}
    exec(block, names)
    (test,) = [value for name, value in names.items() if name.startswith("test_")]
    test()


def test_the_pytest_file_passes_in_a_folder_of_its_own(tmp_path):
    (tmp_path / "test_my_board.py").write_bytes((EXAMPLES / "test_my_board.py").read_bytes())
    output = subprocess.check_output([sys.executable, "-m", "pytest"], cwd=tmp_path, text=True)
    assert "4 passed" in output


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Run a file on mock pins, and call `act` with its board in place of `pause`."""
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    monkeypatch.chdir(tmp_path)

    def run(name, act, quicker):
        def quick_settings(game, settings, config):
            return settings_from(game, (settings or {}) | quicker, config)

        monkeypatch.setattr("whackalight.board.settings_from", quick_settings)
        monkeypatch.setattr("signal.pause", lambda: act(sys._getframe(1).f_globals["board"]))
        runpy.run_path(str(EXAMPLES / name))

    return run


def test_the_escape_room(run):
    def act(board):
        pins, master = board.hardware.header, Device.pin_factory.pin(8)
        board.play()
        master.drive_low()
        master.drive_high()
        assert board.sign == ["Press while the marker is in the zone"]
        board.play()  # A game that is given up solves nothing.
        soon(lambda: board.daemon.core.game.marker == 2)
        pins.pin(BUTTON_2).drive_low()
        soon(lambda: board.sign == ["The box is open!"] and not pins.pin(7).state)
        pins.pin(START_PIN).drive_low()
        master.drive_low()
        assert board.phase == "Suspended"
        soon(lambda: board.phase == "Ready")

    run("escape_room.py", act, {"lock.zones": [7], "lock.cell_ms": [300]})


def test_the_training_log_appends(run, tmp_path):
    def act(board):
        board.play("whack")
        soon(lambda: board.lamps)
        board.hardware.header.pin(board.settings.pins.inputs[board.lamps[0]]).drive_low()
        soon(lambda: board.sign[1].startswith("Score 1"))
        board.end()

    for _ in range(2):
        run("training_log.py", act, {"whack.gap": 1})
    rows = list(csv.reader((tmp_path / "reactions.csv").read_text().splitlines()))
    assert [(game, 0 <= int(ms) < 2000) for _, game, ms in rows] == [("whack", True)] * 2
