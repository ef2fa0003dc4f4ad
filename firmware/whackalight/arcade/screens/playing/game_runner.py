"""Calls one game's code. Whatever that code does, the caller gets an outcome and no exception."""

import json
from collections.abc import Callable, ValuesView
from copy import deepcopy
from dis import opmap
from typing import Any

from whackalight.api.agenda import Outcome
from whackalight.api.game import Game, Setup, agenda_of, phase_of
from whackalight.api.signs import View
from whackalight.api.timers import MILLISECOND, SECOND, earliest
from whackalight.arcade.effects import Fault, GameCrash, GameWarning
from whackalight.arcade.options import ListedGame
from whackalight.arcade.records import SaveGame
from whackalight.arcade.screen import Context
from whackalight.arcade.screens.playing.view_check import plain_text, plain_view

LARGEST_SAVE = 2 * 1024 * 1024  # A recording holds the save, and must stay small enough to replay.
DEEPEST_SAVE = 100  # Other threads read it back, and may have less room for recursion.
SPARE_WAKES = 100  # A game may wake once a millisecond on average, and this many times more.
LONGEST_REACTION = 3600 * SECOND
NO_OUTCOME = Outcome(None, False, 0)


class GameRunner:
    """`judge` sees the outcome before the last view is taken, and may correct both."""

    game: Game
    view: View
    phase: str

    def __init__(
        self,
        context: Context,
        listed: ListedGame,
        setup: Setup,
        judge: Callable[[Outcome], Outcome],
    ) -> None:
        self._context, self._listed, self._setup, self._judge = context, listed, setup, judge
        self._began, self._saved = context.now, setup.saved
        self._is_someones_own = not listed.built_in
        self._method = "__init__"
        self._warned_about: set[str] = set()
        self._wakes = 0
        self.wake_at: int | None = None
        self.may_save = True
        self.reactions: list[int] = []

    def guarded(self, *acts: Callable[[], object]) -> Outcome | None:
        """Do these to the game in turn, and return its outcome if one of them has ended it."""
        try:
            for act in acts:
                act()
                while action := self._agenda.take_due():
                    self._method = str(getattr(action.function, "__name__", ""))
                    action.function(*action.arguments)
                if self._agenda.outcome:
                    break
            return self._read_game()
        except BaseException as error:
            listed = self._listed
            if _is_ctrl_c(error, listed.source):
                raise
            self._context.emit(GameCrash(listed.name, error, listed.source, self._method))
            self._context.set_fault(Fault.GAME_FAILED, True)
            if self._context.now == self._began:
                self.save(None)  # The saved game may be the cause, and would fail again.
            return NO_OUTCOME

    def save(self, saved: Any) -> None:
        if saved != self._saved:
            self._saved = saved
            self._context.change(SaveGame(self._listed.save_key, saved))

    # These run the game's code, so they belong inside `guarded`.

    def make_game(self) -> None:
        """The game gets copies of its rules and its save, so that it cannot change the board's."""
        copies = {"saved": _as_stored(self._saved), "rules": deepcopy(self._setup.rules)}
        self.game = self._listed.kind(self._setup._replace(**copies))
        self._agenda = agenda_of(self.game)
        self._seen_saved = self.game.saved

    def call(self, method: str, *arguments: object) -> Any:
        """Call a method of the game. Its name is kept, to blame if what it returns is wrong."""
        self._method = method
        return getattr(self.game, method)(*arguments)

    def catch_up(self) -> None:
        time = self._context.now - self._began
        if delta := time - self._agenda.now:
            self.game.time = time
            self._agenda.move_to(time)
            self.call("advance", delta)
        if self._context.now == self.wake_at:
            self._wakes += 1
            if self._wakes > SPARE_WAKES + time // MILLISECOND:
                self._method = "next_wake"
                raise ValueError("the game wakes over 1,000 times a second; use seconds(...)")

    def abandon(self) -> None:
        if not self._agenda.outcome:
            self.call("abandon")
            self.game.finish(None)
            # A game may have replaced `finish` with a method that does not end it.
            self._agenda.outcome = self._agenda.outcome or NO_OUTCOME

    def _read_game(self) -> Outcome | None:
        game, outcome = self.game, self._agenda.outcome
        for sound in self._agenda.sounds:
            self._context.sound(sound)
        self._agenda.sounds.clear()
        if game.saved is not self._seen_saved and self.may_save:
            self._seen_saved, self._method = game.saved, "saved"
            if _fits_the_file(saved := _as_stored(game.saved)):
                self.save(saved)
            else:
                self._warn("saved is too large or too deeply nested, so it was not kept")
        outcome = outcome and self._judge(outcome)
        self.view = self.call("view")
        if self._is_someones_own:
            self.view = plain_view(self.view, self._setup.grid, self._warn)
        self._method = "phase"
        self.phase = plain_text(phase_of(game)) if self._is_someones_own else phase_of(game)
        if outcome:
            self._method = "reactions"
            reactions = map(int, game.reactions)
            self.reactions = [time for time in reactions if abs(time) <= LONGEST_REACTION]
        wait = None if outcome else self._next_wake()
        self.wake_at = None if wait is None else self._context.now + wait
        return outcome

    def _next_wake(self) -> int | None:
        wait = self.call("next_wake")
        if wait is not None and (not isinstance(wait, int) or wait < 1):
            raise ValueError(f"next_wake returned {wait!r}; give None or a time like seconds(0.5)")
        return earliest(wait and int(wait), self._agenda.wait)

    def _warn(self, problem: str) -> None:
        if self._method not in self._warned_about:
            self._warned_about.add(self._method)
            self._context.emit(GameWarning(problem, self._listed.source, self._method))


def _is_ctrl_c(error: BaseException, source: str) -> bool:
    """Tell a real Ctrl-C, which may be ending an endless loop, from a game's own `raise`."""
    if not isinstance(error, KeyboardInterrupt):
        return False
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or (code := last.tb_frame.f_code).co_filename != source:
        return True
    return code.co_code[last.tb_lasti] != opmap["RAISE_VARARGS"]


def _as_stored(saved: Any) -> Any:
    """Return the data as it will come back from disk, or raise if it cannot go there."""
    try:
        return None if saved is None else json.loads(json.dumps(saved, allow_nan=False))
    except TypeError as error:
        raise TypeError(f"saved holds numbers, text, lists and dictionaries: {error}") from None


def _fits_the_file(stored: Any) -> bool:
    return not is_deeper_than(DEEPEST_SAVE, stored) and len(json.dumps(stored)) <= LARGEST_SAVE


def is_deeper_than(depth: int, data: Any) -> bool:
    level = [data]
    for _ in range(depth):
        parts = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for part in parts if isinstance(part, list | ValuesView) for item in part]
    return bool(level)
