"""`whackalight new NAME`: writes a small working game and its test, and overwrites nothing."""

import keyword
import os
import re
import sys
from argparse import Namespace
from importlib.resources import files
from pathlib import Path
from string import Template

import whackalight
from whackalight.errors import BoardError, InputError
from whackalight.own_games.checked_game import is_taken
from whackalight.python_first import NEEDED_MODULES


def main(options: Namespace) -> int:
    given = Path(options.name)
    name = _name_from(given.name)
    title = name.replace("_", " ").title().strip()
    kind = title.replace(" ", "")
    if kind in whackalight.__all__ or keyword.iskeyword(kind):
        kind = f"My{kind}"
    game, test = given.with_name(f"{name}.py"), given.with_name(f"test_{name}.py")
    for path in (game, test):
        if os.path.lexists(path):
            raise InputError(f"{path} exists already, so nothing was written. Choose another name.")
    words = {"name": name, "title": title, "kind": kind}
    _write({game: _filled("game.txt", words), test: _filled("test.txt", words)})
    print(f"Wrote {game} and {test}.")
    print(f"Play it:  {_command()} sim --game {_quoted(game)}")
    print("          or open it in IDLE or Thonny, and press F5")
    # Without -P, a file such as random.py in this folder would break pytest as it starts.
    print(f"Test it:  {_python()} -P -m pytest {_quoted(test)}")
    return 0


def _name_from(given: str) -> str:
    name = re.sub(r"[ -]+", "_", given.strip().lower().removesuffix(".py"))
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise InputError(
            f'"{given}" cannot be a game\'s name. Use up to 40 of the letters a to z, '
            "digits and _, with a letter first, like: whackalight new my_game"
        )
    if is_taken(name) or name in NEEDED_MODULES or name.startswith("test_"):
        raise InputError(f"The name {name} is taken. Try: whackalight new my_{name}")
    return name


def _filled(template: str, words: dict[str, str]) -> str:
    text = (files("whackalight.own_games") / "starter" / template).read_text("utf-8")
    return Template(text).substitute(words)


def _write(texts: dict[Path, str]) -> None:
    written = []
    for path, text in texts.items():
        try:
            with path.open("x", encoding="utf-8") as file:
                written.append(path)
                file.write(text)
        except OSError as error:
            for each in written:
                each.unlink()
            cure = "Run this in a folder of your own."
            raise BoardError(f"Cannot write {path}: {error.strerror}. {cure}") from None


def _python() -> str:
    return "py" if sys.platform == "win32" and sys.prefix == sys.base_prefix else "python"


def _command() -> str:
    """Return how to run this program. Whoever used python -m may not have it on their PATH."""
    ran_as_module = Path(sys.argv[0]).name == "__main__.py"
    return f"{_python()} -m whackalight" if ran_as_module else "whackalight"


def _quoted(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
