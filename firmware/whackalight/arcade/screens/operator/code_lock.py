"""The screen that asks for the code after the corner hold, and opens the operator menu."""

from collections.abc import Callable

from whackalight.api.grid import SMALL_GRID, START
from whackalight.api.phrases import phrase
from whackalight.api.signs import Message
from whackalight.api.timers import SECOND
from whackalight.arcade.buttons.edges import Edge, Input
from whackalight.arcade.scene import Scene
from whackalight.arcade.screen import Context, Screen, TimesOut
from whackalight.arcade.screens.operator.code_entry import CodeEntry
from whackalight.arcade.screens.operator.menu import Operator


class CodeLock(TimesOut):
    timeout = 10 * SECOND

    def __init__(self, context: Context, leave: Callable[[], Screen]) -> None:
        super().__init__(context, leave)
        self._entry = CodeEntry(context)

    @property
    def due(self) -> int:
        """The sign changes each second of a wait, and each second that a button is held."""
        now, held = self.context.now, self._entry.held
        if not held and not self._entry.wait:
            return self.gives_up_at
        counts_from = held.time if held else self.context.takes_codes_from
        return min(self.gives_up_at, now + SECOND - (now - counts_from) % SECOND)

    def on_raw_input(self, happening: Input) -> None:
        if isinstance(happening, Edge):
            self._entry.note(happening)

    def pressed(self, button: int) -> Screen:
        return self.give_up() if button == START or self._entry.wait else self.release(button)

    def release(self, button: int) -> Screen:
        if self._entry.is_right is None:
            return self
        if self._entry.is_right:
            return Operator(self.context, self.give_up).menu
        return CodeLock(self.context, self.give_up) if self._entry.wait else self.give_up()

    def scene(self) -> Scene:
        way_out = phrase("Start: leave") if self.buttons.works(START) else phrase("Wait: leave")
        if wait := self._entry.wait:
            return Scene(wait, hints=[way_out])
        entry, lamps = self._entry, []
        marks = ["*"] * (len(entry.typed) + bool(entry.held))
        if entry.held and (digit := entry.held_digit) and digit != entry.held.button:
            marks[-1], lamps = str(digit), [self.buttons.screen_number(digit, SMALL_GRID) or digit]
        marks += "_" * (len(entry.code) - len(marks))
        sign = Message(phrase("Code?"), [" ".join(marks), *self._way_round_a_broken_button()])
        return Scene(sign, lamps, [way_out])

    def _way_round_a_broken_button(self) -> list[str]:
        """This is said whether or not that button is in the code, so it gives nothing away."""
        cells, out = self.context.options.menu_cells, self.buttons.out
        return [
            phrase("For {number}, hold {other}", number=cell, other=before)
            for before, cell in zip([cells[-1], *cells], cells, strict=False)
            if cell in out and before not in out
        ][:1]
