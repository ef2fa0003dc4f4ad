"""The resting TV: a small invitation that wanders over black."""

from functools import partial

from whackalight.tv import phrases
from whackalight.tv.cabinet import OVERSCAN
from whackalight.tv.text import DIM, GOLD, text
from whackalight.tv.tiles import Rect, Tile, flat, layered

STEP_LASTS = 15  # seconds
# The invitation is in another band of the screen at each step, so no pixel is lit twice running.
BANDS, STRIDE = 7, 3
PLACES_ACROSS = 11
BLACK = partial(flat, colour="black")


def page(screen: Rect, title: str, invitation: str, step: int) -> list[Tile]:
    edge = 1.5 * OVERSCAN * BANDS
    top, *bands, bottom = screen.rows(edge, *[1] * BANDS, edge)
    band = bands.pop(STRIDE * step % BANDS)
    room = band.inset(1.5 * OVERSCAN * screen.width, 0)
    width = round(0.6 * min(screen.size))
    left = room.left + (room.width - width) * (4 * step % PLACES_ACROSS) // (PLACES_ACROSS - 1)
    place = room._replace(left=left, right=left + width)
    name, words = place.middle(width, min(place.height, width // 5)).rows(2, 3)
    lit = [text(name, title or phrases.NAME, DIM), text(words, invitation, GOLD)]
    dark = [Tile(each, BLACK) for each in (top, *bands, bottom)]
    return [*dark, layered(band, Tile(band, BLACK), *lit)]
