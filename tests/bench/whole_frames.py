"""The usual way to draw a TV: redraw the whole frame with pygame, and convert it for the screen."""

import json
import mmap
import os
import time
from functools import lru_cache

from whackalight.events.tv_feed import from_message
from whackalight.tv.cabinet import backdrop, lay_out
from whackalight.tv.compose import compose
from whackalight.tv.tiles import Rect, Tile, animation, flattened, layers_of, with_room

os.environ |= {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_VIDEODRIVER": "dummy"}
import pygame

SIZE = (1920, 1080)


class WholeFrames:
    """It has two advantages over the TV: its pictures come ready painted, and it may flash."""

    def __init__(self):
        pygame.display.init()
        self._layout, self._frame = lay_out(SIZE), pygame.display.set_mode(SIZE, depth=32)
        self._cabinet = pygame.image.frombuffer(backdrop(self._layout).tobytes(), SIZE, "RGB")
        self._cabinet = self._cabinet.convert()
        self._in_16_bits = pygame.Surface(SIZE, depth=16)
        self._screen = mmap.mmap(-1, 2 * SIZE[0] * SIZE[1])

    def cost_of(self, text):
        """Return the CPU seconds from the board's message to the framebuffer."""
        began = time.process_time()
        tiles = with_room(compose(self._layout, from_message(json.loads(text)), [], 0).tiles)
        laying_out = time.process_time() - began
        layers = [
            layer
            for tile in tiles
            for layer in (layers_of(tile) if tile.paint is animation else flattened(tile))
        ]
        pictures = [(_surface(each.box.size, *each[1:]), each.box[:2]) for each in layers]
        began = time.process_time()
        self._frame.blit(self._cabinet, (0, 0))
        self._frame.blits(pictures)
        self._in_16_bits.blit(self._frame, (0, 0))
        self._screen[:] = self._in_16_bits.get_buffer()
        return laying_out + time.process_time() - began


@lru_cache(maxsize=256)
def _surface(size, paint, arguments):
    image = Tile(Rect(0, 0, *size), paint, arguments).painted()
    surface = pygame.image.frombuffer(image.tobytes(), size, "RGBA")
    is_opaque = image.getchannel("A").getextrema() == (255, 255)
    return surface.convert() if is_opaque else surface.convert_alpha()
