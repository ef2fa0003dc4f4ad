import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.sign.tour import SAVED_SJOELEN
from tests.support.files import RELEASED
from tests.support.playing import Playtest, board_with, hold, in_menu, pick, play, type_code
from tests.support.rig import Rig
from whackalight import START
from whackalight.errors import BoardError


@pytest.mark.parametrize(
    ("buttons", "seconds", "opens"),
    [
        ((1, 9), 5, True),
        ((7, 3), 5, True),
        ((1, 9), 4.999, False),
        ((1, 3), 6, False),
        ((1, 9, 5), 6, False),
        ((1, 3, 7, 9), 6, False),
        ((9,), 6, False),
    ],
)
def test_only_two_opposite_corners_ask_for_the_code(buttons, seconds, opens):
    assert (hold(Playtest(), *buttons, seconds=seconds).phase == "CodeLock") is opens


@pytest.mark.parametrize(
    ("presses", "phase"),
    [
        ((2, 8, 4, 6), "Menu"),
        ((2, 8, 4, 7), "Ready"),
        ((2, 4, 6, START), "Ready"),
        ((2, 8, START), "Ready"),
    ],
)
def test_only_the_whole_code_opens_it(presses, phase):
    board = hold(Playtest(), 1, 9)
    board.tap(*presses)
    assert board.phase == phase


def test_jammed_buttons_do_not_lock_the_operator_out():
    board = hold(Playtest(jammed=[1, 3, 8, 5]), 9)
    type_code(board, (2, 8, 4, 6), broken=[8]).tap(7, 4)
    assert (board.lamps, board.sign[2]) == ([2, 4, 7], "> Difficulty easy")


def test_one_corner_will_do_if_its_opposite_is_out_of_order():
    """The other pair may have a dead switch, which the board cannot know."""
    assert hold(Playtest(settings={"arcade.left_out": [3]}), 7).phase == "CodeLock"


def test_a_doubled_last_press_of_the_code_changes_nothing():
    board = in_menu()
    board.tap(6)
    assert (board.sign[0], board.kept) == ("Counters", {})


def test_a_dead_start_button_can_be_left_out_besides_two_cells():
    board = in_menu()
    pick(board, "Leave out", "Cell 1", "Cell 3", "Start button")
    board = Playtest(kept=board.kept)
    assert play(board, 2, start=8).scores == [2]


def test_an_hour_of_mashing_does_not_open_it():
    board, chance, phases = Playtest("whack"), Random(1), set()
    while board.now < 3600:
        hold(
            board,
            *chance.sample(range(1, 10), chance.randint(1, 4)),
            seconds=chance.expovariate(0.7),
        )
        phases.add(board.phase)
    assert "Menu" not in phases


def test_choices_outrank_the_settings_until_they_are_forgotten():
    board = in_menu()
    pick(board, "Difficulty", "Sound", "Games", "Whack-a-Light", "Back", "Leave out", "Cell 4")
    restarted = Playtest(kept=board.kept)
    restarted.tap(START)
    assert (restarted.game.name, restarted.game.rules.zones[1], restarted.sounds) == ("lock", 5, [])
    assert 4 not in restarted.game.usable

    restarted = type_code(hold(Playtest(kept=board.kept), 1, 9), (2, 8, 4, 6), broken=[4])
    pick(restarted, "Forget")
    restarted.tap(3, START, START)
    assert restarted.sign[1] == "Score 0  Lives 3"


def test_the_last_game_cannot_be_switched_off():
    board = in_menu(Playtest(settings={"arcade.games": ["whack", "lock"]}))
    pick(board, "Games", "Whack", "Lock")
    assert board.sign[1:3] == ["Whack-a-Light off", "> Lock Picker on"]


def with_scores(*scores):
    board = Playtest()
    for score in scores:
        play(board, score)
    board.wait(30)
    return in_menu(board)


def test_counters_count_plays():
    board = with_scores(0, 1)
    pick(board, "Counters")
    assert board.sign[1:4] == ["> All plays 2", "Whack-a-Light 2", "Lock Picker 0"]


@pytest.mark.parametrize(("answer", "best"), [(3, 1), (5, 2), (START, 2)])
def test_removing_a_score_is_confirmed_with_a_different_button(answer, best):
    board = with_scores(1, 2)
    pick(board, "Remove", "Whack", "1. Player")
    assert (board.sign[:2], board.lamps) == (["Remove it?", "Player 2"], [3])
    board.tap(answer)
    board.wait(60)
    assert board.sign[1] == f"Best: Player {best}"


def test_a_new_event_starts_with_empty_tables():
    board = with_scores(2)
    pick(board, "New event")
    board.tap(3, START)
    assert board.sign[1] == "Best: nobody 0"


def test_a_new_event_forgets_saved_games():
    board = in_menu(Playtest(kept={"saved sjoelen": {}, "saved sjoelen discs=8": {}}))
    pick(board, "New event")
    board.tap(3)
    assert board.kept == {"event": 2}


@pytest.mark.parametrize(
    ("taps", "wait", "phase"),
    [
        ([START] * 3, 0, "Ready"),
        ([START, START, 1, START], 0, "Quiz"),
        ([], 109, "Quiz"),
        ([], 110, "Ready"),
    ],
)
def test_the_wiring_test_can_be_left_and_then_blames_nothing(taps, wait, phase):
    board = in_menu()
    pick(board, "Wiring test")
    board.tap(*taps)
    board.wait(wait)
    assert board.phase == phase


