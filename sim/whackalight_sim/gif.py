"""Draws a replay as an animated picture of the board."""

from collections.abc import Iterable, Iterator, Set
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops, ImageDraw

from whackalight.api.grid import Grid
from whackalight.api.shapes import HEIGHT, WIDTH
from whackalight.api.timers import MILLISECOND, SECOND
from whackalight.arcade.scene import Scene
from whackalight.errors import InputError
from whackalight.files import exporting
from whackalight.sign.render import render

FRAME = 50 * MILLISECOND
LONGEST = 180 * SECOND
LAST_FRAME_LASTS = 2 * SECOND
ZOOM, MARGIN, BEZEL = 3, 22, 8
SIGN_SIZE = (WIDTH * ZOOM, HEIGHT * ZOOM)
GRID_SIZE = SIGN_SIZE[1] + 2 * BEZEL
GRID_LEFT = SIGN_SIZE[0] + 2 * MARGIN
SIZE = (GRID_LEFT + GRID_SIZE + MARGIN - BEZEL, SIGN_SIZE[1] + 2 * MARGIN)

CABINET, GLASS, PIXEL, RIM, UNLIT, GLOW, LIT, SHINE, CLEAR = range(9)
PALETTE = bytes.fromhex("1d2235 05070a c8efff 0c0e16 58222a 8c3a30 ff5a3c ffd2a8 000000")
END_OF_GIF = b";"

Change = tuple[Image.Image, tuple[int, int], int]  # a picture, its corner, and its milliseconds


class Film:
    """Keeps at most one scene a frame, and draws them only when saved."""

    def __init__(self, grid: Grid, absent: Set[int] = frozenset()) -> None:
        self._grid = grid
        self._cells = [cell for cell in grid.cells if cell not in absent]
        self._scenes: dict[int, Scene] = {}

    def add(self, time: int, scene: Scene) -> None:
        refuse_if_too_long(time)
        self._scenes[time // FRAME] = scene

    def save(self, path: Path, end: int) -> None:
        starts = list(self._scenes)
        stops = [*starts[1:], max(end // FRAME, starts[-1] + LAST_FRAME_LASTS // FRAME)]
        durations = [(b - a) * FRAME // MILLISECOND for a, b in zip(starts, stops, strict=True)]
        frames = map(self._draw, self._scenes.values())
        with exporting(path) as file:
            file.writelines(_encode(_changes(zip(frames, durations, strict=True))))

    def _draw(self, scene: Scene) -> Image.Image:
        frame = Image.new("P", SIZE, CABINET)
        frame.putpalette(PALETTE)
        pen, near = ImageDraw.Draw(frame), MARGIN - BEZEL
        far = (MARGIN + SIGN_SIZE[0] + BEZEL, MARGIN + SIGN_SIZE[1] + BEZEL)
        pen.rounded_rectangle((near, near, *far), BEZEL, GLASS)
        pen.bitmap((MARGIN, MARGIN), render(scene).resize(SIGN_SIZE), PIXEL)
        pitch = GRID_SIZE / self._grid.size
        for cell in self._cells:
            row, column = self._grid.position(cell)
            x, y = GRID_LEFT + (column + 0.5) * pitch, near + (row + 0.5) * pitch
            rings = [(0.42, RIM), (0.34, UNLIT)]
            if cell in scene.lamps:
                rings = [(0.48, GLOW), (0.42, RIM), (0.36, LIT), (0.2, SHINE)]
            for share, colour in rings:
                radius = share * pitch
                pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
        return frame


def _changes(frames: Iterable[tuple[Image.Image, int]]) -> Iterator[Change]:
    """Yield the part of each frame that is new. A frame with none prolongs the one before."""
    frames = iter(frames)
    shown, duration = next(frames)
    patch, corner = shown, (0, 0)
    for frame, lasting in frames:
        difference = ImageChops.difference(frame, shown)
        if box := difference.getbbox():
            yield patch, corner, duration
            shown, patch, corner, duration = frame, frame.crop(box), box[:2], 0
            # Unchanged pixels are made transparent, since long runs of one value compress well.
            patch.paste(CLEAR, mask=difference.crop(box).point([255] + [0] * 255, "1"))
        duration += lasting
    yield patch, corner, duration


def _encode(changes: Iterable[Change]) -> Iterator[bytes]:
    """Encode a frame at a time. Pillow's `save_all` would hold every frame in memory at once."""
    for number, (image, corner, duration) in enumerate(changes):
        if number == 0:
            yield from GifImagePlugin.getheader(image, info={"loop": 0, "duration": duration})[0]
        yield from GifImagePlugin.getdata(image, corner, duration=duration, transparency=CLEAR)
    yield END_OF_GIF


def refuse_if_too_long(time: int) -> None:
    if time > LONGEST:
        raise InputError(
            f"--gif draws at most {LONGEST // SECOND} s. Put an earlier end in the script."
        )
