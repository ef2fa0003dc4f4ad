"""Sandbox Battle's sign: the arena on the left, the countdown and the scores on the right.

With one colour, brightness tells whose box is whose. A player's has a heavy wall and solid sand,
and a dark rim sets it off. A bot's has a dotted wall and chequered sand.
"""

from collections.abc import Mapping, Sequence
from struct import Struct

from whackalight import Bitmap, Box, Grid, Line, Picture, Polygon, Shape, Text, phrase
from whackalight.games.sandbox.arena import ARENA_HEIGHT, ARENA_WIDTH, SPIKE_HEIGHT, Push, Sandbox
from whackalight.games.sandbox.controls import ARROWS, Binding
from whackalight.games.sandbox.sand import INSIDE, SIZE, area

PANEL = ARENA_WIDTH + 2  # This is the left edge of the column of scores.
PANEL_WIDTH = 30
FIRST_SCORE = 18
SCORE_PITCH = 10
ROW = 8
SMALL, SMALL_HEIGHT = 0, 5  # Scale 0 is the small font, which hides little of a box's sand.
CALLOUT_REACH = 15  # This is half the width of the longest callout.

ROWS = Struct(f">{SIZE}H")
WALL = area(0, 0, SIZE, SIZE) ^ INSIDE
CHEQUER = int("AAAA5555" * (SIZE // 2), 16)
SPIKES = tuple(int(row * (ARENA_WIDTH // 6), 2) for row in ("001000", "011100", "111110"))
SCENERY = (
    Bitmap(0, ARENA_HEIGHT - SPIKE_HEIGHT, ARENA_WIDTH, SPIKES),
    Line(ARENA_WIDTH, 0, ARENA_WIDTH, ARENA_HEIGHT - 1),
)


def draw_battle(boxes: Sequence[Sandbox], seconds_left: int, introduce: bool) -> tuple[Shape, ...]:
    """`boxes` lists the players' first. `introduce` puts a label on a lone player's box."""
    humans = [box for box in boxes if box.player]
    shapes = [*draw_boxes(boxes), *SCENERY]
    for box in humans:
        if box.on_spikes:  # The spikes were drawn over its wall.
            shapes += [_around(box, 1), *_callout(box, phrase("Leak!"))]
        elif introduce and len(humans) == 1:
            shapes += _callout(box, box.tag)
    shapes.append(Text(PANEL + PANEL_WIDTH // 2, 1, str(seconds_left), "centre", scale=2))
    shapes += [shape for place, box in enumerate(boxes) for shape in _plate(place, box)]
    return tuple(shapes)


def draw_boxes(boxes: Sequence[Sandbox]) -> list[Shape]:
    """A box hides what is behind it. Labels are drawn last, each in a corner of its own."""
    bots, humans = [box for box in boxes if not box.player], [box for box in boxes if box.player]
    shapes: list[Shape] = []
    for box in bots:
        shapes += [_around(box, 1, clear=True), _bots_box(box)]
    for corner, box in enumerate(bots):
        shapes.append(_label(box, box.tag, corner))
    for box in humans:
        shapes += [_around(box, 2, clear=True), _around(box, 1), _bitmap(box, box.sand | WALL)]
    for corner, box in enumerate(humans if len(humans) > 1 else ()):
        shapes.append(_label(box, str(box.player), corner))
    return shapes


def _bitmap(box: Sandbox, pixels: int) -> Bitmap:
    return Bitmap(box.x.pixel, box.y.pixel, SIZE, ROWS.unpack(pixels.to_bytes(ROWS.size)))


def _around(box: Sandbox, margin: int, *, clear: bool = False) -> Box:
    side = SIZE + 2 * margin
    return Box(box.x.pixel - margin, box.y.pixel - margin, side, side, filled=clear, dark=clear)


def _bots_box(box: Sandbox) -> Bitmap:
    # Only grains with another above them are chequered, since a falling grain would flicker.
    buried = box.sand >> SIZE
    return _bitmap(box, box.sand & (CHEQUER | ~buried) | WALL & CHEQUER)


def _label(box: Sandbox, text: str, corner: int) -> Text:
    low, right = divmod(corner, 2)
    x = box.x.pixel + (SIZE - 2 if right else 2)
    y = box.y.pixel + (SIZE - 2 - SMALL_HEIGHT if low else 2)
    return Text(x, y, text, "right" if right else "left", SMALL)


def _callout(box: Sandbox, text: str) -> list[Shape]:
    """A word by a box. Its top is a multiple of 8, so a two-colour panel's gap never cuts it."""
    x = max(CALLOUT_REACH, min(box.x.pixel + SIZE // 2, ARENA_WIDTH - CALLOUT_REACH))
    above = box.y.pixel - 2 - ROW
    y = above // ROW * ROW if above >= 0 else -(-(box.y.pixel + SIZE + 2) // ROW) * ROW
    backing = Box(x - CALLOUT_REACH, y, 2 * CALLOUT_REACH, ROW, filled=True, dark=True)
    return [backing, Text(x, y, text, "centre")]


def _plate(place: int, box: Sandbox) -> list[Shape]:
    """A name and a score. A player's are dark letters on a bright bar."""
    top, bright = FIRST_SCORE + place * SCORE_PITCH, bool(box.player)
    return [
        *[Box(PANEL, top, PANEL_WIDTH, SCORE_PITCH - 1, filled=True)] * bright,
        Text(PANEL + 1, top + 2, box.tag, scale=SMALL, dark=bright),
        Text(PANEL + PANEL_WIDTH - 1, top + 1, str(box.grains), "right", dark=bright),
    ]


# The signs before a battle say whose buttons do what, and who is who.

MIDDLE = 64
BOARD_TOP, BOARD_SIDE = 16, 48
WORDS_LEFT, WORDS_TOPS = 52, (18, 31, 40, 53)
ABOVE, BELOW = 16, 48
ADVICE = (
    phrase("Hold to steer"),
    # Translators: This line and the next are one sentence. Each has room for about 14 letters.
    phrase("Steal sand"),
    phrase("from below"),
    phrase("Avoid spikes"),
)


def draw_briefing(box: Sandbox, own: Mapping[int, Binding], grid: Grid, is_shared: bool) -> Picture:
    """The board, with an arrow on each of this player's buttons."""
    headline = box.name if is_shared else phrase("Get sand!")
    shapes: list[Shape] = [Text(MIDDLE, 0, headline, "centre", scale=2)]
    pitch = BOARD_SIDE // grid.size
    for cell in grid.cells:
        row, column = grid.position(cell)
        left, top, side = column * pitch, BOARD_TOP + 1 + row * pitch, pitch - 1
        x, y = left + side // 2, top + side // 2
        if cell in own:
            shapes += [
                Box(left, top, side, side, filled=True),
                _arrow(x, y, own[cell].push, side // 3),
            ]
        else:
            shapes.append(Box(x, y, 1, 2))
    shapes += [Text(WORDS_LEFT, top, line) for top, line in zip(WORDS_TOPS, ADVICE, strict=True)]
    arrows = {direction: arrow for arrow, direction in ARROWS.items()}
    buttons = " ".join(f"{cell}{arrows[binding.direction]}" for cell, binding in own.items())
    return Picture(shapes, (headline, buttons))


def _arrow(x: int, y: int, push: Push, reach: int) -> Polygon:
    right, down = push
    if right and down:
        reach -= 1
        corners = ((right, down), (-right, down), (right, -down))
    else:
        corners = ((right, down), (down, -right), (-down, right))
        x, y = x - right * (reach // 2), y - down * (reach // 2)
    return Polygon(
        tuple((x + reach * a, y + reach * b) for a, b in corners), filled=True, dark=True
    )


def draw_line_up(boxes: Sequence[Sandbox], seconds: int) -> Picture:
    """The boxes where they will start, with names below and above in turn so that all fit."""
    shapes: list[Shape] = [Text(MIDDLE, 0, str(seconds), "centre", scale=2), *draw_boxes(boxes)]
    for place, box in enumerate(boxes):
        x, foot = box.x.pixel, box.y.pixel + SIZE
        shapes.append(Text(x, ABOVE if place % 2 else BELOW, box.name))
        if not place % 2:
            shapes.append(Line(x + SIZE // 2, foot + 2, x + SIZE // 2, BELOW - 2))
    names = phrase("{names}", names=[box.name for box in boxes])
    return Picture(shapes, (phrase("Starting in {seconds}", seconds=seconds), names))
