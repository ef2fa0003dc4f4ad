"""A game's phases as a machine: which there are, which it is in, and the steps seen so far."""

from enum import Enum, StrEnum, auto
from inspect import getattr_static
from typing import Literal, NamedTuple, get_args, get_origin, get_type_hints

from whackalight.api.game import Game
from whackalight_sim.inspector.describe import describe, fields_of, is_a
from whackalight_sim.inspector.values import with_limited_work

MOST_PHASES = 12  # A game that counts in `phase` would have no end of them.
LONGEST_NAME = 24


class State(NamedTuple):
    """A phase's value. `words` are like `Lit(light=2, left=14)`."""

    name: str
    words: str
    fields: tuple[tuple[str, str], ...] = ()


def state_of(game: Game | type[Game]) -> State | None:
    """Return None for a game with no phases. A `phase` that is a property counts as none."""
    phase = getattr_static(game, "phase", None)
    return None if phase is None or is_a(phase, property) else _state(phase)


def _state(phase: object) -> State:
    words = describe(phase).strip("'") if is_a(phase, str) else describe(phase)
    if is_a(phase, (Enum, str, int, float, type)):
        return State(words[:LONGEST_NAME], words)
    fields = [(key, describe(each, LONGEST_NAME, key)) for key, each in fields_of(phase).items()]
    return State(type(phase).__name__, words, tuple(fields))


def declared_phases(kind: type[Game]) -> list[str]:
    """Return the names in the annotation of `phase`, which is a union, an enum or a Literal."""
    try:
        hint = with_limited_work(lambda: get_type_hints(kind)["phase"])
    except BaseException:  # An annotation in quotes is code, and may raise anything.
        return []
    if get_origin(hint) is Literal:
        return [_state(each).name for each in get_args(hint)]
    names = []
    for each in get_args(hint) or [hint]:
        if is_a(each, type) and issubclass(each, Enum):
            names += each._member_names_
        elif is_a(each, type) and each.__module__ != "builtins":
            names.append(each.__name__)
    return names


class Cause(StrEnum):
    TIME = auto()
    BUTTON = auto()


class Arrow(NamedTuple):
    source: str
    target: str
    causes: frozenset[Cause]


class Machine(NamedTuple):
    """`state` is None while the game is in none of its phases. `taken` is the latest arrow."""

    phases: tuple[str, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    state: State | None = None
    taken: Arrow | None = None

    def knowing(self, names: list[str]) -> "Machine":
        return self._replace(phases=tuple(dict.fromkeys((*self.phases, *names)))[:MOST_PHASES])

    def moved_to(self, state: State | None, cause: Cause) -> "Machine":
        """A change of a phase's fields is a step too, from that phase to itself."""
        if state == self.state:
            return self
        moved = self.knowing([state.name] if state else [])._replace(state=state, taken=None)
        if not (state and self.state and {state.name, self.state.name} <= set(moved.phases)):
            return moved
        ends = (self.state.name, state.name)
        causes = {arrow[:2]: arrow.causes for arrow in self.arrows}
        causes[ends] = causes.get(ends, frozenset()) | {cause}
        arrows = tuple(Arrow(*each, seen) for each, seen in causes.items())
        return moved._replace(arrows=arrows, taken=Arrow(*ends, frozenset({cause})))


def phases_beside(game: Game) -> list[str]:
    """Return the phases of a game that is on. One member of an enum gives away the others."""
    phase = getattr_static(game, "phase", None)
    members = getattr_static(type(phase), "_member_names_") if is_a(phase, Enum) else []
    return [*declared_phases(type(game)), *members]
