"""Turns what a user gave into checked Settings."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from whackalight.api.game import Game
from whackalight.api.grid import SMALL_GRID, START, Grid
from whackalight.api.rules import Accepts
from whackalight.api.timers import MILLISECOND
from whackalight.arcade.language import ENGLISH, Language
from whackalight.arcade.options import UNNAMED, ListedGame, Options
from whackalight.arcade.rewards import Reward
from whackalight.arcade.setup import PublicKeys, part_of
from whackalight.errors import InputError
from whackalight.game_errors import blaming
from whackalight.games import BUILT_IN
from whackalight.languages.catalogues import language_codes, language_of
from whackalight.settings.game_names import resolve
from whackalight.settings.lines import why_twice, with_line
from whackalight.settings.model import KEY_ROWS, ArcadeTable, Contacts, Display, Keys, Settings
from whackalight.settings.pins import I2C_PINS, Pins, read_pins
from whackalight.settings.rewards import HEADING, read_rewards, warn_of_hopeless_rewards
from whackalight.settings.schema import UserValues, keys_of
from whackalight.settings.syntax import DEEPEST, cure_for, line_of_error, parse_toml
from whackalight.settings.text import one_line, player_name, read_text

LARGEST_FILE = 64 * 1024
# These keys stand above the first table. Each has an example of its value.
PLAIN_KEYS = {"player": '"Ann"', "grid": "4", "language": '"de"', "title": '"School Fair"'}
LONGEST_TITLE = 60
HARDWARE_KEYS = ("grid", "pins", "display")
TABLES = {
    "pins": Pins,
    "display": Display,
    "contacts": Contacts,
    "arcade": ArcadeTable,
    "keys": Keys,
}


class Layer(NamedTuple):
    """The settings from one source, such as a file, an option or a line of a script.

    `origin` names the source in error messages. Relative paths in `values` start from `folder`.
    A layer's lists replace those below it. But if it `adds`, its rewards join theirs, and the games
    that they list may keep their tables and rewards. `absent_games` names games that are not here
    today. Their tables are passed over, and their rewards only keep their pins switched off.
    """

    values: Mapping[str, Any]
    origin: str
    folder: Path = Path()
    adds: bool = False
    absent_games: frozenset[str] = frozenset()
    text: str = ""  # This is a file's own text, in which an error's line is found.


def file_layer(path: Path) -> Layer:
    return text_layer(read_text(path, LARGEST_FILE), path)


def text_layer(text: str, path: Path) -> Layer:
    try:
        return Layer(parse_toml(text), str(path), path.parent, text=text)
    except ValueError as error:
        line = line_of_error(text, error)
        if str(error).startswith("Cannot") and (twice := why_twice(text, line)):
            raise InputError(f"{path}, line {line}: {twice}") from None
        raise InputError(f"{path}: {error}. {cure_for(text, error)}") from None


def game_files(layer: Layer) -> list[str]:
    """Return the paths of the games of one's own that a layer lists, if its list can be read."""
    arcade, given = layer.values.get("arcade"), UserValues()
    if isinstance(arcade, dict) and "games" in arcade:
        given.add(dotted("arcade.games", arcade["games"]), layer.origin)
    try:
        listed = _listed_sources(given, given.table("arcade", ArcadeTable()), layer.folder)
    except InputError:
        return []
    return [source for source in listed if source not in BUILT_IN]


def dotted(key: str, value: object) -> dict[str, Any]:
    """Turn the key a.b and the value 1 into {"a": {"b": 1}}."""
    *tables, name = key.split(".", DEEPEST)
    values = {name: value}
    for table in reversed(tables):
        values = {table: values}
    return values


def _refuse_game_file(path: Path) -> type[Game]:
    raise InputError(f"{path}: this command does not run game files.")


def load_settings(
    layers: Iterable[Layer] = (),
    game: str | None = None,
    load_game: Callable[[Path], type[Game]] = _refuse_game_file,
) -> Settings:
    """Merge the layers, of which a later one wins, and check the result.

    `game`, as `resolve` returns it, fixes the board to that one game. A game's file is code, so
    it is run only if the caller passes `load_game`.
    """
    layers = list(layers)
    try:
        return _merge_and_check(layers, game, load_game)
    except InputError as error:
        for layer in layers:
            error.args = (with_line(str(error), layer.origin, layer.text),)
        raise


