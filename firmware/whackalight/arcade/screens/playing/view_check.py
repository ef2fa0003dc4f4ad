"""Turns the view of a game of one's own into plain data of a sane size.

Other threads and processes draw it later, where a mistake could no longer count as the game's.
What makes no view at all is an error. A sign that merely cannot be drawn is replaced, and the game
goes on.
"""

from collections.abc import Callable, Iterable
from itertools import islice
from math import isfinite
from numbers import Real
from typing import Any, get_args

from whackalight.api.colours import colour_code
from whackalight.api.grid import Grid
from whackalight.api.phrases import phrase, unless_a_phrase
from whackalight.api.shapes import Align, Bitmap, Box, Coloured, Line, Oval, Polygon, Shape, Text
from whackalight.api.signs import (
    MOST_ITEMS,
    Menu,
    Message,
    Picture,
    Result,
    Scoreboard,
    Sign,
    View,
)
from whackalight.api.tv_shapes import TvPicture

LONGEST_TEXT = 1000
LONGEST_MARQUEE = 20_000
MOST_LINES = 100
FARTHEST = 30_000  # A place that is farther off the sign than this is brought nearer.
LARGEST_SCALE = 128
WIDEST_LETTER = 8
LARGEST_BITMAP = 1_000_000
LARGEST_COUNT = 10**12
CANNOT_DRAW = (Text(64, 28, phrase("Cannot draw"), "centre"),)


def plain_view(view: View, grid: Grid, warn: Callable[[str], None]) -> View:
    if not isinstance(view, View) or not isinstance(view.sign, Sign):
        raise TypeError(
            f'view must return something like View(Message("Hi")), not {plain_text(view):.80}'
        )
    for lamp in view.lamps:
        if type(lamp) is not int or lamp not in grid.cells:
            raise ValueError(f"there is no lamp {lamp!r:.40}. The lamps are 1 to {len(grid.cells)}")
    for line in (*view.sign.lines, *view.hints):
        if not isinstance(line, str):
            raise TypeError(f"a sign's lines and hints are text, so write str({line!r:.40})")
    try:
        sign = _sign(view.sign)
    except (TypeError, ValueError, OverflowError) as error:
        warn(f"the sign cannot be drawn: {plain_text(error)}")
        sign = Picture(CANNOT_DRAW, _lines(view.sign.lines))
    return View(sign, view.lamps, _lines(view.hints))


def plain_text(text: object, longest: int = LONGEST_TEXT) -> str:
    return unless_a_phrase(text, str(text)[:longest].encode(errors="replace").decode())


def _lines(lines: Iterable[object]) -> list[str]:
    return [plain_text(line) for line in islice(lines, MOST_LINES)]


def _sign(sign: Sign) -> Sign:
    match sign:
        case Message():
            return Message(plain_text(sign.headline), _lines(sign.details))
        case Scoreboard():
            return _scoreboard(sign)
        case Result():
            player = None if sign.player is None else plain_text(sign.player)
            headline, score, best = _lines((sign.headline, sign.score, sign.best))
            if not (score or best) and player is None:
                return Message(headline)  # A lone headline, like a winner's, is drawn large.
            return Result(headline, score, best, player)
        case Menu():
            rows = [(plain_text(label), plain_text(value)) for label, value in sign.rows]
            return Menu(plain_text(sign.title), rows, int(_number(sign.highlighted)))
        case Picture():
            # A game that extends a built-in one inherits its TV picture, which is not checked.
            shapes = [_coloured(each) for each in sign.shapes if not isinstance(each, TvPicture)]
            return Picture(shapes, _lines(sign.lines))


def _scoreboard(sign: Scoreboard) -> Scoreboard:
    score: Any = sign.score
    if type(score) not in (int, float) or not abs(score) <= LARGEST_COUNT:
        score = plain_text(score)
    elif isinstance(score, float):
        score = phrase("{score}", score=score)  # This gives it the language's decimal mark.
    lives = None if sign.lives is None else int(_number(sign.lives, LARGEST_COUNT))
    bar = None if sign.bar is None else max(0, _number(sign.bar, 1))
    return Scoreboard(plain_text(sign.heading), score, lives, bar, plain_text(sign.label))


