"""Which pixels of the sign a shape covers.

Pixels of the sign are one number, with a bit for each, from the top left. Only the rows on the
sign are worked out, so a huge shape costs no more than a small one.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil, floor, isqrt

from whackalight.api.shapes import HEIGHT, WIDTH
from whackalight.sign.mask import Mask

Run = tuple[int, int]  # This is a row's number, and some of its pixels as bits.
Point = tuple[int, int]


def placed(mask: Mask, left: int, top: int) -> int:
    rows, seen = mask.columns(-left, WIDTH).rows, _rows(top, top + mask.height - 1)
    return _joined(zip(seen, rows[seen.start - top :], strict=False))


def box(left: int, top: int, right: int, bottom: int, filled: bool = True) -> int:
    rows, row = _rows(top, bottom), _span(left, right).to_bytes(WIDTH // 8)
    whole = int.from_bytes(row * len(rows)) << WIDTH * (HEIGHT - rows.stop) if rows else 0
    return whole if filled else whole & ~box(left + 1, top + 1, right - 1, bottom - 1)


def oval(left: int, top: int, right: int, bottom: int, filled: bool) -> int:
    rows, runs = _rows(top, bottom), []
    insets = {
        y: _inset(right - left, bottom - top, abs(2 * y - top - bottom))
        for y in range(rows.start - 1, rows.stop + 1)
    }
    for y in rows:
        run = _span(left + insets[y], right - insets[y])
        if not filled and top < y < bottom:
            hollow = max(insets[y] + 1, insets[y - 1], insets[y + 1])
            run &= ~_span(left + hollow, right - hollow)
        runs.append((y, run))
    return _joined(runs)


def _inset(across: int, down: int, height: int) -> int:
    """Return how far an oval's row begins from the side of its box.

    The radii, and the row's height above the middle, are in half pixels. A pixel is in the oval if
    the curve passes no nearer to its inner neighbour, along either its row or its column.
    """
    if height <= 1 or height > down:
        return 0
    along_row = 1 + isqrt(max(0, across**2 * (down**2 - height**2) // down**2 - 1))
    along_column = isqrt(across**2 * (down**2 - (height - 1) ** 2 - 1) // down**2)
    return min(across // 2, (across - max(along_row, along_column) + 1) // 2)


def line(start: Point, end: Point) -> int:
    return _joined(_line(start, end))


def _line(start: Point, end: Point) -> Iterator[Run]:
    """Light the pixel nearest to the line in each column, or in each row if the line is steep."""
    (x, y), across, down = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    for row in _rows(min(y, end[1]), max(y, end[1])):
        step = abs(row - y)
        if not down:
            first, last = 0, across
        elif down >= across:
            first = last = (2 * step * across + down) // (2 * down)
        else:
            first = max(0, ceil((step - 0.5) * across / down))
            last = min(across, ceil((step + 0.5) * across / down) - 1)
        yield row, _span(x + first, x + last) if end[0] >= x else _span(x - last, x - first)


def polygon(points: Sequence[Point], filled: bool) -> int:
    runs: list[Run] = []
    crossings: dict[int, list[float]] = defaultdict(list)
    for start, end in pairwise([*points, points[0]]):
        runs += _line(start, end)
        (x1, y1), (x2, y2) = start, end
        for y in _rows(min(y1, y2), max(y1, y2) - 1) if filled else ():
            crossings[y].append(x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    for y, places in crossings.items():
        places.sort()
        for left, right in zip(places[::2], places[1::2], strict=True):
            runs.append((y, _span(ceil(left), floor(right))))
    return _joined(runs)


def _span(left: int, right: int) -> int:
    """Return the bits of a row from one column to another, both included."""
    left, right = max(left, 0), min(right, WIDTH - 1)
    return (1 << WIDTH - left) - (1 << WIDTH - 1 - right) if left <= right else 0


def _rows(top: int, bottom: int) -> range:
    return range(max(top, 0), min(bottom, HEIGHT - 1) + 1)


def _joined(runs: Iterable[Run]) -> int:
    pixels = 0
    for y, run in runs:
        pixels |= run << WIDTH * (HEIGHT - 1 - y)
    return pixels
