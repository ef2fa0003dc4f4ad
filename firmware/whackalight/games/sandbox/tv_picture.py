"""Sandbox Battle on the TV: four colours of sand, the standings, and who is robbing whom.

Colour is never the only clue. A box also carries its name and a badge of its own shape, and both
stand beside its score.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import cos, radians, sin

from whackalight import Grid, Result, phrase
from whackalight.api.signs import Standings
from whackalight.api.tv_shapes import (
    Drawing,
    Ellipse,
    Facet,
    Grains,
    Part,
    Plate,
    Readout,
    Sprite,
    TvPicture,
    Words,
)
from whackalight.games.sandbox.arena import (
    ARENA_HEIGHT,
    ARENA_WIDTH,
    SPIKE_HEIGHT,
    STEPS_A_SECOND,
    Sandbox,
)
from whackalight.games.sandbox.controls import Binding
from whackalight.games.sandbox.picture import ROWS
from whackalight.games.sandbox.sand import SIZE

# Blue, red, green and pink differ in brightness too, for those who cannot tell the hues apart.
COLOURS = ("#3d8bff", "#ff503c", "#25d98a", "#ffbde6")
INK, WHITE, GOLD = "#06101e", "#ffffff", "#ffd84a"
FLOOR, CROWN_GOLD = "#101c30", "#fff0a0 #ffc020"
# Each badge is a polygon with corners at these distances from its middle: a circle, a triangle, a
# diamond and a star.
BADGES = ((0.85,) * 24, (1.1,) * 3, (1,) * 4, (1.1, 0.5) * 5)

NAME_HEIGHT = 3.9
TAG_WIDTH, TAG_HEIGHT = 20, 4.6
MEMORY = STEPS_A_SECOND * 2 // 3  # A theft stays in the news for this many steps.
THEFT = 5  # Grains go both ways, so a smaller gain is not called a theft.
FULL_BAR = 40  # The bars are measured against this many grains, until the leader has more.

GOAL = phrase("Most sand wins")
# Translators: These are short labels on the TV, for a box in Sandbox Battle.
STEALING, ROBBED, LEAKING = phrase("Stealing!"), phrase("Robbed!"), phrase("Leak!")

SPIKES_TOP = ARENA_HEIGHT - SPIKE_HEIGHT
ARENA = Drawing(
    ARENA_WIDTH,
    ARENA_HEIGHT,
    (
        Plate(0, 0, ARENA_WIDTH, ARENA_HEIGHT, FLOOR, corner=1),
        *(
            Facet(((x, ARENA_HEIGHT), (x + 1.5, SPIKES_TOP), (x + 3, ARENA_HEIGHT)), "#fff #69718a")
            for x in range(0, ARENA_WIDTH, 3)
        ),
    ),
)
CROWN_POINTS = ((0.5, 4), (0, 0.6), (1.6, 2), (2.8, 0), (4, 2), (5.6, 0.6), (5.1, 4))
CROWN = Drawing(5.6, 4, (Facet(CROWN_POINTS, CROWN_GOLD),))
# Sand sprays from both sides of a leaking box, in two patterns that take turns.
SPRAYS = ((0x4, 0x11, 0x0A, 0x25, 0x13, 0x2F), (0x2, 0x09, 0x14, 0x0B, 0x26, 0x1F))
SPRAY_WIDTH = 6


class News:
    """Remembers each box's last few hauls, since a single step's is too brief to be read."""

    def __init__(self, boxes: Sequence[Sandbox]) -> None:
        self._hauls = {box: deque([0], maxlen=MEMORY) for box in boxes}

    def step(self) -> None:
        for box, hauls in self._hauls.items():
            hauls.append(box.haul)

    def about(self, box: Sandbox) -> str:
        if box.on_spikes:
            return LEAKING
        haul = sum(self._hauls[box])
        return STEALING if haul >= THEFT else ROBBED if haul <= -THEFT else ""


def battle_on_tv(boxes: Sequence[Sandbox], news: News, seconds_left: int, steps: int) -> TvPicture:
    """`boxes` lists the players' first, and those are drawn on top."""
    first, second, *_ = sorted(boxes, key=lambda box: -box.grains)
    leader = first if first.grains > second.grains else None
    stories = [news.about(box) for box in boxes]
    sand: list[Sprite | Grains] = []
    walls: list[Sprite] = []
    tags: list[Sprite] = []
    for place, box in reversed(list(enumerate(boxes))):
        x, y, story = box.x.pixel, box.y.pixel, stories[place]
        walls.append(Sprite(x, y, _box(place, box.name, box is leader)))
        if box.sand:
            rows = ROWS.unpack(box.sand.to_bytes(ROWS.size))
            empty = SIZE - 1 - (box.sand.bit_length() - 1) // SIZE
            sand.append(Grains(x, y + empty, SIZE, rows[empty:], COLOURS[place]))
            if story == LEAKING:
                sand += _spray(x, COLOURS[place], steps)
        if story:
            tag = _tag_beside(x, y, place, story)
            tags = [*(each for each in tags if not _covers(tag, each)), tag]
    notes = [
        phrase("In the lead") if box is leader else stories[at] for at, box in enumerate(boxes)
    ]
    clock = Readout(GOAL, f"{seconds_left // 60}:{seconds_left % 60:02}", GOLD)
    return TvPicture(ARENA, (*sand, *walls, *tags), (clock, *_standings(boxes, notes)))


