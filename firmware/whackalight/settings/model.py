"""Every table of settings but [pins] and the games' own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from unicodedata import normalize

from whackalight.api.grid import START, Grid
from whackalight.api.rules import setting
from whackalight.arcade.options import Options
from whackalight.arcade.setup import PublicKeys
from whackalight.games import BUILT_IN
from whackalight.settings.pins import Pins
from whackalight.settings.schema import number

MOST_GAMES = 9
UNSHIFTED = dict(zip('!@#$%^&*()_+{}|:"~<>?', "1234567890-=[]\\;'`,./", strict=True))
KEY_ROWS = {3: ("qwe", "asd", "zxc"), 4: ("1234", "qwer", "asdf", "zxcv")}


def _address(value: Any) -> int:
    if type(value) is int and 0x08 <= value <= 0x77:
        return value
    raise ValueError("must be an I2C address without quotes, usually 0x3C or 0x3D.")


def _games(value: Any) -> tuple[str, ...]:
    listed = isinstance(value, list) and all(isinstance(game, str) for game in value)
    if not listed or not 1 <= len(value) <= MOST_GAMES:
        raise ValueError(f'must list 1 to {MOST_GAMES} games, like ["whack", "my_game.py"].')
    return tuple(value)


def _code(value: Any) -> tuple[int, ...]:
    if not isinstance(value, list) or not 3 <= len(value) <= 10:
        raise ValueError("must list 3 to 10 buttons, like [2, 8, 4, 6].")
    return tuple(number(button, 1, 9) for button in value)


def _buttons(value: Any) -> tuple[int, ...]:
    if not isinstance(value, list):
        raise ValueError('must be a list of buttons, like [3] or [3, "start"].')
    buttons = {START if str(each).lower() == "start" else number(each, 1, 16) for each in value}
    return tuple(sorted(buttons))


def _initials(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(
        isinstance(each, str) and re.fullmatch("[A-Za-z]{1,3}", each.strip()) for each in value
    ):
        raise ValueError('must list initials of 1 to 3 letters from A to Z, like ["BAD", "XX"].')
    return tuple(each.strip().upper() for each in value)


def _key(value: Any) -> str:
    name = normalize("NFC", str(value)).lower() if type(value) in (str, int) else ""
    if name != "space" and not (len(name) == 1 and name.isprintable()):
        raise ValueError('a key is "space" or one character, like "q".')
    return UNSHIFTED.get(name, name).strip() or "space"


def _keys(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise ValueError('must be a list of keys, like ["q", "w", "e", ...].')
    return tuple(map(_key, value))


@dataclass(frozen=True)
class Display:
    driver: str = setting("ssd1306", choices=("ssd1306", "sh1106", "ssd1309", "none"))
    bus: int = setting(1, 0, 255)
    address: int = setting(0x3C, parse=_address)
    rotation: int = setting(0, choices=(0, 180))


@dataclass(frozen=True)
class Contacts:
    press_ms: float = setting(1.0, 0, 50)
    release_ms: float = setting(20.0, 0, 200)


@dataclass(frozen=True)
class ArcadeTable(PublicKeys):
    games: tuple[str, ...] = setting(tuple(BUILT_IN), parse=_games)
    difficulty: str = setting("normal", choices=("normal", "easy"))
    initials: bool = True
    blocked_initials: tuple[str, ...] = setting((), parse=_initials)
    code: tuple[int, ...] = setting((2, 8, 4, 6), parse=_code)
    left_out: tuple[int, ...] = setting((), parse=_buttons)


@dataclass(frozen=True)
class Keys:
    """The simulator's keys, named by where they are on a US keyboard."""

    buttons: tuple[str, ...] = setting(tuple("".join(KEY_ROWS[3])), parse=_keys)
    start: str = setting("space", parse=_key)

    @property
    def of_button(self) -> Mapping[int, str]:
        return dict(enumerate((self.start, *self.buttons)))


class Settings(NamedTuple):
    grid: Grid
    pins: Pins
    display: Display
    keys: Keys
    options: Options
