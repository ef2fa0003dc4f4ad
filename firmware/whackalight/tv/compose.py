"""Chooses the page for a scene and a moment. It does no I/O and reads no clock."""

from collections.abc import Sequence
from typing import NamedTuple

from whackalight.api.phrases import joined
from whackalight.api.signs import Message
from whackalight.arcade.rest import INVITATION
from whackalight.arcade.scene import Ending, Notice, Scene, Stage
from whackalight.arcade.setup import USUAL_SETUP, Setup
from whackalight.tv import deck, glass, initials, ornaments, phrases, prizes, resting
from whackalight.tv.cabinet import Layout
from whackalight.tv.text import GOLD, WHITE, text
from whackalight.tv.tiles import Rect, Tile
from whackalight.tv.top_tens import TopTen

TABLE_LASTS = 8  # seconds
BULB_STEP = 0.4  # A celebration's bulbs move on after this many seconds.
MOST_HINTS = 3


class TvPage(NamedTuple):
    """All that the TV shows. After `lasts` seconds, if given, it changes with no new scene."""

    tiles: list[Tile]
    lasts: float | None = None


def shows_tables(scene: Scene | None) -> bool:
    """Say whether the top tens are shown. They are for any stage that the TV does not know."""
    return scene is None or scene.stage not in (
        Stage.CHOSEN,
        Stage.PLAYING,
        Stage.FINISHED,
        Stage.INITIALS,
    )


def rests(scene: Scene | None, age: float, setup: Setup) -> bool:
    """A board says when to rest. Without one, the TV counts the minutes itself."""
    return scene.resting if scene else 0 < 60 * setup.rest_minutes <= age


def compose(
    layout: Layout,
    scene: Scene | None,
    tables: Sequence[TopTen],
    age: float,
    setup: Setup = USUAL_SETUP,
) -> TvPage:
    """With no board, `scene` is None and `setup` counts. `age` is the stage's, in seconds."""
    setup = scene.setup if scene else setup
    if rests(scene, age, setup):
        words, step = INVITATION if scene else phrases.NO_BOARD, int(age / resting.STEP_LASTS)
        words = scene.sign.text if scene and isinstance(scene.sign, Notice) else words
        tiles = resting.page(layout.screen, setup.title, words, step)
        return TvPage(tiles, _left_of(resting.STEP_LASTS, age))
    if scene and isinstance(scene.sign, Notice):
        box = layout.glass.inset(0.03 * layout.glass.width)
        tiles = [*marquee(layout, scene.title, setup), *_foot(layout, scene.hints)]
        tiles.append(text(box, scene.sign.in_short_words, GOLD, lines=4))
        return TvPage([*tiles, *deck.lamps_and_card(layout.deck, scene)])
    if scene is None or shows_tables(scene):
        return _idle(layout, scene, tables, age, setup)
    tiles = [*marquee(layout, scene.title, setup), *_foot(layout, scene.hints)]
    if scene.stage == Stage.FINISHED:
        page = _finished(layout, scene, age)
        return page._replace(tiles=[*tiles, *page.tiles])
    if scene.stage == Stage.CHOSEN:
        return TvPage([*tiles, *_title_card(layout.glass, scene), *_idle_deck(layout, scene)])
    if scene.stage == Stage.INITIALS:
        tiles += initials.page(layout.glass, scene)
    else:
        tiles += glass.games_sign(layout.glass, scene.sign)
    return TvPage([*tiles, *deck.lamps_and_card(layout.deck, scene)])


def _left_of(turn: float, age: float) -> float:
    return turn - age % turn


def _finished(layout: Layout, scene: Scene, age: float) -> TvPage:
    ending = scene.ending or Ending()
    messages = prizes.messages_at(ending.rewards, age)
    scene = scene._replace(ending=ending._replace(rewards=messages))
    beside = deck.lamps_and_card(layout.deck, scene)
    if glass.celebrates(scene):
        tiles = glass.celebration(layout.glass, scene, int(age / BULB_STEP))
        return TvPage([*tiles, *beside], _left_of(BULB_STEP, age))
    lasts = _left_of(prizes.TURN_LASTS, age) if len(messages) < len(ending.rewards) else None
    return TvPage([*glass.outcome(layout.glass, scene), *beside], lasts)


def _goals(scene: Scene, game: str) -> Sequence[str]:
    return next((each.goals for each in scene.games if each.table.game == game), ())


def _title_card(box: Rect, scene: Scene) -> list[Tile]:
    if not (goals := _goals(scene, scene.game)):
        return glass.sign(box, scene.sign)
    box = box.middle(box.width, min(box.height, box.width))
    card, below, _ = box.rows(4.6, 0.8 + prizes.goal_rows(goals), 0.1)
    return [*glass.sign(card, scene.sign), *prizes.goals_under_a_heading(below, goals)]


def _idle(
    layout: Layout, scene: Scene | None, tables: Sequence[TopTen], age: float, setup: Setup
) -> TvPage:
    if scene is None:
        scene = Scene(Message(""), hints=[phrases.NO_BOARD], stage=Stage.IDLE, setup=setup)
    table = TopTen(scene.title, game=scene.game)
    if tables:
        # The game that was last played comes first, since its player is still looking.
        games = [table.game for table in tables]
        first = games.index(scene.game) if scene.game in games else 0
        table = tables[(first + int(age / TABLE_LASTS)) % len(tables)]
    box, tiles = layout.glass, []
    if goals := _goals(scene, table.game):
        row = min(box.height / 10, box.width / 13) * min(prizes.goal_rows(goals), 4)
        box, below = box.rows(box.height - row, row)
        tiles = prizes.goals_beside_a_heading(below.inset(0.012 * box.width, 0), goals)
    if scene.games and not any(each.scoring.ranked for each in scene.games):
        tiles += glass.sign(box, scene.sign)
    else:
        tiles += glass.top_ten(box, table)
    tiles += marquee(layout, table.title, setup)
    tiles += _foot(layout, [phrases.AWAY] if scene.stage == Stage.AWAY else scene.hints)
    return TvPage([*tiles, *_idle_deck(layout, scene)], _left_of(TABLE_LASTS, age))


def _idle_deck(layout: Layout, scene: Scene) -> list[Tile]:
    if len(scene.games) > 1:
        return deck.games(layout.deck, scene)
    return deck.lamps_and_card(layout.deck, scene)


def marquee(layout: Layout, title: str, setup: Setup) -> list[Tile]:
    """The event's name and the level are in the TV's type, which has more letters than bulbs do."""
    event_title = joined(" · ", filter(None, [setup.title, setup.easy and phrases.EASY]))
    box, tiles = layout.marquee.inset(8 * layout.unit, 4 * layout.unit), []
    if event_title and layout.upright:
        name, box = box.rows(2, 3)
        tiles = [text(name, event_title, WHITE)]
    elif event_title:
        _, name, _, box = box.columns(1, 22, 1, 26)
        tiles = [text(name, event_title, WHITE, lines=1.5)]
    return [*tiles, Tile(box, ornaments.title_in_bulbs, (title or phrases.NAME,))]


def _foot(layout: Layout, hints: Sequence[str]) -> list[Tile]:
    foot = layout.foot._replace(top=layout.foot.top + round(4 * layout.unit))
    hints = hints[:MOST_HINTS]
    lines = [hints[:-1], hints[-1:]] if layout.upright else [hints]
    places = zip(foot.rows(*[1] * len(lines)), filter(None, lines), strict=False)
    return [text(place, joined(" · ", line), WHITE) for place, line in places]
