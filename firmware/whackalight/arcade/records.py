"""All that the board remembers over a restart, and the changes that can be made to it.

The core applies a change to its Records at once, and the store applies the same change to the
file. A change says what happened and not what the total now is, so it is right on top of whatever
the file turns out to hold.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from whackalight.api.scoring import Entry

LEADERS = 10
COUNT_LIMIT = 2**31
SAVED = "saved "


class TableName(NamedTuple):
    """`rules` lists what differs from the game's defaults, so changed rules get their own table."""

    game: str
    rules: str
    lowest_wins: bool


class Table:
    """A score table in memory. It has every score, for ranking, but only the leaders' names."""

    def __init__(
        self, lowest_wins: bool, best_first: Iterable[float] = (), leaders: Iterable[Entry] = ()
    ) -> None:
        self._order = 1 if lowest_wins else -1
        self._scores = array("d", best_first)
        self.leaders = list(leaders)

    def __len__(self) -> int:
        return len(self._scores)

    def add(self, entry: Entry) -> None:
        """Enter a score behind any that equal it."""
        place = bisect_right(self._scores, self._key(entry.score), key=self._key)
        self._scores.insert(place, entry.score)
        if place <= len(self.leaders):
            self.leaders.insert(place, entry)
            del self.leaders[LEADERS:]

    def rank(self, entry: Entry) -> int:
        """Return the rank of a score that is the latest among its equals, or is a leader."""
        for rank, leader in enumerate(self.leaders, 1):
            if leader.token == entry.token:
                return rank
        return max(1, bisect_right(self._scores, self._key(entry.score), key=self._key))

    def remove(self, token: int) -> None:
        """Only a leader can be removed, since only a leader is shown."""
        for entry in [leader for leader in self.leaders if leader.token == token]:
            self.leaders.remove(entry)
            del self._scores[bisect_left(self._scores, self._key(entry.score), key=self._key)]

    def rename(self, token: int, player: str) -> None:
        self.leaders = [
            entry._replace(player=player) if entry.token == token else entry
            for entry in self.leaders
        ]

    def _key(self, score: float) -> float:
        return self._order * score


class AddScore(NamedTuple):
    table: TableName
    entry: Entry


class RenameScore(NamedTuple):
    token: int
    player: str


class RemoveScore(NamedTuple):
    token: int


class CountPlay(NamedTuple):
    game: str


class Choose(NamedTuple):
    """Sets one field of `Choices`, or with None forgets it."""

    name: str
    value: object


class SaveGame(NamedTuple):
    """Keeps JSON data under a key, or with None forgets it."""

    key: str
    data: Any


@dataclass(frozen=True)
class ForgetChoices:
    pass


@dataclass(frozen=True)
class NewEvent:
    pass


Change = (
    AddScore | RenameScore | RemoveScore | CountPlay | Choose | SaveGame | ForgetChoices | NewEvent
)


@dataclass
class Records:
    """`event` counts the fairs or days that the board has run. `tables` are this event's only."""

    event: int = 1
    choices: Mapping[str, Any] = field(default_factory=dict)
    plays: dict[str, int] = field(default_factory=dict)
    saves: dict[str, Any] = field(default_factory=dict)
    tables: dict[TableName, Table] = field(default_factory=dict)

    def apply(self, change: Change) -> None:
        match change:
            case AddScore(name, entry):
                self.tables.setdefault(name, Table(name.lowest_wins)).add(entry)
            case RenameScore(token, player):
                for table in self.tables.values():
                    table.rename(token, player)
            case RemoveScore(token):
                for table in self.tables.values():
                    table.remove(token)
            case CountPlay(game):
                self.plays[game] = self.plays.get(game, 0) + 1
            case Choose(choice, value):
                choices = {**self.choices, choice: value}
                self.choices = {name: each for name, each in choices.items() if each is not None}
            case ForgetChoices():
                self.choices = {}
            case SaveGame(key, None):
                self.saves.pop(key, None)
            case SaveGame(key, data):
                self.saves[key] = data
            case NewEvent():
                # A game that was begun in the last event must not win this one.
                self.event, self.saves, self.tables = self.event + 1, {}, {}

    def kept(self) -> dict[str, Any]:
        """Return all but the tables, as the keys and JSON data of the file's `kept` table."""
        event = self.event if self.event > 1 else None
        stated = {"event": event, "choices": dict(self.choices), "plays": dict(self.plays)}
        saves = {f"{SAVED}{key}": data for key, data in self.saves.items()}
        return {key: value for key, value in stated.items() if value} | saves

    @classmethod
    def from_kept(cls, kept: Mapping[str, Any]) -> Self:
        """The inverse of `kept`. It raises ValueError for what `kept` could not have returned."""
        for key, value in kept.items():
            if not is_well_formed(key, value):
                raise ValueError(f"{key!r} makes no sense")
        saves = {
            key.removeprefix(SAVED): data for key, data in kept.items() if key.startswith(SAVED)
        }
        return cls(kept.get("event", 1), kept.get("choices", {}), {**kept.get("plays", {})}, saves)


def is_well_formed(key: object, value: object) -> bool:
    """Check one row of `kept`. A saved game may hold anything, since its own game checks it."""
    match key, value:
        case "event", _:
            return type(value) is int and 1 <= value < COUNT_LIMIT
        case "choices", dict():
            return True  # A choice that this version does not know is kept, and passed over.
        case "plays", dict(plays):
            return all(type(count) is int and 0 <= count < COUNT_LIMIT for count in plays.values())
        case _:
            return isinstance(key, str) and key not in ("choices", "plays")
