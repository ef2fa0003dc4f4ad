"""All that each lobby screen tells the sign and the TV."""

import re

import pytest

from tests.sign.tour import SAVED_SJOELEN, example
from tests.support.files import game_file
from tests.support.playing import Playtest, hold, play, score
from tests.support.rig import Rig
from whackalight import SECOND, START, Grid, Message
from whackalight.api.scoring import Entry
from whackalight.api.shapes import button_map
from whackalight.arcade.effects import Fault, FaultChanged, InitialsEntered, Request
from whackalight.arcade.scene import Best, Ending, Figure, Key, KeyLook, Page, Stage, TopFive

TWO_GAMES = {"arcade.games": ["whack", "lock"], "whack.lives": 1, "player": "Ann"}
PRIZE = {"rewards": [{"message": "A hat"}]}


def board_with(settings=None, **more):
    return Playtest(settings=TWO_GAMES | (settings or {}), **more)


def pages_over(board, *waits):
    pages = []
    for wait in waits:
        board.wait(wait)
        pages.append(board.scene.page)
    return pages


def test_the_idle_scene_lists_the_games_by_their_buttons():
    scene = board_with().scene
    assert (scene.stage, scene.game, scene.title) == (Stage.IDLE, "whack", "Whack-a-Light")
    assert (scene.start_button, scene.start_is_lit) == (START, True)
    assert list(scene.hints) == ["Start: Whack-a-Light", "Buttons: more games"]
    games = [(each.title, each.button, each.table.game) for each in scene.games]
    assert games == [("Whack-a-Light", 1, "whack"), ("Lock Picker", 2, "lock")]
    assert [each.scoring.lowest_wins for each in scene.games] == [False, True]
    sign = scene.page.sign
    assert (sign.headline, sign.note, scene.page.hints) == ("Press start", "Best: nobody 0", ())
    assert sign.keys == (Key(1, "Whack-a-Light", KeyLook.CHOSEN), Key(2, "Lock Picker"))


def test_with_start_stuck_the_map_picks_out_the_button_that_stands_in():
    scene = board_with(jammed=[START]).scene
    start = Key(8, "Start", KeyLook.CHOSEN)
    assert scene.page.sign.keys == (start, Key(1, "Whack-a-Light"), Key(2, "Lock Picker"))
    assert scene.start_button == 8


def test_a_chosen_game_has_a_card_that_says_how_to_play_and_what_to_press():
    board, how = board_with(), "Marker in the zone? Press any button!"
    board.tap(2)
    scene = board.scene
    assert (scene.stage, scene.game, scene.start_is_lit) == (Stage.CHOSEN, "lock", True)
    assert board.hints == ["Start: play"]
    assert (scene.page.sign.lines, scene.page.hints) == (
        Message("Lock Picker", [how]).lines,
        ("Best: nobody", "Start: play"),
    )


def test_a_game_that_lacks_a_button_is_crossed_out_and_cannot_be_started():
    board = board_with({"arcade.games": ["whack", "sjoelen"]}, jammed=[4, 5, 6, 7, 8, 9])
    assert board.scene.page.sign.keys[1] == Key(2, "Sjoelen", KeyLook.CROSSED_OUT)
    needs = board.hints[-1]
    assert re.fullmatch(r"Sjoelen needs \d(, \d)*", needs)
    board.tap(2, START)
    assert (board.phase, board.hints[-1], board.scene.start_button) == ("Title", needs, None)
    assert not board.scene.start_is_lit


def test_a_new_best_shows_the_score_the_reward_the_cheer_and_the_reactions():
    board = play(board_with(PRIZE), 2)
    scene = board.scene
    assert (scene.stage, scene.best) == (Stage.FINISHED, Best("Ann", "2"))
    assert scene.ending == Ending(
        "Ann", "2", 1, 1, True, "", ("You win a prize!",), Entry("Ann", 2, 1)
    )
    assert pages_over(board, 0, 2)[0] == Page(Figure("Well done!", "A hat"))
    assert board.hints[:3] == ["Start: again", "1st of 1", "Middle button: initials"]
    result, reward, cheer, reactions = pages_over(board, 0, 3, 10, 3)
    assert result[:2] == (Figure("Game over!", "2", "#101"), ("Press for initials",))
    assert result.pointer == button_map(0, 0, [5], Grid(3), ())
    assert reward.sign == Figure("Well done!", "A hat")
    assert cheer == Page(Figure("New best!", "2", cheer=True), ("Start: again",))
    assert reactions.sign.headline == "Fastest hit"


