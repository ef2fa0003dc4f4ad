"""Which pictures there are, and how they reach the disk."""

import shutil
import subprocess
from pathlib import Path

from board.drawings import page
from board.drawings.builds import ARCADE, LEDS, NO_SOLDER
from board.drawings.button import button_tabs
from board.drawings.card import card
from board.drawings.circuit import circuit
from board.drawings.driver_board import driver_board
from board.drawings.header import header
from board.drawings.inside import inside
from board.drawings.plan import Plan
from board.drawings.relay import relay_circuit
from board.drawings.steps import step_pictures
from board.drawings.stranded import stranded_wire
from board.drawings.template import template
from whackalight.api.grid import Grid
from whackalight.errors import BoardError
from whackalight.settings.pins import default_pins

BOARD = Path(__file__).parent.parent
FOR_PRINT = ("drilling-template", "volunteer-card")
OF_A_PIN_MAP = (
    "header",
    "inside",
    "driver-board",
    "wiring-leds",
    "wiring-arcade",
    "wiring-no-solder",
)


def wiring_pictures(plan: Plan) -> dict[str, str]:
    pictures = {"header": header(plan), "wiring-leds": circuit(plan, LEDS)}
    if not plan.pins.lamps_active_low:  # Both kinds of driver light a lamp on a high pin.
        pictures["inside"] = inside(plan)
        pictures["wiring-arcade"] = circuit(plan, ARCADE)
        if (
            not plan.pins.lamp_chip
        ):  # The expander is a bare chip, which needs solder and more rows.
            pictures["driver-board"] = driver_board(plan)
            pictures["wiring-no-solder"] = circuit(plan, NO_SOLDER)
    return pictures


def standard_pictures() -> dict[str, str]:
    big = wiring_pictures(Plan(default_pins(Grid(4))))
    return {
        **wiring_pictures(Plan(default_pins(Grid(3)))),
        **{f"{name}-4x4": svg for name, svg in big.items()},
        **step_pictures(Plan(default_pins(Grid(3)))),
        "button-tabs": button_tabs(),
        "stranded-wire": stranded_wire(),
        "relay": relay_circuit(),
        "drilling-template": template(),
        "volunteer-card": card((BOARD / "volunteer-card.md").read_text(encoding="utf-8")),
    }


def save(pictures: dict[str, str], folder: Path) -> list[Path]:
    """Return the pictures' paths. A diagram left over from another pin map is removed."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in set(OF_A_PIN_MAP).difference(pictures):
            (folder / f"{name}.svg").unlink(missing_ok=True)
        return [_save(svg, folder / f"{name}.svg") for name, svg in pictures.items()]
    except OSError as error:
        cure = "Name another folder with --out."
        raise BoardError(f"Cannot write {error.filename}: {error.strerror}. {cure}") from None


def _save(svg: str, path: Path) -> Path:
    changed = not path.exists() or path.read_text(encoding="utf-8", errors="replace") != svg
    # A PDF holds the time of its making, so one made again always differs. It is made before its
    # SVG is written, so that a failure is tried again on the next run.
    pdf = path.with_suffix(".pdf")
    if path.stem in FOR_PRINT and (changed or not pdf.exists()):
        pdf.write_bytes(_as_pdf(svg, pdf))
    if changed:
        path.write_text(svg, encoding="utf-8")
    return path


def _as_pdf(svg: str, pdf: Path) -> bytes:
    if not shutil.which("rsvg-convert"):
        raise BoardError(f"{pdf} needs rsvg-convert. Install librsvg2-bin, and run this again.")
    millimetres = {
        "page-width": page.PAPER_WIDTH,
        "page-height": page.PAPER_HEIGHT,
        "left": (page.PAPER_WIDTH - page.WIDTH) / 2,
        "top": (page.PAPER_HEIGHT - page.HEIGHT) / 2,
    }
    options = [f"--{name}={length}mm" for name, length in millimetres.items()]
    command = ["rsvg-convert", "-f", "pdf", *options]
    made = subprocess.run(command, input=svg.encode(), stdout=subprocess.PIPE)
    if made.returncode:
        raise BoardError(f"rsvg-convert could not make {pdf}. It must be version 2.52 or later.")
    return made.stdout
