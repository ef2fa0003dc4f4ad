import re
import time
from contextlib import nullcontext

import pytest

from tests.support.rig import Rig, Spy, settings_with
from whackalight import SECOND, START, Scoring
from whackalight.arcade.effects import GameFinished
from whackalight.arcade.rewards import LONGEST_SECONDS, Reward, SwitchReward
from whackalight.commands import off
from whackalight.daemon.daemon import Daemon, DaemonSetup
from whackalight.errors import BoardError, InputError
from whackalight.hardware.reward_pins import RewardSwitches
from whackalight.job import Job
from whackalight_sim.mock_pins import WiredPin

RELAY = {"pin": 7, "active_low": False}
PRIZE = {"game": "whack", "score": 2, "message": "You win!", "seconds": 2} | RELAY


@pytest.fixture
def levels(monkeypatch):
    """Collect each level that GPIO7 is driven to. Like a Pi's, these pins keep the last."""
    seen, drive = [], WiredPin._set_state

    def note(pin, level):
        drive(pin, level)
        if pin._number == 7 and seen[-1:] != [level]:
            seen.append(level)

    monkeypatch.setattr(WiredPin, "_set_state", note)
    monkeypatch.setattr(WiredPin, "close", lambda pin: None)
    return seen


def play(rig, hits):
    """Play Whack-a-Light to its end, and return the messages that it earned."""
    events = []
    rig.daemon.start(Spy(lambda _, news: events.extend(news)))
    rig.tap(START)
    rig.hit(hits)
    rig.until(lambda: any(isinstance(event, GameFinished) for event in events))
    return next(event.rewards for event in events if isinstance(event, GameFinished))


@pytest.mark.parametrize("active_low", [False, True])
def test_a_good_score_shows_the_message_and_switches_the_pin_for_its_time(levels, active_low):
    with Rig({"rewards": [PRIZE | {"active_low": active_low}]}).running() as rig:
        assert play(rig, hits=2) == ("You win!",)
        rig.wait(1.9)
        assert rig.board.rewards == {7: True}
        rig.wait(0.1)
        assert levels == [active_low, not active_low, active_low]


@pytest.mark.parametrize(
    ("reward", "hits", "settings"),
    [
        (PRIZE, 1, {}),
        (PRIZE | {"game": "lock"}, 2, {}),
        (RELAY, 0, {}),
        (PRIZE, 2, {"arcade.left_out": [1, 2, 3]}),
    ],
    ids=["too low", "another game", "untouched", "on few cells"],
)
def test_these_earn_nothing(levels, reward, hits, settings):
    with Rig({"rewards": [reward], **settings}).running() as rig:
        assert (play(rig, hits), levels) == ((), [False])


def test_a_pin_that_is_pulled_high_is_left_alone_until_its_level_is_stated(levels, caplog):
    with Rig({"rewards": [{"pin": 7, "message": "You win!"}]}).running() as rig:
        assert "⚠ GPIO7: set active_low" in rig.scene.page.hints
        assert play(rig, hits=1) == ("You win!",)
    assert levels == []
    assert "add active_low = true" in caplog.text


@pytest.mark.parametrize(
    ("rewards", "active_low"),
    [
        ([{"pin": 14}], [False]),
        ([{"pin": 7}, {"pin": 7, "active_low": True}, {"pin": 8}], [True, True, None]),
        ([{"message": "Hi", "active_low": True}, {"message": "Ho", "active_low": False}], [0, 0]),
    ],
)
def test_an_unstated_level_is_that_of_a_reward_on_the_same_pin_or_else_the_safe_one(
    rewards, active_low
):
    read = settings_with({"rewards": rewards}).options.rewards
    assert [each.active_low for each in read] == active_low


def test_equal_messages_are_shown_once_and_every_pin_is_switched(levels):
    rewards = [{"message": "A sweet"}, RELAY, {"message": "A hat"}, {"message": "A sweet"}]
    with Rig({"rewards": rewards}).running() as rig:
        assert (play(rig, hits=1), levels) == (("A sweet", "A hat"), [False, True])


def test_a_pin_that_fails_at_shutdown_leaves_no_other_on(monkeypatch, levels):
    def fail(pin):
        raise OSError("Input/output error")

    switches = RewardSwitches(Rig({"rewards": [PRIZE, RELAY | {"pin": 8}]}).board.hardware())
    switches.claim(7, False)
    switches.claim(8, False)
    switches.work([SwitchReward(7, SECOND), SwitchReward(8, SECOND)], 0)
    with monkeypatch.context() as patched:
        patched.setattr(WiredPin, "close", fail)
        switches.close()
    assert levels == [False, True, False]


def test_a_bot_earns_nothing(levels):
    rig = Rig({"rewards": [PRIZE]})
    rig.settings = rig.settings._replace(options=rig.settings.options.for_bot(None))
    with rig.running():
        assert (play(rig, 2), levels) == ((), [False])


