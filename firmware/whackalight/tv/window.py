"""The TV as a window. It uses only what the older pygame of a Pi's desktop has too."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from whackalight.errors import BoardError
from whackalight.tv import phrases
from whackalight.tv.beside import GAP, ON_THE_RIGHT, POSITION, TOP
from whackalight.tv.painter import Surface
from whackalight.tv.tiles import Rect, Size

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # pygame reads this as it loads.
import pygame

SMALLEST = (320, 240)
DESKTOP_SHARE = 0.9


class TvWindow(Surface):
    poll_interval = 0.05
    visible = True

    def __init__(self, size: Size) -> None:
        self._windowed, self._full, self._position = size, False, os.environ.get(POSITION)
        self.closed = False
        self._open()

    def _open(self) -> None:
        if self._full:
            os.environ.pop(POSITION, None)  # Full screen uses the display that the window is on.
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        else:
            if self._position:
                os.environ[POSITION] = self._position
            pygame.display.quit()  # A window that only left full screen might keep that size.
            pygame.display.init()
            pygame.display.set_caption(phrases.WINDOW_TITLE)
            pygame.display.set_mode(self._windowed, pygame.RESIZABLE)
        pygame.mouse.set_visible(not self._full)

    @property
    def size(self) -> Size:
        width, height = _surface().get_size()
        return max(width, SMALLEST[0]), max(height, SMALLEST[1])

    def poll(self) -> bool:
        """Return whether the picture has to be written afresh."""
        stale = False
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if key in (pygame.K_F11, pygame.K_f) or (key == pygame.K_ESCAPE and self._full):
                if not self._full:
                    self._windowed = self.size
                self._full, stale = not self._full, True
                self._open()
            elif event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                self.closed = True
            elif event.type == pygame.WINDOWSIZECHANGED:
                stale = True
            elif event.type == pygame.WINDOWEXPOSED:
                pygame.display.flip()
        return stale

    def write(self, patches: list[tuple[Rect, bytes]]) -> None:
        changed = [
            _surface().blit(pygame.image.frombuffer(packed, box.size, "RGB"), box[:2])
            for box, packed in patches
        ]
        pygame.display.update(changed)


def _surface() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface is not None
    return surface


@contextmanager
def open_window(size: Size | None) -> Iterator[TvWindow]:
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    try:
        pygame.display.init()
        if pygame.display.get_driver() == "x11":  # Otherwise each change goes through OpenGL.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        window = TvWindow(size or _find_room())
    except pygame.error as error:
        raise BoardError(f"No window: {error}. Check that the display can be reached.") from None
    try:
        print(phrases.WINDOW_KEYS, flush=True)  # `sim --tv` waits for this line.
        yield window
    finally:
        pygame.quit()


def _find_room() -> Size:
    desktop = pygame.display.get_desktop_sizes()[0][0]
    width = min(1280, int(DESKTOP_SHARE * desktop))
    if ON_THE_RIGHT in os.environ:
        os.environ[POSITION], width = f"{desktop // 2 + GAP},{TOP}", desktop // 2 - 2 * GAP
    return width, width * 9 // 16
