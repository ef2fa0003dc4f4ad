"""Puts any value into one line of words. It runs none of a game's code, not even a `__repr__`."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from itertools import islice
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from whackalight.api.timers import MILLISECOND, SECOND, Cooldown, Interval, Timer

LONGEST = 400
DEEPEST = 5
MOST_BITS = 256  # Python is slow to write out a huge number, or refuses to.
BRACKETS: dict[Any, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
# Each timer has a part that moves and a whole, both in nanoseconds.
TIMERS = {
    Timer: ("elapsed", "duration"),
    Interval: ("banked", "period"),
    Cooldown: ("remaining", "duration"),
}
# A time is a plain int, so only its name tells it from a big score.
TIME_WORDS = {"time", "at", "since", "until", "began", "started", "deadline", "delay", "wait"}


def describe(value: object, longest: int = LONGEST, name: str = "") -> str:
    words = ""
    with suppress(RuntimeError):  # A thread of the game's own may change a dict as it is read.
        for piece in _pieces(value, DEEPEST, name):
            words += piece
            if len(words) > longest:
                words = f"{words[: longest - 1]}…"
                break
    return "".join(letter if letter.isprintable() else "?" for letter in words)


def is_a(value: object, kind: Any) -> bool:
    """Unlike `isinstance`, this never asks the value for its `__class__`."""
    return issubclass(type(value), kind)


def fields_of(value: Any) -> dict[str, object]:
    """Return what an object stores under public names, in slots, a dict or a named tuple."""
    found: dict[Any, object] = {}
    for kind in reversed(type(value).__mro__):
        names = vars(kind).get("_fields")
        if is_a(value, tuple) and type(names) is tuple:
            found.update(zip(names, tuple.__iter__(value), strict=False))
        for name, place in list(vars(kind).items()):
            if name == "__dict__" and type(place) is GetSetDescriptorType:
                found.update(place.__get__(value))
            elif type(place) is MemberDescriptorType and not name.startswith("_"):
                try:
                    found[name] = place.__get__(value)
                except AttributeError:  # The slot is empty.
                    continue
    return {name: each for name, each in found.items() if type(name) is str and name[:1] != "_"}


def _is_a_time(value: object, name: str) -> bool:
    is_long_enough = type(value) is int and MILLISECOND <= value < 2**63
    return is_long_enough and not TIME_WORDS.isdisjoint(name.split("_"))


def _pieces(value: Any, depth: int, name: str) -> Iterator[str]:
    if _is_a_time(value, name):
        yield f"{round(value / SECOND, 3)} s"
    elif (words := _simple(value)) is not None:
        yield words
    elif not depth:
        yield "…"
    elif is_a(value, dict):
        pairs = islice(dict.items(value), LONGEST)
        yield from _listed("{}", ((f"{_simple(key) or '…'}: ", each) for key, each in pairs), depth)
    elif fields := fields_of(value):
        yield type(value).__name__
        yield from _listed("()", ((f"{name}=", each) for name, each in fields.items()), depth)
    elif kind := next((kind for kind in BRACKETS if is_a(value, kind)), None):
        items = list(islice(kind.__iter__(value), LONGEST))
        if kind in (set, frozenset):  # A set's order changes between runs of Python.
            items.sort(key=lambda item: (len(words := _simple(item) or ""), words))
        yield from _listed(BRACKETS[kind], (("", item) for item in items), depth)
    else:
        yield type(value).__name__


def _listed(brackets: str, items: Iterable[tuple[str, object]], depth: int) -> Iterator[str]:
    yield brackets[0]
    for place, (label, item) in enumerate(items):
        yield f", {label}" if place else label
        yield from _pieces(item, depth - 1, label.removesuffix("="))
    yield brackets[1]


def _simple(value: Any) -> str | None:
    """Return the words for a value that needs no looking into, or else None."""
    if value is None or is_a(value, bool):
        return repr(value)
    if is_a(value, Enum):
        return str(object.__getattribute__(value, "_name_"))
    if is_a(value, int):
        return int.__repr__(value) if int.bit_length(value) <= MOST_BITS else "a huge number"
    if is_a(value, float):
        return repr(float.__round__(value, 4))
    if is_a(value, str):
        return repr(str.__getitem__(value, slice(LONGEST)))
    if is_a(value, range):
        return f"range({_simple(value.start)}, {_simple(value.stop)}{_stride(value)})"
    if is_a(value, (type, FunctionType)):
        return str(value.__name__)
    if is_a(value, MethodType):
        return _simple(value.__func__) or "method"
    return "module" if is_a(value, ModuleType) else _timer(value)


def _stride(numbers: range) -> str:
    return "" if numbers.step == 1 else f", {_simple(numbers.step)}"


def _timer(value: object) -> str | None:
    names = next((names for kind, names in TIMERS.items() if type(value) is kind), ())
    times: list[Any] = [fields_of(value).get(name) for name in names]
    if times and all(type(time) is int and time.bit_length() <= MOST_BITS for time in times):
        return f"{times[0] / SECOND:.2f} of {times[1] / SECOND:.3g} s"
    return None
