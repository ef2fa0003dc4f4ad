"""The game contract.

The arcade makes one Game object for each play, calls `start`, and then tells it of presses,
releases and time passing, in the order in which they happened. It asks `view` what to show and
comes back at the times asked for by `after` and `next_wake`. The game ends when it calls `finish`.

A game may use the name of a helper here, such as `pick`, for something of its own. So neither the
host nor one helper ever calls another by its name.
"""

from collections.abc import Callable, Iterable, Mapping, Set
from math import isfinite
from typing import Any, ClassVar, NamedTuple, TypeVar

from whackalight.api.agenda import Agenda, Outcome
from whackalight.api.chance import Chance, below, in_order
from whackalight.api.grid import START, Grid
from whackalight.api.phrases import phrase, unless_a_phrase
from whackalight.api.rules import NoRules
from whackalight.api.scoring import Entry, Scoring
from whackalight.api.signs import Message, Result, View, press_start
from whackalight.api.sounds import Cue, Note
from whackalight.api.timers import MILLISECOND, SECOND

Item = TypeVar("Item")

HIGHEST_SCORE = 10**12
LONGEST_SOUND = 10 * SECOND
LONGEST_WAIT = 24 * 3600 * SECOND
LONGEST_WINNER = 256
LOWEST_PITCH, HIGHEST_PITCH = 20, 20_000


class Setup(NamedTuple):
    player: str
    seed: int
    rules: Any
    grid: Grid
    best: Entry | None = None
    saved: Any = None


class Game:
    name: ClassVar[str]
    title: ClassVar[str]
    how_to_play: ClassVar[str] = ""
    scoring: ClassVar[Scoring] = Scoring()
    easy: ClassVar[Mapping[str, object]] = {}
    uses_holds: ClassVar[bool] = False  # If so, a long press is not taken for a jam.
    picks_cells: ClassVar[bool] = True  # If so, play on very few cells is ranked apart.
    whole_grid: ClassVar[bool] = False  # If not, a 4x4 board plays on its top-left 3x3.

    rules: Any = NoRules()
    phase: object = None

    def __init__(self, setup: Setup) -> None:
        self.player = setup.player
        self.rules = setup.rules
        self.grid = setup.grid
        self.best = setup.best
        self.saved = setup.saved
        self.usable = setup.grid.cells
        self.time = 0
        self.random = self._host_chance = Chance(setup.seed)
        self.reactions: list[int] = []
        self._host_agenda = Agenda()

    # A game writes these methods, and the board calls them.

    @classmethod
    def check_rules(cls, rules: Any, grid: Grid) -> None:
        """Raise ValueError, with the cause and the cure, if the rules cannot be played."""

    @classmethod
    def playable_with(cls, rules: Any, grid: Grid, buttons: Set[int]) -> bool:
        """Say whether these buttons are enough. If not, the board withdraws the game."""
        return bool(buttons - {START})

    def start(self) -> None:
        """Set the game up. Start has just been pressed."""

    def press(self, button: int) -> None:
        """A button was pressed. It is a cell's number, or START."""

    def release(self, button: int) -> None:
        """A button was let go. This comes only after that button's `press`."""

    def advance(self, delta: int) -> None:
        """Time has passed, never more than `next_wake` asked for. `time` already includes it."""

    def next_wake(self) -> int | None:
        """Return how long until something changes by itself, or None for never."""
        return None

    def abandon(self) -> None:
        """Nobody has touched the board for minutes. The game ends after this in any case."""

    def view(self) -> View:
        raise NotImplementedError('a game needs: def view(self): return View(Message("Hi"))')

    # A game calls these.

    def after(self, wait: float, action: Callable[..., object], *arguments: object) -> None:
        """Wait, and then call `action(*arguments)`, unless the game has ended by then."""
        if not callable(action):
            raise TypeError(
                "after takes a wait and then a method with no brackets, "
                "like self.after(seconds(1), self.light, 5)"
            )
        self._host_agenda.add_action(_duration("a wait", wait, LONGEST_WAIT), action, arguments)

    def cancel(self, action: Callable[..., object] | None = None) -> None:
        """Forget all that `after` is still waiting to do, or only the calls of one action."""
        if action is not None and not callable(action):
            raise TypeError("cancel takes nothing, or a method like self.cancel(self.light)")
        self._host_agenda.cancel(action)

    def pick(self, things: Iterable[Any] | None = None) -> Any:
        """Return one of these at random, or else one of the usable cells."""
        if not (items := in_order(self.usable if things is None else things)):
            raise ValueError("there is nothing to pick from, because the list is empty")
        return items[below(self._host_chance, len(items))]

    def roll(self, low: int, high: int) -> int:
        """Return a whole number at random. Both ends can come up."""
        if not (isinstance(low, int) and isinstance(high, int) and low <= high):
            raise ValueError("roll takes two whole numbers, the lower first, like self.roll(1, 6)")
        return low + below(self._host_chance, high - low + 1)

    def shuffled(self, things: Iterable[Item]) -> list[Item]:
        """Return a new list of these, in a random order."""
        items = in_order(things)
        return [items.pop(below(self._host_chance, left)) for left in range(len(items), 0, -1)]

    def sound(self, cue: Cue) -> None:
        try:
            self._host_agenda.sounds.append(Cue(cue))
        except ValueError:
            cues = ", ".join(f"Cue.{each.name}" for each in Cue)
            raise ValueError(f"{cue!r} is no sound. Use self.tone, or one of {cues}") from None

    def tone(self, hertz: float, duration: float) -> None:
        """Play a pitch, or rest if it is 0. Tones that are asked for together play in turn."""
        is_number = isinstance(hertz, int | float)
        if not is_number or not (hertz == 0 or LOWEST_PITCH <= hertz <= HIGHEST_PITCH):
            raise ValueError(
                f"a pitch is {LOWEST_PITCH} to {HIGHEST_PITCH} hertz, "
                f"like self.tone(440, seconds(0.3)), not {hertz!r}"
            )
        self._host_agenda.add_note(Note(round(hertz), _duration("a tone", duration, LONGEST_SOUND)))

    def finish(
        self, score: float | None = None, fanfare: int = 0, *, winner: str | None = None
    ) -> None:
        """End the game; the view taken after this stays on the sign.

        Its lamps stay lit, and buttons do nothing, for the length of the fanfare. With no score,
        no fanfare and no winner, the board goes straight to idle.
        """
        if self.over:
            return
        if score is not None:
            score = _plain_score(score)
        if winner is not None:
            winner = _plain_winner(winner)
        fanfare = _duration("a fanfare", fanfare, LONGEST_SOUND)
        new_best = score is not None and self.scoring.beats(score, self.best)
        if score is not None and new_best:
            self.best = Entry(self.player, score)
        self._host_agenda.outcome = Outcome(score, bool(new_best), fanfare, winner)

    @property
    def over(self) -> bool:
        return self._host_agenda.outcome is not None

    def invitation(self) -> Message:
        return press_start(self.scoring.best_line(self.best))

    def result(self, headline: str | None = None, named: bool = True) -> Result:
        """Return the usual last sign: the score given to `finish` and the best, or the winner."""
        score, _, _, winner = self._host_agenda.outcome or Outcome(None, False, 0)
        if headline is None:
            headline = (
                phrase("Game over!") if winner is None else phrase("{winner} wins!", winner=winner)
            )
        if score is None and (winner is not None or not self.scoring.ranked):
            return Result(headline, "", "")
        return Result(
            headline,
            "" if score is None else self.scoring.text(score),
            self.scoring.best_line(self.best),
            self.player if named else None,
        )


