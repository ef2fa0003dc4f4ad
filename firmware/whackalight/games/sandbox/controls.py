"""Which button pushes whose box which way, and the pushes that the held buttons add up to.

In the settings, one binding is 4 = "1 left".
"""

import re
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from whackalight import Grid
from whackalight.games.sandbox.arena import Push

MOST_BOXES = 4
# A pressed button's lamp stays dark for this many steps, which is over a third of a second.
# So drumming on it cannot make three flashes a second.
SHORTEST_DARK = 11
DIRECTIONS = {
    "up": Push(0, -1),
    "down": Push(0, 1),
    "left": Push(-1, 0),
    "right": Push(1, 0),
    "up-left": Push(-1, -1),
    "up-right": Push(1, -1),
    "down-left": Push(-1, 1),
    "down-right": Push(1, 1),
}
WAYS = ("up", "down", "left", "right")
ARROWS = dict(zip("↑↓←→↖↗↙↘", DIRECTIONS, strict=True))

# The usual tables, by the board's size and the number of players. A slash ends a row of buttons.
LAYOUTS = {
    (3, 1): "1↖ 1↑ 1↗ / 1← .. 1→ / 1↙ 1↓ 1↘",
    (3, 2): "1↑ 1→ 2↑ / 1← .. 2→ / 1↓ 2← 2↓",
    (4, 1): "1↖ 1↑ 1↑ 1↗ / 1← .. .. 1→ / 1← .. .. 1→ / 1↙ 1↓ 1↓ 1↘",
    (4, 2): "1↑ 1↑ 2↑ 2↑ / 1← 1→ 2← 2→ / 1← 1→ 2← 2→ / 1↓ 1↓ 2↓ 2↓",
    (4, 3): "1↖ 1↗ 2↖ 2↗ / 1↙ 1↘ 2↙ 2↘ / .. 3↖ 3↗ .. / .. 3↙ 3↘ ..",
    (4, 4): "1↖ 1↗ 2↖ 2↗ / 1↙ 1↘ 2↙ 2↘ / 3↖ 3↗ 4↖ 4↗ / 3↙ 3↘ 4↙ 4↘",
}


class Binding(NamedTuple):
    player: int
    direction: str

    @property
    def push(self) -> Push:
        return DIRECTIONS[self.direction]


def parse_table(value: object) -> dict[str, str]:
    """Check a table from the settings, and return it in its standard spelling."""
    if not isinstance(value, Mapping):
        raise ValueError('is a section. Write [sandbox.bindings], and lines like 4 = "1 left".')
    bindings = {_button(key): _binding(key, text) for key, text in value.items()}
    _check_players(bindings)
    return {str(key): f"{each.player} {each.direction}" for key, each in sorted(bindings.items())}


def bindings_for(table: Mapping[str, str], players: int, grid: Grid) -> dict[int, Binding]:
    """Return the table's bindings by button, or if it is empty the usual ones for `players`."""
    if not table:
        return _usual(players, grid)
    bindings = {int(key): _binding(key, text) for key, text in table.items()}
    if max(bindings) not in grid.cells:
        raise ValueError(
            f"its bindings use button {max(bindings)}, and this board has {len(grid.cells)}. "
            "Bind another button, or set grid = 4."
        )
    return bindings


def count_players(bindings: Mapping[int, Binding]) -> int:
    return max((binding.player for binding in bindings.values()), default=0)


def can_steer(bindings: Mapping[int, Binding], buttons: Set[int]) -> bool:
    """Say whether every player can go every way with only these buttons."""
    working = [binding for button, binding in bindings.items() if button in buttons]
    return all(
        any(each.player == player and way in each.direction for each in working)
        for player in range(1, count_players(bindings) + 1)
        for way in WAYS
    )


def _usual(players: int, grid: Grid) -> dict[int, Binding]:
    if (grid.size, players) not in LAYOUTS:
        raise ValueError(f"{players} players need a 4x4 board. Set players = 2, or grid = 4.")
    marks = LAYOUTS[grid.size, players].replace("/", "").split()
    return {
        button: Binding(int(mark[0]), ARROWS[mark[1]])
        for button, mark in zip(grid.cells, marks, strict=True)
        if mark != ".."
    }


def _button(key: object) -> int:
    if not re.fullmatch(r"[1-9]|1[0-6]", str(key)):
        raise ValueError(f"{key} is no grid button. Use 1 to 9, or 1 to 16 on a 4x4 board.")
    return int(str(key))


def _binding(button: object, text: object) -> Binding:
    words = re.findall(r"[^\s_-]+", text.lower()) if isinstance(text, str) else []
    if len(words) < 2 or not re.fullmatch(f"[1-{MOST_BOXES}]", words[0]):
        raise ValueError(
            f'button {button} needs a player from 1 to {MOST_BOXES} and a direction, like "1 left".'
        )
    direction = "-".join(words[1:])
    if direction not in DIRECTIONS:
        raise ValueError(
            f'button {button} goes "{direction}", which is no direction. '
            f"Use one of: {', '.join(DIRECTIONS)}."
        )
    return Binding(int(words[0]), direction)


def _check_players(bindings: Mapping[int, Binding]) -> None:
    for player in range(1, count_players(bindings) + 1):
        directions = [each.direction for each in bindings.values() if each.player == player]
        if not directions:
            raise ValueError(f"player {player} has no buttons. Number the players from 1, in turn.")
        for way in WAYS:
            if not any(way in direction for direction in directions):
                raise ValueError(
                    f'player {player} cannot go {way}. Bind a button to "{player} {way}". '
                    "The section replaces the usual layout, so it lists every button in use."
                )


class Steering:
    """Turns held buttons into pushes. A steering button's lamp is lit unless it is held."""

    def __init__(self, bindings: Mapping[int, Binding]) -> None:
        self.bindings = bindings
        self._held: set[int] = set()
        # Buttons pressed since the last step push too, so that even the shortest tap counts.
        self._pressed: set[int] = set()
        self._dark_for: dict[int, int] = {}  # Each dark lamp stays so for this many more steps.

    def press(self, button: int) -> None:
        if button in self.bindings:
            self._held.add(button)
            self._pressed.add(button)
            self._dark_for.setdefault(button, SHORTEST_DARK + 1)

    def release(self, button: int) -> None:
        self._held.discard(button)
        if self._dark_for.get(button) == 0:
            del self._dark_for[button]

    def push(self, player: int) -> Push:
        """Opposite buttons cancel, and two that agree push no harder than one."""
        active = (self.bindings[button] for button in self._held | self._pressed)
        pushes = [binding.push for binding in active if binding.player == player]
        return Push(sum({push.x for push in pushes}), sum({push.y for push in pushes}))

    def step(self) -> None:
        """End a step. Call this after reading every player's push."""
        self._pressed.clear()
        self._dark_for = {
            button: max(steps - 1, 0)
            for button, steps in self._dark_for.items()
            if steps > 1 or button in self._held
        }

    def lamps(self, usable: Iterable[int]) -> list[int]:
        return [cell for cell in usable if cell in self.bindings and cell not in self._dark_for]
