"""Board, in real time on gpiozero's own mock pins."""

import gc
import signal
import subprocess
import sys
import threading
import time
from queue import SimpleQueue

import pytest
from gpiozero import LED, GPIOPinInUse
from gpiozero.pins.mock import MockFactory

from whackalight.board import Board
from whackalight.errors import BoardError
from whackalight.hardware import pi
from whackalight.hardware.pin_bank import PinBank
from whackalight.hardware.ports import Hardware
from whackalight.job import Job
from whackalight.settings.load import load_settings

START_PIN, LAMP_2, BUTTON_2 = load_settings().pins.start, 27, 18
QUICK = {"whack.gap": 1}


@pytest.fixture
def pins(monkeypatch):
    """No test may open a real bus, or leave a thread behind."""
    opened, threads = [], set(threading.enumerate())
    monkeypatch.setattr(pi, "_open_bus", opened.append)
    with MockFactory() as factory:
        yield factory
    assert (opened, set(threading.enumerate()) - threads) == ([], set())


def soon(condition, seconds=10):
    patience = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < patience
        time.sleep(0.002)


def light_lamp_2(pins):
    pins.pin(START_PIN).drive_low()
    soon(lambda: pins.pin(LAMP_2).state)


def process_state():
    handlers = [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)]
    return handlers, threading.excepthook, gc.get_freeze_count(), sys.getswitchinterval()


def test_it_plays_beside_a_users_device_and_leaves_the_process_alone(pins, tmp_path):
    gc.unfreeze()  # What an earlier test's `run` froze may be freed meanwhile.
    before = process_state()
    with LED(7, initial_value=True, pin_factory=pins) as led:
        with Board("whack", 4711, QUICK, pin_factory=pins) as board:
            light_lamp_2(pins)
            pins.pin(BUTTON_2).drive_low()
            soon(lambda: board.sign == ["Round 1", "Score 1  Lives 3"])
            assert process_state() == before
        assert led.is_lit
    assert list(tmp_path.iterdir()) == []


def test_after_an_exception_all_is_off_and_a_second_board_opens(pins, tmp_path):
    def play():
        settings = QUICK | {"rewards": [{"pin": 7, "active_low": True, "seconds": 60}]}
        with Board("whack", 4711, settings, pin_factory=pins, state_dir=tmp_path) as board:
            light_lamp_2(pins)
            board.give(1)
            assert not pins.pin(7).state
            raise KeyError

    for _ in range(2):
        with pytest.raises(KeyError):
            play()
        assert (pins.pin(LAMP_2).state, pins.pin(7).state) == (False, True)


def test_a_closed_board_reports_no_lit_lamp(pins):
    with Board("whack", 4711, QUICK, pin_factory=pins) as board:
        light_lamp_2(pins)
        soon(lambda: board.lamps == [2])
    assert board.lamps == []


def test_no_pin_or_state_dir_is_shared(pins, tmp_path):
    with LED(LAMP_2, pin_factory=pins), pytest.raises(GPIOPinInUse, match="GPIO27"):
        Board(pin_factory=pins)
    with Board(pin_factory=pins, state_dir=tmp_path):
        with pytest.raises(GPIOPinInUse, match="Board"):
            LED(LAMP_2, pin_factory=pins)
        with pytest.raises(BoardError, match="already running"):
            Board(settings={"pins.backend": "mock"}, state_dir=tmp_path)


@pytest.mark.parametrize("wrong", ["mock", MockFactory])
def test_a_pin_factory_must_be_one(wrong):
    with pytest.raises(TypeError, match=r"like MockFactory\(\)"):
        Board(pin_factory=wrong)


def test_a_callback_that_blocks_delays_no_lamp(pins):
    events, go_on = SimpleQueue(), threading.Event()
    with Board("whack", 4711, QUICK, pin_factory=pins) as board:
        board.when_started = lambda event: (events.put(event), go_on.wait())
        light_lamp_2(pins)
        assert events.get(timeout=10) == {"event": "started", "game": "whack"}
        go_on.set()


def test_a_callback_may_close_the_board(pins, caplog):
    with Board("whack", pin_factory=pins) as board:
        board.when_started = board.close
        pins.pin(START_PIN).drive_low()
        soon(lambda: pins.pin(LAMP_2).function == "input")
    assert caplog.text == ""


def test_a_job_that_dies_switches_the_board_off_at_once(pins, caplog):
    class Broken(Job):
        def work(self, messages, now):
            return 1 / 0

    with Board("whack", 4711, QUICK, pin_factory=pins) as board:
        light_lamp_2(pins)
        board.daemon.start(Broken()).send(["Go"])
        soon(lambda: pins.pin(LAMP_2).function == "input")
        assert not pins.pin(LAMP_2).state
    assert "The Broken thread died" in caplog.text


def test_a_stuck_game_refuses_verbs_and_cannot_keep_a_lamp_on(pins, tmp_path, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr("whackalight.board.STOP_TIMEOUT", 0.1)
    monkeypatch.setattr("whackalight.library.verbs.PATIENCE", 0.1)
    with Board("whack", 4711, QUICK, pin_factory=pins) as board:
        light_lamp_2(pins)
        board.daemon.order(go_on.wait)
        with pytest.raises(BoardError, match="stuck"):
            board.end()
    assert not pins.pin(LAMP_2).state
    go_on.set()
    board.close()


def test_time_goes_on_when_a_factorys_ticks_go_round(pins):
    """pigpio counts microseconds in 32 bits."""
    microseconds = 0
    pins.ticks = lambda: microseconds % 2**32
    pins.ticks_diff = lambda later, earlier: (later - earlier) % 2**32 / 1e6
    bank = PinBank(Hardware(pins, pins, None, None), load_settings().pins)
    for microseconds in range(0, 10**10, 60 * 10**6):
        assert bank.now() == 1000 * microseconds


FORGETS_TO_CLOSE = """
import atexit
from gpiozero.pins.mock import MockFactory
from whackalight.board import Board
pins = MockFactory()
atexit.register(lambda: print(pins.pin(27).function))
Board(pin_factory=pins)
"""


def test_a_board_that_is_never_closed_is_closed_at_exit():
    assert subprocess.check_output([sys.executable, "-c", FORGETS_TO_CLOSE], text=True) == "input\n"
