"""The verbs, by which a program steers a board. Any thread may call them.

Each checks all that it can before it changes anything, and refuses with ValueError.
"""

import logging
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import wraps
from typing import Concatenate, ParamSpec

from whackalight.api.grid import button_name
from whackalight.api.timers import SECOND
from whackalight.arcade.buttons.edges import Start, Stop
from whackalight.arcade.effects import Fault
from whackalight.arcade.records import Choose
from whackalight.arcade.scene import Notice
from whackalight.arcade.screen import Context, Screen
from whackalight.arcade.screens.initials import Initials
from whackalight.arcade.screens.lobby.choosing import first_game, missing_buttons
from whackalight.arcade.screens.lobby.pages import REWARD_LASTS
from whackalight.arcade.screens.lobby.screens import AfterGame, Lobby, Suspended, back_to_idle
from whackalight.arcade.screens.operator.menu import Goodbye
from whackalight.daemon.daemon import Daemon
from whackalight.daemon.loop import Banner
from whackalight.errors import BoardError, suggest
from whackalight.events.verb_lines import parse, text_to_show

log = logging.getLogger(__name__)

LONGEST_SAY = 3600  # seconds
PATIENCE = 5  # A verb is given up if the loop has not come to it in this many seconds.
LEVELS = ("normal", "easy")

Arguments = ParamSpec("Arguments")


def verb(
    method: Callable[Concatenate["Verbs", Arguments], None],
) -> Callable[Concatenate["Verbs", Arguments], None]:
    """Run the method on the loop's thread, which alone may touch the core, and then log it."""

    @wraps(method)
    def call(self: "Verbs", /, *values: Arguments.args, **named: Arguments.kwargs) -> None:
        self._on_the_loop(lambda: method(self, *values, **named))
        log.info("Told: %s", " ".join([method.__name__, *map(repr, (*values, *named.values()))]))

    return call


class Verbs:
    daemon: Daemon

    def _on_the_loop(self, act: Callable[[], None]) -> None:
        done = self.daemon.order(act)
        if not self.daemon.stopped.done():
            self._wait_for(done)
        if done.cancel() or not done.done():
            is_closed = self.daemon.stopped.done()
            raise BoardError("The board is closed." if is_closed else "The board's game is stuck.")
        done.result()

    def _wait_for(self, done: Future[None]) -> None:
        wait([done, self.daemon.stopped], PATIENCE, FIRST_COMPLETED)

    def _obey(self, line: str) -> None:
        """Do what a line from `whackalight tell` says."""
        name, arguments = parse(line)
        if name == "difficulty":
            self.difficulty = str(arguments[0]).lower()
        else:
            getattr(self, name)(*arguments)

    @property
    def _context(self) -> Context:
        return self.daemon.core.context

    @verb
    def play(self, game: str | None = None) -> None:
        """End any game, and start this one, or else the one that start would."""
        context = self._context
        games = {each.name: each for each in context.options.games}
        listed = first_game(context) if game is None else games.get(str(game).lower())
        if listed is None:
            raise ValueError(f"This board has no game called {game!r}. {suggest(str(game), games)}")
        if missing := ", ".join(map(button_name, missing_buttons(context, listed))):
            raise ValueError(f"{listed.name} needs buttons that are out: {missing}.")
        lobby = self._clear_the_board()
        if game is None and not lobby.prompt.missing_buttons:
            listed = lobby.listed
        context.suspension = None
        self.daemon.core.take_at_once(Start(self.daemon.loop.now, listed.name))

    @verb
    def end(self) -> None:
        """End the game that is on, as the operator's stop does."""
        self.daemon.core.take_at_once(Stop(self.daemon.loop.now))

    @verb
    def say(self, text: str, seconds: float = 5) -> None:
        """Show the text on the sign and the TV. A game goes on beneath it."""
        notice, loop = Notice(text_to_show(text)), self.daemon.loop
        if not (isinstance(seconds, int | float) and 0 < seconds <= LONGEST_SAY):
            raise ValueError(f"seconds must be over 0, and at most {LONGEST_SAY}, like 5.")
        loop.banner = Banner(notice, notice, loop.now + round(seconds * SECOND))

    @verb
    def suspend(self, text: str) -> None:
        """End any game, show the text, and let no player start a game until `resume` or `play`."""
        text = text_to_show(text)
        lobby = self._clear_the_board()
        if isinstance(lobby, AfterGame) and (won := lobby.finished.event.rewards):
            # A prize's message may be a door's code, so the winner still gets time to read it.
            ends = lobby.since + REWARD_LASTS
            self.daemon.loop.banner = Banner(Notice(text), Notice(" ".join(won)), ends)
        self._context.suspension = text
        self.daemon.core.enter(back_to_idle(self._context))

    @verb
    def resume(self) -> None:
        self._context.suspension = None
        if isinstance(self.daemon.core.screen, Suspended):
            self._clear_the_board()
            self.daemon.core.enter(back_to_idle(self._context))

    @verb
    def give(self, number: int) -> None:
        """Give a reward, counted from 1 as in the menu, whether or not it could be earned."""
        options, loop = self._context.options, self.daemon.loop
        if type(number) is not int or not 1 <= number <= len(options.rewards):
            count = len(options.rewards)
            cure = f"Give a number from 1 to {count}." if count else "The settings list none."
            raise ValueError(f"There is no reward {number!r}. {cure}")
        reward = options.rewards[number - 1]
        if reward.switch:
            self._context.emit(reward.switch)
        elif reward.pin is not None:
            raise ValueError(f"GPIO{reward.pin} is left alone until its reward sets active_low.")
        if reward.message:
            public = Notice(reward.for_the_queue(options.has_sign))
            loop.banner = Banner(public, Notice(reward.message), loop.now + REWARD_LASTS)

    @property
    def difficulty(self) -> str:
        """The level of the next game: "normal" or "easy". It is the choice that the menu makes."""
        context = self._context
        return LEVELS[bool(context.records.choices.get("easy", context.options.easy))]

    @difficulty.setter
    @verb
    def difficulty(self, level: str) -> None:
        if level not in LEVELS:
            raise ValueError(f'The difficulty is "normal" or "easy", not {level!r}.')
        self._context.change(Choose("easy", level == "easy"))
        self._context.note_settings()  # The board may be closed before its game ends.
        self.daemon.core.enter(self.daemon.core.screen)

    def _clear_the_board(self) -> Lobby:
        """End whatever has the board. Initials keep the letters that have been typed."""
        core, loop = self.daemon.core, self.daemon.loop
        if isinstance(core.screen, Goodbye) and not core.context.has_fault(Fault.SHUTDOWN_FAILED):
            raise ValueError("The board is shutting down.")
        core.take_at_once(Stop(loop.now))
        loop.banner = None
        screen: Screen = core.screen.give_up() if isinstance(core.screen, Initials) else core.screen
        lobby = screen if isinstance(screen, Lobby) else back_to_idle(core.context)
        core.enter(lobby)
        return lobby
