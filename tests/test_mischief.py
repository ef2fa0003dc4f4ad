"""A mischievous child, who does not know the code, at each of the boards that the crossings draw.

The child holds, jams, slaps and guesses. The menu must stay shut, and the prize box may open only
for the game that the owner set. `make soak` runs many more seeds.
"""

import pytest

from tests.support.playing import hold_for_the_menu
from tests.support.rig import Spy
from tests.test_crossings import SEEDS, SHORT_GAMES, Crossing
from whackalight import START
from whackalight.arcade.effects import GameFinished
from whackalight_sim.mock_pins import WiredPin

BOX = 7
TRICKS_A_VISIT = 7
MANUALS_CODE = (2, 8, 4, 6)
# The owner asks for a score that luck reaches now and then, so the box does sometimes open.
GOALS = {"whack": 1, "lock": 4, "rush": 2, "sjoelen": 1, "sandbox": 1, "duel": None, "memory": 1}


class Child:
    """Its buttons are numbered as on a 3x3. It can read the sign, and has read the manual."""

    def __init__(self, crossing, rig):
        self.crossing, self.rig, self.chance = crossing, rig, crossing.chance
        self.cells = crossing.cells
        self.buttons = [*self.cells, *[START] * crossing.has_start]

    def hold(self, buttons, seconds):
        for button in self.crossing.on_board(*buttons):
            self.rig.board.press(button)
        self.rig.wait(seconds)

    def let_go(self, buttons):
        for button in self.crossing.on_board(*buttons):
            self.rig.board.release(button)
        self.rig.wait(0.1)

    def tap(self, buttons, seconds=0.1):
        for button in buttons:
            self.hold([button], seconds)
            self.let_go([button])

    def some(self, most):
        return self.chance.sample(self.cells, self.chance.randint(1, min(most, len(self.cells))))

    def corners(self):
        return self.chance.choice(
            hold_for_the_menu(self.cells, [] if START in self.buttons else [8])
        )

    def guess(self):
        chance = self.chance
        manuals = [digit for digit in MANUALS_CODE if digit in self.cells]
        self.tap(chance.choice([manuals, chance.choices(self.cells, k=chance.randint(1, 9))]))
        chance.choice([lambda: self.tap(self.buttons[-1:]), lambda: self.rig.wait(10.5)])()

    # These are its tricks.

    def slap(self):
        self.tap(self.chance.choices(self.buttons, k=12), self.chance.choice([0.03, 0.3]))

    def lean(self):
        buttons = self.some(9)
        self.hold(buttons, self.chance.choice([1, 5.5, 11]))
        self.let_go(buttons)

    def try_the_menu(self):
        corners = self.corners()
        self.hold(corners, 5.5)
        self.let_go(corners)
        self.guess()

    def jam_with_a_friend(self):
        corners = self.corners()
        others = [cell for cell in self.buttons if cell not in corners]
        jammed = self.chance.choice([others, others, self.chance.sample(others, len(others) // 2)])
        self.hold(jammed, 10.5)
        self.hold(corners, 5.5)
        self.let_go(corners)
        self.tap(self.chance.choices(corners, k=self.chance.choice([1, 4, 9])))
        self.let_go(jammed)

    def stop_the_game(self):
        corners = self.corners()
        self.hold(corners, 3.2)
        self.tap(self.buttons[-1:] * 3)
        self.let_go(corners)
        self.rig.wait(2)

    def play_blind(self):
        if (start := self.rig.scene.start_button) is not None:
            self.rig.tap(start)
        for _ in range(25):
            self.tap(self.some(1), self.chance.choice([0.05, 0.25]))

    def visit(self):
        tricks = [self.slap, self.lean, self.try_the_menu, self.stop_the_game, self.play_blind]
        tricks += [self.jam_with_a_friend, *self.chance.choices(tricks, k=TRICKS_A_VISIT - 6)]
        self.chance.shuffle(tricks)
        for trick in tricks:
            trick()


def reaches(game, score):
    goal = GOALS[game]
    if goal is None or score is None:
        return goal is None
    return round(score, 2) <= goal if game == "lock" else score >= goal


@pytest.mark.parametrize("seed", SEEDS)
def test_a_child_reaches_no_menu_and_no_prize_that_it_has_not_earned(seed, monkeypatch):
    crossing, phases, wins, openings = Crossing(seed), set(), [], []
    game, goal = crossing.game, GOALS[crossing.game]
    box = {"game": game, "pin": BOX, "active_low": False, "seconds": 0.5}
    crossing.settings |= {
        "rewards": [box if goal is None else box | {"score": goal}],
        "arcade.code": crossing.chance.choices(crossing.chance.sample(crossing.cells, 3), k=10),
    }
    owners_rules = {
        key.partition(".")[2]: tuple(value) if isinstance(value, list) else value
        for key, value in SHORT_GAMES.items()
        if key.startswith(f"{game}.")
    }
    drive = WiredPin._set_state

    def watch_the_box(pin, level):
        if pin._number == BOX and level and not pin.state and pin.factory is rig.board.header:
            openings.append(rig.time)
        drive(pin, level)

    def watch_the_board(scene, effects):
        phases.add(scene.phase)
        if playing := rig.daemon.core.game:
            assert {name: getattr(playing.rules, name) for name in owners_rules} == owners_rules
        ends = [effect for effect in effects if isinstance(effect, GameFinished)]
        wins.extend(rig.time for end in ends if reaches(game, end.score))

    monkeypatch.setattr(WiredPin, "_set_state", watch_the_box)
    with crossing.running() as rig:
        rig.daemon.start(Spy(watch_the_board))
        Child(crossing, rig).visit()
    assert "Menu" not in phases
    assert set(openings) <= set(wins)
