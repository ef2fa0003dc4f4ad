"""Every scene that has words. A scene is in English, so one tour serves all the languages.

`python -m tests.languages.screens LANGUAGE FOLDER` draws them all, to be looked at.
"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from tests.sign.gallery import in_two_colours, sheet
from tests.sign.tour import DOOR, PARTS, boards_with, tapping, waiting
from tests.support.noise import NoisyBoard
from tests.support.playing import hold, in_menu, pick, play, type_code
from tests.support.rig import Rig
from tests.support.tv_scenes import FAIR, picture
from tests.tv.gallery import sheet as tv_sheet
from whackalight import MILLISECOND, START, Picture
from whackalight.arcade.effects import Fault, FaultChanged
from whackalight.arcade.options import Mistake
from whackalight.arcade.scene import Scene
from whackalight.arcade.screens.operator import wiring_test
from whackalight.arcade.screens.operator.live_test import LiveTest
from whackalight.arcade.screens.playing.view_check import CANNOT_DRAW
from whackalight.card.sign import UNPLUG, wrong_settings
from whackalight.daemon.daemon import DaemonSetup
from whackalight.events.follow import Heard
from whackalight.events.tv_feed import for_the_queue, to_message
from whackalight.games.sandbox.sand import area
from whackalight.games.sjoelen import cards
from whackalight.games.sjoelen.aim import Aim
from whackalight.games.sjoelen.picture import draw_plank
from whackalight.games.sjoelen.position import Position
from whackalight.games.sjoelen.rules import Tally
from whackalight.languages.catalogues import language_of
from whackalight.sign.render import render

A_SHEET = 80


def duel(new):
    """Each verdict, for each side."""
    for side in (0, 1):
        board = new("duel", settings={"duel.points": 20})
        yield from tapping(board, [START])
        board.tap(4 + 2 * side)
        yield from waiting(board, 0.1)
        for gap in (0, 0.999, None):
            while board.phase != "Lit":
                board.wait(0.25)
            own, other = board.lamps[side], board.lamps[1 - side]
            board.tap((own + 2) % 9 + 1 if gap is None else own)
            yield from waiting(board, gap or 0)
            board.tap(other if gap is not None else 5)
            yield from waiting(board, 0.1)


def rare_turns(new):
    for jammed in ([1, 2, 3, 4], [1, 2, 3, 4, 6, 7, 8, 9]):
        yield from waiting(play(new(jammed=jammed), 1), 2, 30)
    board = new("sandbox", settings={"sandbox.briefing": False, "sandbox.seconds": 5})
    board.tap(START)
    yield from waiting(board, 1)
    yield from waiting(hold(board, 8, seconds=2.5), 0, 3)
    board = play(new(settings={"arcade.blocked_initials": ["AAA"]}), 1)
    board.wait(2)
    yield from tapping(board, (5, *[1] * 6))
    relay = {"rewards": [{**DOOR["rewards"][0], "pin": 7, "seconds": 1.5, "active_low": True}]}
    board = in_menu(new(settings=relay | {"arcade.code": [6, 2, 7]}), [6, 2, 7])
    pick(board, "Test a reward")
    yield from tapping(board, [5], [3])
    board = in_menu(new(settings=relay))
    pick(board, "Test a reward")
    yield board
    board = new()
    for _ in range(3):
        in_menu(board, [1, 1, 1, 1])
    yield board
    board = play(new(settings={"pins.start": "none"}), 1, start=8)
    board.wait(2)
    yield from tapping(board, [5])
    yield (board := hold(new(jammed=[4, 5, 6]), 1, 9))
    yield type_code(board, (2, 8, 4, 6), broken=[4, 5, 6])
    board = in_menu(new(settings={"arcade.left_out": [3, 7]}))
    pick(board, "Leave out a cell")
    yield board
    board = new("sandbox", settings={"sandbox.briefing": False, "sandbox.seconds": 5})
    board.tap(START)
    board.wait(4.99)
    for box in board.game.arena.boxes:
        box.sand = 0
    yield from waiting(board, 0.1)
    board = play(new(), 1)
    board.wait(30)
    yield from tapping(board, [1], [START])
    yield from waiting(hold(new(settings={"pins.start": "none"}), 1, 9), 0)
    board = new("sandbox", settings={"sandbox.briefing": False, "sandbox.players": 2})
    yield from tapping(board, [START])


def thefts(new):
    """Sandbox Battle's labels on the TV, for the leader, a thief and its victim."""
    board = new("sandbox", settings={"sandbox.briefing": False})
    board.tap(START)
    thief, victim, _, leader = board.game.arena.boxes
    victim.sand, leader.sand = area(1, 9, 15, 15), area(1, 3, 15, 15)
    thief.x.place = victim.x.place
    yield from waiting(board, 0.04)


def a_fair(new):
    """Each kind of prize on a title card, and then the resting sign."""
    board = new(settings={"rewards": [{**each, **DOOR["rewards"][0]} for each in FAIR["rewards"]]})
    yield from tapping(board, [1], [2], [6])
    yield from waiting(board, 31 * 60)


