"""Lays the card's settings over the owner's, and leaves out whatever on the card is wrong."""

import logging
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from whackalight import places
from whackalight.api.game import Game
from whackalight.arcade.options import Mistake
from whackalight.card.layer import card_layer, refuse_hardware, refuse_misnamed
from whackalight.card.mistakes import mistake_of
from whackalight.errors import InputError
from whackalight.games import BUILT_IN
from whackalight.own_games.load import LoadGame
from whackalight.settings.game_names import resolve
from whackalight.settings.load import TABLES, Layer, game_files, load_settings
from whackalight.settings.model import Settings

log = logging.getLogger(__name__)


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
    mistakes += games.mistakes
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
        self._load, self._runs, self._forgiving = load, runs, forgiving
        self._owners_files = {file for layer in owners for file in game_files(layer)}
        self._kinds: dict[str, type[Game] | None] = {}

    def load(self, path: Path) -> type[Game]:
        return self._kinds.get(str(path)) or self._load(path)

    def playable(self, layers: Sequence[Layer]) -> Sequence[Layer]:
        """Return the layers without the games that cannot be had, their tables and rewards."""
        files = dict.fromkeys(file for layer in layers for file in game_files(layer))
        for file in files:
            if file not in self._kinds:
                self._kinds[file] = self._try(file)
        missing = [file for file in files if not self._kinds[file]]
        if not missing:
            return layers
        # Only a game's code knows its name, so any name that is not known may be a missing game's.
        names = {*BUILT_IN, *(kind.name for file in files if (kind := self._kinds[file]))}
        return [each._replace(values=_without(each, missing, names)) for each in layers]

    def _try(self, file: str) -> type[Game] | None:
        path = Path(file)
        if not self._runs:
            return None
        is_owners = file in self._owners_files and not places.is_on_card(path)
        if is_owners and not self._forgiving:
            return self._load(path)
        if not is_owners and os.geteuid() == 0:
            log.info("%s is left out, since root runs no game from the card.", path)
            return None
        try:
            if not os.path.lexists(path):
                refuse_misnamed(path)
            kind = self._load(path)
            _check_own_rules(file, kind)
        except InputError as error:
            self.mistakes.append(mistake_of(error, path))
            return None
        return kind


def _check_own_rules(file: str, kind: type[Game]) -> None:
    """A game whose rules crash must not take the rest of the card's settings with it."""
    try:
        load_settings(game=file, load_game=lambda path: kind)
    except InputError as error:
        # Rules that are merely refused may suit the real board, or be changed by the game's table.
        if str(error).startswith(file):
            raise


def _without(layer: Layer, missing: Collection[str], names: Collection[str]) -> Mapping[str, Any]:
    values = {
        key: value
        for key, value in layer.values.items()
        if not isinstance(value, dict) or key in TABLES or key in names
    }
    if isinstance(rewards := values.get("rewards"), list):
        values["rewards"] = [each for each in rewards if not _is_for_another_game(each, names)]
    if game_files(layer):
        arcade = values["arcade"] = dict(values["arcade"])
        listed = arcade.pop("games")
        if kept := [game for game in listed if resolve(game, layer.folder) not in missing]:
            arcade["games"] = kept
    return values


def _is_for_another_game(reward: object, names: Collection[str]) -> bool:
    game = reward.get("game") if isinstance(reward, dict) else None
    return isinstance(game, str) and game.strip().lower() not in names
