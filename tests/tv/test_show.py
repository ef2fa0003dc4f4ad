"""Which page the TV shows at each moment, and when it asks to be woken. Nothing is painted."""

import pytest

from tests.support.tv_scenes import words_on
from whackalight import Grid, Message, Scoring
from whackalight.arcade.language import Language
from whackalight.arcade.records import TableName
from whackalight.arcade.rest import INVITATION
from whackalight.arcade.scene import Best, Ending, GameOnOffer, Notice, Scene, Stage
from whackalight.arcade.setup import Setup
from whackalight.events.follow import Heard
from whackalight.events.tv_feed import to_message
from whackalight.languages.catalogues import language_of
from whackalight.tv import ornaments, phrases, resting, show
from whackalight.tv.cabinet import lay_out
from whackalight.tv.compose import compose
from whackalight.tv.glass import every_digit
from whackalight.tv.text import WHITE
from whackalight.tv.top_tens import TopTen

WIDE, UPRIGHT = (1280, 720), (720, 1280)
NAMES = ("Darts", "Golf", "Quoits")
GAMES = tuple(
    GameOnOffer(name, button, TableName(name.lower(), "", False), Scoring())
    for button, name in enumerate(NAMES, 1)
)
TABLES = [TopTen(name, ((f"{name} champion", "7"),), name.lower()) for name in NAMES]


class Painter:
    """Keeps the tiles that it is given. It holds a page back if `held_until` is set."""

    def __init__(self, size):
        self.ahead = []
        self.layout, self.prepared, self.held_until = lay_out(size), [], None

    def show(self, tiles, now):
        self.tiles, self.shown_at = tiles, now
        return self.held_until

    def preparing(self, tiles):
        self.prepared.append(tiles)
        return iter(self.ahead)


class Tv:
    """A Show whose score file holds `tables`. None stands for a file that cannot be read."""

    def __init__(self, monkeypatch):
        monkeypatch.setattr(show, "TilePainter", Painter)
        monkeypatch.setattr(show, "read_top_tens", self.read)
        self.show, self.tables, self.reads = show.Show(WIDE), TABLES, []

    def read(self, path, games, latest):
        self.reads.append((path, games))
        return self.tables

    def at(self, now, scene):
        self.due = self.show.update(Heard("scores.db", to_message(scene)), now)
        return words_on(self.show.painter.tiles)

    def painted_by(self, paint):
        return [tile.arguments for tile in self.show.painter.tiles if tile.paint is paint]

    @property
    def title(self):
        return self.painted_by(ornaments.title_in_bulbs)[0][0]

    @property
    def picked_out(self):
        """The title that is picked out in the list of games."""
        rows = [tile.arguments[1] for tile in self.show.painter.tiles if len(tile.arguments) == 2]
        layered = [row for row in rows if isinstance(row, tuple) and len(row) == 3]
        listed = [row for row in layered if row[1].paint is ornaments.button_map]
        return [name.arguments[0] for panel, _, name in listed if panel.arguments[0]]


@pytest.fixture
def tv(monkeypatch):
    return Tv(monkeypatch)


def scene(stage=Stage.IDLE, **fields):
    usual = {"game": "golf", "title": "Golf", "games": GAMES, "hints": ["Start: Golf"]}
    return Scene(Message("On the sign"), stage=stage, **usual | fields)


def test_a_new_score_shows_within_two_seconds_and_the_file_is_read_no_oftener(tv):
    tv.tables = []
    assert {phrases.NO_SCORES, phrases.BE_FIRST, "Start: Golf"} <= {*tv.at(100, scene())}
    assert (tv.due, tv.title, tv.picked_out) == (102, "Golf", ["Golf"])
    tv.tables = TABLES
    assert phrases.NO_SCORES in tv.at(101.9, scene())
    assert "Golf champion" in tv.at(102, scene())
    assert tv.reads == [("scores.db", GAMES)] * 2


def test_a_failed_read_leaves_the_tables_as_they_were(tv):
    tv.at(0, scene())
    tv.tables = None
    assert "Golf champion" in tv.at(2, scene())
    tv.tables = []
    assert phrases.NO_SCORES in tv.at(4, scene())


def test_the_file_is_left_alone_during_a_game_and_read_as_soon_as_it_is_over(tv):
    tv.at(0, scene(Stage.PLAYING))
    assert (tv.reads, tv.due) == ([], None)
    for now, stage in ((1, Stage.IDLE), (1.1, Stage.PLAYING), (1.2, Stage.IDLE)):
        tv.at(now, scene(stage))
    assert len(tv.reads) == 2


