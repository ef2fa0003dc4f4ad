"""Where the parts go: the panel from behind, and the floor of the box. Lengths are in mm."""

from math import isqrt

from board.drawings.button import PLASTIC, WOOD
from board.drawings.page import Page
from board.drawings.plan import Plan, sign_wires
from board.drawings.sheet import BLUE, GREEN, PINK, POWER, YELLOW
from whackalight.api.grid import START, Grid, button_name

PANEL, FLOOR = 6, 98  # These are the left edges of the two views.
TOP, WIDE, TALL = 26, 82, 106
RIM, CHAIN = 0.34, 0.42  # These are distances from a button's centre, as shares of the pitch.


def inside(plan: Plan) -> str:
    page = Page(height=158)
    page.text(PANEL, 11, "Where the parts go, with lit arcade buttons", 6.5, bold=True)
    for left, title in ((PANEL, "The panel, from behind"), (FLOOR, "The floor of the box")):
        page.text(left, TOP - 3, title, 4.4, bold=True)
        page.box(left, TOP, WIDE, TALL, WOOD)
    _draw_panel(page, plan)
    _draw_floor(page)
    below = TOP + TALL + 6
    page.lines(
        PANEL,
        below,
        (
            "Turned over sideways, it counts from the right.",
            "The red chain (left) joins every lamp's +, and",
            "the black one (right) every switch's COM. Each",
            "lamp and switch also has one wire of its own.",
        ),
    )
    page.lines(
        FLOOR,
        below,
        (
            "Keep the Pi off the panel, which is slapped all day.",
            "Leave enough wire to lay the panel beside the",
            "box, and room to reach the Pi's SD card.",
            "Tie down every cable that leaves the box.",
        ),
    )
    return page.svg()


def _draw_panel(page: Page, plan: Plan) -> None:
    grid = Grid(isqrt(len(plan.pins.buttons)))
    pitch = (WIDE - 10) / grid.size
    radius = pitch * RIM

    def centre(button: int) -> tuple[float, float]:
        row, column = (-1, grid.size - 1) if button == START else grid.position(button)
        return PANEL + WIDE - 5 - (column + 0.5) * pitch, TOP + 5 + (row + 1.5) * pitch

    for buttons, colour, side in ((plan.pins.outputs, POWER, -1), (plan.pins.inputs, "black", 1)):
        # Each chain runs along one edge of the panel, and branches off for every row.
        spine = PANEL + WIDE / 2 + side * (WIDE / 2 - 2.5)
        taps = [(x, y + side * pitch * CHAIN) for x, y in map(centre, buttons)]
        page.wire((spine, min(y for _, y in taps)), (spine, TOP + TALL), colour=colour)
        for x, y in taps:
            page.wire((spine, y), (x, y), (x, y - side * radius), colour=colour)
    for button in plan.pins.inputs:
        x, y = centre(button)
        page.disc(x, y, radius, PINK if button in plan.pins.outputs else PLASTIC)
        page.text(x, y + 1.4, button_name(button).title(), 4, "middle", bold=True)

    top_row = centre(START)[1]
    if sign_wires(plan.display):
        _part(page, PANEL + WIDE / 2 - 10, top_row - 6, 20, 11, YELLOW, "Sign")
    if plan.pins.buzzer is not None:
        _part(page, PANEL + WIDE - 24, top_row - 4, 14, 7, YELLOW, "Buzzer")


def _draw_floor(page: Page) -> None:
    middle = FLOOR + WIDE / 2
    page.wire((FLOOR + 14, TOP + 8), (FLOOR + 14, TOP + 88), colour=POWER)
    page.wire((FLOOR + 22, TOP + 8), (FLOOR + 22, TOP + 30))
    _part(page, FLOOR + 4, TOP - 1, 20, 11, YELLOW, "DC socket")
    _part(page, FLOOR + 8, TOP + 15, 12, 8, YELLOW, "Fuse")
    _part(page, FLOOR + 4, TOP + 30, 24, 42, BLUE, "Driver", "board")

    for x, cable in ((middle + 12, "Power"), (middle + 28, "HDMI")):
        page.wire((x, TOP), (x, TOP + 30))
        page.text(x - 1.5, TOP + 12, cable, 3.5, "end")
    _part(page, middle + 2, TOP + 30, 34, 24, GREEN, "Raspberry Pi,", "on standoffs")
    page.wire((FLOOR + 28, TOP + 42), (middle + 2, TOP + 42))

    for x, top, words in ((FLOOR + 18, 72, "To the buttons"), (middle + 19, 54, "To the sign")):
        page.wire((x, TOP + top), (x, TOP + 88))
        page.text(x, TOP + 93, words, 3.5, "middle")


def _part(
    page: Page, x: float, y: float, width: float, height: float, fill: str, *name: str
) -> None:
    page.box(x, y, width, height, fill)
    page.lines(x + width / 2, y + height / 2 + 3.5 - 2.3 * len(name), name, "middle")
