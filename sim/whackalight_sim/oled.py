"""The virtual sign: a model of the OLED's controller, at the end of a bus that can come loose.

The model follows the datasheets and shares nothing with the driver, so what it shows is what the
bytes really mean. The glass is wired as on the common modules, where both of the controller's
mirrorings make the picture upright.
"""

import errno
from collections.abc import Sequence
from random import Random
from threading import Lock
from typing import TYPE_CHECKING

from whackalight.settings.model import Display

if TYPE_CHECKING:
    from PIL import Image

WIDTH, HEIGHT, PAGES = 128, 64, 8
HORIZONTAL, VERTICAL, BY_PAGE = 0, 1, 2  # These are the orders in which bytes fill the memory.

MEMORY_MODE, COLUMN_RANGE, PAGE_RANGE = 0x20, 0x21, 0x22
CONTRAST, CHARGE_PUMP, DISPLAY_OFFSET = 0x81, 0x8D, 0xD3
# The lowest bit of these commands is their value.
MIRROR_COLUMNS, ALL_LIT, INVERT, DISPLAY = 0xA0, 0xA4, 0xA6, 0xAE

_SHARED = dict.fromkeys((CONTRAST, 0xA8, DISPLAY_OFFSET, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_ADDRESSING = {MEMORY_MODE: 1, COLUMN_RANGE: 2, PAGE_RANGE: 2}
ARGUMENTS = {
    "ssd1306": _SHARED | _ADDRESSING | {CHARGE_PUMP: 1},
    "ssd1309": _SHARED | _ADDRESSING | {0xFD: 1},
    "sh1106": _SHARED | {0xAD: 1},
}


class PanelModel:
    """An OLED controller: bytes in, pixels out."""

    def __init__(self, driver: str) -> None:
        self._driver, self._arguments = driver, ARGUMENTS[driver]
        self._columns = 132 if driver == "sh1106" else WIDTH
        self.power_cycle()

    def power_cycle(self) -> None:
        """The panel comes up dark, in page mode, with noise in its memory."""
        self._memory = bytearray(Random(0).randbytes(self._columns * PAGES))
        self._pending: list[int] = []
        self._switches = dict.fromkeys((MIRROR_COLUMNS, ALL_LIT, INVERT, DISPLAY), False)
        self._mirror_rows = False
        self._powered = self._driver != "ssd1306"  # An SSD1306's charge pump starts off.
        self._mode = BY_PAGE
        self._column = self._page = self._page_mode_column = self._start_line = self._offset = 0
        self._column_range, self._page_range = (0, WIDTH - 1), (0, PAGES - 1)
        self.contrast = 0x7F

    def command(self, *commands: int) -> None:
        for byte in commands:
            self._pending.append(byte)
            code, *arguments = self._pending
            if len(arguments) == self._arguments.get(code, 0):
                self._pending = []
                if arguments:
                    self._set(code, *arguments)
                else:
                    self._do(code)

    def _set(self, code: int, first: int, second: int = 0) -> None:
        if code == MEMORY_MODE:
            self._mode = first & 3
        elif code == COLUMN_RANGE:
            self._column_range, self._column = (first & 0x7F, second & 0x7F), first & 0x7F
        elif code == PAGE_RANGE:
            self._page_range, self._page = (first & 7, second & 7), first & 7
        elif code == CONTRAST:
            self.contrast = first
        elif code == CHARGE_PUMP:
            self._powered = bool(first & 4)
        elif code == DISPLAY_OFFSET:
            self._offset = first & 0x3F

    def _do(self, code: int) -> None:
        if code & ~1 in self._switches:
            self._switches[code & ~1] = bool(code & 1)
        elif code & 0xF0 == 0xC0:
            self._mirror_rows = bool(code & 8)
        elif 0x40 <= code <= 0x7F:
            self._start_line = code & 0x3F
        elif self._mode == BY_PAGE and code <= 0x0F:
            self._column = self._page_mode_column = self._column & 0xF0 | code
        elif self._mode == BY_PAGE and code <= 0x1F:
            self._column = self._page_mode_column = self._column & 0x0F | (code & 0x0F) << 4
        elif self._mode == BY_PAGE and 0xB0 <= code <= 0xB7:
            self._page = code & 7

    def data(self, data: Sequence[int]) -> None:
        remaining = bytes(data)
        while remaining:
            last = self._columns - 1 if self._mode == BY_PAGE else self._column_range[1]
            room = 1 if self._mode == VERTICAL else max(1, last - self._column + 1)
            run, remaining = remaining[:room], remaining[room:]
            if self._column < self._columns:
                start = self._page * self._columns + self._column
                self._memory[start : start + len(run)] = run
            self._step(len(run))

    def _step(self, written: int) -> None:
        (left, right), (top, bottom) = self._column_range, self._page_range
        if self._mode == VERTICAL:
            self._page += 1
            if self._page > bottom:
                self._page, self._column = top, left if self._column >= right else self._column + 1
            return
        self._column += written
        if self._mode != BY_PAGE and self._column > right:
            self._column, self._page = left, top if self._page >= bottom else self._page + 1
        # An SH1106 stops at its last column.
        elif self._column >= self._columns and self._driver != "sh1106":
            self._column = self._page_mode_column

    def image(self) -> "Image.Image":
        from PIL import Image, ImageChops  # A board that nobody looks at starts without Pillow.

        if not (self._switches[DISPLAY] and self._powered):
            return Image.new("1", (WIDTH, HEIGHT))
        if self._switches[ALL_LIT]:
            return Image.new("1", (WIDTH, HEIGHT), 255)
        memory, image = bytes(self._memory), Image.new("1", (WIDTH, HEIGHT))
        for page in range(PAGES):
            start = page * self._columns + (self._columns - WIDTH) // 2
            # Each byte is a column of eight pixels, with its lowest bit at the top.
            strip = Image.frombytes("1", (8, WIDTH), memory[start : start + WIDTH], "raw", "1;R")
            image.paste(strip.transpose(Image.Transpose.TRANSPOSE), (0, 8 * page))
        image = ImageChops.offset(image, 0, -self._start_line - self._offset)
        if not self._switches[MIRROR_COLUMNS]:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if not self._mirror_rows:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return ImageChops.invert(image) if self._switches[INVERT] else image


class VirtualOled:
    """luma's serial interface on one side, and pixels on the other."""

    def __init__(self, driver: str, upside_down: bool = False) -> None:
        self.model = PanelModel(driver)
        self._upside_down = upside_down
        self._lock = Lock()
        self._image: Image.Image | None = None
        self.connected = True

    def connect(self, connected: bool) -> None:
        with self._lock:
            if connected != self.connected:
                self.connected, self._image = connected, None
                self.model.power_cycle()

    def command(self, *commands: int) -> None:
        with self._lock:
            self._transfer()
            self.model.command(*commands)

    def data(self, data: Sequence[int]) -> None:
        with self._lock:
            self._transfer()
            self.model.data(data)

    def cleanup(self) -> None:
        pass

    def _transfer(self) -> None:
        if not self.connected:
            raise OSError(errno.EIO, "Remote I/O error")
        self._image = None

    def image(self) -> "Image.Image":
        """Return what a player sees. It is the same object until the panel is next written to."""
        with self._lock:
            if self._image is None:
                image = self.model.image()
                self._image = image.rotate(180) if self._upside_down else image
            return self._image

    @property
    def brightness(self) -> float:
        """From 0 to 1. A real panel is still plain to see at the lowest contrast."""
        return 0.45 + 0.55 * min(1.0, self.model.contrast / 0x7F)


def model_of(display: Display) -> VirtualOled | None:
    if display.driver == "none":
        return None
    return VirtualOled(display.driver, display.rotation == 180)
