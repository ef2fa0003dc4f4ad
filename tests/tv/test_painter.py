"""The painter's quick way to a page, beside the plain way of blending every layer in full."""

import pytest
from PIL import Image, ImageChops

from tests.support.tv_process import framebuffer_in_memory
from tests.support.tv_scenes import fill_tables, tour
from whackalight.events.tv_feed import from_message
from whackalight.tv.cabinet import backdrop
from whackalight.tv.compose import compose
from whackalight.tv.painter import UPKEEP, Patch, Recent, TilePainter
from whackalight.tv.tiles import with_room
from whackalight.tv.top_tens import read_top_tens

SIZE = (960, 540)


def share_that_differs(one, other, by):
    counts = ImageChops.difference(one, other).convert("L").histogram()
    return sum(counts[by:]) / sum(counts)


def test_every_page_on_a_16_bit_screen_is_close_to_its_layers_blended_in_full(tmp_path):
    fill_tables(scores := tmp_path / "scores.db")
    painter = TilePainter(screen := framebuffer_in_memory(SIZE))
    cabinet = backdrop(painter.layout)
    pages = tour(scores, leave_out=("lock", "sjoelen", "sandbox"))
    for seconds, (name, heard) in enumerate(pages):
        scene = from_message(heard.message)
        tables = read_top_tens(heard.scores, scene.games if scene else ())
        tiles = with_room(compose(painter.layout, scene, tables, 0).tiles)
        painter.show(tiles, seconds)
        blended = cabinet.copy()
        for tile in tiles:
            blended.paste(art := tile.painted(), tile.box, art)
        shown = Image.frombytes("RGB", SIZE, screen._memory[:], "raw", "BGR;16")
        assert share_that_differs(shown, blended, by=12) < 0.01, name
        assert share_that_differs(shown, blended, by=64) < 0.0002, name


@pytest.mark.parametrize(("used", "dropped"), [("a", "b"), ("b", "a")])
def test_the_patch_that_was_used_longest_ago_makes_room(used, dropped):
    recent, patches = (
        Recent(2 * (UPKEEP + 10)),
        {key: Patch(key.encode() * 10, None) for key in "abc"},
    )
    for key in "ab":
        recent.add(key, patches[key])
    recent.get(used)
    recent.add("c", patches["c"])
    assert [recent.get(key) for key in (used, dropped, "c")] == [patches[used], None, patches["c"]]
