"""Reads a user's text file, and makes a user's text safe to show."""

import os
import re
import unicodedata
from pathlib import Path

from whackalight.errors import InputError

LONGEST_NAME = 256


def _advice_on(path: Path) -> str:
    if os.path.lexists(f"{path}.txt") and not os.path.lexists(path):
        return f"Your editor saved it as {path.name}.txt. Rename it, without the .txt."
    return "Check the path and who may read it."


def read_text(path: Path, limit: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. {_advice_on(path)}") from None
    if len(data) > limit:
        raise InputError(
            f"{path}: larger than the limit of {limit // 1024:,} KiB. Is it the right file?"
        )
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not UTF-8 text. Save it as UTF-8.") from None
    if "\0" in text:
        raise InputError(f"{path}: not UTF-8 text. Save it as UTF-8.")
    if text.startswith("{\\rtf"):
        raise InputError(
            f"{path}: rich text. Save it as plain text: in TextEdit, Format > Make Plain Text."
        )
    return re.sub("\r\n?", "\n", text)


def printable(text: str) -> str:
    """Drop control characters, so that text can do nothing to a terminal or a recording."""
    spaced = re.sub(r"[\t\n\r\u2028\u2029]", " ", text)
    return "".join(each for each in spaced if unicodedata.category(each) not in ("Cc", "Cs"))


def one_line(value: object, example: str, longest: int, reason: str = "") -> str:
    """Return a setting's text without control characters, or raise ValueError with the cure."""
    if not isinstance(value, str):
        raise ValueError(f'must be text. Put it in quotes, like "{example}".')
    text = printable(value).strip()
    if not 1 <= len(text) <= longest:
        raise ValueError(f"must have 1 to {longest} characters{reason}.")
    return text


def player_name(value: object) -> str:
    return one_line(value, "Ann", LONGEST_NAME)
