"""How a stranded wire goes into a screw terminal, and onto a button's tab. Lengths are in mm."""

from board.drawings.button import LAMP_WIRE, METAL, PLASTIC
from board.drawings.driver_board import TERMINAL
from board.drawings.page import Page
from board.drawings.sheet import POWER

COPPER = "#b8651b"
LEFTS = (6, 68, 130)  # These are the left edges of the three steps.
UPPER, LOWER = 34, 87  # The wires lie at these heights.
CAPTIONS = {
    UPPER: (
        ("1. Strip 5 mm, and twist the", "strands. Put no solder on them."),
        ("2. Open the screw, push the wire", "right in, tighten it, and tug."),
        ("Wrong: one loose strand can", "carry 12 V to the next terminal."),
    ),
    LOWER: (
        ("1. Strip 6 mm. In a chain, twist", "the two wires together."),
        ("2. Push them into a spade crimp,", "squeeze with the tool, and tug."),
        ("3. Push the crimp onto its tab.", "Its sleeve covers the metal."),
    ),
}


def stranded_wire() -> str:
    page = Page(height=112)
    first, second, third = LEFTS
    page.text(first, 11, "Stranded wire: at the driver board", 6, bold=True)
    _wire(page, first, UPPER, bare=12)
    _wire(page, second, UPPER, bare=0)
    _terminals(page, second + 26)
    _wire(page, third - 6, UPPER, bare=8)
    _terminals(page, third + 26)
    page.wire(
        (third + 20, UPPER - 1), (third + 22, UPPER - 7), (third + 27, UPPER - 11), colour=COPPER
    )
    page.add(
        "circle", cx=third + 23, cy=UPPER - 7, r=6.5, fill="none", stroke=POWER, stroke_width=0.8
    )

    page.text(first, 71, "At a button", 6, bold=True)
    for left in LEFTS:
        for side in (-2, 2):
            _wire(page, left, LOWER + side, bare=0, long=16 if left == third else 26)
    _strands(page, first + 26, LOWER, 14)
    _crimp(page, second + 22)
    page.box(third + 30, LOWER - 3, 10, 6, METAL)
    page.box(third + 40, LOWER - 9, 10, 18, PLASTIC)
    _crimp(page, third + 12)

    for level, captions in CAPTIONS.items():
        for left, lines in zip(LEFTS, captions, strict=True):
            page.lines(left, level + 15, lines)
    return page.svg()


def _wire(page: Page, left: float, level: float, bare: int, long: float = 26) -> None:
    page.box(left, level - 2, long, 4, LAMP_WIRE)
    _strands(page, left + long, level, bare)


def _strands(page: Page, left: float, level: float, length: int) -> None:
    for along in range(length - 1):
        page.wire((left + along, level + 1.3), (left + along + 2, level - 1.3), colour=COPPER)


def _terminals(page: Page, left: float) -> None:
    for level in (UPPER - 12, UPPER):
        page.box(left, level - 6, 18, 12, TERMINAL)
        page.disc(left + 9, level, 4, PLASTIC)
        page.wire((left + 6.5, level + 2.5), (left + 11.5, level - 2.5))


def _crimp(page: Page, left: float) -> None:
    page.box(left, LOWER - 4.5, 12, 9, POWER)
    page.box(left + 12, LOWER - 5.5, 13, 11, POWER)