def test_the_tables_take_turns_from_the_last_game_while_what_start_plays_stays_picked_out(tv):
    tv.at(0, scene(Stage.FINISHED))
    for now, name in ((13, "Golf"), (20.9, "Golf"), (21, "Quoits"), (29, "Darts")):
        assert f"{name} champion" in tv.at(now, scene())
        assert (tv.title, tv.picked_out) == (name, ["Golf"])
    tv.at(36, scene())
    assert tv.due == 37


def test_a_last_game_with_no_table_leaves_the_first_turn_to_the_first_table(tv):
    assert "Darts champion" in tv.at(0, scene(game="duel"))


def test_with_no_board_every_table_is_read_and_the_foot_says_so(tv):
    assert {"Darts champion", phrases.NO_BOARD} <= {*tv.at(60, None)}
    assert tv.reads == [("scores.db", ())]
    tv.tables = []
    tv.at(62, None)
    assert tv.title == phrases.NAME


def test_the_tables_stay_up_while_the_operator_has_the_board(tv):
    words = tv.at(0, scene(Stage.AWAY))
    assert {"Golf champion", phrases.AWAY} <= {*words}
    assert "Start: Golf" not in words


def test_a_board_with_no_ranked_game_shows_its_sign_and_its_lamps(tv):
    tv.tables, unranked = [], GAMES[1]._replace(scoring=Scoring(ranked=False))
    assert "On the sign" in tv.at(0, scene(games=[unranked], lamps=[1]))
    assert (tv.title, tv.painted_by(ornaments.lamp)[:2]) == ("Golf", [(True,), (False,)])
    tv.at(1, scene(games=[unranked._replace(button=1), unranked._replace(button=None)]))
    assert tv.picked_out == ["Golf"]
    assert phrases.NO_SCORES in tv.at(1, scene(games=[unranked, GAMES[0]]))


@pytest.mark.parametrize(
    ("stage", "says"),
    [
        (Stage.CHOSEN, {"On the sign", phrases.GAMES}),
        (Stage.PLAYING, {"On the sign", phrases.TO_BEAT}),
        (Stage.FINISHED, {"On the sign", phrases.TO_BEAT}),
        (Stage.INITIALS, {phrases.INITIALS, phrases.TO_BEAT}),
    ],
)
def test_each_stage_of_a_visit_has_its_page_and_needs_no_waking(tv, stage, says):
    assert says | {"Start: Golf"} <= {*tv.at(0, scene(stage, best=Best("Ann", "9")))}
    assert (tv.title, tv.due) == ("Golf", None)
    assert tv.picked_out == ["Golf"] * (stage == Stage.CHOSEN)


def test_a_celebrations_bulbs_move_on_when_the_tv_is_next_woken(tv):
    won = scene(Stage.FINISHED, ending=Ending("Ann", "9", new_best=True))
    for now, step, due in ((10, 0, 10.4), (10.5, 1, 10.8), (10.9, 2, 11.2)):
        tv.at(now, won)
        assert (tv.painted_by(ornaments.chasing_bulbs)[0], tv.due) == ((step,), pytest.approx(due))


def test_a_page_that_is_held_back_is_tried_again_when_the_painter_says(tv):
    tv.show.painter.held_until = 5.5
    tv.at(5, scene())
    assert (tv.show.painter.shown_at, tv.due) == (5, 5.5)


def test_the_digits_are_painted_once_between_games_and_never_during_one(tv):
    for now, stage in enumerate((Stage.PLAYING, Stage.IDLE, Stage.IDLE)):
        tv.at(now, scene(stage))
    (prepared,) = tv.show.painter.prepared
    assert set(every_digit(lay_out(WIDE).glass)) < set(prepared)


def test_painting_ahead_goes_a_tile_at_a_time_and_gives_way_to_a_game(tv):
    tv.show.painter.ahead = ["one", "two"]
    dues = []
    for now, stage in enumerate((Stage.IDLE, Stage.PLAYING, Stage.IDLE, Stage.IDLE), 1):
        tv.at(now, scene(stage))
        dues.append(tv.due)
    assert dues == [1, None, 3, 5]