def test_a_time_counts_as_the_sign_shows_it():
    times, reward = Scoring(lowest_wins=True, decimals=2), Reward(score=20)
    earned = [reward.is_reached_by(time, times) for time in (3, 20.004, 20.006)]
    assert earned == [True, True, False]


def test_overlapping_pulses_end_with_the_later_and_within_the_longest_time():
    board = Rig({"rewards": [PRIZE]}).board
    switches = RewardSwitches(board.hardware())
    switches.claim(7, False)
    assert switches.work([SwitchReward(7, 50 * SECOND), SwitchReward(7, SECOND)], 0) == 50 * SECOND
    assert switches.work([SwitchReward(7, 50 * SECOND)], 49 * SECOND) == LONGEST_SECONDS * SECOND
    assert switches.work([SwitchReward(7, SECOND)], LONGEST_SECONDS * SECOND) is None
    assert board.rewards == {7: False}


def test_the_pin_is_off_before_a_stopping_board_waits_for_any_other_job(levels):
    when_jobs_closed = []
    with Rig({"rewards": [PRIZE]}).running() as rig:
        other = Job()
        other.close = lambda: when_jobs_closed.extend(levels)
        rig.daemon.start(other)
        play(rig, 2)
    assert when_jobs_closed == [False, True, False]


def test_the_pin_goes_off_while_the_loop_is_hung(levels):
    rig, patience = Rig({"rewards": [PRIZE]}), time.monotonic() + 10
    with Daemon(rig.settings, rig.hardware, DaemonSetup()) as daemon:  # Its loop is never run.
        daemon.tell_jobs(daemon.core.scene(), [SwitchReward(7, SECOND // 10)])
        while len(levels) < 3 and time.monotonic() < patience:
            time.sleep(0.01)
        assert levels == [False, True, False]


def test_a_pin_that_cannot_be_claimed_stops_the_board_and_is_named(monkeypatch):
    def refuse(pin, level):
        if pin._number == 7:
            raise OSError("Device or resource busy")

    monkeypatch.setattr(WiredPin, "output_with_state", refuse)
    rig = Rig({"rewards": [PRIZE]})
    with pytest.raises(BoardError, match=r"GPIO7 \(a reward\) is busy"), rig.running(DaemonSetup()):
        pass


def test_the_operator_can_test_it_after_saying_yes(levels):
    with Rig({"rewards": [PRIZE], "arcade.code": [6, 2, 7]}).running() as rig:
        rig.open_menu([6, 2, 7])
        labels = [label for label, _ in rig.scene.sign.rows]
        rig.tap(*[8] * labels.index("Test a reward"), 5, 5)
        assert (rig.sign, levels) == (["Give reward 1?"], [False])
        rig.tap(*rig.lamps)
        assert (rig.sign, levels) == (["Reward", "You win!", "GPIO7: 2 s"], [False, True])


@pytest.mark.parametrize(
    ("lines", "status", "driven"),
    [
        ("active_low = true\ngame = 'gone'\nseconds = 900\nmessage = 5", 0, [True]),
        ("activelow = true", 2, []),
        ("", 0, []),
    ],
)
def test_off_drives_it_off_unless_its_level_is_in_doubt(
    command, tmp_path, monkeypatch, levels, lines, status, driven
):
    text = "pins.start_lamp = 8\npins.lamps_active_low = true\n[[rewards]]\npin = 7\n"
    (tmp_path / "my.toml").write_text(text + lines)
    board = Rig().board
    monkeypatch.setattr(off, "open_hardware", lambda settings: nullcontext(board.hardware()))
    assert command("off", "--config", tmp_path / "my.toml")[0] == status
    assert (levels, board.header.driven(17), board.header.driven(8)) == (driven, True, True)


@pytest.mark.parametrize(
    ("rewards", "message"),
    [
        ({"pin": 7}, "Write [[rewards]], with two brackets"),
        ([PRIZE, {"game": "lock"}], "reward 2: rewards needs a message, a pin or both"),
        ([{"pin": 17}], "uses GPIO17, which is lamp 1"),
        ([{"pin": 12}], "which is the buzzer"),
        ([{"pin": "BOARD3"}], "which is the sign's I2C bus"),
        ([RELAY, {"pin": 7, "active_low": True}], "differs from an earlier reward's"),
        ([{"pin": 7, "seconds": 61}], "from 0.1 to 60"),
        ([{"pin": 7, "secs": 3}], "Did you mean seconds?"),
        ([{"pin": 7, "game": "lok"}], "Did you mean lock?"),
        ([{"pin": 7, "game": ["lock"]}], "must be one name"),
        ([{"pin": 7, "score": "20"}], "without quotes"),
        ([{"message": 4711}], "Put it in quotes"),
        ([{"message": "x" * 61}], "1 to 60 characters"),
        ([{"message": "Hi", "player": "Ann"}], "rewards.player is unknown"),
    ],
)
def test_a_bad_reward_is_refused_with_its_cure(rewards, message):
    with pytest.raises(InputError, match=re.escape(message)):
        settings_with({"rewards": rewards})
