"""The board's own code: how the installer chooses it, and how an organiser finds it."""

import os
import re
import shutil
import tomllib
from argparse import Namespace
from itertools import pairwise
from pathlib import Path

import pytest

from board.system.own_code import give_code, random_code
from whackalight import places
from whackalight.card.deliver import CODE
from whackalight.card.make import make
from whackalight.commands.common import read_settings

ROOT = Path(__file__).parents[2]
TEMPLATE = (ROOT / "board/system/whackalight.toml").read_text("utf-8")
CORNERS = """\
[pins]
lamps = [17, "none", 22, "none", "none", "none", 16, "none", 20]
buttons = [4, "none", 10, "none", "none", "none", 6, "none", 19]
"""


def install(text):
    places.SYSTEM_SETTINGS.write_text(text, "utf-8")
    give_code(places.SYSTEM_SETTINGS)
    return places.SYSTEM_SETTINGS.read_text("utf-8")


def board():
    return read_settings(Namespace(config=None)).options


def buttons_in(note):
    return [[int(each) for each in row.split()] for row in re.findall(r"(?:\d+ ){2,}\d+", note)]


@pytest.mark.parametrize(
    "before",
    [
        TEMPLATE,
        TEMPLATE.replace("#code", "code"),
        TEMPLATE.replace("[arcade]", "#[arcade]"),
        TEMPLATE.replace("\n", "\r\n"),
        "",
        "\ufeffarcade.sound = FALSE\nplayer = 'Ann'\n[whack]\nlives = 2",
        "arcade.sound = false\nplayer = 'Ann'\narcade.code = [2, 8, 4, 6]",
        "arcade = {sound = false}",
        "[arcade]\n#code = [2, 8, 4, 6]\ncode = [2, 8, 4, 6]\n[[rewards]]\nmessage = 'A'",
        "[arcade]\ngames = ['never_run.py']",
        *(path.read_text("utf-8") for path in sorted(ROOT.glob("tests/released/*/*.toml"))),
    ],
    ids=lambda text: str(len(text)),
)
def test_only_the_code_changes_and_only_once(before):
    after = install(before)
    old, new = (
        tomllib.loads(text.lstrip("\ufeff").replace("FALSE", "false")) for text in (before, after)
    )
    assert new["arcade"].pop("code") != [2, 8, 4, 6]
    old.setdefault("arcade", {}).pop("code", None)
    assert new == old
    assert install(after) == after


def test_the_code_takes_the_place_of_the_line_that_showed_the_default():
    assert re.sub(r"(?m)^code = .*", "#code = [2, 8, 4, 6]", install(TEMPLATE)) == TEMPLATE


def test_an_owners_code_is_kept():
    assert install("arcade.code = [1,2,3] # Mine") == "arcade.code = [1,2,3] # Mine"


def test_a_linked_file_keeps_its_link_its_owner_and_its_mode(tmp_path):
    real = Path(shutil.move(places.SYSTEM_SETTINGS, tmp_path))
    places.SYSTEM_SETTINGS.symlink_to(real)
    real.chmod(0o640)
    os.chown(real, -1, 4711 if os.getuid() == 0 else -1)
    before = real.stat()
    assert install("") == real.read_text() != ""
    assert (real.stat().st_mode, real.stat().st_gid) == (before.st_mode, before.st_gid)


@pytest.mark.parametrize("count", range(4, 10))
def test_even_a_small_board_has_tens_of_thousands_of_codes(count):
    codes = [tuple(random_code(range(1, count + 1))) for _ in range(200)]
    (length,) = set(map(len, codes))
    assert count * (count - 1) ** (length - 1) >= 20_000
    assert (length <= 10, len(set(codes)) > 190) == (True, True)
    assert not any(one == other for code in codes for one, other in pairwise(code))


@pytest.mark.parametrize(
    ("shape", "cells"), [(CORNERS, {1, 3, 7, 9}), ("grid = 4", {1, 2, 3, 5, 6, 7, 9, 10, 11})]
)
def test_it_is_told_in_the_boards_own_numbers(command, shape, cells):
    install(shape)
    told, meanings = buttons_in(command("code")[1])
    assert (told, set(meanings)) == (board().code_buttons, cells)
    assert told == [meanings[digit - 1] for digit in board().code]
    assert shape != CORNERS or told == list(board().code)


@pytest.mark.parametrize(
    "on_card", ["", "arcade.code = [2, 8, 4, 6]", "arcade.code = [1, 2, 3]\ntitel = 'Fair'"]
)
def test_the_boards_own_code_lies_beneath_the_cards(command, on_card):
    places.card_settings().write_text(on_card)
    own = tomllib.loads(install(""))["arcade"]["code"]
    assert (board().code_buttons, buttons_in(command("code")[1])) == (own, [own])


def test_a_code_on_the_card_wins_and_is_on_the_note_at_the_next_shut_down(tmp_path):
    places.card_settings().write_text("arcade.code = [4, 5, 9]")
    install("grid = 4")
    assert board().code_buttons == [5, 6, 11]
    make(tmp_path)
    own, _, cards = buttons_in((tmp_path / CODE).read_text("utf-8"))
    places.card_settings().unlink()
    assert (own, cards) == (board().code_buttons, [5, 6, 11])
