"""Sjoelen: Dutch shuffleboard. Slide discs through four gates, evenly, for the highest score.

    Controls --> Aiming --hold 8--> Pulling --let go--> Sliding --> Aiming
    Sliding --last disc--> Counting --> Tidied --> Aiming
                           Counting --last round--> Over
    any --start--> Paused --3--> Confirming --5--> Controls, of a new game

Everything that moves does so in fixed steps, which stop while the game waits for a choice. The
phases count their durations in those steps. The game is saved only when all discs lie still, so
after a power cut a sliding disc is back in the hand.
"""

from collections.abc import Set
from dataclasses import dataclass, replace
from typing import ClassVar

from whackalight import (
    MILLISECOND,
    SECOND,
    START,
    Cooldown,
    Cue,
    Game,
    Grid,
    Interval,
    View,
    phrase,
    setting,
)
from whackalight.games.sjoelen import buttons, cards, physics
from whackalight.games.sjoelen.aim import Aim
from whackalight.games.sjoelen.picture import draw_plank
from whackalight.games.sjoelen.position import Position, pack, unpack
from whackalight.games.sjoelen.rules import Tally, maximum, next_round, score

STEP = 20 * MILLISECOND
BETWEEN_KNOCKS = 200 * MILLISECOND
AUDIBLE = 300  # A knock makes a sound above this speed, in mm/s.

# These are in steps.
FULL_PULL = 75
REPEAT_AFTER, REPEAT_EVERY = 18, 5
COUNTING, TIDIED = 50, 200


@dataclass(frozen=True)
class Rules:
    discs: int = setting(30, 4, 30)
    rounds: int = setting(3, 1, 3)
    sway: int = setting(9, 1, 15)


@dataclass(frozen=True)
class Controls:
    pass


@dataclass(frozen=True)
class Aiming:
    pass


@dataclass(frozen=True)
class Pulling:
    held: int = 0


@dataclass(frozen=True)
class Sliding:
    most_through: int  # A disc may rattle in a gate, so only a higher count plays the sound.


@dataclass(frozen=True)
class Counting:
    """The round's last disc has stopped, and the plank stays in view for a moment."""

    left: int


@dataclass(frozen=True)
class Tidied:
    """The plank has been cleared, and a card shows the score before the next round."""

    left: int


@dataclass(frozen=True)
class Paused:
    during: "Phase"
    found: bool = False  # The game was loaded from a save, perhaps somebody else's.


@dataclass(frozen=True)
class Confirming:
    paused: Paused


@dataclass(frozen=True)
class Over:
    pass


Phase = Controls | Aiming | Pulling | Sliding | Counting | Tidied | Paused | Confirming | Over


