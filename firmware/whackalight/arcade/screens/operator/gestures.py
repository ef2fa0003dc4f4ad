"""The operator's gestures, which open the menu and end a game, chosen from the buttons that work.

The corners are in the board's own numbers, since a hand may be anywhere on a 4x4 board.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from whackalight.api.grid import START
from whackalight.api.timers import SECOND
from whackalight.arcade.buttons.edges import Edge
from whackalight.arcade.scene import Page
from whackalight.arcade.screen import Context
from whackalight.arcade.screens.operator.code_entry import CodeEntry

HOLD = 5 * SECOND
OPPOSITE_CORNERS = ((1, 9), (3, 7))
FEWEST_FOR_TWO_PAIRS = 4
PRESSES_TO_STOP = 3
PAUSE_BEFORE_STOP = 3 * SECOND
WARNS_FOR = 2 * SECOND


class CornerHold(NamedTuple):
    """A hold of the corners. `self_pressing` has a faulty button that keeps moving, if any."""

    ends_at: int
    self_pressing: frozenset[int]


def corner_pairs(context: Context) -> list[set[int]]:
    """Return each set of buttons that makes the hold. One corner will do if its opposite is out.

    The button that starts games is never in one, since holding it would begin a game. Where that or
    the board's shape takes a corner away, the outermost working cells are used too. There are
    always pairs without any one button, in case that one is dead.
    """
    buttons = context.buttons
    start = buttons.start_button()
    cells = [cell for cell in buttons.working() if cell != start]
    pairs: list[Sequence[int]] = [
        pair for pair in OPPOSITE_CORNERS if start not in pair and all(map(buttons.has, pair))
    ]
    if len(cells) < FEWEST_FOR_TWO_PAIRS:
        pairs += combinations(cells, min(2, len(cells)))
    elif len(pairs) < len(OPPOSITE_CORNERS):
        pairs += [(cells[0], cells[-1]), (cells[1], cells[-2])]
    working = [set(map(buttons.board_number, filter(buttons.works, pair))) for pair in pairs]
    return [pair for pair in working if pair]


def corner_hold(context: Context, idle_since: int) -> CornerHold | None:
    """Return the hold that is under way, if one is.

    A faulty line can pass for a finger, and it must not lock the operator out. So one other button
    is overlooked once it has both closed and opened during the hold.
    """
    buttons, held = context.buttons, context.buttons.held
    for pair in corner_pairs(context) if held else ():
        if not pair <= held:
            continue
        began = max(idle_since, *(buttons.closed_since(corner) for corner in pair))
        others = {each: times for each, times in buttons.last_changes.items() if each not in pair}
        self_pressing = {
            each for each, times in others.items() if len(times) > 1 and times[0] > began
        }
        if len(self_pressing) > 1:
            self_pressing = set()
        if held - self_pressing == pair:
            changes = [times[-1] for each, times in others.items() if each not in self_pressing]
            return CornerHold(
                max(max(changes, default=began), began) + HOLD, frozenset(self_pressing)
            )
    return None


class StopGesture:
    """Watches a game's presses for the operator's stop: the corners held, and start three times.

    With no start button, any other button does after a pause. In a game that is played by holding,
    that would be ordinary play, so there the stop is the menu's own gesture: a hold, then the code.
    """

    def __init__(self, context: Context, uses_holds: bool) -> None:
        self._context, self._uses_holds = context, uses_holds
        self._last_edge = Edge(context.now, START, closed=False)
        self._still_to_press: list[int] = []  # It is empty until a stop has begun.
        self._entry: CodeEntry | None = None
        self.first_try_at: int | None = None  # This is when a code could first be typed.
        self.is_complete = False
        self.warning: Page | None = None  # The sign shows this in place of the game for a moment.
        self.warns_until = 0

    def note(self, edge: Edge) -> None:
        """Take an edge before the buttons have."""
        if not self._context.options.refereed:
            return
        if self._uses_holds and not self._context.buttons.works(START):
            self._watch_for_the_code(edge)
        else:
            self._watch_for_three_presses(edge)
        self._last_edge = edge

    def _watch_for_three_presses(self, edge: Edge) -> None:
        buttons = self._context.buttons
        if not buttons.closed or edge.button != self._last_edge.button:
            self._still_to_press = []
        if not (edge.closed and buttons.closed and self._holds_corners()):
            return
        after_a_pause = edge.time - self._last_edge.time >= PAUSE_BEFORE_STOP
        may_begin = edge.button == START if buttons.works(START) else after_a_pause
        if may_begin and not self._still_to_press:
            self._still_to_press = [edge.button] * PRESSES_TO_STOP
        is_right = self._still_to_press[:1] == [edge.button]
        self._still_to_press = self._still_to_press[1:] if is_right else []
        self.is_complete = is_right and not self._still_to_press

    def _watch_for_the_code(self, edge: Edge) -> None:
        buttons, steady = self._context.buttons, edge.time - self._last_edge.time
        if not edge.closed and steady >= HOLD and len(buttons.held) == 2 and self._holds_corners():
            self._entry = CodeEntry(self._context)
            self.first_try_at = self.first_try_at or edge.time
        elif edge.closed and (buttons.held or steady > HOLD):
            self._entry = None
        elif self._entry:
            self._entry.note(edge)
        if self._entry and (wait := self._entry.wait):
            self.warning, self.warns_until, self._entry = Page(wait), edge.time + WARNS_FOR, None
        elif self._entry and self._entry.is_right is not None:
            self.is_complete, self._entry = self._entry.is_right, None

    def _holds_corners(self) -> bool:
        held = self._context.buttons.held
        return bool(held) and held in corner_pairs(self._context)
