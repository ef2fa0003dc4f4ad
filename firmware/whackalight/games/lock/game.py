"""Lock Picker: set each pin, by picking while the marker is in the zone. The lowest time wins.

A pin has nine cells, counted from 0 at the bottom, and a zone is a run of whole cells. The marker
sweeps up and down on a repeating timer. The game wakes at each cell's edge, so the lamps change
on time at any frame rate.
"""

from collections.abc import Set
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from whackalight import (
    MILLISECOND,
    SECOND,
    Cooldown,
    Cue,
    Game,
    Grid,
    Picture,
    Scoring,
    Timer,
    View,
    phrase,
    setting,
)
from whackalight.games.lock.picture import CELLS, draw_lock
from whackalight.games.lock.tv_picture import lock_on_tv

MOST_PINS = 9
LAMP_OF_CELL = (7, 8, 9, 6, 5, 4, 1, 2, 3)  # A pin's cells snake up the board from the bottom.
BLOCK = 400 * MILLISECOND  # After a miss, presses are ignored for this long.
ONE_SLAP = 80 * MILLISECOND  # A hand on several buttons presses them all within this time.
FANFARE = 800 * MILLISECOND
IDLE_TIMEOUT = 60 * SECOND  # A game with no pick for this long ends with no score.
FRAME = 16 * MILLISECOND


def one_for_each_pin(low: int, high: int, value: object) -> tuple[int, ...]:
    listed = value if isinstance(value, list) and len(value) <= MOST_PINS else []
    if listed and all(type(each) is int and low <= each <= high for each in listed):
        return tuple(listed)
    raise ValueError(f"must list 1 to {MOST_PINS} whole numbers, each from {low} to {high}.")


ZONES, CELL_TIMES = partial(one_for_each_pin, 1, 7), partial(one_for_each_pin, 50, 2000)


@dataclass(frozen=True)
class Rules:
    zones: tuple[int, ...] = setting((5, 4, 3, 2, 1), parse=ZONES)
    cell_ms: tuple[int, ...] = setting((200, 180, 160, 145, 130), parse=CELL_TIMES)


@dataclass(frozen=True)
class Ready:
    pass


@dataclass(frozen=True)
class Picking:
    pin: int


@dataclass(frozen=True)
class Cracked:
    pass


Phase = Ready | Picking | Cracked


class LockPicker(Game):
    name = "lock"
    title = phrase("Lock Picker")
    how_to_play = phrase("Marker in the zone? Press any button!")
    scoring = Scoring(lowest_wins=True, unit="s", decimals=2)
    easy: ClassVar = {"zones": (5, 5, 4, 3, 2), "cell_ms": (260, 240, 220, 200, 190)}
    picks_cells = False

    rules: Rules = Rules()
    phase: Phase = Ready()

    @classmethod
    def check_rules(cls, rules: Rules, grid: Grid) -> None:
        if len(rules.zones) != len(rules.cell_ms):
            raise ValueError(
                f"zones has {len(rules.zones)} pins, and cell_ms has {len(rules.cell_ms)}. "
                "Give both lists one number for each pin."
            )

    @classmethod
    def playable_with(cls, rules: Rules, grid: Grid, buttons: Set[int]) -> bool:
        return bool(buttons)  # Any button picks, and start is one.

    @staticmethod
    def best_possible(rules: Rules) -> float:
        """The marker must leave each pin's bottom cell, which is never in the zone."""
        return sum(rules.cell_ms) * MILLISECOND / SECOND

    def start(self) -> None:
        self.zones = [self.roll_zone(pin) for pin in range(len(self.rules.zones))]
        self.block = Cooldown(BLOCK)
        self.same_slap = Cooldown(ONE_SLAP)
        self.same_slap.try_use()
        self.turn_to(0)

    def roll_zone(self, pin: int) -> range:
        size = self.rules.zones[pin]
        first = 1 + int(self.random() * (CELLS - 1 - size))  # A zone never touches either end.
        return range(first, first + size)

    def turn_to(self, pin: int) -> None:
        self.phase = Picking(pin)
        self.cell_time = self.rules.cell_ms[pin] * MILLISECOND
        self.sweep = Timer(CELLS * self.cell_time, repeating=True)
        self.idle = Timer(IDLE_TIMEOUT)

    @property
    def time_from_bottom(self) -> int:
        """The marker's height, in nanoseconds of sweep. Whole numbers keep a cell's edge exact."""
        return self.sweep.remaining if self.sweep.falling else self.sweep.elapsed

    @property
    def marker(self) -> int:
        return min(CELLS - 1, self.time_from_bottom // self.cell_time)

    def next_wake(self) -> int:
        into_cell = self.time_from_bottom % self.cell_time
        next_cell = into_cell + 1 if self.sweep.falling else self.cell_time - into_cell
        next_frame = FRAME - self.time % FRAME
        return min(next_cell, next_frame, self.idle.remaining, self.block.remaining or FRAME)

    def advance(self, delta: int) -> None:
        self.sweep.update(delta)
        self.block.update(delta)
        self.same_slap.update(delta)
        if self.idle.update(delta):
            self.finish(None)
            self.phase = Ready()

    def press(self, button: int) -> None:
        if isinstance(self.phase, Picking) and self.block.ready and self.same_slap.ready:
            pin = self.phase.pin
            if self.marker in self.zones[pin]:
                self.hit(pin)
            else:
                self.miss(pin)

    def hit(self, pin: int) -> None:
        if pin == len(self.zones) - 1:
            self.finish(round(self.time / SECOND, 3), fanfare=FANFARE)
            self.phase = Cracked()
        else:
            self.sound(Cue.HIT)
            self.same_slap.try_use()
            self.turn_to(pin + 1)

    def miss(self, pin: int) -> None:
        dropped = max(pin - 1, 0)
        for each in range(dropped, pin + 1):
            self.zones[each] = self.roll_zone(each)
        self.sound(Cue.MISS)
        self.block.try_use()
        self.turn_to(dropped)

    def view(self) -> View:
        match self.phase:
            case Ready():
                return View(self.invitation())
            case Picking(pin):
                cells = set(self.zones[pin]) ^ {self.marker} if self.block.ready else set()
                state = (self.zones, pin, self.sweep.ping_pong, self.block.progress)
                seconds = self.time / SECOND
                sign = draw_lock(*state, seconds)
                picture = Picture((*sign.shapes, lock_on_tv(*state, seconds)), sign.lines)
                return View(picture, lamps=[LAMP_OF_CELL[cell] for cell in cells])
            case Cracked():
                return View(self.result(phrase("Cracked!"), named=False), lamps=self.grid.cells)
