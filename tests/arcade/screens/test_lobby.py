import pytest

from tests.support.playing import Playtest, play
from whackalight import START


def test_each_grid_button_stands_for_a_game_and_start_plays_it():
    board = Playtest(settings={"arcade.games": ["whack", "Rush", "lock"]})
    assert board.hints[0] == "Start: Whack-a-Light"
    board.tap(3)
    assert board.sign == ["Lock Picker", "Marker in the zone? Press any button!", "Best: nobody"]
    board.tap(9, START)
    assert board.phase == "Picking"


def test_a_choice_lapses_after_ten_seconds():
    board = Playtest()
    board.tap(2)
    board.wait(9.999)
    assert board.phase == "Title"
    board.wait(0.001)
    board.tap(START)
    assert board.phase == "Gap"


@pytest.mark.parametrize(("wait", "phase"), [(29.999, "Countdown"), (30, "Gap")])
def test_start_replays_a_game_for_thirty_seconds(wait, phase):
    board = Playtest()
    board.tap(3, START)
    board.wait(33 + wait)
    board.tap(START)
    assert board.phase == phase


def test_a_fixed_board_offers_nothing_else():
    board = Playtest("lock")
    board.tap(1, 3)
    assert (board.phase, board.hints) == ("Ready", ["Start: Lock Picker"])


def test_late_slaps_are_absorbed():
    board = play(Playtest(), 1)
    board.wait(1.499)
    board.tap(2, 5)
    assert board.phase == "Over"
    board.wait(0.001)
    board.tap(2)
    assert board.phase == "Title"


def test_a_tie_goes_to_the_earlier_score_and_each_may_sign_their_name():
    board, offers = Playtest(), []
    for score in (2, 2, 3, 2, 2, 2):
        play(board, score)
        offers.append((board.hints[1], "initials" in board.hints[2]))
    ranks = ["1st of 1", "2nd of 2", "1st of 3", "4th of 4", "5th of 5", "6th of 6"]
    assert offers == list(zip(ranks, [True] * 6, strict=True))


def at_initials(**settings):
    board = play(Playtest(settings=settings), 2)
    board.wait(2)
    assert board.lamps == []
    board.tap(5)
    return board


def test_initials_rename_that_one_score_and_never_the_next_player():
    board = at_initials()
    board.tap(9)
    assert board.lamps == [1, 2, 3, 9]
    board.tap(2, 1, 1, 9, 3, 1, 7, 5, 3, 2, 2)  # Z, A, erase, think again, O, E
    board.tap(5)
    assert board.sign == ["Whack-a-Light", "> 1. ZOE 2"]
    assert play(board, 1).sign == ["Game over! Player scored 1", "Best: ZOE 2"]


def test_ten_quiet_seconds_keep_what_was_typed():
    board = at_initials()
    board.tap(4, 1)
    board.wait(10)
    assert board.sign[1] == "> 1. J 2"


def test_start_keeps_the_initials_and_plays_again():
    board = at_initials()
    board.tap(4, 1)
    assert play(board, 0).sign[1] == "Best: J 2"


def test_after_ten_seconds_or_with_initials_off_five_is_a_game():
    assert at_initials(**{"arcade.initials": False}).phase == "Title"
    board = play(Playtest(), 2)
    board.wait(10)
    board.tap(5)
    assert board.phase == "Title"


def test_the_idle_sign_drifts_and_a_press_brings_it_back():
    board = Playtest()
    pictures = [board.picture]
    for _ in range(8):
        board.wait(60)
        pictures.append(board.picture)
    assert len({picture.tobytes() for picture in pictures}) == 9
    assert len({picture.histogram()[0] for picture in pictures}) == 1  # nothing left the glass
    board.tap(9)
    assert board.picture == pictures[0]


def test_attract_lamps_are_a_setting():
    quiet, showy, seen = Playtest(), Playtest(settings={"arcade.attract": True}), set()
    for _ in range(8):
        quiet.wait(0.5)
        showy.wait(0.5)
        assert (quiet.lamps, len(showy.lamps)) == ([], 1)
        seen.update(showy.lamps)
    assert len(seen) == 8


def test_a_button_closed_for_ten_seconds_is_named_until_it_opens():
    board = Playtest("whack")
    board.press(3)
    board.wait(9.999)
    assert "⚠ Stuck: 3" not in board.hints
    board.wait(0.001)
    assert board.hints[0] == "⚠ Stuck: 3"
    board.release(3)
    assert "⚠ Stuck: 3" not in board.hints


