"""What the language changes on a board, and all that it must leave alone."""

import json
from copy import deepcopy

import pytest
from PIL import Image

from tests.support.files import game_file
from tests.support.letters import on_the_panel
from tests.support.playing import Playtest, play
from tests.support.rig import Rig
from tests.support.tv_scenes import heard_from
from whackalight import START
from whackalight.arcade.effects import Event, Recording
from whackalight.commands.test_board import Narrator
from whackalight.errors import InputError
from whackalight.events.follow import Heard
from whackalight.events.messages import event_message
from whackalight.games import BUILT_IN
from whackalight.scripts.write import script_of
from whackalight.tv.show import Show
from whackalight.tv.still import MemorySurface

GERMAN = {"language": "de"}
SHORT = {"sjoelen.discs": 4, "sandbox.seconds": 5, "rush.seconds": 5, "duel.points": 1}


def test_the_sign_speaks_the_language():
    board = Playtest("whack", settings={"language": " DE "})
    assert board.sign == ["Drück Start", "Rekord: 0"]
    board.tap(START)
    assert board.sign == ["Runde 1", "Punkte 0  Leben 3"]
    assert on_the_panel(board)[:2] == ["Runde 1", "Punkte"]


@pytest.mark.parametrize(
    ("settings", "cure"),
    [
        ({"language": "german"}, 'must be one of "en", .*"de"'),
        ({"language": 1}, "must be one of"),
        ({"language.code": "de"}, 'Write language = "de"'),
        ({"arcade.language": "de"}, "above the first"),
    ],
)
def test_a_wrong_setting_is_explained(settings, cure):
    with pytest.raises(InputError, match=cure):
        Playtest(settings=settings)


def all_that_lasts(game, language):
    board, moments = Playtest(game, seed=7, settings={"language": language, **SHORT}), []
    board.tap(START)
    for turn in range(60):
        board.press(button := (board.lamps or [8])[turn % 2 - 1])
        board.wait(0.3)
        board.release(button)
        board.wait(0.2)
        moments.append((board.phase, board.lamps))
    board.wait(200)
    effects = board.effects
    events = [event_message(each) for each in effects if isinstance(each, Event)]
    scripts = [script_of(each) for each in effects if isinstance(each, Recording)]
    assert scripts
    return json.dumps([moments, events, scripts, board.kept]), repr(effects)


@pytest.mark.parametrize("game", BUILT_IN)
def test_phases_events_recordings_and_scores_are_those_of_an_english_board(game):
    assert all_that_lasts(game, "fr") == all_that_lasts(game, "en")


@pytest.mark.parametrize("text", ["Score", "Game over!", "{score} 1.5 {"])
def test_a_name_and_a_reward_are_shown_as_written(text):
    board = play(Playtest(settings=GERMAN | {"player": text, "rewards": [{"message": text}]}), 1)
    assert board.sign == [f"Spiel vorbei! {text} schafft 1", f"Rekord: {text} 1"]
    assert text in " ".join(on_the_panel(board))


def test_the_default_name_stays_english():
    assert play(Playtest(settings=GERMAN), 1).sign[1] == "Rekord: Player 1"


@pytest.mark.parametrize(
    ("code", "initials", "refused"),
    [("nl", "KUT", True), ("nl", "ASS", True), ("en", "KUT", False), ("fr", "CON", True)],
)
def test_a_board_refuses_its_own_rude_words_and_the_english_ones(code, initials, refused):
    board = play(Playtest(settings={"language": code}), 1)
    board.wait(2)
    board.tap(5)
    for letter in initials:
        board.tap(*(1 + part for part in divmod(ord(letter) - ord("A"), 3)))
    assert board.sign[0].endswith("___" if refused else initials)


def test_a_game_of_ones_own_keeps_its_text_and_gets_the_boards_words(tmp_path):
    body = """language = phrase = words = title = "Round"
  def press(self, button): self.finish(3)
  def view(self): return View(self.result() if self.over else Scoreboard("Round", 1.5, 2))"""
    board = Playtest(game_file(tmp_path, body), settings=GERMAN)
    assert board.hints == ["Start: Round"]
    board.tap(START)
    assert board.sign == ["Round", "Punkte 1,5  Leben 2"]
    assert "1,5" in on_the_panel(board)
    board.tap(1)
    assert board.sign == ["Spiel vorbei! Player schafft 3", "Rekord: Player 3"]
    assert deepcopy(board.game.result()) == board.game.result()


def test_a_picture_that_cannot_be_drawn_says_so_in_the_language(tmp_path):
    body = "def view(self): return View(Picture([1]))"
    board = Playtest(game_file(tmp_path, body), settings=GERMAN)
    board.tap(START)
    assert on_the_panel(board) == ["Kein Bild"]


def test_the_wiring_test_prints_english(capsys):
    with Rig(GERMAN).running(jobs=[Narrator()]):
        pass
    assert capsys.readouterr().out == "Press start - Best: nobody 0\n"


def test_a_replay_shows_the_signs_words_under_english_keys(tmp_path, command):
    (script := tmp_path / "my.script").write_text('set language "es"\n0.1 tap start\n0.2 end')
    last = json.loads(command("replay", script, "--json")[1].splitlines()[-1])
    assert (last["game"], last["phase"], last["sign"][0]) == ("whack", "Gap", "Ronda 1")


def test_the_tv_follows_its_board_and_keeps_the_language_when_that_goes(tmp_path, command):
    scores, rig = tmp_path / "scores.db", Rig(GERMAN)
    show = Show(surface := MemorySurface((640, 360)))
    with rig.running():
        heard = heard_from(rig, scores)
    assert heard.message["games"][1]["title"] == "Tresor"
    show.update(heard, 0)
    show.update(Heard(scores, None), 5)

    def with_no_board(code):
        (config := tmp_path / "tv.toml").write_text(f'language = "{code}"')
        options = ("--config", config, "--state-dir", tmp_path, "--size", "640x360")
        assert command("tv", "--png", tmp_path / "tv.png", *options)[0] == 0
        return Image.open(tmp_path / "tv.png").tobytes()

    assert with_no_board("en") != surface.image.tobytes() == with_no_board("de")
