"""The panel's colours, and the marks that a pen makes in the panel's units."""

from collections.abc import Sequence
from typing import Literal, Protocol

Box = tuple[float, float, float, float]  # left, top, right, bottom
Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

GLASS, GRATICULE, FAINT = "#070b16", "#16203a", "#2b3860"
DIM, PRINT, WHITE = "#7d89bd", "#c3c9ee", "#f0f2ff"
BLUE, GOLD, ORANGE, GREEN = "#7fd8ff", "#ffd84a", "#ff8a2a", "#4ef08a"
DARK_INK = "#3a1200"
SMALLEST = 0.65


class Pen(Protocol):
    def fill(self, box: Box, colour: str, corner: float = 0) -> None: ...
    def line(self, points: Sequence[Point], colour: str, width: float = 1) -> None: ...
    def polygon(self, points: Sequence[Point], colour: str) -> None: ...
    def disc(self, centre: Point, radius: float, colour: str) -> None: ...
    def width_of(self, words: str, size: float) -> float: ...

    def write(
        self, words: str, at: Point, size: float, ink: str, align: Align = "left", room: float = 999
    ) -> float:
        """`at` is level with the middle of a capital. Return the width that the words took."""

    def size_to_fit(self, words: str, size: float, room: float) -> float:
        """Words shrink a little before they are cut short."""
        return size * max(SMALLEST, min(1, 0.95 * room / max(1, self.width_of(words, size))))
