"""Watches the letters that are really drawn, so that tests can read a sign and find its flaws."""

from contextlib import contextmanager
from itertools import combinations
from typing import NamedTuple
from unittest.mock import patch

from PIL import Image, ImageChops

from whackalight.sign.canvas import Canvas
from whackalight.sign.font import UNKNOWN, lettering

BANDS = ((0, 16), (16, 48), (48, 64))


class DrawnLine(NamedTuple):
    """`ink` is the line's lit part, and `box` is where that went on `canvas`."""

    text: str
    ink: Image.Image
    box: tuple[int, int, int, int]
    dark: bool
    canvas: Canvas


@contextmanager
def watching_the_letters():
    lines, stamp = [], Canvas.stamp

    def watched(canvas, mask, x, y, align="left", dark=False):
        stamp(canvas, mask, x, y, align, dark)
        if mask.text is not None and (ink := mask.image().getbbox()):
            x -= {"left": 0, "centre": (mask.width + 1) // 2, "right": mask.width}[align]
            box = (x + ink[0], y + ink[1], x + ink[2], y + ink[3])
            lines.append(DrawnLine(mask.text, mask.image().crop(ink), box, dark, canvas))

    with patch.object(Canvas, "stamp", watched):
        yield lines


def on_the_panel(board):
    """Return the lines of text on a Playtest's panel, from the top left."""
    with watching_the_letters() as lines:
        assert board.picture
    lines = [line for line in lines if line.text != "★"]
    return [line.text for line in sorted(lines, key=lambda line: (line.box[1] // 16, line.box[0]))]


def flaws(lines, margin=0):
    for text, ink, box, dark, canvas in lines:
        left, top, right, bottom = box
        if left < margin or right > 128 - margin or top < 0 or bottom > 64:
            yield f"{text!r} leaves the sign"
        elif not any(first <= top and bottom <= last for first, last in BANDS):
            yield f"{text!r} crosses a gap"
        shown = ImageChops.logical_and(ink, canvas.image().crop(box))
        if shown.getbbox() if dark else ImageChops.logical_xor(shown, ink).getbbox():
            yield f"{text!r} is covered"
    for one, other in combinations(lines, 2):
        if all(
            max(one.box[i], other.box[i]) < min(one.box[i + 2], other.box[i + 2]) for i in (0, 1)
        ):
            yield f"{one.text!r} runs into {other.text!r}"


def lacks_a_glyph(text):
    return any(lettering(each).rows == lettering(UNKNOWN).rows for each in text)
