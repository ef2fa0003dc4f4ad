"""The board steered from outside, and the board inside somebody's own program."""

import re

from tests.pi.checkout import ROOT
from tests.pi.pi import PYTHON
from tests.pi.test_rewards import RELAY, wait_for_relay
from tests.pi.twin import make_twin, pictures
from tests.pi.waiting import until
from whackalight import START
from whackalight.testing import MockBoard

MASTER = 8
# QEMU's own GPIO chip has the number 0, which gpiozero takes for the header.
ON_THE_HEADER = """\
import gpiozero.pins.lgpio
gpiozero.Device.pin_factory = gpiozero.pins.lgpio.LGPIOFactory(chip=1)
"""
WIDE_LOCK = '"lock": {"zones": [7], "cell_ms": [1000]},'


def picture_after(verb, text, game=None):
    with MockBoard(game) as twin:
        getattr(twin, verb)(text)
        twin.wait(0.5)
        return [twin.picture]


def test_root_may_tell_the_service_and_another_user_may_not(pi):
    rewards = [{"score": 99, "pin": RELAY, "active_low": True}]
    board = pi.start(rewards=rewards)
    for user in ("pi", "visitor"):
        assert "Only root and" in pi.run("whackalight tell give 1", user, status=1)
    pi.run("whackalight tell give 2", status=2)
    board.send()
    assert "0" not in [change.level for change in board.history(RELAY)]

    pi.run("sudo whackalight tell give 1", "pi")
    until(lambda: "0" in [change.level for change in board.history(RELAY)], "the prize")
    wait_for_relay(board, "1")
    pi.run("whackalight tell suspend Back at two")
    board.wait_for_sign(picture_after("suspend", "Back at two"))
    pi.run("whackalight tell resume")
    board.wait_for_sign(pictures(make_twin(rewards=rewards)))
    pi.run("whackalight tell play whack")
    board.hit()
    assert "Told: give 1" in pi.log()


def test_the_escape_room_stays_solved_until_its_master_resets_it(pi):
    pi.skip_without("lgpio")
    pi.stop_and_set()
    example = (ROOT / "docs/examples/escape_room.py").read_text("utf-8")
    example, locks = re.subn('"lock": {.*', WIDE_LOCK, example)  # This player cannot aim.
    assert locks == 1
    pi.write("/run/room.py", ON_THE_HEADER + example)
    as_pi = "--uid pi --working-directory /home/pi --property KillSignal=SIGINT"
    pi.run(f"systemd-run --collect --unit room {as_pi} {PYTHON} /run/room.py")
    try:
        play_the_room(pi.board)
    finally:
        pi.run("systemctl stop room")
        print(pi.run("journalctl --unit room --lines 40"))
    pi.board.send()
    assert (pi.board.lamps, pi.board.level(RELAY) == "0") == ([], False)


def play_the_room(board):
    def tap_until(line, happened, what):
        def tried():
            board.send(f"close {line}", "wait 300", f"open {line}", "wait 700")
            return happened()

        until(tried, what, seconds=240)

    def box_has_opened():
        return "0" in [change.level for change in board.history(RELAY)]

    (hint,) = picture_after("say", "Press while the marker is in the zone", "lock")
    tap_until(MASTER, lambda: board.sign.tobytes() == hint.tobytes(), "the hint")
    assert not box_has_opened()
    board.tap(START)
    tap_until(board.line_of(5), box_has_opened, "the box to open")
    solved = picture_after("suspend", "The box is open!", "lock")
    board.wait_for_sign(solved)
    wait_for_relay(board, "1")
    board.tap(START, START, START)
    assert (board.sign.tobytes(), board.lamps) == (solved[0].tobytes(), [])

    board.send(f"close {MASTER}", "wait 6000", f"open {MASTER}")
    board.changes.clear()
    board.tap(START)
    tap_until(board.line_of(5), box_has_opened, "the box to open for the next team")
