"""What must hold on each GPIO library."""

import subprocess
import time

import pytest

from tests.pi.board import SMALL, START_LINE
from tests.pi.pi import PACKAGES, PYTHON, SEEDED
from tests.pi.waiting import until
from whackalight import START

START_LAMP, RELAY = 8, 7
HEATER = """\
import gpiod, sys
with gpiod.request_lines("/dev/gpiochip1", {24: gpiod.LineSettings()}, consumer="heater"):
    print("held", flush=True)
    sys.stdin.read()
"""


@pytest.fixture(params=["gpiod", "lgpio", "rpigpio"])
def backend(pi, request):
    pi.skip_without(request.param)
    if request.param == "rpigpio":
        pi.run(f"python3 -m zipfile -e ~pi/wheels/rpi_lgpio-*.whl {PACKAGES}")
    return request.param


def test_active_low_outputs_stay_off_until_a_game_lights_them(pi, backend):
    pins = {"backend": backend, "lamps_active_low": True, "start_lamp": START_LAMP}
    pins["buzzer_active_low"] = True
    pi.board.wiring = SMALL._replace(lit_level="0")
    rewards = [{"pin": RELAY, "score": 99, "active_low": True}]
    board = pi.start(pins=pins, rewards=rewards, whack={"lives": 2})
    assert f"{backend} on /dev/gpiochip1" in pi.log()
    at_start = [change for change in board.changes if change.kind == "header"]
    assert {change.line for change in at_start} >= {*SMALL.lamps, RELAY}
    assert [
        change for change in at_start if change.level == "0" and change.line != START_LAMP
    ] == []
    assert board.buzzer_is_high
    assert board.history(START_LAMP)[0].level != "0"

    board.score(hits=2)
    board.wait_for_lamps(9)
    pi.run("systemctl stop whackalight")
    board.send()
    assert (board.lamps, board.buzzer_is_high) == ([], True)
    assert (board.level(START_LAMP), board.level(RELAY)) == ("1", "1")  # Neither is left floating.
    assert "0" not in [change.level for change in board.history(RELAY)]


def test_a_tap_that_the_program_slept_through_counts_by_the_kernels_clock(pi, backend):
    board = pi.start(SEEDED, pins={"backend": backend})
    game, tap = pi.show("MainPID"), f"close {START_LINE}\\nwait 30\\nopen {START_LINE}\\n"

    def starts_a_game():
        pi.run(f"kill -STOP {game}; printf '{tap}' >/proc/board; kill -CONT {game}")
        time.sleep(3)
        return board.notes

    # A busy host can stop the program for so long that it drops the tap, as made in a freeze.
    # Without the kernel's clock no try would count.
    until(starts_a_game, "a tap to count")
    assert board.wait_for_lamps(1) == [2]


def test_a_chattering_line_is_named_and_rested_and_the_game_goes_on(pi, backend):
    board = pi.start(pins={"backend": backend})
    line = board.line_of(9)
    pi.run(f"systemd-run --unit chatter sh -c 'echo chatter {line} >/proc/board'")
    try:
        pi.wait_for_log("Button 9 is noisy")
        until(lambda: "0" in [each.level for each in board.history(line, "edges")], "a rest")
        board.score(hits=2)
    finally:
        pi.run("systemctl stop chatter")
    assert pi.wait_for_scores() == [("whack", 2)]
    until(lambda: board.level(line, "edges") == "1", "the quiet line to be listened to again")
    assert pi.show("NRestarts") == "0"
    after_ready = pi.log().partition("Started ")[2].splitlines()[1:]
    assert [line for line in after_ready if not line.startswith("Button 9 is")] == []


def test_a_busy_line_is_named_and_the_service_tries_until_it_is_free(pi, backend):
    if backend == "rpigpio":
        pytest.skip("It claims its lines through lgpio.")
    named = "GPIO24 (lamp 5) is busy: 'heater' has it"
    pi.stop_and_set(pins={"backend": backend})
    with pi.spawn(f"{PYTHON} -c '{HEATER}'", stdin=subprocess.PIPE) as heater:
        assert heater.stdout.readline() == b"held\n"
        assert named in pi.run("whackalight doctor", status=1)
        pi.run("systemctl start whackalight", status=1)
        pi.wait_for_log(named)
        assert pi.board.lamps == []
    pi.wait_until_running()
    assert "Traceback" not in pi.log()


def test_a_user_who_can_write_no_folder_still_plays(pi, backend):
    pi.stop_and_set(pins={"backend": backend})
    homeless = "--uid nobody --property SupplementaryGroups='gpio i2c' --working-directory /"
    pi.run(
        f"systemd-run --collect --unit homeless --service-type notify {homeless} whackalight run"
    )
    try:
        pi.board.tap(START)
        assert len(pi.board.hit(2)) == 2
        assert "Scores are not being saved" in pi.run("journalctl --unit homeless --lines 9")
    finally:
        pi.run("systemctl stop homeless")
