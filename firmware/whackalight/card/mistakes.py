"""Finds the file and the line that an error is about, which is all that the sign has room for."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from whackalight.arcade.options import Mistake
from whackalight.errors import InputError
from whackalight.settings.load import LARGEST_FILE
from whackalight.settings.syntax import line_of_error
from whackalight.settings.text import read_text

# Every message about a file begins with its place. One about a setting goes on with the key.
_PLACE = re.compile(
    r"(?P<file>/[^:]+?|.+?\.\w+)(, line (?P<line>\d+))?(, reward (?P<reward>\d+))?: (?P<key>\S*)"
)
_TABLE = re.compile(r"\s*\[+\s*([\w.-]+)\s*\]+\s*(#|$)")
_KEY = re.compile(r"\s*([^#=]+?)\s*=")


class KeyLine(NamedTuple):
    """A line that opens a table or sets a key. `reward` counts from 1, and is 0 outside them."""

    number: int
    key: str
    reward: int
    text: str


def key_lines(path: Path) -> Iterator[KeyLine]:
    """tomllib keeps no line numbers, and gives nothing at all for a file with one bad line."""
    table, rewards = "", 0
    for number, line in enumerate(_text_of(path).split("\n"), 1):
        if header := _TABLE.match(line):
            key = table = header[1]
            rewards += table == "rewards"
        elif assignment := _KEY.match(line):
            key = f"{table}.{assignment[1]}".lstrip(".")
        else:
            continue
        yield KeyLine(number, key, rewards if table == "rewards" else 0, line)


def mistake_of(error: InputError, suspect: Path) -> Mistake:
    """`suspect` is the file to name if the error names none."""
    text = str(error)
    place = _PLACE.match(text)
    if not place:
        return Mistake(suspect.name, 0, text)
    file = Path(place["file"])
    line = int(place["line"] or 0)
    if not line and file.suffix == ".toml":
        line = _line_of_key(file, place["key"], int(place["reward"] or 0))
        if line:
            text = text.replace(place["file"], f"{file}, line {line}", 1)
        else:
            line = line_of_error(_text_of(file), error)
    return Mistake(file.name, line, text)


def _line_of_key(path: Path, key: str, reward: int) -> int:
    """Return the key's own line, or else one inside it, or else its table's."""
    lines = [each for each in key_lines(path) if not reward or each.reward in (reward, 0)]
    candidates = [
        *(each for each in lines if each.key == key),
        *(each for each in lines if each.key.startswith(f"{key}.")),
        *(each for each in lines if key.startswith(f"{each.key}.")),
    ]
    return candidates[0].number if candidates else 0


def _text_of(path: Path) -> str:
    try:
        return read_text(path, LARGEST_FILE)
    except InputError:
        return ""
