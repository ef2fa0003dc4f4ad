"""python -m board.drawings [--config FILE] [--out DIR]"""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from board.drawings.pictures import BOARD, save, standard_pictures, wiring_pictures
from board.drawings.plan import Plan, Relay, sign_wires, why_undrawable
from whackalight.errors import BoardError, InputError
from whackalight.own_games.load import load_game
from whackalight.settings.load import file_layer, load_settings

OWN_FOLDER = Path("build/my-board")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = ArgumentParser("python -m board.drawings", description="Draw the board's pictures.")
    parser.add_argument("--config", type=Path, metavar="FILE", help="draw this file's pin map")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help=f"default: board/pictures, or {OWN_FOLDER} with --config",
    )
    options = parser.parse_args(arguments)
    try:
        if options.config:
            pictures, folder = _own_pictures(options.config), options.out or OWN_FOLDER
        else:
            pictures, folder = standard_pictures(), options.out or BOARD / "pictures"
        print(*save(pictures, folder), sep="\n")
    except BoardError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    return 0


def _own_pictures(config: Path) -> dict[str, str]:
    settings = load_settings([file_layer(config)], load_game=load_game)
    pins, display = settings.pins, settings.display
    rewards = settings.options.rewards
    # `active_low` is None only on a pin that is high at boot, which needs a low trigger.
    relays = {
        Relay(each.pin, each.active_low is not False) for each in rewards if each.pin is not None
    }
    plan = Plan(pins, display, tuple(sorted(relays)))
    if problem := why_undrawable(plan):
        raise InputError(f"{config}: {problem}")
    if pins.lamps_active_low:
        print("No arcade diagram: its drivers need pins.lamps_active_low = false.")
    elif pins.lamp_chip:
        print("No driver board, and no diagram without solder: they need the lamps on the header.")
    if display.driver != "none" and not sign_wires(display):
        print(f"The sign is left out: config.txt decides which pins I2C bus {display.bus} has.")
    return wiring_pictures(plan)


if __name__ == "__main__":
    sys.exit(main())
