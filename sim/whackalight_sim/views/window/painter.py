"""Draws the board at one size of window. A frame is a stack of ready-made layers."""

from collections.abc import Mapping, Sequence
from textwrap import wrap
from typing import NamedTuple

import pygame
from PIL import Image, ImageChops

from whackalight.api.grid import START
from whackalight.api.shapes import HEIGHT, WIDTH
from whackalight.tv.art import button_art
from whackalight.tv.art.airbrush import DETAIL
from whackalight.tv.art.button_art import (
    DARK_GREEN,
    GREEN,
    GREEN_GLOW,
    LIT,
    LIT_GREEN,
    UNLIT,
    Plastic,
)
from whackalight.tv.art.cabinet_parts import ROOM
from whackalight.tv.art.dots import LIT_DOT, seams
from whackalight_sim.board import VirtualBoard
from whackalight_sim.views.window.cabinet_art import cabinet
from whackalight_sim.views.window.layout import (
    BANNER,
    CARD,
    GLASS,
    MIDDLE,
    Fit,
    Spot,
    reward_spots,
    spots,
)

KEY_INK, PRINT_INK = "#ffd84a", "#c3c9ee"
BANNER_PAPER, BANNER_INK = "#fff3c4", "#5a0d0d"

DARK = pygame.Color("#09111b")
BRIGHT = pygame.Color(LIT_DOT)
SEAM, SEAM_LEVEL = (4, 7, 12), 145  # A seam lets this much of a pixel through, out of 255.
REFLECTION = (170, 200, 255)


class Placed(NamedTuple):
    surface: pygame.Surface
    corner: tuple[int, int]

    @property
    def rect(self) -> pygame.Rect:
        return self.surface.get_rect(topleft=self.corner)


class WindowPainter:
    def __init__(
        self, window: pygame.Surface, fit: Fit, board: VirtualBoard, legends: Mapping[int, str]
    ) -> None:
        self._window, self._board, self.fit = window, board, fit
        self._sprites: dict[tuple[int, float], pygame.Surface] = {}
        self._fonts: dict[int, pygame.font.Font] = {}
        places = spots(board.grid, board.buttons)
        rewards = reward_spots(board.rewards)
        self._backdrop = self._paint_backdrop(places.get(START))
        self._rewards = {
            (pin, on): self._reward(pin, spot, on)
            for pin, spot in rewards.items()
            for on in (False, True)
        }
        self._glows = {
            button: self._at(spot, button_art.glow(*GREEN_GLOW if button == START else ()))
            for button, spot in places.items()
        }
        self._buttons = {
            (button, lit, pushed): self._button(spot, plastic, pushed, legends[button])
            for button, spot in places.items()
            for lit, plastic in self._plastics(button).items()
            for pushed in (False, True)
        }
        (left, top), (right, bottom) = self.fit.pixel(*GLASS[:2]), self.fit.pixel(*GLASS[2:])
        self._glass = Glass(pygame.Rect(left, top, right - left, bottom - top))
        self._sign: list[Placed] = []
        self._card: list[Placed] = []
        self._problem, self._banner = "", list[Placed]()
        self._layers: list[Placed] = []
        self._seen: object = None
        self._picture: tuple[Image.Image | None, float] = (None, 0.0)

    def draw(self) -> list[pygame.Rect]:
        """Bring the window's surface up to date, and return the parts that changed."""
        lit, pushed, rewards = seen = self._board.lit(), self._board.pushed, self._board.rewards
        self._update_problem()
        if not self._update_sign() and seen == self._seen:
            return []
        self._seen = seen
        layers = [self._backdrop, *self._card, *self._sign, *self._banner]
        layers += (self._glows[button] for button in sorted(lit))
        layers += (self._buttons[b, b in lit, b in pushed] for b in sorted(self._board.buttons))
        layers += (layer for state in rewards.items() for layer in self._rewards[state])
        touched = [layer.rect for layer in set(layers) ^ set(self._layers)]
        self._layers, changed = layers, list[pygame.Rect]()
        for rect in sorted(touched, key=lambda rect: -rect.width):
            if not any(larger.contains(rect) for larger in changed):
                changed.append(rect)
                self._window.set_clip(rect)
                self._window.blits(layers)
        self._window.set_clip(None)
        return changed

    def print_card(self, rows: Sequence[tuple[str, str]]) -> None:
        """Fill the instruction card. A row is a key and what it does."""
        x, pitch = (CARD[0] + CARD[2]) / 2, (CARD[3] - CARD[1] - 6) / len(rows)
        self._card, self._seen = [], None
        for row, (key, action) in enumerate(rows):
            y = CARD[1] + 3 + (row + 0.5) * pitch
            self._card.append(self._words(key, 19, KEY_INK, x, y - 7))
            self._card.append(self._words(action, 18, PRINT_INK, x, y + 7))

    def _update_problem(self) -> None:
        """An error or a warning from a game covers the marquee, so that the sign stays in view."""
        if (problem := self._board.problem()) == self._problem:
            return
        self._problem, self._banner, self._seen = problem, [], None
        if problem:
            (left, top), (right, bottom) = self.fit.pixel(*BANNER[:2]), self.fit.pixel(*BANNER[2:])
            paper, margin = pygame.Surface((right - left, bottom - top)), round(8 * self.fit.scale)
            paper.fill(BANNER_PAPER)
            font = self._font(23)
            for row, line in enumerate(_wrapped(problem, font, right - left - 2 * margin)):
                words = font.render(line, True, BANNER_INK)
                paper.blit(words, (margin, margin + row * font.get_linesize()))
            self._banner = [Placed(paper, (left, top))]

    def _update_sign(self) -> bool:
        if not (oled := self._board.oled):
            return False
        image, brightness = oled.image(), oled.brightness
        if image is self._picture[0] and brightness == self._picture[1]:
            return False
        self._picture = (image, brightness)
        self._sign = [Placed(self._glass.showing(image, brightness), self._glass.rect.topleft)]
        return True

    def _plastics(self, button: int) -> dict[bool, Plastic]:
        """Return how a button looks when it is not lit, and when it is."""
        if button != START:
            return {False: UNLIT, True: LIT}
        return (
            {False: DARK_GREEN, True: LIT_GREEN}
            if START in self._board.wiring.lamps
            else {False: GREEN}
        )

    def _paint_backdrop(self, start: Spot | None) -> Placed:
        surface = pygame.Surface(self._window.get_size())
        surface.fill(ROOM)
        surface.blit(self._scaled(cabinet(), 1), self.fit.pixel(0, 0))
        if start:
            surface.blit(*self._words("START", 22, KEY_INK, start.x, start.y + start.radius + 14))
        if not self._board.oled:
            y = (GLASS[1] + GLASS[3]) / 2
            surface.blit(*self._words("No sign is fitted", 24, PRINT_INK, MIDDLE, y))
        return Placed(surface, (0, 0))

    def _button(self, spot: Spot, plastic: Plastic, pushed: bool, legend: str) -> Placed:
        blank = self._at(spot, button_art.button(plastic, pushed))
        surface = blank.surface.copy()
        size = spot.radius * (0.75 if len(legend) == 1 else 0.56)
        words = self._text(legend, size, plastic.ink)
        lift = (button_art.SUNK if pushed else button_art.RAISED) - 3
        x, y = surface.get_rect().center
        y -= round(lift * spot.radius / button_art.RADIUS * self.fit.scale)
        surface.blit(words, words.get_rect(center=(x, y)))
        return Placed(surface, blank.corner)

    def _reward(self, pin: int, spot: Spot, on: bool) -> list[Placed]:
        lamp = self._at(spot, button_art.button(LIT if on else UNLIT, True))
        name = self._words(f"Pin {pin}", 17, KEY_INK if on else PRINT_INK, spot.x + 31, spot.y)
        return [self._at(spot, button_art.glow()), lamp, name] if on else [lamp, name]

    def _at(self, spot: Spot, art: Image.Image) -> Placed:
        surface = self._scaled(art, spot.radius / button_art.RADIUS)
        return Placed(surface, surface.get_rect(center=self.fit.pixel(spot.x, spot.y)).topleft)

    def _scaled(self, art: Image.Image, share: float) -> pygame.Surface:
        if (key := (id(art), share)) not in self._sprites:  # The art is cached, so its id lasts.
            width, height = (round(side * share * self.fit.scale / DETAIL) for side in art.size)
            image = art.resize((width, height), Image.Resampling.BICUBIC)
            surface = pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
            self._sprites[key] = surface.convert_alpha()
        return self._sprites[key]

    def _words(self, text: str, size: int, ink: str, x: float, y: float) -> Placed:
        surface = self._text(text, size, ink)
        return Placed(surface, surface.get_rect(center=self.fit.pixel(x, y)).topleft)

    def _text(self, text: str, size: float, ink: str) -> pygame.Surface:
        return self._font(size).render(text, True, ink)

    def _font(self, size: float) -> pygame.font.Font:
        height = max(6, round(size * self.fit.scale))
        if height not in self._fonts:
            self._fonts[height] = pygame.font.Font(None, height)  # None is pygame's own font.
        return self._fonts[height]


