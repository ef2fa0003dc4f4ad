"""Words and numbers, each as large as its box allows."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from whackalight.tv.art.dots import LIT_DOT, dotted
from whackalight.tv.tiles import Rect, Size, Tile, inked

Align = Literal["left", "centre", "right"]

BRIGHT, DIM, WHITE = LIT_DOT, "#6f9fc0", "#f0f2ff"
GOLD, RED, INK = "#ffd84a", "#ff4d5a", "#2a0b20"

# The typeface is Inter Extra Bold, under the licence in fonts/OFL.txt.
TYPEFACE = Path(__file__).parent / "fonts/Inter-ExtraBold.otf"
LINE = 1.25  # A line is this many ems high, which leaves room for accents.
CAPITAL = 0.73  # A capital is this many ems high.
SMALLEST = 0.5  # Text shrinks to this share of its size before it is cut short.
MOST_LETTERS = 200
# A line ends at a space or at a hyphen in a word, but not at the space that French puts before "!".
BREAK = re.compile(r"(?<= )(?![!?:])|(?<=[^\W\d]-)")

WIDE, NARROW = 0.66, 0.34  # A changing figure's letters are these shares of their height wide.

DOTS = 48  # A large digit has this many rows of dots.
DIGIT_DOTS = {".": 16, ",": 16, "-": 28, ":": 16}
WIDE_DIGIT = 42
COMMAS_TAIL = 8  # A comma is raised this many dots, so that its tail is not cut off.
MOST_FONTS = 4  # Each open size holds a third of a megabyte, and a size is quick to open again.
NUMBER = re.compile(r"(-?[0-9][-0-9.,:]{0,11})(?: (.*))?")


@lru_cache(MOST_FONTS)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so the picture is the same everywhere.
    return ImageFont.truetype(str(TYPEFACE), max(1, size), layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=256)
def _ems(words: str) -> float:
    return _font(100).getlength(words) / 100


@lru_cache(maxsize=256)
def _ascent(letter: str) -> float:
    return -_font(100).getbbox(letter, anchor="ls")[1] / 100


def _tidy(words: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", words[:MOST_LETTERS]).split())
    return "".join(letter for letter in spaced if unicodedata.category(letter)[0] != "C")


def _shortened(words: str, ems: float) -> str:
    if _ems(words) <= ems:
        return words
    while words and _ems(f"{words}…") > ems:
        words = words[:-1].rstrip()
    return f"{words}…"


def _wrapped(words: str, ems: float) -> list[str]:
    lines: list[str] = []
    for piece in filter(None, BREAK.split(words)):
        if lines and _ems((lines[-1] + piece).rstrip()) <= ems:
            lines[-1] += piece
        else:
            lines.append(piece)
    return [line.rstrip() for line in lines]


def text(box: Rect, words: str, colour: str, align: Align = "centre", lines: float = 1) -> Tile:
    """The type is sized so that `lines` lines fill the box, and shrinks if the words need it."""
    return Tile(box, _paint_text, (words, colour, align, lines))


def _paint_text(size: Size, words: str, colour: str, align: Align, lines: float) -> Image.Image:
    width, height = size
    words = _tidy(words)
    # A few letters, such as a ringed or doubly accented capital, need a taller line.
    ascent = max(map(_ascent, words), default=0)
    line = max(LINE, 2.1 * ascent - CAPITAL)
    em, rows = _fitted(words, 0.98 * width, height, height / lines / line)
    x, anchor = {"left": (0, "ls"), "centre": (width / 2, "ms"), "right": (width, "rs")}[align]
    mask = Image.new("L", size)
    for index, row in enumerate(rows):
        baseline = height / 2 + em * (LINE * (index - (len(rows) - 1) / 2) + CAPITAL / 2)
        ImageDraw.Draw(mask).text((round(x), round(baseline)), row, 255, _font(em), anchor)
    return inked(colour, mask)


def _fitted(words: str, width: float, height: int, largest: float) -> tuple[int, list[str]]:
    """Return the size of type, and the lines."""
    for percent in range(100, round(100 * SMALLEST) - 1, -5):
        em = max(1, int(largest * percent / 100))
        rows, room = _wrapped(words, width / em), max(1, int(height / em / LINE))
        if len(rows) <= room and all(_ems(row) <= width / em for row in rows):
            return em, rows
    if len(rows) > room:
        rows[room - 1 :] = [" ".join(rows[room - 1 :])]
    return em, [_shortened(row, width / em) for row in rows]


def changing_figure(box: Rect, figure: str, colour: str, flush_left: bool) -> list[Tile]:
    """Set a short figure with a tile for each letter, so that few are ever painted."""
    shares = [NARROW if letter in " .,:/" else WIDE for letter in figure]
    height = min(box.height, int(box.width / sum(shares)))
    widths = [max(1, int(share * height)) for share in shares]
    top = box.top + (box.height - height) // 2
    edges = accumulate(widths, initial=box.left if flush_left else box.right - sum(widths))
    return [
        Tile(Rect(left, top, right, top + height), _paint_letter, (letter, colour))
        for letter, (left, right) in zip(figure, pairwise(edges), strict=True)
    ]


def _paint_letter(size: Size, letter: str, colour: str) -> Image.Image:
    mask, em = Image.new("L", size), round(0.94 * size[1])
    baseline = round((size[1] + em * CAPITAL) / 2 - 0.02 * em)
    ImageDraw.Draw(mask).text((size[0] // 2, baseline), letter, 255, _font(em), "ms")
    return inked(colour, mask)


def figure(box: Rect, score: str, colour: str) -> list[Tile]:
    """A score in the sign's square dots, with a tile for each digit and one for any unit."""
    match = NUMBER.fullmatch(score)
    if not match:
        return [text(box, score, colour)]
    widths = [DIGIT_DOTS.get(digit, WIDE_DIGIT) for digit in match[1]]
    unit = match[2] or ""
    unit_width = min(60, 6 + 9 * len(unit)) if unit else 0
    pitch = min(box.height // DOTS, box.width // (sum(widths) + unit_width))
    if pitch < 3:
        return [text(box, score, colour)]
    row = box.middle(pitch * (sum(widths) + unit_width), pitch * DOTS)
    *places, after = row.columns(*widths, unit_width)
    tiles = [
        Tile(place, _paint_digit, (digit, colour))
        for place, digit in zip(places, match[1], strict=True)
    ]
    return [*tiles, text(after.rows(5, 4)[1], unit, colour)] if unit else tiles


def _paint_digit(size: Size, digit: str, colour: str) -> Image.Image:
    pitch, fine = size[1] // DOTS, 4
    smooth = Image.new("L", (size[0] // pitch * fine, DOTS * fine))
    font = _font(round((DOTS - 3.4) * fine / CAPITAL))
    baseline = (DOTS - 2 - COMMAS_TAIL * (digit == ",")) * fine + 1
    ImageDraw.Draw(smooth).text((smooth.width // 2, baseline), digit, 255, font, "ms")
    dots = smooth.reduce(fine).point(lambda level: 255 * (level > 127))
    return inked(colour, dotted(dots, pitch))
