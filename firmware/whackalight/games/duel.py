"""Duel: two players, side by side. The first to hit their own light takes the point.

    Dark --a random wait--> Lit --a press--> Point --> Dark, or Over

A point is judged just after its first press, from all the presses of that very instant. So the
order in which simultaneous presses arrive favours nobody.
"""

from collections.abc import Collection, Set
from dataclasses import dataclass
from enum import Enum
from typing import ClassVar, NamedTuple

from whackalight import (
    MILLISECOND,
    SECOND,
    Cue,
    Game,
    Grid,
    Message,
    Scoreboard,
    Scoring,
    View,
    phrase,
    setting,
)

LEFT, RIGHT = 0, 1
NAMES = (phrase("Left"), phrase("Right"))
PAUSE = 1500 * MILLISECOND
FANFARE = 2 * SECOND
MOST_IGNORED = 3  # When nobody presses for this many lights in a row, the players have left.


@dataclass(frozen=True)
class Rules:
    points: int = setting(5, 1, 20)
    shortest_ms: int = setting(1000, 500, 10_000)
    longest_ms: int = setting(3500, 500, 10_000)
    window_ms: int = setting(3000, 500, 10_000)
    fouls: bool = True


class Phase(Enum):
    Dark = 1
    Lit = 2
    Point = 3
    Over = 4


def mirrored(grid: Grid, cells: Collection[int]) -> list[tuple[int, int]]:
    """Return each left cell with its mirror, where both are among these."""
    pairs = []
    for cell in grid.cells:
        column = grid.position(cell)[1]
        mirror = cell + grid.size - 1 - 2 * column
        if cell < mirror and cell in cells and mirror in cells:
            pairs.append((cell, mirror))
    return pairs


class Press(NamedTuple):
    time: int
    right: bool


class Duel(Game):
    name = "duel"
    title = phrase("Duel")
    how_to_play = phrase("Two players, left and right. Hit your light first.")
    scoring = Scoring(ranked=False)
    easy: ClassVar = {"fouls": False, "window_ms": 5000}
    whole_grid = True
    picks_cells = False

    rules: Rules = Rules()
    phase: Phase

    @classmethod
    def check_rules(cls, rules: Rules, grid: Grid) -> None:
        if rules.shortest_ms > rules.longest_ms:
            raise ValueError("shortest_ms is above longest_ms. Swap them.")

    @classmethod
    def playable_with(cls, rules: Rules, grid: Grid, buttons: Set[int]) -> bool:
        return bool(mirrored(grid, buttons))

    @staticmethod
    def best_possible(rules: Rules) -> None:
        """A duel has a winner and no score."""

    def start(self) -> None:
        self.points = [0, 0]
        self.ignored = 0
        self.go_dark()

    def cells_of(self, side: int) -> list[int]:
        return [pair[side] for pair in mirrored(self.grid, self.usable)]

    def go_dark(self) -> None:
        self.phase = Phase.Dark
        self.lit: tuple[int, ...] = ()
        self.first_presses: dict[int, Press] = {}  # The keys are the sides that have pressed.
        wait = self.roll(self.rules.shortest_ms, self.rules.longest_ms)
        self.after(wait * MILLISECOND, self.light)

    def light(self) -> None:
        pairs = mirrored(self.grid, self.usable)
        if not pairs:
            self.finish()
            return
        self.phase, self.lit = Phase.Lit, self.pick(pairs)
        self.after(self.rules.window_ms * MILLISECOND, self.nobody_pressed)

    def nobody_pressed(self) -> None:
        self.ignored += 1
        if self.ignored == MOST_IGNORED:
            self.finish()
        else:
            self.go_dark()

    def press(self, button: int) -> None:
        right = button in self.lit
        for side in (LEFT, RIGHT):
            if button in self.cells_of(side) and (right or self.rules.fouls):
                if not self.first_presses:
                    self.cancel()
                    self.after(MILLISECOND, self.judge, self.time)
                time, all_right = self.first_presses.get(side, (self.time, True))
                if time == self.time:
                    self.first_presses[side] = Press(time, all_right and right)

    def judge(self, instant: int) -> None:
        """A hit counts for its side and a foul against it, so that two alike cancel out."""
        claims = [0, 0]
        for side, (time, right) in self.first_presses.items():
            if time == instant:
                claims[side] = 1 if right else -1
        self.phase, self.ignored = Phase.Point, 0
        self.taker: int | None = None  # This is the side that takes the point.
        # Nobody scores if a lit button has failed, since its player had no chance.
        if claims[LEFT] != claims[RIGHT] and set(self.lit) <= set(self.usable):
            self.taker = claims.index(max(claims))
            self.points[self.taker] += 1
        self.fouled = -1 in claims
        self.sound(Cue.MISS if self.fouled else Cue.HIT)
        self.after(PAUSE, self.go_on)

    def go_on(self) -> None:
        if self.taker is not None and self.points[self.taker] == self.rules.points:
            self.phase = Phase.Over
            self.finish(winner=NAMES[self.taker], fanfare=FANFARE)
        else:
            self.go_dark()

    def verdict(self) -> str:
        if self.taker is None:
            return phrase("No point")
        name, other = NAMES[self.taker], 1 - self.taker
        if self.fouled and self.lit:
            return phrase("{side}: wrong button", side=NAMES[other])
        if self.fouled:
            return phrase("{side}: too soon", side=NAMES[other])
        time, right = self.first_presses.get(other, (0, False))
        if not right:
            return phrase("Point to {side}", side=name)
        margin = max(1, round((time - self.first_presses[self.taker].time) / MILLISECOND))
        return phrase("{side} by {margin} ms", side=name, margin=margin)

    def view(self) -> View:
        score = f"{self.points[LEFT]}-{self.points[RIGHT]}"
        if self.phase in (Phase.Dark, Phase.Lit):
            heading = phrase("First to {points}", points=self.rules.points)
            return View(Scoreboard(heading, score), self.lit)
        side = [] if self.taker is None else self.cells_of(self.taker)
        if self.phase is Phase.Point:
            return View(Scoreboard(self.verdict(), score), side)
        return View(Message(self.result().headline, [score, self.verdict()]), side)
