"""How scores are compared and written."""

from dataclasses import dataclass
from typing import NamedTuple

from whackalight.api.phrases import phrase


class Entry(NamedTuple):
    """A score in a table. The store knows it by its token."""

    player: str
    score: float
    token: int = 0

    @property
    def number(self) -> int:
        """Three digits, by which a winner who left no name is told from the others."""
        return 100 + self.token % 900

    @property
    def label(self) -> str:
        """The name, with the number unless the player has signed."""
        is_signed = len(self.player) <= 3 and self.player.isupper()
        return self.player if is_signed else f"{self.player} #{self.number}"


@dataclass(frozen=True)
class Scoring:
    """A game that is not `ranked` has no table and no best."""

    lowest_wins: bool = False
    unit: str = ""
    decimals: int = 0
    ranked: bool = True

    def text(self, score: float) -> str:
        number = phrase("{score:.{decimals}f}", score=float(score), decimals=self.decimals)
        unit = f" {self.unit}".rstrip()
        return phrase("{number}{unit}", number=number, unit=unit) if unit else number

    def beats(self, score: float, best: Entry | None) -> bool:
        """Where the highest wins, the first best has to beat nobody's 0."""
        if not self.ranked:
            return False
        if self.lowest_wins:
            return best is None or score < best.score
        return score > (best.score if best else 0)

    def best_line(self, best: Entry | None) -> str:
        if not self.ranked:
            return ""
        if best:
            return phrase("Best: {player} {score}", player=best.player, score=self.text(best.score))
        if self.lowest_wins:
            return phrase("Best: nobody")
        return phrase("Best: nobody {score}", score=self.text(0))
