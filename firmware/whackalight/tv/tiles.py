"""A page is a list of tiles that do not overlap, over a backdrop that never changes.

A tile names its painter and that painter's arguments, and holds no pixels. So two pages can be
compared cheaply, and only the tiles that differ are painted and sent to the screen.
"""

from collections.abc import Callable, Hashable, Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple, cast

from PIL import Image

Size = tuple[int, int]


class Rect(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def size(self) -> Size:
        return self.right - self.left, self.bottom - self.top

    def inset(self, across: float, down: float | None = None) -> "Rect":
        x, y = round(across), round(across if down is None else down)
        return Rect(self.left + x, self.top + y, self.right - x, self.bottom - y)

    def middle(self, width: int, height: int) -> "Rect":
        left, top = self.left + (self.width - width) // 2, self.top + (self.height - height) // 2
        return Rect(left, top, left + width, top + height)

    def moved(self, across: int, down: int) -> "Rect":
        return Rect(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def contains(self, other: "Rect") -> bool:
        left, top, right, bottom = other
        return (
            self.left <= left and self.top <= top and right <= self.right and bottom <= self.bottom
        )

    def overlap(self, other: tuple[int, int, int, int]) -> "Rect":
        return Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def rows(self, *shares: float) -> list["Rect"]:
        edges = _edges(self.top, self.height, shares)
        return [Rect(self.left, top, self.right, bottom) for top, bottom in edges]

    def columns(self, *shares: float) -> list["Rect"]:
        edges = _edges(self.left, self.width, shares)
        return [Rect(left, self.top, right, self.bottom) for left, right in edges]

    def cells(self, columns: int, rows: int) -> list["Rect"]:
        """Cut into cells of exactly one size, so that what they share is painted only once."""
        whole = self.middle(self.width // columns * columns, self.height // rows * rows)
        return [cell for row in whole.rows(*[1] * rows) for cell in row.columns(*[1] * columns)]


def _edges(start: int, length: int, shares: tuple[float, ...]) -> list[tuple[int, int]]:
    scale = length / sum(shares)
    return list(pairwise(start + round(part * scale) for part in accumulate(shares, initial=0)))


class Tile(NamedTuple):
    """`paint` is given the box's size and then `arguments`, and returns an RGBA picture."""

    box: Rect
    paint: Callable[..., Image.Image]
    arguments: tuple[Hashable, ...] = ()

    def painted(self) -> Image.Image:
        return self.paint(self.box.size, *self.arguments)


def with_room(tiles: Iterable[Tile]) -> list[Tile]:
    """Leave out the tiles that a very small screen has squeezed to nothing."""
    return [
        tile for tile in tiles if tile.box.left < tile.box.right and tile.box.top < tile.box.bottom
    ]


def flat(size: Size, colour: str = "#0000") -> Image.Image:
    return Image.new("RGBA", size, colour)


def inked(colour: str, mask: Image.Image) -> Image.Image:
    image = flat(mask.size, colour)
    image.putalpha(mask)
    return image


def layered(box: Rect, *layers: Tile) -> Tile:
    """Make one tile of several that overlap. The first is at the back."""
    return Tile(box, _stack, (box, tuple(with_room(layers))))


def animated(scenery: Tile, *sprites: Tile) -> Tile:
    """Like `layered`, for layers that move. The scenery is opaque, and cuts the sprites off."""
    return Tile(scenery.box, animation, (scenery.box, (scenery, *sprites)))


def animation(size: Size, box: Rect, layers: tuple[Tile, ...]) -> Image.Image:
    """The screen's painter knows this function, and redraws only what has moved."""
    return _stack(size, box, layers)


def layers_of(tile: Tile) -> tuple[Tile, ...]:
    return cast("tuple[Tile, ...]", tile.arguments[1])


def flattened(tile: Tile) -> list[Tile]:
    """Return a tile's plain layers, from the back to the front."""
    if tile.paint is not _stack:
        return [tile]
    return [plain for layer in layers_of(tile) for plain in flattened(layer)]


def _stack(size: Size, box: Rect, layers: tuple[Tile, ...]) -> Image.Image:
    """This says what layers mean. The screen's painter lays them straight on the backdrop."""
    image = flat(size)
    for layer in layers:
        image.alpha_composite(layer.painted(), (layer.box.left - box.left, layer.box.top - box.top))
    return image
