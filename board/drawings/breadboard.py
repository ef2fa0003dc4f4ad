"""A breadboard beside a Pi's header, and the parts that go in it, as they look from above."""

from typing import NamedTuple

from board.drawings.page import Page
from board.drawings.plan import PIN_NAMES

Spot = tuple[float, float]

PITCH = 4.0  # Holes are this far apart on the page.
LEFT, TOP = 80.0, 32.0  # This is where the first rail's column and the first row are.
# Each column's distance from the first rail, in holes. The gap between e and f is three wide.
COLUMNS = dict(zip("abcdefghij", (4, 5, 6, 7, 8, 11, 12, 13, 14, 15), strict=True))
RAILS = {"left +": 0, "left -": 1, "right +": 18, "right -": 19}
ROWS = 63
RAIL_ROWS = [row for row in range(3, 62) if row % 6 != 2]  # A rail's holes come in fives.

PIN_PITCH, PIN_RADIUS, ODD_PINS = 6.4, 2.4, 19.0
RED, BLUE, BLACK, METAL, GREY = "#d62828", "#1d5fd1", "#22252a", "#8b9098", "#6a6f76"
BAND_COLOURS = ("black", "saddlebrown", "red", "darkorange")  # These stand for the digits 0 to 3.
LAMP_COLOURS = ("#d9480f", "#c2255c", "#9a6a00")
BUTTON_COLOURS = ("#1c64d1", "#12873f", "#7239c7")
TAGS, NAMES = LEFT - 15, LEFT + 84  # A lead's tag and a part's name are this far across.
LAMP_OHMS, BUTTON_OHMS, BUZZER_OHMS = 330, 1000, 330
MINUS = "\N{MINUS SIGN}"


class Hole(NamedTuple):
    column: str
    row: int

    def __str__(self) -> str:
        return f"{self.column}{self.row}"

    @property
    def spot(self) -> Spot:
        return LEFT + (COLUMNS | RAILS)[self.column] * PITCH, TOP + (self.row - 1) * PITCH


