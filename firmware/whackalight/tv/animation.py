"""Moves sprites over their scenery, and gives only the parts of the screen that changed.

Turning colours into a 16-bit screen's pixels costs far more than copying them. So each layer is
encoded once, as a cel, and a frame only copies cels. Encoded pixels cannot be blended, which
is why a sprite's outer edge is sharp.
"""

import zlib
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from PIL import Image

from whackalight.sign.mask import Mask
from whackalight.tv.flashing import SHRINK, place_in_thumbnail, thumbnail_of
from whackalight.tv.tiles import Rect, Size, Tile, inked

MOST_SPRITES = 96  # This many cels are kept, which is enough for any one game.
MOST_SCENERIES = 6


def stencil(size: Size, colour: str, width: int, rows: tuple[int, ...]) -> Image.Image:
    """An enlarged bitmap. It is new in nearly every frame, so it is never kept for long."""
    return inked(colour, _enlarged(size, width, rows))


def _enlarged(size: Size, width: int, rows: tuple[int, ...]) -> Image.Image:
    return Mask(width, rows).image().resize(size, Image.Resampling.NEAREST)


class Cel:
    """A layer's encoded pixels, or its one colour, and the mask of the pixels that it covers."""

    def __init__(self, pixels: Any, mask: Image.Image | None, thumbnail: Any) -> None:
        self.pixels, self.mask, self.thumbnail = pixels, mask, thumbnail

    @cached_property
    def thumbnail_mask(self) -> Image.Image | None:
        if self.mask is None:
            return None
        size = place_in_thumbnail(Rect(0, 0, *self.mask.size)).size
        return self.mask.resize(size, Image.Resampling.NEAREST)


class Animator:
    """Its methods take the layers of an `animated` tile, of which the first is the scenery."""

    def __init__(self, encode: Callable[[Image.Image], Image.Image]) -> None:
        self._encode = encode
        self._scenery = lru_cache(1)(self._unpack_scenery)
        self._stored = lru_cache(MOST_SCENERIES)(self._store_scenery)
        self._sprite = lru_cache(MOST_SPRITES)(self._cut_sprite)
        self._stencil = lru_cache(8)(self._cut_stencil)
        self._ink = lru_cache(8)(self._mix_ink)

    def patch(self, layers: Sequence[Tile], area: Rect) -> Image.Image:
        """Return a part of the picture, encoded."""
        left, top, right, bottom = area
        x, y = layers[0].box[:2]
        image: Image.Image = self._scenery(layers[0]).pixels.crop(
            (left - x, top - y, right - x, bottom - y)
        )
        for layer in layers[1:]:
            x, y, far, low = layer.box
            if x < right and left < far and y < bottom and top < low:
                cel = self._cel(layer)
                image.paste(cel.pixels, (x - left, y - top, far - left, low - top), cel.mask)
        return image

    def thumbnail(self, layers: Sequence[Tile]) -> Image.Image:
        left, top = layers[0].box[:2]
        image: Image.Image = self._scenery(layers[0]).thumbnail.copy()
        for layer in layers[1:]:
            cel = self._cel(layer)
            corner = ((layer.box.left - left) // SHRINK, (layer.box.top - top) // SHRINK)
            image.paste(cel.thumbnail, corner, cel.thumbnail_mask)
        return image

    def prepare(self, scenery: Tile) -> None:
        self._stored(scenery)

    def forget(self) -> None:
        """Free the megabytes of a game that is over. Its scenery stays, compressed."""
        self._scenery.cache_clear()
        self._sprite.cache_clear()

    def _cel(self, layer: Tile) -> Cel:
        if layer.paint is stencil:
            return self._stencil(layer.box.size, *layer.arguments)
        return self._sprite(layer.box.size, layer.paint, layer.arguments)

    def _store_scenery(self, layer: Tile) -> tuple[str, bytes, Image.Image]:
        image = layer.painted().convert("RGB")
        encoded = self._encode(image)
        return encoded.mode, zlib.compress(encoded.tobytes(), 1), thumbnail_of(image)

    def _unpack_scenery(self, layer: Tile) -> Cel:
        self._sprite.cache_clear()  # Those were another picture's.
        mode, pixels, thumbnail = self._stored(layer)
        return Cel(Image.frombytes(mode, layer.box.size, zlib.decompress(pixels)), None, thumbnail)

    def _cut_sprite(self, size: Size, paint: Callable[..., Image.Image], arguments: Any) -> Cel:
        art = paint(size, *arguments)
        image, mask = art.convert("RGB"), art.getchannel("A").convert("1", dither=Image.Dither.NONE)
        return Cel(self._encode(image), mask, thumbnail_of(image))

    def _cut_stencil(self, size: Size, colour: str, width: int, rows: tuple[int, ...]) -> Cel:
        pixel, in_thumbnail = self._ink(colour)
        return Cel(pixel, _enlarged(size, width, rows), in_thumbnail)

    def _mix_ink(self, colour: str) -> tuple[Any, Any]:
        dot = Image.new("RGB", (1, 1), colour)
        return self._encode(dot).getpixel((0, 0)), thumbnail_of(dot).getpixel((0, 0))


def changed_areas(before: Sequence[Tile], after: Sequence[Tile]) -> list[Rect]:
    """Return the rectangles in which two frames differ."""
    if not (before and after and before[0] == after[0]):
        return list({layers[0].box for layers in (before, after) if layers})
    ground = after[0].box
    moved = set(before).symmetric_difference(after)
    stays = [[each for each in layers if each not in moved] for layers in (before, after)]
    if stays[0] != stays[1]:
        return [ground]  # Two layers have changed places, which is rare.
    areas: list[tuple[int, int, int, int]] = []
    for layer in moved:
        left, top, right, bottom = layer.box
        for other in areas[:]:
            if other[0] < right and left < other[2] and other[1] < bottom and top < other[3]:
                areas.remove(other)
                left, top = min(left, other[0]), min(top, other[1])
                right, bottom = max(right, other[2]), max(bottom, other[3])
        areas.append((left, top, right, bottom))
    inside = (ground.overlap(area) for area in areas)
    return [area for area in inside if area.left < area.right and area.top < area.bottom]
