"""The panel's case, its keys and its values, and the frame that puts all its parts together."""

from collections.abc import Mapping, Sequence
from functools import cache

import pygame
from PIL import Image

from whackalight.api.grid import START
from whackalight.tv.art.airbrush import Sheet, oval, plate
from whackalight.tv.art.cabinet_parts import BODY, PLATE_RIM, ROOM, STRIPES
from whackalight_sim.inspector.inspector import Report
from whackalight_sim.inspector.keys import Command
from whackalight_sim.inspector.phases import Machine
from whackalight_sim.views.panel import analyser, diagram, readings
from whackalight_sim.views.panel.pen import DARK_INK, GLASS, GOLD, ORANGE, PRINT, WHITE, Box
from whackalight_sim.views.window.layout import PANEL_SIZE, SIZE, Fit
from whackalight_sim.views.window.pen import Lettering, SurfacePen

CASE = (6, 8, 612, 680)
PHASES, VALUES = (20, 62, 424, 380), (434, 62, 598, 380)
TRACE, MAGNIFIER = (20, 402, 598, 610), (20, 618, 598, 669)
DIAGRAM = (22, 95, 22 + diagram.SIZE[0], 95 + diagram.SIZE[1])
KEYS: dict[Command, Box] = {
    command: (258 + 86 * place, 20, 340 + 86 * place, 48)
    for place, command in enumerate((Command.PAUSE, Command.STEP, Command.SLOW, Command.INSPECT))
}
SMOOTHING = 2  # The diagram is drawn this many times too large and shrunk, which smooths it.


def command_at(x: float, y: float) -> Command | None:
    """Return the key at this place, in the cabinet's units."""
    x -= SIZE[0]
    return next((key for key, b in KEYS.items() if b[0] <= x <= b[2] and b[1] <= y <= b[3]), None)


@cache
def _case() -> Image.Image:
    sheet = Sheet(PANEL_SIZE, ROOM)
    sheet.paint(plate(CASE, 15, grow=2.5), "#9aa2c8", "#2a2e48", "#22253a", "#4a5070")
    sheet.paint(plate(CASE, 13), *reversed(BODY))
    sheet.paint(plate((*CASE[:3], 56), 13), "#ffffff1c", "#ffffff00")
    for place, colour in enumerate(STRIPES):
        x = 22 + 7 * place
        sheet.paint([(x + 8, 22), (x + 12.5, 22), (x + 4.5, 47), (x, 47)], colour)
    for box in (PHASES, VALUES, TRACE, MAGNIFIER):
        sheet.paint(plate(box, 9, grow=1.6), *PLATE_RIM)
        sheet.paint(plate(box, 8), GLASS)
    for key in KEYS.values():
        sheet.paint(plate(key, 8, grow=1.2), *PLATE_RIM)
        sheet.paint(plate(key, 7), "#11152f", "#171c42")
    for x in (13, 605):
        sheet.paint(oval(x, 391, 3.6, 3.6), "#e4e8f8", "#7c829c", "#3a3e52")
    return sheet.image


class Panel:
    """Draws the panel at one size of window."""

    def __init__(
        self, window: pygame.Surface, fit: Fit, buttons: Sequence[int], keys: Mapping[Command, str]
    ) -> None:
        self._window, self._corner, self._keys = window, fit.pixel(SIZE[0], 0), keys
        self._lanes = sorted(buttons, key=lambda button: (button == START, button))
        width, height = (round(side * fit.scale) for side in PANEL_SIZE)
        case = _case().resize((width, height), Image.Resampling.BICUBIC)
        self._case = pygame.image.frombytes(case.tobytes(), case.size, "RGBA").convert()
        lettering = Lettering()
        self._pen = SurfacePen(self._case.copy(), fit.scale, lettering)
        room = self._pen.rect(DIAGRAM)
        large = pygame.Surface((room.width * SMOOTHING, room.height * SMOOTHING), depth=32)
        self._fine_pen = SurfacePen(large, fit.scale * SMOOTHING, lettering)
        self._diagram: tuple[Machine, pygame.Surface] | None = None
        self._drawn: Report | None = None

    def draw(self, report: Report) -> list[pygame.Rect]:
        """Bring the window's surface up to date, and return the part that changed."""
        if report == self._drawn:
            return []
        self._drawn, pen = report, self._pen
        pen.surface.blit(self._case, (0, 0))
        self._heading(report)
        self._phases(report)
        readings.draw_values(pen, VALUES, report.values)
        pen.write("PINS", (TRACE[0] + 8, TRACE[1] - 11), 10, PRINT)
        analyser.draw_legend(pen, TRACE[2] - 8, TRACE[1] - 11)
        analyser.draw_trace(pen, TRACE, report.trace, report.time, self._lanes)
        analyser.draw_magnifier(pen, MAGNIFIER, report.trace, report.time)
        return [self._window.blit(pen.surface, self._corner)]

    def _heading(self, report: Report) -> None:
        pen = self._pen
        pen.write("INSPECTOR", (56, 28), 17, GOLD)
        pen.write(report.subject, (56, 44), 10.5, ORANGE if report.is_practice else PRINT, room=190)
        for command, words, is_on in (
            (Command.PAUSE, "Paused" if report.paused else "Pause", report.paused),
            (Command.STEP, "Step", False),
            (Command.SLOW, "Slow", report.slow and not report.paused),
            (Command.INSPECT, "Hide", False),
        ):
            left, top, right, bottom = box = KEYS[command]
            y = (top + bottom) / 2
            if is_on:
                pen.fill(box, "#ffb534", 7)
            pen.fill(
                (left + 5, top + 5, left + 23, bottom - 5), DARK_INK if is_on else "#2b3466", 4
            )
            pen.write(self._keys[command], (left + 14, y), 12, GOLD, "centre")
            pen.write(
                words, ((left + 23 + right) / 2, y), 12, DARK_INK if is_on else WHITE, "centre"
            )

    def _phases(self, report: Report) -> None:
        pen, found = self._pen, report.findings
        if self._diagram is None or self._diagram[0] != found.machine:
            self._fine_pen.surface.fill(GLASS)
            diagram.draw_diagram(self._fine_pen, found.machine)
            smooth = pygame.transform.smoothscale(self._fine_pen.surface, pen.rect(DIAGRAM).size)
            self._diagram = (found.machine, smooth)
        pen.surface.blit(self._diagram[1], pen.rect(DIAGRAM))
        readings.draw_phase(pen, PHASES, found)
