"""The kernel's framebuffer, which is the Pi's HDMI output when there is no desktop.

Pillow draws straight onto it, which needs nothing that the sign does not. luma's framebuffer device
packs 16-bit pixels one by one in Python, and ignores the stride. SDL's KMS driver would add only
page flipping: pygame-ce has no wheel for 32-bit ARM, and apt's pygame brings NumPy, Mesa and X11.

These facts about the Pi's vc4 driver come from the source of Linux 6.12:
- Its pixels are RGB565 (vc4_drv.c), and its rows have no padding (vc4_dumb_fixup_args). Even so,
  the format and the stride are asked of the device.
- It removes the firmware's early framebuffer as it loads (aperture_remove_all_conflicting_devices),
  which is why the TV's service moves to each new one.
- There is no /dev/fb0 until the first screen is found. Unplugging or changing the screen neither
  removes nor resizes it (drm_fb_helper_hotplug_event).
"""

import errno
import fcntl
import mmap
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageChops

from whackalight.errors import BoardError, InputError
from whackalight.tv.console import Console, own_console
from whackalight.tv.tiles import Rect, Size

# These requests and the starts of their structures are from linux/fb.h.
GET_VARIABLE_INFO, VARIABLE_INFO = 0x4600, struct.Struct("17I")
GET_FIXED_INFO, FIXED_INFO = 0x4602, struct.Struct("16sL4I3HI")
BLANK, UNBLANK = 0x4611, 0
GRAPHICS = Path("/sys/class/graphics")

RGB565 = "RGB565"
# The key is the bits in a pixel, and then the lowest bit of red, of green and of blue.
FORMATS = {
    (16, 11, 5, 0): RGB565,
    (24, 16, 8, 0): "BGR",
    (24, 0, 8, 16): "RGB",
    (32, 16, 8, 0): "BGRA",
    (32, 0, 8, 16): "RGBA",
}
TURNS = {
    90: Image.Transpose.ROTATE_270,
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_90,
}
SHORTEST_SIDE = 64
OTHER_SCREEN = "Plug in a TV, and name it with --framebuffer, such as /dev/fb1."
FINEST = 1080  # A 4K screen is drawn with this many lines, and each pixel is doubled.
STRIP = 128  # Packing takes several copies, so a large picture goes this many rows at a time.
DITHER = ((0, 4, 1, 5), (6, 2, 7, 3), (1, 5, 0, 4), (7, 3, 6, 2))


class Geometry(NamedTuple):
    """`start` is where the visible picture begins, and `stride` a row's length, both in bytes."""

    size: Size
    format: str
    pixel_bytes: int
    stride: int
    start: int = 0


class Dither(NamedTuple):
    """A fine pattern to add, without which 16-bit colour shows shading as stripes.

    `ceiling` is the brightest colour that 16 bits hold. Both pictures are as large as any strip.
    """

    noise: Image.Image
    ceiling: Image.Image