def test_a_long_hold_in_a_game_of_holds_is_no_jam():
    board = Playtest("sandbox")
    board.tap(START)
    board.press(2)
    while not board.scores:
        board.wait(1)
    assert "⚠ Stuck: 2" not in board.hints
    board.wait(10)
    assert "⚠ Stuck: 2" in board.hints


def test_with_start_stuck_a_sound_grid_button_stands_in():
    board = Playtest(jammed=[START, 8])
    assert (board.hints[:2], board.lamps) == (["⚠ Stuck: start, 8", "Button 6: Whack-a-Light"], [6])
    assert play(board, 3, start=6).scores == [3]


@pytest.mark.parametrize(
    "fault", [{"jammed": [START]}, {"settings": {"arcade.left_out": ["Start"]}}]
)
def test_the_stand_in_is_lit_wherever_it_would_start_a_game(fault):
    board = Playtest(**fault)
    board.tap(1)
    assert (board.phase, board.lamps) == ("Title", [8])
    assert play(board, 1, start=8).lamps == []  # a late slap would be ignored
    board.wait(1.5)
    assert board.lamps == [8]
    board.tap(5)
    assert board.hints[-1] == "Wait: keep"
    board.wait(10)
    assert (board.phase, board.lamps) == ("Leaders", [8])


@pytest.mark.parametrize(
    ("fault", "moved"),
    [
        ({"jammed": [3]}, {8: "Rush"}),
        ({"settings": {"arcade.left_out": [2, 6]}}, {8: "Lock Picker"}),
        ({"jammed": [START, 3]}, {9: "Rush"}),
    ],
)
def test_a_game_whose_button_cannot_be_used_moves_to_a_spare(fault, moved):
    for button, title in moved.items():
        board = Playtest(**fault)
        assert f"Button {button}: {title}" in board.hints
        board.tap(button)
        assert board.sign[0] == title


def test_attract_lamps_never_invite_a_press_that_is_ignored():
    board, seen = Playtest(settings={"arcade.attract": True, "arcade.left_out": [6]}), set()
    for _ in range(8):
        board.wait(0.5)
        seen.update(board.lamps)
    assert seen == {1, 2, 3, 4, 7, 8, 9}


@pytest.mark.parametrize(("taps", "jams"), [((1, START), True), ((START,), False)])
def test_a_button_still_closed_from_a_game_of_holds_is_out_of_the_next_draw(taps, jams):
    board = Playtest(settings={"sandbox.seconds": 20})
    board.tap(5, START)
    board.press(8)
    board.wait(30)
    board.tap(*taps)
    assert (8 not in board.game.usable) is jams
    board.release(8)
    board.wait(0.1)
    assert 8 in board.game.usable


def test_a_cell_that_is_left_out_costs_no_life():
    board = Playtest(seed=4711, settings={"arcade.left_out": [7]})
    board.tap(START)
    board.wait(1.2)
    board.tap(7)
    assert board.phase == "Lit"


@pytest.mark.parametrize(("held", "best"), [(2, "Player 9"), (3, "nobody 0")])
def test_holding_buttons_out_of_the_draw_wins_no_place_in_the_usual_table(held, best):
    board = Playtest("rush")
    for button in range(2, 2 + held):
        board.press(button)
    board.wait(9)
    board.tap(START)
    board.wait(3)
    for _ in range(9):
        board.tap(*board.lamps)
    for button in range(2, 2 + held):
        board.release(button)
    board.wait(60)
    assert (board.scores, board.sign[1]) == ([9], f"Best: {best}")


def test_the_sign_says_when_few_cells_have_a_table_of_their_own():
    board = Playtest(jammed=[6, 7, 9])
    assert "Table for 6 cells" in board.hints
    assert "1st of 1 on 6 cells" in play(board, 1).hints


def test_a_game_that_picks_no_cells_keeps_its_table_whatever_is_out():
    board = Playtest("sandbox", jammed=[6, 7, 9])
    board.tap(START, 2)
    board.wait(69)
    for button in (6, 7, 9):
        board.release(button)
    board.wait(30)
    assert board.sign[1] == f"Best: Player {board.scores[0]}"
