"""What describes a board to whoever shows it. It travels whole in every scene, as `scene.setup`.

Anyone on the Pi may listen to the TV's feed, so nothing secret belongs here.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from whackalight.api.grid import SMALL_GRID, Grid
from whackalight.api.rules import setting
from whackalight.arcade.choices import Switches
from whackalight.arcade.language import ENGLISH, Language


@dataclass(frozen=True, kw_only=True)
class PublicKeys(Switches):
    """Each line makes a key under [arcade], which the screens, the sign and the TV can all read."""

    rest_minutes: int = setting(30, 0, 24 * 60)  # With 0, the screens never rest.
    flash: bool = True  # If not, the lamps stay dark in a phase called Flash.


@dataclass(frozen=True, kw_only=True)
class Setup(PublicKeys):
    grid: Grid = SMALL_GRID
    absent: frozenset[int] = frozenset()  # The board was built without these buttons.
    language: Language = ENGLISH
    title: str = ""  # This is the event's name, if it has one.
    easy: bool = False

    @cached_property
    def cells(self) -> tuple[int, ...]:
        return tuple(cell for cell in self.grid.cells if cell not in self.absent)


USUAL_SETUP = Setup()


def part_of(whole: object, kind: type[PublicKeys]) -> dict[str, Any]:
    """Return the values of the fields that `whole` has from `kind`."""
    return {each.name: getattr(whole, each.name) for each in fields(kind)}
