"""The painters of all that is not plain type: bulbs, buttons, plates and the celebration."""

from functools import lru_cache
from math import cos, radians, sin
from random import Random

from PIL import Image, ImageDraw, ImageOps

from whackalight.api.grid import Grid
from whackalight.sign.fitting import shorten
from whackalight.sign.font import lettering
from whackalight.tv.art import button_art
from whackalight.tv.art.airbrush import Sheet, oval, plate
from whackalight.tv.art.cabinet_parts import (
    BULB_SHADOW,
    LIT_BULB,
    STRIPES,
    bulb_places,
)
from whackalight.tv.text import BRIGHT, GOLD
from whackalight.tv.tiles import Size, flat

SMALLEST_BULB = 0.045  # of the marquee's height
CONFETTI = (*STRIPES, "#35c46a", BRIGHT, "#d85ac8")


def title_in_bulbs(size: Size, title: str) -> Image.Image:
    width, height = size
    letters = lettering(shorten(title.upper(), int(width / height / SMALLEST_BULB) - 4))
    pitch = min(height / (letters.height + 1), width / (letters.width + 4))
    bulb, image = _bulb(max(2, round(1.7 * pitch)), True), flat(size)
    left, top = (width - bulb.width) / 2, (height - bulb.height) / 2
    for x, y in bulb_places(letters, pitch):
        image.alpha_composite(bulb, (round(left + x), round(top + y)))
    return image


@lru_cache(maxsize=8)
def _bulb(side: int, lit: bool) -> Image.Image:
    sheet = Sheet((30, 30))
    sheet.paint(oval(15, 17, 12, 12), BULB_SHADOW)
    colours = LIT_BULB if lit else ("#7a4a20", "#4a2410")
    sheet.paint(oval(15, 15, 10.5, 10.5), *colours)
    return sheet.image.resize((side, side), Image.Resampling.LANCZOS)


def chasing_bulbs(size: Size, step: int) -> Image.Image:
    width, height = size
    image, count = flat(size), max(2, round(width / height / 1.3))
    for index in range(count):
        left = round(index * (width - height) / (count - 1))
        image.alpha_composite(_bulb(height, (index - step) % 3 != 0), (left, 0))
    return image


@lru_cache(maxsize=4)
def lamp(size: Size, lit: bool) -> Image.Image:
    return _lamp(lit).resize(size, Image.Resampling.LANCZOS)


@lru_cache(maxsize=2)
def _lamp(lit: bool) -> Image.Image:
    side = button_art.BUTTON_SHEET
    sheet = Sheet((side, side))
    if lit:
        sheet.paint(oval(side / 2, side / 2, 49, 46), "#ff7a28", blur=3.2)
    sheet.image.alpha_composite(
        button_art.button(button_art.LIT if lit else button_art.UNLIT, False)
    )
    return sheet.image


@lru_cache(maxsize=16)
def button_map(size: Size, across: int, cells: tuple[int, ...], button: int) -> Image.Image:
    """The board in miniature, with one button lit."""
    sheet, pitch = Sheet(size, detail=1), min(size) / across
    for cell in cells:
        row, column = Grid(across).position(cell)
        radius, colours = (0.5, ("#fff8c8", "#ff8a2a")) if cell == button else (0.3, ("#8e2230",))
        centre = ((column + 0.5) * pitch, (row + 0.5) * pitch)
        sheet.paint(oval(*centre, radius * pitch, radius * pitch), *colours)
    return sheet.image


def panel(size: Size, corner: float, *colours: str) -> Image.Image:
    """A plate whose corners' radius is that share of its shorter side."""
    outline = plate((0, 0, size[0] - 1, size[1] - 1), corner * (min(size) - 1))
    return Sheet((1, 1), detail=1).coat(outline, colours)[0].crop((0, 0, *size))


def bar(size: Size, filled: int, colour: str = GOLD) -> Image.Image:
    image = flat(size, "#16283c")
    image.paste(colour, (0, 0, filled, size[1]))
    return image


@lru_cache(maxsize=1)
def celebration(size: Size) -> Image.Image:
    """Still rays and confetti. Only the bulbs around them move, so nothing large flashes."""
    width, height = size
    sheet, chance, side = Sheet((1, 1), detail=1), Random(7), min(size) / 55
    sheet.image = _rays(size)
    for _ in range(70):
        x = width / 2 + chance.choice((-1, 1)) * (width / 2 - 2 * side) * chance.uniform(0.7, 1)
        y, turn = chance.uniform(2 * side, height - 2 * side), chance.uniform(0, 180)
        corners = [radians(turn + angle) for angle in (0, 55, 180, 235)]
        scrap = [(x + side * cos(a), y + side * sin(a)) for a in corners]
        sheet.paint(scrap, chance.choice(CONFETTI) + "b0")
    return sheet.image


def _rays(size: Size) -> Image.Image:
    """The rays are shrunk and enlarged again, which softens their edges."""
    rays, x, y = Image.new("L", size), size[0] / 2, size[1] / 2
    for angle in range(0, 360, 20):
        tips = [radians(angle - 5), radians(angle + 5)]
        far = [(x + 2 * max(size) * cos(tip), y + 2 * max(size) * sin(tip)) for tip in tips]
        ImageDraw.Draw(rays).polygon([(x, y), *far], 255)
    rays = rays.reduce(2)
    fade = Image.radial_gradient("L").point(lambda level: max(0, min(210, 255 - 1.4 * level)))
    image = ImageOps.colorize(rays, "#6d1257", "#c62a3c")
    alpha = fade.resize(size, Image.Resampling.BILINEAR)
    image = image.resize(size, Image.Resampling.BILINEAR)
    image.putalpha(alpha)
    return image
