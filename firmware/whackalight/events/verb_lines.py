"""Verbs as they are typed, one to a line."""

from whackalight.errors import suggest
from whackalight.settings.text import printable

VERBS = {
    "play": "play [GAME]",
    "end": "end",
    "say": "say TEXT",
    "suspend": "suspend TEXT",
    "resume": "resume",
    "give": "give NUMBER",
    "difficulty": "difficulty normal|easy",
}
LONGEST_LINE = 1024  # bytes
LONGEST_TEXT = 60


def text_to_show(text: object) -> str:
    shown = printable(text[:LONGEST_LINE]).strip() if isinstance(text, str) else ""
    if not 1 <= len(shown) <= LONGEST_TEXT:
        raise ValueError(f'Give text of 1 to {LONGEST_TEXT} characters, like "Try again".')
    return shown


def parse(line: str) -> tuple[str, list[str | int]]:
    """Return a verb and its arguments, or raise ValueError."""
    name, rest = (*line.strip().split(maxsplit=1), "", "")[:2]
    name = name.lower()
    if name not in VERBS:
        raise ValueError(f"{name!r} is no verb. {suggest(name, VERBS)}")
    if name in ("say", "suspend"):
        return name, [text_to_show(rest)]
    if name == "give" and rest.isdecimal():
        return name, [int(rest)]
    if name in ("play", "difficulty") and rest:
        return name, [rest]
    if name in ("play", "end", "resume") and not rest:
        return name, []
    raise ValueError(f"Write it as: {VERBS[name]}")
