"""The verbs and the callbacks, on a MockBoard."""

import json
import logging

import pytest

from tests.support.letters import watching_the_letters
from tests.support.playing import hold, pick, score, type_code
from tests.support.rig import Rig, Spy
from tests.support.tv_scenes import words_on
from whackalight import START
from whackalight.errors import BoardError
from whackalight.events.tv_feed import for_the_queue, from_message, to_message
from whackalight.sign.render import render
from whackalight.testing import MockBoard
from whackalight.tv.cabinet import lay_out
from whackalight.tv.compose import compose

BOX = {"game": "lock", "pin": 7, "active_low": True, "message": "Door code 4711"}


@pytest.fixture
def board():
    with MockBoard(seed=4711, settings={"rewards": [BOX, {"pin": 8}]}) as board:
        yield board


def on_the_tv(board):
    told = from_message(json.loads(json.dumps(to_message(for_the_queue(board.scene)))))
    return words_on(compose(lay_out((1920, 1080)), told, [], 0).tiles)


def on_the_sign(board):
    with watching_the_letters() as lines:
        assert render(board.scene).tobytes() == board.picture.tobytes()
    return " ".join(line.text for line in lines)


def open_menu(board):
    type_code(hold(board, 1, 9, seconds=5.1), (2, 8, 4, 6))
    assert board.phase == "Menu"


def told(board):
    return [(event["event"], event["game"]) for event in board.events if "game" in event]


def test_play_ends_one_game_and_starts_another_in_no_time(board):
    board.play()
    board.play("Lock")
    assert told(board) == [("started", "whack"), ("finished", "whack"), ("started", "lock")]
    assert (board.phase, board.now) == ("Picking", 0)
    board.end()
    board.end()
    assert (board.phase, len(told(board))) == ("Ready", 4)


def test_play_starts_the_game_that_a_visitor_has_chosen(board):
    board.tap(2)
    board.play()
    assert told(board) == [("started", "lock")]


def test_a_verb_takes_effect_while_a_press_is_being_filtered(board):
    board.play("whack")
    board.until(lambda: board.lamps == [2])
    board.pin(18).drive_low()
    board.wait(0.0005)
    board.end()
    assert board.events[-1]["event"] == "finished"


@pytest.mark.parametrize("faults", [[], ["stuck:start"], ["blips:3"]])
def test_a_game_that_verbs_began_and_ended_replays_exactly(faults, tmp_path, command):
    live = []
    with Rig(faults=faults).running(record=tmp_path) as rig:
        rig.press(9)
        rig.wait(8.123)
        rig.play("whack")
        began = rig.now
        rig.daemon.start(Spy(lambda scene, _: live.append((rig.now - began, sorted(scene.lamps)))))
        rig.say("Go on")
        rig.hit(2)
        rig.difficulty = "easy"
        rig.hit()
        rig.until(lambda: rig.lamps)
        rig.end()
    (script,) = tmp_path.glob("*.script")
    rows = [json.loads(line) for line in command("replay", script, "--json")[1].splitlines()]
    lit = [(row["t"], row["lamps"]) for row in rows if row["phase"] == "Lit"]
    assert len(lit) == 4
    assert all((pytest.approx(time, abs=0.002), lamps) in live for time, lamps in lit)
    again = json.loads(command("replay", script, "--events")[1].splitlines()[-1])
    assert (again, len(again["reactions_ms"])) == (rig.events[-1], 3)


def test_a_game_that_nobody_touches_wins_nothing():
    with MockBoard("whack", settings={"rewards": [{"pin": 7, "active_low": True}]}) as board:
        board.pin(7).clear_states()
        board.play()
        board.until(lambda: board.phase == "Over")
        assert (board.events[-1]["rank"], len(board.pin(7).states)) == (None, 1)


def test_say_covers_a_game_that_goes_on_beneath(board):
    board.play()
    board.say("Look {under} the <b>mat</b> %s", seconds=1.5)
    assert board.sign == ["Look {under} the <b>mat</b> %s"] == [on_the_sign(board)]
    assert board.sign[0] in on_the_tv(board)
    board.until(lambda: board.lamps == [2])
    board.tap(2)
    board.until(lambda: board.sign == ["Round 1", "Score 1  Lives 3"])
    assert board.now == 1.5


