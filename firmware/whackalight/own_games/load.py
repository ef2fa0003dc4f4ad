"""Runs a game's file, lets it import the files beside it, and finds its game."""

import importlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from whackalight import places
from whackalight.api.game import Game
from whackalight.errors import InputError
from whackalight.game_errors import blaming, warn
from whackalight.own_games.checked_game import check_game
from whackalight.own_games.lint import find_warnings
from whackalight.settings.text import read_text

LARGEST_GAME = 1024 * 1024
MODULE_PREFIX = "whackalight_game_"
LoadGame = Callable[[Path], type[Game]]
_game_folders: list[str] = []
_helper_modules: set[str] = set()


def load_game(path: Path) -> type[Game]:
    """Return a class that makes the file's game. Raise InputError if the board cannot host it."""
    if places.is_on_card(path) and os.geteuid() == 0:
        raise InputError(f"{path}: root runs no game from the SD card. Leave out sudo.")
    code = read_text(path, LARGEST_GAME)
    with blaming(str(path)):
        kinds = _games_in(_run_file(path, code))
        if len(kinds) != 1:
            raise InputError(
                f"{path}: has {len(kinds)} classes that extend Game. "
                "It needs exactly one, like: class MyGame(Game):"
            )
        checked = check_game(kinds[0], path)
        for line, problem in find_warnings(code, kinds[0]):
            warn(f"{path}, line {line}", problem)
    return checked


def _games_in(module: ModuleType) -> list[type[Game]]:
    return [
        each
        for each in vars(module).values()
        if isinstance(each, type)
        and issubclass(each, Game)
        and each.__module__.startswith(module.__name__)
    ]


def _run_file(path: Path, code: str) -> ModuleType:
    module = ModuleType(MODULE_PREFIX + path.stem)
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # @dataclass looks the module up there.
    with _importing_from(path.parent):
        exec(compile(code, path, "exec"), vars(module))
    return module


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Let a game import the files in its folder, reading them afresh at each load.

    The folder goes at the end of sys.path, so that a pupil's random.py hides nothing from the
    board. It stays there afterwards, for an import inside a method. Other games' folders are off
    the path during the load, since each may have its own helper.py.
    """
    for name in _helper_modules:
        sys.modules.pop(name, None)
    _helper_modules.clear()
    usual = [each for each in sys.path if each not in _game_folders]
    own = [] if str(folder) in usual else [str(folder)]
    _game_folders[:] = dict.fromkeys([*own, *_game_folders])
    sys.path[:] = [*usual, *own]
    importlib.invalidate_caches()
    # Python dates cached bytecode to the second, and so could miss the later of two quick saves.
    before, setting, sys.dont_write_bytecode = set(sys.modules), sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = setting
        sys.path += [each for each in _game_folders if each not in own]
        _helper_modules.update(_imported_from(folder, sys.modules.keys() - before))


def take_over_folder(folder: Path) -> None:
    """Undo what Python does for a game that is run as a program, so that it loads like any other.

    Python has put the game's folder first on the path, and would never read its helpers again.
    """
    sys.path.sort(key=lambda each: Path(each).resolve() == folder.resolve())
    for spelling in (folder, folder.resolve()):
        helpers = _imported_from(spelling, list(sys.modules))
        _helper_modules.update(name for name in helpers if not name.startswith("whackalight"))


def _imported_from(folder: Path, modules: Iterable[str]) -> Iterator[str]:
    for name in modules:
        file = Path(getattr(sys.modules.get(name), "__file__", None) or "")
        if folder / name.partition(".")[0] in (file.parent / file.stem, *file.parents):
            yield name
