import json

import pytest

from tests.support.letters import on_the_panel
from tests.support.playing import Playtest
from whackalight import START, Picture
from whackalight.arcade.scene import Scene
from whackalight.games.sandbox.arena import Handling, Sandbox
from whackalight.games.sandbox.picture import draw_boxes
from whackalight.games.sandbox.sand import INSIDE
from whackalight.settings.load import load_settings
from whackalight.sign.render import render


def started(**rules):
    board = Playtest("sandbox", settings={f"sandbox.{key}": each for key, each in rules.items()})
    board.tap(START)
    return board


def test_the_card_and_the_countdown_come_first_and_change_nothing_in_the_battle():
    board, phases = started(seconds=5), []
    for _ in range(9):
        phases.append(board.phase)
        board.tap(6 if board.phase != "Battling" else 5)
        board.wait(1)
    assert phases == ["Briefing"] * 5 + ["Countdown"] * 3 + ["Battling"]
    board.wait(4)
    plain = started(seconds=5, briefing=False)
    plain.wait(5)
    assert (board.phase, board.hints[-1]) == ("Over", plain.hints[-1])
    assert board.game.humans[0].x.place == plain.game.humans[0].x.place


def test_start_skips_the_card_unless_it_was_only_doubled():
    board = started()
    board.tap(START)
    board.wait(1.5)
    assert board.phase == "Briefing"
    board.tap(START)
    assert on_the_panel(board) == ["3", "Chaser", "Dodger", "You", "Wanderer"]
    board.wait(3)
    assert board.phase == "Battling"


def test_each_player_is_shown_their_own_buttons():
    board = started(players=2)
    assert (board.sign, board.lamps) == (["Player 1", "1↑ 2→ 4← 7↓"], [1, 2, 4, 7])
    board.wait(3)
    assert (board.sign, board.lamps) == (["Player 2", "3↑ 6→ 8← 9↓"], [3, 6, 8, 9])


def test_with_two_players_the_result_and_the_table_credit_one_name():
    settings = {"player": "Ann", "sandbox.players": 2, "sandbox.seconds": 5}
    board = Playtest("sandbox", settings=settings)
    board.tap(START, 1)
    board.wait(14)
    (score,) = board.scores
    assert board.sign[0].endswith(f"! Ann scored {score}")
    assert board.sign[1] == f"Best: Ann {score}"


@pytest.mark.parametrize(
    ("header", "phase"), [("", "Briefing"), ("set sandbox.briefing false\n", "Battling")]
)
def test_a_script_is_briefed_as_a_player_is(command, tmp_path, header, phase):
    script = tmp_path / "a.script"
    script.write_text(f"{header}game sandbox\n0.1 tap start\n1 end\n")
    assert json.loads(command("replay", script, "--json")[1].splitlines()[-1])["phase"] == phase


def test_the_default_table_keeps_its_stored_key():
    assert [game.changed_rules for game in load_settings(game="sandbox").options.games] == [""]


def test_bots_that_coincide_can_all_be_named():
    boxes = [Sandbox(name, None, Handling(1, 1, 1), 10, 10, name) for name in ("C", "W", "D")]
    for box in boxes:
        box.sand = INSIDE
    labels = draw_boxes(boxes)[-3:]
    alone = [render(Scene(Picture([each]))).histogram()[255] for each in labels]
    assert render(Scene(Picture(labels))).histogram()[255] == sum(alone) > 0
