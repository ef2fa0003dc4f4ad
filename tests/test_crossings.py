"""Features where they meet: each seed draws a layout, fault, level, language, rewards and game.

`make soak` runs many more seeds, by setting CROSSINGS to their number.
"""

import json
import os
from contextlib import contextmanager, suppress
from functools import partial
from io import StringIO
from random import Random
from unittest.mock import Mock, patch

import pytest

from tests.support.bots import drummer, idler, leaner, lurker, masher, shaky, sinker, slapper
from tests.support.letters import watching_the_letters
from tests.support.playing import board_with, hold_for_the_menu
from tests.support.rig import Rig, Spy
from tests.support.tv_scenes import heard_from, words_on
from whackalight import SECOND, START, Grid
from whackalight.arcade.effects import Fault, FaultChanged, GameFinished
from whackalight.arcade.records import AddScore
from whackalight.arcade.rewards import SwitchReward
from whackalight.arcade.scene import Stage
from whackalight.cli import main
from whackalight.events.tv_feed import from_message
from whackalight.games import BUILT_IN
from whackalight.sign.render import render
from whackalight.tv.cabinet import lay_out
from whackalight.tv.compose import compose
from whackalight_sim.bots import bot_for
from whackalight_sim.bots.hands import Down, Up

SEEDS = range(int(os.environ.get("CROSSINGS", 14)))
SHORT_GAMES = {
    "sjoelen.discs": 4,
    "sjoelen.rounds": 1,
    "rush.seconds": 12,
    "sandbox.seconds": 12,
    "sandbox.briefing": False,
    "duel.points": 2,
    "whack.shortest": 1,
    "whack.per_round": 1,
    "lock.zones": [6, 6],
    "lock.cell_ms": [200, 200],
}
SELF_PRESSING = ("blips", "hum", "flicker", "chatter")
FAULTS_OF_A_LINE = (*SELF_PRESSING, "stuck", "nc", "dead-button", "dead-lamp", "bouncy")
MORE_BOTS = {"sandbox": (idler, lurker, sinker), "sjoelen": (shaky,), "rush": (slapper,)}
LONGEST_GAME = 40


class Crossing:
    """One drawn board. Its cells are numbered as on a 3x3, even where it is a 4x4."""

    def __init__(self, seed):
        self.seed, self.chance = seed, Random(seed)
        self.game = list(BUILT_IN)[seed % len(BUILT_IN)]
        self._draw_a_layout()
        chance = self.chance
        # A fault of the button that starts games does the most harm, so it is drawn most often.
        starter = starter_of(self.settings)
        self.line = chance.choice([starter, chance.choice(self.cells)])
        self.fault = chance.choice([*FAULTS_OF_A_LINE, "blips", "blips"])
        self.rewards = [
            {"game": self.game, "message": "Anything", "pin": 7, "active_low": False, "group": "a"},
            {"game": chance.choice([self.game, "whack"]), "message": "Named"},
            {"score": 5, "message": "Five", "group": chance.choice("ab")},
        ]
        language = chance.choice(["en", "de", "es", "fr", "nl"])
        self.settings |= {"language": language, "rewards": self.rewards, "display.driver": "none"}
        self.settings["arcade.difficulty"] = "easy" if seed % 3 == 1 else "normal"
        self.effects = []

    def _draw_a_layout(self):
        """Draw until the board has the buttons for its game."""
        chance, kind = self.chance, BUILT_IN[self.game]
        while True:
            count, start = chance.choice([4, 4, 5, 7, 9, 9, 16]), chance.choice([21, "none"])
            self.cells = sorted(chance.sample(range(1, 10), min(9, count)))
            self.grid = Grid(4 if count == 16 else 3)
            layout = (
                {"grid": 4, "pins.start": start} if count == 16 else board_with(self.cells, start)
            )
            self.settings, self.has_start = SHORT_GAMES | layout, start != "none"
            if kind.playable_with(kind.rules, Grid(3), {*self.cells, *[START] * self.has_start}):
                return

    def on_board(self, *buttons):
        return [Grid(3).onto(self.grid, button) or START for button in buttons]

    @contextmanager
    def running(self, fault=None, **files):
        name = "start" if self.line == START else self.on_board(self.line)[0]
        if self.fault == "dead-lamp" and self.line == START:
            name = self.on_board(self.cells[0])[0]
        rig = Rig(self.settings, self.game, [fault or f"{self.fault}:{name}"], self.seed)
        with rig.running(jobs=[Spy(lambda _, effects: self.effects.extend(effects))], **files):
            yield rig

    def heard(self, kind):
        return [effect for effect in self.effects if isinstance(effect, kind)]

    def settle(self, rig):
        """Wait until the board has named its fault, and ended any game that the fault began."""
        rig.wait(12)
        rig.until(lambda: rig.phase == "Ready", limit=200)

    def model_of_the_prizes(self, finished):
        """The manual's rules, for these three rewards."""
        anything, named, five = self.rewards
        score, is_time = finished.score, self.game == "lock"
        reaches_five = score is not None and (round(score, 2) <= 5 if is_time else score >= 5)
        earned = [anything] * (not reaches_five or five["group"] != "a")
        earned += [named] * (named["game"] == self.game) + [five] * reaches_five
        return tuple(reward["message"] for reward in earned)