@pytest.mark.parametrize("text", ["W" * 60, "Wwwwwwwwwwww " * 4 + "Wwwwwwww", "Sound"])
def test_no_letter_is_lost_or_translated(text):
    with MockBoard(settings={"language": "de"}) as board:
        board.say(text)
        assert on_the_sign(board).replace(" ", "") == text.replace(" ", "")


def test_say_drops_control_characters_and_never_covers_the_menu(board):
    board.say("A\x1b[2J\nB")
    assert board.sign == ["A[2J B"]
    open_menu(board)
    board.say("Hello")
    assert board.sign[0] == "Operator"


def test_a_suspended_board_starts_no_game_until_it_is_resumed(board):
    board.play()
    board.suspend("Back at two")
    board.tap(START, 2, START, 5)
    board.wait(100)
    assert (board.phase, board.sign, board.lamps) == ("Suspended", ["Back at two"], [])
    assert "Back at two" in on_the_tv(board)
    board.resume()
    board.tap(START)
    assert [event for event, _ in told(board)] == ["started", "finished", "started"]
    board.resume()
    assert board.phase == "Gap"


def test_a_winner_can_still_read_a_secret_after_the_board_is_suspended():
    with MockBoard("whack", settings={"rewards": [{"score": 1, "message": "Door 4711"}]}) as board:
        board.when_finished = lambda event: board.suspend("Solved")
        board.tap(START)
        board.until(lambda: len(board.lamps) == 1)
        board.tap(*board.lamps)
        board.until(lambda: board.phase == "Suspended")
        assert (on_the_sign(board), "4711" in str(on_the_tv(board))) == ("Door 4711", False)
        board.wait(10)
        assert on_the_sign(board) == "Solved"


def test_a_suspended_board_rests_with_its_own_words(board):
    board.suspend("Closed for lunch, but back again at two o'clock or so")
    board.wait(31 * 60)
    assert board.scene.resting
    assert on_the_sign(board).startswith(board.sign[0])
    assert board.sign[0] in on_the_tv(board)
    board.resume()
    assert not board.scene.resting


def test_a_suspended_sign_drifts_and_a_faulty_button_cannot_lock_the_operator_out(board):
    board.suspend("Closed")
    board.wait(121)
    assert board.scene.minutes_idle == 2
    board.press(1)
    board.press(9)
    for _ in range(6):
        board.tap(5)
        board.wait(0.8)
    assert board.phase == "CodeLock"


def test_a_recording_says_whether_a_press_or_a_verb_began_its_game(tmp_path):
    with Rig(game="whack").running(record=tmp_path) as rig:
        for begin in (lambda: rig.tap(START), rig.play):
            begin()
            rig.hit()
            rig.end()
            rig.wait(5)
    scripts = [each.read_text("utf-8") for each in sorted(tmp_path.glob("*.script"))]
    assert [each.split("\n\n")[1].split("\n")[0] for each in scripts] == [
        "0.00 down start",
        "0.00 play",
    ]


def test_the_menu_and_play_can_resume_it_and_so_does_a_restart(tmp_path):
    with MockBoard(state_dir=tmp_path) as board:
        board.suspend("Closed")
        open_menu(board)
        board.tap(START)
        assert board.phase == "Suspended"
        open_menu(board)
        pick(board, "Resume play")
        assert board.phase == "Ready"
        board.suspend("Closed")
        board.play()
        board.end()
        board.wait(31)
        assert board.phase == "Ready"
        board.suspend("Closed")
    with MockBoard(state_dir=tmp_path) as board:
        assert board.phase == "Ready"


def test_give_switches_the_pin_and_keeps_the_message_off_the_tv(board):
    board.difficulty = "easy"
    board.give(1)
    assert (board.pin(7).state, on_the_sign(board)) == (False, "Door code 4711")
    assert "4711" not in json.dumps(to_message(for_the_queue(board.scene)))
    board.until(lambda: board.pin(7).state)
    assert board.now == 3


def test_difficulty_holds_from_the_next_game_and_is_kept(tmp_path):
    with MockBoard("lock", state_dir=tmp_path) as board:
        board.play()
        normal = board.daemon.core.game.rules
        board.difficulty = "easy"
        assert (board.difficulty, board.daemon.core.game.rules) == ("easy", normal)
        board.play()
        assert board.daemon.core.game.rules != normal
    with MockBoard("lock", state_dir=tmp_path) as board:
        assert board.difficulty == "easy"


