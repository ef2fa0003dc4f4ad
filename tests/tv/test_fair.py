"""What an organiser's settings and earlier events put on the TV, and how it helps with initials."""

import json
from itertools import pairwise

import pytest
from PIL import Image, ImageChops

from tests.support.playing import Playtest, board_with, play, score
from tests.support.rig import Rig
from tests.support.tv_scenes import FAIR, heard_from, picture, words_on
from whackalight import START, Message, Scoring
from whackalight.api.scoring import Entry
from whackalight.arcade.records import AddScore, NewEvent, TableName
from whackalight.arcade.rewards import Reward
from whackalight.arcade.scene import Ending, Scene, Stage
from whackalight.arcade.setup import Setup
from whackalight.events.follow import Heard
from whackalight.events.tv_feed import from_message, to_message
from whackalight.scores.store import Store
from whackalight.tv import ornaments, phrases, prizes, resting, still
from whackalight.tv.cabinet import lay_out
from whackalight.tv.compose import compose
from whackalight.tv.show import Show
from whackalight.tv.still import MemorySurface
from whackalight.tv.top_tens import read_top_tens

SMALL = (480, 270)
WHACK = TableName("whack", "", False)


@pytest.fixture
def scores(tmp_path):
    return tmp_path / "scores.db"


def tiles_for(heard):
    show, pages = Show(MemorySurface(SMALL)), []
    show.painter.show = lambda tiles, now: pages.append(tiles)
    show.painter.preparing = lambda tiles: iter(())
    show.update(heard, 0)
    return pages[0]


def words_for(board, scores):
    return words_on(tiles_for(heard_from(board, scores)))


def earlier_events(scores, *winners, table=WHACK):
    store = Store(scores, lambda report: None)
    store.load()
    for day, points in enumerate(winners, 1):
        store.work([AddScore(table, Entry(f"Day {day}", points, day)), NewEvent()], 0)


def test_the_title_is_on_every_page_and_stays_when_the_board_goes(scores):
    board, show = Playtest(settings=FAIR), Show(MemorySurface(SMALL))
    for step in (
        lambda: None,
        lambda: board.tap(2),
        lambda: board.wait(3600),
        lambda: play(board, 1),
    ):
        step()
        assert FAIR["title"] in words_for(board, scores)
    show.update(heard_from(board, scores), 0)
    show.update(Heard(scores, None), 1)
    assert show.setup.title == FAIR["title"]


def test_with_no_board_the_settings_give_the_title_and_no_game_is_run(command, scores, monkeypatch):
    monkeypatch.setattr(still, "ANSWER_TIMEOUT", 0)
    config, png, asked = scores.with_name("my.toml"), scores.with_name("tv.png"), []
    config.write_text('title = "Fair"\n[arcade]\nrest_minutes = 5\ngames = ["missing.py"]')
    monkeypatch.setattr(still, "Show", lambda *given: asked.append(given[1]) or Show(*given))
    words = ("--state-dir", scores.parent, "--config", config, "--size", "480x270")
    assert command("tv", "--png", png, *words)[0] == 0
    assert asked == [Setup(title="Fair", rest_minutes=5)]
    with Image.open(png) as image:
        assert ImageChops.difference(image, picture(Heard(scores, None), SMALL)).getbbox()


@pytest.mark.parametrize(
    ("button", "goals"),
    [
        (1, ["Prizes", "Any score", "10 or more", "25 or more"]),
        (2, ["Prize", "4.50 s or less"]),
        (6, ["Prize", "For the winner"]),
    ],
)
def test_a_title_card_says_what_wins_and_the_tv_is_told_no_message(scores, button, goals):
    board = Playtest(settings=FAIR)
    board.tap(button)
    assert "|".join(goals) in "|".join(words_for(board, scores))
    told = json.dumps(heard_from(board, scores).message)
    assert [each for each in FAIR["rewards"] if each["message"] in told] == []


def test_a_board_of_one_game_has_no_title_card_and_says_so_while_idle(scores):
    assert "25 or more" in words_for(Playtest("whack", settings=FAIR), scores)
    assert "For the winner" in words_for(Playtest("duel", settings=FAIR), scores)


