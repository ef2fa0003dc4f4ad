"""Colour on the TV, and the pictures that three of the built-in games have for it."""

import json
from functools import cache
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from tests.support.files import game_file
from tests.support.picture_games import GAMES, frames_of
from tests.support.playing import Playtest
from tests.support.rig import Rig
from tests.support.tv_process import framebuffer_in_memory
from tests.support.tv_scenes import SHAPES, heard_from, picture, tour, words_on
from whackalight import START, Bitmap, Box, Coloured, Line, Oval, Picture, Polygon, Text
from whackalight.api.grid import SMALL_GRID
from whackalight.api.signs import View
from whackalight.arcade.scene import Scene
from whackalight.arcade.screens.playing.view_check import CANNOT_DRAW, plain_view
from whackalight.arcade.setup import Setup
from whackalight.events.follow import Heard
from whackalight.events.tv_feed import for_the_queue, from_message, to_message
from whackalight.games.sandbox.arena import LOWEST, PIXEL
from whackalight.games.sandbox.sand import area
from whackalight.games.sandbox.tv_picture import COLOURS
from whackalight.games.sjoelen import tv_picture as plank
from whackalight.games.sjoelen.physics import BAR
from whackalight.games.sjoelen.physics import START as START_LINE
from whackalight.languages.catalogues import language_of
from whackalight.sign.render import render
from whackalight.tv import pictures
from whackalight.tv.ahead import tiles_to_prepare
from whackalight.tv.cabinet import lay_out
from whackalight.tv.compose import compose
from whackalight.tv.show import Show
from whackalight.tv.still import MemorySurface
from whackalight.tv.tiles import Rect, animation, layers_of

SMALL = (640, 360)
EVERY_SHAPE = (
    Box(1, 1, 9, 9),
    Oval(20, 1, 9, 9, filled=True),
    Line(0, 20, 127, 30),
    Polygon(((40, 1), (60, 1), (50, 19)), filled=True),
    Text(70, 1, "Hi"),
    Bitmap(100, 1, 3, (5, 2, 5)),
    Box(45, 2, 4, 4, filled=True, dark=True),
)


@cache
def scenes_of(game):
    return [scene for _, scene in frames_of(game, most=700)]


def heard(scene, folder):
    return Heard(folder / "none", json.loads(json.dumps(to_message(for_the_queue(scene)))))


def colours_in(image):
    return {colour for _, colour in image.getcolors(2**24)}


def test_colour_changes_nothing_on_the_sign():
    coloured = Picture([Coloured(shape, "black") for shape in EVERY_SHAPE])
    assert render(Scene(coloured)) == render(Scene(Picture(EVERY_SHAPE)))


def test_a_game_of_ones_own_has_its_colours_on_the_tv(tmp_path):
    body = (
        "def view(self):\n"
        "    from whackalight import Coloured\n"
        "    dot = Coloured(Oval(0, 0, 20, 20, True), ' Red')\n"
        "    bar = Coloured(Box(30, 0, 20, 20, True), '#FF8801')\n"
        "    return View(Picture([dot, bar, Box(60, 0, 20, 20, True)]))"
    )
    with Rig(game=game_file(tmp_path, body)).running() as rig:
        rig.tap(START)
        glass = picture(heard_from(rig, tmp_path), SMALL).crop(lay_out(SMALL).glass)
    assert {(255, 59, 48), (255, 136, 1), (180, 236, 255)} <= colours_in(glass)


@pytest.mark.parametrize(
    ("shape", "cause"),
    [
        (Coloured(Box(0, 0, 9, 9), "reed"), "'reed' is no colour. Use a code like"),
        (Coloured(Box(0, 0, 9, 9), "#f80"), "'#f80' is no colour"),
        (Coloured(Box(0, 0, 9, 9), (255, 0, 0)), "(255, 0, 0) is no colour"),
        (Coloured("red", Box(0, 0, 9, 9)), "one shape and then its colour"),
        (Coloured([Box(0, 0, 9, 9)], "red"), "one shape and then its colour"),
        (Coloured(Box("0", 0, 9, 9), "red"), "'0' stands where a number belongs"),
    ],
)
def test_a_mistake_in_a_colour_is_explained(shape, cause):
    view = plain_view(View(Picture([shape])), SMALL_GRID, (warnings := []).append)
    assert view.sign.shapes == CANNOT_DRAW
    assert cause in warnings[0]


def test_the_sign_is_not_redrawn_for_what_only_the_tv_shows():
    scene = scenes_of("lock")[0]
    other = Picture(
        (*scene.sign.shapes[:-1], scenes_of("lock")[9].sign.for_the_tv), scene.sign.lines
    )
    assert other != scene.sign
    assert scene._replace(sign=other).sign_only() == scene.sign_only()


def test_a_game_that_extends_a_built_in_one_keeps_its_sign():
    sign = scenes_of("lock")[0].sign
    view = plain_view(View(sign), SMALL_GRID, pytest.fail)
    assert render(Scene(view.sign)) == render(Scene(sign))


@pytest.mark.parametrize("game", GAMES)
def test_a_picture_arrives_whole(tmp_path, game):
    scene = scenes_of(game)[-1]
    assert from_message(heard(scene, tmp_path).message).sign.shapes == (scene.sign.for_the_tv,)


