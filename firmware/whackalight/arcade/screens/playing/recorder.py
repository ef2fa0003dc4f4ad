"""Notes all that it takes to play one game again."""

from whackalight.api.game import Setup
from whackalight.api.grid import START
from whackalight.api.rules import flatten
from whackalight.api.scoring import Entry
from whackalight.arcade.buttons.edges import Edge, Input, Start, Stop
from whackalight.arcade.effects import Recording
from whackalight.arcade.options import ListedGame
from whackalight.arcade.screen import Context


class Recorder:
    """`first` is the board's number of the button that has just started the game, if one has."""

    def __init__(
        self, context: Context, listed: ListedGame, setup: Setup, first: int | None
    ) -> None:
        self._context, self._listed, self._setup = context, listed, setup
        self._began, self._first = context.now, first
        self._at_start = context.buttons.snapshot(context.now)
        self._inputs: list[Input] = [Start(0) if first is None else Edge(0, first, closed=True)]

    def note(self, happening: Input) -> None:
        self._inputs.append(happening._replace(time=happening.time - self._began))

    def stop_at(self, time: int) -> None:
        stop = Stop(time - self._began)
        self._inputs = [*(each for each in self._inputs if each.time <= stop.time), stop]

    def recording(self, best: Entry | None, run_on: int) -> Recording:
        """`best` is what the score was judged against, and `run_on` is time after the end."""
        context, listed, setup = self._context, self._listed, self._setup
        grid, first = context.options.grid, self._first
        settings = {
            "grid": grid.size,
            **({} if context.options.flash else {"arcade.flash": False}),
            "arcade.left_out": [
                "start" if button == START else button
                for button in (*grid.cells, START)
                if button in context.buttons.left_out
            ],
            **{f"{listed.name}.{key}": value for key, value in flatten(setup.rules).items()},
        }
        return Recording(
            game=listed.name,
            source=listed.source,
            seed=setup.seed,
            player=setup.player,
            settings=settings,
            best=best,
            saved=setup.saved,
            absent=context.buttons.absent,
            noisy=self._at_start.noisy,
            held={each: time for each, time in self._at_start.held.items() if each != first},
            inputs=self._inputs,
            end=context.now - self._began + run_on,
        )
