"""Sjoelen on the TV: a wooden plank with its discs, and the cards.

The TV has a camera of its own. Up to the bar it is a true perspective, so a disc follows the dotted
line. Beyond the bar the plank is drawn longer, so that the discs in each gate can be seen.
"""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache

from whackalight import Grid, phrase
from whackalight.api.tv_shapes import (
    Drawing,
    Ellipse,
    Facet,
    Part,
    Plate,
    Readout,
    Sprite,
    TvPicture,
    Words,
)
from whackalight.games.sjoelen.aim import Aim
from whackalight.games.sjoelen.camera import unproject
from whackalight.games.sjoelen.physics import (
    BAR,
    DIVIDER_WIDTH,
    FOUL_LINE,
    GATE_WIDTH,
    GATES,
    HALF_WIDTH,
    LENGTH,
    POSTS,
    RADIUS,
    START,
)
from whackalight.games.sjoelen.position import Position
from whackalight.games.sjoelen.rules import GATE_VALUES, Tally, score

WIDTH, HEIGHT = 100, 72
# The plank's far end and its bar are at these rows. The place NEAREST mm along it is at the foot.
FAR_ROW, BAR_ROW, NEAREST = 10, 31, 60
FAR_SCALE, NEAR_SCALE = 0.15, 0.228  # These are units to the millimetre.
RAIL = 16  # mm
BAR_HEIGHT, ARCH_HEIGHT = 10.5, 4.6
AIM_DOTS = 5
BOARDS = ("#d9a860 #f2cc8c", "#d3a058 #edc482", "#dcad68 #f5d296", "#cf9c54 #eac07c")
DARK_WOOD, INK, GOLD, WHITE = "#8a4e1e #5c3010", "#2a1406", "#ffd84a", "#ffffff"
PLAYED, IN_PLAY = ("#a85c28 #7c3c14", "#4a220a"), ("#ff5a48 #d01c1c", "#700c10")


def _scale_at(row: float) -> float:
    return FAR_SCALE + (NEAR_SCALE - FAR_SCALE) * (row - FAR_ROW) / (HEIGHT - FAR_ROW)


def project(x: float, y: float) -> tuple[float, float]:
    """Return the column and the row of a point on the plank."""
    if y > BAR:
        row = BAR_ROW + (FAR_ROW - BAR_ROW) * (y - BAR) / (LENGTH - BAR)
    else:
        near, far = 1 / NEAR_SCALE, 1 / _scale_at(BAR_ROW)
        scale = 1 / (near + (far - near) * (y - NEAREST) / (BAR - NEAREST))
        row = FAR_ROW + (HEIGHT - FAR_ROW) * (scale - FAR_SCALE) / (NEAR_SCALE - FAR_SCALE)
    return WIDTH / 2 + x * _scale_at(row), row


def plank_on_tv(
    position: Position, rounds: int, aim: Aim, power: float | None, sliding: bool
) -> TvPicture:
    discs = sorted(position.discs, key=lambda disc: -disc.y)
    placed = [_disc_at(disc.x, disc.y, bool(disc.vx or disc.vy)) for disc in discs]
    behind, counts = sum(disc.y > BAR for disc in discs), position.counts
    sprites = [*map(_count, GATES, counts), *placed[:behind], _bar(), *placed[behind:]]
    if position.tally.hand:
        sprites += [] if sliding else _aim(aim)
        sprites.append(_disc_at(aim.x, START, not sliding))
    gauge = Readout(phrase("Power"), colour="#ff8a2a", bar=power or 0)
    return TvPicture(PLANK, tuple(sprites), (*_figures(position.tally, counts, rounds), gauge))


@lru_cache(maxsize=1)
def _figures(tally: Tally, counts: tuple[int, ...], rounds: int) -> tuple[Readout, ...]:
    return (
        Readout(phrase("Score"), str(score(counts)), GOLD),
        Readout(phrase("Bonus"))
        if tally.bonus
        else Readout(phrase("Round"), f"{tally.round}/{rounds}"),
        Readout(phrase("Discs"), str(tally.hand), emblem=_disc(12, True)),
    )


def _strip(left: float, right: float, near: float, far: float, colour: str) -> Facet:
    corners = ((left, far), (right, far), (right, near), (left, near))
    return Facet(tuple(project(x, y) for x, y in corners), colour)


