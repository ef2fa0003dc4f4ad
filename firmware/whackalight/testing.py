"""Press, wait and look: a board in virtual time, for testing games.

board = Playtest("whack", seed=4711)
board.tap(START)
board.wait(1.2)
assert board.lamps == [2]

Playtest has no hardware. MockBoard adds the pins, the sign's bus and the score file.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from whackalight.api.game import Game
from whackalight.api.grid import START
from whackalight.api.sounds import Cue, Tune
from whackalight.api.timers import seconds
from whackalight.arcade.buttons.buttons import JAM_AFTER, AtStart
from whackalight.arcade.buttons.edges import Edge
from whackalight.arcade.core import Core
from whackalight.arcade.effects import Effect, GameCrash, GameFinished, GameWarning
from whackalight.arcade.records import AddScore, Records
from whackalight.arcade.screens.lobby import Ready
from whackalight.game_errors import explain, report
from whackalight.library.base import settings_from
from whackalight.library.mock_board import LONGEST_WAIT, MockBoard
from whackalight.sign.render import render

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["MockBoard", "Playtest"]


class Playtest:
    """The whole arcade but its hardware. Times are in seconds. An error in a game is raised here.

    `game` is a built-in name or a file's path; None leaves the choice to the buttons. `settings`
    has dotted keys, like {"whack.lives": 1}. `kept` is an earlier Playtest's, as after a restart.
    """

    def __init__(
        self,
        game: str | Path | None = None,
        seed: int = 0,
        settings: Mapping[str, object] | None = None,
        jammed: Iterable[int] = (),
        kept: Mapping[str, Any] | None = None,
        **others: object,
    ) -> None:
        for name in others:
            raise TypeError(
                f"Playtest takes no {name}. Remove it, and see Playtest in CHANGELOG.md."
            )
        # The contact filter is off, so that a press counts at the very moment the test makes it.
        values = {"contacts.press_ms": 0, "contacts.release_ms": 0, **(settings or {})}
        loaded = settings_from(game, values)
        at_start = AtStart(held=dict.fromkeys(jammed, JAM_AFTER))
        self._core = Core(loaded.options, Ready, at_start, Records.from_kept(kept or {}), seed)
        self._grid = loaded.grid
        self._now = 0
        self._effects: list[Effect] = []
        self._game: Game | None = None

    def press(self, button: int) -> None:
        self._move(button, closed=True)

    def release(self, button: int) -> None:
        self._move(button, closed=False)

    def _move(self, button: int, closed: bool) -> None:
        if button not in (START, *self._grid.cells):
            raise ValueError(f"{button!r} is no button. Give a cell's number, or START.")
        self._core.edge(Edge(self._now, button, closed))
        self.wait(0)

    def tap(self, *buttons: int) -> None:
        """Press and release each in turn, in no time."""
        for button in buttons:
            self.press(button)
            self.release(button)

    def wait(self, duration: float) -> None:
        if not 0 <= duration <= LONGEST_WAIT:
            raise ValueError(f"wait takes a time in seconds, like wait(1.5), not {duration}")
        self._now += seconds(duration)
        while self._core.step(self._now):
            if self._core.game is not None:
                self._game = self._core.game
        effects = self._core.take_effects()
        self._effects += effects
        for effect in effects:
            if isinstance(effect, GameWarning):
                report(effect)
            elif isinstance(effect, GameCrash):
                effect.error.add_note(explain(effect.error, effect.source, effect.method))
                raise effect.error

    @property
    def now(self) -> float:
        return self._now / seconds(1)

    @property
    def phase(self) -> str:
        return self._core.scene().phase

    @property
    def lamps(self) -> list[int]:
        return sorted(self._core.scene().lamps)

    @property
    def sign(self) -> list[str]:
        return self._core.scene().translated_lines

    @property
    def hints(self) -> list[str]:
        return self._core.scene().translated_hints

    @property
    def picture(self) -> "Image":
        return render(self._core.scene())

    @property
    def sounds(self) -> list[Cue]:
        return [effect for effect in self._effects if isinstance(effect, Cue)]

    @property
    def tones(self) -> list[tuple[int, float]]:
        """The hertz and the seconds of each tone so far."""
        tunes = [effect for effect in self._effects if isinstance(effect, Tune)]
        return [(note.hertz, note.duration / seconds(1)) for tune in tunes for note in tune.notes]

    @property
    def winners(self) -> list[str]:
        ends = [effect for effect in self._effects if isinstance(effect, GameFinished)]
        return [end.winner for end in ends if end.winner is not None]

    @property
    def scores(self) -> list[float]:
        return [effect.entry.score for effect in self._effects if isinstance(effect, AddScore)]

    @property
    def kept(self) -> Mapping[str, Any]:
        return self._core.records.kept()

    @property
    def game(self) -> Any:
        """The game that is on, or the last one played."""
        return self._game
