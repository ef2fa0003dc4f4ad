"""What `Board` and `MockBoard` share: their arguments, what they show, and how they close."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from random import SystemRandom
from typing import Any, Self

from whackalight import places
from whackalight.arcade.scene import Scene
from whackalight.daemon.daemon import Daemon, DaemonSetup
from whackalight.daemon.threads import Worker
from whackalight.hardware.ports import Hardware
from whackalight.hardware.reward_pins import off_levels
from whackalight.job import Job
from whackalight.library.callbacks import Callback, Callbacks
from whackalight.library.verbs import Verbs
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


def setup_from(seed: int | None, state_dir: AnyPath | None) -> DaemonSetup:
    seed = SystemRandom().getrandbits(32) if seed is None else seed
    if not isinstance(seed, int):
        raise TypeError(f"seed is a whole number, like 4711, not {seed!r}")
    scores = None if state_dir is None else places.scores_file(Path(state_dir).absolute())
    return DaemonSetup(seed=seed, scores=scores)


class BaseBoard(Verbs):
    when_started: Callback | None = None
    when_finished: Callback | None = None
    when_fault: Callback | None = None

    settings: Settings
    hardware: Hardware
    _stack: ExitStack

    def __setattr__(self, name: str, value: object) -> None:
        """A misspelt callback would otherwise just never be called."""
        if name.startswith("when_"):
            if not hasattr(self, name):
                raise AttributeError(f"{name}: use when_started, when_finished or when_fault.")
            if not (value is None or callable(value)):
                raise TypeError(f"{name} takes a function, with no () after its name, or None.")
        super().__setattr__(name, value)
        if name == "when_fault":
            self._callbacks_worker.send([None])

    def _open_daemon(
        self,
        stack: ExitStack,
        setup: DaemonSetup,
        make_thread: Callable[[Job[Any]], Worker] | None = None,
    ) -> None:
        self._reserve_pins(stack)
        self._callbacks = Callbacks(lambda name: getattr(self, name, None))
        self.daemon = stack.enter_context(Daemon(self.settings, self.hardware, setup, make_thread))
        self._callbacks_worker = self.daemon.start(self._callbacks)

    def _reserve_pins(self, stack: ExitStack) -> None:
        """gpiozero then refuses to let the board and a user's device have the same pin."""
        pins, header = self.settings.pins, self.hardware.header
        lamps = [line for lamp, line in pins.outputs.items() if not pins.on_lamp_chip(lamp)]
        lines = [*lamps, *pins.inputs.values(), *off_levels(self.settings.options.rewards)]
        stack.callback(header.release_pins, self, *lines)
        header.reserve_pins(self, *lines)

    def _conflicts_with(self, other: object) -> bool:
        """gpiozero asks this of whatever reserves a pin."""
        return True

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
        return [] if self.daemon.stopped.done() else sorted(self.scene.lamps)

    @property
    def sign(self) -> list[str]:
        return self.scene.translated_lines

    @property
    def hints(self) -> list[str]:
        return self.scene.translated_hints

    @property
    def phase(self) -> str:
        return self.scene.phase