@pytest.mark.parametrize(("size", "foot"), [(WIDE, ["a · b · c"]), (UPRIGHT, ["a · b", "c"])])
def test_the_foot_has_three_hints_on_two_lines_if_the_screen_is_upright(tv, size, foot):
    tv.show = show.Show(size)
    words = tv.at(0, scene(Stage.PLAYING, hints=["a", "b", "c", "d"]))
    assert words == ["Golf", *foot, "On the sign"]


def test_the_tv_keeps_the_language_of_the_last_board_that_it_heard(tv):
    french, german = language_of("fr"), language_of("de")
    tv.show = show.Show(WIDE, Setup(language=french))
    assert french.translate(phrases.NO_BOARD) in tv.at(0, None)
    tv.at(1, scene(setup=Setup(language=Language("de"))))
    assert german.translate(phrases.NO_BOARD) in tv.at(2, None)


def test_the_title_is_in_the_marquee_and_a_lone_hint_is_in_the_foot(tv):
    tv.show = show.Show(UPRIGHT)
    tv.at(0, scene(Stage.PLAYING, hints=["a"]))
    layout, (title, hint, *_) = tv.show.painter.layout, tv.show.painter.tiles
    assert hint.arguments[:2] == ("a", WHITE)
    for box, place in ((title.box, layout.marquee), (hint.box, layout.foot)):
        assert place.left <= box.left < box.right <= place.right
        assert place.top < box.top < box.bottom <= place.bottom


def test_a_resting_board_rests_the_tv_and_its_file_at_once(tv):
    assert tv.at(0, scene(resting=True, setup=Setup(title="Fair"))) == ["Fair", INVITATION]
    assert (tv.reads, tv.due) == ([], resting.STEP_LASTS)
    first = tv.show.painter.tiles
    tv.at(resting.STEP_LASTS - 1, scene(resting=True, setup=Setup(title="Fair")))
    assert tv.show.painter.tiles == first


@pytest.mark.parametrize(("minutes", "rests"), [(0, False), (1, True), (2, False)])
def test_with_no_board_the_tv_counts_the_minutes_itself(tv, minutes, rests):
    tv.show = show.Show(WIDE, Setup(rest_minutes=minutes))
    tv.at(0, None)
    assert (tv.at(60, None) == [phrases.NAME, phrases.NO_BOARD]) == rests


@pytest.mark.parametrize("size", [WIDE, UPRIGHT])
@pytest.mark.parametrize("stage", [Stage.IDLE, Stage.CHOSEN])
@pytest.mark.parametrize("count", [1, 4, 15])
def test_the_events_title_and_the_goals_have_room_of_their_own(tv, size, stage, count):
    tv.show, goals = show.Show(size), tuple(f"{least} or more" for least in range(count))
    games = [game._replace(goals=goals) for game in GAMES]
    words = tv.at(0, scene(stage, games=games, setup=Setup(title="Fair")))
    assert {"Fair", "Golf champion" if stage == Stage.IDLE else "On the sign", *goals} <= {*words}
    layout, tiles = tv.show.painter.layout, tv.show.painter.tiles
    (title,) = (tile for tile in tiles if tile.arguments[:2] == ("Fair", WHITE))
    assert layout.marquee.contains(title.box)
    plates = [tile.box for tile in tiles if {*words_on([tile])} & {*goals}]
    assert all(layout.glass.contains(box) for box in plates)
    assert min(box.height for box in plates) > min(size) / 30
    assert min(box.top for box in plates) > layout.glass.top + layout.glass.height / 2


def test_a_boards_title_comes_before_the_tvs_own():
    playing = scene(Stage.PLAYING, setup=Setup(title="Fair"))
    page = compose(lay_out(WIDE), playing, [], 0, Setup(title="Fete"))
    assert words_on(page.tiles)[0] == "Fair"


def test_a_notice_has_the_glass_and_the_rest_of_the_cabinet_stays(tv):
    told = scene(Stage.PLAYING, best=Best("Ann", "7"))._replace(sign=Notice("Back at two"))
    assert {"Back at two", "Start: Golf", "Ann"} <= {*tv.at(0, told)}
    assert (tv.title, len(tv.painted_by(ornaments.lamp))) == ("Golf", 9)
    assert "Back at two" in tv.at(1, told._replace(resting=True))


def test_with_no_board_the_lamps_are_those_of_the_last_one(tv):
    tv.at(0, scene(setup=Setup(grid=Grid(4))))
    tv.show.update(Heard("scores.db", None), 1)
    assert len(tv.painted_by(ornaments.lamp)) == 16