def _merge_and_check(
    layers: list[Layer], game: str | None, load_game: Callable[[Path], type[Game]]
) -> Settings:
    given, games_folder = UserValues(), Path()
    added, replaced_games = UserValues(), list[str]()
    absent = {name for layer in layers for name in layer.absent_games}
    for position, layer in enumerate(layers):
        values = {
            key: value for key, value in layer.values.items() if key not in layer.absent_games
        }
        if layer.adds:
            replaced_games = [file for below in layers[:position] for file in game_files(below)]
            if isinstance(values.get("rewards"), list):
                added.add({"rewards": values.pop("rewards")}, layer.origin)
        given.add(values, layer.origin)
        if isinstance(layer.values.get("arcade"), dict) and "games" in layer.values["arcade"]:
            games_folder = layer.folder

    arcade = given.table("arcade", ArcadeTable())
    listed = _listed_sources(given, arcade, games_folder)
    # A game's table is checked even while that game is not on offer.
    unlisted = [source for source in replaced_games if source not in listed]
    kinds = {
        source: BUILT_IN.get(source) or load_game(Path(source))
        for source in dict.fromkeys([*BUILT_IN, *unlisted, *listed, *([game] if game else [])])
    }
    if len({kinds[source].name for source in listed}) < len(listed):
        raise given.error("arcade.games", "has two games of one name. List each game once.")
    sources = {kind.name: source for source, kind in kinds.items()}
    for key, example in PLAIN_KEYS.items():
        if isinstance(given.values.get(key), dict):
            raise given.error(
                key, f"is not a section. Write {key} = {example} above the first [section]."
            )
    tables = TABLES | {name: kinds[source].rules for name, source in sources.items()}
    known = {"": [*PLAIN_KEYS, "rewards"], HEADING: keys_of(Reward)} | {
        f"[{name}]": keys_of(tables[name]) for name in tables
    }
    given.refuse_unknown(known)

    grid = _grid(given)
    games = {
        source: _listed_game(given, kinds[source], source, grid) for source in sources.values()
    }
    if game and game not in games:
        # A listed file has the same name and owns that table, so this game keeps its defaults.
        games[game] = _listed_game(UserValues(), kinds[game], game, grid)
    display = given.table("display", Display())
    if not set(arcade.left_out) - {START} < set(grid.cells):
        raise given.error("arcade.left_out", f"may list some of the cells 1 to {len(grid.cells)}.")
    sign_pins = () if display.driver == "none" else I2C_PINS.get(display.bus, ())
    pins = read_pins(given, grid, sign_pins)
    contacts = given.table("contacts", Contacts())
    options = Options(
        grid=grid,
        absent=pins.absent,
        has_start_lamp=START in pins.outputs,
        has_sign=display.driver != "none",
        press_time=round(contacts.press_ms * MILLISECOND),
        release_time=round(contacts.release_ms * MILLISECOND),
        games=[games[source] for source in ([game] if game else listed)],
        player=given.value("player", UNNAMED, Accepts(parse=player_name)),
        game_is_fixed=game is not None,
        initials=arcade.initials,
        blocked_initials=arcade.blocked_initials,
        code=arcade.code,
        easy=arcade.difficulty == "easy",
        left_out=arcade.left_out,
        stated=given.values.get("arcade", {}),
        rewards=tuple(
            reward
            for each in (given, added)
            for reward in read_rewards(each, [*sources, *absent], pins, sign_pins, known)
        ),
        language=_language(given),
        title=given.value("title", "", Accepts(parse=_title)),
        **part_of(arcade, PublicKeys),
    )
    if options.rewards:
        every_game = [*options.games, *(games[source] for source in listed if source in games)]
        on_offer = replace(options, games=every_game).on_offer
        warn_of_hopeless_rewards(options.rewards, on_offer, absent)
    return Settings(grid, pins, display, _keys(given, grid), options)


def _listed_sources(given: UserValues, arcade: ArcadeTable, folder: Path) -> list[str]:
    try:
        return [resolve(game, folder) for game in arcade.games]
    except ValueError as error:
        raise given.error("arcade.games", f"is wrong: {error}") from None


def _listed_game(given: UserValues, kind: type[Game], source: str, board: Grid) -> ListedGame:
    grid = board if kind.whole_grid else SMALL_GRID
    with blaming(source, "rules"):
        rules = given.table(kind.name, kind.rules)
        try:
            kind.check_rules(rules, grid)
        except ValueError as error:
            raise given.error(kind.name, f"cannot be played: {error}") from None
        stated = [key for key in keys_of(rules) if given.has(f"{kind.name}.{key}")]
        listed = ListedGame(kind, source, rules, grid, frozenset(stated))
        for level in (listed, listed.made_easy()):
            # Rules that cannot be written as text must fail now, and not at the first save.
            level.save_key  # noqa: B018
    return listed


def _grid(given: UserValues) -> Grid:
    buttons = given.values.get("pins", {}).get("buttons")
    implied = 4 if isinstance(buttons, list) and len(buttons) == 16 else 3
    return Grid(given.value("grid", implied, Accepts(choices=(3, 4))))


def _keys(given: UserValues, grid: Grid) -> Keys:
    keys = given.table("keys", Keys(buttons=tuple("".join(KEY_ROWS[grid.size]))))
    if len(keys.buttons) != len(grid.cells):
        raise given.error(
            "keys.buttons", f"has {len(keys.buttons)} keys, and needs {len(grid.cells)}."
        )
    names = list(keys.of_button.values())
    if len(set(names)) < len(names):
        raise given.error(
            "keys", f'uses "{max(names, key=names.count)}" twice. Change one of them.'
        )
    return keys


def _title(value: object) -> str:
    return "" if value == "" else one_line(value, "School Fair", LONGEST_TITLE)


def _language(given: UserValues) -> Language:
    if not given.has("language"):
        return ENGLISH
    return language_of(given.value("language", ENGLISH.code, Accepts(choices=language_codes())))