class Bench(Page):
    """The page shows the breadboard's first `rows`, and the header from `header_top` down.

    `below` is the room that is left under the breadboard for notes.
    """

    def __init__(self, title: str, rows: int, header_top: float, below: float = 0) -> None:
        self._rows, self._header_top = rows, header_top
        self.pin_colours: dict[int, str] = {}
        self.bottom = Hole("a", rows).spot[1] + (8 if rows == ROWS else PITCH / 2)
        super().__init__(round(max(self.bottom + 10 + below, self.pin(40)[1] + 15)))
        self._board()
        self._pi()
        self.text(2, 9, title, 6.5, bold=True)

    def pin(self, number: int) -> Spot:
        row, is_even = divmod(number - 1, 2)
        return ODD_PINS + is_even * PIN_PITCH, self._header_top + row * PIN_PITCH

    def label(
        self, spot: Spot, words: str, size: float, colour: str = BLACK, anchor: str = "middle"
    ) -> None:
        """The words are centred on the spot's height."""
        x, y = spot
        place = {"x": x, "y": y + size * 0.35}
        self.add("text", font_size=size, fill=colour, text_anchor=anchor, **place).text = words

    def slab(self, centre: Spot, width: float, height: float, fill: str, rx: float = 0) -> None:
        x, y = centre[0] - width / 2, centre[1] - height / 2
        self.add("rect", x=x, y=y, width=width, height=height, rx=rx, fill=fill)

    def dot(self, centre: Spot, radius: float, fill: str) -> None:
        self.add("circle", cx=centre[0], cy=centre[1], r=radius, fill=fill)

    def stroke(self, start: Spot, end: Spot, colour: str, width: float) -> None:
        ends = {"x1": start[0], "y1": start[1], "x2": end[0], "y2": end[1]}
        self.add("line", stroke=colour, stroke_width=width, stroke_linecap="round", **ends)

    def _board(self) -> None:
        top, middle = TOP - 8, LEFT + 9.5 * PITCH
        centre, length = (middle, (top + self.bottom) / 2), self.bottom - top
        self.slab(centre, 22 * PITCH, length, "#f1eee6", rx=2)
        self.slab(centre, 0.9 * PITCH, length, "#dcd7ca")
        rows = range(1, self._rows + 1)
        holes = [Hole(column, row) for row in rows for column in COLUMNS]
        holes += [Hole(rail, row) for rail in RAILS for row in RAIL_ROWS if row in rows]
        self._shading = self.add("g")  # This keeps a place under the holes.
        with self.group("holes", fill="#a9a59b"):
            for x, y in (hole.spot for hole in holes):
                self.add("rect", x=x - 0.7, y=y - 0.7, width=1.4, height=1.4)
        with self.group("print"):
            for column in COLUMNS:
                self.label(Hole(column, 0).spot, column, 3.2, GREY)
            for row in rows:
                x, y = Hole("a", row).spot
                self.label((x - 4.6, y), str(row), 2.8, GREY)
            for rail in RAILS:
                x, y = Hole(rail, 0).spot
                sign, colour, side = ("+", RED, -2.4) if "+" in rail else (MINUS, BLUE, 2.4)
                self.label((x, y), sign, 4.5, colour)
                self.stroke((x + side, y), (x + side, Hole(rail, self._rows).spot[1]), colour, 0.4)
        if self._rows < ROWS:
            self.label((middle, self.bottom + 4), "The rows below stay empty.", 3, GREY)

    def shade(self, first: Hole, last: Hole, fill: str) -> None:
        """Tint the board under a block of holes."""
        (left, top), (right, bottom) = first.spot, last.spot
        with self.inside(self._shading):
            size = right - left + PITCH, bottom - top + PITCH
            self.slab(_between(first, last), *size, fill, rx=1.5)

    def _pi(self) -> None:
        (left, top), (right, bottom) = self.pin(1), self.pin(40)
        middle = (top + bottom) / 2
        self.slab((16.5, middle - 1.5), 29, bottom - top + 27, "#cfe8d2", rx=3)
        self.slab(((left + right) / 2, middle), 2 * PIN_PITCH, bottom - top + PIN_PITCH, "#4a4f57")
        self.label((left + 3.2, top - 11), "SD card's", 3.2)
        self.label((left + 3.2, top - 7), "end", 3.2)
        self.label((16.5, bottom + 8), "Raspberry Pi", 3.4)

    def svg(self) -> str:
        """The pins are drawn last, so that each one in use caps its lead in the same colour."""
        for number in PIN_NAMES:
            spot, colour = self.pin(number), self.pin_colours.get(number)
            with self.group("pin"):
                rounding = 0 if number == 1 else PIN_RADIUS
                self.slab(spot, 2 * PIN_RADIUS + 0.6, 2 * PIN_RADIUS + 0.6, "white", rounding * 2)
                self.slab(spot, 2 * PIN_RADIUS, 2 * PIN_RADIUS, colour or "white", rounding)
                self.label(spot, str(number), 3, "white" if colour else GREY)
        return super().svg()

    def jumper(self, pin: int, hole: Hole, colour: str) -> None:
        """Draw a lead from a header pin to a hole in column a. It carries the row's number."""
        x, y = hole.spot
        self.tagged_lead(pin, y, [(x, y)], str(hole), colour)
        self.slab((x - 4.2, y), 6, 3.4, colour, rx=0.6)
        self.label((x - 4.6, y), str(hole.row), 2.8, "white")

    def tagged_lead(self, pin: int, level: float, route: list[Spot], to: str, colour: str) -> None:
        """The lead passes its tag at `level`. An odd pin's lead leaves between two even pins."""
        x, y = self.pin(pin)
        path = f"M{x:g},{y:g} "
        if pin % 2:
            x, y = x + PIN_PITCH, y + PIN_PITCH / 2
            path += f"L{x - PIN_PITCH / 2:g},{y:g} "
        x, tag = x + 5, TAGS - 9
        path += f"L{x:g},{y:g} C{x + 13:g},{y:g} {tag - 13:g},{level:g} {tag:g},{level:g} "
        self.lead(path + " ".join(f"L{x:g},{y:g}" for x, y in route), colour, route[-1])
        self.pin_colours[pin] = colour
        with self.group("tag"):
            self.slab((TAGS, level), 18, 3.8, colour, rx=1.9)
            self.label((TAGS, level), f"{pin} to {to}", 3.2, "white")

    def lead(self, path: str, colour: str, end: Spot) -> None:
        """Draw a jumper lead. Its white edge shows which lead is on top where two cross."""
        with self.group("lead", fill="none", stroke_linejoin="round"):
            self.add("path", d=path, stroke="white", stroke_width=1.7)
            self.add("path", d=path, stroke=colour, stroke_width=1.1)
            self.slab(end, 2.8, 2.8, colour, rx=0.5)

    def legs(self, *legs: tuple[Spot, Hole]) -> None:
        for start, hole in legs:
            self.stroke(start, hole.spot, METAL, 0.7)
            self.dot(hole.spot, 0.85, BLACK)

    def resistor(self, left: Hole, right: Hole, ohms: int) -> None:
        x, y = centre = _between(left, right)
        digits = str(ohms)
        bands = [BAND_COLOURS[int(digit)] for digit in (*digits[:2], len(digits) - 2)]
        with self.group("resistor"):
            self.legs((centre, left), (centre, right))
            self.slab(centre, 9.6, 3.4, "#e6c995", rx=1.4)
            for offset, colour in zip((-3, -1.3, 0.4, 3), (*bands, "goldenrod"), strict=True):
                self.slab((x + offset, y), 1, 3.4, colour)

    def led(self, anode: Hole, cathode: Hole) -> None:
        """The long leg is marked with a plus. The rim is flat on the short leg's side."""
        x, y = centre = _between(anode, cathode)
        towards = 1 if cathode.spot[0] > x else -1
        flat, sweep = x + towards * 2.9, int(towards < 0)
        with self.group("led"):
            self.legs((centre, anode), (centre, cathode))
            rim = f"M{flat:g},{y - 2.1:g} A3.6,3.6 0 1 {sweep} {flat:g},{y + 2.1:g} Z"
            self.add("path", d=rim, fill="#a81616")
            self.dot(centre, 2.7, "#f03a3a")
            self.dot((x - 0.9, y - 0.9), 0.8, "#ffc4c4")
            self.label((x - towards * 5.4, y - 2), "+", 3.6, RED)

    def button(self, row: int) -> None:
        """A 6 mm button sits across the gap, with legs in this row and the next but one."""
        holes = [Hole(column, row + down) for column in "ef" for down in (0, 2)]
        centre = _between(holes[0], holes[-1])
        with self.group("button"):
            self.legs(*(((centre[0], hole.spot[1]), hole) for hole in holes))
            self.slab(centre, 9.4, 9.4, "#b4b9c1", rx=0.8)
            self.dot(centre, 2.9, BLACK)

    def sign(self, centre: Spot, legs: tuple[str, ...]) -> dict[str, Spot]:
        """Draw the OLED with its pins along the bottom, and return where each one is."""
        x, y = centre
        self.slab(centre, 41, 36, "#1c4f9c", rx=2)
        self.slab((x, y - 4.5), 37, 21, "#0b0d12", rx=0.6)
        self.label((x, y - 4.5), "Press start", 5.5, "#bfe9ff")
        spots = {leg: (x - 13.5 + 9 * place, y + 15) for place, leg in enumerate(legs)}
        for leg, spot in spots.items():
            with self.group("sign-pin"):
                self.slab(spot, 4, 4, "white", rx=0.8)
                self.label((spot[0], spot[1] - 4.8), leg, 3.2, "white")
        return spots


def _between(one: Hole, other: Hole) -> Spot:
    return (one.spot[0] + other.spot[0]) / 2, (one.spot[1] + other.spot[1]) / 2
