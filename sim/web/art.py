"""Writes the window's own art into a folder, with a style sheet of where each part stands."""

import sys
from pathlib import Path

from PIL import Image

from whackalight.api.grid import START, Grid
from whackalight.tv.art import button_art
from whackalight_sim.views.window import layout
from whackalight_sim.views.window.cabinet_art import cabinet


def place(selector: str, box: tuple[float, ...], more: str = "") -> str:
    left, top, right, bottom = (100 * each / layout.SIZE[0] for each in box)
    sides = f"left: {left}cqw; top: {top}cqw; width: {right - left}cqw; height: {bottom - top}cqw"
    return f"{selector} {{ {sides}; {more} }}\n"


def write_art(folder: Path) -> None:
    pictures = {"cabinet": cabinet(), "glow": button_art.glow()}
    pictures["green_glow"] = button_art.glow(*button_art.GREEN_GLOW)
    for name in ("unlit", "lit", "green", "dark_green", "lit_green"):
        up, down = (
            button_art.button(getattr(button_art, name.upper()), on) for on in (False, True)
        )
        pictures[name] = Image.new("RGBA", (2 * up.width, up.height))
        pictures[name].paste(up)
        pictures[name].paste(down, (up.width, 0))
    for name, picture in pictures.items():
        picture.save(folder / f"{name.replace('_', '-')}.webp", quality=95)

    boxes = {"#glass": layout.GLASS, "#banner": layout.BANNER, "#card": layout.CARD}
    rules = [place(selector, box) for selector, box in boxes.items()]
    for grid in (Grid(3), Grid(4)):
        for button, (x, y, radius) in layout.spots(grid, {START, *grid.cells}).items():
            box = (x - 1.2 * radius, y - 0.98 * radius, x + 1.2 * radius, y + 0.98 * radius)
            size = f"--radius: {100 * radius / layout.SIZE[0]}cqw"
            rules.append(place(f".grid-{grid.size} .button-{button}", box, size))
    (folder / "places.css").write_text("".join(rules))


if __name__ == "__main__":
    write_art(Path(sys.argv[1]))
