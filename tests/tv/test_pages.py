import json
from itertools import combinations

import pytest
from PIL import ImageChops

from tests.support.files import game_file
from tests.support.rig import Rig
from tests.support.tv_scenes import SHAPES, fill_tables, heard_from, tour, words_on
from whackalight import START, Bitmap, Grid, Message, Picture, Scoreboard
from whackalight.arcade.records import NewEvent
from whackalight.arcade.scene import Ending, Scene, Stage
from whackalight.arcade.setup import Setup
from whackalight.events.follow import Heard
from whackalight.events.tv_feed import from_message, to_message
from whackalight.languages.catalogues import language_codes
from whackalight.scores.store import Store
from whackalight.tv import ornaments, phrases
from whackalight.tv.cabinet import OVERSCAN, lay_out
from whackalight.tv.compose import TABLE_LASTS, compose
from whackalight.tv.show import Show
from whackalight.tv.still import MemorySurface
from whackalight.tv.text import text
from whackalight.tv.tiles import Rect
from whackalight.tv.top_tens import read_top_tens

SMALL = (640, 360)


@pytest.fixture(scope="module")
def screens(tmp_path_factory):
    fill_tables(scores := tmp_path_factory.mktemp("tv") / "scores.db")
    return dict(tour(scores, leave_out=("sjoelen", "sandbox", "rush")))


def tiles_of(heard, size=(1920, 1080), age=0):
    scene = from_message(heard.message)
    tables = read_top_tens(heard.scores, scene.games if scene else ())
    return compose(lay_out(size), scene, tables, age).tiles


def says(heard, *words, age=0):
    return "|".join(words) in "|".join(words_on(tiles_of(heard, age=age)))


@pytest.mark.parametrize("size", [*SHAPES, (720, 480), (240, 720), (2560, 1080)], ids=str)
def test_tiles_keep_clear_of_each_other_and_of_the_overscan(screens, size):
    safe = Rect(0, 0, *size).inset(OVERSCAN * size[0], OVERSCAN * size[1])
    for name, heard in screens.items():
        tiles = tiles_of(heard, size)
        if (
            name == "resting"
        ):  # Its black covers the whole screen, and its words are in the last tile.
            tiles = tiles[-1].arguments[1][1:]
        boxes = [tile.box for tile in tiles]
        for box in boxes:
            assert safe.left <= box.left < box.right <= safe.right, name
            assert safe.top <= box.top < box.bottom <= safe.bottom, name
        for a, b in combinations(boxes, 2):
            assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


@pytest.mark.parametrize("size", [(240, 240), (240, 135), (160, 80), (64, 64), (700, 64)], ids=str)
def test_a_tiny_screen_gets_a_picture_of_every_page(screens, size):
    show = Show(surface := MemorySurface(size))
    bare = surface.image.copy()
    for second, (name, heard) in enumerate(screens.items()):
        show.update(heard, 100 * second)
        assert ImageChops.difference(surface.image, bare).getbbox(), name


def test_each_screen_says_what_the_queue_wants_to_know(screens):
    assert says(screens["whack"], "Whack-a-Light", "Score", "Round 5", "♥♥♥", "2", "4")
    assert says(screens["whack"], phrases.TO_BEAT, "27", "Zoë")
    assert says(screens["new best"], phrases.NEW_BEST, "2", "8")
    number = from_message(screens["new best"].message).ending.entry.number
    assert says(screens["new best"], f"Amélie #{number}", "You win a prize!")
    assert says(screens["initials"], phrases.INITIALS, "A", "M", "A B C", "D E F")
    assert says(screens["result"], phrases.RANK, "#12", "of 12")
    assert not says(screens["result"], phrases.NEW_BEST)
    assert says(screens["idle"], phrases.GAMES, "Whack-a-Light", "Lock Picker", "Rush")
    assert says(screens["duel over"], "Left wins!", "Point to Left", "5", "-", "0")
    assert says(screens["no board"], phrases.NO_BOARD)


@pytest.mark.parametrize("code", language_codes())
def test_a_countdown_is_a_large_figure_in_every_language(tmp_path, code):
    with Rig({"language": code}, "rush").running() as rig:
        rig.tap(START)
        tiles = tiles_of(heard_from(rig, tmp_path / "none"))
    (three,) = [tile for tile in tiles if words_on([tile]) == ["3"]]
    assert three.box.height > 1080 / 3


def test_the_top_tens_take_turns(screens):
    assert says(screens["idle"], "3", "Łukasz #103", "25")
    assert says(screens["idle"], "2", "Łukasz #104", "2.07 s", age=TABLE_LASTS)


