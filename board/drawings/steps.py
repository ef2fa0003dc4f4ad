"""The three steps on a breadboard: one lamp and its button, then all of them, then the sign.

Nothing moves from one step to the next. Every part ends in the right-hand minus rail, so the only
wires are those from the Pi. Some breadboards break their rails halfway, so each end has a ground.
"""

from board.drawings.breadboard import (
    BLACK,
    BUTTON_COLOURS,
    BUTTON_OHMS,
    LAMP_COLOURS,
    LAMP_OHMS,
    LEFT,
    METAL,
    MINUS,
    NAMES,
    RED,
    ROWS,
    Bench,
    Hole,
)
from board.drawings.plan import BUTTON_GROUND, LAMP_GROUND, Plan, header_number, sign_wires
from whackalight.api.grid import START

GROUND = "right -"
ROWS_A_CELL = 6  # This keeps the cells in step with the rail's groups of holes.
STEP_ONE_ROWS = 19
PAIR = "#dfe6ee"  # This tint lies under each lamp and its own button.
SIGN_LEGS = ("GND", "VCC", "SCL", "SDA")  # This is the commonest order.
SIGN_COLOURS = {"GND": BLACK, "VCC": RED, "SCL": "#b58500", "SDA": "#12873f"}


class Step:
    def __init__(self, plan: Plan, title: str, rows: int, header_top: float) -> None:
        self._plan, self.bench = plan, Bench(title, rows, header_top)

    def cell(self, cell: int) -> None:
        """Start has the top rows, as it has on the panel, and no lamp."""
        bench, pins, shade = self.bench, self._plan.pins, cell % len(LAMP_COLOURS)
        row = _first_row(cell)
        bench.shade(Hole("a", row), Hole("j", row + 3), PAIR)
        if cell != START:
            self._signal(pins.outputs[cell], row, LAMP_COLOURS[shade], f"Lamp {cell}")
            bench.resistor(Hole("d", row), Hole("g", row), LAMP_OHMS)
            bench.led(Hole("j", row), Hole(GROUND, row))
        name = "Start" if cell == START else f"Button {cell}"
        self._signal(pins.inputs[cell], row + 1, BUTTON_COLOURS[shade], name)
        bench.button(row + 1)
        bench.resistor(Hole("j", row + 3), Hole(GROUND, row + 3), BUTTON_OHMS)

    def _signal(self, bcm: int, row: int, colour: str, name: str) -> None:
        hole = Hole("a", row)
        self.bench.jumper(header_number(bcm), hole, colour)
        self.bench.label((NAMES, hole.spot[1]), name, 3.8, colour, "start")

    def top_ground(self) -> None:
        self._ground(LAMP_GROUND, 19, Hole(GROUND, 3))

    def bottom_ground(self) -> None:
        self._ground(BUTTON_GROUND, self.bench.bottom + 5, Hole(GROUND, 61))

    def _ground(self, pin: int, level: float, hole: Hole) -> None:
        x, y = hole.spot
        self.bench.tagged_lead(pin, level, [(x + 7, level), (x + 7, y), (x, y)], "rail", BLACK)

    def everything(self) -> None:
        self.top_ground()
        self.bottom_ground()
        for cell in self._plan.pins.inputs:
            self.cell(cell)

    def sign(self) -> None:
        """Its leads go straight to the header, and leave that to the left."""
        self.bench.pin_colours = dict.fromkeys(self.bench.pin_colours, METAL)
        legs = self.bench.sign((22.5, 36), SIGN_LEGS)
        for lane, wire in enumerate(sign_wires(self._plan.display)):
            (x, y), end = self.bench.pin(wire.header), legs[wire.leg]
            side, colour, low = x - 6 - 2.6 * lane, SIGN_COLOURS[wire.leg], end[1] + 16
            path = (
                f"M{x:g},{y:g} L{side:g},{y:g} L{side:g},{low + 26:g} "
                f"C{side:g},{low + 10:g} {end[0]:g},{low + 16:g} {end[0]:g},{low:g} "
                f"L{end[0]:g},{end[1]:g}"
            )
            self.bench.lead(path, colour, end)
            self.bench.dot((end[0], end[1] + 9), 3, colour)
            self.bench.label((end[0], end[1] + 9), str(wire.header), 3.6, "white")
            self.bench.pin_colours[wire.header] = colour

    def key(self) -> None:
        """Say which holes each part of the first cell takes."""
        row = _first_row(1)
        entries = {
            f"330 Ω: d{row} to g{row}": "Orange, orange, brown. Either way round.",
            f"LED: j{row} to the {MINUS} rail": f"The long leg, marked +, goes in j{row}.",
            f"Button: rows {row + 1} and {row + 3}": "Its legs point left and right, into e and f.",
            f"1 kΩ: j{row + 3} to the {MINUS} rail": "Brown, black, red. Either way round.",
        }
        left, top = LEFT - 6, self.bench.bottom + 17
        for place, (what, how) in enumerate(entries.items()):
            self.bench.text(left, top + 14 * place, what, 4.8, bold=True)
            self.bench.text(left, top + 5.5 + 14 * place, how, 4)


def _first_row(cell: int) -> int:
    return 3 + ROWS_A_CELL * cell


def step_pictures(plan: Plan) -> dict[str, str]:
    one = Step(plan, "1. One LED and one button", STEP_ONE_ROWS, header_top=42)
    one.top_ground()
    one.cell(1)
    one.key()

    two = Step(plan, "2. All nine, and start", ROWS, header_top=96)
    two.everything()

    three = Step(plan, "3. The sign", ROWS, header_top=116)
    with three.bench.group("earlier", opacity=0.3):
        three.everything()
    three.sign()
    steps = enumerate((one, two, three), 1)
    return {f"breadboard-{number}": step.bench.svg() for number, step in steps}
