"""The inspector's panel as SVG elements, in four panes that the page lays out."""

from collections.abc import Callable, Mapping, Sequence

from whackalight_sim.inspector.inspector import Report
from whackalight_sim.views.panel import analyser, diagram, readings
from whackalight_sim.views.panel.pen import Align, Box, Pen, Point

Measure = Callable[[str], float]  # It returns how many ems wide some words are.
Element = tuple[str, dict[str, float | str], str]  # This is a tag, its attributes and its text.
Sizes = Mapping[str, tuple[int, int]]
PANES = ("phases", "values", "trace", "magnifier")
ABOVE, BELOW = 33, 23  # These are the margins of the diagram, for the words that go with it.


class SvgPen(Pen):
    def __init__(self, box: Box, measure: Measure) -> None:
        self.box, self._measure = box, measure
        self.elements: list[Element] = []

    def _add(self, tag: str, text: str = "", **attributes: float | str) -> None:
        self.elements.append((tag, attributes, text))

    def fill(self, box: Box, colour: str, corner: float = 0) -> None:
        width, height = max(1, box[2] - box[0]), max(1, box[3] - box[1])
        self._add("rect", x=box[0], y=box[1], width=width, height=height, rx=corner, fill=colour)

    def line(self, points: Sequence[Point], colour: str, width: float = 1) -> None:
        stroke = {"stroke": colour, "stroke-width": str(width)}
        self._add("polyline", points=_listed(points), fill="none", **stroke)

    def polygon(self, points: Sequence[Point], colour: str) -> None:
        self._add("polygon", points=_listed(points), fill=colour)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self._add("circle", cx=centre[0], cy=centre[1], r=radius, fill=colour)

    def width_of(self, words: str, size: float) -> float:
        return self._measure(words) * size

    def write(
        self, words: str, at: Point, size: float, ink: str, align: Align = "left", room: float = 999
    ) -> float:
        shown = words
        while (width := self.width_of(shown, size)) > room and words:
            words = words[: -1 - len(words) // 30]
            shown = f"{words}…"
        left = at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._add("text", shown, x=left, y=at[1], fill=ink, **{"font-size": str(size)})
        return width


def _listed(points: Sequence[Point]) -> str:
    return " ".join([f"{x:.1f},{y:.1f}" for x, y in points])


def draw_panes(
    report: Report, lanes: Sequence[int], sizes: Sizes, measure: Measure
) -> dict[str, tuple[Box, list[Element]]]:
    """Fill each pane, given its size in pixels. Only the diagram ever shrinks to fit."""
    (across, down), (width, height) = diagram.SIZE, sizes["phases"]
    zoom = max(0.1, min(width / across, height / (ABOVE + down + BELOW)))
    left, top = (across - width / zoom) / 2, (down + BELOW - ABOVE - height / zoom) / 2
    scale = max(1, zoom)
    pens = {name: SvgPen((0, 0, x / scale, y / scale), measure) for name, (x, y) in sizes.items()}
    pens["phases"].box = (left, top, left + width / zoom, top + height / zoom)
    phases, values, trace, magnifier = (pens[name] for name in PANES)
    diagram.draw_diagram(phases, report.findings.machine)
    readings.draw_phase(phases, phases.box, report.findings)
    readings.draw_values(values, values.box, report.values)
    analyser.draw_legend(trace, trace.box[2] - 10, 11)
    analyser.draw_trace(trace, (0, 16, *trace.box[2:]), report.trace, report.time, lanes)
    analyser.draw_magnifier(magnifier, magnifier.box, report.trace, report.time)
    return {name: (pen.box, pen.elements) for name, pen in pens.items()}