def test_the_operators_screens_stay_on_the_sign(screens):
    assert from_message(screens["operator"].message) == Scene(Message(""), stage=Stage.AWAY)
    assert says(screens["operator"], phrases.AWAY)


def test_a_new_event_empties_the_tables(tmp_path):
    fill_tables(scores := tmp_path / "scores.db")
    store = Store(scores, lambda report: None)
    store.load()
    store.work([NewEvent()], 0)
    assert says(Heard(scores, None), phrases.NO_SCORES)


def test_a_board_whose_games_keep_no_scores_shows_its_sign(tmp_path):
    with Rig(game="duel").running() as rig:
        heard = heard_from(rig, tmp_path / "none")
        assert says(heard, rig.sign[0])
    assert not says(heard, phrases.NO_SCORES)


def test_a_game_that_ends_on_a_menu_shows_its_score(tmp_path):
    body = (
        "def press(self, button): self.finish(7)\n"
        "  def view(self): return View(Menu('Bill', [('Tea', '7')]))"
    )
    with Rig(game=game_file(tmp_path, body)).running() as rig:
        rig.tap(START, 1)
        assert says(heard_from(rig, tmp_path / "none"), phrases.NEW_BEST, "7")


def test_a_big_board_mirrors_the_lamps_that_it_has(tmp_path):
    setup = Setup(grid=Grid(4), absent=frozenset(range(3, 16)))
    scene = Scene(Scoreboard("", 0), [16], stage=Stage.PLAYING, setup=setup)
    tiles = tiles_of(Heard(tmp_path / "none", to_message(scene)))
    lamps = [tile for tile in tiles if tile.paint is ornaments.lamp]
    assert [tile.arguments for tile in lamps] == [(False,), (False,), (True,)]
    assert lamps[2].box.left - lamps[0].box.left == 3 * lamps[0].box.width


def test_changing_page_leaves_nothing_behind(screens):
    show = Show(surface := MemorySurface(SMALL))
    fresh = Show(clean := MemorySurface(SMALL))
    for second, (name, heard) in enumerate(screens.items()):
        show.update(heard, 100 * second)
        fresh.painter.start_again()
        fresh.update(heard, 100 * second)
        assert ImageChops.difference(surface.image, clean.image).getbbox() is None, name


def test_a_hit_writes_only_the_digit_and_the_lamp(tmp_path):
    show, written = Show(surface := MemorySurface(SMALL)), []
    with Rig().running() as rig:
        rig.tap(START)
        rig.until(lambda: len(rig.lamps) == 1)
        show.update(heard_from(rig, tmp_path), 0)
        surface.write = written.extend
        rig.hit()
        show.update(heard_from(rig, tmp_path), 1)
    assert len(written) == 2


def told(sign, stage, **fields):
    return json.loads(json.dumps(to_message(Scene(sign, stage=stage, **fields))))


@pytest.mark.parametrize(
    "message",
    [
        told(Message(""), "a later stage") | {"a later field": 1, "page": {"kind": "Later"}},
        told(Scoreboard("", "9" * 40, 10**6, 7), Stage.PLAYING, title="W" * 300),
        told(Scoreboard("", -1.5, -1, -1), Stage.PLAYING, title="\x00\n日本"),
        told(Message("", ["", "x" * 999, *"abcdefgh"]), Stage.PLAYING),
        told(Picture([Bitmap(0, 0, 30_000, (2**30_000 - 1,))]), Stage.PLAYING),
        told(
            Message(""),
            Stage.FINISHED,
            ending=Ending("", "nan", new_best=True, rewards=["a b " * 99, "c"]),
        ),
        told(Message("Left wins"), Stage.FINISHED, ending=Ending(rewards=["A prize"])),
    ],
)
def test_odd_messages_are_drawn(tmp_path, message):
    show = Show(surface := MemorySurface(SMALL))
    bare = surface.image.copy()
    show.update(Heard(tmp_path / "none", message), 0)
    assert ImageChops.difference(surface.image, bare).getbbox()


@pytest.mark.parametrize("name", ["Ễ", "Ångström", "gjÇą", "W" * 256, "Anne-Élisabeth Müller " * 3])
def test_a_name_stays_inside_its_box(name):
    tile = text(Rect(0, 0, 600, 70), name, "white")
    left, top, right, bottom = tile.painted().getchannel("A").getbbox()
    assert min(left, 600 - right, 70 - bottom) > 0
    assert top > 0
