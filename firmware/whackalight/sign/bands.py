"""The sign's three bands, and the ways of setting text in them.

A yellow and blue panel has a gap between rows 15 and 16, or between 47 and 48 when it is turned
over. So the head has the headline, the body has the news and the foot has the small print, and no
letter stands in two of them.
"""

import re
from collections.abc import Sequence

from whackalight.api.shapes import HEIGHT, WIDTH, Bitmap, Text
from whackalight.sign.canvas import Canvas
from whackalight.sign.fitting import HINT_GAP, flow, shorten, wrap
from whackalight.sign.font import LINE, lettering, numerals, width_of
from whackalight.sign.mask import Mask

BODY, FOOT = 16, 48
BANDS = ((0, BODY), (BODY, FOOT), (FOOT, HEIGHT))
MIDDLE = WIDTH // 2
MARGIN = 2  # An idle sign drifts this far sideways, so that its pixels do not burn in.
INNER = WIDTH - 2 * MARGIN
RIGHT = WIDTH - MARGIN
GAP = 4
ROW_TOPS = (21, 30, 39, 48, 56)  # Five rows of small text fit below the head, clear of the gap.
MOST_HINT_ROWS = 4


def tall(text: str, room: int) -> Mask:
    """Return text of double height, in narrow letters if wide ones do not fit."""
    return lettering(shorten(text, room), 2 if 2 * width_of(text) <= room else 1, 2)


def headline(canvas: Canvas, text: str) -> None:
    canvas.stamp(tall(text, INNER), MIDDLE, 0, "centre")


def headline_with_hints(canvas: Canvas, text: str, hints: Sequence[str]) -> None:
    """Put hints beside the headline, for a sign that fills the foot. Hints win if room is short."""
    if not hints:
        headline(canvas, text)
        return
    for wide in (2, 1):
        room = INNER - wide * width_of(text) - 2 * GAP
        rows = [row for hint in hints for row in flow(hint.split(" "), room)]
        if len(rows) <= 2 and max(map(width_of, rows)) <= room:
            canvas.stamp(lettering(text, wide, 2), MARGIN, 0)
            for index, row in enumerate(rows):
                canvas.draw(Text(RIGHT, LINE * index + 4 * (2 - len(rows)), row, "right"))
            return
    rows = flow([*hints, text], INNER, HINT_GAP)
    for index, row in enumerate(wrap(rows[: 2 if width_of(rows[0]) <= INNER else 1], INNER, 2)):
        canvas.draw(Text(MIDDLE, LINE * index, row, "centre"))


class Foot:
    """The hints at the bottom, which climb into the body if they need more than two rows.

    `top` is the first pixel row that they use. `pointer` is a small map of the button to press.
    """

    def __init__(self, hints: Sequence[str], pointer: Bitmap | None = None) -> None:
        self._pointer, self._indent = pointer, pointer.width + GAP if pointer else 0
        width = INNER - self._indent
        rows = flow(hints, width, HINT_GAP)[:MOST_HINT_ROWS]
        self._rows = wrap(rows, width, min(len(rows) + 1, MOST_HINT_ROWS))
        self._tops = ROW_TOPS[len(ROW_TOPS) - len(self._rows) :]
        if pointer and len(self._rows) == 1:
            self._tops = (FOOT + 5,)
        self.top = min((*self._tops, FOOT if pointer else HEIGHT))

    def draw(self, canvas: Canvas) -> None:
        left = MIDDLE - (self._indent + max(map(width_of, self._rows), default=0) + 1) // 2
        if self._pointer:
            canvas.draw(self._pointer._replace(x=left, y=FOOT + 1))
        for top, row in zip(self._tops, self._rows, strict=True):
            beside = Text(left + self._indent, top, row)
            canvas.draw(beside if self._pointer else Text(MIDDLE, top, row, "centre"))


def paragraphs(canvas: Canvas, lines: Sequence[str], room: int, narrow: bool = False) -> None:
    """Set lines between the head and row `room`, at double height if they fit in the body.

    `narrow` allows letters of double height and single width.
    """
    for wide in (2, 1) if narrow else (2,):
        rows = [row for line in lines for row in flow(line.split(" "), INNER // wide)]
        height = 2 * LINE * len(rows)
        if BODY + height <= min(room, FOOT) and all(wide * width_of(row) <= INNER for row in rows):
            first = BODY + (min(room, FOOT) - BODY - height + 1) // 2
            for index, row in enumerate(rows):
                canvas.stamp(lettering(row, wide, 2), MIDDLE, first + 2 * LINE * index, "centre")
            return
    rows = wrap(lines, INNER, (room - BODY) // LINE)
    for top, row in zip(_row_tops(len(rows), room), rows, strict=False):
        canvas.draw(Text(MIDDLE, top, row, "centre"))


def _row_tops(count: int, room: int) -> Sequence[int]:
    """Return the top of each of `count` rows, spaced as widely as they can be above `room`."""
    spare = min(room, FOOT) - BODY - 10 * count
    if spare >= 0:
        return range(BODY + 1 + spare // 2, FOOT, 10)
    if count <= len(ROW_TOPS) and ROW_TOPS[count - 1] + LINE <= room:
        return ROW_TOPS
    return range(BODY, room, LINE)


def figure(canvas: Canvas, text: str, note: str, room: int) -> None:
    """Fill the body with a number in the heavy digits, its unit or ending, and a small note."""
    height = min(room, FOOT) - BODY
    found = re.fullmatch(r"(-?[0-9]+(?:[.,][0-9]+)?) ?([^\s0-9]*)", text)
    number, unit = found.groups() if found else ("", "")
    for scale in (2, 1) if number else ():
        digits, ending = numerals(number, scale), lettering(unit, scale, scale)
        used = digits.width + (ending.width + GAP if unit else 0)
        if used <= INNER and digits.height <= height:
            note = shorten(note, INNER - used - 2 * GAP)
            left = MIDDLE - (used + (width_of(note) + 2 * GAP if note else 0)) // 2
            base = BODY + (height + digits.height) // 2
            canvas.stamp(digits, left, base - digits.height)
            canvas.stamp(ending, left + digits.width + GAP, base - ending.height)
            canvas.draw(Text(left + used + 2 * GAP, base - LINE, note))
            return
    paragraphs(canvas, [line for line in (text, note) if line], room, narrow=True)
