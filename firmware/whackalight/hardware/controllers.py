"""What to say to each OLED controller: its set-up, and the bytes of a picture.

A controller holds the picture as eight pages of 128 bytes. Each byte is a column of eight pixels.
luma's devices supply the set-ups. They send only whole frames, so the pictures are sent from here.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from operator import call
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, NamedTuple

from luma.core import threadpool

from whackalight.api.shapes import HEIGHT, WIDTH

if TYPE_CHECKING:
    from PIL.Image import Image

PAGES = HEIGHT // 8
SH1106_FIRST_COLUMN = 2  # Its memory is 132 columns wide, and the glass shows the middle.

# Addressing a run costs up to 10 bytes, so it is cheaper to send a shorter gap along with it.
CHANGED_RUN = re.compile(rb"[^\0]+(?:\0{1,10}[^\0]+)*")

# These commands stand alone, or carry their value in their low bits.
COLUMN_LOW, COLUMN_HIGH, SET_PAGE = 0x00, 0x10, 0xB0
DISPLAY_OFF, DISPLAY_ON = 0xAE, 0xAF
NOTHING = 0xE3  # The datasheets call this NOP.
# These are followed by their arguments.
COLUMN_RANGE, PAGE_RANGE, SET_CONTRAST = 0x21, 0x22, 0x81


class Write(NamedTuple):
    """Commands that address a part of the picture, and the bytes for that part."""

    commands: tuple[int, ...]
    data: bytes


class Controller(NamedTuple):
    commands: tuple[int, ...]
    contrast: int
    by_page: bool  # An SH1106 takes one page at a time, and an SSD1306 takes a range of pages.

    def set_up(self, contrast: int) -> tuple[int, ...]:
        """The set-up does not switch the panel off first, because a working one would blink."""
        # A command that a bus fault cut short may still be waiting for two arguments.
        return (NOTHING, NOTHING, *self.commands, SET_CONTRAST, contrast)

    def run(self, page: int, column: int, data: bytes) -> Write:
        """Address a run of columns in one page."""
        if self.by_page:
            high, low = divmod(column + SH1106_FIRST_COLUMN, 16)
            return Write((SET_PAGE | page, COLUMN_LOW | low, COLUMN_HIGH | high), data)
        return Write((COLUMN_RANGE, column, column + len(data) - 1, PAGE_RANGE, page, page), data)

    def whole(self, pages: list[bytes]) -> list[Write]:
        if self.by_page:
            return [self.run(page, 0, data) for page, data in enumerate(pages)]
        return [Write((COLUMN_RANGE, 0, WIDTH - 1, PAGE_RANGE, 0, PAGES - 1), b"".join(pages))]


def _luma_devices() -> ModuleType:
    """Importing these starts a pool of threads that never end, so it is given a pool with none."""
    in_turn = SimpleNamespace(add_task=call, wait_completion=lambda: None)
    usual, threadpool.threadpool = threadpool.threadpool, lambda threads: in_turn
    try:
        return import_module("luma.oled.device")
    finally:
        threadpool.threadpool = usual


@cache  # luma keeps every device until the program exits, so only one of a kind is made.
def controller_for(driver: str) -> Controller:
    """Start luma's device on a bus that only records, and keep what it says before its picture."""
    sent: list[tuple[int, ...]] = []
    bus = SimpleNamespace(command=lambda *commands: sent.append(commands), cleanup=lambda: None)
    # A new device draws a blank frame, with a method of Pillow's that is to be removed.
    type(driver, (getattr(_luma_devices(), driver),), {"display": lambda self, image: None})(bus)
    (_display_off, *commands), (_set_contrast, contrast), _display_on = sent
    return Controller(tuple(commands), contrast, by_page=driver == "sh1106")


def pack(image: "Image", rotation: int) -> list[bytes]:
    # A quarter turn clockwise makes each column a row of bytes, bottom page first.
    columns = image.rotate(rotation - 90, expand=True).tobytes()
    return [columns[PAGES - 1 - page :: PAGES] for page in range(PAGES)]


def changed_runs(old: list[bytes], new: list[bytes]) -> Iterator[tuple[int, int, bytes]]:
    """Yield each run's page, first column and bytes."""
    for page, (before, after) in enumerate(zip(old, new, strict=True)):
        if before != after:
            difference = (int.from_bytes(before) ^ int.from_bytes(after)).to_bytes(WIDTH)
            for run in CHANGED_RUN.finditer(difference):
                yield page, run.start(), after[run.start() : run.end()]
