"""What players and operators do, on a Playtest or a Rig."""

from itertools import combinations

from whackalight import START, testing
from whackalight.settings.pins import Pins

OWN_CODE = [6, 2, 7, 4]


class Playtest(testing.Playtest):
    """A game's author needs no scene or effects, so the public Playtest keeps them to itself."""

    @property
    def scene(self):
        return self._core.scene()

    @property
    def effects(self):
        return self._effects


def play(board, score, start=START):
    """Play Whack-a-Light up to the very moment it ends."""
    board.tap(start)
    while board.phase != "Over":
        if board.phase == "Lit" and board.game.score < score:
            board.tap(*board.lamps)
        board.wait(0.1)
    return board


def score(rig, points):
    rig.tap(START)
    rig.hit(points)
    rig.lose()


def hold(board, *buttons, seconds=5):
    for button in buttons:
        board.press(button)
    board.wait(seconds)
    for button in buttons:
        board.release(button)
    return board


def type_code(board, code, cells=range(1, 10), broken=()):
    """Type the code as the manual says. A broken button's digit is held on a button before it."""
    cells = list(cells)
    for digit in code:
        place = cells.index(digit)
        back = next(back for back in range(len(cells)) if cells[place - back] not in broken)
        hold(board, cells[place - back], seconds=back + 0.2) if back else board.tap(digit)
    return board


def in_menu(board=None, code=(2, 8, 4, 6)):
    return type_code(hold(board or Playtest(), 1, 9), code)


def pick(board, *labels):
    for label in labels:
        assert any(label in line for line in board.sign[1:])
        while not any(line.startswith(f"> {label}") for line in board.sign):
            board.tap(8)
        board.tap(5)


def board_with(cells, start=21):
    """Return the settings of a board that has only these cells."""
    lists = {"pins.lamps": Pins().lamps, "pins.buttons": Pins().buttons}
    return {"pins.start": start} | {
        key: [pin if cell in cells else "none" for cell, pin in enumerate(pins, 1)]
        for key, pins in lists.items()
    }


def hold_for_the_menu(working, lit):
    """Return the pairs that the manual gives. The idle board lights a cell that is its start."""
    cells = [cell for cell in working if cell not in lit]
    if len(cells) < 4:
        return list(combinations(cells, 2))
    corners = [pair for pair in ((1, 9), (3, 7)) if set(pair) <= set(cells)]
    return (
        corners if len(corners) == 2 else [*corners, (cells[0], cells[-1]), (cells[1], cells[-2])]
    )
