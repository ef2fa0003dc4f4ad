"""Draws the trace as a logic analyser would, and the latest press under a magnifier."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from whackalight.api.grid import START, button_name
from whackalight.api.timers import MILLISECOND, SECOND
from whackalight_sim.inspector.trace import SPAN, Capture, Change, Probe
from whackalight_sim.views.panel.pen import (
    BLUE,
    DIM,
    FAINT,
    GLASS,
    GOLD,
    GRATICULE,
    GREEN,
    ORANGE,
    PRINT,
    WHITE,
    Box,
    Pen,
    Point,
)

LABELS = 52  # The lanes' names take this much of the left side.
LAMP_FILL, PRESS_FILL, CONTACT_FILL, PHASE_FILL = "#6b3210", "#4a3e12", "#14623a", "#1c2650"
BEFORE_PRESS, AFTER_PRESS = 4 * MILLISECOND, 20 * MILLISECOND
BOUNCE_GAP = 10 * MILLISECOND  # No finger makes two edges this close together.


class Axis(NamedTuple):
    """The times from `start` to `end` lie between `left` and `right`."""

    start: int
    end: int
    left: float
    right: float

    def x(self, time: int) -> float:
        share = (min(max(time, self.start), self.end) - self.start) / (self.end - self.start)
        return self.left + share * (self.right - self.left)

    def spells(self, changes: Sequence[Change], now: int) -> Iterator[tuple[float, float, Change]]:
        """Yield where each level begins and ends, up to now."""
        for change, after in pairwise([*changes, Change(now, 0)]):
            if after.time >= self.start and change.time <= self.end:
                yield self.x(change.time), self.x(max(change.time, after.time)), change


def draw_trace(pen: Pen, box: Box, trace: Capture, now: int, buttons: Sequence[int]) -> None:
    """A button and its lamp share a lane. Each is high when it is on, however it is wired."""
    left, top, right, bottom = box
    axis, lanes_top = Axis(now - SPAN, now, left + LABELS, right - 10), top + 44
    for back in range(SPAN // SECOND + 1):
        x = axis.x(now - back * SECOND)
        pen.line([(x, top + 6), (x, bottom - 18)], GRATICULE)
        words = f"\N{MINUS SIGN}{back} s" if back else "now"
        pen.write(words, (x, bottom - 9), 9, DIM, "centre" if back else "right")
    _label(pen, "clock", axis, top + 13)
    _clock(pen, axis, trace.get((Probe.WAKE, 0), ()), top + 8, top + 18)
    _label(pen, "phase", axis, top + 32)
    for start, end, change in axis.spells(trace.get((Probe.PHASE, 0), ()), now):
        pen.fill((start + 1, top + 24, end - 1, top + 40), PHASE_FILL, 4)
        if pen.width_of(str(change.level), 10) < end - start - 6:
            pen.write(str(change.level), ((start + end) / 2, top + 32), 10, WHITE, "centre")
    pitch = (bottom - 19 - lanes_top) / len(buttons)
    for place, button in enumerate(buttons):
        low = lanes_top + (place + 1) * pitch - 1
        high = low - 0.72 * pitch
        _label(pen, button_name(button), axis, (low + high) / 2 + 1, min(10, pitch - 1))
        pen.line([(axis.left, low), (axis.right, low)], FAINT)
        lamp, contact = (trace.get((probe, button), ()) for probe in (Probe.LAMP, Probe.CONTACT))
        _pulses(pen, axis, lamp, now, (high, low), ORANGE, LAMP_FILL)
        _pulses(pen, axis, contact, now, (high + 0.2 * pitch, low), GREEN, CONTACT_FILL)
        for press in trace.get((Probe.PRESS, button), ()):
            if press.level and press.time >= axis.start:
                _press_mark(pen, (axis.x(press.time), high + 0.2 * pitch))


def draw_legend(pen: Pen, right: float, y: float) -> None:
    x = right - pen.write("press", (right, y), 10, PRINT, "right") - 8
    _press_mark(pen, (x, y + 3))
    for words, ink in (("button's pin", GREEN), ("lamp's pin", ORANGE)):
        x -= 20 + pen.write(words, (x - 16, y), 10, PRINT, "right")
        low, high = y + 4, y - 4
        corners = [(-14, low), (-11, low), (-11, high), (-3, high), (-3, low), (0, low)]
        pen.line([(x + across, down) for across, down in corners], ink)
        x -= 12


def draw_magnifier(pen: Pen, box: Box, trace: Capture, now: int) -> None:
    left, top, right, bottom = box
    presses = [
        (change.time, button)
        for (probe, button), changes in trace.items()
        for change in changes
        if probe is Probe.PRESS and change.level
    ]
    x = right - 146
    pen.write("MAGNIFIER", (x, top + 12), 10, PRINT)
    if not presses:
        middle = ((left + x) / 2, (top + bottom) / 2)
        pen.write("Your latest press will show here.", middle, 11, DIM, "centre")
        return
    time, button = max(presses)
    axis = Axis(time - BEFORE_PRESS, time + AFTER_PRESS, left + LABELS, x - 12)
    for mark in range(axis.start, axis.end + 1, 2 * MILLISECOND):
        pen.line([(axis.x(mark), top + 5), (axis.x(mark), bottom - 5)], GRATICULE)
    contact = trace.get((Probe.CONTACT, button), ())
    for words, changes, y, ink, fill in (
        ("pin", contact, top + 8, GREEN, CONTACT_FILL),
        ("press", trace[Probe.PRESS, button], top + 29, GOLD, PRESS_FILL),
    ):
        _label(pen, words, axis, y + 7)
        pen.line([(axis.left, y + 14), (axis.x(now), y + 14)], FAINT)
        _pulses(pen, axis, changes, now, (y, y + 14), ink, fill)
    # The pin is probed a moment before the daemon dates its edge.
    times = [change.time for change in contact if change.time >= time - MILLISECOND]
    bounces = takewhile(lambda pair: pair[1] - pair[0] < BOUNCE_GAP, pairwise(times))
    edges = 1 + len(list(bounces))
    name = "Start" if button == START else f"Button {button}"
    pen.write(f"{name}: {edges} edge{'s' * (edges != 1)},", (x, top + 27), 11, GREEN)
    pen.write("one press", (x, top + 41), 11, GOLD)
    pen.write("2 ms a square", (right - 10, top + 12), 9, DIM, "right")


def _label(pen: Pen, words: str, axis: Axis, y: float, size: float = 10) -> None:
    pen.write(words, (axis.left - 8, y), size, DIM, "right")


def _clock(pen: Pen, axis: Axis, wakes: Sequence[Change], high: float, low: float) -> None:
    """Each wake is a rising edge. One that follows too closely to be told apart is a bare line."""
    pen.line([(axis.left, low), (axis.right, low)], FAINT)
    places = [axis.x(wake.time) for wake in wakes if wake.time >= axis.start]
    for x, following in pairwise([*places, None]):
        assert x is not None
        gap = 13 if following is None else following - x
        falls, ends = (min(x + min(gap, 13) * share, axis.right) for share in (0.5, 1))
        pulse = [(x, low), (x, high), (falls, high), (falls, low), (ends, low)]
        pen.line(pulse if gap > 4 else pulse[:2], BLUE)


def _pulses(
    pen: Pen,
    axis: Axis,
    changes: Sequence[Change],
    now: int,
    levels: tuple[float, float],
    ink: str,
    fill: str,
) -> None:
    high, low = levels
    for start, end, change in axis.spells(changes, now):
        if change.level:
            pen.fill((start, high, end, low), fill)
            rise = [(start, low)] if change.time >= axis.start else []
            fall = [(end, low)] if change is not changes[-1] and end < axis.right else []
            pen.line([*rise, (start, high), (end, high), *fall], ink)


def _press_mark(pen: Pen, tip: Point) -> None:
    x, y = tip
    pen.polygon([(x, y + 1), (x - 5, y - 7), (x + 5, y - 7)], GLASS)
    pen.polygon([tip, (x - 4, y - 6), (x + 4, y - 6)], GOLD)
