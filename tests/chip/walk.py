"""Holds Whack-a-Light to the model of the chip: the game in every state, and the board around it.

Both are always looked at halfway between two ticks, so a press that upset the beat would show.
`make test` walks the chip itself, and `make proof` its variations too.
"""

from collections import deque
from itertools import count
from math import nextafter

from tests.chip import model
from tests.chip.model import TICK, Chip, Design
from whackalight import MILLISECOND, START
from whackalight.api.agenda import Agenda
from whackalight.api.game import Setup, phase_of
from whackalight.api.scoring import Entry
from whackalight.testing import Playtest

HALF_A_TICK = 50 * MILLISECOND
VARIATIONS = {
    "the chip": (Design(), {}),
    "easy": (Design(window=20, lives=5), {"arcade.difficulty": "easy"}),
    "no repeats": (Design(repeats=False), {"whack.repeat_lights": False}),
    "4x4": (Design(cells=16), {"grid": 4}),
}
BEST = ("Bo", 12)  # Games end below it, level with it and above it.
# These attributes never change, or only keep time and notes. Any other one is part of the state.
NOT_STATE = {"rules", "grid", "usable", "time", "lit_at", "reactions", "random", "clock"}
NOT_STATE |= {"_host_agenda", "_host_chance"}


def top_score(design):
    """From this score on the window is at its shortest, and only the round's number changes."""
    return next(n for n in count() if model.window(design, Chip(score=n)) == design.shortest)


def inputs(design):
    return [TICK, model.START, *range(1, design.cells + 1)]


def draws_a_light(chip, event):
    return (chip.phase, chip.left, event) == ("Gap", 1, TICK)


def compare(design, chip, phase, lamps, sign, came_from):
    shown = (phase, sorted(lamps), list(sign))
    wanted = (chip.phase, model.lamps(design, chip), model.sign(design, chip))
    assert shown == wanted, f"After {came_from}, the chip shows {wanted}, and not {shown}."


def walk_the_game(design, settings):
    """Give every input and every draw to every state, and return how many of each there were.

    Two states count as one only if the model and the game's own attributes both say so.
    """
    # Each light is drawn by the lowest and the highest number that can mean it.
    draws = [k / design.cells for k in range(design.cells)]
    draws += [nextafter((k + 1) / design.cells, 0) for k in range(design.cells)]
    (board := Playtest("whack", settings=settings)).tap(START)  # This settles the rules.
    game = type(board.game)(Setup("Ann", 0, board.game.rules, board.game.grid, Entry(*BEST)))
    game.start()
    game.advance(HALF_A_TICK)
    first = model.after(design, Chip(best=BEST), model.START, name="Ann")
    waiting, seen, steps, top = deque([(first, game)]), {_state(first, game)}, 0, top_score(design)
    _compare_game(design, first, game, model.START)
    while waiting:
        chip, game = waiting.popleft()
        for event in inputs(design):
            for r in draws if draws_a_light(chip, event) else [None]:
                next_chip, next_game = model.after(design, chip, event, r), _after(game, event, r)
                steps += 1
                if (state := _state(next_chip, next_game)) not in seen:
                    seen.add(state)
                    _compare_game(design, next_chip, next_game, (chip, event, r))
                    # Over belongs to the lobby, so `tour_the_board` goes on from there.
                    if not next_game.over and next_chip.score <= top:
                        waiting.append((next_chip, next_game))
    return len({chip for chip, *_ in seen if chip.score <= top}), steps


def _compare_game(design, chip, game, came_from):
    view = game.view()
    compare(design, chip, phase_of(game), view.lamps, view.sign.lines, came_from)
    assert game.over == (chip.phase == "Over")
    assert game.over or game.next_wake() == HALF_A_TICK, f"After {came_from}, it lost the beat."


def _state(chip, game):
    own = [item for item in vars(game).items() if item[0] not in NOT_STATE]
    return chip, game.over, game.next_wake(), *own


def _copy(thing):
    """This is several times as quick as `copy.copy`."""
    twin = object.__new__(type(thing))
    vars(twin).update(vars(thing))
    return twin


def _after(game, event, r):
    """Return a copy of the game that has had this input. It may draw `r`, and nothing else."""
    twin, unused = _copy(game), [] if r is None else [r]
    twin.clock, twin.reactions, twin.random = _copy(game.clock), [], unused.pop
    twin._host_agenda = Agenda()
    if event == TICK:
        twin.advance(HALF_A_TICK)
        if not twin.over:
            twin.advance(HALF_A_TICK)
    else:
        twin.press(START if event == model.START else event)
    assert not unused, "The game drew no number for its light."
    return twin


class Pair:
    """The whole board and the model, which are given the same inputs and compared after each."""

    def __init__(self, design, settings, name, earlier=None):
        self.design, self.name = design, name
        self.board, self.chip = Playtest("whack", settings=settings | {"player": name}), Chip()
        if earlier:  # The board is switched on again, with the scores that it had.
            self.board._core.tell(earlier.board._core.records)
            self.board._core.context._tokens = earlier.board._core.context._tokens
            self.chip = Chip(best=earlier.chip.best)
        self._compare("power-on")

    def give(self, event, light=1):
        chip, board, r = self.chip, self.board, (light - 0.5) / self.design.cells
        if draws_a_light(chip, event):
            board.game.random = [r].pop
        if event == TICK:
            board.wait(0.1)
        else:
            board.tap(START if event == model.START else event)
        self.chip = model.after(self.design, chip, event, r, self.name)
        if chip.phase in ("Ready", "Over") and event == model.START:
            board.wait(0.05)
        self._compare((chip, event))

    def _compare(self, came_from):
        scene = self.board._core.scene()
        compare(self.design, self.chip, scene.phase, scene.lamps, scene.sign.lines, came_from)

    def rest(self):
        """Give Ready or Over every input but start."""
        for event in inputs(self.design):
            if event != model.START:
                self.give(event)

    def play(self, score, by_slips=False):
        """Start, hit so many lights, and then let the rest go out, or press beside them."""
        self.give(model.START)
        while (chip := self.chip).phase != "Over":
            if chip.phase == "Lit" and chip.score < score:
                self.give(chip.light)
            elif chip.phase == "Lit" and by_slips:
                self.give(chip.light % self.design.cells + 1)
            else:
                self.give(TICK, light=(chip.score + chip.lives) % self.design.cells + 1)


def tour_the_board(design, settings):
    """Reach Ready with each best, and Over with each score as a new best, a tie and a loss.

    Each gets every input, start last. A tie is another player's, so the name shows who kept it.
    """
    earlier = None
    for score in range(top_score(design) + 2):
        for name, scores in (("Ann", [score]), ("Bo", [score, max(score - 1, 0)])):
            earlier = pair = Pair(design, settings, name, earlier)
            pair.rest()
            for each in scores:
                pair.play(each, by_slips=name == "Bo")
                pair.rest()
            pair.give(model.START)


if __name__ == "__main__":
    for title, variation in VARIATIONS.items():
        states, steps = walk_the_game(*variation)
        tour_the_board(*variation)
        print(f"{title}: {states:,} states and {steps:,} steps agree.")
