"""A list and a confirmation, worked with the grid."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from whackalight.api.grid import START
from whackalight.api.phrases import phrase
from whackalight.api.signs import Menu, Message
from whackalight.api.timers import SECOND
from whackalight.arcade.buttons.buttons import Buttons
from whackalight.arcade.scene import Scene
from whackalight.arcade.screen import Context, Screen, TimesOut

GRID_ROWS = ((2, 1, 3), (5, 4, 6), (8, 7, 9))  # These rows are up, select and down.
CONFIRM_BUTTONS = (3, 1, 9, 7, 2, 8)


class Row(NamedTuple):
    """`act` returns the screen to open, or None to stay."""

    label: str
    value: str = ""
    act: Callable[[], Screen | None] = lambda: None


class ListKeys(NamedTuple):
    up: Sequence[int]
    select: Sequence[int]
    down: Sequence[int]
    hint: str


def list_keys(buttons: Buttons) -> ListKeys:
    """The top row is up, the middle select and the bottom down, unless a whole row is out."""
    up, select, down = (list(filter(buttons.works, row)) for row in GRID_ROWS)
    if up and select and down:
        return ListKeys(up, select, down, phrase("Top↑ Middle:OK Bottom↓"))
    cells = buttons.working()
    return ListKeys(cells[:-2][:1], cells[-2:-1], cells[-1:], phrase("Lit ones: ↑ OK ↓"))


class ListScreen(TimesOut):
    """A menu. Start and its last row call `back`, and a minute with no press calls `leave`."""

    timeout = 60 * SECOND

    def __init__(
        self,
        context: Context,
        title: str,
        rows: Callable[[], Sequence[Row]],
        back: Callable[[], Screen],
        leave: Callable[[], Screen],
    ) -> None:
        super().__init__(context, leave)
        self._title, self._make_rows, self._back = title, rows, back
        self._cursor = 0
        self._cursors_label: str | None = None

    def _rows_and_cursor(self) -> tuple[list[Row], int]:
        """Rows come and go while the menu is open, so the cursor follows its row's label."""
        rows = [*self._make_rows(), Row(phrase("Back"), act=self._back)]
        same = [index for index, row in enumerate(rows) if row.label == self._cursors_label]
        nearest = min(same, key=lambda index: abs(index - self._cursor), default=self._cursor)
        return rows, min(nearest, len(rows) - 1)

    def pressed(self, button: int) -> Screen:
        if button == START:
            return self._back()
        (rows, cursor), keys = self._rows_and_cursor(), list_keys(self.buttons)
        self._cursor = (cursor + (button in keys.down) - (button in keys.up)) % len(rows)
        row = rows[self._cursor]
        self._cursors_label = row.label
        return (row.act() if button in keys.select else None) or self

    def scene(self) -> Scene:
        (rows, cursor), keys = self._rows_and_cursor(), list_keys(self.buttons)
        menu = Menu(self._title, [(row.label, row.value) for row in rows], cursor)
        lamps = [*keys.up[:1], *keys.select[:1], *keys.down[:1]]
        return Scene(menu, lamps, [keys.hint], phase="Menu")


class Confirm(TimesOut):
    """Asks before an action. Yes is never the select button, so a double press cannot confirm."""

    timeout = 15 * SECOND

    def __init__(
        self,
        context: Context,
        question: Message,
        act: Callable[[], Screen],
        back: Callable[[], Screen],
    ) -> None:
        super().__init__(context, back)
        self._question, self._act = question, act
        keys = list_keys(self.buttons)
        self._yes = self.buttons.first_working(
            *(button for button in CONFIRM_BUTTONS if button not in keys.select), *keys.down
        )

    def pressed(self, button: int) -> Screen:
        return self._act() if button == self._yes else self.give_up()

    def scene(self) -> Scene:
        yes = self.buttons.board_number(self._yes)
        hints = [phrase("Lit one ({number}): yes", number=yes), phrase("Others: no")]
        return Scene(self._question, [self._yes], hints)


class Pages(TimesOut):
    """Shows scenes one after another, a press apart."""

    timeout = 60 * SECOND
    whole_grid = True

    def __init__(
        self, context: Context, scenes: Sequence[Scene], then: Callable[[], Screen]
    ) -> None:
        super().__init__(context, then)
        self._scenes = list(scenes)

    def pressed(self, button: int) -> Screen:
        del self._scenes[0]
        return self if self._scenes else self.give_up()

    def scene(self) -> Scene:
        return self._scenes[0]
