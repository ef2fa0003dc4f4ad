"""A domed arcade button in its collar, and the light it spills. Each is centred on its sheet."""

from functools import cache
from typing import NamedTuple

from PIL import Image

from whackalight.tv.art.airbrush import Outline, Sheet, oval

TILT = 0.86  # The deck slopes away, so a circle's height is this share of its width.
RADIUS = 44
BUTTON_SHEET, GLOW_SHEET = 112, 176
RAISED, SUNK = 8.0, 1.0  # The dome stands this far above its collar.


class Plastic(NamedTuple):
    wall: str
    top: str
    bottom: str
    core: str
    ink: str


UNLIT = Plastic("#3c0b14", "#8e2230", "#52101c", "#b0344070", "#f3c9c6")
LIT = Plastic("#d8380f", "#ff8a2a", "#ff4a14", "#fff8c8ff", "#6a1600")
GREEN = Plastic("#0a4a26", "#35c46a", "#12803e", "#8cf5b080", "#03260f")
DARK_GREEN = Plastic("#06301a", "#1a6e3c", "#0b4524", "#2f9a5870", "#c6f3d6")
LIT_GREEN = Plastic("#17a04c", "#7dff9e", "#2fe06a", "#f2ffe8ff", "#03400f")
GREEN_GLOW = ("#2ee86ab0", "#b0ffb8d0")


def _disc(centre: float, radius: float, lift: float = 0) -> Outline:
    return oval(centre, centre - lift, radius, radius * TILT)


@cache
def button(plastic: Plastic, pushed: bool) -> Image.Image:
    sheet, centre = Sheet((BUTTON_SHEET, BUTTON_SHEET)), BUTTON_SHEET / 2
    lift, dome = SUNK if pushed else RAISED, 0.8 * RADIUS
    sheet.paint(_disc(centre, RADIUS, -4), "#000000b0", blur=2.5)
    sheet.paint(_disc(centre, RADIUS, -2.5), "#0a0a10")
    collar = (
        ("#ffd9b0", "#b8603c", "#ffb070") if plastic is LIT else ("#b9bfd6", "#3c4056", "#737992")
    )
    sheet.paint(_disc(centre, RADIUS), *collar)
    sheet.paint(_disc(centre, dome + 3), "#050508")
    for height in range(round(lift)):
        sheet.paint(_disc(centre, dome, height), plastic.wall)
    sheet.paint(_disc(centre, dome, lift), plastic.top, plastic.bottom)
    sheet.paint(_disc(centre, 0.62 * dome, lift), plastic.core, blur=6)
    if pushed:
        sheet.paint(_disc(centre, dome, lift), "#00000070", "#00000010", "#00000000")
    shine = oval(centre, centre - lift - 0.47 * dome, 0.6 * dome, 0.31 * dome)
    sheet.paint(shine, "#ffffff40" if pushed else "#ffffff90", "#ffffff00", blur=0.5)
    return sheet.image


@cache
def glow(outer: str = "#ff5a1ed0", inner: str = "#ffb040d0") -> Image.Image:
    sheet, centre = Sheet((GLOW_SHEET, GLOW_SHEET)), GLOW_SHEET / 2
    sheet.paint(_disc(centre, 1.25 * RADIUS), outer, blur=11)
    sheet.paint(_disc(centre, 1.05 * RADIUS), inner, blur=4)
    return sheet.image
