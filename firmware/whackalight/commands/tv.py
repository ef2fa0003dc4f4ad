"""`whackalight tv`: the big scoreboard, on the framebuffer, in a window or in a file."""

import logging
import os
import re
import sys
from argparse import Namespace
from contextlib import AbstractContextManager
from dataclasses import fields
from pathlib import Path

from whackalight import places
from whackalight.arcade.setup import USUAL_SETUP, PublicKeys, Setup
from whackalight.commands.common import read_settings
from whackalight.commands.signals import stop_on_signals
from whackalight.errors import BoardError, InputError
from whackalight.files import exporting
from whackalight.tv.show import Monitor, Receiver, run
from whackalight.tv.still import picture_of
from whackalight.tv.tiles import Size

log = logging.getLogger(__name__)

FULL_HD = (1920, 1080)
FRAMEBUFFER = Path("/dev/fb0")
SHORTEST_SIDE, LONGEST_SIDE, LARGEST_ASPECT_RATIO = 240, 4096, 3
PUBLIC_KEYS = ("language", "title", *(f"arcade.{each.name}" for each in fields(PublicKeys)))
DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")


def main(options: Namespace) -> int:
    boards = places.boards(options.state_dir, only_sim=options.sim)
    size = None if options.size is None else _size(options.size)
    if options.png:
        if options.rotate:
            raise InputError(
                "--rotate turns a framebuffer. For an upright picture: --size 1080x1920"
            )
        _save(options.png, boards, size or FULL_HD, _setup(options))
        return 0
    receiver, setup = Receiver(boards), _setup(options)
    with stop_on_signals() as stopper, _open_monitor(options, size, receiver) as monitor:
        stopper.attach(receiver.wake)
        run(monitor, receiver, until=lambda: stopper.stopped, setup=setup)
    return 0


def _setup(options: Namespace) -> Setup:
    """Return what to go by until a board connects. The board reports bad settings itself."""
    try:
        return read_settings(options, only=PUBLIC_KEYS).options.setup
    except InputError:
        if options.config:
            raise
        return USUAL_SETUP


def _size(text: str) -> Size:
    match = re.fullmatch(r"([0-9]{1,5})[xX\u00d7]([0-9]{1,5})", text)
    size = (int(match[1]), int(match[2])) if match else (0, 0)
    if (
        not SHORTEST_SIDE
        <= min(size)
        <= max(size)
        <= min(LONGEST_SIDE, LARGEST_ASPECT_RATIO * min(size))
    ):
        raise InputError(
            f"--size is a width and a height, like 1920x1080. Each is {SHORTEST_SIDE} to "
            f"{LONGEST_SIDE}, and at most {LARGEST_ASPECT_RATIO} times the other."
        )
    return size


def _save(path: Path, boards: list[Path], size: Size, setup: Setup) -> None:
    if os.path.realpath(path) in map(os.path.realpath, boards):
        raise InputError(f"--png would overwrite the scores in {path}. Name a file like tv.png.")
    picture = picture_of(boards, size, setup)
    with exporting(path) as file:
        picture.save(file, "PNG")
    log.info("Wrote %s", path)


def _open_monitor(
    options: Namespace, size: Size | None, receiver: Receiver
) -> AbstractContextManager[Monitor]:
    has_desktop = any(map(os.environ.get, DISPLAY_VARIABLES))
    if sys.platform == "linux" and (options.framebuffer or not has_desktop):
        from whackalight.tv.framebuffer import open_framebuffer

        return open_framebuffer(options.framebuffer or FRAMEBUFFER, options.rotate, receiver.wake)
    if options.framebuffer or options.rotate:
        raise InputError("--framebuffer and --rotate are for Linux with no desktop.")
    try:
        from whackalight.tv.window import open_window
    except ImportError as error:
        raise BoardError(
            f"A window needs pygame ({error}). On a Pi, run: sudo apt install python3-pygame. "
            "Elsewhere, run: pip install pygame-ce"
        ) from None
    return open_window(size)