class Glass:
    """The OLED behind its glass. Each of its pixels is a whole number of the window's."""

    def __init__(self, room: pygame.Rect) -> None:
        zoom = min(room.width // WIDTH, room.height // HEIGHT)
        self.rect = room.copy()
        if zoom:
            self.rect.size = (WIDTH * zoom, HEIGHT * zoom)
            self.rect.center = room.center
        self._overlay = _overlay(self.rect.size, zoom)

    def showing(self, image: Image.Image, brightness: float) -> pygame.Surface:
        pixels = pygame.image.frombytes(image.convert("L").tobytes(), image.size, "P")
        pixels.set_palette_at(0, DARK)
        pixels.set_palette_at(255, DARK.lerp(BRIGHT, brightness))
        surface = pygame.transform.scale(pixels.convert(), self.rect.size)
        surface.blit(self._overlay, (0, 0))
        return surface


def _overlay(size: tuple[int, int], zoom: int) -> pygame.Surface:
    """Return what lies over the sign: the seams between its pixels, and the glass's reflection."""
    (width, height), grid = size, Image.new("RGBA", size)
    if zoom > 2:
        grid.paste(SEAM, (0, 0, width, height))
        grid.putalpha(ImageChops.invert(seams(size, zoom, SEAM_LEVEL)))
    overlay = pygame.image.frombytes(grid.tobytes(), size, "RGBA").convert_alpha()
    streaks, slant = pygame.Surface(size, pygame.SRCALPHA), 0.22
    for y in range(height):
        shine = (*REFLECTION, round(20 * (1 - y / height)))
        for start, breadth in ((0.66, 0.16), (0.85, 0.03)):
            streaks.fill(shine, ((start - slant * y / height) * width, y, breadth * width, 1))
    overlay.blit(streaks, (0, 0))
    return overlay


def _wrapped(text: str, font: pygame.font.Font, room: int) -> list[str]:
    """pygame-ce can wrap text itself, but the original pygame, which Pi OS has, cannot."""
    for letters in range(120, 0, -2):
        lines = wrap(text[:1000], letters)
        if all(font.size(line)[0] <= room for line in lines):
            break
    return lines
