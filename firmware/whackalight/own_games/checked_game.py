"""Checks a game's class, and makes a checked copy of it for the rest of the board to read.

Only the screen that plays a game catches errors in the game's code. The lobby, the menu, the store
and the TV do not, so they read this copy. Its values are plain, and the game cannot change them.
"""

import inspect
import json
import re
from collections.abc import Callable, Set
from copy import deepcopy
from dataclasses import is_dataclass, replace
from math import isfinite
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from whackalight.api.game import Game, Setup
from whackalight.api.grid import Grid
from whackalight.api.rules import flatten
from whackalight.api.scoring import Entry, Scoring
from whackalight.arcade.options import SHARED_NAMES
from whackalight.arcade.screens.playing.view_check import plain_text
from whackalight.errors import InputError
from whackalight.game_errors import blaming, place, warn
from whackalight.games import BUILT_IN
from whackalight.settings.game_names import NAME_LETTERS, name_from
from whackalight.settings.load import PLAIN_KEYS, TABLES
from whackalight.settings.schema import UserValues, keys_of

Result = TypeVar("Result")

# A game's rules are a table of the settings, so it cannot have a name that they use already.
RESERVED_NAMES = (*PLAIN_KEYS, *TABLES, "rewards")
MOST_DECIMALS = 20
LONGEST_UNIT = 100


def check_game(kind: type[Game], path: Path) -> type[Game]:
    """Return the checked copy of the class. Calling the copy makes the real game."""
    source = str(path)
    if "name" not in vars(kind):
        kind.name = name_from(path)
    _check_name(kind.name, source)
    if "title" not in vars(kind):
        kind.title = kind.name.replace("_", " ").title()
    for words in ("title", "how_to_play"):
        if not isinstance(getattr(kind, words), str):
            _refuse(source, words, "its title and how_to_play must be text, in quotes.")
    with blaming(source, "rules"):
        _check_rules(kind, source)
        own_rules = deepcopy(kind.rules)
    own_scoring = _scoring_of(kind, source)
    own_playable_with = kind.playable_with if has_playable_with(kind) else Game.playable_with

    class CheckedGame(Game):
        name, title, how_to_play = map(plain_text, (kind.name, kind.title, kind.how_to_play))
        uses_holds, whole_grid = bool(kind.uses_holds), bool(kind.whole_grid)
        picks_cells = bool(kind.picks_cells)
        scoring, rules, easy = own_scoring, own_rules, deepcopy(dict(kind.easy))

        def __new__(cls, setup: Setup) -> Any:
            return kind(setup)

        @classmethod
        def check_rules(cls, rules: Any, grid: Grid) -> None:
            with blaming(source, "check_rules"):
                try:
                    kind.check_rules(deepcopy(rules), grid)
                    return
                except ValueError as error:
                    refusal = plain_text(error)
            raise ValueError(refusal)

        @classmethod
        def playable_with(cls, rules: Any, grid: Grid, buttons: Set[int]) -> bool:
            return _call_guarded(
                lambda: bool(own_playable_with(deepcopy(rules), grid, set(buttons))), True
            )

    return CheckedGame


def has_playable_with(kind: type[Game]) -> bool:
    """Say if `playable_with` is the class method that the board calls.

    A game may use that name for a method of its own, which then has another signature.
    """
    method = inspect.getattr_static(kind, "playable_with")
    if not isinstance(method, classmethod):
        return False
    return list(inspect.signature(kind.playable_with).parameters) == ["rules", "grid", "buttons"]


def _refuse(source: str, name: str, problem: str) -> NoReturn:
    raise InputError(f"{place(source, name)}: {problem}")


def _call_guarded(call: Callable[[], Result], fallback: Result) -> Result:
    """Run a game's code outside play. There is no game to end, so an error gives the fallback."""
    try:
        return call()
    except KeyboardInterrupt:
        raise
    except BaseException:
        return fallback


def _check_name(name: object, source: str) -> None:
    if (
        not isinstance(name, str)
        or not re.fullmatch(f"[{NAME_LETTERS}]+", name)
        or name != name.lower()
    ):
        _refuse(source, "name", "its name may have only lower-case letters, digits and _.")
    if is_taken(name):
        cure = 'Give the class another, like name = "my_game".'
        _refuse(source, "name", f"the name {name} is taken. {cure}")


def is_taken(name: str) -> bool:
    return name in RESERVED_NAMES or (name in BUILT_IN and name not in SHARED_NAMES)


def _scoring_of(kind: type[Game], source: str) -> Scoring:
    own, example = kind.scoring, 'Scoring(lowest_wins=True, unit="s", decimals=2)'
    if not isinstance(own, Scoring):
        _refuse(source, "scoring", f"its scoring must be like {example} or Scoring(ranked=False).")
    if not re.fullmatch(r"[0-9]+", str(own.decimals)):
        problem = f"decimals is a whole number, not {own.decimals!r}. Write it like {example}."
        _refuse(source, "scoring", problem)
    decimals = min(int(own.decimals), MOST_DECIMALS)
    values = (bool(own.lowest_wins), plain_text(own.unit, LONGEST_UNIT), decimals, bool(own.ranked))
    if values[:3] != (own.lowest_wins, own.unit, own.decimals):
        taken_as = "Scoring(lowest_wins={}, unit={!r}, decimals={})".format(*values)
        warn(place(source, "scoring"), f"its scoring is taken as {taken_as}. Is that right?")
    if type(own) is Scoring:
        kind.scoring = Scoring(*values)
        return Scoring(*values)

    class OwnScoring(Scoring):
        def text(self, score: float) -> str:
            return _call_guarded(lambda: plain_text(own.text(score)), super().text(score))

        def beats(self, score: float, best: Entry | None) -> bool:
            return _call_guarded(lambda: bool(own.beats(score, best)), super().beats(score, best))

        def best_line(self, best: Entry | None) -> str:
            return _call_guarded(lambda: plain_text(own.best_line(best)), super().best_line(best))

    return OwnScoring(*values)


def _check_rules(kind: type[Game], source: str) -> None:
    if not is_dataclass(kind.rules) or isinstance(kind.rules, type):
        _refuse(source, "rules", "its rules must be an instance of a dataclass, like Rules().")
    if any(name != name.lower() for name in flatten(kind.rules)):
        _refuse(source, "rules", "its rules' names must be in lower case, as all settings are.")
    try:
        easy = replace(kind.rules, **kind.easy)
    except (TypeError, ValueError) as error:
        _refuse(source, "easy", f"its easy level does not fit its rules: {error}")
    _check_as_settings(kind, kind.rules, f"{place(source, 'rules')}: its rules")
    _check_as_settings(kind, easy, f"{place(source, 'easy')}: its easy level")


def _check_as_settings(kind: type[Game], rules: Any, origin: str) -> None:
    """Check that the rules survive being written and read as settings, as a replay needs."""
    for name, value in flatten(rules).items():
        if not _is_plain(value):
            plain = "a finite number, text, True, False or a tuple of those"
            raise InputError(f"{origin}: {name} = {value!r} cannot be a setting. Use {plain}.")
    given, values = UserValues(), {name: getattr(rules, name) for name in keys_of(rules)}
    given.add({kind.name: json.loads(json.dumps(values, default=dict))}, origin)
    given.table(kind.name, kind.rules)


def _is_plain(value: object) -> bool:
    if isinstance(value, tuple | list):
        return all(map(_is_plain, value))
    return type(value) in (bool, int, str) or (type(value) is float and isfinite(value))
