"""What comes in on the card: an organiser's settings, and pupils' games."""

import errno
import logging
import os
import re
from argparse import Namespace
from pathlib import Path

import pytest

from tests.support.rig import Rig
from whackalight import START, places
from whackalight.commands.common import read_settings
from whackalight.errors import InputError
from whackalight.games import BUILT_IN

TEMPLATE = (Path(__file__).parents[2] / "board/system/card-settings.toml").read_text("utf-8")
FAIR = 'title = "Zoë\'s Fair"\n[arcade]\ngames = [\n"rush",\n"whack"]\n'
GAME = """\
from dataclasses import dataclass
from pathlib import Path
from whackalight import Game, Message, View

with Path(__file__).with_suffix(".ran").open("a") as note:
    note.write("!")

@dataclass(frozen=True)
class Rules:
    holes: int = 1

class Mole(Game):
    rules = Rules()

    def view(self):
        return View(Message("Mole"))
"""
WITH_MOLE = """\
title = "Fair"
[arcade]
games = ["mole.py", "rush"]
[mole]
holes = 4
[[rewards]]
game = "mole"
message = "Mole prize"
[[rewards]]
message = "Any prize"
"""


def read(on_card=None, owners="", **arguments):
    places.SYSTEM_SETTINGS.write_text(owners, "utf-8")
    if on_card is not None:
        data = on_card if isinstance(on_card, bytes) else on_card.encode()
        places.card_settings().write_bytes(data)
    return read_settings(Namespace(config=None), **arguments).options


def names(options):
    return [game.name for game in options.games]


def prizes(options):
    return [reward.message for reward in options.rewards]


def test_the_installers_file_changes_nothing_and_each_of_its_lines_works():
    as_written = read(TEMPLATE, 'title = "Owner"')
    assert (as_written.title, as_written.rewards, as_written.mistakes) == ("Owner", (), ())
    every_line = read(re.sub(r"(?m)^#(?=\S)", "", TEMPLATE))
    assert (every_line.title, every_line.mistakes) == ("Oakfield School Fair", ())
    assert [reward.group for reward in every_line.rewards] == ["sweets", "sweets"]
    assert names(every_line) == list(BUILT_IN)


def test_rewards_add_and_other_lists_replace():
    layer = 'player = "{0}"\narcade.blocked_initials = ["{0}"]\n[[rewards]]\nmessage = "{0}"\n'
    options = read(layer.format("B"), f'language = "de"\n{layer.format("A")}pin = 7')
    assert (options.player, options.language.code) == ("B", "de")
    assert (options.blocked_initials, prizes(options)) == (("B",), ["A", "B"])
    assert [reward.pin for reward in options.rewards] == [7, None]


def test_the_owners_game_keeps_its_table_and_reward_when_the_card_lists_others(tmp_path):
    (tmp_path / "etc/mole.py").write_text(GAME)
    options = read('arcade.games = ["whack"]', WITH_MOLE)
    assert (names(options), options.mistakes) == (["whack"], ())


def test_config_names_the_only_file(tmp_path):
    read('title = "Card"')
    (tmp_path / "my.toml").write_text("")
    assert read_settings(Namespace(config=tmp_path / "my.toml")).options.title == ""


@pytest.mark.parametrize(
    "saved",
    [
        FAIR.encode("utf-8-sig"),
        FAIR.replace("\n", "\r\n"),
        FAIR.replace("\n", "\r"),
        re.sub('"(.*)"', "\u201c\\1\u201d", FAIR),
        re.sub('"(.*)"', "\u201e\\1\u201c", FAIR),
        re.sub('"(.*)"', '"\\1\u201d', FAIR),
        re.sub(r'"(\w+)"', "\u2018\\1\u2019", FAIR),
        FAIR.replace(" = ", "\u00a0= "),
        FAIR.replace('\n"rush",\n"whack"', '"rush\u201d, "whack\u201d'),
        FAIR + "[[rewards]]\nmessage = \u201cSweet #1\u201d\n" * 200,
    ],
)
def test_it_works_as_editors_save_it(card, saved):
    (card / "settings.py").write_text("# A game imports this.")
    (card / "._settings.toml").write_bytes(b"\0\5\x16\7\0\2\0\0Mac OS X")
    options = read(saved)
    assert (options.title, names(options)) == ("Zoë's Fair", ["rush", "whack"])
    assert options.mistakes == ()


