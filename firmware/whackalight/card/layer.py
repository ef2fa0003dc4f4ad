"""Reads the card's settings.toml, as Notepad or TextEdit left it."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from whackalight import places
from whackalight.arcade.options import MANUALS_CODE
from whackalight.errors import InputError
from whackalight.settings.load import HARDWARE_KEYS, LARGEST_FILE, Layer, text_layer
from whackalight.settings.syntax import is_toml
from whackalight.settings.text import read_text

# TextEdit and word processors put these in place of what was typed. An apostrophe is mended last.
QUOTES = str.maketrans("\u201c\u201d\u201e\u00ab\u00bb\u00a0\u202f", '"""""  ')
TYPOGRAPHY = (QUOTES, QUOTES | str.maketrans("\u2018\u2019\u201a", "'''"))
# A line may stand alone, or be the start, the middle or the end of a list.
PLACES_OF_A_LINE = ("{}", "{}\n]", "a = [{}\n]", "a = [{}")


def card_layer(path: Path) -> Layer:
    text = read_text(path, LARGEST_FILE)
    if not is_toml(text):
        text = "\n".join(map(_with_plain_quotes, text.split("\n")))
    layer = text_layer(text, path)
    arcade = layer.values.get("arcade")
    if isinstance(arcade, dict) and arcade.get("code") == list(MANUALS_CODE):
        del arcade["code"]  # The board's own code stays in force.
    return layer._replace(adds=True)


def _with_plain_quotes(line: str) -> str:
    """Change only a line that needs it, so that curly quotes inside a message stay."""
    for each in dict.fromkeys(line.translate(table) for table in ({}, *TYPOGRAPHY)):
        if any(is_toml(place.format(each)) for place in PLACES_OF_A_LINE):
            return each
    return line


def refuse_misnamed(path: Path) -> None:
    """Editors add an ending to a file's name and then hide it, and browsers number a copy."""
    with suppress(OSError):
        for other in sorted(path.parent.glob("[!.]*")):  # A Mac puts a ._ file beside each file.
            name = other.name.lower()
            is_a_module = other.suffix == ".py" and other.stem.isidentifier()
            is_itself = name == path.name.lower() and os.path.lexists(path)
            if path.stem.lower() in name and not (is_itself or is_a_module):
                raise InputError(
                    f"{other}: is not read, because of its name. Save it as plain text, called "
                    f'{path.name}. In Notepad, choose "All files" as the type. Then delete this.'
                )


def refuse_hardware(layer: Layer) -> None:
    cure = (
        "is not allowed on the SD card, where a slip could drive a wrong output. "
        f"Remove it here, and set it in {places.SYSTEM_SETTINGS}."
    )
    for key in HARDWARE_KEYS:
        if key in layer.values:
            raise InputError(f"{layer.origin}: {key} {cure}")
    rewards: Any = layer.values.get("rewards")
    for position, reward in enumerate(rewards if isinstance(rewards, list) else (), 1):
        if isinstance(reward, dict) and "pin" in reward:
            raise InputError(f"{layer.origin}, reward {position}: rewards.pin {cure}")