def test_a_later_setting_wins_over_a_difficulty_that_was_told_during_the_last_game(tmp_path):
    with MockBoard("lock", state_dir=tmp_path) as board:
        board.play()
        board.difficulty = "easy"
    with MockBoard("lock", settings={"arcade.difficulty": "normal"}, state_dir=tmp_path) as board:
        assert board.difficulty == "normal"


def test_initials_keep_what_was_typed():
    with Rig().running() as rig:
        score(rig, 1)
        rig.wait(2)
        rig.tap(5, 1, 1)
        rig.suspend("Closed")
        assert (rig.events[-1]["event"], rig.events[-1]["player"]) == ("initials", "A")


def test_no_game_starts_while_the_board_shuts_down():
    rig = Rig()
    rig.hardware = rig.hardware._replace(power_off=lambda: None)
    with rig.running():
        rig.open_menu()
        pick(rig, "Shut down")
        rig.tap(3)
        assert rig.sign[0] == "Goodbye"
        with pytest.raises(ValueError, match="shutting down"):
            rig.play()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda board: board.play("lok"), "Did you mean lock"),
        (lambda board: board.play("mine.py"), "no game called"),
        (lambda board: board.say("x" * 61), "1 to 60 characters"),
        (lambda board: board.say(b"Hello"), "1 to 60 characters"),
        (lambda board: board.say("Hello", float("nan")), "seconds must be"),
        (lambda board: board.suspend(" "), "1 to 60 characters"),
        (lambda board: board.give(0), "from 1 to 2"),
        (lambda board: board.give(True), "from 1 to 2"),
        (lambda board: board.give(2), "active_low"),
        (lambda board: setattr(board, "difficulty", "hard"), '"normal" or "easy"'),
    ],
)
def test_a_bad_verb_changes_nothing(board, call, words):
    board.play()
    before = (board.scene, list(board.events))
    with pytest.raises(ValueError, match=words):
        call(board)
    assert (board.scene, board.events) == before


def test_a_game_that_lacks_its_buttons_is_refused():
    with MockBoard(faults=["stuck:4"]) as board, pytest.raises(ValueError, match="are out: 4"):
        board.play("sjoelen")


def test_each_verb_is_logged_and_a_closed_board_refuses(board, caplog):
    with caplog.at_level(logging.INFO):
        board.say("Hello", seconds=2)
        board.difficulty = "easy"
    assert caplog.messages == ["Told: say 'Hello' 2", "Told: difficulty 'easy'"]
    board.close()
    with pytest.raises(BoardError, match="closed"):
        board.play()
    with pytest.raises(BoardError, match="closed"):
        board.wait(1)


def test_callbacks_get_the_event_if_they_take_it_and_may_call_verbs(board):
    board.when_started = lambda: board.say("Go")
    board.when_finished = lambda event: board.suspend(f"{event['reactions_ms']}")
    board.tap(START)
    assert board.sign == ["Go"]
    for reaction in (0.25, 0.4):
        board.until(lambda: board.lamps)
        board.wait(reaction)
        board.tap(*board.lamps)
    board.until(lambda: board.phase == "Suspended")
    assert board.sign == ["[250, 400]"]


def test_when_fault_hears_of_a_fault_that_came_before_it_was_set():
    with MockBoard(faults=["stuck:5"]) as board:
        heard = []
        board.when_fault = heard.append
        board.wait(0)
    assert heard == [{"event": "fault", "fault": "stuck", "present": True, "button": 5}]


def test_a_callback_that_raises_is_logged(board, caplog):
    board.when_started = lambda event: event["nothing"]
    board.play()
    assert (board.phase, "when_started failed" in caplog.text) == ("Gap", True)


def test_callbacks_that_set_each_other_off_for_ever_fail_the_test(board):
    board.when_started = board.play
    with pytest.raises(RuntimeError, match="without end"):
        board.play()
    board.when_started = None


def test_a_wrong_callback_is_refused(board):
    with pytest.raises(AttributeError, match="when_finished"):
        board.when_finish = print
    with pytest.raises(TypeError, match="takes a function"):
        board.when_finished = "print"