@pytest.mark.parametrize(
    ("game", "reward", "jammed"),
    [("duel", {}, []), ("duel", {"game": "duel", "score": 5}, []), ("whack", {}, [1, 2, 3])],
)
def test_a_prize_that_cannot_be_won_is_not_offered(game, reward, jammed):
    board = Playtest(game, settings={"rewards": [reward | {"message": "Yes"}]}, jammed=jammed)
    assert board.scene.games[0].goals == ()


@pytest.mark.parametrize(
    ("points", "scoring", "goal"),
    [
        (10.2, Scoring(), "11 or more"),
        (2.31, Scoring(decimals=1), "2.4 or more"),
        (0.0001, Scoring(decimals=3), "0.001 or more"),
        (2.3, Scoring(decimals=2), "2.30 or more"),
        (4.567, Scoring(True, "s", 2), "4.56 s or less"),
    ],
)
def test_a_goal_is_a_score_that_really_wins(points, scoring, goal):
    assert Reward(score=points).goal(scoring) == goal


@pytest.mark.parametrize("count", range(1, 11))
def test_every_prize_has_a_plate_of_its_own_before_start_can_act(count):
    messages = [f"Prize {number}" for number in range(count)]
    scene = Scene(Message("Over"), stage=Stage.FINISHED, ending=Ending("A", "7", rewards=messages))
    age, seen = 0, set()
    while age < 2 * count:
        page = compose(lay_out((1920, 1080)), scene, [], age)
        shown = {*words_on(page.tiles)} & {*messages}
        assert 1 <= len(shown) <= prizes.MOST_AT_ONCE
        age, seen = age + (page.lasts or 99), seen | shown
    assert seen == {*messages}


def test_the_record_stands_beside_the_table_until_it_is_broken(scores):
    earlier_events(scores, 2, 3, 1)
    record = "All-time record: Day 2 3"
    assert {record, phrases.NO_SCORES} <= {*words_on(tiles_for(Heard(scores, None)))}
    with Rig().running(scores=scores) as rig:
        for points, stands in ((3, True), (4, False)):
            score(rig, points)
            rig.wait(31)
            words = words_for(rig, scores)
            assert phrases.TOP_TEN in words
            assert [each for each in words if "record" in each] == [record] * stands


def test_where_the_lowest_wins_so_does_the_lowest_record(scores):
    earlier_events(scores, 5.5, 2.25, 2.25, 9, table=TableName("lock", "", True))
    assert read_top_tens(scores, ())[0].record == ("Day 2", "2.25 s")


@pytest.mark.parametrize("winners", [(), (46,), (46, 3, 1)])
def test_the_sign_and_the_tv_celebrate_a_new_best_whatever_won_earlier_events(scores, winners):
    earlier_events(scores, *winners)
    with Rig().running(scores=scores) as rig:
        score(rig, 1)
        tiles = tiles_for(heard_from(rig, scores))
        rig.until(lambda: rig.scene.page.sign.lines[0] == phrases.NEW_BEST, limit=10)
    assert any(tile.paint is ornaments.chasing_bulbs for tile in tiles)
    assert phrases.NEW_BEST in words_on(tiles)


def test_the_tv_says_easy_throughout_and_how_near_a_prize_was(scores):
    board = Playtest(settings=FAIR | {"arcade.difficulty": "easy"})
    for step in (lambda: None, lambda: board.tap(1), lambda: play(board, 1)):
        step()
        assert f"{FAIR['title']} · Easy" in words_for(board, scores)
    assert {"You win a prize!", "Next prize missed by 9"} <= {*words_for(board, scores)}


def test_the_tv_never_says_built_in(scores):
    earlier_events(scores, 3, table=TableName("rush", "built-in", False))
    for heard in (Heard(scores, None), heard_from(Playtest("rush"), scores)):
        words = words_on(tiles_for(heard))
        assert "Rush" in words
        assert "built" not in "".join(words)


