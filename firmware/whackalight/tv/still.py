"""One picture of the TV, for a file."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from whackalight.arcade.setup import USUAL_SETUP, Setup
from whackalight.events.follow import Heard
from whackalight.tv.painter import Surface
from whackalight.tv.show import Receiver, Show
from whackalight.tv.tiles import Rect, Size

ANSWER_TIMEOUT = 1  # A board has this many seconds to answer.


class MemorySurface(Surface):
    """A surface that is only a picture in memory."""

    def __init__(self, size: Size) -> None:
        self.image = Image.new("RGB", size)

    @property
    def size(self) -> Size:
        return self.image.size

    def write(self, patches: list[tuple[Rect, bytes]]) -> None:
        for box, packed in patches:
            self.image.paste(Image.frombytes("RGB", box.size, packed), box)


def picture_of(boards: Sequence[Path], size: Size, setup: Setup = USUAL_SETUP) -> Image.Image:
    """Draw the first of these boards that is running, or else the scores that one has left."""
    surface = MemorySurface(size)
    Show(surface, setup).update(_ask_once(boards), 0)
    return surface.image


def _ask_once(boards: Sequence[Path]) -> Heard:
    receiver = Receiver(boards)
    receiver.wanted.set()
    receiver.wait(ANSWER_TIMEOUT)
    return receiver.newest
