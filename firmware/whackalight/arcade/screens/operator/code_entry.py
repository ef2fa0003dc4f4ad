"""Takes the operator's code, both at the menu's door and to end a game.

Only the whole code is ever judged, whatever state the buttons are in. A digit whose button is
broken is typed on another: a held button counts on to the next cell with each second.
"""

from math import ceil

from whackalight.api.phrases import phrase
from whackalight.api.signs import Message
from whackalight.api.timers import SECOND
from whackalight.arcade.buttons.edges import Edge
from whackalight.arcade.effects import Logged
from whackalight.arcade.screen import Context

COUNTS_ON_AFTER = SECOND
FREE_TRIES = 2
FIRST_WAIT = 15 * SECOND  # Each further wrong code doubles the wait.
LONGEST_WAIT = 300 * SECOND


class CodeEntry:
    """One try at the code, in the board's numbers. `is_right` is None until it has been judged."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._cells, self.code = context.options.menu_cells, context.options.code_buttons
        self.typed: list[int] = []
        self.held: Edge | None = None
        self.is_right: bool | None = None

    @property
    def held_digit(self) -> int | None:
        """The digit that the held button stands for by now."""
        if self.held is None:
            return None
        steps = (self._context.now - self.held.time) // COUNTS_ON_AFTER
        return self._cells[(self._cells.index(self.held.button) + steps) % len(self._cells)]

    @property
    def wait(self) -> Message | None:
        """What to say while no code is taken, after too many wrong ones."""
        seconds = ceil((self._context.takes_codes_from - self._context.now) / SECOND)
        if seconds <= 0 or self.held:
            return None
        return Message(phrase("Wrong code"), [phrase("Wait {seconds} s", seconds=seconds)])

    def note(self, edge: Edge) -> None:
        if edge.button not in self._cells or self.wait:
            return
        # Quick fingers press the next button before they have left the last one.
        if self.held and (edge.closed or edge.button == self.held.button):
            self.typed.append(self.held_digit or self.held.button)
            self.held = None
        if len(self.typed) == len(self.code):
            self._judge(self.typed == self.code)
        elif edge.closed and [*self.typed, edge.button] == self.code:
            self._judge(is_right=True)
        elif edge.closed:
            self.held = edge
            if len(self.typed) == len(self.code) - 1:
                self._count_a_wrong_code()

    def _judge(self, is_right: bool) -> None:
        self.is_right = is_right
        if is_right:
            self._context.wrong_codes = self._context.takes_codes_from = 0

    def _count_a_wrong_code(self) -> None:
        """A last press that opens nothing has told a guesser enough, so it counts at once."""
        context = self._context
        context.wrong_codes += 1
        if context.wrong_codes > FREE_TRIES:
            wait = min(FIRST_WAIT << (context.wrong_codes - FREE_TRIES - 1), LONGEST_WAIT)
            context.takes_codes_from = context.now + wait
            tries, seconds = context.wrong_codes, wait // SECOND
            context.emit(Logged(f"{tries} wrong codes in a row. The next must wait {seconds} s."))