def test_the_wiring_test_runs_from_the_menu():
    board = in_menu()
    pick(board, "Wiring test")
    for button in (*range(1, 10), *range(1, 10), START):
        board.tap(button)
        board.wait(0.5)
    assert board.sign[0] == "All good"


def test_shutting_down_says_so_if_it_fails(caplog):
    def refuse():
        raise BoardError("Cannot shut down: no.")

    rig = Rig()
    rig.hardware = rig.hardware._replace(power_off=refuse)
    with rig.running():
        rig.open_menu()
        pick(rig, "Shut down")
        assert "Cannot shut down" not in caplog.text
        rig.tap(3)
        assert rig.hints == ["⚠ Shutdown failed"]
        rig.tap(5)
        assert rig.phase == "Ready"
    assert "Cannot shut down" in caplog.text


def test_no_press_takes_away_the_word_to_wait():
    board = in_menu()
    pick(board, "Shut down")
    board.tap(3, 5, START)
    board.wait(20)
    assert board.sign == ["Goodbye", "Do not unplug yet."]


def test_a_left_out_button_is_never_needed_and_never_heard():
    board = Playtest(settings={"arcade.left_out": [3, 4]})
    board.tap(4)
    assert board.phase == "Ready"
    board.press(1)
    board.press(9)
    for _ in range(5):
        board.tap(4)
        board.wait(1)
    board.release(1)
    type_code(board, (2, 8, 4, 6), broken=[3, 4])
    pick(board, "Shut down")
    board.tap(4)
    assert (board.sign, board.lamps) == (["Shut down?"], [1])


def test_the_menu_leaves_out_two_cells_at_most():
    board = in_menu()
    pick(board, "Leave out", "Cell 1", "Cell 2", "Cell 3")
    assert board.sign[1:4] == ["Cell 1 left out", "Cell 2 left out", "> Cell 3 must stay"]


def test_the_hold_counts_from_when_a_third_button_jams():
    board = Playtest()
    board.press(6)
    board.wait(6)
    board.press(1)
    board.press(9)
    board.wait(8.999)
    assert board.phase == "Title"
    board.wait(0.001)
    assert board.phase == "CodeLock"


def highlighted(board):
    return next(line for line in board.sign if line.startswith("> "))


def test_the_cursor_stays_on_its_row_when_the_one_above_goes():
    board = in_menu(Playtest(kept={"saved sjoelen": SAVED_SJOELEN}))
    pick(board, "New event")
    board.tap(3)
    assert "Forget saved games" not in board.sign
    assert highlighted(board) == "> New event now 2"


@pytest.mark.parametrize("path", [("Winners",), ("Remove a score", "1. Player")])
def test_start_goes_back_one_level(path):
    board, titles = play(Playtest(), 1), []
    board.wait(30)
    pick(in_menu(board), path[0], "Whack-a-Light", *path[1:])
    while board.phase != "Ready":
        board.tap(START)
        titles.append(board.sign[0])
    assert titles == [*["Whack-a-Light"] * len(path[1:]), path[0], "Operator", "Press start"]


@pytest.mark.parametrize(
    ("settings", "stored"), [({}, [12, 16]), (board_with((1, 2, 3, 4, 5, 7, 8)), [6, 9])]
)
def test_left_out_cells_that_the_board_lacks_do_not_count(settings, stored):
    board = hold(Playtest(settings=settings, kept={"choices": {"left_out": stored}}), 3, 7)
    board.tap(2, 8, 4, 7 if settings else 6)
    pick(board, "Leave out a cell")
    assert not any("must stay" in line for line in board.sign)


@pytest.mark.parametrize("choice", [{"volume": 3}, {"sound": "quiet"}, {"player": "Eve"}])
def test_a_choice_from_a_later_version_is_kept_and_passed_over(tmp_path, choice):
    scores = shutil.copy(RELEASED / "4e73252/state/scores.db", tmp_path / "scores.db")
    with closing(sqlite3.connect(scores)) as database, database:
        database.execute("UPDATE kept SET json = ? WHERE key = 'choices'", [json.dumps(choice)])
    with Rig().running(scores=scores) as rig:
        rig.open_menu()
        pick(rig, "Idle show")
        assert "Sound on" in rig.sign
    with Rig().running(scores=scores) as rig:
        assert rig.daemon.core.records.choices == choice | {"attract": True, "settings": {}}
    assert not list(tmp_path.glob("*damaged*"))


@pytest.mark.parametrize(
    ("setting", "lives", "second_game"),
    [
        ({}, 5, "Rush"),
        ({"player": "Ann", "arcade.initials": False}, 5, "Rush"),
        ({"arcade.difficulty": "normal"}, 3, "Rush"),
        ({"arcade.games": ["whack", "lock", "rush"]}, 5, "Lock Picker"),
    ],
)
def test_the_later_of_a_choice_and_its_setting_wins(setting, lives, second_game):
    board = in_menu()
    pick(board, "Difficulty", "Games", "Lock Picker")
    changed = Playtest(kept=board.kept, settings=setting)
    for later in (changed, Playtest(kept=changed.kept)):  # A choice that has lost stays lost.
        later.tap(2)
        assert later.sign[0] == second_game
        later.tap(1, START)
        assert later.game.rules.lives == lives


def test_a_choice_made_after_the_setting_wins_and_so_does_one_from_an_earlier_version():
    easy = {"arcade.difficulty": "easy"}
    board = in_menu(Playtest(settings=easy))
    pick(board, "Difficulty")
    for kept in (board.kept, {"choices": {"easy": False}}):
        restarted = Playtest(kept=kept, settings=easy)
        restarted.tap(START)
        assert restarted.game.rules.lives == 3
