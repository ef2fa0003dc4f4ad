"""Draws in the panel's units, at any size of window."""

from collections.abc import Sequence
from io import BytesIO

import pygame

from whackalight.tv.text import CAPITAL, TYPEFACE
from whackalight_sim.views.panel.pen import Align, Box, Pen, Point

MOST_WORDS_KEPT = 500


class Lettering:
    """Keeps fonts and rendered words, which would cost too much to make for each frame."""

    def __init__(self) -> None:
        self._fonts: dict[int, pygame.font.Font] = {}
        self._rendered: dict[tuple[str, int, str, int], pygame.Surface] = {}

    def font(self, size: int) -> pygame.font.Font:
        if size not in self._fonts:
            self._fonts[size] = pygame.font.Font(BytesIO(TYPEFACE.read_bytes()), size)
        return self._fonts[size]

    def render(self, words: str, size: int, ink: str, room: int) -> pygame.Surface:
        if (key := (words, size, ink, room)) not in self._rendered:
            if len(self._rendered) > MOST_WORDS_KEPT:
                self._rendered.clear()
            font, shown = self.font(size), words
            while words and font.size(shown)[0] > room:
                words = words[: -1 - len(words) // 30]
                shown = f"{words}…"
            # pygame refuses to render text with no width, such as a lone accent.
            self._rendered[key] = font.render(shown if font.size(shown)[0] else " ", True, ink)
        return self._rendered[key]


class SurfacePen(Pen):
    """Draws on a surface, whose top left corner is at the origin of the units."""

    def __init__(self, surface: pygame.Surface, scale: float, lettering: Lettering) -> None:
        self.surface, self.scale, self._lettering = surface, scale, lettering

    def pixel(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.scale), round(point[1] * self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        (left, top), (right, bottom) = self.pixel(box[:2]), self.pixel(box[2:])
        return pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))

    def fill(self, box: Box, colour: str, corner: float = 0) -> None:
        pygame.draw.rect(self.surface, colour, self.rect(box), 0, round(corner * self.scale))

    def line(self, points: Sequence[Point], colour: str, width: float = 1) -> None:
        pixels = [self.pixel(point) for point in points]
        pygame.draw.lines(self.surface, colour, False, pixels, max(1, round(width * self.scale)))

    def polygon(self, points: Sequence[Point], colour: str) -> None:
        pygame.draw.polygon(self.surface, colour, [self.pixel(point) for point in points])

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        pygame.draw.circle(self.surface, colour, self.pixel(centre), radius * self.scale)

    def width_of(self, words: str, size: float) -> float:
        return self._lettering.font(self._em(size)).size(words)[0] / self.scale

    def write(
        self, words: str, at: Point, size: float, ink: str, align: Align = "left", room: float = 999
    ) -> float:
        em, (x, y) = self._em(size), self.pixel(at)
        image = self._lettering.render(words, em, ink, round(room * self.scale))
        x -= {"left": 0, "centre": image.get_width() // 2, "right": image.get_width()}[align]
        y += round(em * CAPITAL / 2) - self._lettering.font(em).get_ascent()
        self.surface.blit(image, (x, y))
        return image.get_width() / self.scale

    def _em(self, size: float) -> int:
        return max(4, round(size * self.scale))
