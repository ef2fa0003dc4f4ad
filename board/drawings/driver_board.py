"""The cabinet's driver board, hole by hole, on a solderable breadboard.

Each circuit has a row: a lead from the Pi on the left, a resistor or a chip across the gap, and a
screw terminal on the right. Empty rows keep the lamp supply away from the switches. The rails are
not used, because makes differ in where they are and where they break.
"""

from itertools import pairwise

from board.drawings.breadboard import (
    BLACK,
    BUTTON_COLOURS,
    BUTTON_OHMS,
    BUZZER_OHMS,
    GREY,
    LAMP_COLOURS,
    MINUS,
    PITCH,
    RED,
    Bench,
    Hole,
)
from board.drawings.builds import ULN2803A
from board.drawings.button import LAMP_WIRE, SWITCH_WIRE
from board.drawings.plan import Plan, Wire, button_wires, buzzer_wires, lamp_wires

CHIP_ROWS = ULN2803A.channels + 1
GAP = 2  # This many empty rows part one block of terminals from the next.
SAFE_GAP = 4  # This many part the switches from the lamps.
NAMES = Hole("right -", 1).spot[0] + 5
TERMINAL, LIVE = "#2f9e5b", "#fbd5cf"


class DriverBoard:
    def __init__(self, plan: Plan) -> None:
        *switches, common = button_wires(plan.pins)
        *lamps, ground = lamp_wires(plan.pins)
        # A buzzer module has its own driver, and goes straight to the header.
        buzzer = [] if plan.pins.buzzer_active_low else buzzer_wires(plan.pins)
        chips = [lamps[n : n + ULN2803A.channels] for n in range(0, len(lamps), ULN2803A.channels)]

        common_row = 1 + _ways(len(switches)) + GAP
        buzzer_row = common_row + 2 + GAP
        first_chip = buzzer_row + 2 + SAFE_GAP
        *tops, plus = (first_chip + n * (CHIP_ROWS + GAP) for n in range(len(chips) + 1))
        minus = plus + 2 + GAP
        self.bench = Bench("The driver board, from above", minus + 2, header_top=72, below=54)
        self._links: dict[str, list[str]] = {BLACK: [], RED: []}

        self.bench.shade(Hole("f", first_chip), Hole("j", plus + 1), LIVE)
        self._switches(switches, common, common_row)
        if buzzer:
            self._buzzer(buzzer, buzzer_row)
        for number, (top, its_lamps) in enumerate(zip(tops, chips, strict=True), 1):
            self._chip(number, top, its_lamps)
        self._supply([top + ULN2803A.channels for top in tops], plus, minus, ground)
        self._key()

    def _switches(self, switches: list[Wire], common: Wire, common_row: int) -> None:
        for row, wire in enumerate(switches, 1):
            self._cross(wire, row, BUTTON_COLOURS[row % len(BUTTON_COLOURS)], BUTTON_OHMS)
        self._terminals(1, [(f"{wire.role} NO", SWITCH_WIRE) for wire in switches])
        self._cross(common, common_row, BLACK)
        self._terminals(common_row, [(common.role, BLACK)])

    def _buzzer(self, wires: list[Wire], row: int) -> None:
        plus, ground = wires
        self._cross(plus, row, SWITCH_WIRE, BUZZER_OHMS)
        self._cross(ground, row + 1, BLACK)
        self._terminals(row, [("Buzzer +", SWITCH_WIRE), (f"Buzzer {MINUS}", BLACK)])

    def _cross(self, wire: Wire, row: int, colour: str, ohms: int = 0) -> None:
        """Bring a header pin to a row, and over the gap by a resistor or a plain link."""
        self.bench.jumper(wire.header, Hole("a", row), colour)
        if ohms:
            self.bench.resistor(Hole("d", row), Hole("g", row), ohms)
        else:
            self._link(Hole("d", row), Hole("g", row), colour)

    def _chip(self, number: int, top: int, lamps: list[Wire]) -> None:
        bench = self.bench
        for row, wire in enumerate(lamps, top):
            bench.jumper(wire.header, Hole("a", row), LAMP_COLOURS[row % len(LAMP_COLOURS)])
        self._terminals(top, [(f"{wire.role} {MINUS}", LAMP_WIRE) for wire in lamps])

        legs = [Hole(column, top + down) for column in "ef" for down in range(CHIP_ROWS)]
        (left, high), (right, low) = legs[0].spot, legs[-1].spot
        x, y = (left + right) / 2, (high + low) / 2
        with bench.group("chip"):
            bench.legs(*(((x, leg.spot[1]), leg) for leg in legs))
            bench.slab((x, y), 8.6, CHIP_ROWS * PITCH, BLACK, rx=0.6)
            with bench.group("notch"):
                bench.dot((x, high - PITCH / 2), 1.8, "#f1eee6")
            with bench.group("name", transform=f"rotate(90 {x:g} {y:g})"):
                bench.label((x, y), f"{ULN2803A.name} {number}", 3.4, "white")

    def _supply(self, chip_rows: list[int], plus: int, minus: int, ground: Wire) -> None:
        """Each chain of links zigzags between two columns, since a hole takes only one wire."""
        for place, (upper, lower) in enumerate(pairwise([*chip_rows, plus, plus + 1])):
            column = "gh"[place % 2]
            self._link(Hole(column, upper), Hole(column, lower), RED)
        self._terminals(plus, [("Lamps' +", RED), ("Fuse, from +", RED)])

        for place, (lower, upper) in enumerate(pairwise([minus, *reversed(chip_rows)])):
            column = "cd"[place % 2]
            self._link(Hole(column, upper), Hole(column, lower), BLACK)
        self._cross(ground, minus, BLACK)
        self._terminals(minus, [(f"Supply {MINUS}", BLACK)])

    def _link(self, one: Hole, other: Hole, colour: str) -> None:
        self._links[colour].append(f"{one} to {other}")
        with self.bench.group("link"):
            self.bench.stroke(one.spot, other.spot, colour, 1.3)
            for end in (one, other):
                self.bench.dot(end.spot, 1.3, colour)

    def _terminals(self, top: int, wires: list[tuple[str, str]]) -> None:
        """Draw a block of screw terminals in column j, and each wire's name and colour."""
        bench, ways = self.bench, _ways(len(wires))
        x, y = Hole("j", top).spot
        for row, (name, colour) in enumerate(wires, top):
            level = Hole("j", row).spot[1]
            with bench.group("wire"):
                bench.stroke((x, level), (NAMES - 1.5, level), colour, 1.1)
                bench.label((NAMES, level), name, 3.4, colour, "start")
        with bench.group("terminals"):
            bench.slab((x, y + (ways - 1) * PITCH / 2), 9, ways * PITCH, TERMINAL, rx=0.6)
            for way in range(ways):
                level = y + way * PITCH
                bench.dot((x, level), 1.6, "#e3e6ea")
                bench.stroke((x - 1, level + 1), (x + 1, level - 1), GREY, 0.5)

    def _key(self) -> None:
        notes = (
            "Each resistor goes from d to g. The buttons' are 1 kΩ, and the buzzer's is 330 Ω.",
            "Each chip sits in a socket in e and f, with its notch towards row 1.",
            "A link is a piece of insulated wire. It joins only the two holes at its ends.",
            f"Black links: {', '.join(self._links[BLACK])}.",
            f"Red links: {', '.join(self._links[RED])}.",
            "The green screw terminals go in column j, with their openings to the right.",
            "The rails along both edges stay empty. The sign's four leads go straight to the Pi.",
        )
        top = self.bench.bottom + 16
        warning = "Pink holes carry the lamp supply. It must never reach the Pi's side or a switch."
        self.bench.text(2, top, warning, 4, bold=True)
        for line, note in enumerate(notes, 1):
            self.bench.text(2, top + 1 + line * 5.6, note, 3.9)


def _ways(wires: int) -> int:
    """Blocks of terminals are sold with an even number of screws."""
    return wires + wires % 2


def driver_board(plan: Plan) -> str:
    return DriverBoard(plan).bench.svg()