@pytest.mark.parametrize("game", GAMES)
def test_what_moves_leaves_nothing_behind(tmp_path, game):
    screens = [framebuffer_in_memory(SMALL, rotation=90) for _ in range(2)]
    moving, fresh = map(Show, screens)
    for second, scene in enumerate(scenes_of(game)[::5]):
        moving.update(heard(scene, tmp_path), second)
        if second % 20 == 19:
            fresh.painter.start_again()
            fresh.update(heard(scene, tmp_path), second)
            assert screens[0]._memory[:] == screens[1]._memory[:]


def test_a_16_bit_screen_shows_the_same_colours(tmp_path):
    told = heard(scenes_of("sandbox")[-1], tmp_path)
    Show(screen := framebuffer_in_memory(SMALL)).update(told, 0)
    Show(exact := MemorySurface(SMALL)).update(told, 0)
    shown = Image.frombytes("RGB", SMALL, screen._memory[:], "raw", "BGR;16")
    assert max(high for _, high in ImageChops.difference(shown, exact.image).getextrema()) < 16


@pytest.mark.parametrize("size", SHAPES, ids=str)
@pytest.mark.parametrize("game", GAMES)
def test_a_picture_fills_the_glass_and_keeps_clear_of_its_readouts(game, size):
    glass = lay_out(size).glass
    boxes = [tile.box for tile in pictures.picture(glass, scenes_of(game)[-1].sign)]
    assert max(boxes[0].width / glass.width, boxes[0].height / glass.height) > 0.73
    assert all(glass.overlap(box) == box for box in boxes)
    assert all(min(one.overlap(other).size) <= 0 for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("size", [(160, 80), (240, 240), (8, 8)], ids=str)
def test_a_tiny_screen_still_gets_a_picture(tmp_path, size):
    for game in GAMES:
        for scene in (scenes_of(game)[0], scenes_of(game)[-1]):
            assert picture(heard(scene, tmp_path), size).getbbox()


def battle_with_a_theft_and_a_leak():
    board = Playtest("sandbox", settings={"sandbox.briefing": False})
    board.tap(START)
    you, chaser, wanderer, dodger = board.game.arena.boxes
    chaser.sand, wanderer.sand, dodger.sand = (area(1, top, 15, 15) for top in (9, 14, 3))
    you.x.place, wanderer.y.place = chaser.x.place - 4 * PIXEL, LOWEST * PIXEL
    you.y.place += 2 * PIXEL
    board.wait(0.04)
    return board.scene


def test_the_standings_say_who_leads_and_what_befalls_the_others():
    _, *standings = battle_with_a_theft_and_a_leak().sign.for_the_tv.readouts
    assert [(each.label, each.note, each.colour) for each in standings] == [
        ("Dodger", "In the lead", COLOURS[3]),
        ("Chaser", "Robbed!", COLOURS[1]),
        ("You", "Stealing!", COLOURS[0]),
        ("Wanderer", "Leak!", COLOURS[2]),
    ]
    assert len({each.emblem.parts[0].points for each in standings}) == 4


@pytest.mark.parametrize(("language", "rival"), [("en", "Chaser"), ("de", "Jäger")])
def test_a_battle_ends_on_every_boxs_name_and_sand(tmp_path, language, rival):
    board = Playtest("sandbox", settings={"language": language})
    board.tap(START)
    board.wait(80)
    heard = heard_from(board, tmp_path)
    words = words_on(compose(lay_out((1920, 1080)), from_message(heard.message), [], 0).tiles)
    standings = from_message(heard.message).sign.readouts
    assert rival in words
    assert [each.label for each in standings if each.label not in words] == []
    assert sorted(standings, key=lambda each: -int(each.figure)) == list(standings)
    assert {each.colour for each in standings} == set(COLOURS[:4])


def test_the_words_in_a_picture_are_translated():
    dutch = language_of("nl")
    sign = for_the_queue(
        battle_with_a_theft_and_a_leak()._replace(setup=Setup(language=dutch))
    ).sign
    drawings = [each.drawing for each in sign.for_the_tv.sprites if hasattr(each, "drawing")]
    on_sprites = {part.text for each in drawings for part in each.parts if hasattr(part, "text")}
    assert {"Jij", "Steelt!", "Bestolen!", "Lek!"} <= on_sprites
    assert "Meeste zand wint" in words_on(pictures.picture(lay_out(SMALL).glass, sign))


def test_a_disc_slides_straight_on_the_tv_too():
    (x, y), (to_x, to_y) = plank.project(-150, START_LINE), plank.project(150, BAR)
    column, row = plank.project(0, (START_LINE + BAR) / 2)
    assert (column - x) / (to_x - x) == pytest.approx((row - y) / (to_y - y))


def test_the_scenery_that_a_game_opens_with_is_painted_ahead(tmp_path):
    def sceneries(tiles):
        return {layers_of(tile)[0] for tile in tiles if tile.paint is animation}

    layout = lay_out((1920, 1080))
    scenes = {name: from_message(heard.message) for name, heard in tour(tmp_path / "scores.db")}
    prepared = sceneries(tiles_to_prepare(layout, scenes["idle"]))
    for game in ("lock", "sandbox"):
        (scenery,) = sceneries(compose(layout, scenes[game], [], 0).tiles)
        assert scenery in prepared


def test_cells_have_one_size_where_the_box_does_not_divide_evenly():
    assert Rect(0, 0, 11, 5).cells(3, 2) == [
        Rect(left, top, left + 3, top + 2) for top in (0, 2) for left in (1, 4, 7)
    ]
