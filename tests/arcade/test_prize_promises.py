"""A prize is given for the game that its owner set, and once. The player is told what wins it."""

import json
import os

import pytest

from tests.support.files import game_file
from tests.support.playing import Playtest, in_menu, pick, play
from tests.support.rig import Rig, watching
from whackalight import START
from whackalight.arcade.effects import GameFinished
from whackalight.arcade.records import CountPlay, SaveGame
from whackalight.events.tv_feed import for_the_queue, to_message
from whackalight.scores.store import Store

EASY = {"arcade.difficulty": "easy"}
OWN_LOCK = {"lock.zones": [2, 2, 1, 1], "lock.cell_ms": [280, 270, 255, 240]}
TIERS = [{"game": "whack", "score": score, "message": f"Prize {score}"} for score in (5, 3)]


def rules_in_play(board):
    board.tap(START)
    return board.game.rules


def pages_shown(board, seconds):
    shown = []
    for _ in range(seconds):
        shown.append(tuple(filter(None, board.scene.page.sign.lines)))
        board.wait(1)
    return shown


def test_easy_from_the_settings_or_the_menu_keeps_the_owners_lock():
    by_menu = in_menu(Playtest("lock", settings=OWN_LOCK))
    pick(by_menu, "Difficulty")
    by_menu.wait(61)
    for board in (by_menu, Playtest("lock", settings=OWN_LOCK | EASY)):
        assert "Easy" in board.hints
        rules = rules_in_play(board)
        assert (rules.zones, rules.cell_ms) == ((2, 2, 1, 1), (280, 270, 255, 240))


def test_easy_keeps_a_rule_that_is_stated_at_its_default_and_changes_the_rest():
    rules = rules_in_play(Playtest("whack", settings={"whack.lives": 3} | EASY))
    assert (rules.lives, rules.window) == (3, 20)


def test_easy_changes_nothing_if_the_game_would_refuse_the_mixture(tmp_path):
    (path := tmp_path / "span.py").write_text(
        "from dataclasses import dataclass\nfrom whackalight import *\n"
        "@dataclass(frozen=True)\nclass Rules:\n  low: int = 1\n  high: int = 2\n"
        "class Span(Game):\n  rules, easy = Rules(), {'low': 5, 'high': 6}\n"
        "  @classmethod\n  def check_rules(cls, rules, grid):\n"
        "    if rules.low > rules.high: raise ValueError('low is above high')\n"
        "  def view(self): return View(Message('Hi'))"
    )
    rules = rules_in_play(Playtest(path, settings={"span.high": 3} | EASY))
    assert (rules.low, rules.high) == (1, 3)


@pytest.mark.parametrize("game", [None, "whack"])
@pytest.mark.parametrize("layout", [{}, {"pins.start": "none"}])
def test_the_sign_gives_the_easiest_prize_and_the_level_before_the_game(game, layout):
    board = Playtest(game, settings={"rewards": TIERS} | EASY | layout)
    for _ in ("idle", "chosen"):
        assert {"Prize: 3 or more", "Easy"} <= set(board.scene.page.hints) & set(board.hints)
        board.tap(1)
    assert not {"Prize: 3 or more", "Easy"} & set(Playtest(game).hints)


@pytest.mark.parametrize(
    ("points", "said"), [(1, ["Missed a prize by 2"]), (4, ["Next prize missed by 1"]), (5, [])]
)
def test_the_sign_says_by_how_much_the_next_prize_was_missed(points, said):
    board = play(Playtest(settings={"rewards": TIERS}), points)
    for lines in (board.hints, set(map(" ".join, pages_shown(board, 29)))):
        assert [each for each in lines if "missed" in each.lower()] == said


def test_the_sign_has_no_room_to_name_even_a_public_prize():
    board = Playtest("whack", settings={"rewards": [TIERS[0] | {"public": True}]})
    assert "Prize: 5 or more" in board.hints


def test_a_time_is_missed_by_what_the_sign_shows():
    settings = {"lock.zones": [7], "lock.cell_ms": [200], "rewards": [{"score": 0.5, "pin": 14}]}
    board = Playtest("lock", settings=settings)
    assert "Prize: 0.50 s or less" in board.scene.page.hints
    board.tap(START)
    board.wait(0.934)
    board.tap(5)
    result, *_, miss = pages_shown(board, 4)
    assert (result[:2], miss) == (("Cracked!", "0.93 s"), ("Missed a prize by", "0.43 s"))


