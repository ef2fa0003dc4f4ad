"""A 128x64 picture and the few ways of marking it."""

from functools import lru_cache
from typing import TYPE_CHECKING

from whackalight.api.shapes import (
    HEIGHT,
    WIDTH,
    Align,
    Bitmap,
    Box,
    Coloured,
    Line,
    Oval,
    Polygon,
    Shape,
    Text,
)
from whackalight.api.tv_shapes import TvPicture
from whackalight.sign import geometry
from whackalight.sign.font import lettering, small_lettering
from whackalight.sign.mask import Mask

if TYPE_CHECKING:
    from PIL import Image

WIDEST_LINE = 2 * WIDTH


class Canvas:
    """`pixels` has a bit for each pixel, as `geometry` gives them."""

    def __init__(self, pixels: int = 0) -> None:
        self.pixels = pixels

    def packed(self) -> bytes:
        """Return eight pixels a byte, from the top left."""
        return self.pixels.to_bytes(WIDTH * HEIGHT // 8)

    def image(self) -> "Image.Image":
        from PIL import Image  # The board in a browser has no Pillow.

        return Image.frombytes("1", (WIDTH, HEIGHT), self.packed())

    def paint(self, pixels: int, dark: bool = False) -> None:
        self.pixels = (self.pixels | pixels) ^ pixels if dark else self.pixels | pixels

    def stamp(self, mask: Mask, x: int, y: int, align: Align = "left", dark: bool = False) -> None:
        self.paint(_placed(mask, _left_edge(x, mask.width, align), y), dark)

    def draw(self, shape: Shape | Coloured | TvPicture) -> None:
        match shape:
            case Box() | Oval() | Line() | Polygon():
                self.paint(_covered_by(shape), shape.dark)
            case Text(scale=0):
                self._write_small(shape)
            case Text():
                self._write(shape)
            case Bitmap(x, y, width, rows, dark):
                self.stamp(Mask(width, tuple(rows)), x, y, dark=dark)
            case Coloured(plain):
                self.draw(plain)
            case TvPicture():
                pass

    def _write(self, text: Text) -> None:
        x, y, words, align, scale, dark = text
        line = lettering(str(words))
        if line.width * scale <= WIDEST_LINE:
            self.stamp(
                lettering(str(words), scale, scale) if scale > 1 else line, x, y, align, dark
            )
            return
        # A huge text could fill the memory, so only its columns that are on the sign are enlarged.
        left = _left_edge(x, line.width * scale, align)
        first = max(0, -left // scale)
        large = line.columns(first, WIDTH // scale + 2).enlarged(scale, scale)
        self.stamp(large, left + first * scale, y, dark=dark)

    def _write_small(self, text: Text) -> None:
        """Small letters get a clear margin, so that they can be read on top of a picture."""
        mask = small_lettering(text.text)
        left = _left_edge(text.x, mask.width, text.align)
        margin = geometry.box(left - 1, text.y - 1, left + mask.width, text.y + mask.height)
        self.paint(margin, not text.dark)
        self.stamp(mask, left, text.y, dark=text.dark)


# Most of a picture is the same from frame to frame, so its pixels are kept.
_placed = lru_cache(maxsize=64)(geometry.placed)


@lru_cache(maxsize=256)
def _covered_by(shape: Box | Oval | Line | Polygon) -> int:
    if isinstance(shape, Line):
        return geometry.line((int(shape.x1), int(shape.y1)), (int(shape.x2), int(shape.y2)))
    if isinstance(shape, Polygon):
        return geometry.polygon([(int(x), int(y)) for x, y in shape.points], shape.filled)
    if shape.width < 1 or shape.height < 1:
        return 0
    right, bottom = int(shape.x + shape.width - 1), int(shape.y + shape.height - 1)
    outline = geometry.box if isinstance(shape, Box) else geometry.oval
    return outline(int(shape.x), int(shape.y), right, bottom, shape.filled)


def _left_edge(x: int, width: int, align: Align) -> int:
    return x - {"left": 0, "right": width}.get(align, (width + 1) // 2)
