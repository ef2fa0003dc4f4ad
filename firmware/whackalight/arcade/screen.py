"""A screen is whatever has the board: the lobby, a game, a menu."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from itertools import count

from whackalight.api.game import Game
from whackalight.api.sounds import Cue, Tune
from whackalight.arcade.buttons.buttons import Buttons
from whackalight.arcade.buttons.edges import Input
from whackalight.arcade.choices import overruled
from whackalight.arcade.effects import Effect, Fault, FaultChanged
from whackalight.arcade.options import Options
from whackalight.arcade.records import Change, Records
from whackalight.arcade.scene import Scene


class Context:
    """A screen reads the board in `now`, `options`, `buttons` and `records`, and emits effects."""

    def __init__(
        self, options: Options, buttons: Buttons, records: Records, seed: int, token: int
    ) -> None:
        self.now = 0
        self.options = options
        self.buttons = buttons
        self.records = records
        self.wrong_codes = 0  # The right code clears this count, and so does a restart.
        self.takes_codes_from = 0
        self.suspension: str | None = None  # While this is shown, no player may start a game.
        self._from_settings = options
        self._choices_in_force: object = None
        self._seeds, self._tokens = count(seed), count(token)
        self._faults: set[Fault] = set()
        self._recoveries: Counter[Fault] = Counter()
        self._effects: list[Effect] = []
        self.follow_choices()

    def emit(self, effect: Effect) -> None:
        self._effects.append(effect)

    def sound(self, sound: Cue | Tune) -> None:
        if self.options.sound:
            self.emit(sound)

    def change(self, change: Change) -> None:
        """Change the records now, and have the store do the same to the file."""
        self.records.apply(change)
        self.emit(change)

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

    def next_seed(self) -> int:
        return next(self._seeds)

    def next_token(self) -> int:
        return next(self._tokens)

    def set_fault(self, fault: Fault, present: bool) -> None:
        if present != self.has_fault(fault):
            self._faults ^= {fault}
            self._recoveries[fault] += not present
            self.emit(FaultChanged(fault, present))

    def has_fault(self, fault: Fault) -> bool:
        return fault in self._faults

    def recoveries_from(self, fault: Fault) -> int:
        """Count how often a fault has gone away, which tells a loose wire from a broken one."""
        return self._recoveries[fault]

    def note_settings(self) -> None:
        """Settings that stand in for a refused file are nobody's change of mind."""
        if not self._from_settings.card_is_refused:
            for change in overruled(self.records.choices, self._from_settings.stated):
                self.change(change)

    def follow_choices(self) -> None:
        """Bring the options up to date with what was chosen in the operator menu."""
        if self.records.choices != self._choices_in_force:
            self.note_settings()
            self._choices_in_force = self.records.choices
            self.options = self._from_settings.with_choices(self.records.choices)
            self.buttons.leave_out(self.options.left_out)


class Screen(ABC):
    """Each event returns the screen that has the board next, which is usually the same one.

    Buttons and lamps are in the screen's own numbers. Among a scene's lamps, START is the start
    button's. The name of a screen's class is its `phase` in replays and Playtest, so it is public.
    """

    uses_holds = False  # A long press on this screen is no jam.
    tests_wiring = False  # This screen hears buttons that are out, and names their faults itself.
    catches_up_at_a_press = False  # Its `press` and `release` need no `advance` before them.

    @abstractmethod
    def scene(self) -> Scene: ...

    @property
    @abstractmethod
    def due(self) -> int | None:
        """When `advance` next has something to do."""

    def advance(self) -> "Screen":
        """The context's time has moved, to `due` at most."""
        return self

    def press(self, button: int) -> "Screen":
        return self

    def release(self, button: int) -> "Screen":
        return self

    def start(self, game: str | None) -> "Screen":
        """Begin a game, if this screen is one from which a game can begin."""
        return self

    def stop(self) -> "Screen":
        """End the game that is on, if one is."""
        return self

    def on_raw_input(self, happening: Input) -> None:  # noqa: B027
        """See every input of the whole board, in the board's numbers, before it takes effect."""

    def interrupt(self) -> None:  # noqa: B027
        """The program is about to stop."""

    def disqualify(self) -> None:  # noqa: B027
        """The game that is on has had help, such as a pause in the simulator."""

    @property
    def whole_grid(self) -> bool:
        """Whether the screen uses all of a 4x4 board, and not just its top-left 3x3."""
        return False

    @property
    def game(self) -> Game | None:
        """The game that is on, if one is."""
        return None

    @property
    def game_wakes_at(self) -> int | None:
        """When that game has asked to be woken, if it has."""
        return None


class TimesOut(Screen):
    """A screen that waits for a person. After `timeout` with no press, it calls `give_up`."""

    timeout: int

    def __init__(self, context: Context, give_up: Callable[[], Screen]) -> None:
        self.context, self.buttons, self.give_up = context, context.buttons, give_up
        self._touched = context.now

    @abstractmethod
    def pressed(self, button: int) -> Screen: ...

    @property
    def gives_up_at(self) -> int:
        return self._touched + self.timeout

    @property
    def due(self) -> int:
        return self.gives_up_at

    def advance(self) -> Screen:
        return self.give_up() if self.context.now >= self.gives_up_at else self

    def press(self, button: int) -> Screen:
        self._touched = self.context.now
        return self.pressed(button)

    def resume(self) -> Screen:
        """Take the board back from a screen that this one opened."""
        self._touched = self.context.now
        return self
