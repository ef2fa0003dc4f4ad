"""The TV's whole picture never flashes more than three times a second, whatever a game draws.

A swing is a tenth of the screen growing brighter, darker, redder or less red since the last swing.
So a change counts however many frames it takes. Two swings make a flash, and at the seventh swing
within a second the picture stands still until that second is over. Smaller areas, such as one lamp
or one digit, may change faster.

Saturated red is watched by itself, because it can bring on a seizure even where it takes turns with
a colour of the same brightness. Redness is red less green and blue, as in WCAG 2.0.
"""

from collections import deque
from math import ceil

from PIL import Image, ImageChops

from whackalight.daemon.flash_guard import MOST_FLASHES
from whackalight.tv.tiles import Rect

SHRINK = 8  # A thumbnail's pixel stands for a square with this many pixels to a side.
SHARE_OF_SCREEN = 0.1
NOTICEABLE = 20  # levels of grey or of redness, out of 255
UNNOTICED = bytes(range(NOTICEABLE))
PERIOD = 1.05  # This is a second, with a margin for the time that writing a picture takes.
REDNESS = (1, -1, -1, 0)


def thumbnail_of(image: Image.Image) -> Image.Image:
    """Shrink an RGB picture to one whose two channels are brightness and redness."""
    small = image.reduce(SHRINK)
    return Image.merge("LA", (small.convert("L"), small.convert("L", REDNESS)))


def place_in_thumbnail(box: Rect) -> Rect:
    left, top = box.left // SHRINK, box.top // SHRINK
    return Rect(left, top, left + ceil(box.width / SHRINK), top + ceil(box.height / SHRINK))


class FlashLimit:
    """Counts the swings between one picture's thumbnail and the next."""

    def __init__(self, thumbnail: Image.Image) -> None:
        self._at_last_swing = thumbnail.split()
        self._swings: deque[float] = deque(maxlen=2 * MOST_FLASHES)
        self.held_until = 0.0
        self._enough = SHARE_OF_SCREEN * thumbnail.width * thumbnail.height

    def admits(self, thumbnail: Image.Image, now: float) -> bool:
        """Count a picture as shown now, or else say that it must wait until `held_until`."""
        if now < self.held_until:
            return False
        channels = thumbnail.split()
        if max(map(_most_changed, self._at_last_swing, channels)) < self._enough:
            return True
        if len(self._swings) == self._swings.maxlen and now < self._swings[0] + PERIOD:
            self.held_until = self._swings[0] + PERIOD
            return False
        self._swings.append(now)
        self._at_last_swing = channels
        return True


def _most_changed(one: Image.Image, other: Image.Image) -> int:
    """Count the pixels that have noticeably risen, or those that have fallen, if they are more."""
    higher = ImageChops.lighter(one, other)
    gaps = (ImageChops.subtract_modulo(higher, each).tobytes() for each in (one, other))
    return max(len(gap.translate(None, delete=UNNOTICED)) for gap in gaps)
