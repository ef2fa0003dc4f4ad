"""An effect is something that the core asks of the world, or tells it. Jobs carry them out.

Sounds are in api/sounds.py, and changes to the score file in records.py.
"""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from whackalight.api.scoring import Entry
from whackalight.api.sounds import Cue, Tune
from whackalight.arcade.buttons.edges import Input
from whackalight.arcade.records import Change
from whackalight.arcade.rewards import SwitchReward


class Fault(Enum):
    """Something that is wrong with the board. Events show these values, so they are public."""

    STUCK = "stuck"
    NOISY = "noisy"
    NO_SIGN = "no_sign"
    NOT_SAVING = "not_saving"
    NOT_RECORDING = "not_recording"
    GAME_FAILED = "game_failed"
    SHUTDOWN_FAILED = "shutdown_failed"
    WEAK_SUPPLY = "weak_supply"


class GameStarted(NamedTuple):
    game: str


class GameFinished(NamedTuple):
    """`rank` is None for a score that entered no table. `rewards` has the messages earned.

    `mean_ms` and `fastest_ms` are of the player's reactions, and are None if the game timed none.
    """

    game: str
    player: str
    score: float | None
    rank: int | None
    new_best: bool
    winner: str | None
    rewards: tuple[str, ...]
    mean_ms: int | None = None
    fastest_ms: int | None = None
    reactions_ms: tuple[int, ...] = ()


class InitialsEntered(NamedTuple):
    game: str
    player: str
    score: float
    rank: int


class FaultChanged(NamedTuple):
    """A fault has come or gone. Jobs also send this to the core, for the faults that they find."""

    fault: Fault
    present: bool
    button: int | None = None


Event = GameStarted | GameFinished | InitialsEntered | FaultChanged


class Request(Enum):
    REPAINT = auto()  # Set the OLED up again, since it stays dark after a dip in its power.
    CHECK_FILE = auto()  # Look whether another program has changed the score file.
    QUIT = auto()
    POWER_OFF = auto()


class GameCrash(NamedTuple):
    """The game was ended by this error. `method` is what the host had last called in it."""

    game: str
    error: BaseException
    source: str
    method: str


class GameWarning(NamedTuple):
    """A game made a mistake in `method`. It goes on, but without what it asked for there."""

    problem: str
    source: str
    method: str


class Logged(NamedTuple):
    """A line for the owner's log, such as a change that was made in the operator menu."""

    text: str


class Recording(NamedTuple):
    """All that it takes to play one game again. Times count from its start."""

    game: str
    source: str
    seed: int
    player: str
    settings: Mapping[str, object]
    best: Entry | None
    saved: Any
    absent: Collection[int]
    noisy: Collection[int]
    held: Mapping[int, int]
    inputs: Sequence[Input]
    end: int


LogEntry = GameCrash | GameWarning | FaultChanged | Logged
Effect = Cue | Tune | Request | Change | Event | LogEntry | Recording | SwitchReward
