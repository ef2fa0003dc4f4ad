"""`new`, and the simulator's loop of saving a game and seeing what is wrong with it."""

import runpy

import pytest

from tests.support.files import game_file
from tests.support.rig import Rig
from whackalight import START
from whackalight.cli import main
from whackalight.settings.load import load_settings
from whackalight_sim.editing import EditLoop, catching_problems


@pytest.mark.parametrize(
    ("given", "name"),
    [("mole", "mole"), ("My Game.py", "my_game"), ("view", "view"), ("none", "none"), ("a_", "a_")],
)
def test_new_writes_a_game_that_passes_its_test(tmp_path, caplog, given, name):
    assert main(["new", str(tmp_path / given)]) == 0
    runpy.run_path(tmp_path / f"test_{name}.py")["test_each_hit_scores_until_the_time_is_up"]()
    assert caplog.text == ""


@pytest.mark.parametrize("existing", ["mole.py", "test_mole.py"])
def test_new_overwrites_nothing(tmp_path, capsys, existing):
    (tmp_path / existing).write_text("mine")
    assert main(["new", str(tmp_path / "mole")]) == 2
    assert {path.name: path.read_text() for path in tmp_path.glob("*.py")} == {existing: "mine"}
    assert "exists already" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["whack", "pins", "random", "test_x", "2048", "é", "", "x" * 300])
def test_new_refuses_a_name_that_would_not_work(tmp_path, monkeypatch, capsys, name):
    monkeypatch.chdir(tmp_path)
    assert (main(["new", name]), list(tmp_path.glob("*.py"))) == (2, [])
    assert "whackalight new my_" in capsys.readouterr().err


def test_new_names_a_folder_that_is_not_there(tmp_path, capsys):
    assert main(["new", str(tmp_path / "missing" / "mole")]) == 1
    assert "Cannot write" in capsys.readouterr().err


def test_each_save_loads_the_game_again_and_clears_its_error(tmp_path):
    path = game_file(tmp_path, "import time\n  def pressed(self, button): pass")
    rig = Rig(game=path)

    def notice():
        edits.look(0)
        edits.look(0)
        rig.wait(1)

    with catching_problems() as caught:
        edits = EditLoop(lambda load: load_settings([], str(path), load), caught)
        edits.settings = edits.load()
        first, second = caught.shown.splitlines()
        assert first == "mine.py, line 5: nothing calls pressed. Did you mean press?"
        assert second.startswith("mine.py, line 4: with time")
        with rig.running():
            edits.attach(rig.daemon)
            game_file(tmp_path, "def press(self, button)")
            notice()
            assert caught.shown.startswith("mine.py, line 4: SyntaxError")
            assert rig.daemon.loop.running
            path.unlink()
            notice()
            assert caught.shown.startswith("mine.py: No such file")
            game_file(tmp_path, "def press(self, button): print(1 / 0)")
            notice()
            assert (caught.shown, edits.reloaded, rig.daemon.loop.running) == ("", True, False)
        rig.settings = edits.settings
        edits.begin()
        with rig.running():
            edits.attach(rig.daemon)
            rig.tap(START, 1)
            notice()
            assert caught.shown == "mine.py, line 4: ZeroDivisionError: division by zero."
            assert not edits.reloaded
            (tmp_path / "helper.py").write_text("")
            notice()
            assert edits.reloaded