class Framebuffer:
    """`rotation` turns the picture clockwise, for a TV that is on its side."""

    poll_interval = 2.0

    def __init__(
        self,
        memory: mmap.mmap,
        geometry: Geometry,
        rotation: int = 0,
        console: Console | None = None,
        connectors: tuple[Path, ...] = (),
    ) -> None:
        self._memory, self._geometry, self._rotation = memory, geometry, rotation
        self._console, self._connectors = console, connectors
        self._zoom = max(1, min(geometry.size) // FINEST)
        width, height = (side // self._zoom for side in geometry.size)
        self.size = (height, width) if rotation in (90, 270) else (width, height)
        self._dither = _dither(self.size[0])
        self.closed = False
        self.visible = False

    def poll(self) -> bool:
        """Return whether the picture has to be written afresh."""
        was_visible = self.visible
        returned = self._console.poll() if self._console else False
        in_front = self._console.in_front if self._console else True
        self.visible = in_front and self._plugged_in()
        return self.visible and (returned or not was_visible)

    def _plugged_in(self) -> bool:
        """/dev/fb0 stays after a TV is unplugged, so ask the HDMI connectors for their status."""
        with suppress(OSError):
            states = {path.read_text().strip() for path in self._connectors}
            return states != {"disconnected"}
        return True

    def encode(self, image: Image.Image) -> Image.Image:
        if self._geometry.format != RGB565 or image.mode != "RGB":
            return image
        if image.height <= STRIP:
            return _rgb565(image, self._dither)
        encoded = Image.new("LA", image.size)
        for top in range(0, image.height, STRIP):
            strip = (0, top, image.width, min(top + STRIP, image.height))
            encoded.paste(_rgb565(image.crop(strip), self._dither), strip)
        return encoded

    def pack(self, image: Image.Image) -> bytes:
        image = self.encode(image)
        if self._rotation:
            image = image.transpose(TURNS[self._rotation])
        if self._zoom > 1:
            size = (image.width * self._zoom, image.height * self._zoom)
            image = image.resize(size, Image.Resampling.NEAREST)
        layout = self._geometry.format
        if layout == RGB565:
            return image.tobytes()
        return (image.convert("RGBA") if "A" in layout else image).tobytes("raw", layout)

    def write(self, patches: list[tuple[Rect, bytes]]) -> None:
        """Pillow copies the rows, by taking both sides as grey pictures with a pixel to a byte."""
        (_, height), _, pixel_bytes, stride, start = self._geometry
        screen = _as_grey(memoryview(self._memory)[start:], stride, height)
        screen.readonly = False  # Otherwise Pillow would paste into a copy.
        for box, packed in patches:
            place = self._on_device(box)
            rows = _as_grey(packed, place.width * pixel_bytes, place.height)
            screen.paste(rows, (place.left * pixel_bytes, place.top))

    def _on_device(self, box: Rect) -> Rect:
        """Return where a part of the picture lies once it is turned and enlarged."""
        width, height = self.size
        for _ in range(self._rotation // 90):
            box = Rect(height - box.bottom, box.left, height - box.top, box.right)
            width, height = height, width
        return Rect(*(edge * self._zoom for edge in box))


def _as_grey(memory: Any, width: int, height: int) -> Image.Image:
    return Image.frombuffer("L", (width, height), memory, "raw", "L", 0, 1)


def _rgb565(image: Image.Image, dither: Dither) -> Image.Image:
    """Pillow cannot write RGB565, so the low and high bytes are made as two channels.

    No sum here can overflow, and Pillow adds ten times faster when it need not check for that.
    """
    add = ImageChops.add_modulo
    dithered = add(ImageChops.darker(image, dither.ceiling), dither.noise)

    def bits(channel: str, table: bytes) -> Image.Image:
        return _as_grey(dithered.tobytes("raw", channel).translate(table), *image.size)

    low = add(bits("G", _GREEN_LOW), bits("B", _BLUE))
    high = add(bits("R", _RED), bits("G", _GREEN_HIGH))
    return Image.merge("LA", (low, high))


_RED = bytes(level & 0xF8 for level in range(256))
_GREEN_HIGH = bytes(level >> 5 for level in range(256))
_GREEN_LOW = bytes(level << 3 & 0xE0 for level in range(256))
_BLUE = bytes(level >> 3 for level in range(256))


def _dither(width: int) -> Dither:
    rows = [bytes(part for level in row for part in (level, level // 2, level)) for row in DITHER]
    band = b"".join((row * (width // 4 + 1))[: 3 * width] for row in rows)
    noise = Image.frombytes("RGB", (width, STRIP), band * (STRIP // 4))
    return Dither(noise, Image.new("RGB", noise.size, (0xF8, 0xFC, 0xF8)))


def read_geometry(variable: bytes, fixed: bytes) -> Geometry:
    width, height, _, _, x, y, bits, _, *colours = VARIABLE_INFO.unpack_from(variable)
    stride = FIXED_INFO.unpack_from(fixed)[-1]
    layout = FORMATS.get((bits, *colours[::3]))
    # The service is not restarted after an InputError, and here it could only fail again.
    if layout is None:
        raise InputError(f"The TV cannot draw this framebuffer's {bits}-bit pixels. {OTHER_SCREEN}")
    if min(width, height) < SHORTEST_SIDE:
        raise InputError(
            f"A framebuffer of {width}x{height} is too small for the TV. {OTHER_SCREEN}"
        )
    return Geometry((width, height), layout, bits // 8, stride, y * stride + x * bits // 8)


@contextmanager
def open_framebuffer(path: Path, rotation: int, wake: Callable[[], None]) -> Iterator[Framebuffer]:
    try:
        with path.open("r+b", buffering=0) as device:
            answers = (GET_VARIABLE_INFO, GET_FIXED_INFO)
            geometry = read_geometry(*(fcntl.ioctl(device, ask, bytes(256)) for ask in answers))
            memory = mmap.mmap(device.fileno(), geometry.start + geometry.stride * geometry.size[1])
            with suppress(OSError):  # A screen that has no console on it stays off until asked.
                fcntl.ioctl(device, BLANK, UNBLANK)
    except OSError as error:
        cures = {
            errno.ENOENT: "Plug in a screen, or use a desktop.",
            errno.EACCES: "Run: sudo adduser $USER video",
        }
        cure = cures.get(error.errno or 0, "Use a desktop.")
        raise BoardError(
            f"Cannot draw on {path} ({error.strerror}). {cure} "
            "To draw into a file: whackalight tv --png FILE"
        ) from None
    found = (GRAPHICS / path.resolve().name).glob("device/drm/card*/card*-*/status")
    connectors = tuple(each for each in found if "Writeback" not in each.parent.name)
    with memory, own_console(wake) as console:
        yield Framebuffer(memory, geometry, rotation, console, connectors)