def test_a_game_that_could_win_nothing_misses_nothing():
    untouched = Playtest(settings={"rewards": TIERS})
    untouched.tap(START)
    untouched.wait(12)
    for board in (untouched, play(Playtest(settings={"rewards": TIERS}, jammed=[1, 2, 3]), 1)):
        assert (board.phase, board.scene.ending.missed) == ("Over", "")


@pytest.mark.parametrize(
    ("game", "rewards", "choices", "goals"),
    [
        ("sjoelen", [{"score": 80}], {}, ["80 or more: A"]),
        ("sjoelen", [{"score": 80}, {"score": 68}], {"short": True}, ["68 or more: B"]),
        ("sandbox", [{"score": 197}, {"score": 196}], {}, ["196 or more: B"]),
        ("lock", [{"score": 0.8}, {"score": 0.9}], {}, ["0.90 s or less: B"]),
        ("whack", [{"score": 9, "group": "a"}] * 2, {}, ["9 or more: A"]),
        ("whack", [{"score": 9, "public": False}], {}, ["9 or more"]),
    ],
)
def test_only_prizes_that_can_be_won_are_named(game, rewards, choices, goals):
    named = [{"message": "AB"[place], "public": True} | each for place, each in enumerate(rewards)]
    board = Playtest(game, settings={"rewards": named}, kept={"choices": choices})
    assert list(board.scene.games[0].goals) == goals


def test_a_pin_that_is_left_alone_is_no_prize():
    assert Playtest("whack", settings={"rewards": [{"pin": 7}]}).scene.games[0].goals == ()


@pytest.mark.parametrize(
    ("read_only", "saves", "pays"), [(False, 1, True), (True, 0, True), (True, 1, False)]
)
def test_a_resumed_game_pays_nothing_while_its_save_cannot_be_erased(
    tmp_path, monkeypatch, read_only, saves, pays
):
    game = game_file(tmp_path, "def press(self, button): self.finish(3)")
    store = Store(scores := tmp_path / "scores.db", lambda report: None)
    store.load()
    store.work([CountPlay("mine"), *[SaveGame("mine", 1)] * saves], 0)
    store.close()
    if read_only:
        monkeypatch.setattr(os, "access", lambda path, mode: (path, mode) != (scores, os.W_OK))
    with Rig({"rewards": [{"pin": 7, "active_low": True}]}, game).running(scores=scores) as rig:
        assert bool(rig.scene.games[0].goals) == pays
        rig.tap(START, 1)
        assert (rig.phase, rig.board.rewards[7]) == ("Over", pays)


def told_to_the_tv(reward, settings):
    """Return all that a TV hears before a win, and up to the idle board after the initials."""
    told = []
    with Rig({"rewards": [{"message": "Code 4711"} | reward]} | settings).running() as rig:
        rig.daemon.start(watching(lambda scene: told.append(to_message(for_the_queue(scene)))))
        rig.tap(1, START)
        rig.hit(1)
        before = json.dumps(told)
        rig.lose()
        assert "Code 4711" in rig.scene.page.sign.lines
        rig.wait(3)
        rig.tap(5, 9, 2, 5, 3, 2, 2, 5)
        assert rig.phase == "Leaders"
        rig.wait(31)
    return before, json.dumps(told)


@pytest.mark.parametrize(
    ("reward", "settings", "shown"),
    [
        ({}, {}, [False, False]),
        ({}, {"language": "de", "arcade.attract": True}, [False, False]),
        ({}, {"display.driver": "none"}, [False, True]),
        ({"public": True}, {}, [True, True]),
    ],
)
def test_the_tv_gets_a_message_only_if_it_is_public_or_there_is_no_sign(reward, settings, shown):
    assert ["Code 4711" in each for each in told_to_the_tv(reward, settings)] == shown


def test_the_tv_says_once_that_secret_prizes_were_won_and_the_event_has_their_messages():
    rewards = [{"message": "Code 1"}, {"pin": 14}, {"message": "A hat", "public": True}]
    board = play(Playtest(settings={"rewards": rewards}), 1)
    assert for_the_queue(board.scene).ending.rewards == ("You win a prize!", "A hat")
    (event,) = [each for each in board.effects if isinstance(each, GameFinished)]
    assert event.rewards == ("Code 1", "A hat")
