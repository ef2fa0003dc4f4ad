"""Sets the volunteer's card on one page. It knows headings, paragraphs, list items and bold."""

import re
from textwrap import wrap

from board.drawings.page import HEIGHT, WIDTH, Page
from whackalight.api.grid import SMALL_GRID
from whackalight.errors import InputError

TEXT_SIZE, LINE, INDENT = 4.4, 5.7, 7
LETTERS_A_LINE = 85
LETTERS_BESIDE_GRID = 70
GRID_PITCH, GRID_BOTTOM = 10, 36
BLOCK = re.compile(r"^(#+ |- |\d\. |(?=\S))(.+(?:\n(?!#|- |\d\. ).+)*)", re.MULTILINE)
BOLD = re.compile(r"\*\*(.+?)\*\*")


def card(markdown: str) -> str:
    page, y = Page(), 0.0
    _draw_grid(page)
    for marker, words in BLOCK.findall(markdown.partition("\n---\n")[0]):
        if marker.startswith("#"):
            size = 8 if marker == "# " else 5.6
            y += size + 3
            page.text(0, y, words, size, bold=True)
            y += 1
            continue
        y += 0.9
        if marker:
            page.text(1, y + LINE, marker.strip().replace("-", "•"), TEXT_SIZE)
        room = LETTERS_BESIDE_GRID if y < GRID_BOTTOM else LETTERS_A_LINE
        words = BOLD.sub(_kept_on_one_line, " ".join(words.split()))
        for line in wrap(words, room, break_on_hyphens=False):
            y += LINE
            parts = BOLD.split(" ".join(line.split()))
            page.text_with_bold(INDENT if marker else 0, y, parts, TEXT_SIZE)
    if y > HEIGHT - 2:
        raise InputError("board/volunteer-card.md no longer fits on one page. Shorten it.")
    return page.svg()


def _kept_on_one_line(bold: re.Match[str]) -> str:
    return bold[0].replace(" ", "\N{NO-BREAK SPACE}")


def _draw_grid(page: Page) -> None:
    for cell in SMALL_GRID.cells:
        row, column = SMALL_GRID.position(cell)
        x, y = WIDTH + (column - 2.5) * GRID_PITCH, (row + 0.8) * GRID_PITCH
        page.outline("circle", cx=x, cy=y, r=4.2)
        page.text(x, y + 1.7, str(cell), 4.8, "middle", bold=True)