def _duration(what: str, duration: float, longest: int) -> int:
    """A duration under a millisecond is refused, since its author must have meant seconds."""
    is_number = isinstance(duration, int | float)
    if is_number and 0 < duration <= longest / SECOND:
        raise ValueError(f"{what} needs its unit. Write seconds({duration}), not {duration}")
    if not is_number or not (duration == 0 or MILLISECOND <= duration <= longest):
        raise ValueError(
            f"{what} is like seconds(1), and {longest // SECOND} s at most, not {duration!r}"
        )
    return round(duration)


def _plain_score(score: float) -> float:
    if isinstance(score, str):
        raise TypeError(
            f"a score is a number, like self.finish(7). To name a winner: "
            f"self.finish(winner={score!r})"
        )
    if not (isfinite(score) and abs(score) <= HIGHEST_SCORE):
        raise ValueError(f"{score!r} is no score. Give a number up to {HIGHEST_SCORE:,}")
    return int(score) if isinstance(score, int) else float(score)


def _plain_winner(winner: str) -> str:
    if not isinstance(winner, str) or not winner.strip():
        raise TypeError(f'a winner is a name, like self.finish(winner="Left"), not {winner!r}')
    plain = "".join(filter(str.isprintable, winner[:LONGEST_WINNER]))
    return unless_a_phrase(winner, plain)


def phase_of(game: Game) -> str:
    if game.phase is None:
        return "Over" if game.over else "Playing"
    plain = game.phase if isinstance(game.phase, str | int | float) else type(game.phase).__name__
    return str(getattr(game.phase, "_name_", plain))


def agenda_of(game: Game) -> Agenda:
    return game._host_agenda
