"""Where the cabinet's parts are, in units that `Fit` turns into the window's pixels."""

from collections.abc import Collection, Set
from math import floor
from typing import NamedTuple

from whackalight.api.grid import START, Grid
from whackalight.api.shapes import HEIGHT, WIDTH
from whackalight.tv.art.button_art import TILT

SIZE = (680, 688)
PANEL_SIZE = (620, SIZE[1])  # The inspector stands to the right of the cabinet.
MIDDLE = SIZE[0] / 2
GLASS = (76, 110, 604, 382)  # left, top, right, bottom
GLASS_MIDDLE = (GLASS[1] + GLASS[3]) / 2
BANNER = (8, 4, 672, 102)
CARD = (75, 478, 167, 586)
DECK_TOP, DECK_BOTTOM = 394, 664
GRID_MIDDLE, GRID_SPAN = 527, (312, 252)
REWARD_ROW, REWARD_PITCH = 679, 72
DESKTOP_TRIM = 80  # A title bar and a task bar take this many pixels.
DESKTOP_SHARE = 0.8
SIGN_ZOOM = 4  # One of the sign's pixels is this many units wide.


class Spot(NamedTuple):
    x: float
    y: float
    radius: float

    def holds(self, x: float, y: float) -> bool:
        return (x - self.x) ** 2 + ((y - self.y) / TILT) ** 2 <= (1.1 * self.radius) ** 2


def on_the_sign(x: float, y: float) -> tuple[float, float]:
    """Return the sign's pixel at a place. The sign is in the middle of the glass."""
    return WIDTH / 2 + (x - MIDDLE) / SIGN_ZOOM, HEIGHT / 2 + (y - GLASS_MIDDLE) / SIGN_ZOOM


def opening_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """Suit the window to the desktop, at a scale where the sign's pixels fill the glass."""
    side = min(desktop)
    grown = floor(DESKTOP_SHARE * side / SIZE[1] * SIGN_ZOOM) / SIGN_ZOOM
    squeezed = min(1, (side - DESKTOP_TRIM) / SIZE[1])
    scale = max(grown, squeezed, 0.5)
    return round(SIZE[0] * scale), round(SIZE[1] * scale)


def full_width(inspecting: bool) -> int:
    return SIZE[0] + PANEL_SIZE[0] * inspecting


def widened(window: tuple[int, int], desktop: tuple[int, int]) -> tuple[int, int]:
    """Return a size with room for the inspector. It is lower only on a narrow desktop."""
    scale = min(Fit(window).scale, desktop[0] / full_width(True))
    return max(window[0], round(full_width(True) * scale)), round(SIZE[1] * scale)


def spots(grid: Grid, buttons: Set[int]) -> dict[int, Spot]:
    across, down = (span / grid.size for span in GRID_SPAN)
    half = (grid.size - 1) / 2
    found = {START: Spot(560, GRID_MIDDLE - 6, 36)}
    for cell in grid.cells:
        row, column = grid.position(cell)
        x, y = MIDDLE + (column - half) * across, GRID_MIDDLE + (row - half) * down
        found[cell] = Spot(x, y, 0.41 * across)
    return {button: spot for button, spot in found.items() if button in buttons}


def reward_spots(pins: Collection[int]) -> dict[int, Spot]:
    """Each reward's pin has a small lamp, in a row along the cabinet's front."""
    first = MIDDLE - REWARD_PITCH * (len(pins) - 1) / 2
    return {
        pin: Spot(first + place * REWARD_PITCH, REWARD_ROW, 8)
        for place, pin in enumerate(sorted(pins))
    }


class Fit:
    """The cabinet at its largest in a window of some size, centred and standing on the bottom."""

    def __init__(self, window: tuple[int, int], inspecting: bool = False) -> None:
        width = full_width(inspecting)
        self.scale = max(0.1, min(window[0] / width, window[1] / SIZE[1]))
        self._left = round((window[0] - width * self.scale) / 2)
        self._top = round(window[1] - SIZE[1] * self.scale)

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        return self._left + round(x * self.scale), self._top + round(y * self.scale)

    def units(self, pixel: tuple[int, int]) -> tuple[float, float]:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale
