"""Brings a screen from one page to the next, writing only the tiles that changed."""

import zlib
from collections import OrderedDict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from PIL import Image

from whackalight.tv.animation import Animator, changed_areas
from whackalight.tv.cabinet import GLASS, Layout, backdrop, lay_out
from whackalight.tv.flashing import FlashLimit, place_in_thumbnail, thumbnail_of
from whackalight.tv.tiles import Rect, Size, Tile, animation, flattened, layers_of

CACHE_SIZE = 3_000_000  # The cache of recently painted tiles holds this many bytes.
UPKEEP = 2000  # This many bytes allow for a cached tile's key and its thumbnail.
STRIP = 128  # A large picture is worked on this many rows at a time, which saves memory.

# Pictures of many sizes would fragment the heap, so Pillow allocates them in blocks of one size.
Image.core.set_block_size(128 * 1024)  # type: ignore[attr-defined]


class Surface(Protocol):
    """Something to draw on: the framebuffer, a window, or a picture in memory."""

    @property
    def size(self) -> Size: ...

    def encode(self, image: Image.Image) -> Image.Image:
        """Do the slow part of packing an RGB picture. The result may still be cut and pasted."""
        return image

    def pack(self, image: Image.Image) -> bytes:
        """Return an RGB or encoded picture in the surface's own format."""
        return image.tobytes()

    def write(self, patches: list[tuple[Rect, bytes]]) -> None:
        """Show packed pictures, in order."""


class Patch(NamedTuple):
    """A painted tile in the surface's own format, with a small copy for the flash limit."""

    packed: bytes
    thumbnail: Image.Image

    def deflated(self) -> "Patch":
        """Patches that are painted ahead would take ten megabytes, so they wait compressed."""
        return self._replace(packed=zlib.compress(self.packed, 1))

    def inflated(self) -> "Patch":
        return self._replace(packed=zlib.decompress(self.packed))


class Recent:
    """Keeps the patches that were last used, up to a total of `room` bytes."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._patches: OrderedDict[Hashable, Patch] = OrderedDict()

    def get(self, key: Hashable) -> Patch | None:
        if key in self._patches:
            self._patches.move_to_end(key)
        return self._patches.get(key)

    def add(self, key: Hashable, patch: Patch) -> None:
        self._patches[key] = patch
        self._room -= len(patch.packed) + UPKEEP
        while self._room < 0:
            _, oldest = self._patches.popitem(last=False)
            self._room += len(oldest.packed) + UPKEEP


class Backdrop:
    """The bare cabinet. It leaves out the glass, which is one colour and would take megabytes."""

    def __init__(self, layout: Layout) -> None:
        image, (width, height) = backdrop(layout), layout.screen.size
        left, top, right, bottom = layout.glass
        above, below = Rect(0, 0, width, top), Rect(0, bottom, width, height)
        beside = Rect(0, top, left, bottom), Rect(right, top, width, bottom)
        self._pieces = {box: image.crop(box) for box in (above, below, *beside)}
        self.thumbnail = thumbnail_of(image)

    def crop(self, box: Rect) -> Image.Image:
        image = Image.new("RGB", box.size, GLASS)
        for place, piece in self._pieces.items():
            image.paste(piece, (place.left - box.left, place.top - box.top))
        return image


class TilePainter:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self.layout = lay_out(surface.size)
        self._backdrop = Backdrop(self.layout)
        self._limit = FlashLimit(self._backdrop.thumbnail)
        self._recent = Recent(CACHE_SIZE)
        self._packed_glass = surface.pack(Image.new("RGB", (1, 1), GLASS))
        self._animator = Animator(surface.encode)
        self._prepared: dict[Hashable, Patch] = {}
        self.start_again()

    def start_again(self) -> None:
        """Write the bare cabinet, as something else may have drawn on the screen."""
        width, height = self.layout.screen.size
        for top in range(0, height, STRIP):
            strip = Rect(0, top, width, min(height, top + STRIP))
            self._surface.write([(strip, self._surface.pack(self._backdrop.crop(strip)))])
        self._shown: dict[Tile, Patch] = {}
        self._thumbnail = self._backdrop.thumbnail
        self._layers: Sequence[Tile] = ()  # A page has at most one animated tile.

    def show(self, tiles: Iterable[Tile], now: float) -> float | None:
        """Show a page. If that would be one flash too many, return when to try again."""
        page: dict[Tile, Patch] = {}
        layers: Sequence[Tile] = ()
        for tile in tiles:
            if tile.paint is animation:
                layers = layers_of(tile)
            else:
                page[tile] = self._shown.get(tile) or self._patch(tile)
        new = [tile for tile in page if tile not in self._shown]
        gone = {tile.box for tile in self._shown.keys() - page.keys()}
        before = self._layers
        if before and not (layers and layers[0].box == before[0].box):
            gone.add(before[0].box)
            before = ()
        gone -= {tile.box for tile in new}
        moved = changed_areas(before, layers)
        if not (gone or new or moved):
            return None
        thumbnail = self._thumbnail.copy()
        for place in map(place_in_thumbnail, gone):
            thumbnail.paste(self._backdrop.thumbnail.crop(place), place)
        for tile in new:
            thumbnail.paste(page[tile].thumbnail, place_in_thumbnail(tile.box))
        if moved:
            thumbnail.paste(self._animator.thumbnail(layers), place_in_thumbnail(layers[0].box))
        if not self._limit.admits(thumbnail, now):
            return self._limit.held_until
        patches = [(box, self._bare(box)) for box in gone]
        patches += [(tile.box, page[tile].packed) for tile in new]
        patches += [(box, self._surface.pack(self._animator.patch(layers, box))) for box in moved]
        self._surface.write(patches)
        if self._layers and not layers:
            self._animator.forget()
        self._shown, self._layers, self._thumbnail = page, layers, thumbnail
        return None

    def preparing(self, tiles: Iterable[Tile]) -> Iterator[Tile]:
        """Paint tiles ahead of time, one at each step, and keep them in place of the last lot."""
        kept, self._prepared = self._prepared, {}
        for tile in tiles:
            if tile.paint is animation:
                self._animator.prepare(layers_of(tile)[0])
            elif (key := self._key(tile)) in self._prepared:
                continue
            else:
                self._prepared[key] = kept.get(key) or self._paint(tile).deflated()
            yield tile

    def _is_on_glass(self, box: Rect) -> bool:
        return self.layout.glass.contains(box)

    def _key(self, tile: Tile) -> Hashable:
        # The glass is one flat colour, so a tile looks the same anywhere on it.
        box = tile.box
        return (box.size if self._is_on_glass(box) else box, tile.paint, tile.arguments)

    def _patch(self, tile: Tile) -> Patch:
        key = self._key(tile)
        if patch := self._recent.get(key):
            return patch
        patch = self._prepared[key].inflated() if key in self._prepared else self._paint(tile)
        self._recent.add(key, patch)
        return patch

    def _paint(self, tile: Tile) -> Patch:
        image = self._backdrop.crop(tile.box)
        for layer in flattened(tile):
            art = layer.painted()
            image.paste(art, layer.box.moved(-tile.box.left, -tile.box.top), art)
        return Patch(self._surface.pack(image), thumbnail_of(image))

    def _bare(self, box: Rect) -> bytes:
        if self._is_on_glass(box):
            return self._packed_glass * (box.width * box.height)
        return self._surface.pack(self._backdrop.crop(box))
