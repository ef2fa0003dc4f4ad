"""Lays out each kind of sign in the three bands. Hints take the foot, and the sign fits above."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from whackalight.api.grid import SMALL_GRID
from whackalight.api.shapes import HEIGHT, WIDTH, Box, Line, Text
from whackalight.api.signs import Menu, Message, Picture, Result, Scoreboard
from whackalight.arcade.scene import Figure, Key, KeyLook, KeyMap, Notice, Page, Scene, TopFive
from whackalight.sign import bands
from whackalight.sign.bands import BANDS, BODY, FOOT, GAP, INNER, MARGIN, RIGHT, ROW_TOPS, Foot
from whackalight.sign.canvas import Canvas
from whackalight.sign.fitting import first_words, shorten, wrap
from whackalight.sign.font import LINE, lettering, numerals, width_of
from whackalight.sign.geometry import box
from whackalight.sign.mask import Mask

if TYPE_CHECKING:
    from PIL import Image

MOST_HEARTS = 5
MENU_ROW = 10
DRIFT = ((0, 0), (2, -1), (-1, 1), (-2, 0), (1, 1), (-2, -1), (2, 1), (0, -1), (-1, 0))
WANDER_STRIDE = 131  # This prime is larger than any width, so every place across gets its turn.


def render(scene: Scene) -> "Image.Image":
    return canvas_of(scene).image()


def canvas_of(scene: Scene) -> Canvas:
    canvas = Canvas()
    page = scene.setup.language.translate(scene.page or Page(scene.sign, tuple(scene.hints)))
    if scene.resting:
        _wander(canvas, page, scene.minutes_idle)
        return canvas
    _draw(canvas, page)
    if not scene.minutes_idle:
        return canvas
    return _drifted(canvas.pixels, *DRIFT[scene.minutes_idle % len(DRIFT)])


def _draw(canvas: Canvas, page: Page) -> None:
    sign, hints = page.sign, page.hints
    if isinstance(sign, Result):
        hints = (sign.best, *hints) if sign.best else hints
        sign = Figure(sign.headline, sign.score, sign.player or "")
    foot = Foot(() if isinstance(sign, KeyMap | TopFive) else hints, page.pointer)
    match sign:
        case Message():
            bands.headline(canvas, sign.headline)
            bands.paragraphs(canvas, sign.details, foot.top)
        case Notice():
            bands.paragraphs(canvas, [sign.in_short_words], foot.top, narrow=True)
        case Scoreboard():
            _scoreboard(canvas, sign, foot.top)
        case Menu():
            _menu(canvas, sign, foot.top)
        case Picture():
            for shape in sign.shapes:
                canvas.draw(shape)
            if foot.top < HEIGHT:
                top = foot.top if foot.top == FOOT else foot.top - 1
                canvas.draw(Box(0, top, WIDTH, HEIGHT - top, filled=True, dark=True))
        case Figure():
            _figure(canvas, sign, foot.top)
        case KeyMap():
            _key_map(canvas, sign, hints)
        case TopFive():
            _top_five(canvas, sign, hints)
    foot.draw(canvas)


def _drifted(pixels: int, right: int, down: int) -> Canvas:
    """Shift an idle sign against burn-in. No band's pixels may cross a two-colour panel's gap."""
    drifted = Canvas()
    for top, bottom in BANDS:
        edge = bottom - 1 if down > 0 else top
        shift = right + (0 if pixels & box(0, edge, WIDTH, edge) else WIDTH * down)
        band = pixels & box(-right, top, WIDTH - 1 - right, bottom - 1)
        drifted.paint(band >> shift if shift > 0 else band << -shift)
    return drifted


def _wander(canvas: Canvas, page: Page, minute: int) -> None:
    """Write a resting sign's few words. They change halves each minute, so no pixel stays lit."""
    most_rows, (turn, half) = HEIGHT // 2 // LINE, divmod(minute, 2)
    first = minute % max(1, len(page.hints))  # If the notices do not all fit, they take turns.
    rows = wrap(page.sign.lines, WIDTH, most_rows)
    for notice in (*page.hints[first:], *page.hints[:first]):
        more = wrap([notice], WIDTH, most_rows - 1)
        rows += more if len(rows) + len(more) <= most_rows else []
    width = max(map(width_of, rows))
    middle = (width + 1) // 2 + minute * WANDER_STRIDE % max(1, WIDTH - width + 1)
    top = half * most_rows + turn % (most_rows - len(rows) + 1)
    for index, row in enumerate(rows, top):
        canvas.draw(Text(middle, LINE * index, row, "centre"))