def starter_of(settings):
    """Return the button that starts games on a healthy board, in a 3x3's numbers."""
    with Rig(settings).running() as rig:
        return rig.settings.grid.onto(Grid(3), rig.scene.start_button)


def nobody_is_there(crossing, tmp_path):
    others = (None, None, None, "shuffled", "loose-oled")
    with crossing.running(crossing.chance.choice(others)) as rig:
        crossing.settle(rig)
    assert (crossing.heard(SwitchReward), crossing.heard(AddScore)) == ([], [])


def the_manuals_gesture_opens_the_menu(crossing, tmp_path):
    with crossing.running() as rig:
        crossing.settle(rig)
        open_the_menu(crossing, rig)


def open_the_menu(crossing, rig):
    is_out = crossing.fault in (*SELF_PRESSING, "stuck", "nc")
    broken = [crossing.line] * (is_out or crossing.fault == "dead-button")
    working = [cell for cell in crossing.cells if cell not in broken * is_out]
    start = next(cell for cell in (8, 6, 4, 2, 9, 7, 3, 1) if cell in working)
    has_start = crossing.has_start and START not in broken * is_out
    pairs = hold_for_the_menu(working, [] if has_start else [start])
    pair = crossing.on_board(*next(pair for pair in pairs if not set(pair) & set(broken)))
    for button in pair:
        rig.board.press(button)
    rig.wait(5.2)
    for button in pair:
        rig.board.release(button)
    cells = crossing.cells
    code = [next((cell for cell in cells if cell >= digit), cells[0]) for digit in (2, 8, 4, 6)]
    rig.wait(0.2)
    for digit in code:
        (button,) = crossing.on_board(cells[cells.index(digit) - (digit in broken)])
        rig.board.press(button)
        rig.wait(1.2 if digit in broken else 0.1)
        rig.board.release(button)
        rig.wait(0.1)
    assert rig.phase == "Menu"


def a_bot_plays_and_gets_its_prizes(crossing, tmp_path):
    blind = (masher, leaner, partial(drummer, beat_ms=crossing.chance.choice([300, 700, 3500])))
    looker = bot_for(crossing.game)
    bot = crossing.chance.choice([looker, looker, *blind, *MORE_BOTS.get(crossing.game, ())])
    with crossing.running(record=tmp_path / "live") as rig:
        (tmp_path / "live").mkdir()
        crossing.settle(rig)
        crossing.effects.clear()
        seen = []
        rig.daemon.start(Spy(lambda *_: seen.append((rig.phase, sorted(rig.scene.lamps)))))
        if rig.scene.start_button is not None:
            rig.tap(rig.scene.start_button)
        if (game := rig.daemon.core.game) is None:
            return  # The fault has withdrawn the game, or is a dead start button.
        game.abandon = Mock(wraps=game.abandon)
        play(rig, game, bot(game, crossing.chance))
        assert not game.abandon.called
        if game.over:
            (finished,) = crossing.heard(GameFinished)
            check_the_prizes(crossing, rig, finished, tmp_path)
        for button in rig.board.pushed:
            rig.board.release(button)
        rig.wait(0.2)
    assert "Menu" not in [phase for phase, _ in seen]
    for script in (tmp_path / "live").glob("*.script"):
        check_the_replay(script, seen, crossing.heard(GameFinished))


def play(rig, game, moves):
    for move in moves:
        match move:
            case Down(button) | Up(button):
                act = rig.board.press if isinstance(move, Down) else rig.board.release
                act(game.grid.onto(rig.settings.grid, button) or START)
            case int():
                for _ in range(10):  # The game may end in the middle of a wait.
                    rig.wait(0 if game.over else move / SECOND / 10)
        if game.over or game.time > LONGEST_GAME * SECOND:
            return


