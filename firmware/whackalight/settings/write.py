"""Changes some keys of a settings file, and nothing else in it."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from whackalight.errors import BoardError
from whackalight.files import replacing
from whackalight.settings.load import LARGEST_FILE
from whackalight.settings.syntax import lower_literals, parse_toml
from whackalight.settings.text import read_text


def check_writable(path: Path) -> None:
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not os.access(folder, os.W_OK):
        raise BoardError(f"Cannot write {path}. Run this with sudo, or name a file with --config.")


def write_keys(path: Path, table: str, values: Mapping[str, object]) -> None:
    path = path.resolve()
    text = lower_literals(read_text(path, LARGEST_FILE)) if path.exists() else ""
    for key in values:
        text = _with_default_in_use(text, table, key)
    document = tomlkit.parse(text)
    if table not in document:
        document[table] = tomlkit.table()
    for key, value in values.items():
        _replace(document[table], key, value)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(tomlkit.dumps(document).encode())
    except OSError as error:
        by_hand = "; ".join(f"{key} = {json.dumps(value)}" for key, value in values.items())
        raise BoardError(
            f"Cannot write {path}: {error.strerror}. Put under [{table}]: {by_hand}"
        ) from None


def _with_default_in_use(text: str, table: str, key: str) -> str:
    """Take the # from a line that shows the key's default, so that the key is not there twice."""
    in_use = re.sub(rf"(?m)^#(?={key} = )", "", text, count=1)
    with suppress(ValueError):
        before, after = (parse_toml(each).get(table, {}) for each in (text, in_use))
        if key in after.keys() - before.keys():
            return in_use
    return text


def _replace(table: Any, key: str, value: object) -> None:
    """Set the key. A list is changed item by item, to keep its layout and the comments in it."""
    if isinstance(value, list) and len(table.get(key, ())) == len(value):
        for index, item in enumerate(value):
            table[key][index] = item
    else:
        table[key] = value
