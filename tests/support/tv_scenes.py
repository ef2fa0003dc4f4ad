"""Real games, played in virtual time, as the TV hears of them."""

import json
import shutil
from pathlib import Path

from tests.support.playing import board_with, score
from tests.support.rig import Rig
from whackalight import START
from whackalight.api.scoring import Entry
from whackalight.arcade.records import AddScore, NewEvent, TableName
from whackalight.arcade.setup import USUAL_SETUP
from whackalight.events.follow import Heard
from whackalight.events.tv_feed import for_the_queue, to_message
from whackalight.scores.store import Store
from whackalight.tv.show import Show
from whackalight.tv.still import MemorySurface
from whackalight.tv.tiles import Rect

PLAYERS = ["Zoë", "Łukasz", "ANN", "Maximilian Groß", "Nguyễn", "Даша", "José", "Bo", "Íde", "KAI"]
SHAPES = [(1280, 720), (1920, 1080), (1024, 768), (1080, 1920)]
FAIR = {
    "title": "Oakfield School Fair",
    "rewards": [
        {"game": "whack", "score": 25, "message": "Door code 4711", "group": "sweets"},
        {"game": "whack", "score": 10, "message": "A lollipop", "group": "sweets"},
        {"game": "whack", "message": "Take a sticker"},
        {
            "game": "whack",
            "score": 25,
            "message": "Ask at the tombola for your golden ticket, and good luck",
        },
        {"game": "lock", "score": 4.5, "message": "The box is open"},
        {"game": "duel", "message": "A medal"},
    ],
}
ODD_BOARDS = {"four cells": board_with([2, 4, 6, 8]), "sixteen cells": {"grid": 4}}


def heard_from(rig, scores):
    """Return what a TV would get now, by way of JSON."""
    message = to_message(for_the_queue(rig.scene))
    return Heard(scores, json.loads(json.dumps(message)))


def picture(heard, size=(1920, 1080), setup=USUAL_SETUP):
    surface = MemorySurface(size)
    Show(surface, setup).update(heard, 0)
    return surface.image


def words_on(tiles):
    """Return each tile's text, with the digits of a large number one by one."""
    words = []
    for tile in tiles:
        first = tile.arguments[0] if tile.arguments else None
        if isinstance(first, Rect):
            words += words_on(tile.arguments[1])
        elif isinstance(first, str) and first:
            words.append(first)
    return words


def fill_tables(scores, players=PLAYERS, then=()):
    store = Store(scores, lambda report: None)
    store.load()
    whack, lock = TableName("whack", "", False), TableName("lock", "", True)
    changes = [
        AddScore(table, Entry(player, points, 2 * place + table.lowest_wins + 1))
        for place, player in enumerate(players)
        for table, points in ((whack, 27 - 2 * place), (lock, 1.3 + 0.77 * place))
    ]
    store.work([*changes, *then], 0)


def tour(scores, leave_out=(), language="en"):
    """Yield a name and what is heard, for each of the TV's screens."""
    yield "no board", Heard(scores, None)
    prize = [{"game": "whack", "score": 25, "message": "You win a prize!"}]
    rig = Rig({"player": "Amélie", "rewards": prize, "language": language})
    with rig.running(scores=scores):
        for name in _play_through(rig, leave_out):
            yield name, heard_from(rig, scores)
    yield from _second_day(scores.with_name("second day.db"), language)
    for name, board in ODD_BOARDS.items():
        rig = Rig(board | {"language": language})
        with rig.running():
            score(rig, 1)
            rig.wait(3)
            yield f"offer on {name}", heard_from(rig, scores)
            rig.tap(rig.scene.initials_button)
            yield f"initials on {name}", heard_from(rig, scores)


def _second_day(scores, language):
    """A fair with a name and many prizes, whose records are from the day before."""
    fill_tables(scores, then=[NewEvent()])
    rig = Rig(FAIR | {"language": language})
    with rig.running(scores=scores):
        for name in _a_day_at_the_fair(rig):
            yield name, heard_from(rig, _copy_of(scores, name))


def _copy_of(scores, name):
    return Path(shutil.copy(scores, scores.with_name(f"{name}.db")))


def _a_day_at_the_fair(rig):
    yield "fresh tables"
    for name, button in (("tiers", 1), ("prize for a time", 2), ("prize for a winner", 6)):
        rig.tap(button)
        yield name
    rig.wait(10)
    score(rig, 1)
    rig.wait(5)
    yield "first score of the day"
    rig.wait(60)
    yield "record beside the table"
    score(rig, 28)
    yield "three prizes"
    rig.wait(7)
    rig.tap(5, 9)
    yield "last letters"
    rig.tap(2, 5, 3, 2, 2)
    yield "three letters"
    rig.tap(5)
    rig.wait(30)
    rig.wait(31 * 60)
    yield "resting"
    rig.tap(START)
    yield "woken"


def _play_through(rig, leave_out):
    yield "idle"
    rig.tap(START)
    rig.hit(24)
    rig.until(lambda: len(rig.lamps) == 1)
    yield "whack"
    rig.hit(4)
    rig.lose()
    rig.wait(3)
    yield "new best"
    rig.tap(5, 1, 1, 5, 1)
    yield "initials"
    rig.wait(60)
    score(rig, 2)
    rig.wait(3)
    yield "result"
    rig.wait(60)
    for game in rig.scene.games[1:]:
        if game.table.game in leave_out:
            continue
        rig.tap(game.button)
        yield f"{game.table.game} chosen"
        rig.tap(START)
        if game.table.game == "rush":
            yield "countdown"
        rig.wait(3.4)
        yield game.table.game
        if game.table.game == "duel":
            _left_wins(rig)
        rig.until(lambda: rig.scene.stage != "playing")
        yield f"{game.table.game} over"
        rig.wait(60)
    rig.open_menu()
    yield "operator"


def _left_wins(rig):
    while rig.scene.stage == "playing":
        rig.wait(0.25)
        if len(rig.lamps) == 2:
            rig.tap(min(rig.lamps))