def _scoreboard(canvas: Canvas, sign: Scoreboard, room: int) -> None:
    lives = ""
    if sign.lives is not None:
        lives = "♥" * sign.lives if sign.lives <= MOST_HEARTS else f"♥\u00d7{sign.lives}"
    if sign.bar is None and room == HEIGHT:
        canvas.draw(Text(MARGIN, FOOT + 2, lives, scale=2))
        lives = ""
    canvas.draw(Text(RIGHT, 4, lives, "right"))
    canvas.stamp(bands.tall(sign.heading, INNER - width_of(lives) - GAP), MARGIN, 0)

    # The panel is written in strips of 8 rows. Digits fill whole strips and keep their places, so
    # a new score sends few bytes.
    score = _score(str(sign.score), min(room, FOOT) - BODY)
    canvas.stamp(score, RIGHT, BODY, "right")
    label = shorten(sign.label, INNER - score.width - GAP)
    canvas.draw(Text(MARGIN, BODY + (score.height - 7) // 2, label))
    if sign.bar is not None and room == HEIGHT:
        canvas.draw(Box(MARGIN, 55, INNER, 8))
        canvas.draw(Box(MARGIN, 55, round(INNER * min(sign.bar, 1)), 8, filled=True))


def _score(text: str, height: int) -> Mask:
    for scale in (2, 1) if re.fullmatch(r"[-.,0-9]+", text) else ():
        digits = numerals(text, scale)
        if digits.width <= INNER and digits.height <= height:
            return digits
    return bands.tall(text, INNER) if height >= 2 * LINE else lettering(shorten(text, INNER))


def _menu(canvas: Canvas, sign: Menu, room: int) -> None:
    # Three rows fill the body, and a fourth goes in the foot if that is free.
    shown = (min(room, FOOT) - BODY - 2) // MENU_ROW + (room == HEIGHT)
    first = max(0, min(sign.highlighted - shown // 2, len(sign.rows) - shown))
    place = f"{sign.highlighted + 1}/{len(sign.rows)}" if len(sign.rows) > shown else ""
    canvas.draw(Text(RIGHT, 4, place, "right"))
    canvas.stamp(bands.tall(sign.title, INNER - width_of(place) - GAP), MARGIN, 0)
    for index, (label, value) in enumerate(sign.rows[first : first + shown], first):
        top, chosen = BODY + 2 + MENU_ROW * (index - first), index == sign.highlighted
        value = shorten(str(value), max(INNER // 2, INNER - width_of(str(label)) - GAP))
        if chosen:
            canvas.draw(Box(0, top, WIDTH, MENU_ROW, filled=True))
        label = shorten(str(label), INNER - width_of(value) - GAP)
        canvas.draw(Text(MARGIN, top + 1, label, dark=chosen))
        canvas.draw(Text(RIGHT, top + 1, value, "right", dark=chosen))


# The rest draws the signs that only the board's own screens show.

KEY_WIDTH, KEY_HEIGHT, KEY_GAP = 40, 14, 2
# Each star of a celebration is (distance from the side, top, scale). It needs an empty place.
STARS = ((0, 0, 2), (6, 20, 2), (0, 39, 1))


def _figure(canvas: Canvas, sign: Figure, room: int) -> None:
    if not sign.figure:  # A game with a winner and no score has only its headline to show.
        bands.paragraphs(canvas, [sign.headline], room, narrow=True)
        return
    bands.headline(canvas, sign.headline)
    bands.figure(canvas, sign.figure, sign.note, room)
    for inset, top, scale in STARS if sign.cheer else ():
        bottom, side = top + LINE * scale, inset + LINE * scale + MARGIN
        places = box(0, top, side, bottom - 1) | box(WIDTH - 1 - side, top, WIDTH, bottom - 1)
        if bottom <= room and not canvas.pixels & places:
            canvas.draw(Text(MARGIN + inset, top, "★", scale=scale))
            canvas.draw(Text(RIGHT - inset, top, "★", "right", scale))


def _top_five(canvas: Canvas, sign: TopFive, hints: Sequence[str]) -> None:
    bands.headline_with_hints(canvas, sign.headline, hints)
    rows = zip(ROW_TOPS, sign.rows, strict=False)
    for rank, (top, (name, score)) in enumerate(rows, sign.first_rank):
        score = shorten(score, INNER // 2)
        if rank == sign.own_rank:
            canvas.draw(Text(MARGIN, top, "★"))
        canvas.draw(Text(MARGIN + (10 if rank < 10 else 8), top, str(rank)))
        canvas.draw(Text(MARGIN + 22, top, shorten(name, INNER - 32 - GAP - width_of(score))))
        canvas.draw(Text(RIGHT - 10, top, score, "right"))


def _key_map(canvas: Canvas, sign: KeyMap, hints: Sequence[str]) -> None:
    bands.headline_with_hints(canvas, sign.headline, hints)
    for key in sign.keys:
        _key(canvas, key)
    if all(key.cell < 8 for key in sign.keys):
        left, top = _corner(8)
        canvas.draw(Text(RIGHT, top + 3, shorten(sign.note, RIGHT - left - GAP), "right"))


def button_at(scene: Scene, x: float, y: float) -> int | None:
    """Return the board's button whose tile is at this pixel, so that a simulator can click it."""
    sign = scene.page.sign if scene.page else scene.sign
    for key in sign.keys if isinstance(sign, KeyMap) else ():
        left, top = _corner(key.cell)
        if 0 <= x - left < KEY_WIDTH and 0 <= y - top < KEY_HEIGHT:
            return SMALL_GRID.onto(scene.setup.grid, key.cell)
    return None


def _corner(cell: int) -> tuple[int, int]:
    row, column = SMALL_GRID.position(cell)
    return MARGIN + column * (KEY_WIDTH + KEY_GAP), BODY + 1 + row * (KEY_HEIGHT + KEY_GAP)


def _key(canvas: Canvas, key: Key) -> None:
    (left, top), chosen = _corner(key.cell), key.look == KeyLook.CHOSEN
    middle, right, bottom = left + KEY_WIDTH // 2, left + KEY_WIDTH - 1, top + KEY_HEIGHT - 1
    if key.look == KeyLook.LARGE:
        canvas.stamp(lettering(key.label, 2, 2), middle, top, "centre")
        if left > MARGIN:
            canvas.draw(Line(left - 1, top - 1, left - 1, bottom + 1))
        return
    canvas.draw(Box(left, top, KEY_WIDTH, KEY_HEIGHT, filled=chosen))
    for x in (left, right):
        for y in (top, bottom):
            canvas.draw(Box(x, y, 1, 2, dark=True))
    canvas.draw(Text(middle, top + 3, first_words(key.label, KEY_WIDTH - 4), "centre", dark=chosen))
    if key.look == KeyLook.CROSSED_OUT:
        canvas.draw(Line(left, bottom, right, top))