def check_the_prizes(crossing, rig, finished, tmp_path):
    on_few_cells = any("cell" in hint for hint in rig.scene.hints)
    counted = finished.rank is not None or (crossing.game == "duel" and finished.winner)
    prizes = crossing.model_of_the_prizes(finished) if counted and not on_few_cells else ()
    assert finished.rewards == prizes
    assert bool(crossing.heard(SwitchReward)) == ("Anything" in prizes)
    on_the_sign, on_the_tv = set(), set()
    for moment in range(7 * len(prizes) // 2):  # An eager player hammers start all the while.
        with watching_the_letters() as lines:
            render(rig.scene)
        on_the_sign |= {line.text for line in lines}
        told = from_message(heard_from(rig, tmp_path).message)
        page = compose(lay_out((1920, 1080)), told, [], 0.55 * moment)
        on_the_tv |= set(" ".join(words_on(page.tiles)).split())
        rig.tap(rig.scene.start_button or START)
        rig.wait(0.45)
    assert set(prizes) <= on_the_sign & on_the_tv


def check_the_replay(script, seen, finishes):
    """The loop may pass over a scene that lasts no time, so the replay can have more."""
    rows, events = replayed(script, "--json"), replayed(script, "--events")
    in_play = [each for each in seen if each[0] not in ("Ready", "Title")]
    replay = iter((row["phase"], row["lamps"]) for row in rows)
    for scene in without_repeats(in_play):
        assert scene in replay
        if finishes and scene[0] == rows[-1]["phase"]:
            break
    scores = [each["score"] for each in events if each["event"] == "finished"]
    assert scores == [each.score for each in finishes]


def without_repeats(scenes):
    return [
        scene for scene, before in zip(scenes, [None, *scenes], strict=False) if scene != before
    ]


def replayed(script, option):
    with patch("sys.stdout", StringIO()) as output:
        assert main(["replay", str(script), option]) == 0
    return list(map(json.loads, output.getvalue().splitlines()))


def begin_a_game(crossing, rig):
    with suppress(ValueError):  # The fault may have withdrawn the game.
        rig.play()
    rig.wait(0.4)


def begin_initials(crossing, rig):
    rig.play()
    rig.hit()
    rig.until(lambda: rig.scene.initials_button)
    rig.wait(1.5)
    rig.tap(rig.scene.initials_button)
    assert rig.phase == "Initials"


def let_it_rest(crossing, rig):
    rig.until(lambda: rig.scene.resting)


def lose_the_score_file(crossing, rig):
    rig.daemon.tell(FaultChanged(Fault.NOT_SAVING, True))
    rig.wait(0)


STATES = (begin_a_game, open_the_menu, begin_initials, let_it_rest, lose_the_score_file)
VERBS = ("play", "end", "say", "suspend", "resume", "give", "difficulty")


def each_verb_takes_effect_and_its_games_replay(crossing, tmp_path):
    """The first verb meets the state that is drawn, and the others whatever then comes about."""
    state, chance = STATES[crossing.seed % len(STATES)], crossing.chance
    crossing.settings["arcade.rest_minutes"] = 1
    if state is begin_initials:
        crossing.game, crossing.fault = "whack", "bouncy"
    with crossing.running(record=tmp_path) as rig:
        crossing.settle(rig)
        state(crossing, rig)
        for verb in chance.sample(VERBS, len(VERBS)):
            check_a_verb(verb, crossing, rig)
            rig.tap(*crossing.on_board(*chance.choices(crossing.cells, k=2)))
            rig.wait(chance.uniform(0, 2))
        rig.end()
    live = [json.dumps(outcome_of(each)) for each in rig.events if each["event"] == "finished"]
    for script in tmp_path.glob("*.script"):
        (again,) = [each for each in replayed(script, "--events") if each["event"] == "finished"]
        live.remove(json.dumps(outcome_of(again)))


def outcome_of(event):
    return [event[key] for key in ("game", "score", "winner", "reactions_ms")]


def check_a_verb(verb, crossing, rig):
    core, game = rig.daemon.core, rig.daemon.core.game
    match verb:
        case "play":
            try:
                rig.play()
            except ValueError:
                assert (core.game, bool(core.context.buttons.out)) == (game, True)
            else:
                assert core.game not in (None, game)
        case "end":
            rig.end()
            assert core.game is None
        case "say":
            rig.say("Sound")
            shown = rig.daemon.loop.scene
            assert (shown.translated_lines == ["Sound"]) == (shown.stage != Stage.AWAY)
            assert (core.game, shown.resting) == (game, False)
        case "suspend":
            rig.suspend("Closed")
            rig.tap(START, *crossing.on_board(*crossing.cells))
            assert (rig.phase, rig.sign) == ("Suspended", ["Closed"])
        case "resume":
            rig.resume()
            assert (rig.phase != "Suspended", core.game) == (True, game)
        case "give":
            rig.give(1)
            assert (rig.pin(7).state, core.game) == (True, game)
        case "difficulty":
            rig.difficulty = "easy"
            assert (rig.difficulty, core.game) == ("easy", game)


PROPERTIES = (
    nobody_is_there,
    the_manuals_gesture_opens_the_menu,
    a_bot_plays_and_gets_its_prizes,
    each_verb_takes_effect_and_its_games_replay,
)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("holds", PROPERTIES, ids=lambda holds: holds.__name__)
def test_on_a_drawn_board(holds, seed, tmp_path):
    holds(Crossing(seed), tmp_path)
