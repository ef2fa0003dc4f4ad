"""Finds the line of a settings file that an error is about."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TABLE = re.compile(r"\s*(#[#\s]*)?(\[+\s*([\w.-]+)\s*\]+)\s*(#|$)")
_KEY = re.compile(r"([^#=]+)=")


class KeyLine(NamedTuple):
    """A line that opens a table or sets a key. `reward` counts from 1, and is 0 outside them.

    `unused` is the number and the text of the nearest heading above, if a # has switched it off.
    """

    number: int
    key: str
    reward: int
    text: str
    unused: tuple[int, str] | None


def key_lines(toml: str) -> Iterator[KeyLine]:
    """tomllib keeps no line numbers, and gives nothing at all for a file with one bad line."""
    table, rewards, unused = "", 0, None
    for number, line in enumerate(toml.split("\n"), 1):
        if heading := _TABLE.match(line):
            if unused := (number, heading[2]) if heading[1] else None:
                continue
            key = table = heading[3]
            rewards += table == "rewards"
        elif assignment := _KEY.match(line):
            key = f"{table}.{assignment[1].strip()}".lstrip(".")
        else:
            continue
        yield KeyLine(number, key, rewards if table == "rewards" else 0, line, unused)


def with_line(message: str, file: str, toml: str) -> str:
    """Put the line's number into a message that begins with this file and one of its keys."""
    place = re.match(rf"{re.escape(file)}(?:, reward (\d+))?: (\S*)", message)
    if not place:
        return message
    reward, key = int(place[1] or 0), place[2]
    lines = [each for each in key_lines(toml) if not reward or each.reward in (reward, 0)]
    # The best is the key's own line, then one inside it, and then its table's.
    candidates = [
        *(each for each in lines if each.key == key),
        *(each for each in lines if each.key.startswith(f"{key}.")),
        *(each for each in lines if key.startswith(f"{each.key}.")),
    ]
    if not candidates:
        return message
    line = candidates[0]
    problem, unknown, cure = message.removeprefix(file).partition(" is unknown. ")
    if line.unused and line.unused[1] in cure:
        cure = _remove_the_hash(line.unused)
    return f"{file}, line {line.number}{problem}{unknown}{cure}"


def why_twice(toml: str, number: int) -> str | None:
    """Return the cause and the cure, if this line repeats a heading or a key."""
    lines = [each for each in key_lines(toml) if each.number <= number]
    if not lines or (line := lines.pop()).number != number:
        return None
    for first in lines:
        if first.reward == line.reward and f"{first.key}.".startswith(f"{line.key}."):
            cure = "Keep only one of them."
            if _TABLE.match(line.text):
                cure = "Move the lines below this one up to there, and delete this one."
            elif line.unused and line.unused[0] > first.number:
                cure = _remove_the_hash(line.unused)
            return f"{line.key} is there already, on line {first.number}. {cure}"
    return None


def _remove_the_hash(heading: tuple[int, str]) -> str:
    return "Remove the # before {1} on line {0}.".format(*heading)
