"""Where every disc of a game is, and the form in which that is saved between two slides."""

from collections.abc import Iterable
from typing import Any

from whackalight.games.sjoelen import physics
from whackalight.games.sjoelen.physics import (
    FOUL_LINE,
    GATES,
    HALF_WIDTH,
    LENGTH,
    Disc,
    compartment,
)
from whackalight.games.sjoelen.rules import Tally, totals

VERSION = 1  # Players have saves in this format, so a change to it needs a new number.


class Position:
    """One round's discs. Each is in the hand, on the plank, set aside or stacked."""

    def __init__(self, tally: Tally, discs: Iterable[Disc] = (), aside: int = 0) -> None:
        self.tally = tally
        self.discs = list(discs)
        self.aside = aside

    def play(self, disc: Disc) -> None:
        self.tally = self.tally._replace(hand=self.tally.hand - 1)
        self.discs.append(disc)

    def step(self, duration: float) -> float:
        """Move the discs on by so many seconds, and return the speed of the hardest knock."""
        knock = physics.step(self.discs, duration)
        # A disc that comes back over the foul line waits for the next round.
        staying = [disc for disc in self.discs if disc.y >= FOUL_LINE or disc.vy > 0]
        self.aside += len(self.discs) - len(staying)
        self.discs = staying
        return knock

    @property
    def through(self) -> list[int]:
        places = [compartment(disc.x, disc.y) for disc in self.discs]
        return [places.count(gate) for gate in range(len(GATES))]

    @property
    def counts(self) -> tuple[int, ...]:
        return totals(self.tally, self.through)

    @property
    def total(self) -> int:
        return self.tally.hand + len(self.discs) + self.aside + sum(self.tally.stacked)


def pack(position: Position) -> dict[str, object]:
    tally = position.tally
    return {
        "version": VERSION,
        "round": tally.round,
        "bonus": tally.bonus,
        "hand": tally.hand,
        "aside": position.aside,
        "stacked": list(tally.stacked),
        "plank": [[disc.x, disc.y] for disc in position.discs],
    }


def unpack(saved: Any, discs: int, rounds: int) -> Position | None:
    """Return None unless this is a whole save, of this version, for a game of that size."""
    try:
        tally = Tally(saved["hand"], saved["round"], tuple(saved["stacked"]), saved["bonus"])
        position = Position(
            tally, [Disc(float(x), float(y)) for x, y in saved["plank"]], saved["aside"]
        )
        numbers = (tally.hand, tally.round, tally.bonus, position.aside, *tally.stacked)
        whole = (
            saved["version"] == VERSION
            and all(type(number) is int and number >= 0 for number in numbers)
            and len(tally.stacked) == len(GATES)
            and 1 <= tally.round <= rounds - tally.bonus
            and position.total == discs + tally.bonus
            and all(abs(d.x) < HALF_WIDTH and FOUL_LINE <= d.y < LENGTH for d in position.discs)
        )
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    return position if whole else None
