"""MockBoard, used only by its public names."""

import json
import subprocess
import sys

import pytest
from gpiozero import LED, PWMLED, Button
from gpiozero.pins.mock import MockPin

from whackalight import START
from whackalight.errors import InputError
from whackalight.testing import MockBoard, Playtest


def test_a_hit_at_the_pins_puts_the_lamp_out():
    with MockBoard("whack", seed=4711) as board:
        board.tap(START)
        board.until(lambda: board.pin(27).state)
        assert (board.lamps, board.phase, board.now) == ([2], "Lit", 1.2)
        board.pin(18).drive_low()
        board.wait(0.002)
        assert isinstance(board.pin(27), MockPin)
        assert board.pin(27).state is False
        assert board.sign == ["Round 1", "Score 1  Lives 3"]
        history = [(round(time, 3), state) for time, state in board.pin(27).states]
        assert history == [(0, False), (1.2, True), (0.001, False)]


def test_the_picture_from_the_bus_is_playtests():
    with MockBoard("whack") as board:
        assert board.picture.tobytes() == Playtest("whack").picture.tobytes()
    assert board.picture.getbbox() is None


def test_events_are_what_json_would_give():
    with MockBoard("whack", faults=["stuck:5"]) as board:
        board.tap(START)
        board.until(lambda: board.phase == "Over")
    assert [event["event"] for event in board.events] == ["fault", "started", "finished"]
    assert board.events == json.loads(json.dumps(board.events))


def test_until_fails_with_what_the_board_shows():
    with MockBoard("whack") as board:
        with pytest.raises(AssertionError, match=r"after 2 s.*phase Ready, lamps \[\].*start"):
            board.until(lambda: board.lamps, limit=2)
        board.until(lambda: board.now >= 2.5)
        assert board.now == 2.5


def test_a_users_own_devices_share_the_pins():
    with MockBoard() as board:
        led, button = (
            LED(7, pin_factory=board.pin_factory),
            Button(8, pin_factory=board.pin_factory),
        )
        with led, button, PWMLED(14, initial_value=0.5, pin_factory=board.pin_factory):
            button.when_pressed = led.on
            board.pin(8).drive_low()
            assert (board.pin(7).state, board.pin(14).state) == (True, 0.5)


def test_closing_never_blips_an_active_low_lamp_on():
    with MockBoard(settings={"pins.lamps_active_low": True}) as board:
        pin = board.pin(27)
        pin.clear_states()
    assert [state for _, state in pin.states] == [True]


def test_settings_win_over_the_config_and_only_a_state_dir_keeps_scores(tmp_path):
    config = tmp_path / "board.toml"
    config.write_text('player = "Ada"\n[whack]\nlives = 9')

    def best_after_a_game(**more):
        with MockBoard("whack", 4711, {"whack.lives": 1}, config=config, **more) as board:
            board.tap(START)
            board.until(lambda: board.lamps)
            board.wait(0.3)
            board.tap(2)
            board.until(lambda: board.phase == "Over", limit=10)
        with MockBoard("whack", 0, {"whack.lives": 1}, **more) as board:
            return board.sign[-1]

    assert "Ada" not in best_after_a_game()
    assert list(tmp_path.iterdir()) == [config]
    assert "Ada" in best_after_a_game(state_dir=str(tmp_path / "state"))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: MockBoard("wack"), ValueError, "Did you mean whack"),
        (lambda: MockBoard(4711), TypeError, 'like "whack"'),
        (lambda: MockBoard(seed="1"), TypeError, "whole number"),
        (lambda: MockBoard(settings="board.toml"), TypeError, "goes in config"),
        (lambda: MockBoard(settings={"whack.live": 1}), InputError, "lives"),
        (lambda: MockBoard(config="missing.toml"), InputError, "missing.toml"),
        (lambda: MockBoard(faults="stuck:5"), TypeError, r"faults=\['stuck:5'\]"),
        (lambda: MockBoard(faults=["stuk:5"]), InputError, "Did you mean stuck"),
        (lambda: MockBoard().tap(18), ValueError, "cell's number"),
        (lambda: MockBoard().wait(-1), ValueError, "in seconds"),
        (lambda: MockBoard().wait("1"), ValueError, "in seconds"),
        (lambda: MockBoard().until(False), TypeError, "lambda"),
    ],
)
def test_a_bad_argument_says_what_to_write(call, error, words):
    with pytest.raises(error, match=words):
        call()


AS_IN_A_BROWSER = """
import sys, threading, time
sys.modules.update(dict.fromkeys(["luma", "multiprocessing"]))
threading.Thread.start = time.sleep = None
from whackalight import START
from whackalight.testing import MockBoard
with MockBoard("whack", 4711, {"display.driver": "none"}) as board:
    board.tap(START)
    board.until(lambda: board.lamps == [2])
"""


def test_even_with_a_sign_it_starts_no_thread():
    no_threads = "import threading; threading.Thread.start = None"
    code = f"{no_threads}; from whackalight.testing import MockBoard; MockBoard().picture"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_with_no_sign_it_needs_nothing_that_a_browser_lacks():
    subprocess.run([sys.executable, "-c", AS_IN_A_BROWSER], check=True)
