"""Boards whose buttons are out, or were never there."""

import json
from pathlib import Path

import pytest

from tests.support.playing import Playtest, hold, pick, play
from tests.support.rig import Rig
from whackalight import START
from whackalight_sim.demo import Demo

LINES = [line for line in range(28) if line != 21]
BOARDS = {
    4: (3, [2, 4, 6, 8]),
    5: (3, [1, 3, 5, 7, 9]),
    7: (3, [1, 2, 4, 5, 6, 8, 9]),
    12: (4, range(1, 13)),
    13: (4, [*range(1, 13), 14]),
}


def board_of(count, **more):
    size, cells = BOARDS[count]
    lines = iter(LINES)
    pins = {
        f"pins.{key}": [next(lines) if cell in cells else "none" for cell in range(1, size**2 + 1)]
        for key in ("lamps", "buttons")
    }
    return {"grid": size, "display.driver": "none", "pins.buzzer": "none", **pins, **more}


@pytest.mark.parametrize("count", BOARDS)
@pytest.mark.parametrize("start", [21, "none"])
def test_a_smaller_board_is_whole_and_every_game_on_offer_is_reached(count, start):
    short = {"sjoelen.discs": 4, "rush.seconds": 5, "sandbox.seconds": 5, "pins.start": start}
    with Rig(board_of(count, **short)).running() as rig:
        offered = {game.table.game for game in rig.scene.games}
        assert not any("⚠" in hint or "needs" in hint or "Table" in hint for hint in rig.hints)
        assert ("sjoelen" in offered, offered >= {"whack", "lock", "rush"}) == (count > 7, True)
        idle = rig.scene
        for game in idle.games:
            for _ in offered:
                if (rig.scene.game, rig.phase) != (game.table.game, "Title"):
                    rig.tap(game.button)
            assert rig.scene.game == game.table.game
        rig.wait(10)
        rig.tap(idle.start_button)
        rig.hit(8)
        rig.lose()
        (table,) = rig.daemon.core.records.tables
        assert rig.sign[0] == "Game over! Player scored 8"
        assert table.rules.endswith(f"cells={count}")


@pytest.mark.parametrize(
    ("count", "start", "corners", "code"),
    [
        (4, 21, (2, 8), (2, 8, 4, 6)),
        (4, "none", (2, 6), (2, 8, 4, 6)),
        (5, 21, (1, 9), (3, 9, 5, 7)),
        (5, "none", (3, 7), (3, 9, 5, 7)),
        (7, "none", (1, 9), (2, 8, 4, 6)),
    ],
)
def test_a_smaller_board_has_an_operator_menu(count, start, corners, code):
    board = hold(Playtest(settings=board_of(count, **{"pins.start": start})), *corners)
    board.tap(*code)
    _, select, down = board.lamps
    for _ in range(20):
        if not any(line.startswith("> Sound") for line in board.sign):
            board.tap(down)
    board.tap(select)
    assert board.kept["choices"]["sound"] is False


def test_a_smaller_boards_recording_replays_without_its_settings(tmp_path, command):
    with Rig(board_of(5, **{"pins.start": "none"}), "whack").running(record=tmp_path) as rig:
        rig.daemon.loop.hooks.insert(0, Demo(rig.board, rig.daemon.core, 1))
        rig.wait(20)
        rig.daemon.loop.hooks.pop(0)
        rig.lose()
        last = rig.sign
    script = min(Path(tmp_path).glob("*.script"))
    assert json.loads(command("replay", script, "--json")[1].splitlines()[-1])["sign"] == last


def test_the_start_lamp_is_lit_whenever_start_would_begin_a_game():
    with Rig({"pins.start_lamp": 7}).running() as rig:
        assert rig.lamps == [START]
        rig.tap(START)
        assert rig.lamps == []
        rig.lose()
        assert rig.lamps == [START]
        rig.open_menu()
        assert START not in rig.lamps


@pytest.mark.parametrize(
    ("game", "button", "out", "needs"),
    [("Sjoelen", 4, [8], "8"), ("Sandbox Battle", 5, [1, 2, 3], "1, 2, 3")],
)
def test_a_game_whose_buttons_are_out_is_withdrawn_and_the_sign_says_why(game, button, out, needs):
    board = Playtest(jammed=out)
    board.tap(button, START)
    assert (board.phase, f"{game} needs {needs}" in board.hints) == ("Title", True)
    for each in out:
        board.release(each)
    board.tap(START)
    assert board.game.title == game


def test_best_rank_and_table_agree_when_cells_jam_in_mid_game():
    board = Playtest("rush")
    for hits, jams in ((3, ()), (2, (7, 8, 9)), (9, (7, 8, 9))):
        board.tap(START)
        for cell in jams:
            board.press(cell)
        board.wait(11)
        for _ in range(hits):
            board.tap(*board.lamps)
        board.wait(22)
        assert board.sign[1] == f"Best: Player {hits}"
        assert any(hint.startswith("1st of") for hint in board.hints)
        for cell in jams:
            board.release(cell)
    board.wait(30)
    assert board.sign[1] == "Best: Player 3"


def test_a_choice_that_would_leave_out_too_much_is_not_followed():
    board = Playtest(kept={"choices": {"left_out": list(range(10))}})
    assert play(board, 2).scores == [2]


def test_a_line_that_keeps_pressing_itself_is_ignored_until_the_menu_closes():
    board = Playtest()
    board.press(1)
    board.press(9)
    for _ in range(6):
        board.wait(0.9)
        board.tap(START)
    board.release(1)
    board.release(9)
    board.tap(2, START, 8, 4, 6, START)
    assert (board.phase, board.hints[0], board.kept) == ("Menu", "⚠ Ignoring: start", {})
    pick(board, "Back")
    board.tap(START)
    assert board.phase == "Gap"
