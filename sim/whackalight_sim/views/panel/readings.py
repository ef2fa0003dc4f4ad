"""Writes the words around the diagram, and the game's values."""

from collections.abc import Sequence

from whackalight_sim.inspector.phases import Cause
from whackalight_sim.inspector.values import Value
from whackalight_sim.inspector.watcher import Findings
from whackalight_sim.views.panel import diagram
from whackalight_sim.views.panel.pen import BLUE, DIM, GRATICULE, PRINT, WHITE, Box, Pen

MOST_ROWS, VALUE_SIZE = 18, 11


def draw_phase(pen: Pen, box: Box, found: Findings) -> None:
    left, top, right, bottom = box
    taken = pen.write(f"tick {found.wakes}", (right - 12, top + 17), 12, BLUE, "right")
    room = right - left - 36 - taken
    size = pen.size_to_fit(found.words, 17, room)
    pen.write(found.words, (left + 12, top + 17), size, WHITE, room=room)
    pen.line([(left + 10, top + 32), (right - 10, top + 32)], GRATICULE)
    x, y = left + 18.0, bottom - 13
    for cause in Cause:
        diagram.draw_cause(pen, cause, (x, y))
        x += 34 + pen.write(cause, (x + 12, y), 10.5, PRINT)
    if found.why and found.machine.phases:
        pen.write(f"Last step: {found.why}", (right - 12, y), 10.5, DIM, "right")


def draw_values(pen: Pen, box: Box, values: Sequence[Value]) -> None:
    """Properties are blue, since they are worked out and never stored."""
    left, top, right, bottom = box
    pen.write("VALUES", (left + 12, top + 17), 10, PRINT)
    pen.line([(left + 10, top + 32), (right - 10, top + 32)], GRATICULE)
    if len(values) > MOST_ROWS:
        values = [
            *values[: MOST_ROWS - 1],
            Value(f"and {len(values) - MOST_ROWS + 1} more", ""),
        ]
    room = right - left - 24
    widths = [pen.width_of(f"{value.name}  {value.words}", VALUE_SIZE) for value in values]
    # A long value has a row to itself, below its name, if there are rows to spare.
    heights = [1.75 if width > room else 1 for width in widths]
    if sum(heights) > MOST_ROWS:
        heights = [1] * len(values)
    pitch, y = min(30, (bottom - top - 40) / max(1, sum(heights))), top + 36.0
    for value, height in zip(values, heights, strict=True):
        is_figure = value.words.lstrip("-").isdigit() and len(value.words) <= 4
        size = min(18, 0.75 * pitch) if is_figure else VALUE_SIZE
        beside = 0 if height > 1 else min(room / 2, pen.width_of(value.words, size) + 6)
        name_at = (left + 12, y + pitch / 2)
        taken = pen.write(value.name, name_at, VALUE_SIZE, DIM, room=room - beside)
        y += height * pitch
        ink, left_over = (
            BLUE if value.is_property else WHITE,
            room - (taken + 4) * (height == 1),
        )
        pen.write(value.words, (right - 12, y - pitch / 2), size, ink, "right", left_over)
