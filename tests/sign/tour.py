"""Plays through every screen. Each part yields the board whenever it has something new to show.

A part takes `new`, which makes a Playtest. Nothing here reads a word, so any language will do.
"""

import tomllib
from pathlib import Path
from random import Random

from tests.support.playing import Playtest, hold, in_menu, play
from whackalight import START
from whackalight.games import BUILT_IN

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
DOOR = {"rewards": [{"message": "Door code 4711"}]}
SAVED_SJOELEN = {
    "version": 1,
    "round": 2,
    "bonus": 0,
    "hand": 15,
    "aside": 0,
    "stacked": [4, 4, 4, 3],
    "plank": [],
}


def boards_with(common):
    return lambda game=None, settings=None, **rest: Playtest(
        game, settings=common | (settings or {}), **rest
    )


def example(name):
    return tomllib.loads((EXAMPLES / f"{name}-buttons.toml").read_text("utf-8"))


def tapping(board, *steps):
    for buttons in steps:
        board.tap(*buttons)
        yield board


def waiting(board, *times):
    for time in times:
        board.wait(time)
        yield board


def choosing(new):
    yield from tapping(new(), (), *((button,) for button in range(1, len(BUILT_IN) + 1)))
    board = new(settings={"arcade.attract": True})
    for score in (9, 3, 14, 7, 2):
        play(board, score)
    yield from waiting(board, 35)


def whack(new):
    board = new(seed=4711, settings={"player": "Zoë"})
    yield from tapping(board, [START])
    for hit in range(12):
        while len(board.lamps) != 1:
            board.wait(0.1)
        board.wait(0.25 + hit % 4 * 0.043)
        board.tap(*board.lamps)
    yield from waiting(board, 2)
    while board.phase != "Over":
        board.wait(0.1)
    yield from waiting(board, 0, 3, 3)
    yield from waiting(play(board, 4), 15)


def lock(new):
    for waits in ((0.22, 0.38, 0.5), (0.22, 0.1), (0.22, 0.38, 0.5, 0.89, 0.93)):
        board = new("lock", seed=4711)
        board.tap(START)
        for wait in waits:
            board.wait(wait)
            board.tap(5)
        yield from waiting(board, 0.25)


def rush(new):
    board = new("rush")
    yield from tapping(board, [START])
    board.wait(3)
    for _ in range(23):
        board.wait(0.47)
        board.tap(*board.lamps)
    yield from tapping(board, (), [board.lamps[0] % 9 + 1])


def sjoelen(new):
    yield from tapping(new("sjoelen"), [START], [4], [START])
    yield from tapping(new("sjoelen", kept={"saved sjoelen": SAVED_SJOELEN}), (), [START], [3])


def sandbox(new):
    board = new("sandbox", seed=3, settings={"sandbox.pour": 200})
    board.tap(START)
    yield from waiting(board, 0, 5, 24)
    board = new("sandbox", seed=3, settings={"sandbox.players": 2, "sandbox.seconds": 20})
    board.tap(START)
    yield from waiting(board, 0, 3, 26)


def initials(new):
    board = new()
    for score in (9, 3, 14, 7):
        play(board, score)
    board.wait(2)
    yield from tapping(board, (), [5], (1, 1, 5), (2, 5, 2), [5])
    yield from waiting(play(new(settings=DOOR), 2), 5)


def up_to_the_wiring_test(board):
    """The scene is read in English, so that the row is found in any language."""
    while "> Wiring test" not in board._core.scene().sign.lines:
        board.tap(2)
    return board


def operator(new):
    board = hold(new(), 1, 9)
    yield from tapping(board, [2], (8, 4, 6), (2, 2, 5))
    board.tap(START)
    yield from tapping(up_to_the_wiring_test(board), [5])
    for button in (2, 1, *range(3, 10), *range(1, 10), START):
        board.tap(button)
        board.wait(0.5)
    yield board
    yield new(jammed=[START])


def whole_menu(new):
    """Every row of the menu, and what it opens, two levels deep."""

    def at_row(row):
        board = new(settings=DOOR, kept={"saved sjoelen": SAVED_SJOELEN})
        play(board, 1).wait(30)
        in_menu(board).tap(*[8] * row)
        return board

    for row in range(len(at_row(0).sign) - 1):
        yield from tapping(at_row(row), (), [5], [5], [5], [3])
        yield from tapping(at_row(row), [5], *[[8]] * 10)


def wiring_test(new):
    """With crossed wires, a jam and buttons that never answer, to the last page of the report."""
    board = in_menu(new(jammed=[7]))
    yield from tapping(up_to_the_wiring_test(board), [5])
    for button in (2, 1, 4, 5, 3, None, None, 8, None, 2, 3, 1, 5, 4, 6, None, 8, None, START):
        board.tap(*[] if button is None else [button])
        yield from waiting(board, *((8, 0.5) if button is None else (0, 0.5)))
    while board.phase == "Pages":
        yield from tapping(board, [5])


def faults(new):
    for jammed in ([4], [START], [START, 3], [6, 7, 9], [1, 5]):
        board = new(jammed=jammed, settings=DOOR)
        yield from waiting(board, 0, 60)
        yield from tapping(board, [2], [4], [5], [6])
        board = new(jammed=jammed, settings=DOOR)
        yield from waiting(play(board, 1, start=8 if START in jammed else START), 2, 3, 10, 3)
    yield from tapping(new("sjoelen", jammed=[1, 5]), [START], [START])


def other_boards(new):
    for settings in (example("five"), example("twelve"), {"pins.start": "none"}, {"grid": 4}):
        yield from tapping(new(settings=settings), (), [1], [9], [9])
        yield from waiting(
            play(new(settings=settings), 1, 8 if "pins.start" in settings else START), 2, 9
        )
    yield from tapping(new("sandbox", settings={"grid": 4, "sandbox.players": 4}), [START])


def every_game(new):
    """A player who presses at random, to the end of the game and through its result."""
    short = {"sjoelen.discs": 4, "sandbox.seconds": 9, "rush.seconds": 5}
    for name in BUILT_IN:
        board, hands = new(name, settings=short), Random(1)
        yield from tapping(board, (), [START])
        while not board.game.over and board.now < 50:
            button = hands.choice(board.lamps or [4, 8]) if hands.random() < 0.7 else 8
            board.press(button)
            yield from waiting(board, hands.uniform(0.1, 0.9))
            board.release(button)
            board.wait(0.3)
        yield from waiting(board, 0, *[3] * 5)


IN_THE_DOCS = (choosing, whack, lock, rush, sjoelen, sandbox, initials, operator)
PARTS = (*IN_THE_DOCS, whole_menu, wiring_test, faults, other_boards, every_game)
