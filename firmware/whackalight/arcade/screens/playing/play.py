"""The screen that hosts one play of one game, and enters its score."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from whackalight.api.agenda import Outcome
from whackalight.api.game import Game, Setup
from whackalight.api.grid import START
from whackalight.api.scoring import Entry
from whackalight.api.signs import View
from whackalight.api.sounds import Cue
from whackalight.api.timers import MILLISECOND, SECOND
from whackalight.arcade.buttons.edges import Edge, Input
from whackalight.arcade.effects import Fault, GameFinished, GameStarted, Request
from whackalight.arcade.options import ListedGame
from whackalight.arcade.records import CountPlay
from whackalight.arcade.rewards import Reward
from whackalight.arcade.scene import Scene, Stage
from whackalight.arcade.score_book import ScoreBook
from whackalight.arcade.screen import Context, Screen
from whackalight.arcade.screens.operator.gestures import StopGesture
from whackalight.arcade.screens.playing.game_runner import NO_OUTCOME, GameRunner
from whackalight.arcade.screens.playing.recorder import Recorder
from whackalight.arcade.screens.playing.referee import Referee


class Finished(NamedTuple):
    """What a game leaves to show. `entry` is None if it entered no table.

    `missed_by` is how far the score fell short of the next prize, if there was one.
    """

    listed: ListedGame
    phase: str
    view: View
    fanfare: int
    book: ScoreBook
    entry: Entry | None
    event: GameFinished
    won: Sequence[Reward]
    missed_by: str


class Play(Screen):
    """Hosts one game. `first` is the board's number of the button that began it, if one did.

    `then` gets the finished game, or None if it left nothing to show.
    """

    whole_grid = False
    catches_up_at_a_press = True  # The game's view is then made once, and not twice.

    def __init__(
        self,
        context: Context,
        listed: ListedGame,
        first: int | None,
        then: Callable[[Finished | None], Screen],
    ) -> None:
        self._context, self._listed, self._then = context, listed, then
        self.whole_grid = listed.kind.whole_grid
        self.uses_holds = listed.kind.uses_holds
        if not self.uses_holds:
            context.buttons.jam_those_still_held()
        self._book = ScoreBook(context, listed)
        self._best, self._best_in_words = self._book.best, self._book.best_in_words
        saved = context.records.saves.get(listed.save_key)
        player, seed = context.options.player, context.next_seed()
        self._setup = Setup(player, seed, listed.rules, listed.grid, self._best, saved)
        self._runner = GameRunner(context, listed, self._setup, self._deny_best_if_unfair)
        cells = listed.grid.cells
        self._own_buttons = {context.buttons.board_number(b, listed.grid) for b in (START, *cells)}
        self._working = context.buttons.working(listed.grid)  # This is as before the latest input.
        self._down: set[int] = set()
        self._referee = Referee(context, listed, by_a_press=first is not None)
        self._stop = StopGesture(context, self.uses_holds)
        self._recorder = Recorder(context, listed, self._setup, first)

    def begin(self) -> Screen:
        context = self._context
        context.set_fault(Fault.GAME_FAILED, False)
        context.change(CountPlay(self._listed.name))
        context.emit(Request.REPAINT)
        context.emit(GameStarted(self._listed.name))
        context.sound(Cue.START)
        return self._run(self._start)

    def _start(self) -> None:
        self._runner.make_game()
        self._update_cells_and_best()
        self._runner.call("start")

    @property
    def game(self) -> Game:
        return self._runner.game

    @property
    def game_wakes_at(self) -> int | None:
        return self._runner.wake_at

    @property
    def due(self) -> int:
        abandoned = self._referee.abandoned_at
        wake_at = self._runner.wake_at
        return abandoned if wake_at is None else min(wake_at, abandoned)

    def scene(self) -> Scene:
        view, kind = self._runner.view, self._listed.kind
        is_dark = self._runner.phase == "Flash" and not self._context.options.flash
        return Scene(
            view.sign,
            () if is_dark else view.lamps,
            view.hints,
            Stage.PLAYING,
            self._stop.warning if self._context.now < self._stop.warns_until else None,
            game=kind.name,
            title=kind.title,
            phase=self._runner.phase,
            best=self._best_in_words,
        )

    def on_raw_input(self, happening: Input) -> None:
        self._working = self._context.buttons.working(self._listed.grid)
        if isinstance(happening, Edge) and happening.button in self._own_buttons:
            self._referee.note(happening)
            self._stop.note(happening)
        if not self._stop.is_complete:  # The game never gets the edge that ends the gesture.
            self._recorder.note(happening)

    def press(self, button: int) -> Screen:
        if self._stop.is_complete:
            return self.stop()
        self._down.add(button)
        return self._run(self._catch_up, partial(self._runner.call, "press", button))

    def release(self, button: int) -> Screen:
        if self._stop.is_complete:
            return self.stop()
        if button not in self._down:
            return self._run(self._catch_up)
        self._down.remove(button)
        return self._run(self._catch_up, partial(self._runner.call, "release", button))

    def stop(self) -> Screen:
        # The operator's hands are still on the corners, and may stay there to open the menu.
        self._context.buttons.restart_jam_timers(self._context.now)
        return self._run(self._catch_up, self._abandon)

    def _abandon(self) -> None:
        """A recording says when the board stepped in, so its replay needs no code or referee."""
        stop, now = self._stop, self._context.now
        # The presses of the code, and of any slip before it, must stay out of the recording.
        self._recorder.stop_at((stop.is_complete and stop.first_try_at) or now)
        self._runner.abandon()

    def advance(self) -> Screen:
        self._working = self._context.buttons.working(self._listed.grid)
        is_abandoned = self._context.now >= self._referee.abandoned_at
        return self._run(self._catch_up, *[self._abandon] * is_abandoned)

    def _catch_up(self) -> None:
        self._update_cells_and_best()
        self._runner.catch_up()

    def _run(self, *acts: Callable[[], object]) -> Screen:
        outcome = self._runner.guarded(*acts)
        return self if outcome is None else self._end(outcome)

    def _update_cells_and_best(self) -> None:
        """Tell the game which cells work and which score to beat.

        A game is ranked in the table for the fewest cells that it had at any time.
        """
        buttons, grid = self._context.buttons, self._listed.grid
        usable = self._runner.game.usable = self._working or buttons.present(grid)
        if len(usable) < self._book.cells:
            self._book = ScoreBook(self._context, self._listed, len(usable))
        if self._book.best != self._best:
            self.game.best = self._best = self._book.best
            self._best_in_words = self._book.best_in_words

    def _deny_best_if_unfair(self, outcome: Outcome) -> Outcome:
        if self._referee.was_fair(outcome):
            return outcome
        self.game.best = self._best
        return outcome._replace(new_best=False)

    def _end(self, outcome: Outcome) -> Screen:
        context, book, player = self._context, self._book, self._setup.player
        self._record(outcome, run_on=outcome.fanfare + SECOND)
        entry = None
        if outcome.score is not None:
            if book.scoring.ranked and self._referee.counts(outcome):
                entry = book.add(player, outcome.score)
            self._runner.save(None)
        if self._referee.only_a_fault_played:
            self._runner.save(self._setup.saved)  # A fault neither makes a save nor spoils one.
        rank = book.table.rank(entry) if entry else None
        won, missed_by = self._referee.rewards(outcome, book)
        reactions = self._runner.reactions
        event = GameFinished(
            self._listed.name,
            player,
            outcome.score,
            rank,
            outcome.new_best,
            outcome.winner,
            self._give(won),
            round(sum(reactions) / len(reactions) / MILLISECOND) if reactions else None,
            round(min(reactions) / MILLISECOND) if reactions else None,
            tuple(round(each / MILLISECOND) for each in reactions),
        )
        context.emit(event)
        if outcome == NO_OUTCOME:
            return self._then(None)
        ending = Cue.GAME_OVER if outcome.winner is None else Cue.WINNER
        context.sound(Cue.NEW_BEST if outcome.new_best else ending)
        shown = (self._runner.phase, self._runner.view, outcome.fanfare)
        return self._then(Finished(self._listed, *shown, book, entry, event, won, missed_by))

    def _give(self, earned: list[Reward]) -> tuple[str, ...]:
        """Switch these rewards' pins, and return their messages."""
        for reward in earned:
            if reward.switch:
                self._context.emit(reward.switch)
        return tuple(dict.fromkeys(reward.message for reward in earned if reward.message))

    def disqualify(self) -> None:
        self._referee.is_disqualified = True
        self._runner.may_save = False  # The game could otherwise be resumed as a fair one.

    def interrupt(self) -> None:
        self._record(NO_OUTCOME, run_on=0)

    def _record(self, outcome: Outcome, run_on: int) -> None:
        if self._referee.was_played(outcome):
            self._context.emit(self._recorder.recording(self._best, run_on))
