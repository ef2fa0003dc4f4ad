"""Keeps the menu's code, the player's name and the prizes' messages out of a report."""

import re
from collections.abc import Iterator
from typing import Any

from whackalight.errors import nearest
from whackalight.settings.schema import show
from whackalight.settings.text import printable

PRIVATE_KEYS = ("code", "player", "message")
OMITTED = "(omitted)"
# The log may quote settings that have since been changed, so errors are known by their form.
# The cure for a syntax error repeats the faulty line, and goes with it.
SYNTAX_ERROR = re.compile(r"(?m)(?:(?<=: )|^)[^:\n]*\(at (line \d+|end of document).*")
REFUSED_VALUE = re.compile(rf"\b({'|'.join(PRIVATE_KEYS)}) = (?:.*(?=: must )|.*)")


class Censor:
    def __init__(self) -> None:
        self._secrets: set[str] = set()

    def settings(self, value: Any) -> Any:
        """Return settings without their private values, which `text` omits from then on."""
        if isinstance(value, list):
            return [self.settings(each) for each in value]
        if not isinstance(value, dict):
            return value
        # A misspelt or misplaced key holds the same secret.
        private = [key for key in value if nearest(key, PRIVATE_KEYS, cutoff=0.7)]
        self._secrets.update(form for key in private for form in _forms(value[key]) if form)
        return {key: OMITTED if key in private else self.settings(value[key]) for key in value}

    def text(self, text: str) -> str:
        text = SYNTAX_ERROR.sub(r"a syntax error at \1.", text)
        text = REFUSED_VALUE.sub(rf"\1 = {OMITTED}", text)
        for secret in sorted(self._secrets, key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", OMITTED, text)
        return text


def _forms(value: object) -> Iterator[str]:
    """Yield the ways in which an error, or a game's own `print`, may write a value."""
    if isinstance(value, str):
        yield from (printable(value).strip(), show(value).strip('"'))
    else:
        yield show(value)
    if isinstance(value, list):
        yield str(tuple(value))
