"""What a good enough game earns: a message, a pin switched on for a while, or both."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from whackalight.api.phrases import phrase
from whackalight.api.scoring import Scoring
from whackalight.api.timers import SECOND

LONGEST_SECONDS = 60


class SwitchReward(NamedTuple):
    """This effect asks for a reward's pin to be switched on for `duration`."""

    pin: int
    duration: int


@dataclass(frozen=True)
class Reward:
    """`active_low` is None if the owner must state it and has not. The pin is then left alone."""

    game: str | None = None
    score: float | None = None
    message: str | None = None
    pin: int | None = None
    seconds: float = 3
    active_low: bool | None = False
    group: str | None = None
    public: bool = False

    def is_for(self, game: str, scoring: Scoring) -> bool:
        """A reward that names no game is for all those that have a table."""
        return self.game == game or (self.game is None and scoring.ranked)

    def is_reached_by(self, score: float | None, scoring: Scoring) -> bool:
        """A score counts as the sign shows it, so that 20.00 s never misses a target of 20."""
        if self.score is None or score is None:
            return self.score is None
        shown = round(score, scoring.decimals)
        return shown <= self.score if scoring.lowest_wins else shown >= self.score

    def hardness(self, scoring: Scoring) -> float:
        if self.score is None:
            return -inf
        return -self.score if scoring.lowest_wins else self.score

    def target(self, scoring: Scoring) -> float | None:
        """Return the worst score that earns this, of those that the game can show."""
        if self.score is None:
            return None
        nearest = round(self.score, scoring.decimals)
        if not self.is_reached_by(nearest, scoring):
            nearest += (-1 if scoring.lowest_wins else 1) / 10**scoring.decimals
        return nearest

    def goal(self, scoring: Scoring) -> str:
        if (target := self.target(scoring)) is None:
            return phrase("Any score")
        if scoring.lowest_wins:
            return phrase("{score} or less", score=scoring.text(target))
        return phrase("{score} or more", score=scoring.text(target))

    def for_the_queue(self, has_sign: bool) -> str:
        """A message may be a door's code, so the TV gets it only if asked, or if it is alone."""
        if self.message and (self.public or not has_sign):
            return self.message
        return phrase("You win a prize!")

    @property
    def switch(self) -> SwitchReward | None:
        if self.pin is None or self.active_low is None:
            return None
        return SwitchReward(self.pin, round(self.seconds * SECOND))


def pins_in_doubt(rewards: Iterable[Reward]) -> list[int]:
    """Return the pins that are left alone, because nobody has said at which level they are off."""
    return sorted({each.pin for each in rewards if each.pin is not None and not each.switch})


def earned(
    rewards: Iterable[Reward], game: str, score: float | None, scoring: Scoring
) -> list[Reward]:
    """Return what a score earns, or with None a win. A group gives only its hardest reward."""
    reached = [
        each
        for each in rewards
        if each.is_for(game, scoring) and each.is_reached_by(score, scoring)
    ]

    def best_of(group: str) -> Reward:
        rivals = (each for each in reached if each.group == group)
        return max(rivals, key=lambda each: each.hardness(scoring))  # A tie goes to the first.

    return [each for each in reached if each.group is None or each is best_of(each.group)]


def missed_by(rewards: Iterable[Reward], score: float, scoring: Scoring) -> str:
    """Say how far a score is from the nearest of these that it does not reach, if there is one."""
    missed = [each.target(scoring) for each in rewards if not each.is_reached_by(score, scoring)]
    gaps = [abs(target - round(score, scoring.decimals)) for target in missed if target is not None]
    return scoring.text(min(gaps)) if gaps else ""
