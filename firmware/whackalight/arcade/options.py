"""How a board is run: the settings that the core needs, with the operator's choices on top."""

import json
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any, NamedTuple, Self, cast

from whackalight.api.game import Game
from whackalight.api.grid import SMALL_GRID, START, Grid
from whackalight.api.rules import flatten
from whackalight.arcade.choices import Choices, is_choice
from whackalight.arcade.rewards import Reward, earned
from whackalight.arcade.setup import Setup, part_of

UNNAMED = "Player"  # This name is stored with scores, so it is never translated.
MANUALS_CODE = (2, 8, 4, 6)  # Anyone can look this one up, so it counts as no code.
# Score files hold tables of people's own games with these names, so the built-in ones' are marked.
SHARED_NAMES = ("duel", "memory")
BUILT_IN_MARK = "built-in"
MOST_LEFT_OUT = 2
FEWEST_CELLS = 3  # The operator menu needs up, select and down.


class Mistake(NamedTuple):
    """A file on the card that the board plays without. `line` is 0 if no one line is to blame."""

    file: str
    line: int
    text: str


@dataclass(frozen=True)
class ListedGame:
    """A game as this board plays it. `source` is its built-in name or its file's path.

    `stated` names the rules that the owner wrote down, even if at their defaults.
    """

    kind: type[Game]
    source: str
    rules: Any
    grid: Grid
    stated: Collection[str] = ()

    @property
    def name(self) -> str:
        return self.kind.name

    @property
    def built_in(self) -> bool:
        return self.source == self.name

    @cached_property
    def changed_rules(self) -> str:
        """What differs from the game's defaults, which keeps unlike scores and saves apart.

        This text is stored. Changing a default would therefore merge unlike scores, unless a
        migration rewrote it.
        """
        usual, size = flatten(self.kind.rules), self.grid.size
        changes = [
            f"{key}={json.dumps(value, separators=(',', ':'))}"
            for key, value in sorted(flatten(self.rules).items())
            if value != usual.get(key)
        ]
        marks = [BUILT_IN_MARK] if self.built_in and self.name in SHARED_NAMES else []
        marks += [] if self.grid == SMALL_GRID else [f"{size}x{size}"]
        return " ".join([*marks, *changes])

    @property
    def save_key(self) -> str:
        return f"{self.name} {self.changed_rules}".rstrip()

    def fits(self, buttons: Set[int]) -> bool:
        """Say whether the game can be played with only these buttons."""
        return self.kind.playable_with(self.rules, self.grid, buttons)

    def made_easy(self) -> Self:
        """The owner's rules stay, since a prize may rest on them."""
        changes = {name: each for name, each in self.kind.easy.items() if name not in self.stated}
        try:
            rules = replace(self.rules, **changes)
            self.kind.check_rules(rules, self.grid)
        except Exception:  # A game's own rules may refuse its easy level with these settings.
            return self
        return replace(self, rules=rules)

    @property
    def best_possible(self) -> float | None:
        """No play can beat this score. It is None for a built-in game that has only a winner."""
        if limit := getattr(self.kind, "best_possible", None):
            return cast("float | None", limit(self.rules))
        return -inf if self.kind.scoring.lowest_wins else inf

    def winnable(self, rewards: Sequence[Reward]) -> list[Reward]:
        """Return the rewards that some play of this game would earn."""
        scoring = self.kind.scoring

        def can_be_won(reward: Reward) -> bool:
            just_enough = earned(rewards, self.name, reward.target(scoring), scoring)
            is_given = any(each is reward for each in just_enough)
            return is_given and reward.is_reached_by(self.best_possible, scoring)

        return list(filter(can_be_won, rewards))

    @property
    def short_limits(self) -> Mapping[str, int]:
        """The most that each rule may be in a short game. Only a long built-in game has any."""
        return getattr(self.kind, "short", {})

    def made_short(self) -> Self:
        rules, limits = self.rules, self.short_limits
        cuts = {name: min(most, getattr(rules, name)) for name, most in limits.items()}
        return replace(self, rules=replace(rules, **cuts)) if cuts else self


@dataclass(frozen=True, kw_only=True)
class Options(Choices, Setup):
    has_start_lamp: bool
    has_sign: bool
    press_time: int
    release_time: int
    games: Sequence[ListedGame]
    player: str
    game_is_fixed: bool  # One game was named on the command line, so the buttons choose none.
    initials: bool
    code: Sequence[int]
    rewards: Sequence[Reward] = ()
    ranked: bool = True
    refereed: bool = True  # If not, a script's game starts, ends and counts just as it says.
    blocked_initials: Collection[str] = ()
    mistakes: Sequence[Mistake] = ()
    card_is_refused: bool = False  # The games may not be those that the prizes were set for.
    stated: Mapping[str, Any] = field(default_factory=dict, compare=False)  # [arcade], as written.

    @cached_property
    def setup(self) -> Setup:
        """The part that anyone may see."""
        return Setup(**part_of(self, Setup))

    def for_bot(self, name: str | None) -> Self:
        """A bot's scores enter no table."""
        return replace(self, player=name or "Bot", ranked=False)

    def with_choices(self, choices: Mapping[str, Any]) -> Self:
        """Return these options with the operator menu's choices on top."""
        # The card may come from a later version, or from another board.
        known = {name: value for name, value in choices.items() if is_choice(name, value)}
        chosen = replace(self, **known)
        left_out = [each for each in chosen.left_out if self._has(each)]
        left_out = left_out if self.can_do_without(left_out) else list(self.left_out)
        games = [game.made_easy() if chosen.easy else game for game in self.games]
        games = [game.made_short() if chosen.short else game for game in games]
        return replace(chosen, games=games, left_out=left_out)

    def _has(self, button: int) -> bool:
        return button in (START, *self.grid.cells) and button not in self.absent

    def can_do_without(self, buttons: Collection[int]) -> bool:
        """Say whether the operator may leave these buttons out, and still work the menu."""
        cells = set(filter(self._has, buttons)) - {START}
        if cells <= set(self.left_out):
            return True
        return len(cells) <= MOST_LEFT_OUT and len(set(self.menu_cells) - cells) >= FEWEST_CELLS

    @property
    def menu_cells(self) -> list[int]:
        """The board's numbers of the cells that it has in its top-left 3x3."""
        cells = (SMALL_GRID.onto(self.grid, cell) for cell in SMALL_GRID.cells)
        return [cell for cell in cells if cell and cell not in self.absent]

    @property
    def code_buttons(self) -> list[int]:
        """The operator's code, as this board numbers its buttons."""
        return self._buttons_for(self.code)

    @property
    def has_own_code(self) -> bool:
        return self.code_buttons != self._buttons_for(MANUALS_CODE)

    def _buttons_for(self, code: Sequence[int]) -> list[int]:
        """Where a code has a cell that the board lacks, the board's next cell takes its place."""
        cells, places = self.menu_cells, (SMALL_GRID.onto(self.grid, digit) for digit in code)
        return [
            next((cell for cell in cells if cell >= (place or 0)), cells[0]) for place in places
        ]

    @property
    def switched_on(self) -> Sequence[ListedGame]:
        return [game for game in self.games if game.name not in self.hidden] or self.games

    @cached_property
    def on_offer(self) -> Sequence[ListedGame]:
        """The games that are switched on, and that this board has the buttons for."""

        def present(grid: Grid) -> set[int]:
            buttons = (START, *grid.cells)
            return {each for each in buttons if grid.onto(self.grid, each) not in self.absent}

        games = self.switched_on
        return [game for game in games if game.fits(present(game.grid))] or games
