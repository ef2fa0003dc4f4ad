"""What the operator menu can change. Of a choice and its setting, the later change wins.

The names of these fields are stored in the score file, so they may be added to but never changed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, get_args

from whackalight.api.phrases import phrase
from whackalight.arcade.records import Choose


def switch(default: bool, label: str) -> bool:
    return field(default=default, metadata={"label": label})


@dataclass(frozen=True, kw_only=True)
class Switches:
    """Each line makes a key under [arcade], an option, a stored choice and a row of the menu."""

    sound: bool = switch(True, phrase("Sound"))
    attract: bool = switch(False, phrase("Idle show"))


@dataclass(frozen=True, kw_only=True)
class Choices(Switches):
    """These are more than on or off, so the menu makes their rows itself."""

    easy: bool = False
    short: bool = False
    left_out: Sequence[int] = ()
    hidden: Sequence[str] = ()


SWITCH_LABELS: dict[str, str] = {each.name: each.metadata["label"] for each in fields(Switches)}
CHOICE_TYPES = {each.name: each.type for each in fields(Choices)}
# These keys under [arcade] compete with the choices.
KEY_OF = {"easy": "difficulty", "hidden": "games", "left_out": "left_out"}
KEY_OF |= {name: name for name in SWITCH_LABELS}
SETTINGS_THEN = "settings"  # Those keys' last values are stored among the choices, under this name.


def is_choice(name: str, value: object) -> bool:
    """Say whether a value from the score file has the type of the choice with that name."""
    kind = CHOICE_TYPES.get(name)
    if item_types := get_args(kind):
        return isinstance(value, list) and all(type(each) in item_types for each in value)
    return type(value) is kind


def overruled(choices: Mapping[str, Any], stated: Mapping[str, Any]) -> list[Choose]:
    """Return the changes that forget each choice whose key was changed since it was made.

    `stated` is the [arcade] table as it is written, so writing out a default is a change too.
    """
    now = {key: stated[key] for key in KEY_OF.values() if key in stated}
    then = choices.get(SETTINGS_THEN)
    if not choices or then == now:
        return []
    before = then if isinstance(then, dict) else now
    stale = [name for name, key in KEY_OF.items() if before.get(key) != now.get(key)]
    return [*(Choose(name, None) for name in stale if name in choices), Choose(SETTINGS_THEN, now)]
