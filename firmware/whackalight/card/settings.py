"""Lays the card's settings over the owner's, and leaves out whatever on the card is wrong."""

import logging
import os
import signal
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from glob import glob
from pathlib import Path

from whackalight import places
from whackalight.api.game import Game
from whackalight.arcade.options import Mistake
from whackalight.card.layer import card_layer, refuse_hardware, refuse_misnamed
from whackalight.card.mistakes import mistake_of
from whackalight.errors import InputError
from whackalight.games import BUILT_IN
from whackalight.own_games.load import LoadGame
from whackalight.settings.game_names import name_from, resolve
from whackalight.settings.load import PLAIN_KEYS, TABLES, Layer, game_files, load_settings
from whackalight.settings.model import Settings
from whackalight.settings.other_hardware import why_not_driven
from whackalight.settings.schema import keys_of

log = logging.getLogger(__name__)

LONGEST_LOAD = 10  # A game from the card has this many seconds to load.


class EndlessLoop(BaseException):
    """A game's own `except Exception` lets this pass."""


def with_card(
    owners: Sequence[Layer],
    games: "GameFiles",
    load: Callable[[Sequence[Layer]], Settings],
) -> Settings:
    """Return what `load` makes of the layers. Only a mistake of the owner's raises InputError."""
    path = places.card_settings()
    mistakes: list[Mistake] = []
    settings, lists_no_game = None, False
    try:
        refuse_misnamed(path)
    except InputError as error:
        mistakes.append(mistake_of(error, path))
    try:
        if os.path.lexists(path):
            log.info("Settings: %s, on top", path)
            layer = card_layer(path)
            refuse_hardware(layer)
            layers = games.playable([*owners, layer])
            settings = load(layers)
            lists_no_game = bool(game_files(layer)) and "games" not in layers[-1].values["arcade"]
    except InputError as error:
        mistakes.append(mistake_of(error, path))
    refused = lists_no_game or (settings is None and bool(mistakes))
    if settings is None:
        settings = load(games.playable(owners))
    refused |= bool(games.stray_tables)
    mistakes += games.mistakes + games.stray_tables
    for mistake in mistakes:
        log.warning("%s\nThe board plays without %s.", mistake.text, mistake.file)
    options = replace(settings.options, mistakes=tuple(mistakes), card_is_refused=refused)
    return settings._replace(options=options)


class GameFiles:
    """Runs each listed game's file at most once, and notes those from the card that fail.

    Without `runs`, it leaves them all out. With `forgiving`, the owner's may fail too.
    """

    def __init__(
        self, owners: Sequence[Layer], load: LoadGame, *, runs: bool, forgiving: bool
    ) -> None:
        self.mistakes: list[Mistake] = []
        self.stray_tables: list[Mistake] = []  # These are for no game, and may be misnamed rules.
        self._load, self._runs, self._forgiving = load, runs, forgiving
        self._owners_files = {file for layer in owners for file in game_files(layer)}
        self._kinds: dict[str, type[Game] | None] = {}

    def load(self, path: Path) -> type[Game]:
        return self._kinds.get(str(path)) or self._load(path)

    def playable(self, layers: Sequence[Layer]) -> Sequence[Layer]:
        """Return the layers without the games that cannot be had."""
        files = dict.fromkeys(file for layer in layers for file in game_files(layer))
        for file in files:
            if file not in self._kinds:
                self._kinds[file] = self._try(file)
        missing = [file for file in files if not self._kinds[file]]
        known = {*BUILT_IN, *(kind.name for file in files if (kind := self._kinds[file]))}
        known |= {*TABLES, *PLAIN_KEYS, "rewards"}
        self.stray_tables = []
        return [
            _without(each, missing)._replace(absent_games=self._absent(each, known, missing))
            for each in layers
        ]

    def _absent(
        self, layer: Layer, known: Collection[str], missing: Collection[str]
    ) -> frozenset[str]:
        """Only a game's code knows its name, so an unknown one may be that of a game not loaded.

        The owner's settings may always speak of such a game, since the card can lose it any day.
        """
        if layer.adds and not missing:
            return frozenset()
        on_card = glob(f"{places.CARD}/*.py")  # noqa: PTH207 (pathlib raises on a damaged card)
        files = {name_from(Path(file)) for file in (*missing, *on_card)}
        absent = set()
        for name, keys in _games_spoken_of(layer).items():
            if name in known or (name not in files and _is_the_boards(name, keys)):
                continue
            absent.add(name)
            text = f"{layer.origin}: {name} is no listed game, so its rules and prizes are unused."
            near = get_close_matches(name.lower(), known, n=1, cutoff=0.75)
            fits = any(set(keys) <= set(keys_of(each.rules)) for each in BUILT_IN.values())
            if name not in files and (near or (keys and (fits or not missing))):
                cure = f"Did you mean {near[0]}?" if near else "Remove or rename it."
                self.stray_tables.append(Mistake(f"[{name}]", 0, f"{text} {cure}"))
            elif not missing:
                log.warning("%s", InputError(text))
        return frozenset(absent)

    def _try(self, file: str) -> type[Game] | None:
        path = Path(file)
        if not self._runs:
            return None
        is_owners = file in self._owners_files and not places.is_on_card(path)
        if is_owners and not self._forgiving:
            return self._load(path)
        if not is_owners and os.geteuid() == 0:
            log.info("%s is left out, since root runs no game from the SD card.", path)
            return None
        try:
            if not os.path.lexists(path):
                refuse_misnamed(path)
                _refuse_accents(path)
            with _time_limit():
                kind = self._load(path)
                _check_own_rules(file, kind)
        except InputError as error:
            self.mistakes.append(mistake_of(error, path))
            return None
        return kind