class Sjoelen(Game):
    name = "sjoelen"
    title = phrase("Sjoelen")
    how_to_play = phrase("Slide discs through four gates. Fill them evenly.")
    easy: ClassVar = {"sway": 4}
    short: ClassVar = {"discs": 12}
    uses_holds = True
    picks_cells = False

    rules: Rules = Rules()
    phase: Phase = Controls()

    @classmethod
    def playable_with(cls, rules: Rules, grid: Grid, working: Set[int]) -> bool:
        can_resume = START in working or buttons.RESUME in working
        return can_resume and all(button in working for button in buttons.PLAYING)

    @staticmethod
    def best_possible(rules: Rules) -> float:
        """A perfect player gets a bonus disc for each round that they have to spare."""
        return maximum(rules.discs + rules.rounds - 1)

    def start(self) -> None:
        self.clock = Interval(STEP)
        self.quiet = Cooldown(BETWEEN_KNOCKS)
        self.held: dict[int, int] = {}  # Each button has been held for this many steps.
        self.set_up(unpack(self.saved, self.rules.discs, self.rules.rounds))

    def set_up(self, saved: Position | None) -> None:
        self.aim = Aim(self.rules.sway, self.random)
        self.position = saved or Position(Tally(hand=self.rules.discs))
        if saved:
            self.phase = Paused(Controls() if saved.tally.hand else Counting(COUNTING), found=True)
        else:
            self.phase, self.saved = Controls(), None

    # Buttons.

    def press(self, button: int) -> None:
        match self.phase:
            case Paused():
                self.choose(button, self.phase)
            case Confirming(paused):
                if button == buttons.CONFIRM:
                    self.set_up(None)
                elif button != buttons.START_AGAIN:
                    self.phase = paused
            case _ if button == START:
                self.held.clear()
                self.phase = Paused(Aiming() if isinstance(self.phase, Pulling) else self.phase)
            case Aiming() if button not in buttons.PLAYING:
                self.phase = Controls()
            case Controls() | Aiming() | Tidied():
                self.hold(button)
                self.phase = self.next_disc()
            case Pulling() | Sliding() | Counting() | Over():
                self.hold(button)

    def choose(self, button: int, paused: Paused) -> None:
        if button in (START, buttons.RESUME):
            self.phase = paused.during
        elif button == buttons.LEAVE:
            self.leave()
        elif button == buttons.START_AGAIN:
            self.phase = Confirming(paused)

    def leave(self) -> None:
        """Play out any slide before saving. Otherwise leaving would take back a miss."""
        position = self.position
        if not physics.at_rest(position.discs):
            while not physics.at_rest(position.discs):
                position.step(STEP / SECOND)
            self.saved = pack(position)
        self.finish(None)  # With no score, the saved game is kept.

    def abandon(self) -> None:
        self.leave()

    def hold(self, button: int) -> None:
        self.held[button] = 0
        if button in buttons.MOVES:
            self.aim.move(*buttons.MOVES[button])

    def release(self, button: int) -> None:
        self.held.pop(button, None)
        if button == buttons.PULL and isinstance(self.phase, Pulling):
            self.position.play(self.aim.slide(self.phase.held / FULL_PULL))
            self.phase = Sliding(sum(self.position.through))

    # Time.

    @property
    def waiting(self) -> bool:
        """Whether the game waits for a choice, and so takes no steps."""
        return isinstance(self.phase, Controls | Paused | Confirming | Over)

    def next_wake(self) -> int | None:
        return None if self.waiting else self.clock.remaining

    def advance(self, delta: int) -> None:
        if not self.waiting:
            self.clock.update(delta)
        while self.clock.consume():
            self.quiet.update(STEP)
            self.repeat_moves()
            self.phase = self.step()

    def repeat_moves(self) -> None:
        for button, steps in self.held.items():
            self.held[button] = steps + 1
            if button in buttons.MOVES and steps >= REPEAT_AFTER and steps % REPEAT_EVERY == 0:
                self.aim.move(*buttons.MOVES[button])

    def step(self) -> Phase:
        match self.phase:
            case Controls() | Paused() | Confirming() | Over():
                return self.phase
            case Aiming():
                self.aim.step()
                return self.phase
            case Pulling(held):
                self.aim.step()
                return Pulling(min(held + 1, FULL_PULL))
            case Sliding(most_through):
                return self.slide_on(most_through)
            case Counting(left=1):
                return self.end_round()
            case Tidied(left=1):
                return self.next_disc()
            case Counting(left) | Tidied(left):
                return replace(self.phase, left=left - 1)

    def slide_on(self, most_through: int) -> Phase:
        position = self.position
        knock = position.step(STEP / SECOND)
        through = sum(position.through)
        if through > most_through:
            self.sound(Cue.HIT)
            self.quiet = Cooldown(BETWEEN_KNOCKS)  # A knock must not cut that sound short.
            self.quiet.try_use()
        elif knock > AUDIBLE and self.quiet.try_use():
            self.sound(Cue.KNOCK)
        if not physics.at_rest(position.discs):
            return Sliding(max(through, most_through))
        self.saved = pack(position)
        return self.next_disc() if position.tally.hand else Counting(COUNTING)

    def next_disc(self) -> Phase:
        return Pulling() if buttons.PULL in self.held else Aiming()

    def end_round(self) -> Phase:
        position = self.position
        tally = next_round(position.tally, position.through, self.rules.discs, self.rules.rounds)
        if tally is None:
            self.finish(score(position.counts))
            return Over()
        self.position = Position(tally)
        self.saved = pack(self.position)
        self.sound(Cue.NEW_ROUND)
        return Tidied(TIDIED)

    # The sign and the lamps.

    def view(self) -> View:
        position, rounds = self.position, self.rules.rounds
        match self.phase:
            case Controls():
                return View(cards.controls(), buttons.PLAYING)
            case Aiming():
                return View(draw_plank(position, rounds, self.aim), buttons.PLAYING)
            case Pulling(held):
                lamps = buttons.POWER_LAMPS[: 1 + held * len(buttons.POWER_LAMPS) // FULL_PULL]
                return View(draw_plank(position, rounds, self.aim, held / FULL_PULL), lamps)
            case Sliding() | Counting():
                return View(draw_plank(position, rounds, self.aim, sliding=True))
            case Tidied():
                return View(cards.tidied(position.tally))
            case Paused(found=found):
                choices = buttons.while_paused(self.usable)
                return View(cards.paused(position, found, choices), choices)
            case Confirming():
                keep = buttons.to_keep(self.usable)
                return View(cards.confirming(keep), (keep, buttons.CONFIRM))
            case Over():
                return View(self.result())
