"""Waiting, pitches, chance and winners, and games that have their own uses for those names."""

import re
from random import Random

import pytest

from tests.support.files import game_file, saved
from tests.support.rig import Rig, settings_with
from whackalight import START, Cue
from whackalight.cli import main
from whackalight.testing import Playtest


def begun(folder, *lines, **options):
    board = Playtest(game_file(folder, "\n  ".join(lines)), **options)
    board.tap(START)
    return board


def test_actions_come_on_time_and_in_order(tmp_path):
    board = begun(
        tmp_path,
        "def note(self, word): self.notes.append((word, self.time / SECOND))",
        "def press(self, button): self.note('press')",
        "def start(self):",
        "  self.notes = []",
        "  for wait, word in (2, 'c'), (0.25, 'a'), (0.25, 'b'), (0, 'now'):",
        "    self.after(wait * SECOND, self.note, word)",
    )
    assert board.game.notes == [("now", 0)]
    board.wait(2)
    board.tap(1)
    assert board.game.notes[1:] == [("a", 0.25), ("b", 0.25), ("c", 2), ("press", 2)]


@pytest.mark.parametrize(
    ("call", "done"),
    [("cancel(self.a)", "b"), ("cancel()", ""), ("finish(1)", ""), ("time", "aab")],
)
def test_an_action_can_be_cancelled_and_none_outlives_the_game(tmp_path, call, done):
    board = begun(
        tmp_path,
        "done = ''",
        "def a(self): self.done += 'a'",
        "def b(self): self.done += 'b'",
        "def start(self): [self.after(SECOND, each) for each in (self.a, self.a, self.b)]",
        f"def press(self, button): self.{call}",
    )
    board.tap(1)
    board.wait(2)
    assert board.game.done == done


def test_after_and_next_wake_work_side_by_side(tmp_path):
    board = begun(
        tmp_path,
        "def start(self): self.deltas = []; self.after(seconds(0.05), self.finish, 1)",
        "def next_wake(self): return seconds(0.02)",
        "def advance(self, delta): self.deltas.append(delta // MILLISECOND)",
    )
    board.wait(1)
    assert (board.game.deltas, board.scores) == ([20, 20, 10], [1])


def test_all_chance_is_drawn_from_random(tmp_path):
    game = begun(tmp_path, "pass", seed=7, jammed=[1]).game
    r = Random(7).random
    assert game.pick() == 2 + int(8 * r())
    assert game.pick("abc") == "abc"[int(3 * r())]
    assert game.pick({"z", "y", "x"}) == "xyz"[int(3 * r())]
    assert game.roll(-1, 4) == -1 + int(6 * r())
    left = [1, 2, 3, 4]
    assert game.shuffled(range(1, 5)) == [left.pop(int(count * r())) for count in (4, 3, 2, 1)]
    assert game.random() == r()


TUNE = "def press(self, b): self.tone(440, SECOND); self.tone(0, SECOND); self.tone(880.2, SECOND)"


def test_tones_play_in_turn_on_the_buzzer(tmp_path):
    with Rig(game=game_file(tmp_path, TUNE)).running() as rig:
        rig.tap(START, 1)
        heard = []
        for _ in range(4):
            heard.append(rig.board.speaker.hertz)
            rig.wait(1)
    assert heard == [440, 0, 880, 0]


@pytest.mark.parametrize("sound", [True, False])
def test_a_playtest_lists_tones_apart_from_sounds(tmp_path, sound):
    board = begun(tmp_path, TUNE, settings={"arcade.sound": sound})
    board.tap(1)
    assert board.sounds == [Cue.START] * sound
    assert board.tones == [(440, 1), (0, 1), (880, 1)] * sound


@pytest.mark.parametrize("score", [None, 3])
def test_a_game_can_have_a_winner_and_no_table(tmp_path, score):
    board = begun(
        tmp_path,
        "scoring = Scoring(ranked=False)",
        f"def press(self, button): self.finish({score}, winner='Ann')",
        "def view(self): return View(self.result(named=False))",
    )
    board.tap(1)
    assert (board.winners, board.scores, board.sounds[-1]) == (["Ann"], [], Cue.WINNER)
    assert (board.phase, board.sign[0]) == ("Over", "Ann wins! 3" if score else "Ann wins!")
    board.wait(30)
    assert "Best" not in str(board.sign)


NEW_NAMES = ["after", "cancel", "pick", "roll", "shuffled", "tone", "winner", "playable_with"]


@pytest.mark.parametrize("name", [*NEW_NAMES, "_cues", "_outcome"])
@pytest.mark.parametrize(
    "own",
    [
        "def {}(self, *any): CALLS.append(any)",
        "@classmethod\n  def {}(cls, *any): CALLS.append(any)",
        "@staticmethod\n  def {}(a, b, c): CALLS.append(a)",
        "{} = 5",
        "def start(self): self.{} = 'mine'",
    ],
)
def test_a_game_may_have_its_own_use_for_a_name(tmp_path, name, own):
    calls = "global CALLS; CALLS = calls = []"
    board = begun(tmp_path, calls, own.format(name), "def press(self, b): self.finish(b)")
    board.tap(4)
    board.wait(60)
    assert (board.scores, board.winners, board.game.calls) == ([4], [], [])


def test_a_game_that_needs_a_button_is_withdrawn_without_it(tmp_path):
    needs = "@classmethod\n  def playable_with(cls, rules, grid, buttons): return 5 in buttons"
    assert begun(tmp_path, needs, jammed=[4]).game
    assert begun(tmp_path, needs, jammed=[5]).game is None


def test_a_star_import_brings_every_public_name():
    exec("from whackalight import *", names := {})
    assert {"Game", "Coloured", "button_map", "phrase", "play"} <= names.keys()


def namesake(folder, name):
    rules = "import dataclasses\n  @dataclasses.dataclass\n  class Rules: prize: int = 70"
    body = f"{rules}\n  rules = Rules()\n  def press(self, b): self.finish(self.rules.prize)"
    return game_file(folder, body).rename(folder / f"{name}.py")


@pytest.mark.parametrize("name", ["duel", "memory"])
def test_a_game_with_a_built_in_name_keeps_its_settings_and_recordings(tmp_path, capsys, name):
    path, values = namesake(tmp_path, name), {f"{name}.prize": 71}
    with Rig(values, path).running(scores=tmp_path / "s.db", record=tmp_path) as rig:
        rig.tap(START, 1)
    assert saved(tmp_path / "s.db") == [71]
    assert main(["replay", str(next(tmp_path.glob("*.script"))), "--game", str(path)]) == 0
    assert re.search(rf"{name} +Over", capsys.readouterr().out)

    values["arcade.games"] = ["whack", str(path)]
    assert settings_with(values).options.games[1].rules.prize == 71
    assert settings_with(values, name).options.games[0].built_in


def test_the_built_in_game_shares_no_table_with_its_namesake(tmp_path):
    scores = tmp_path / "s.db"
    with Rig(game=namesake(tmp_path, "memory")).running(scores=scores) as rig:
        rig.tap(START, 1)
        assert [name.rules for name in rig.daemon.core.records.tables] == [""]
    with Rig(game="memory").running(scores=scores) as rig:
        assert rig.scene.best is None
    with Rig(game=tmp_path / "memory.py").running(scores=scores) as rig:
        assert rig.scene.best.score == "70"