def with_standings(result: Result, boxes: Sequence[Sandbox]) -> Standings:
    return Standings(**vars(result), readouts=_standings(boxes, [""] * len(boxes)))


def _standings(boxes: Sequence[Sandbox], notes: Sequence[str]) -> tuple[Readout, ...]:
    full = max(FULL_BAR, *(box.grains for box in boxes))
    return tuple(
        Readout(box.name, str(box.grains), COLOURS[at], _emblem(at), notes[at], box.grains / full)
        for at, box in sorted(enumerate(boxes), key=lambda each: -each[1].grains)
    )


def _spray(x: int, colour: str, steps: int) -> Iterator[Grains]:
    rows = SPRAYS[steps // 5 % 2]
    mirrored = tuple(int(f"{row:0{SPRAY_WIDTH}b}"[::-1], 2) for row in rows)
    top = ARENA_HEIGHT - len(rows)
    yield Grains(x - SPRAY_WIDTH, top, SPRAY_WIDTH, rows, colour)
    yield Grains(x + SIZE, top, SPRAY_WIDTH, mirrored, colour)


def _tag_beside(x: int, y: int, place: int, story: str) -> Sprite:
    """A thief is the lower of two boxes, so its tag goes below, and its victim's above."""
    above, below = y - TAG_HEIGHT - 0.4, y + SIZE + 0.4
    top = below if story == STEALING or above < 0 else above
    left = max(0, min(x + (SIZE - TAG_WIDTH) / 2, ARENA_WIDTH - TAG_WIDTH))
    return Sprite(left, min(top, ARENA_HEIGHT - TAG_HEIGHT), _tag(place, story))


def _covers(tag: Sprite, other: Sprite) -> bool:
    return abs(tag.x - other.x) < TAG_WIDTH and abs(tag.y - other.y) < TAG_HEIGHT


@cache
def _tag(place: int, story: str) -> Drawing:
    colour = COLOURS[place]
    face, ink = (WHITE, INK) if story == STEALING else (INK, WHITE)
    return Drawing(
        TAG_WIDTH,
        TAG_HEIGHT,
        (
            Plate(0, 0, TAG_WIDTH, TAG_HEIGHT, colour, corner=2.3),
            Plate(0.4, 0.4, TAG_WIDTH - 0.8, TAG_HEIGHT - 0.8, face, corner=1.9),
            _badge(place, 2.7, TAG_HEIGHT / 2, 1.4, INK if story == STEALING else colour),
            Words(4.3, 0.3, TAG_WIDTH - 5.3, TAG_HEIGHT - 0.6, story, ink),
        ),
    )


def _badge(place: int, x: float, y: float, size: float, colour: str) -> Facet:
    reaches = BADGES[place]
    y += 0.25 * size * (len(reaches) == 3)  # A triangle looks too high when it is centred.
    angles = (radians(360 * corner / len(reaches)) for corner in range(len(reaches)))
    corners = zip(reaches, angles, strict=True)
    return Facet(tuple((x + size * r * sin(a), y - size * r * cos(a)) for r, a in corners), colour)


@cache
def _emblem(place: int) -> Drawing:
    return Drawing(2.2, 2.2, (_badge(place, 1.1, 1.1, 1, COLOURS[place]),))


@cache
def _box(place: int, name: str, leads: bool) -> Drawing:
    """A box is open to the view, so that the sand of two that overlap is seen to mix."""
    colour, wall = COLOURS[place], 0.6
    parts: list[Part] = [
        Plate(0, 1, wall, SIZE - 1, colour),
        Plate(SIZE - wall, 1, wall, SIZE - 1, colour),
        Plate(0, SIZE - wall, SIZE, wall, colour),
        Plate(0, 0, SIZE, NAME_HEIGHT, colour, corner=0.8),
        Words(0.3, 0, SIZE - 0.6, NAME_HEIGHT, name, INK),
        Ellipse(1, NAME_HEIGHT + 0.2, 5, 5, FLOOR),  # This keeps the badge clear of deep sand.
        _badge(place, 3.5, NAME_HEIGHT + 2.6, 1.8, colour),
    ]
    if leads:
        points = tuple((9.2 + x, NAME_HEIGHT + 0.6 + y) for x, y in CROWN_POINTS)
        parts += [Plate(8.8, NAME_HEIGHT, 6.4, 5.1, FLOOR, corner=1), Facet(points, CROWN_GOLD)]
    return Drawing(SIZE, SIZE, tuple(parts))


def line_up_on_tv(boxes: Sequence[Sandbox], seconds: int) -> TvPicture:
    sprites = [
        Sprite(box.x.pixel, box.y.pixel, _box(place, box.name, False))
        for place, box in enumerate(boxes)
    ]
    count = Drawing(18, 18, (Ellipse(0, 0, 18, 18, GOLD), Words(1, 1, 16, 16, str(seconds), INK)))
    readouts = (Readout(GOAL, colour=GOLD), *_standings(boxes, [""] * len(boxes)))
    return TvPicture(ARENA, (*sprites, Sprite(39, 3, count)), readouts)


def briefing_on_tv(box: Sandbox, own: Mapping[int, Binding], grid: Grid) -> TvPicture:
    """The board, with an arrow in the player's colour on each of their buttons."""
    place = (box.player or 1) - 1
    buttons = []
    for cell in grid.cells:
        row, column = grid.position(cell)
        push = own[cell].push if cell in own else None
        buttons.append(Sprite(column, row, _button(place, push)))
    advice = (
        Readout(box.name, colour=COLOURS[place], emblem=_emblem(place)),
        Readout(GOAL, colour=GOLD, emblem=CROWN),
        Readout(phrase("Hold to steer")),
        Readout(phrase("Steal sand from below")),
        Readout(phrase("Avoid spikes")),
    )
    return TvPicture(bare_board(grid), tuple(buttons), advice)


def bare_board(grid: Grid) -> Drawing:
    return Drawing(grid.size, grid.size)


@cache
def _button(place: int, push: tuple[int, int] | None) -> Drawing:
    if push is None:
        return Drawing(1, 1, (Ellipse(0.3, 0.3, 0.4, 0.4, "#2a3450"),))
    right, down = (0.3 * each / (push[0] ** 2 + push[1] ** 2) ** 0.5 for each in push)
    arrow = ((1, 0), (0, 0.85), (0, 0.32), (-0.9, 0.32), (-0.9, -0.32), (0, -0.32), (0, -0.85))
    points = tuple((0.5 + a * right - b * down, 0.5 + a * down + b * right) for a, b in arrow)
    return Drawing(1, 1, (Ellipse(0.06, 0.06, 0.88, 0.88, COLOURS[place]), Facet(points, INK)))