def _coloured(shape: Shape | Coloured) -> Shape | Coloured:
    if not isinstance(shape, Coloured):
        return _shape(shape)
    if isinstance(shape.shape, Coloured | str | list):
        raise TypeError('Coloured takes one shape and then its colour: Coloured(Box(...), "red")')
    return Coloured(_shape(shape.shape), colour_code(shape.colour))


def _shape(shape: Shape) -> Shape:
    match shape:
        case Box() | Oval():
            kind = Box if isinstance(shape, Box) else Oval
            (x, width), (y, height) = _span(shape.x, shape.width), _span(shape.y, shape.height)
            return kind(x, y, width, height, bool(shape.filled), bool(shape.dark))
        case Line():
            x1, y1, x2, y2 = map(_number, shape[:4])
            return Line(x1, y1, x2, y2, bool(shape.dark))
        case Polygon():
            return Polygon(_points(shape.points), bool(shape.filled), bool(shape.dark))
        case Text():
            return _text(shape)
        case Bitmap():
            return _bitmap(shape)
    raise TypeError(f"{shape!r:.40} is no shape. Use Box, Oval, Line, Polygon, Text or Bitmap")


def _span(start: Any, length: Any) -> tuple[Any, Any]:
    """Limit each end of a huge shape by itself, so that it covers the same part of the sign."""
    start, length = _number(start, LARGEST_COUNT), _number(length, 2 * LARGEST_COUNT)
    near, far = _number(start), _number(start + length)
    return (start, length) if (near, far) == (start, start + length) else (near, far - near)


def _points(given: Iterable[Any]) -> tuple[tuple[int, int], ...]:
    points = list(islice(given, MOST_ITEMS))
    if all(isinstance(each, Real) for each in points):  # The list is flat: x, y, x, y.
        points = list(zip(points[::2], points[1::2], strict=True))
    if len(points) < 2:
        raise ValueError("a Polygon needs points, like ((0, 0), (9, 0), (0, 9))")
    return tuple((_number(x), _number(y)) for x, y in points)


def _text(text: Text) -> Text:
    if text.align not in get_args(Align):
        raise ValueError(f'align is "left", "centre" or "right", not {text.align!r:.40}')
    x, y = int(_number(text.x, LARGEST_COUNT)), int(_number(text.y))
    words, scale = plain_text(text.text, LONGEST_MARQUEE), round(_number(text.scale, LARGEST_SCALE))
    # A long text that scrolls past may begin far off the sign, and still be seen.
    reach = FARTHEST + WIDEST_LETTER * len(words) * max(1, scale)
    align: Any = plain_text(text.align)
    return Text(_number(x, reach), y, words, align, max(1, scale), bool(text.dark))


def _bitmap(bitmap: Bitmap) -> Bitmap:
    width, rows = int(_number(bitmap.width)), list(islice(bitmap.rows, MOST_ITEMS))
    if width < 0 or width * len(rows) > LARGEST_BITMAP:
        raise ValueError(f"a Bitmap of {width} by {len(rows)} does not fit the sign of 128 by 64")
    if not all(isinstance(row, int) and 0 <= row < 1 << width for row in rows):
        raise ValueError(f"a Bitmap's rows are numbers of {width} bits, like 0b101")
    x, y = int(_number(bitmap.x)), int(_number(bitmap.y))
    return Bitmap(x, y, width, tuple(map(int, rows)), bool(bitmap.dark))


def _number(value: Any, limit: int = FARTHEST) -> Any:
    """Return a plain number within the limit. A fraction is kept, and rounded when it is drawn."""
    if not isinstance(value, int) and not (isinstance(value, Real) and isfinite(value)):
        raise TypeError(f"{value!r:.40} stands where a number belongs")
    return max(-limit, min(int(value) if isinstance(value, int) else float(value), limit))