def test_the_reactions_are_the_mean_and_the_fastest():
    board = board_with({"arcade.initials": False})
    board.tap(START)
    for reaction in (0.3, 0.2):
        while board.phase != "Lit":
            board.wait(0.01)
        board.wait(reaction)
        board.tap(*board.lamps)
    while board.phase != "Over":
        board.wait(0.1)
    assert board.hints[2] == "Mean 250, fastest 200 ms"
    assert pages_over(board, 6) == [
        Page(Figure("Fastest hit", "200 ms"), ("Mean 250 ms", "Start: again"))
    ]


def test_a_lesser_score_shows_its_place_with_the_best_below():
    board = play(play(board_with({"arcade.initials": False}), 2), 1)
    assert board.scene.ending == Ending("Ann", "1", 2, 2, False, "", (), Entry("Ann", 1, 2))
    assert pages_over(board, 0, 3) == [
        Page(Figure("Game over!", "1", "#102"), ("Start: again",)),
        Page(Figure("Your place", "2nd", "of 2"), ("Best: Ann 2", "Start: again")),
    ]


def test_initials_lead_to_the_top_five_with_the_players_row_picked_out():
    board = play(play(board_with(), 2), 1)
    board.wait(2)
    board.tap(5, 4, 1)
    board.wait(10)
    assert InitialsEntered("whack", "J", 1, 2) in board.effects
    assert board.sign == ["Whack-a-Light", "1. Ann 2", "> 2. J 1"]
    scene, rows = board.scene, (("Ann", "2"), ("J", "1"))
    assert scene.page == Page(TopFive("Whack-a-Light", rows, 2), ("Start: again",))
    assert (scene.stage, scene.ending.rank, board.hints) == (Stage.IDLE, 2, ["Start: again"])


def test_a_stray_press_leaves_the_offer_of_initials_open():
    board = play(board_with(), 1)
    board.wait(2)
    board.tap(2)
    assert (board.phase, board.hints) == ("Title", ["Start: play", "Middle button: initials"])
    board.tap(5)
    assert board.scene.stage == Stage.INITIALS


def test_with_the_middle_button_stuck_the_offer_names_another():
    assert "Button 1: initials" in play(board_with(jammed=[5]), 1).hints


def test_each_idle_minute_repaints_the_sign_and_checks_the_score_file():
    board = board_with()
    board.wait(59.999)
    assert board.effects == []
    board.wait(60.001)
    assert board.effects == [Request.REPAINT, Request.CHECK_FILE] * 2
    assert board.scene.minutes_idle == 2


def test_a_game_with_no_instructions_has_its_best_on_its_card(tmp_path):
    game = game_file(tmp_path, "title = 'Darts'\n  def press(self, button): self.finish(7)")
    page = Playtest(game).scene.page
    assert (page.sign.lines, page.hints) == (("Darts", "Best: nobody 0"), ("Start: play",))


def test_a_game_that_keeps_no_scores_has_no_best_on_its_card():
    assert Playtest("duel").scene.page.hints == ("Start: play",)


def test_games_that_share_the_last_button_take_turns_on_it():
    games = ["whack", "rush", "lock", "memory"]
    board, titles = board_with({"arcade.games": games, "arcade.left_out": [*range(3, 10)]}), []
    assert board.scene.page.sign.keys[1] == Key(2, "More")
    board.tap(1)
    for _ in range(4):
        board.tap(2)
        titles.append(board.scene.game)
    assert titles == ["rush", "lock", "memory", "rush"]


def test_the_map_says_so_if_start_resumes_a_saved_game():
    games, kept = {"arcade.games": ["sjoelen", "whack"]}, {"saved sjoelen": SAVED_SJOELEN}
    assert board_with(games, kept=kept).scene.page.hints == ("Start: saved game",)


def test_the_map_says_so_if_few_cells_have_a_table_of_their_own():
    assert board_with(jammed=[6, 7, 9]).scene.page.hints[-1] == "Table for 6 cells"


def test_without_the_idle_show_no_table_takes_a_turn():
    board = play(board_with(), 1)
    assert [page.sign.headline for page in pages_over(board, 30, 5)] == ["Press start"] * 2


def test_the_idle_show_lights_no_lamp_beside_the_one_that_stands_in_for_start():
    assert board_with({"arcade.attract": True}, jammed=[START]).lamps == [8]


def test_the_pointer_leaves_out_the_cells_that_a_board_lacks():
    scene = play(board_with(example("five")), 1).scene
    absent = {*range(1, 10)} - {*scene.setup.cells}
    assert scene.page.pointer in [button_map(0, 0, [n], Grid(3), absent) for n in scene.setup.cells]


