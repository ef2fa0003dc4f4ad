"""A scene is all that the board shows at one moment.

The screen that has the board describes itself once, as a scene. The lamps, the sign, the TV,
events and replays each read what they need of it.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from whackalight.api.scoring import Entry, Scoring
from whackalight.api.shapes import Bitmap
from whackalight.api.signs import Picture, Sign
from whackalight.arcade.records import TableName
from whackalight.arcade.setup import USUAL_SETUP, Setup

# These kinds of sign are for the board's own screens. A game's are in api/signs.py.


@dataclass(frozen=True)
class Figure:
    """One fact, as large as it will go. `note` stands beside it, and `cheer` adds stars."""

    headline: str
    figure: str
    note: str = ""
    cheer: bool = False

    @property
    def lines(self) -> tuple[str, ...]:
        return (self.headline, self.figure, self.note)


@dataclass(frozen=True)
class TopFive:
    """A row is a name and a score. `own_rank` is pointed out."""

    headline: str
    rows: tuple[tuple[str, str], ...]
    own_rank: int | None = None
    first_rank: int = 1

    @property
    def lines(self) -> tuple[str, ...]:
        return (self.headline, *map(" ".join, self.rows))


@dataclass(frozen=True)
class Notice:
    """Words that a program has told the board to show. They are never translated."""

    text: str

    @property
    def lines(self) -> tuple[str, ...]:
        return (self.text,)

    @property
    def in_short_words(self) -> str:
        """A word too long for a row, such as a web address, is split so that none of it is lost."""
        return re.sub(r"(\S{20})(?=\S)", r"\1 ", self.text)


class KeyLook(StrEnum):
    PLAIN = auto()
    CHOSEN = auto()
    CROSSED_OUT = auto()
    LARGE = auto()


class Key(NamedTuple):
    """`letters` spells out a group of letters, which the label may shorten to "A-G"."""

    cell: int
    label: str
    look: KeyLook = KeyLook.PLAIN
    letters: str = ""


@dataclass(frozen=True)
class KeyMap:
    """The 3x3 grid, with what each button does written on it.

    `note` is shown if the last two cells are free.
    """

    headline: str
    keys: tuple[Key, ...]
    note: str = ""
    lines: tuple[str, ...] = ()


AnySign = Sign | Figure | KeyMap | Notice | TopFive


class Stage(StrEnum):
    """Where a visit to the board has got to. The TV chooses its layout by this."""

    IDLE = auto()
    CHOSEN = auto()  # A game has been picked, and the sign says how to play it.
    PLAYING = auto()
    FINISHED = auto()
    INITIALS = auto()
    AWAY = auto()  # The operator has the board, and the TV is told nothing of the scene.


class Page(NamedTuple):
    """One small sign's worth of a scene. `pointer` pictures the button that the hints mean."""

    sign: AnySign
    hints: tuple[str, ...] = ()
    pointer: Bitmap | None = None


class GameOnOffer(NamedTuple):
    """`button` chooses the game. It is None where there is nothing to choose.

    `goals` say what wins each prize, easiest first. Only a public prize is named in them.
    """

    title: str
    button: int | None
    table: TableName
    scoring: Scoring
    goals: Sequence[str] = ()


class Best(NamedTuple):
    """The score to beat, as its game writes it."""

    player: str
    score: str


class Ending(NamedTuple):
    """How the last game ended. `score` is empty if it had none, and `rank` 0 if it has none.

    `entry` is its row in the table, under any initials that it has been given since. `rewards` has
    only what the queue may read. `missed` says how near the next prize was.
    """

    player: str = ""
    score: str = ""
    rank: int = 0
    entries: int = 0
    new_best: bool = False
    winner: str = ""
    rewards: Sequence[str] = ()
    entry: Entry | None = None
    missed: str = ""


class Scene(NamedTuple):
    """Its words are English phrases, which whoever shows them puts into the board's language."""

    sign: AnySign
    lamps: Collection[int] = ()
    hints: Sequence[str] = ()
    stage: Stage = Stage.AWAY
    # `sign` and `hints` say everything at once. If that is too much for the OLED, it shows `page`.
    page: Page | None = None
    minutes_idle: int = 0
    game: str = ""
    title: str = ""
    phase: str = ""  # If a screen gives none, the core puts in the name of the screen's class.
    best: Best | None = None
    ending: Ending | None = None
    initials: str = ""
    initials_button: int | None = None  # A press of this button would take the offer of initials.
    games: Sequence[GameOnOffer] = ()
    start_button: int | None = None  # A press of this button would begin a game.

    # The core fills in the rest. It also renumbers `lamps` for the board, and takes START out.
    start_is_lit: bool = False
    setup: Setup = USUAL_SETUP
    resting: bool = False  # Nobody is there, so `page` is an invitation that wanders.

    def sign_only(self) -> "Scene":
        """Leave out all that the OLED does not show, so that equal pictures compare as equal."""
        sign = self.sign
        if isinstance(sign, Picture) and sign.for_the_tv:
            sign = Picture(sign.shapes[:-1], sign.lines)
        return Scene(
            sign,
            hints=tuple(self.hints),
            page=self.page,
            minutes_idle=self.minutes_idle,
            setup=self.setup,
            resting=self.resting,
        )

    @property
    def translated_lines(self) -> list[str]:
        return self.setup.language.translate(list(self.sign.lines))

    @property
    def translated_hints(self) -> list[str]:
        return self.setup.language.translate(list(self.hints))
