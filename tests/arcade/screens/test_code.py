"""Only the owner's whole code opens the menu or ends a game, and guessing at it is slow."""

import logging
from itertools import combinations

import pytest

from tests.support.letters import on_the_panel
from tests.support.playing import OWN_CODE, Playtest, board_with, hold, in_menu, pick, play
from tests.support.playing import type_code as typed
from tests.support.rig import Rig, settings_with
from whackalight import START
from whackalight.arcade.effects import Logged
from whackalight.arcade.rewards import SwitchReward

OWN = {"arcade.code": OWN_CODE}
WRONG = [1, 1, 1, 1]
DOOR = {"rewards": [{"score": 2, "message": "Door 4711", "pin": 7, "active_low": True}]}


def battle():
    board = Playtest(
        "sandbox", seed=1, settings={"pins.start": "none", "sandbox.players": 2, **OWN}
    )
    board.tap(board.lamps[0])
    board.wait(10)
    return board


def log_of(board):
    return [effect.text for effect in board.effects if isinstance(effect, Logged)]


@pytest.mark.parametrize("start_too", [[], [START]])
@pytest.mark.parametrize("count", range(1, 5))
def test_jamming_its_buttons_does_not_shorten_the_code(count, start_too):
    for jammed in combinations(OWN_CODE, count):
        board = Playtest(settings=OWN, jammed=[*jammed, *start_too])
        assert hold(board, 1, 9).phase == "CodeLock"
        board.tap(*[digit for digit in OWN_CODE if digit not in jammed] or [1], START)
        board.wait(11)
        assert board.phase != "Menu"


def test_a_held_button_counts_on_and_shows_where_it_has_got_to():
    board = hold(Playtest(jammed=[2]), 1, 9)
    assert board.sign == ["Code?", "_ _ _ _", "For 2, hold 1"]
    board.press(9)
    seen = []
    for _ in range(3):
        seen.append((board.sign[1], board.lamps))
        board.wait(1)
    assert seen == [("* _ _ _", []), ("1 _ _ _", [1]), ("2 _ _ _", [2])]
    board.release(9)
    assert (board.sign[1], board.lamps) == ("* _ _ _", [])


def test_holding_the_last_button_does_not_try_every_digit():
    board = hold(Playtest(settings=OWN), 1, 9)
    board.tap(*OWN_CODE[:-1])
    assert hold(board, 1, seconds=8.5).phase == "Ready"


def test_quick_fingers_may_overlap():
    board = hold(Playtest(settings=OWN), 1, 9)
    for digit in OWN_CODE:
        board.press(digit)
    assert board.phase == "Menu"


def test_the_wait_grows_to_five_minutes_and_the_right_code_clears_it():
    board, waits = Playtest(settings=OWN), []
    for _ in range(10):
        in_menu(board, WRONG)
        waits.append(int(board.sign[1].split()[-2]) if board.sign[0] == "Wrong code" else 0)
        board.wait(waits[-1])
    assert waits == [0, 0, 15, 30, 60, 120, 240, 300, 300, 300]
    assert in_menu(board, OWN_CODE).phase == "Menu"
    board.tap(START)
    assert in_menu(board, WRONG).phase == "Ready"


def test_tries_during_the_wait_are_not_taken_and_do_not_lengthen_it():
    board = Playtest("whack", settings=OWN)
    for _ in range(3):
        in_menu(board, WRONG)
    board.tap(START)
    assert hold(board, 1, 9).sign == ["Wrong code", "Wait 10 s"]
    assert typed(board, OWN_CODE).phase == "Ready"
    assert in_menu(board, WRONG).phase == "Ready"
    assert in_menu(board, OWN_CODE).phase == "Menu"


@pytest.mark.parametrize("make", [lambda: Playtest(settings=OWN), battle])
def test_a_guess_counts_though_its_last_button_is_never_let_go(make):
    board = make()
    for _ in range(3):
        hold(board, 1, 9).tap(*WRONG[:-1])
        board.press(WRONG[-1])
        board.tap(START if board.phase == "CodeLock" else 5)
        board.release(WRONG[-1])
    in_menu(board, OWN_CODE)
    assert "3 wrong codes in a row. The next must wait 15 s." in log_of(board)
    assert board.phase in ("Ready", "Title", "Battling")


