"""The project's own bitmap fonts. Each sheet has a line of characters above their pictures."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from whackalight.sign.mask import Mask

Glyph = tuple[str, ...]

UNKNOWN = "□"
LINE = 8  # A capital has seven rows, and a tail takes the eighth.
SPACE_WIDTH = 2
LOOK_ALIKES = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\u00d0", "''\"\"--Đ")
ACCENTS_ABOVE = {
    "\u0300": ("#..", ".#."),
    "\u0301": ("..#", ".#."),
    "\u0302": (".#.", "#.#"),
    "\u0303": (".#.#", "#.#."),
    "\u0304": ("###", "..."),
    "\u0306": ("#..#", ".##."),
    "\u0307": ("#", "."),
    "\u0308": ("#.#", "..."),
    "\u030a": ("###", "#.#"),
    "\u030b": ("#.#", "#.#"),
    "\u030c": ("#.#", ".#."),
}
ACCENTS_BELOW = {"\u0323": "#", "\u0326": "#", "\u0327": "##", "\u0328": "..##"}


@cache
def _sheet(name: str) -> dict[str, Glyph]:
    glyphs: dict[str, Glyph] = {}
    for block in Path(__file__).with_name(name).read_text("utf-8").strip().split("\n\n"):
        characters, *rows = (line.split() for line in block.splitlines())
        glyphs |= dict(zip(characters, zip(*rows, strict=True), strict=True))
    return glyphs


@lru_cache(maxsize=512)
def _letter(character: str) -> Glyph:
    letters = _sheet("letters.txt")
    if character in letters:
        return letters[character]
    if character.isspace():
        return ("." * SPACE_WIDTH,) * LINE
    base, *marks = list(unicodedata.normalize("NFKD", character))
    if base not in letters:
        return letters[UNKNOWN]
    glyph = letters[base]
    for mark in marks:
        if mark in ACCENTS_ABOVE:
            glyph = _with_accent(letters["\u0131"] if base == "i" else glyph, ACCENTS_ABOVE[mark])
        elif mark in ACCENTS_BELOW:
            glyph = _stacked(*glyph[:7], ACCENTS_BELOW[mark])
    return glyph


def _with_accent(glyph: Glyph, accent: tuple[str, str]) -> Glyph:
    """Put an accent on top. A tall letter loses two rows, so that both fit in the line."""
    tall = "#" in glyph[0] + glyph[1]
    body = (glyph[0], glyph[1], glyph[3], *glyph[5:]) if tall else glyph[2:]
    return _stacked(*accent, *body)


def _stacked(*rows: str) -> Glyph:
    width = max(map(len, rows))
    return tuple(row.center(width, ".") for row in rows)


def _letters(text: str) -> list[Glyph]:
    composed = unicodedata.normalize("NFC", text).translate(LOOK_ALIKES)
    return [_letter(each) for each in composed if unicodedata.category(each) not in _UNSEEN]


_UNSEEN = ("Cc", "Cf", "Mn")  # These Unicode categories are controls and leftover accents.
_BITS = str.maketrans(".#", "01")


def _mask(glyphs: list[Glyph], text: str | None = None, gap: str = ".") -> Mask:
    rows = [gap.join(row) for row in zip(*glyphs, strict=True)] or ["."]
    return Mask(len(rows[0]), tuple([int(row.translate(_BITS), 2) for row in rows]), text)


@lru_cache(maxsize=64)
def lettering(text: str, wide: int = 1, tall: int = 1) -> Mask:
    """Return a line of text, 8 pixels high before scaling."""
    return _mask(_letters(text), text).enlarged(wide, tall)


@lru_cache(maxsize=8)
def numerals(text: str, scale: int) -> Mask:
    """Return a number in the heavy digits, 16 pixels high before scaling."""
    digits = _sheet("digits.txt")
    return _mask([digits[each] for each in text], text, gap="..").enlarged(scale, scale)


def width_of(text: str) -> int:
    return max(0, sum(len(glyph[0]) + 1 for glyph in _letters(text)) - 1)


@lru_cache(maxsize=16)
def small_lettering(text: str) -> Mask:
    """Return capitals five pixels high, for a label in a picture. Accents have no room."""
    small = _sheet("small.txt")
    letters = [unicodedata.normalize("NFD", letter)[0] for letter in text.upper()]
    return _mask([small.get(letter, small["?"]) for letter in letters])
