"""Gives a board a random code for its operator menu, unless its owner has chosen one.

The installer runs this as root, so it reads only the board's shape and its code, and loads no game.
"""

import secrets
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from whackalight.api.grid import SMALL_GRID
from whackalight.commands.code import KEYS
from whackalight.commands.common import read_settings
from whackalight.errors import BoardError
from whackalight.settings.write import write_keys

FEWEST_POSSIBILITIES = 20_000


def random_code(cells: Sequence[int]) -> list[int]:
    """No button comes twice running, since a child's first guess is to hammer one."""
    code, possibilities = [secrets.choice(cells)], len(cells)
    while possibilities < FEWEST_POSSIBILITIES:
        code.append(secrets.choice([cell for cell in cells if cell != code[-1]]))
        possibilities *= len(cells) - 1
    return code


def give_code(path: Path) -> None:
    board = read_settings(Namespace(config=path), only=KEYS).options
    if not board.has_own_code:
        cells = [
            each
            for each in SMALL_GRID.cells
            if SMALL_GRID.onto(board.grid, each) in board.menu_cells
        ]
        write_keys(path, "arcade", {"code": random_code(cells)})


if __name__ == "__main__":
    try:
        give_code(Path(sys.argv[1]))
    except BoardError as error:
        sys.exit(str(error))
