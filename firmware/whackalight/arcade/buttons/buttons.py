"""Which buttons are held, and which of them work.

A button is out if the board was built without it, the operator has left it out, or its line is
jammed, noisy or being ignored. The board plays on with the rest.

The screens are written for a 3x3 grid, which on a 4x4 board is the top-left corner. So a button
has the board's number and the screen's, and on a 3x3 board the two are the same.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from whackalight.api.grid import SMALL_GRID, START, Grid
from whackalight.api.timers import SECOND
from whackalight.arcade.buttons.edges import Edge, Noise

JAM_AFTER = 10 * SECOND
# These cells stand in for start, in this order. The corners have other jobs, so they come last.
STAND_INS = (8, 6, 4, 2, 9, 7, 3, 1)


class AtStart(NamedTuple):
    """How the contacts are at time zero. `held` says how long some have been closed."""

    held: Mapping[int, int] = {}
    noisy: Collection[int] = ()


class Buttons:
    """Its sets are in the board's numbers. Read them freely, and change them only by a method."""

    def __init__(self, board: Grid, absent: frozenset[int], at_start: AtStart) -> None:
        self._board, self.absent = board, absent
        self.left_out = self.ignored = frozenset[int]()
        self.noisy = frozenset(at_start.noisy)
        self.jammed = frozenset(each for each, time in at_start.held.items() if time >= JAM_AFTER)
        self._closed_since = {button: -time for button, time in at_start.held.items()}
        self.closed = self._closed_since.keys()
        self._update_out()
        self.last_press = Edge(0, START, closed=True)
        # These are the times at which each button last moved, two at most, the later one last.
        self.last_changes: dict[int, tuple[int, ...]] = {}
        self._held_through_a_game: set[int] = set()
        self._longest_bounce: dict[int, int] = {}

    # These questions are in the board's numbers.

    @property
    def held(self) -> set[int]:
        """The working buttons that are down."""
        return self.closed - self.out

    def closed_since(self, button: int) -> int:
        return self._closed_since[button]

    def longest_bounce(self, button: int) -> int:
        return self._longest_bounce.get(button, 0)

    @property
    def next_jam(self) -> int | None:
        """When the button that has been held longest will count as jammed."""
        since = [at for button, at in self._closed_since.items() if button not in self.jammed]
        return min(since) + JAM_AFTER if since else None

    def snapshot(self, now: int) -> AtStart:
        """Return what a replay needs in order to begin at this moment."""
        held = {
            button: JAM_AFTER if button in self.jammed else min(now - since, JAM_AFTER - 1)
            for button, since in self._closed_since.items()
        }
        return AtStart(held, self.noisy)

    # These questions are in the numbers of a screen with that `grid`.

    def board_number(self, button: int, grid: Grid = SMALL_GRID) -> int:
        return grid.onto(self._board, button) or START

    def screen_number(self, board_number: int, grid: Grid) -> int | None:
        """Return None for a button that lies outside the screen's grid."""
        return self._board.onto(grid, board_number)

    def has(self, button: int, grid: Grid = SMALL_GRID) -> bool:
        return self.board_number(button, grid) not in self.absent

    def works(self, button: int, grid: Grid = SMALL_GRID) -> bool:
        return self.board_number(button, grid) not in self.out

    def present(self, grid: Grid = SMALL_GRID) -> tuple[int, ...]:
        """Return the cells that the board was built with."""
        return self._cells_without(self.absent, grid) if self.absent else grid.cells

    def working(self, grid: Grid = SMALL_GRID) -> tuple[int, ...]:
        """Return the cells that can be played."""
        return self._cells_without(self.out, grid) if self.out else grid.cells

    def _cells_without(self, buttons: frozenset[int], grid: Grid) -> tuple[int, ...]:
        return tuple(cell for cell in grid.cells if self.board_number(cell, grid) not in buttons)

    def first_working(self, *buttons: int) -> int:
        """Return the first of these that works, or else any cell that does."""
        return next(filter(self.works, (*buttons, *self.present())), buttons[0])

    def start_button(self) -> int:
        """Return start, or the cell that stands in for it."""
        return self.first_working(START, *STAND_INS)

    def spare_cells(self) -> list[int]:
        """Return the board's cells, less the stand-in for start on a board built without it."""
        start = next(filter(self.has, (START, *STAND_INS)))
        return [cell for cell in self.present() if cell != start]

    # These change the buttons' state, in the board's numbers.

    def note(self, happening: Edge | Noise) -> None:
        """Take a press, a release or a verdict on noise from the contact filter."""
        time, button = happening.time, happening.button
        if not isinstance(happening, Edge):
            self.noisy = self.noisy | {button} if happening.noisy else self.noisy - {button}
            self._update_out()
            return
        if happening.closed:
            self._closed_since[button] = time
            self.last_press = happening
        else:
            del self._closed_since[button]
            self.jammed -= {button}
            self._update_out()
            self._held_through_a_game.discard(button)
        self.last_changes[button] = (*self.last_changes.get(button, ())[-1:], time)

    def note_bounce(self, button: int, length: int) -> None:
        self._longest_bounce[button] = max(length, self._longest_bounce.get(button, 0))

    def take_bounce(self, button: int) -> int:
        """Return a button's longest bounce, and begin to measure it afresh."""
        return self._longest_bounce.pop(button, 0)

    def forget_bounces(self) -> None:
        self._longest_bounce.clear()

    def leave_out(self, buttons: Iterable[int]) -> None:
        self.left_out = frozenset(buttons)
        self._update_out()

    def ignore(self, buttons: Iterable[int]) -> None:
        """Pass over these, which keep pressing themselves, for as long as the menu is open."""
        self.ignored = frozenset(buttons)
        self._update_out()

    def find_jams(self, now: int) -> None:
        for button, since in self._closed_since.items():
            if now - since >= JAM_AFTER and button not in self.jammed:
                self.jammed |= {button}
                self.last_changes[button] = (now,)
                self._update_out()

    def restart_jam_timers(self, now: int) -> None:
        """Holding a button was fair play until now, so the time that makes a jam starts again."""
        closed = self._closed_since
        self._held_through_a_game |= {each for each in closed if now - closed[each] >= JAM_AFTER}
        closed.update(dict.fromkeys(closed, now))

    def jam_those_still_held(self) -> None:
        """A button that stays down from one game into the next is jammed, and must cost no life."""
        self.jammed |= self._held_through_a_game
        self._update_out()

    def _update_out(self) -> None:
        self.out = self.absent | self.left_out | self.ignored | self.jammed | self.noisy
