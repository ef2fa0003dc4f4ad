"""Prints the config.txt lines that a settings file calls for.

The installer runs this in a new venv, as the service's user, before it switches to that venv. So
it also proves that the new version imports, and accepts the settings and any games that they name.
"""

import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from whackalight.card.settings import GameFiles
from whackalight.commands.doctor.board import FAST_BUS
from whackalight.errors import BoardError
from whackalight.hardware.backends import choose_backend
from whackalight.hardware.boot_config import power_button_clash
from whackalight.hardware.pwm import overlay_line
from whackalight.own_games.load import load_game
from whackalight.settings.load import file_layer, load_settings
from whackalight.settings.model import Settings

HEADER_BUS = 1


def boot_lines(settings: Settings) -> Iterator[str]:
    # Ends the previous overlay's parameters, or the video overlay would take `audio` as its own.
    yield "dtoverlay="
    if settings.display.driver != "none" and settings.display.bus == HEADER_BUS:
        yield "dtparam=i2c_arm=on"
        yield f"dtparam=i2c_arm_baudrate={FAST_BUS}"
        if clash := power_button_clash():
            print(clash, file=sys.stderr)
    if settings.pins.buzzer is None:
        return
    try:
        overlay = overlay_line(settings.pins.buzzer)
    except BoardError as error:  # the board plays without sound
        print(error, file=sys.stderr)
        return
    yield "# The headphone jack would use the buzzer's PWM channel."
    yield "dtparam=audio=off"
    yield overlay


def main(path: Path) -> int:
    import_module("whackalight.commands.run")
    try:
        # A reward or a table there may be for a game on the card, which need not be present.
        layers = [file_layer(path)]
        games = GameFiles(layers, load_game, runs=True, forgiving=False)
        settings = load_settings(games.playable(layers), load_game=games.load)
        if settings.pins.backend != "mock":
            print(f"GPIO back end: {choose_backend(settings.pins.backend)}", file=sys.stderr)
    except BoardError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    print(*boot_lines(settings), sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
