"""A picture measured in millimetres. A whole page fits A4 and Letter alike, at true size."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from xml.etree import ElementTree

WIDTH, HEIGHT = 186, 256
PAPER_WIDTH, PAPER_HEIGHT = 210, 279  # This is as wide as A4 and as tall as Letter.
SVG = "http://www.w3.org/2000/svg"


def svg_text(root: ElementTree.Element) -> str:
    ElementTree.register_namespace("", SVG)
    for element in root:
        element.tail = "\n"  # One shape a line makes a readable diff.
    return ElementTree.tostring(root, encoding="unicode") + "\n"


class Page:
    def __init__(self, height: int = HEIGHT) -> None:
        frame = {"width": f"{WIDTH}mm", "height": f"{height}mm", "viewBox": f"0 0 {WIDTH} {height}"}
        self._root = ElementTree.Element(f"{{{SVG}}}svg", frame)
        self._root.set("font-family", "Helvetica, Arial, sans-serif")
        self._parent = self._root
        self.add("rect", width=WIDTH, height=height, fill="white")

    def add(self, tag: str, **attributes: float | str) -> ElementTree.Element:
        written = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{value:g}"
            for name, value in attributes.items()
        }
        return ElementTree.SubElement(self._parent, tag, written)

    def group(self, kind: str, **attributes: float | str) -> AbstractContextManager[None]:
        """What is drawn meanwhile is one thing of this kind, and inherits the attributes."""
        return self.inside(self.add("g", **{"class": kind}, **attributes))

    @contextmanager
    def inside(self, group: ElementTree.Element) -> Iterator[None]:
        outer, self._parent = self._parent, group
        yield
        self._parent = outer

    def outline(self, tag: str, dashed: bool = False, **geometry: float) -> None:
        dashes = "1.5 1" if dashed else "none"
        self.add(
            tag, fill="none", stroke="black", stroke_width=0.25, stroke_dasharray=dashes, **geometry
        )

    def box(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        frame = {"x": x, "y": y, "width": width, "height": height}
        self.add("rect", fill=fill, stroke="black", stroke_width=0.3, **frame)

    def disc(self, x: float, y: float, radius: float, fill: str) -> None:
        self.add("circle", cx=x, cy=y, r=radius, fill=fill, stroke="black", stroke_width=0.3)

    def wire(self, *spots: tuple[float, float], colour: str = "black") -> None:
        points = " ".join(f"{x:g},{y:g}" for x, y in spots)
        self.add("polyline", points=points, fill="none", stroke=colour, stroke_width=0.6)

    def lines(self, x: float, y: float, lines: Iterable[str], anchor: str = "start") -> None:
        for number, line in enumerate(lines):
            self.text(x, y + number * 4.6, line, 3.5, anchor)

    def text(
        self, x: float, y: float, words: str, size: float, anchor: str = "start", bold: bool = False
    ) -> None:
        weight = "bold" if bold else "normal"
        element = self.add("text", x=x, y=y, font_size=size, text_anchor=anchor, font_weight=weight)
        element.text = words

    def text_with_bold(self, x: float, y: float, parts: Sequence[str], size: float) -> None:
        """The parts are plain and bold by turns, and the first and the last are plain."""
        line = self.add("text", x=x, y=y, font_size=size)
        line.text = parts[0]
        for bold, plain in zip(parts[1::2], parts[2::2], strict=True):
            span = ElementTree.SubElement(line, "tspan", {"font-weight": "bold"})
            span.text, span.tail = bold, plain

    def svg(self) -> str:
        return svg_text(self._root)