def notices(new):
    yield new(settings={"rewards": [{"pin": 7}], "arcade.difficulty": "easy"})
    yield from waiting(play(new(settings={"rewards": [{"pin": 14, "score": 999}]}), 1), 0, 3)
    tiers = [{"pin": 14}, {"pin": 14, "score": 999}]
    yield from waiting(play(new(settings={"rewards": tiers}), 1), 0, 3, 2)
    board = new(settings=DOOR)
    context = board._core.context
    context.options = replace(context.options, card_is_refused=True)
    yield board
    for fault in Fault:
        with Rig().running() as rig:
            rig.daemon.core.tell(FaultChanged(fault, present=True))
            yield rig
            yield from waiting(rig, 31 * 60)
    with Rig().running() as rig:
        rig.suspend("12:30")
        yield rig
        rig.open_menu()
        yield rig
    yield from waiting(NoisyBoard(7, rhythm=(0.016, 0.004)), 3)
    board = new()
    board.press(1)
    board.press(9)
    for _ in range(6):  # Start presses itself while the operator holds the corners.
        board.wait(0.9)
        board.tap(START)
    board.release(1)
    board.release(9)
    yield from tapping(board, (), (2, 8, 4, 6))


def live_test(new):
    rig = Rig(faults=["bouncy:7"])
    opening = partial(LiveTest, say=lambda news: None, leave=None)
    with rig.running(DaemonSetup(opening)):
        yield rig
        rig.tap(7)
        yield from waiting(rig, 0.1)


def card_mistakes(new):
    for line in (0, 123):
        rig = Rig()
        options = replace(rig.settings.options, mistakes=[Mistake("settings.toml", line, "")])
        rig.settings = rig.settings._replace(options=options)
        with rig.running():
            yield rig


def rare_signs():
    """These would take long to reach by play."""
    yield Scene(Picture(CANNOT_DRAW))
    yield Scene(UNPLUG)
    yield Scene(wrong_settings("/etc/whackalight.toml", 123))
    for tally in (
        Tally(hand=1, round=2, stacked=(1, 9, 9, 9)),
        Tally(hand=22, round=3, stacked=(2, 2, 2, 2)),
        Tally(hand=1, bonus=1, stacked=(7, 7, 8, 8)),
        Tally(hand=2, bonus=2, stacked=(7, 7, 8, 8)),
    ):
        yield Scene(cards.tidied(tally))
    yield Scene(draw_plank(Position(Tally(hand=1, bonus=1)), 3, Aim(1, lambda: 0.5)))
    yield from wiring_reports()


def wiring_reports():
    """Each finding at its longest. Playing these would take a whole wiring test for each."""
    for button in (16, START):
        faults = [
            *wiring_test._button_faults({button: None}, [], [button]),
            *wiring_test._button_faults({button: button}, [button], []),
            *wiring_test._button_faults({button: None}, [button], []),
            *wiring_test._button_faults({button: None}, [], []),
            *wiring_test._dark_lamps({button: None}, {button: None}),
            *wiring_test._dark_lamps({button: None}, {button: button}),
            *wiring_test._worn_switches({button: 199 * MILLISECOND}),
            *wiring_test._sign_faults(missing=True, returns=0),
            *wiring_test._sign_faults(missing=False, returns=1),
        ]
        for words in (wiring_test._crossed_buttons, wiring_test._crossed_lamps):
            for pins in ({button: 15}, {button: 15, 15: button}):
                faults += wiring_test._crossings(pins, words)
        yield from wiring_test.report_pages(wiring_test.Report(faults, {}))
    bounce = dict.fromkeys(range(17), 9 * MILLISECOND)
    yield from wiring_test.report_pages(wiring_test.Report([], bounce))


def every_scene():
    played = (
        board.scene
        for part in (*PARTS, duel, rare_turns, thefts, live_test, card_mistakes, notices, a_fair)
        for board in part(boards_with({}))
    )
    scenes = (*played, *rare_signs())
    return list({(scene.sign_only(), scene.games): scene for scene in scenes}.values())


def one_of_each_wording(scenes):
    """Leave out those that differ only in their numbers or shapes, and keep the longest."""
    by_length = sorted(scenes, key=lambda scene: len(repr(scene.sign.lines)))
    kept = {
        _wording(
            each.game,
            each.sign.lines,
            getattr(getattr(each.sign, "for_the_tv", None), "readouts", ()),
            each.hints,
            each.ending,
            each.best,
            [game.goals for game in each.games],
            each.resting,
        ): each
        for each in by_length
    }
    return list(kept.values())


def on_the_sign(scene, language):
    return render(scene._replace(setup=replace(scene.setup, language=language)))


def on_the_tv(scene, language):
    return for_the_queue(scene._replace(setup=replace(scene.setup, language=language)))


def draw_for_review(language, folder):
    """Screens that differ only in their numbers or shapes are drawn once."""
    signs, tvs = {}, {}
    for scene in every_scene():
        shown, told = scene.page or scene, on_the_tv(scene, language)
        signs.setdefault(_wording(shown.sign.lines, shown.hints), scene)
        tvs.setdefault(_wording(told.stage, told.title, told.sign.lines[:1]), told)
    pictures = [in_two_colours(on_the_sign(scene, language)) for scene in signs.values()]
    for first in range(0, len(pictures), A_SHEET):
        some = sheet(pictures[first : first + A_SHEET], (256, 132), 7, "RGB")
        some.save(folder / f"{language.code}-signs-{first // A_SHEET + 1}.png")
    heard = [Heard(folder / "no scores", to_message(told)) for told in tvs.values()]
    pictures = [picture(each, (1280, 720)) for each in heard]
    tv_sheet(pictures, 5, 384).save(folder / f"{language.code}-tv.png")


def _wording(*words):
    return "".join(filter(str.isalpha, repr(words)))


if __name__ == "__main__":
    draw_for_review(language_of(sys.argv[1]), Path(sys.argv[2]))