def test_the_cell_that_stands_in_for_start_must_be_pressed_twice_while_initials_are_on_offer():
    board = board_with({"arcade.games": ["lock", "whack"]}, jammed=[START])
    board.tap(2)
    play(board, 1, start=8).wait(2)
    board.tap(8)
    assert (board.phase, board.scene.game) == ("Title", "whack")
    assert "Middle button: initials" in board.hints
    board.tap(8)
    assert board.phase == "Gap"


def test_the_button_for_initials_is_never_the_one_that_stands_in_for_start():
    board = board_with({"arcade.left_out": ["start", 3, 4, 6, 7, 8, 9, 2]})
    start = board.scene.start_button
    play(board, 1, start).wait(2)
    board.tap(*{1, 5} - {start})
    assert board.scene.stage == Stage.INITIALS


def test_typing_no_initials_leaves_the_name_alone():
    board = play(board_with(PRIZE), 1)
    board.wait(2)
    board.tap(5)
    board.wait(10)
    assert board.sign[1] == "> 1. Ann 1"
    headlines = [page.sign.headline for page in pages_over(board, 4.999, 0.001)]
    assert headlines == ["Whack-a-Light", "Well done!"]


def test_a_card_points_to_the_button_that_stands_in_for_start():
    board = board_with(jammed=[START])
    board.tap(2)
    page = board.scene.page
    assert (page.sign.headline, page.pointer) == ("Lock Picker", button_map(0, 0, [8], Grid(3), ()))
    assert page.hints[-2:] == ("Button 8: play", "Best: nobody")


def test_a_game_with_no_score_ends_on_its_own_hints_and_has_no_rank(tmp_path):
    body = (
        "def press(self, button): self.finish(winner='Ann')\n"
        "  def view(self): return View(Message('Done'), hints=['Thank you'])"
    )
    board = Playtest(game_file(tmp_path, body))
    board.tap(START, 1)
    assert board.scene.ending == Ending("Player", winner="Ann")
    assert board.scene.page.hints == ("Thank you",)


def test_a_board_whose_every_game_is_withdrawn_still_shows_the_first():
    scene = board_with({"arcade.games": ["sjoelen"]}, jammed=[4, 5, 6, 7, 8, 9]).scene
    assert (scene.game, scene.start_button) == ("sjoelen", None)


def test_the_map_gives_way_to_a_third_notice():
    shown = []
    with Rig(TWO_GAMES).running() as rig:
        for fault in (Fault.NOT_SAVING, Fault.NOT_RECORDING, Fault.SHUTDOWN_FAILED):
            rig.daemon.core.tell(FaultChanged(fault, present=True))
            shown.append(isinstance(rig.scene.page.sign, Message))
        assert (shown, rig.scene.page.hints[-1]) == ([False, False, True], "Start: play")


def test_the_board_wakes_to_end_an_offer_a_choice_and_a_hold_of_the_corners():
    with Rig(TWO_GAMES).running() as rig:

        def sleeps_for():
            return round((rig.daemon.core.due - rig.time) / SECOND)

        score(rig, 1)
        rig.wait(9.1)
        assert sleeps_for() == 1
        rig.wait(1)
        rig.tap(2)
        assert sleeps_for() == 10
        rig.board.press(1)
        rig.board.press(9)
        rig.wait(0.1)
        assert sleeps_for() == 5


def test_start_begins_no_game_while_the_operator_holds_the_corners():
    board = board_with()
    board.wait(1)
    board.press(3)
    board.press(7)
    board.tap(START)
    assert board.phase == "Ready"


def test_a_game_that_leaves_nothing_to_show_goes_back_to_ready(tmp_path):
    board = Playtest(game_file(tmp_path, "def press(self, button): self.finish()"))
    board.tap(START, 1)
    assert board.phase == "Ready"


def test_a_hold_of_the_corners_carries_on_when_the_result_lapses():
    board = play(board_with({"arcade.games": ["whack"]}, game="whack"), 1)
    board.wait(27)
    assert hold(board, 3, 7, seconds=5).phase == "CodeLock"


def test_the_top_fives_take_no_turn_unless_the_idle_show_is_on():
    board = play(board_with(), 1)
    board.wait(30)
    hold(board, 6, seconds=6).wait(0.1)  # Letting go makes the board look at its sign again.
    assert not isinstance(board.scene.page.sign, TopFive)


def test_one_working_cell_is_said_in_the_singular_and_cannot_type_initials():
    board = play(board_with(jammed=range(2, 10)), 1)
    assert [hint for hint in board.hints if "cell" in hint or "initials" in hint] == [
        "1st of 1 on 1 cell"
    ]
    board.wait(30)
    assert "Table for 1 cell" in board.hints