def test_a_broken_last_button_can_be_typed_on_the_last_free_try():
    board = Playtest(settings=OWN)
    for _ in range(2):
        in_menu(board, WRONG)
    assert typed(hold(board, 1, 9), OWN_CODE, broken=OWN_CODE[-1:]).phase == "Menu"
    board.tap(START)
    assert in_menu(board, OWN_CODE).phase == "Menu"


def test_games_go_on_during_the_wait_and_a_restart_clears_it():
    board = Playtest(settings=OWN)
    for _ in range(3):
        in_menu(board, WRONG)
    board.tap(START)
    assert play(board, 1).scores == [1]
    assert in_menu(Playtest(settings=OWN, kept=board.kept), OWN_CODE).phase == "Menu"


def test_wrong_codes_that_were_typed_to_end_a_game_count_too():
    board = battle()
    for _ in range(3):
        in_menu(board, WRONG)
    assert in_menu(board, OWN_CODE).phase == "Battling"
    assert on_the_panel(board) == ["Wrong code", "Wait 10 s"]
    board.wait(10)
    assert in_menu(board, OWN_CODE).phase != "Battling"


@pytest.mark.parametrize("dead", OWN_CODE)
def test_a_game_is_ended_by_the_whole_code_with_any_one_button_dead(dead):
    board = hold(battle(), 1, 9)
    board.tap(*(digit for digit in OWN_CODE if digit != dead))
    assert board.phase == "Battling"
    assert typed(hold(board, 1, 9), OWN_CODE, broken=[dead]).phase != "Battling"


@pytest.mark.parametrize(
    ("settings", "buttons", "is_own"),
    [
        ({}, [2, 8, 4, 6], False),
        (OWN, OWN_CODE, True),
        ({"grid": 4, **OWN}, [7, 2, 9, 5], True),
        ({**board_with((1, 3, 5, 7, 9)), "arcade.code": [3, 9, 5, 7]}, [3, 9, 5, 7], False),
    ],
)
def test_a_code_is_the_owners_only_if_the_manuals_buttons_do_not_type_it(settings, buttons, is_own):
    options = settings_with(settings).options
    assert (options.code_buttons, options.has_own_code) == (buttons, is_own)


def test_the_manuals_code_lists_and_gives_no_reward_but_prizes_are_still_earned():
    board = in_menu(Playtest(settings=DOOR))
    pick(board, "Test a reward")
    assert board.sign == ["Not yet", "Anyone knows this code. Set arcade.code."]
    board.tap(5, START)
    assert not [effect for effect in board.effects if isinstance(effect, SwitchReward)]
    play(board, 2)
    assert [effect for effect in board.effects if isinstance(effect, SwitchReward)]


def test_every_change_in_the_menu_is_logged():
    board = play(Playtest(settings=DOOR | OWN | {"player": "Zoë"}), 1)
    board.wait(31)
    in_menu(board, OWN_CODE)
    pick(board, "Difficulty", "Difficulty", "Games", "Duel", "Back")
    for rows in (["Test a reward", "1."], ["Remove a score", "Whack", "1."], ["New event"]):
        pick(board, *rows)
        board.tap(*board.lamps)
        board.tap(*[START] * (board.phase == "Pages"))
    assert [line.removeprefix("The operator menu ") for line in log_of(board)] == [
        "set easy to true.",
        "set easy to false.",
        'set hidden to ["duel"].',
        "gave reward 1.",
        'removed the score {"event": 1, "game": "whack", "rules": "", "lowest_wins": false, '
        '"player": "Zoë", "score": 1, "token": 1}.',
        "ended event 1.",
    ]


def test_the_daemon_writes_those_lines(caplog):
    with caplog.at_level(logging.INFO), Rig().running() as rig:
        rig.open_menu()
        rig.tap(8, 5)
    assert "The operator menu set easy to true." in caplog.messages
