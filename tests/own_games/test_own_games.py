import re
from itertools import combinations
from pathlib import Path

import pytest

import whackalight
from tests.support.files import game_file
from tests.support.rig import Rig, settings_with
from whackalight import START, Cue
from whackalight.cli import main
from whackalight.commands import signals
from whackalight.errors import InputError
from whackalight.testing import Playtest
from whackalight.tv.glass import celebrates

DOCS = Path(__file__).parents[2] / "docs"
LIGHTS_OUT = DOCS / "examples/lights_out.py"
COPYCAT = DOCS / "examples/copycat.py"
TUG_OF_WAR = DOCS / "examples/tug_of_war.py"
NOUGHTS = DOCS / "examples/noughts.py"


def solution(lamps):
    def cross(cell):
        row, column = divmod(cell - 1, 3)
        return {n + 1 for n in range(9) if abs(n // 3 - row) + abs(n % 3 - column) <= 1}

    for presses in combinations(range(1, 10), 4):
        lit = set(lamps)
        for cell in presses:
            lit ^= cross(cell)
        if not lit:
            return presses
    raise AssertionError("no solution")


def test_lights_out_gets_scores_initials_and_sound_for_free():
    board = Playtest(settings={"arcade.games": ["whack", str(LIGHTS_OUT)]})
    board.tap(2)
    assert board.sign == ["Lights Out", "A press flips a cross. Turn them all off.", "Best: nobody"]
    board.tap(START)
    board.tap(*solution(board.lamps))
    assert (board.sign, board.scores) == (["Solved! 4 moves", "Best: Player 4 moves"], [4])
    assert board.sounds == [Cue.START, *[Cue.HIT] * 3, Cue.NEW_BEST]
    board.wait(1.5)
    board.tap(5, 1, 1, 5, 2, 5, 2, 5)
    assert board.sign == ["Lights Out", "> 1. ANN 4 moves"]


def test_the_tutorial_shows_what_new_writes_and_the_examples(tmp_path):
    assert main(["new", str(tmp_path / "mole")]) == 0
    shown = re.findall(r"```python\n(.*?)```", (DOCS / "own-game.md").read_text("utf-8"), re.S)
    files = [tmp_path / "mole.py", tmp_path / "test_mole.py", COPYCAT]
    assert shown == [file.read_text("utf-8") for file in files]


def test_a_memory_game_fits_in_40_lines(caplog):
    board = Playtest(COPYCAT)
    board.tap(START)
    for length in (1, 2, 3):
        board.wait(0.4)
        seen = []
        for _ in range(length):
            board.wait(0.7)
            seen += board.lamps
        board.tap(*seen)
    board.wait(5)
    board.tap(START)
    assert (board.scores, len(board.tones), caplog.text) == ([3], 10, "")
    game, _ = COPYCAT.read_text("utf-8").split("if __name__")
    assert len(game.strip().splitlines()) <= 40


def test_the_tug_of_war_has_a_winner(caplog):
    board = Playtest(TUG_OF_WAR)
    board.tap(START, 4, *[6] * 11)
    assert (board.sign, board.lamps, caplog.text) == (["Right wins!"], [6], "")
    with Rig(game=TUG_OF_WAR).running() as rig:
        rig.tap(START, *[4] * 10)
        assert rig.scene.sign == whackalight.Message("Left wins!")


def test_a_game_against_the_computer_celebrates_only_the_players_win(caplog):
    endings = {}
    for seed in range(12):
        with Rig(game=NOUGHTS, seed=seed).running() as rig:
            rig.tap(START)
            for cell in (5, 1, 2, 4, 3, 6, 7, 8, 9):
                if not rig.scene.ending:
                    rig.tap(cell)
                    rig.wait(0.7)
            rig.wait(3)
            endings[rig.scene.sign.headline] = celebrates(rig.scene)
    assert endings == {"You win!": True, "The Pi wins": False, "A draw": False}
    assert caplog.text == ""


def test_the_public_names_are_all_documented():
    page = (DOCS / "game-api.md").read_text("utf-8")
    assert [name for name in whackalight.__all__ if f"`{name}" not in page] == []
    assert [name for name in vars(whackalight.Game) if name[0] != "_" and name not in page] == []


def test_a_game_that_never_ends_is_ended(tmp_path):
    board = Playtest(game_file(tmp_path, "pass"))
    board.tap(START)
    board.wait(149)
    assert board.phase == "Playing"
    board.wait(1)
    assert board.phase == "Ready"


def test_a_rule_may_be_a_table_of_plain_values(tmp_path):
    lines = ["import dataclasses", "@dataclasses.dataclass(frozen=True)", "class Rules:"]
    lines += ["  x: object = setting({'a': 1.5, 'b': 'c'})", "rules = Rules()"]
    board = Playtest(game_file(tmp_path, "\n  ".join(lines)))
    board.tap(START)
    assert board.game.rules.x == {"a": 1.5, "b": "c"}


def test_a_game_may_reuse_its_list_of_shapes(tmp_path):
    body = (
        "shapes = []\n  def press(self, button): self.shapes.append(Box(0, 0, 9, 9))\n"
        "  def view(self): return View(Picture(self.shapes))"
    )
    with Rig(game=game_file(tmp_path, body)).running() as rig:
        rig.tap(START, 1)
        assert rig.board.oled.image().getbbox() == (0, 0, 9, 9)


def test_a_second_signal_breaks_an_endless_game(tmp_path, monkeypatch):
    monkeypatch.setattr(signals, "FORCE_AFTER_SECONDS", -1)
    body = "def start(self):\n    import signal\n    while True: signal.raise_signal(signal.SIGINT)"
    rig = Rig(game=game_file(tmp_path, body))
    with pytest.raises(KeyboardInterrupt), signals.stop_on_signals(), rig.running():
        rig.tap(START)
    assert rig.panel_is_blank


def test_a_strangers_home_is_just_a_missing_file():
    with pytest.raises(InputError, match="No such file"):
        settings_with(game="~nobody-here/mine.py")


def test_one_item_counts_as_a_list_of_one(tmp_path):
    board = Playtest(
        game_file(tmp_path, "def view(self): return View(Message('A', 'bc'), 5, 'de')")
    )
    board.tap(START)
    assert (board.sign, board.lamps, board.hints) == (["A", "bc"], [5], ["de"])


def test_a_fanfare_shows_the_end_of_a_game_with_no_score(tmp_path):
    board = Playtest(game_file(tmp_path, "def start(self): self.finish(None, SECOND)"))
    board.tap(START)
    assert (board.phase, board.sign, board.lamps, board.scores) == ("Over", ["Hi"], [1], [])


def test_the_playtest_refuses_a_mix_up():
    with pytest.raises(ValueError, match="in seconds"):
        Playtest().wait(whackalight.SECOND)
    with pytest.raises(ValueError, match="START"):
        Playtest().tap("start")