def test_curly_quotes_inside_text_stay():
    options = read('title = "The \u201cBig\u201d Fair"\nplayer = \u201cO\u2019Neil\u201d')
    assert (options.title, options.player) == ("The \u201cBig\u201d Fair", "O\u2019Neil")


@pytest.mark.parametrize(
    ("saved", "line", "cause"),
    [
        (FAIR.encode("utf-16"), 1, "Save it as UTF-8"),
        (FAIR.encode("cp1252"), 1, "Save it as UTF-8"),
        ("{\\rtf1\\ansi\n" + FAIR + "}", 0, "Make Plain Text"),
        ("\n\ntitle = Fair", 3, 'title = "Fair"'),
        ('\ntitle = "Fair', 2, 'title = "Fair"'),
        ('\narcade.games = ["whack\u201d, \u201clock"]', 2, "curly quotes"),
        ('\narcade.games = ["a.py\u201d, \u201cb.py"]', 2, "curly quotes"),
        ('\narcade.blocked_initials = ["A\u201d,\u201cB"]', 2, "curly quotes"),
        ('# Mine\r\ntitel = "Fair"', 2, "Did you mean title?"),
        ('\nlanguage = "Deutsch"', 2, "must be one of"),
        ('[arcade]\n\ntitle = "Fair"', 3, "above the first [section]"),
        ("[rush]\nseconds = 9\n[whack]\n#lives = 3\nlives = 0", 5, "whole number"),
        ('[arcade]\ngames = [\n"wack"]', 2, "Did you mean whack?"),
        ('[[rewards]]\nmessage = "A"\nscore = 1\n[[rewards]]\nscore = "2"', 5, "without quotes"),
        ('[[rewards]]\nmessage = "A"\n[[rewards]]\nscore = 2', 3, "needs a message"),
        ('\n[rewards]\nmessage = "A"', 2, "two brackets"),
        ("\ngrid = 4", 2, "not allowed on the SD card"),
        ("\n[pins]\nstart = 7", 2, "not allowed on the SD card"),
        ('\ndisplay.driver = "none"', 2, "not allowed on the SD card"),
        ('[[rewards]]\nmessage = "A"\npin = 7', 3, "not allowed on the SD card"),
        ("\nrewards = [{pin = 7}]", 2, "not allowed on the SD card"),
    ],
)
def test_a_mistake_is_named_and_the_owners_settings_hold(saved, line, cause):
    options = read(saved, 'title = "Owner"\n[[rewards]]\nmessage = "Own"')
    assert (options.title, prizes(options)) == ("Owner", ["Own"])
    (mistake,) = options.mistakes
    assert (mistake.file, mistake.line) == ("settings.toml", line)
    assert cause in mistake.text


@pytest.mark.parametrize(
    "name",
    [
        *("settings.toml.txt", "settings.rtf", "settings.toml.toml", "settings"),
        *("settings (1).toml", "settings - Copy.toml", "Settings 2.toml", "Copy of settings.toml"),
    ],
)
@pytest.mark.parametrize("beside", [None, 'title = "Old"'])
def test_a_misnamed_file_is_named(card, name, beside):
    (card / name).write_text('title = "New"')
    options = read(beside)
    assert options.title == ("Old" if beside else "")
    assert [(each.file, "called settings.toml" in each.text) for each in options.mistakes] == [
        (name, True)
    ]


@pytest.mark.parametrize("damaged", ["whackalight", "settings.toml.txt"])
def test_a_damaged_partition_does_not_stop_the_board(monkeypatch, damaged):
    def failing(look):
        def stat(path, **options):
            if str(path).endswith(f"/{damaged}"):
                raise OSError(errno.EIO, "Input/output error")
            return look(path, **options)

        return stat

    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", failing(os.stat))
        patch.setattr(os, "lstat", failing(os.lstat))
        assert read("", 'title = "Owner"').title == "Owner"


def test_the_owners_mistake_still_stops_the_board():
    with pytest.raises(InputError, match=r"etc/whackalight\.toml, line 1: gird is unknown"):
        read(FAIR, "gird = 4")


