"""Every screen of the sign and the TV, in every language."""

import re
from dataclasses import is_dataclass
from functools import cache
from math import ceil
from unittest.mock import patch

import pytest
from PIL import ImageDraw

from tests.languages.screens import every_scene, on_the_sign, on_the_tv, one_of_each_wording
from tests.languages.template import extract, has_words
from tests.support.letters import flaws, lacks_a_glyph, watching_the_letters
from tests.support.tv_scenes import SHAPES
from whackalight import Text
from whackalight.api.phrases import Phrase
from whackalight.api.tv_shapes import Words
from whackalight.arcade.language import ONE_AND_A_HALF
from whackalight.arcade.scene import Best
from whackalight.arcade.screens.initials import RUDE_WORDS
from whackalight.languages.catalogues import language_codes, language_of
from whackalight.sign.font import small_lettering
from whackalight.tv import pictures, text
from whackalight.tv.cabinet import lay_out
from whackalight.tv.compose import compose
from whackalight.tv.tiles import Tile
from whackalight.tv.top_tens import TopTen

LANGUAGES = [language_of(code) for code in language_codes()]
# Names, files, the owner's own message, initials, units and colours are in no language.
AS_WRITTEN = re.compile(
    r"#[0-9a-f]+|\S+\.toml|Whack-a-Light|Player|Zoë|Door code 4711|GPIO7|\b[A-Z_]+\b|\bm?s\b"
)
EVERY_FONT = cache(text._font)
TABLE = TopTen("Whack-a-Light", (("Zoë", "7"),), "whack", Best("Zoë", "46"))
PLATE_WIDTH = 12  # Sandbox Battle's plate has this much room beside a score of three digits.


@pytest.fixture(scope="module")
def scenes():
    return every_scene()


def parts_of(shown):
    """Yield all that is in a sign or a page of tiles, down to the values in its phrases."""
    yield shown
    if isinstance(shown, Phrase):
        shown = list(shown.values.values())
    elif is_dataclass(shown):
        shown = [*vars(shown).values(), getattr(shown, "lines", ())]
    if isinstance(shown, list | tuple):
        for part in shown[2:3] if isinstance(shown, Text) else shown:
            yield from parts_of(part)


def texts_of(scenes):
    shown = [(each.sign, each.hints, each.page) for each in scenes]
    return [part for part in parts_of(shown) if type(part) in (str, Phrase)]


def tv_pages(scenes, language, size):
    public = [scene for scene in one_of_each_wording(scenes) if scene.title]
    told = [on_the_tv(scene, language) for scene in (*public, scenes[-1])]
    return [
        compose(lay_out(size), each, tables, 0)
        for each in (*told, None)
        for tables in ([], [TABLE])
    ]


def test_no_word_on_a_screen_is_left_unmarked(scenes):
    plain = {words for words in texts_of(scenes) if not isinstance(words, Phrase)}
    assert {words for words in plain if re.search(r"[^\W\d_]", AS_WRITTEN.sub("", words))} == set()


def test_the_tour_shows_every_phrase(scenes):
    """Otherwise the tests below would not show that it fits."""
    tiles = tv_pages(scenes, LANGUAGES[0], SHAPES[0])
    texts = [*texts_of(scenes), *parts_of(tiles)]
    shown = {each.template for each in texts if isinstance(each, Phrase)}
    only_on_paper = [("scores/sheet.py", "")]
    listed = {entry.msgid for entry in extract() if entry.occurrences != only_on_paper}
    assert listed - shown == {ONE_AND_A_HALF, RUDE_WORDS}
    assert not any(map(has_words, shown - listed))


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.code)
def test_every_sign_is_whole_and_keeps_out_of_the_gap(scenes, language):
    problems, drawn = set(), set()
    for scene in scenes:
        with watching_the_letters() as lines:
            assert on_the_sign(scene, language).getbbox()
        problems |= set(flaws(lines))
        drawn |= {line.text for line in lines}
    problems |= {f"{words!r} is cut short" for words in drawn if "…" in words}
    problems |= {
        f"{letter!r} has no glyph" for letter in set("".join(drawn)) if lacks_a_glyph(letter)
    }
    assert sorted(problems) == []


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.code)
def test_sandbox_battles_tags_fit_and_tell_the_boxes_apart(scenes, language):
    shapes = [shape for scene in scenes for shape in getattr(scene.sign, "shapes", ())]
    tags = {shape.text for shape in shapes if isinstance(shape, Text) and shape.scale == 0}
    masks = [small_lettering(language.translate(tag)) for tag in (*tags, "?")]
    assert max(mask.width for mask in masks) <= PLATE_WIDTH
    assert len(set(masks)) == len(tags) + 1 > 6


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.code)
def test_the_tv_shows_every_word_whole(scenes, language):
    tiles = {
        tile
        for size in SHAPES[2:]
        for page in tv_pages(scenes, language, size)
        for tile in page.tiles
    }
    labels = {
        (part.box.size, part.arguments)
        for part in parts_of(language.translate(list(tiles)))
        if isinstance(part, Tile) and part.paint is text._paint_text
    }
    labels |= {
        ((ceil(zoom * part.width), ceil(zoom * part.height)), (part.text, "white", "centre", 1))
        for tile in parts_of(list(tiles))
        if isinstance(tile, Tile) and tile.paint is pictures._paint_drawing
        for zoom in [tile.box.width / tile.arguments[0].width]
        for part in tile.arguments[0].parts
        if isinstance(part, Words)
    }
    with (
        patch.object(ImageDraw.ImageDraw, "text") as written,
        patch.object(text, "_font", EVERY_FONT),
    ):
        for size, arguments in labels:
            text._paint_text(size, *arguments)
    rows = {call.args[1] for call in written.call_args_list}
    assert len(rows) > 100
    assert [row for row in rows if "…" in row] == []
    glyph = {letter: bytes(text._font(20).getmask(letter)) for letter in {*"".join(rows), "\uffff"}}
    assert [letter for letter in glyph if glyph[letter] == glyph["\uffff"]] == ["\uffff"]