def test_new_initials_show_before_they_reach_the_file(scores):
    with Rig().running(scores=scores) as rig:
        score(rig, 1)
        rig.wait(2)
        unsigned = scores.with_name("unsigned.db")
        unsigned.write_bytes(scores.read_bytes())
        rig.tap(5, 9, 2, 5, 3, 2, 2, 5)
        words = words_for(rig, unsigned)
    assert ("ZOE" in words, "Player" in words) == (True, False)


@pytest.mark.parametrize(
    "settings", [{}, {"grid": 4}, {"arcade.left_out": [1, 5]}, board_with([2, 4, 6, 8])]
)
def test_a_child_can_sign_by_pressing_what_the_tv_shows_where_it_shows_it(scores, settings):
    board = play(Playtest(settings=settings), 1)
    board.wait(2)
    assert board.lamps == []
    size, glass = board.scene.setup.grid.size, lay_out(SMALL).glass

    def button_under(letters, among):
        """Find a cell by counting rows and columns of the tiles that stand for buttons."""
        tiles = sorted(
            among, key=lambda tile: (tile.box.top + tile.box.bottom) // 20 * 1000 + tile.box.left
        )
        (found,) = [each for each in tiles if letters in "".join(words_on([each])).replace(" ", "")]
        return board.scene.setup.cells[tiles.index(found)]

    cells = len(board.scene.setup.cells)
    tiles = tiles_for(heard_from(board, scores))
    board.tap(button_under("ABC", tiles[-cells - 1 : -1]))
    for letter in "NZG":
        typed = board.scene.initials
        while board.scene.initials == typed:
            tiles = tiles_for(heard_from(board, scores))
            keys = [each for each in tiles if each.box.left < glass.right][-cells:]
            assert max(each.box.width for each in keys) < glass.width / size
            button = button_under(letter, keys)
            assert button in board.lamps
            board.tap(button)
    assert board.scene.initials == "NZG"


def test_hammering_the_letters_flashes_the_lamps_at_most_three_times_a_second():
    with Rig().running() as rig:
        score(rig, 1)
        rig.wait(2)
        rig.tap(5)
        all_lit = []
        for _ in range(40):
            rig.tap(9)  # This opens the last group, and then goes back.
            all_lit.append(len(rig.lamps) == 9)
    flashes = [step for step, pair in enumerate(pairwise(all_lit)) if pair == (False, True)]
    assert len(flashes) > 6
    assert all(later - first >= 10 for first, later in zip(flashes, flashes[3:], strict=False))


@pytest.mark.parametrize("size", [SMALL, SMALL[::-1]])
@pytest.mark.parametrize("message", [None, to_message(Scene(Message(""), resting=True))])
def test_no_pixel_of_a_resting_tv_stays_lit_and_waking_restores_the_page(scores, size, message):
    show = Show(surface := MemorySurface(size), Setup(rest_minutes=1))
    show.update(Heard(scores, message), 0)
    now, lit = 60, []
    for _ in range(10):
        due = show.update(Heard(scores, message), now)
        assert due == now + resting.STEP_LASTS
        lit.append(surface.image.convert("L").point(lambda level: 255 * (level > 0), "1"))
        now = due
    assert all(0 < each.histogram()[255] < 0.03 * size[0] * size[1] for each in lit)
    assert not any(ImageChops.logical_and(*pair).getbbox() for pair in pairwise(lit))
    board = Playtest()
    board.tap(START)
    show.update(awake := heard_from(board, scores), now)
    assert ImageChops.difference(surface.image, picture(awake, size)).getbbox() is None


@pytest.mark.parametrize("minutes", [0, 6])
def test_the_tv_hears_the_whole_setup_even_while_it_rests(scores, minutes):
    arcade = {"arcade.rest_minutes": 5, "arcade.sound": False}
    board = Playtest(settings={"title": "Fair", **arcade, **board_with([2, 4, 6, 8])})
    board.wait(60 * minutes + 1)
    heard = from_message(heard_from(board, scores).message)
    assert (heard.resting, heard.setup) == (minutes > 0, board.scene.setup)
    assert (heard.setup.cells, heard.setup.sound) == ((2, 4, 6, 8), False)
