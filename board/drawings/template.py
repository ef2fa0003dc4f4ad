"""The front panel's drilling template, at true size. Lengths are in millimetres."""

from board.drawings.page import WIDTH, Page
from whackalight.api.grid import SMALL_GRID

BUTTON = 60  # This is measured across the rim.
HOLE = 24
PITCH = 75
TOP_ROW = 16  # The sign and start are in this row, one pitch above the grid.
BUZZER_HOLE = 5
# Each window is the sign's lit area, and 1 mm all round.
WINDOWS = {"2.42": (57, 29), "1.3": (31.5, 17), "0.96": (24, 13)}
RULER = 150
INCH = 25.4


def template() -> str:
    page = Page()
    for cell in SMALL_GRID.cells:
        row, column = SMALL_GRID.position(cell)
        _hole(page, WIDTH / 2 + (column - 1) * PITCH, TOP_ROW + (row + 1) * PITCH, str(cell))
    page.outline("circle", dashed=True, cx=WIDTH / 2, cy=TOP_ROW + 2 * PITCH, r=BUTTON / 2)
    page.text(WIDTH / 2, TOP_ROW + 2 * PITCH + 25, "rim: do not cut", 3, "middle")
    _hole(page, WIDTH / 2 + PITCH, TOP_ROW, "Start")
    _hole(page, WIDTH / 2 - PITCH, TOP_ROW, f"Buzzer, {BUZZER_HOLE} mm", BUZZER_HOLE)

    for place, (size, (width, height)) in enumerate(WINDOWS.items()):
        left, level, label = (WIDTH - width) / 2, TOP_ROW + (place - 1) * 5, WIDTH / 2 - 33
        page.outline("rect", x=left, y=TOP_ROW - height / 2, width=width, height=height)
        page.outline("line", dashed=True, x1=label, y1=level, x2=left, y2=level)
        page.add("circle", cx=left, cy=level, r=0.6)
        page.text(label - 1, level + 1, f"{size}-inch sign", 3.2, "end")

    page.text(6, 44, "Whack-a-Light drilling template, front view", 5, bold=True)
    notes = (
        f"For {BUTTON} mm arcade buttons that take a {HOLE} mm hole, {PITCH} mm between centres.",
        "Measure your buttons and sign first, and drill one hole in scrap.",
        "Print at 100% (actual size, not fit to page) on A4 or Letter, and check the rulers.",
        "Punch each cross. Cut the one window that suits your sign.",
    )
    for line, note in enumerate(notes):
        page.text(6, 51 + line * 5.2, note, 3.8)
    _ruler(page, 122, step=10, steps=RULER // 10, caption=f"{RULER} mm")
    _ruler(page, 210, step=INCH, steps=6, caption="6 inches")
    return page.svg()


def _hole(page: Page, x: float, y: float, name: str, across: float = HOLE) -> None:
    page.outline("circle", cx=x, cy=y, r=across / 2)
    page.outline("line", x1=x - 4, y1=y, x2=x + 4, y2=y)
    page.outline("line", x1=x, y1=y - 4, x2=x, y2=y + 4)
    page.text(x, y + 9, name, 4, "middle", bold=True)


def _ruler(page: Page, y: float, step: float, steps: int, caption: str) -> None:
    left = (WIDTH - step * steps) / 2
    page.outline("line", x1=left, y1=y, x2=left + step * steps, y2=y)
    for mark in range(steps + 1):
        page.outline("line", x1=left + mark * step, y1=y - 3, x2=left + mark * step, y2=y)
    page.text(WIDTH / 2, y + 5, f"This line must measure {caption}.", 3.8, "middle")
