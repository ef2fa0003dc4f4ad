"""Checks values against a dataclass of settings, and remembers where each came from."""

import json
import re
from collections.abc import Mapping
from dataclasses import fields, replace
from itertools import chain
from math import isfinite
from typing import Any, TypeVar

from whackalight.api.rules import Accepts
from whackalight.errors import InputError, nearest, suggest
from whackalight.settings.other_hardware import why_not_driven

Dataclass = TypeVar("Dataclass")
Known = Mapping[str, list[str]]  # The keys under each heading, like "[pins]". The top has "".
LONGEST_SHOWN = 70


class UserValues:
    """The values that a user gave, in layers. A later one overrides an earlier one."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self._origins: dict[str, str] = {}

    def add(self, values: Mapping[str, Any], origin: str) -> None:
        _merge(self.values, values)
        for name, value in values.items():
            self._origins[name] = origin
            if isinstance(value, dict):
                self._origins |= {f"{name}.{key}": origin for key in value}

    def has(self, key: str) -> bool:
        return key in self._origins

    def origin_of(self, key: str) -> str:
        return self._origins.get(key) or self._origins.get(key.partition(".")[0], "settings")

    def error(self, key: str, problem: str) -> InputError:
        plain = key.isprintable() and len(key) <= LONGEST_SHOWN
        return InputError(f"{self.origin_of(key)}: {key if plain else show(key)} {problem}")

    def _in_table(self, name: str) -> dict[str, Any]:
        values = self.values.get(name, {})
        if not isinstance(values, dict):
            advice = why_not_driven(name, show(values))
            cure = advice or f"Write [{name}] on a line, and its keys below."
            raise self.error(name, f"is a section. {cure}")
        return values

    def refuse_unknown(self, known: Known) -> None:
        for name, value in self.values.items():
            if f"[{name}]" in known:
                self.refuse_unknown_under(f"[{name}]", known)
            elif name not in known[""]:
                nearby = [*known[""], *(each[1:-1] for each in known if each.count("[") == 1)]
                raise self._unknown(name, value, nearby, known)

    def refuse_unknown_under(self, heading: str, known: Known) -> None:
        for key, value in self._in_table(name := heading.strip("[]")).items():
            if key not in known[heading]:
                raise self._unknown(f"{name}.{key}", value, known[heading], known)

    def _unknown(self, key: str, value: object, nearby: list[str], known: Known) -> InputError:
        if advice := why_not_driven(key, show(value)):
            return self.error(key, f"is unknown, so remove it. {advice}")
        word = key.rpartition(".")[2].lower()
        if isinstance(value, dict) and f"[{word}]" in known and word not in nearby:
            cure = (
                f'It goes above the first [section], or under [{word}] without "{word}." before it.'
            )
            return self.error(key, f"is unknown. {cure}")
        elsewhere = [] if isinstance(value, dict) else [*chain(*known.values())]
        # The same word under another heading is likelier than a slip, though both are offered.
        near = nearest(word, nearby)
        meant = word if word in elsewhere else near or nearest(word, elsewhere)
        if not meant or meant in nearby:
            return self.error(key, f"is unknown. {suggest(word, nearby)}")
        headings = [heading for heading in known if meant in known[heading]]
        places = (f"under {each}" if each else "above the first [section]" for each in headings)
        whole = f"{headings[0].strip('[]')}.{meant}".lstrip(".")
        cure = f"Did you mean {whole}? It goes {' or '.join(places)}."
        return self.error(key, f"is unknown. {cure}{f' Or did you mean {near}?' if near else ''}")

    def value(self, key: str, default: Any, accepts: Accepts) -> Any:
        table, _, name = key.rpartition(".")
        values = self._in_table(table) if table else self.values
        if name not in values:
            return default
        try:
            _refuse_curly_quotes(values[name])
            return _check(values[name], default, accepts)
        except ValueError as error:
            shown = show(values[name])
            advice = why_not_driven(key, shown) if table in ("pins", "display") else None
            raise self.error(key, f"= {shown}: {advice or error}") from None

    def table(self, name: str, defaults: Dataclass) -> Dataclass:
        """Return `defaults`, with the user's checked values from the table [name] put in."""
        rules: Any = defaults
        checked = {
            each.name: self.value(
                f"{name}.{each.name}",
                getattr(defaults, each.name),
                each.metadata.get("accepts", Accepts()),
            )
            for each in fields(rules)
        }
        try:
            table: Dataclass = replace(rules, **checked)
        except ValueError as error:
            raise self.error(name, f"cannot be used: {error}") from None
        return table


def keys_of(table: Any) -> list[str]:
    return [each.name for each in fields(table)]


def show(value: object) -> str:
    """Return the value as an error message quotes it."""
    text = json.dumps(value, default=str, ensure_ascii=False)
    return text if len(text) <= LONGEST_SHOWN else f"{text[: LONGEST_SHOWN - 3]}..."


def _merge(into: dict[str, Any], values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        if isinstance(value, dict):
            if not isinstance(into.get(key), dict):
                into[key] = {}
            _merge(into[key], value)
        else:
            into[key] = value


def _refuse_curly_quotes(value: Any) -> None:
    """Curly quotes round a comma make two items of a list into one, which TOML accepts."""
    if isinstance(value, list) and re.search(r"[\u201c-\u201e], *[\u201c-\u201e]", str(value)):
        raise ValueError('has curly quotes. Type each of them again as a plain one, like ".')


def _check(value: Any, default: Any, accepts: Accepts) -> Any:
    if accepts.parse:
        return accepts.parse(value)
    if accepts.choices:
        return _choice(value, accepts.choices)
    if isinstance(default, tuple):
        if not isinstance(value, list) or len(value) != len(default):
            raise ValueError(f"must be a list of {len(default)}, like {show(default)}.")
        return tuple(
            _check(item, usual, accepts) for item, usual in zip(value, default, strict=True)
        )
    if type(default) in (int, float):
        return number(value, accepts.low, accepts.high, whole=isinstance(default, int))
    if type(value) is not type(default):
        kinds = {bool: "true or false, without quotes", str: "text in quotes"}
        raise ValueError(f"must be {kinds.get(type(default), f'like {show(default)}')}.")
    return value


def _choice(value: Any, choices: tuple[object, ...]) -> object:
    for choice in choices:
        if type(choice) is type(value) and str(choice).lower() == str(value).strip().lower():
            return choice
    raise ValueError(f"must be one of {', '.join(map(show, choices))}.")


def number(value: Any, low: float | None, high: float | None, *, whole: bool = True) -> Any:
    fits = type(value) is int or (type(value) is float and not whole and isfinite(value))
    if not fits or (low is not None and value < low) or (high is not None and value > high):
        limits = (f" from {low}" if low is not None else "") + (
            f" to {high}" if high is not None else ""
        )
        quotes = ", without quotes" if isinstance(value, str) else ""
        raise ValueError(f"must be a {'whole ' if whole else ''}number{limits}{quotes}.")
    return value