def _refuse_accents(path: Path) -> None:
    if places.is_on_card(path) and not path.name.isascii():
        raise InputError(
            f"{path}: its name has an accent or other letter that a Pi cannot read on the SD card. "
            "Use only A to Z, digits and _, in the file's name and in the list of games."
        )


def _check_own_rules(file: str, kind: type[Game]) -> None:
    """A game whose rules crash must not take the rest of the card's settings with it."""
    try:
        load_settings(game=file, load_game=lambda path: kind)
    except InputError as error:
        # Rules that are merely refused may suit the real board, or be changed by the game's table.
        if str(error).startswith(file):
            raise


@contextmanager
def _time_limit() -> Iterator[None]:
    def give_up(number: int, frame: object) -> None:
        raise EndlessLoop(f"the game was still loading after {LONGEST_LOAD} s")

    if threading.current_thread() is not threading.main_thread():
        yield  # The simulator loads on another thread, and has a watch of its own.
        return
    before = signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, LONGEST_LOAD)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def _without(layer: Layer, missing: Collection[str]) -> Layer:
    if not game_files(layer):
        return layer
    arcade = dict(layer.values["arcade"])
    if kept := [game for game in arcade.pop("games") if resolve(game, layer.folder) not in missing]:
        arcade["games"] = kept
    return layer._replace(values={**layer.values, "arcade": arcade})


def _games_spoken_of(layer: Layer) -> dict[str, Collection[str]]:
    """Return each name that a reward or a table takes for a game's, with that table's keys."""
    rewards = layer.values.get("rewards")
    named = (
        [each.get("game") for each in rewards if isinstance(each, dict)]
        if isinstance(rewards, list)
        else []
    )
    tables = {name: keys for name, keys in layer.values.items() if isinstance(keys, dict)}
    return {**{name.strip().lower(): () for name in named if isinstance(name, str)}, **tables}


def _is_the_boards(name: str, keys: Collection[str]) -> bool:
    """A misnamed [pins] must be refused, or the default pins would be driven in its place."""
    near = get_close_matches(name.lower(), TABLES, cutoff=0.75)
    shared = {table: set(keys) & set(keys_of(kind)) for table, kind in TABLES.items()}
    fits = any(each and (table in near or each == set(keys)) for table, each in shared.items())
    return fits or bool(keys and why_not_driven(name, " ".join(keys)))
