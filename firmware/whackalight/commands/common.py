"""Turns the options that several commands share into settings, a seed and a folder."""

import logging
import os
from argparse import Namespace
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from whackalight import places
from whackalight.api.game import Game
from whackalight.errors import BoardError, InputError
from whackalight.own_games.load import LoadGame, load_game
from whackalight.settings.game_names import resolve
from whackalight.settings.load import Layer, file_layer, load_settings
from whackalight.settings.model import Settings

log = logging.getLogger(__name__)


def settings_path(options: Namespace) -> Path:
    path: Path = options.config or places.settings_file()
    return path


def reads_the_card(options: Namespace) -> bool:
    return not options.config and places.has_card()


def read_settings(
    options: Namespace,
    *,
    may_be_new: bool = False,
    only: Collection[str] = (),
    forgiving: bool = False,
    load: LoadGame = load_game,
) -> Settings:
    """Read the settings file and then the card's, or else only the file that --config names.

    `may_be_new` lets --config name a missing file. With `only`, just those keys need be
    right. With `forgiving`, a game whose file cannot be loaded gets a warning, and is left empty.
    """
    path = settings_path(options)
    if not os.path.lexists(path) and (may_be_new or not options.config):
        log.info("Settings: the defaults (%s does not exist)", path)
        layers = []
    else:
        layers = [file_layer(path)]
        log.info("Settings: %s", path)
    # A Pi's own settings may speak of the card's games, even while its folder is gone.
    if reads_the_card(options) or (path == places.SYSTEM_SETTINGS and not options.config):
        from whackalight.card.settings import GameFiles, with_card  # Only a Pi has the folder.

        games = GameFiles(layers, load, runs=not only or "arcade" in only, forgiving=forgiving)

        def load_all_or_none(playable: Sequence[Layer]) -> Settings:
            if only:  # The board refuses the card's file for any wrong key, and all must agree.
                with_options(playable, options, load=games.load)
            return with_options(_only(only, playable), options, load=games.load)

        try:
            return with_card(layers, games, load_all_or_none)
        except InputError:
            if not only:
                raise
    load = _load_or_leave_empty if forgiving else load
    return with_options(_only(only, layers), options, load=load)


def _only(keys: Collection[str], layers: Sequence[Layer]) -> Sequence[Layer]:
    return [each._replace(values=_picked(keys, each.values)) for each in layers] if keys else layers


def _picked(keys: Collection[str], values: Mapping[str, Any]) -> dict[str, Any]:
    """Each key is a top-level one, or one of a table, such as "arcade.sound"."""
    picked = {key: values[key] for key in keys if key in values}
    for table, _, name in (key.partition(".") for key in keys if "." in key):
        if isinstance(given := values.get(table), dict) and name in given:
            picked.setdefault(table, {})[name] = given[name]
    return picked


def with_options(
    layers: Iterable[Layer],
    options: Namespace,
    game: str | None = None,
    load: LoadGame = load_game,
) -> Settings:
    if getattr(options, "player", None) is not None:
        layers = [*layers, Layer({"player": options.player}, "--player")]
    if getattr(options, "game", None) is not None:
        try:
            game = resolve(options.game, Path())
        except ValueError as error:
            raise InputError(f"--game: {error}") from None
    return load_settings(layers, game, load)


def _load_or_leave_empty(path: Path) -> type[Game]:
    try:
        return load_game(path)
    except BoardError as error:
        log.warning("%s\nThat game's scores are shown as plain numbers.", error)
        # No table has this name, so the empty game is never taken for the real one.
        return type("Unloaded", (Game,), {"name": f"unloaded {path}"})


def first_seed(*choices: int | None) -> int:
    return next((seed for seed in choices if seed is not None), int.from_bytes(os.urandom(4)))


def record_dir(options: Namespace) -> Path | None:
    folder: Path | None = options.record
    if folder:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"--record {folder}: {error.strerror}. Name a folder.") from None
        log.info("Recordings: %s", folder)
    return folder