def test_a_game_on_the_card_is_run_once_and_offered(card):
    (card / "mole.py").write_bytes(GAME.replace("\n", "\r\n").encode("utf-8-sig"))
    options = read(WITH_MOLE)
    assert (names(options), options.games[0].rules.holes) == (["mole", "rush"], 4)
    assert (prizes(options), options.mistakes) == (["Mole prize", "Any prize"], ())
    assert (card / "mole.ran").read_text() == "!"
    assert not (card / "__pycache__").exists()


@pytest.mark.parametrize(
    ("name", "code", "line", "cause"),
    [
        ("mole.py", GAME.replace('"Mole"', "\u201cMole\u201d"), 16, "Smart Quotes"),
        ("mole.py", f"{GAME}raise SystemExit", 17, "SystemExit"),
        ("mole.py", f"{GAME}    @classmethod\n    def check_rules(*_): 1 / 0", 18, "Zero"),
        ("mole.py", f"{GAME}while True: pass", 17, "still loading"),
        ("mole.py", "", 0, "exactly one"),
        ("mole (1).py", GAME, 0, "called mole.py"),
        ("mole.py.txt", GAME, 0, "called mole.py"),
    ],
)
def test_a_broken_game_costs_only_itself(card, monkeypatch, name, code, line, cause):
    monkeypatch.setattr("whackalight.card.settings.LONGEST_LOAD", 1 if "while" in code else 60)
    (card / name).write_text(code, "utf-8")
    options = read(WITH_MOLE)
    assert (options.title, names(options), options.card_is_refused) == ("Fair", ["rush"], False)
    (mistake,) = options.mistakes
    assert (mistake.file, mistake.line, cause in mistake.text) == (name, line, True)


def test_a_name_that_a_pi_cannot_read_is_explained():
    (mistake,) = read('arcade.games = ["whack", "bär.py"]').mistakes
    assert (mistake.file, "has an accent" in mistake.text) == ("bär.py", True)


def test_with_no_game_left_the_owners_are_offered():
    options = read('arcade.games = ["gone.py"]', 'arcade.games = ["lock"]')
    assert (names(options), options.mistakes[0].file) == (["lock"], "gone.py")


@pytest.mark.parametrize("owners", ["", 'arcade.games = ["../boot/whackalight/mole.py"]'])
@pytest.mark.parametrize(
    "words", [["doctor"], ["doctor", "--report"], ["scores", "--html"], ["off"]]
)
def test_root_runs_no_game_from_the_card(card, monkeypatch, command, owners, words):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    (card / "mole.py").write_text(GAME)
    options = read(WITH_MOLE, owners)
    assert (options.title, names(options), options.mistakes) == ("Fair", ["rush"], ())
    assert command(*words)[0] == 0
    status, _, errors = command("run", "--game", card / "mole.py")
    assert (status, "Leave out sudo" in errors) == (2, True)
    assert not (card / "mole.ran").exists()


def test_a_command_that_needs_one_key_runs_no_game_and_agrees_with_the_board(card):
    (card / "mole.py").write_text(GAME)
    options = read(WITH_MOLE, only=["title"])
    assert (options.title, options.rewards) == ("Fair", ())
    assert read(f"{WITH_MOLE}scroe = 2", 'title = "Owner"', only=["title"]).title == "Owner"
    assert not (card / "mole.ran").exists()


@pytest.mark.parametrize(
    "words", [["doctor"], ["scores", "--html"], ["off"], ["tv", "--png", "tv.png"]]
)
def test_each_command_says_that_it_reads_both_files(command, caplog, monkeypatch, tmp_path, words):
    monkeypatch.chdir(tmp_path)
    read(FAIR)
    with caplog.at_level(logging.INFO):
        caplog.clear()
        assert command(*words)[0] == 0
    assert f"Settings: {places.SYSTEM_SETTINGS}" in caplog.messages
    assert f"Settings: {places.card_settings()}, on top" in caplog.messages


def test_the_idle_sign_names_the_line_and_a_game_keeps_its_room():
    rig = Rig()
    rig.settings = rig.settings._replace(options=read("\ntitel = 1"))
    with rig.running():
        assert rig.scene.page.hints[0] == "⚠ Line 2: settings.toml"
        rig.tap(START)
        rig.hit()
        assert not rig.scene.hints
