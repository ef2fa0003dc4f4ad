"""Expected failures. Each message gives the cause and the cure, and is shown with no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches

PAUSE_SERVICE = (
    "If it is the service, pause it with: sudo systemctl stop whackalight "
    "(and resume with: sudo systemctl start whackalight)"
)


class BoardError(Exception):
    """A failure that the user can mend, such as a busy pin or a full disk."""

    exit_status = 1

    def __str__(self) -> str:
        """Escape control characters, since a quoted file could send commands to the terminal."""
        return "".join(
            each if each.isprintable() or each == "\n" else each.encode("unicode_escape").decode()
            for each in super().__str__()
        )


class InputError(BoardError):
    """A bad option, setting or script."""

    exit_status = 2


def nearest(word: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    """Return the known word that this one is a slip for: in its case, its order or a letter."""
    names, word = {name.lower(): name for name in sorted(known)}, word.lower()
    swapped = [name for name in names if sorted(name) == sorted(word)]
    near = [*get_close_matches(word, names, n=1, cutoff=cutoff), *swapped]
    return names[near[0]] if near else None


def suggest(word: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest known word."""
    names = list(known)
    if near := nearest(word, names, cutoff=0.6):
        return f"Did you mean {near}?"
    return f"Use one of: {', '.join(names)}." if names else "Remove it."