def test_the_button_for_initials_is_never_the_stand_in_for_start():
    settings = {"pins.start": "none", "arcade.games": ["whack"]}
    board = board_with(settings, jammed=[1, 3, 4, 5, 6, 8])
    assert board.lamps == [2]
    assert "Button 7: initials" in play(board, 1, start=2).hints


def test_a_withdrawn_game_names_only_the_buttons_that_it_needs_in_the_boards_numbers():
    board = board_with({"grid": 4, "arcade.games": ["whack", "sjoelen"]}, jammed=[6, 11])
    assert [hint for hint in board.hints if "needs" in hint] == ["Sjoelen needs 11"]


def test_after_its_fanfare_a_game_on_the_whole_grid_gives_the_lobby_its_numbers_back():
    board = Playtest("memory", settings={"grid": 4, "pins.start": "none"})
    board.tap(10)
    board.wait(1.5)
    board.tap(1 if board.game.sequence != [1] else 2)
    assert board.lamps == board.game.sequence
    board.wait(2)
    assert board.lamps == [10]


@pytest.mark.parametrize("faulty", [2, 6])
def test_a_button_that_keeps_pressing_itself_does_not_put_off_the_menu(faulty):
    board = board_with()
    board.press(3)
    board.press(7)
    for _ in range(4):
        board.wait(1)
        board.tap(faulty)
    board.wait(1)
    assert board.phase == "CodeLock"


def test_a_game_that_enters_no_table_ends_with_the_best_below_it():
    board = play(board_with({"arcade.initials": False}), 2)
    board.tap(START)
    while board.phase != "Over":
        board.wait(0.1)
    assert (board.scene.ending.rank, board.scene.page.hints[0]) == (0, "Best: Ann 2")


def test_a_score_below_the_leaders_is_still_the_endings_entry():
    board = board_with({"arcade.initials": False})
    for points in [2] * 10 + [1]:
        play(board, points)
    assert (board.scene.ending.rank, board.scene.ending.entry.score) == (11, 1)


def test_a_chosen_game_that_has_moved_is_not_offered_as_another():
    assert board_with(jammed=[1]).hints[1:] == ["Start: Whack-a-Light", "Buttons: more games"]


def test_a_card_with_no_instructions_says_that_few_cells_have_a_table_of_their_own(tmp_path):
    game = game_file(tmp_path, "def press(self, button): self.finish(self.random_cell())")
    assert "Table for 2 cells" in Playtest(game, jammed=range(3, 10)).scene.page.hints


def test_the_last_of_many_prizes_is_seen_before_the_result_lapses():
    board = play(board_with({"rewards": [{"message": f"Prize {n}"} for n in range(16)]}), 1)
    *_, last_prize, score = pages_over(board, 31, 3)
    assert (last_prize.sign, score.sign) == (
        Figure("Well done!", "Prize 15"),
        Figure("Game over!", "1", "#101"),
    )


def test_the_start_at_time_zero_that_begins_a_recording_counts_whatever_is_held():
    board = board_with()
    for button in (3, 7, START):
        board.press(button)
    board.wait(0.05)
    assert board.phase == "Gap"


def test_a_game_on_the_whole_grid_names_the_button_that_it_lacks(tmp_path):
    body = (
        "whole_grid = True\n"
        "  @classmethod\n"
        "  def playable_with(cls, rules, grid, buttons): return 7 in buttons"
    )
    board = Playtest(game_file(tmp_path, body), settings={"grid": 4}, jammed=[7])
    assert board.hints[-1] == "Mine needs 7"


def test_a_result_that_names_nobody_has_no_name_beside_its_figure(tmp_path):
    body = (
        "def press(self, button): self.finish(3)\n"
        "  def view(self): return View(self.result(named=False))"
    )
    board = Playtest(game_file(tmp_path, body), settings={"player": "Ann"})
    board.tap(START, 1)
    assert board.scene.page.sign == Figure("Game over!", "3", "#101")


def test_a_stray_start_does_not_put_off_the_menu():
    board = play(board_with(jammed=[START]), 1, start=8)
    board.press(3)
    board.press(7)
    board.wait(3)
    board.tap(8)
    assert board.phase == "Title"
    board.wait(2.1)
    assert board.phase == "CodeLock"


def test_a_result_that_names_somebody_else_keeps_that_name_and_its_own_hints(tmp_path):
    (path := tmp_path / "pair.py").write_text(
        "from whackalight import *\nclass Pair(Game):\n"
        "  scoring = Scoring(ranked=False)\n"
        "  def press(self, button): self.finish(7)\n"
        "  def view(self): return View(Result('Done', '7', '', 'Left'), hints=['Shake hands'])"
    )
    board = Playtest(path)
    board.tap(START, 1)
    assert board.scene.page == Page(Figure("Done", "7", "Left"), ("Shake hands",))
