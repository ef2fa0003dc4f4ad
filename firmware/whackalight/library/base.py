"""What `Board` and `MockBoard` share: their arguments, what they show, and how they close."""

from collections.abc import Mapping
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Self

from whackalight import places
from whackalight.arcade.scene import Scene
from whackalight.daemon.daemon import Daemon, DaemonSetup
from whackalight.own_games.load import load_game
from whackalight.settings.game_names import resolve
from whackalight.settings.load import Layer, dotted, file_layer, load_settings
from whackalight.settings.model import Settings

AnyPath = str | PathLike[str]


def settings_from(
    game: AnyPath | None, settings: Mapping[str, object] | None, config: AnyPath | None = None
) -> Settings:
    """Read no file but `config`. The dotted keys of `settings` win over it."""
    if not isinstance(game, str | PathLike | None):
        raise TypeError(f'game is a name or a file, like "whack" or "my_game.py", not {game!r}')
    if not isinstance(settings, Mapping | None):
        raise TypeError('settings is a dictionary, like {"whack.lives": 1}. A file goes in config.')
    layers = [] if config is None else [file_layer(Path(config))]
    layers += [
        Layer(dotted(str(key), value), "settings") for key, value in (settings or {}).items()
    ]
    return load_settings(layers, None if game is None else resolve(str(game), Path()), load_game)


def setup_from(seed: int, state_dir: AnyPath | None) -> DaemonSetup:
    if not isinstance(seed, int):
        raise TypeError(f"seed is a whole number, like 4711, not {seed!r}")
    scores = None if state_dir is None else places.scores_file(Path(state_dir).absolute())
    return DaemonSetup(seed=seed, scores=scores)


class BaseBoard:
    settings: Settings
    daemon: Daemon
    _stack: ExitStack

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Switch every lamp and reward off, and give the pins back."""
        self._stack.close()

    @property
    def scene(self) -> Scene:
        return self.daemon.loop.scene

    @property
    def lamps(self) -> list[int]:
        return sorted(self.scene.lamps)

    @property
    def sign(self) -> list[str]:
        return self.scene.translated_lines

    @property
    def hints(self) -> list[str]:
        return self.scene.translated_hints

    @property
    def phase(self) -> str:
        return self.scene.phase
