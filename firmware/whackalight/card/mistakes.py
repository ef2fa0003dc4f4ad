"""Finds the file and the line that an error is about, which is all that the sign has room for."""

import re
from pathlib import Path

from whackalight.arcade.options import Mistake
from whackalight.errors import InputError
from whackalight.settings.lines import with_line
from whackalight.settings.load import LARGEST_FILE
from whackalight.settings.syntax import line_of_error
from whackalight.settings.text import read_text

# Every message about a file begins with its place.
_PLACE = re.compile(r"(?P<file>/[^:]+?|.+?\.\w+)(, line (?P<line>\d+))?(, reward \d+)?: ")


def mistake_of(error: InputError, suspect: Path) -> Mistake:
    """`suspect` is the file to name if the error names none."""
    text = with_line(str(error), str(suspect), text_of(suspect))
    if not (place := _PLACE.match(text)):
        return Mistake(suspect.name, 0, text)
    file = Path(place["file"])
    return Mistake(file.name, int(place["line"] or line_of_error(text_of(file), error)), text)


def text_of(path: Path) -> str:
    try:
        return read_text(path, LARGEST_FILE)
    except InputError:
        return ""