def _plank() -> Drawing:
    side, boards = HALF_WIDTH + RAIL, 2 * len(BOARDS)
    parts: list[Part] = [_strip(-side, side, NEAREST, LENGTH + 40, DARK_WOOD)]
    for board in range(boards):
        left = HALF_WIDTH * (2 * board / boards - 1)
        right = min(HALF_WIDTH, left + 2 * HALF_WIDTH / boards + 1)
        parts.append(_strip(left, right, NEAREST, LENGTH, BOARDS[board % len(BOARDS)]))
    for post in POSTS[1:-1]:
        parts.append(_strip(post - DIVIDER_WIDTH / 2, post + DIVIDER_WIDTH / 2, BAR, LENGTH, INK))
    parts.append(_strip(-HALF_WIDTH, HALF_WIDTH, FOUL_LINE + 60, FOUL_LINE + 72, "#a8702e"))
    return Drawing(WIDTH, HEIGHT, tuple(parts))


PLANK = _plank()


@cache
def _bar() -> Sprite:
    """The bar stands over the discs that pass under it, and carries each gate's value."""
    scale, lintel = _scale_at(BAR_ROW), BAR_HEIGHT - ARCH_HEIGHT
    width = 2 * (HALF_WIDTH + RAIL) * scale
    middles, half = [width / 2 + gate * scale for gate in GATES], GATE_WIDTH / 2 * scale
    edges = [0, *(middle + side * half for middle in middles for side in (-1, 1)), width]
    parts: list[Part] = [
        Plate(left, lintel - 1, right - left, ARCH_HEIGHT + 1, "#6c3a14 #4a240a")
        for left, right in zip(edges[::2], edges[1::2], strict=True)
    ]
    parts.append(Plate(0, 0, width, lintel, "#a8642a #6c3a14", corner=0.6))
    for middle, value in zip(middles, GATE_VALUES, strict=True):
        parts.append(Plate(middle - 3.4, 0.5, 6.8, lintel - 1, "#fff0a0 #e0b030", corner=1))
        parts.append(Words(middle - 3.4, 0, 6.8, lintel, str(value), INK))
    return Sprite((WIDTH - width) / 2, BAR_ROW - BAR_HEIGHT, Drawing(width, BAR_HEIGHT, (*parts,)))


@cache
def _count(gate: int, count: int) -> Sprite:
    words = Words(0.5, 0, 13, 7, f"\u00d7{count}", WHITE if count else "#6f9fc0")
    plate = Drawing(14, 7, (Plate(0, 0, 14, 7, "#16283c", corner=1.5), words))
    return Sprite(project(gate, LENGTH)[0] - 7, 0, plate)


@lru_cache(maxsize=64)
def _disc_at(x: float, y: float, in_play: bool) -> Sprite:
    column, row = project(x, y)
    disc = _disc(round(4 * RADIUS * _scale_at(row)) / 2, in_play)  # This keeps the sizes few.
    return Sprite(column - disc.width / 2, row - 0.7 * disc.height, disc)


@cache
def _disc(width: float, in_play: bool) -> Drawing:
    (face, edge), depth, thick = IN_PLAY if in_play else PLAYED, 0.38 * width, 0.13 * width
    return Drawing(
        width,
        depth + thick,
        (
            Ellipse(0, thick, width, depth, edge),
            Plate(0, depth / 2, width, thick, edge),
            Ellipse(0, 0, width, depth, edge),
            Ellipse(0.2, 0.15, width - 0.4, depth - 0.3, face),
            Ellipse(
                0.24 * width, 0.24 * depth, 0.52 * width, 0.5 * depth, " ".join(face.split()[::-1])
            ),
        ),
    )


DOT = Drawing(1.8, 1.4, (Ellipse(0, 0, 1.8, 1.4, "#14286e"),))
ARROW = Drawing(6, 4, (Facet(((3, 0), (6, 4), (3, 3), (0, 4)), "#14286e"),))


def _aim(aim: Aim) -> Iterator[Sprite]:
    (x, y), (to_x, to_y) = project(aim.x, START), project(unproject(*aim.mark)[0], BAR)
    for dot in range(1, AIM_DOTS):
        part = dot / AIM_DOTS
        yield Sprite(x + (to_x - x) * part - 0.9, y + (to_y - y) * part - 0.7, DOT)
    yield Sprite(to_x - 3, to_y + 0.3, ARROW)


def heading(words: str) -> Readout:
    return Readout(words, colour=GOLD)


def choice(lit: Collection[int], label: str) -> Readout:
    """A line of a card, beside a little board with its buttons lit."""
    return Readout(label, emblem=_little_board(tuple(lit)))


@cache
def _little_board(lit: tuple[int, ...]) -> Drawing:
    grid = Grid(3)
    parts: list[Part] = [Plate(0, 0, 3.4, 3.4, "#303b80 #1c2454", corner=0.4)]
    for cell in grid.cells:
        row, column = grid.position(cell)
        side, colour = (0.96, "#fff8c8 #ff8a2a") if cell in lit else (0.56, "#b03040")
        inset = 0.7 - side / 2
        parts.append(Ellipse(column + inset, row + inset, side, side, colour))
    return Drawing(3.4, 3.4, tuple(parts))
