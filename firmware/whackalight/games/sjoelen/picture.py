"""The plank in perspective, with the gates' values and counts above it and the score beside it.

Only discs and the aim move, so a frame changes few of the panel's bytes.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import floor

from whackalight import Box, Line, Oval, Picture, Polygon, Shape, Text, phrase
from whackalight.games.sjoelen.aim import Aim
from whackalight.games.sjoelen.camera import project
from whackalight.games.sjoelen.physics import (
    BAR,
    GATES,
    HALF_WIDTH,
    POST_WIDTH,
    POSTS,
    RADIUS,
    START,
    compartment,
)
from whackalight.games.sjoelen.position import Position
from whackalight.games.sjoelen.rules import GATE_VALUES, Tally, score
from whackalight.games.sjoelen.tv_picture import plank_on_tv

RIGHT = 128
VALUES_TOP, VALUES_HEIGHT = 8, 9
COUNTS_TOP = 0
BAR_HEIGHT = 7
LINTEL = 2
TALLEST_DISC = 5
AIM_DOTS = 8
ARROW_GAP = 3  # The arrow stands clear of the bar, so that it is not taken for a post.
GAUGE_LEFT, GAUGE_FOOT, GAUGE_HEIGHT = 121, 46, 26


def draw_plank(
    position: Position, rounds: int, aim: Aim, power: float | None = None, *, sliding: bool = False
) -> Picture:
    """`power`, from 0 to 1, brings up the gauge. During a slide the next disc waits as a ring."""
    figures, lines = _figures(position.tally, position.counts, rounds)
    behind: list[Shape] = []
    shapes = [*_woodwork(), *figures]
    for disc in sorted(position.discs, key=lambda disc: -disc.y):
        if compartment(disc.x, disc.y) is None:
            shapes += _disc(disc.x, disc.y, solid=bool(disc.vx or disc.vy))
        else:
            # A disc behind the bar is only a dash, so that it is not taken for one in the way.
            column, row = _pixel(disc.x, disc.y)
            behind.append(Line(column - 3, row, column + 3, row))
    if position.tally.hand:
        shapes += _disc(aim.x, START, solid=False) if sliding else _aim(aim)
    if power is not None:
        height = round(power * GAUGE_HEIGHT)
        shapes += (
            Box(GAUGE_LEFT, GAUGE_FOOT - GAUGE_HEIGHT, 7, GAUGE_HEIGHT),
            Box(GAUGE_LEFT, GAUGE_FOOT - height, 7, height, filled=True),
        )
    return Picture((*behind, *shapes, plank_on_tv(position, rounds, aim, power, sliding)), lines)


def _pixel(x: float, y: float) -> tuple[int, int]:
    column, row = project(x, y)
    return floor(column), floor(row)


@lru_cache(maxsize=64)
def _disc(x: float, y: float, solid: bool) -> tuple[Shape, ...]:
    """A disc is drawn taller than true, or it would be a hairline. A resting one is a ring."""
    left, row = project(x - RADIUS, y)
    width = round(project(x + RADIUS, y)[0] - left)
    height = min(width // 3 + 1, TALLEST_DISC)
    frame = (round(left), round(row - height / 2) + 1, width, height)
    if solid:
        return (Oval(*frame, filled=True),)
    return (Oval(*frame, filled=True, dark=True), Oval(*frame))


@cache
def _woodwork() -> tuple[Shape, ...]:
    (left, foot), (right, _) = _pixel(-HALF_WIDTH, BAR), _pixel(HALF_WIDTH, BAR)
    top, width = foot - BAR_HEIGHT + 1, right - left + 1
    shapes: list[Shape] = [
        Box(left, top, width, LINTEL, filled=True),
        *(Line(*_pixel(side, BAR), *_pixel(side, 0)) for side in (-HALF_WIDTH, HALF_WIDTH)),
    ]
    for post in POSTS:
        first = max(round(project(post - POST_WIDTH / 2, BAR)[0]), left)
        last = min(round(project(post + POST_WIDTH / 2, BAR)[0]), right + 1)
        shapes.append(Box(first, top, last - first, BAR_HEIGHT, filled=True))
    for gate, value in zip(GATES, GATE_VALUES, strict=True):
        column = round(project(gate, BAR)[0])
        shapes += (
            Box(column - 5, VALUES_TOP, 10, VALUES_HEIGHT, filled=True),
            Text(column, VALUES_TOP + 1, str(value), "centre", dark=True),
        )
    return tuple(shapes)


@lru_cache(maxsize=1)
def _figures(
    tally: Tally, counts: tuple[int, ...], rounds: int
) -> tuple[tuple[Shape, ...], tuple[str, ...]]:
    points = score(counts)
    heading = phrase("Bonus") if tally.bonus else phrase("Round {round}", round=tally.round)
    shapes: list[Shape] = [
        Text(0, 0, phrase("Bonus") if tally.bonus else phrase("Round")),
        Text(0, 9, "" if tally.bonus else f"{tally.round}/{rounds}"),
        Oval(0, 23, 9, 4, filled=True),
        Text(11, 21, str(tally.hand)),
        Text(RIGHT, 0, str(points), "right", scale=2),
    ]
    for gate, count in zip(GATES, counts, strict=True):
        text = f"\u00d7{count}" if count < 10 else str(count)
        shapes.append(Text(round(project(gate, BAR)[0]), COUNTS_TOP, text, "centre"))
    lines = (
        phrase("{round}  Discs {discs}", round=heading, discs=tally.hand),
        phrase("Gates {counts}  Score {score}", counts=" ".join(map(str, counts)), score=points),
    )
    return tuple(shapes), lines


def _aim(aim: Aim) -> Iterator[Shape]:
    """The next disc, and a dotted line from it to an arrowhead just short of the bar."""
    (x, y), (to_x, to_y) = project(aim.x, START), aim.mark
    for dot in range(1, AIM_DOTS):
        part = dot / AIM_DOTS
        yield Box(floor(x + (to_x - x) * part), floor(y + (to_y - y) * part), 1, 2)
    column, row = floor(to_x), floor(to_y) + ARROW_GAP
    clearing = ((column, row - 2), (column - 6, row + 4), (column + 6, row + 4))
    yield Polygon(clearing, filled=True, dark=True)
    yield Polygon(((column, row), (column - 3, row + 3), (column + 3, row + 3)), filled=True)
    yield from _disc(aim.x, START, solid=True)
