import re
from pathlib import Path

import pytest

from tests.support.rig import settings_with
from whackalight.api.rules import flatten
from whackalight.errors import InputError
from whackalight.games import BUILT_IN
from whackalight.own_games.load import load_game
from whackalight.settings.load import TABLES, file_layer, load_settings

TABLE_OF = {name: table() for name, table in TABLES.items()} | {
    n: BUILT_IN[n].rules for n in BUILT_IN
}
KEYS = [
    "player",
    "grid",
    *TABLE_OF,
    *(f"{n}.{key}" for n, table in TABLE_OF.items() for key in flatten(table)),
]


@pytest.fixture
def load(tmp_path):
    def from_file(text):
        (tmp_path / "my.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_settings([file_layer(tmp_path / "my.toml")], load_game=load_game)

    return from_file


def test_a_file_as_notepad_saves_it(load):
    settings = load(
        '\ufeffplayer = "TRUE Zoë" # False\r\n\r\n[pins]\r\n\tstart\t= "board40"\r\n'
        'buzzer = "None"\r\nlamps = ["gpio17", "Bcm27", "j8:15", "23", 24, 25, 16, 26, 20]\r\n'
        '[display]\r\ndriver = "SH1106"\r\naddress = 0X3d\r\n[whack]\r\nrepeat_lights = False\r\n'
    )
    assert (settings.options.player, settings.options.games[0].rules.repeat_lights) == (
        "TRUE Zoë",
        False,
    )
    assert (settings.pins.start, settings.pins.buzzer, settings.pins.lamps[:4]) == (
        21,
        None,
        (17, 27, 22, 23),
    )
    assert (settings.display.driver, settings.display.address) == ("sh1106", 0x3D)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[whack]\nlifes = 5", "whack.lifes is unknown. Did you mean lives?"),
        ("[wack]\nlives = 5", "wack is unknown. Did you mean whack?"),
        ("lives = 5", "Did you mean whack.lives? It goes under [whack]."),
        ('[pins]\nplayer = "Ann"', "It goes above the first [section]."),
        ("whack = 5", "whack is a section"),
        ("pins = 5", "pins is a section"),
        ("[whack]\nlives = 0", "whack.lives = 0: must be a whole number from 1 to 9999"),
        ("[whack]\nlives = 10000", "from 1 to 9999"),
        ("[whack]\nlives = true", "must be a whole number"),
        ("[whack]\nlives = 2.5", "must be a whole number"),
        ('[whack]\nlives = "3"', "without quotes"),
        ("[whack]\nrepeat_lights = 1", "must be true or false"),
        ("[contacts]\npress_ms = nan", "must be a number from 0 to 50"),
        ("[lock]\nzones = [1, 2]", "zones has 2 pins, and cell_ms has 5"),
        ("[lock]\nzones = []", "must list 1 to 9 whole numbers, each from 1 to 7"),
        ("[lock]\nzones = [8]", "must list 1 to 9 whole numbers, each from 1 to 7"),
        (f"[lock]\ncell_ms = {[99] * 10}", "must list 1 to 9 whole numbers"),
        ("[pins]\nstart = 17", "pins.start uses GPIO17 twice, for lamp 1 and button start"),
        ('[pins]\nstart = "BOARD7"', "uses GPIO4 twice"),
        ("[pins]\nstart = 12", 'set pins.buzzer = "none"'),
        ("[pins]\nstart = 40", "40 is not a GPIO pin"),
        ('[pins]\nstart = "BOARD6"', "is GND, not a GPIO pin"),
        ("[pins]\nstart = 3", "the sign's I2C bus"),
        ("[pins]\nlamps = [17, 27]", "pins.lamps has 2 pins, and a 3x3 board needs 9. Write"),
        (f"[pins]\nlamps = {list(range(4, 20))}", "needs 9. Set grid = 4"),
        ('grid = 4\n[pins]\nlamps = ["BOARD11"]', "GPA0 is 0"),
        ("[pins]\nlamps = [28]", "28 is not a GPIO pin"),
        ("grid = 4\n[pins]\nlamps = [0,0,2,3,4,5,6,7,8,9,10,11,12,13,14,15]", "uses line 0 twice"),
        ('[display]\ndriver = "ssd1305"', 'must be one of "ssd1306"'),
        ("[display]\nrotation = 90", "must be one of 0, 180"),
        ('[arcade]\ngames = ["lok"]', "Did you mean lock?"),
        ('[arcade]\ngames = ["lock", "LOCK"]', "List each game once"),
        ("[arcade]\nleft_out = [10]", "cells 1 to 9"),
        ('[keys]\nstart = "q"', 'uses "q" twice'),
        (f'[keys]\nstart = "/"\nbuttons = {list("qweasdzx?")}', 'uses "/" twice'),
        ("player = 7", "must be text"),
        ("player = \u201cAnn\u201d", "line 1"),
        ("a = " + "[" * 5000, "Nested too deeply"),
        ("#" * 70_000, "limit of 64 KiB"),
        ('player = "Zoë"'.encode("cp1252"), "line 1: not UTF-8"),
        ('player = "Ann"'.encode("utf-16"), "Save it as UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_setting_names_the_file_the_key_and_the_cure(load, text, message):
    with pytest.raises(InputError, match=rf"my\.toml.*{re.escape(message)}"):
        load(text)


def test_the_i2c_pins_are_free_when_the_sign_is_off(load):
    assert load('[pins]\nstart = 3\n[display]\ndriver = "none"').pins.start == 3


def test_another_chip_may_have_more_lines_than_the_header(load):
    assert load(f'[pins]\nlamp_chip = "big"\nlamps = {list(range(28, 37))}').pins.lamps[-1] == 36


def test_sixteen_buttons_make_a_4x4_board(load):
    buttons = [4, 5, 6, 7, 8, 9, 10, 11, 13, 16, 17, 18, 19, 20, 22, 25]
    settings = load(f"[pins]\nbuttons = {buttons}")
    assert (settings.grid.size, settings.pins.lamp_chip, len(settings.pins.lamps)) == (
        4,
        "mcp23017",
        16,
    )


def test_a_games_path_starts_from_the_settings_file(load, tmp_path):
    (tmp_path / "My Game.py").write_text(
        "from dataclasses import dataclass\nfrom whackalight import *\n"
        "@dataclass(frozen=True)\nclass Rules:\n  size: int = setting(3, 1, 5)\n"
        "class Mine(Game):\n  rules = Rules()"
    )
    (offer,) = load('[arcade]\ngames = ["My Game.py"]\n[my_game]\nsize = 4').options.games
    assert (offer.kind.title, offer.rules.size) == ("My Game", 4)


@pytest.mark.parametrize("key", KEYS)
def test_any_value_is_either_taken_or_refused_by_name(key):
    for value in [
        0,
        -1,
        10**30,
        0.5,
        True,
        "",
        "\0",
        "x.py",
        [],
        [[]],
        [{}],
        ["a"] * 9,
        {},
        {"a": {}},
    ]:
        try:
            settings_with({key: value})
        except InputError as error:
            message = str(error)
            assert key.split(".")[0] in message or "x.py" in message


def test_every_setting_is_in_the_docs():
    pages = ("reference.md", "playing.md")
    docs = "".join((Path(__file__).parents[2] / "docs" / page).read_text("utf-8") for page in pages)
    assert [
        key for key in KEYS if not re.search(rf"`(\w+\.|\[)?{key.split('.')[-1]}\b", docs)
    ] == []
