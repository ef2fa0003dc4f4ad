"""Each slip is one edit to the game that `whackalight new mole` writes."""

import logging
import subprocess
import sys
from importlib.util import find_spec

import pytest

from whackalight import START
from whackalight.cli import main
from whackalight.testing import Playtest


@pytest.fixture
def mole(tmp_path):
    assert main(["new", str(tmp_path / "mole")]) == 0
    return tmp_path / "mole.py"


def edit(mole, old, new):
    """Return the place of the edit, as a message names it."""
    code = mole.read_text()
    mole.write_text(code.replace(old, new, 1))
    return f"mole.py, line {code[: code.index(old)].count(chr(10)) + 1}: "


def play_through(mole):
    board = Playtest(mole)
    board.tap(START)
    board.tap(*board.lamps)
    board.wait(21)
    return board


@pytest.mark.parametrize(
    ("old", "new", "cure"),
    [
        ("1.5), self.move)", "1.5), self.move())", "remove the brackets"),
        ("self.light = self.pick()", "self.move()", "calls itself without end"),
        ("Cue.HIT", "Cue.Hit", "Use one of: Cue.START, Cue.HIT, Cue.MISS,"),
        ("Cue.HIT", "Cue.WIN", "Cue.KNOCK, Cue.WINNER."),
        ("self.move()", "self.mvoe()", "Did you mean move?"),
        ("self.end)", "self.edn)", "Did you mean end?"),
        ("self.score += 1", "self.Score += 1", "Did you mean score?"),
        ("self.score += 1", "self.lives -= 1", "give self.lives a value in start"),
        ("self.move()", "move()", "write self.move."),
        ("self.move()", "slef.move()", "Did you mean self?"),
        ("if button ==", "if buton ==", "Did you mean button?"),
        ("seconds(20)", "secnods(20)", "Did you mean seconds?"),
        ("self.score = 0", "self.score = false", "Did you mean False?"),
        ("Scoreboard(", "ScoreBoard(", "Did you mean Scoreboard?"),
        ("Scoreboard,", "Scorebaord,", "Did you mean Scoreboard?"),
        ("from whackalight", "from wackalight", "Did you mean whackalight?"),
        ("self.score = 0", "import math; math.sqr(4)", "Did you mean sqrt?"),
        ("lamps=", "lamp=", "'lamp'. Did you mean lamps?"),
        ("lamps=", "on=", "It takes: sign, lamps, hints."),
        ("lamps=[self.light]", "1, 2, 3", "It takes: sign, lamps, hints."),
        ("finish(self.score)", "finish(scroe=1)", "Did you mean score?"),
        ("self.pick()", "self.roll(6)", "It takes: low, high."),
        ("self.pick()", "self.pick + 1", "needs brackets"),
        ("seconds(20)", "20", "Write seconds(20)"),
        ("seconds(1.5)", "1.5", "Write seconds(1.5)"),
        ("seconds(1.5)", "seconds(0,6)", "with a point and no comma"),
    ],
)
def test_an_error_has_its_line_and_its_cure(mole, old, new, cure):
    place = edit(mole, old, new)
    with pytest.raises(Exception, match=place) as raised:
        play_through(mole)
    said = "\n".join([str(raised.value), *getattr(raised.value, "__notes__", ())])
    assert cure in said


@pytest.mark.parametrize(
    ("old", "new", "cure"),
    [
        ("self.finish(self.score)", "self.finish", "without brackets: self.finish()"),
        ("self.score += 1", "self.move", "without brackets: self.move()"),
        ("self.score += 1", "self.score + 1", "use = or +="),
        ("self.score += 1", "self.score == 1", "use = or +="),
        ("self.score += 1", "self.scroe = 1", "nothing reads self.scroe. Did you mean score?"),
        ("button == self.light", 'button == "w"', "a button is a number"),
        ("button == self.light", '"5" == button', "a button is a number"),
        ("button != START", 'button in ("q", "w")', "a button is a number"),
    ],
)
def test_a_line_that_can_do_nothing_gets_a_warning(mole, caplog, old, new, cure):
    place = edit(mole, old, new)
    play_through(mole)
    [warning] = [each.message for each in caplog.records if each.levelno == logging.WARNING]
    assert place in warning
    assert cure in warning


@pytest.mark.parametrize(("phase", "name"), [('"waiting"', "waiting"), ("2", "2")])
def test_a_plain_phase_is_known_by_its_value(mole, phase, name):
    mole.write_text(mole.read_text().replace('"up"', phase))
    board = Playtest(mole)
    board.tap(START)
    assert board.phase == name


def run_beside(mole, *arguments):
    command = [sys.executable, *arguments]
    ran = subprocess.run(command, cwd=mole.parent, capture_output=True, text=True, input="")
    return ran.stdout + ran.stderr


def hide(mole, names):
    for name in names:
        mole.with_name(f"{name}.py").write_text("raise SystemExit('An old lesson ran.')")


def test_no_file_beside_the_game_hides_a_module_from_the_run_button(mole):
    hide(mole, [*filter(find_spec, sys.stdlib_module_names), "pygame", "gpiozero"])
    assert "No terminal" in run_beside(mole, "mole.py", "--terminal", "--state-dir", ".")


def test_nor_from_the_commands_that_new_prints(mole):
    hide(mole, ["random", "string", "queue", "json", "typing", "code"])
    mole.with_name("try.script").write_text("0 tap start\n")
    assert "Hit it!" in run_beside(
        mole, "-m", "whackalight", "replay", "try.script", "--game", mole
    )
    assert " passed" in run_beside(mole, "-P", "-m", "pytest", "test_mole.py")


def test_nor_when_the_game_has_imported_it_first(mole):
    mole.with_name("random.py").write_text("dice = 4")
    edit(mole, "from whackalight", "import random\nfrom whackalight")
    assert "No terminal" in run_beside(mole, "mole.py", "--terminal", "--state-dir", ".")


@pytest.mark.parametrize("code", ["from string import greet", "import string; string.greet()"])
def test_a_helper_with_the_name_of_one_of_pythons_modules_is_named(mole, code):
    mole.with_name("string.py").write_text("def greet(): pass")
    edit(mole, "self.score = 0", code)
    with pytest.raises((ImportError, AttributeError), match=r"Rename your string\.py"):
        play_through(mole)


def test_a_file_that_notepad_saved_as_text_is_pointed_out(mole, capsys):
    mole.rename(f"{mole}.txt")
    assert main(["sim", "--game", str(mole)]) == 2
    assert "saved it as mole.py.txt. Rename it" in capsys.readouterr().err


def test_a_file_with_no_option_before_it_gets_the_commands_own_usage(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["sim", "mole.py"])
    said = capsys.readouterr().err
    assert "[--game NAME]" in said
    assert "unrecognized arguments: mole.py" in said
