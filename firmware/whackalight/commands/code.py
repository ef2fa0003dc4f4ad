"""`whackalight code`: says which buttons open the operator menu.

The same words are left on the boot partition. An organiser may edit settings.toml beside them, so
they must hold whatever that file comes to say.
"""

from argparse import Namespace
from dataclasses import replace

from whackalight.api.grid import SMALL_GRID
from whackalight.arcade.options import Options
from whackalight.commands.common import read_settings, reads_the_card, settings_path
from whackalight.settings.load import HARDWARE_KEYS

KEYS = (*HARDWARE_KEYS, "arcade.code")


def main(options: Namespace) -> int:
    without_card = Namespace(config=settings_path(options))
    own = read_settings(without_card, may_be_new=not options.config, only=KEYS).options
    print(f"This board's code for the operator menu is: {_buttons(own)}")
    print(f"Count the buttons from the top left, in rows of {own.grid.size}.")
    if not reads_the_card(options):
        return 0
    print("\nIf the SD card's settings.toml sets a code and has no mistake, use that code instead.")
    if (meanings := replace(own, code=SMALL_GRID.cells)).code_buttons != list(SMALL_GRID.cells):
        print(f"In that file, the numbers 1 to 9 stand for the buttons {_buttons(meanings)}.")
    if (in_force := read_settings(options, only=KEYS).options).code != own.code:
        print(f"When this was written, its code was the buttons {_buttons(in_force)}.")
    return 0


def _buttons(options: Options) -> str:
    return " ".join(map(str, options.code_buttons))
