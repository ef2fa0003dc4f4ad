"""What the panel shows between games, read from the letters that are drawn."""

import pytest

from tests.sign.tour import DOOR, example
from tests.support.letters import on_the_panel, watching_the_letters
from tests.support.playing import Playtest, in_menu, pick, play
from tests.support.rig import Rig
from whackalight import START
from whackalight.games import BUILT_IN

NOW_AND_LATER = ["Now: your initials", "Later: Sandbox Battle"]


def headlines(board, count):
    seen = []
    for _ in range(count):
        seen.append(on_the_panel(board)[0])
        board.wait(3)
    return seen


def labels_by_button(board):
    with watching_the_letters() as lines:
        assert board.picture
    return {
        3 * (top // 16 - 1) + (left + right) // 2 // 43 + 1: text
        for text, _, (left, top, right, _), *_ in lines
        if top >= 16 and not text.startswith("Best")
    }


def test_the_result_is_the_score_then_a_new_best_or_the_rank_then_the_reactions():
    board = play(Playtest(), 3)
    assert on_the_panel(board) == ["Game over!", "3", "#101", *NOW_AND_LATER]
    assert headlines(board, 4) == ["Game over!", "New best!", "Fastest hit", "Your number"]
    play(board, 2).wait(15)
    assert on_the_panel(board)[:4] == ["Your place", "2", "nd", "of 2"]


def test_a_losers_score_does_not_stand_under_the_name_of_the_winner():
    settings = {"player": "Ann", "sandbox.briefing": False, "sandbox.seconds": 10}
    board = Playtest("sandbox", settings=settings)
    board.tap(START)
    board.press(8)  # The box loses its sand on the spikes.
    board.wait(10.5)
    headline, *standings = on_the_panel(board)
    assert (headline.endswith(" wins!"), f"You {board.scores[0]}" in " ".join(standings)) == (
        True,
        True,
    )
    board.wait(3)
    assert on_the_panel(board)[:2] == ["Your score", str(board.scores[0])]


def test_while_the_middle_button_takes_initials_every_page_says_so():
    board = Playtest(seed=3, settings={"sandbox.briefing": False, "sandbox.seconds": 8})
    board.tap(5, START, 2)
    board.wait(8)
    for _ in range(10):
        assert on_the_panel(board)[-2:] == NOW_AND_LATER
        board.wait(1)
    board.tap(5)
    assert on_the_panel(board)[0] == "Sandbox Battle"
    assert on_the_panel(play(Playtest("whack"), 3))[-1] == "Press for initials"


def test_a_player_who_wins_is_named_only_once():
    settings = {"sandbox.players": 2, "sandbox.bots": [], "sandbox.briefing": False}
    board = Playtest("sandbox", settings=settings | {"player": "Ann", "sandbox.seconds": 10})
    board.tap(START)
    board.press(9)
    board.wait(10.5)
    shown = on_the_panel(board)
    assert (shown[:2], "Ann" in shown) == (["Player 1 wins!", str(board.scores[0])], False)


def test_the_pages_change_no_word_that_a_program_reads():
    board = play(Playtest(), 3)
    before = (board.phase, board.lamps, board.sign, board.hints)
    board.wait(9.9)
    assert (board.phase, board.lamps, board.sign, board.hints) == before


def test_a_reward_is_shown_large_first_and_for_ten_seconds_after_the_score():
    board, heights = play(Playtest(settings=DOOR), 1), []
    for _ in range(16):
        with watching_the_letters() as lines:
            assert board.picture
        heights += [line.ink.height for line in lines if "4711" in line.text] or [0]
        board.wait(1)
    assert heights == [14] * 2 + [0] * 3 + [14] * 10 + [0]


@pytest.mark.parametrize(("button", "then"), [(START, "Gap"), (2, "Title"), (5, "Initials")])
def test_no_press_acts_until_each_reward_has_had_two_seconds(button, then):
    rewards = [{"message": name} for name in ("Gum", "Lolly", "Teddy")]
    board = play(Playtest(settings={"rewards": rewards}), 1)
    for name in ("Gum", "Gum", "Lolly", "Lolly", "Teddy", "Teddy"):
        board.tap(button)
        assert (board.phase, on_the_panel(board)) == ("Over", ["Well done!", name])
        board.wait(1)
    board.tap(button)
    assert board.phase == then


def test_the_offer_of_initials_has_its_ten_seconds_after_the_rewards():
    board = play(Playtest(settings=DOOR), 1)
    board.wait(11.9)
    assert "Middle button: initials" in board.hints
    board.wait(0.1)
    assert "Middle button: initials" not in board.hints


def test_a_reward_comes_back_after_the_initials():
    board = play(Playtest(settings=DOOR), 1)
    board.wait(2)
    board.tap(5)
    board.wait(15)
    assert "4711" in on_the_panel(board)


def test_the_longest_reward_is_shown_whole():
    message = "Take this to the red tent by the gate and say the code: 4711"
    board = play(Playtest(settings={"rewards": [{"message": message}]}), 1)
    assert set(message.split()) <= set(" ".join(on_the_panel(board)).split())


@pytest.mark.parametrize(
    "options",
    [{}, {"jammed": [3]}, {"jammed": [START]}, {"settings": example("five")}],
    ids=["whole", "jam", "no start", "five buttons"],
)
def test_the_idle_sign_has_each_game_in_the_place_of_its_button(options):
    labels = labels_by_button(Playtest(**options))
    assert len(labels) >= (5 if "settings" in options else len(BUILT_IN))
    for button, label in labels.items():
        board = Playtest(**options)
        board.tap(button)
        if label == "Start":
            assert board.phase == "Gap"
        else:
            assert board.phase == "Title"
            assert label == "More" or board.sign[0].startswith(label)


@pytest.mark.parametrize("name", ["five", "twelve"])
def test_a_board_with_absent_cells_shows_no_warning(name):
    board = Playtest(settings=example(name))
    shown = on_the_panel(board) + on_the_panel(play(board, 1))
    assert not [line for line in shown if "⚠" in line or "needs" in line or "cells" in line]


@pytest.mark.parametrize("options", [{"game": "rush"}, {"settings": {"arcade.games": ["rush"]}}])
def test_a_board_with_one_game_idles_on_its_title_card(options):
    board = Playtest(**options)
    assert (board.phase, board.sign[0]) == ("Ready", "Press start")
    assert {*BUILT_IN["rush"].how_to_play.split(), "Rush"} <= {
        *" ".join(on_the_panel(board)).split()
    }


def test_the_idle_show_has_the_top_fives_in_turn():
    board = play(Playtest(settings={"rush.seconds": 5}), 2)
    board.wait(30)
    board.tap(3, START)
    board.wait(3)
    board.tap(*board.lamps)
    board.wait(40)
    pick(in_menu(board), "Idle show")
    board.tap(START)
    seen = []
    for _ in range(6):
        seen.append(on_the_panel(board)[0])
        board.wait(5)
    assert seen[0::2] == ["Press start"] * 3
    assert seen[1::2] == ["Whack-a-Light", "Rush", "Whack-a-Light"]


def test_without_the_idle_show_the_board_sleeps():
    with Rig().running() as rig:
        rig.wait(1)
        before = rig.wakes
        rig.wait(600)
        assert rig.wakes - before <= 22
