"""The colours and parts of the cabinet that the TV and the simulator's window both paint.

Each lays them out in its own way, so it passes in the places and sizes.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whackalight.sign.mask import Mask
from whackalight.tv.art.airbrush import Outline, Sheet, oval, plate

# A tuple of colours blends from top to bottom.
ROOM = "#0b0a14"
BODY = ("#1a2046", "#27306a", "#303b80")
FRONT = ("#171a36", "#090a16")
CHROME = ("#dfe4fa", "#6a7090", "#22253a")
PLATE, PLATE_RIM = ("#0e1128", "#171c42"), ("#0a0c20", "#6673c8")
STRIPES = ("#ff4d3d", "#ff9a2e", "#ffd84a")  # Each of these is one stripe.
LIT_BULB, BULB_SHADOW = ("#fffbe0", "#ffd84a", "#ff9a2e"), "#3a0620b0"
_TRIM_SHADOW = ("#05050a",)
_TRIM_RED = ("#e83a30", "#8c1a22", "#d8322c", "#a01e22")
_TRIM_SHINE = ("#ffb09a", "#d8524a", "#ff9a84", "#e0605a")

Span = tuple[float, float]


class Backlight(NamedTuple):
    """The colours of a marquee's face, and of the glow behind its title."""

    face: tuple[str, ...]
    glow: str


def paint_marquee(
    sheet: Sheet, box: tuple[int, int, int, int], unit: float, backlight: Backlight
) -> None:
    """Paint the lit panel at the cabinet's top, with no title. `unit` scales its frame."""
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    spill = (left + 40 * unit, bottom, right - 40 * unit, bottom + 16 * unit)
    sheet.paint(plate(spill), "#ff7a3c70", blur=9 * unit)
    frame = plate(box, 8 * unit, grow=10 * unit)
    sheet.paint(frame, "#6a6e88", "#1b1c29", "#1b1c29", "#3a3d50")
    sheet.paint(plate(box, 5 * unit), *backlight.face)
    glow = oval(left + width / 2, top + 0.56 * height, 0.4 * width, 22 * unit)
    sheet.paint(glow, backlight.glow, blur=16 * unit)
    shine = (left, top, right, top + round(0.4 * height))
    sheet.paint(plate(shine, 5 * unit), "#ffffff26", "#ffffff04")


def bulb_places(letters: Mask, pitch: float) -> Iterator[tuple[float, float]]:
    """Yield a bulb's place for each pixel of a title, measured from the middle of its capitals."""
    middle_column, middle_row = (letters.width - 1) / 2, (letters.height - 2) / 2
    for column in range(letters.width):
        for row in range(letters.height):
            if letters.rows[row] >> letters.width - 1 - column & 1:
                yield (column - middle_column) * pitch, (row - middle_row) * pitch


def paint_trim(sheet: Sheet, path: Outline, spans: Sequence[Span]) -> None:
    """Paint the red edges of both side panels. `path` runs down the inside of the left one.

    `spans` say how far outside the path the shadow, the red and the shine each start and end.
    """
    for (start, end), colours in zip(spans, (_TRIM_SHADOW, _TRIM_RED, _TRIM_SHINE), strict=True):
        strip = [(x - start, y) for x, y in path]
        strip += [(max(0, x - end), y) for x, y in reversed(path)]
        sheet.paint(strip, *colours)
        sheet.paint(sheet.mirrored(strip), *colours)
