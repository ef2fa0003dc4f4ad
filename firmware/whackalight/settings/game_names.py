"""Works out which game a user means. They give a built-in name, or the path of a game's file."""

import os
import re
from pathlib import Path
from unicodedata import normalize

from whackalight.errors import suggest
from whackalight.games import BUILT_IN

# A game's name may have letters of any other script, and emoji. An accented Latin letter becomes _,
# since that is how its stored scores and its settings know the game.
NAME_LETTERS = "a-z0-9_\u0370-\u1dff\u1f00-\u1fff\u2600-\u2fff\u3001-\ud7ff\uf900-\U0010ffff"
# TOML makes each of these characters from a backslash and a letter.
AS_A_PATH = str.maketrans({"\b": "/b", "\f": "/f", "\n": "/n", "\r": "/r", "\t": "/t", "\\": "/"})


def resolve(game: str, folder: Path) -> str:
    """Return a built-in game's name or a file's whole path. Raise ValueError if it is neither."""
    if "\0" in game:
        raise ValueError("a game's name cannot hold the character \\u0000.")
    if game.lower().endswith(".py"):
        path = (folder / os.path.expanduser(game)).absolute()
        meant = game.translate(AS_A_PATH)
        if not os.path.lexists(path) and Path(meant) != Path(game):
            raise ValueError(f'a backslash cannot stand between folders. Write "{meant}".')
        return str(path)
    if game.lower() not in BUILT_IN:
        raise ValueError(f"{game} is no game. {suggest(game, BUILT_IN)} Your own ends in .py.")
    return game.lower()


def name_from(path: Path) -> str:
    """Return the name for a game whose class sets none. It comes from the file's name."""
    name = re.sub(f"[^{NAME_LETTERS}]", "_", path.stem.lower())
    whole_letters = normalize("NFC", path.stem.lower())  # A Mac may store a letter in two parts.
    return name if name.isascii() else re.sub(f"[^{NAME_LETTERS}]", "_", whole_letters)
