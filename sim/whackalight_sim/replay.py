"""Plays a script in virtual time, through the same core as real presses."""

import json
from collections.abc import Iterator
from dataclasses import replace

from whackalight.api.game import Game
from whackalight.api.timers import SECOND
from whackalight.arcade.buttons.buttons import AtStart
from whackalight.arcade.buttons.sequencer import WAIT_FOR_BOUNCE
from whackalight.arcade.core import Core
from whackalight.arcade.effects import Effect, Event, GameCrash, GameWarning
from whackalight.arcade.records import AddScore, Records, SaveGame
from whackalight.arcade.scene import Scene
from whackalight.arcade.score_book import ScoreBook
from whackalight.arcade.screen import Context, Screen
from whackalight.arcade.screens.lobby import Ready
from whackalight.events.messages import events_among, scene_in_words
from whackalight.game_errors import report
from whackalight.scripts.read import Script
from whackalight.settings.model import Settings
from whackalight.settings.text import printable
from whackalight_sim.inspector.phases import state_of

Moment = tuple[int, Scene]


class Replay:
    def __init__(self, script: Script, settings: Settings, seed: int) -> None:
        script.check_buttons(settings.grid)
        absent = frozenset(script.absent) or settings.options.absent
        options = replace(settings.options, absent=absent, refereed=script.refereed)
        self._script, self._last_press_takes = script, options.press_time + WAIT_FOR_BOUNCE
        at_start = AtStart(script.held, script.noisy)
        self._core = Core(options, self._open_lobby, at_start, Records(), seed)
        self.absent = options.absent
        self.end = script.end or 0
        self.failed = self.warned = False
        self._effects: list[Effect] = []
        self._last_game: Game | None = None

    def events(self) -> list[Event]:
        """Return the events of the moment that was last yielded."""
        return events_among(self._effects)

    def state(self, scene: Scene) -> str:
        """Return the phase's value at the moment that was last yielded, or else its name."""
        game = self._core.game
        if game is not None:
            self._last_game = game
        state = None if self._last_game is None else state_of(self._last_game)
        # The screen that shows a game's result has the name of that game's last phase.
        is_current = state is not None and (game is not None or state.name == scene.phase)
        return state.words if state and is_current else scene.phase

    def _open_lobby(self, context: Context) -> Screen:
        """Store the script's best and saved game. Each count of working cells has a table."""
        script, game = self._script, context.options.games[0]
        if script.best:
            for table in {ScoreBook(context, game, cells).name for cells in game.grid.cells}:
                context.records.apply(AddScore(table, script.best))
        context.records.apply(SaveGame(game.save_key, script.saved))
        return Ready(context)

    def moments(self) -> Iterator[Moment]:
        """Yield what the board shows after each event, with the time at which it happened."""
        script, core = self._script, self._core
        yield 0, core.scene()
        last = 0
        for happening in script.inputs:
            if script.end is None or happening.time <= script.end:
                yield from self._run_until(happening.time)
                core.edge(happening)
                last = happening.time
        if script.end is not None:
            yield from self._run_until(script.end)
            return
        yield from self._run_until(last + self._last_press_takes)
        while core.game is not None and core.due is not None:
            yield from self._run_until(core.due)
        self.end = max(last, core.now)

    def _run_until(self, time: int) -> Iterator[Moment]:
        core = self._core
        while core.step(time):
            self._effects = core.take_effects()
            for effect in self._effects:
                if isinstance(effect, GameCrash | GameWarning):
                    self.failed |= isinstance(effect, GameCrash)
                    self.warned |= isinstance(effect, GameWarning)
                    report(effect)
            yield core.now, core.scene()


class Timeline:
    """Turns moments into lines of output, leaving out those that change none of the words."""

    def __init__(self, settings: Settings, as_json: bool) -> None:
        self._grid, self._as_json = settings.grid, as_json
        self._last: object = None

    def line(self, time: int, scene: Scene, state: str | None = None) -> str | None:
        """`state` is the phase's value, if that is to be shown and its changes are to count."""
        row = scene_in_words(scene) | ({} if state is None else {"state": state})
        if row == self._last:
            return None
        self._last = row
        if self._as_json:
            return json.dumps({"t": round(time / SECOND, 6), **row})
        lamps = "".join(
            ("#" if cell in scene.lamps else ".") + " " * (cell % self._grid.size == 0)
            for cell in self._grid.cells
        )
        sign, hints = row["sign"], row["hints"]
        words = " / ".join(sign) + (f"  [{'; '.join(hints)}]" if hints else "")
        phase = f"{scene.phase:<9}" if state is None else f"{state:<22}"
        return printable(f"{time / SECOND:8.3f}  {scene.game:<7} {phase} {lamps} {words}")
