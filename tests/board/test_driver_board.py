"""Holds the driver board's picture to the schematic, and the meter's checks to the picture.

Each is reduced to its nets, which are the sets of named things that plain metal joins, and to the
resistors between them.
"""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from schemdraw import elements

from board.drawings import circuit as schematic
from board.drawings.builds import ARCADE
from board.drawings.driver_board import driver_board
from board.drawings.plan import Plan
from board.drawings.sheet import LEAD, MINUS, Sheet
from tests.board.tracing import Circuit, children
from whackalight.api.grid import Grid
from whackalight.settings.load import file_layer, load_settings
from whackalight.settings.model import Display
from whackalight.settings.pins import default_pins

ROOT = Path(__file__).parents[2]
PINS = default_pins(Grid(3))
PICTURE = (ROOT / "board/pictures/driver-board.svg").read_text(encoding="utf-8")
NO_SIGN = Display(driver="none")  # The sign's leads do not pass through the driver board.
# These are the schematic's names for the wires that leave the board.
WIRE_NAMES = {
    "Piezo buzzer +": "Buzzer +",
    f"Piezo buzzer {MINUS}": f"Buzzer {MINUS}",
    f"Lamp supply, 5 V or 12 V {MINUS}": f"Supply {MINUS}",
}


def example(name):
    return load_settings([file_layer(ROOT / f"docs/examples/{name}.toml")]).pins


def nets_of(joins):
    nets = defaultdict(set)
    for one, other in joins:
        net = nets[one] | nets[other] | {one, other}
        nets.update(dict.fromkeys(net, net))
    return nets


def connections(joins, resistors):
    """A place is a tuple, and is left out. So is a leg that nothing joins."""
    nets = nets_of(joins)

    def names(node):
        return frozenset(name for name in nets[node] if not isinstance(name, tuple))

    joined = {names(node) for node in list(nets) if len(names(node)) > 1}
    return joined | {(ohms, frozenset(map(names, ends))) for ohms, *ends in resistors}


def on_the_board(svg):
    links = Circuit(svg).links
    joins = [(one, other) for one, other, through in links if not through]
    return connections(joins, [(*through, one, other) for one, other, through in links if through])


class TracedSheet(Sheet):
    """This notes where each wire and part of the schematic is put, and draws nothing."""

    def __init__(self):
        self.wires, self.named, self.resistors, self.texts, self.parts = [], [], [], [], []

    def put(self, element, spot):
        pass

    def text(self, spot, words, *_, **__):
        self.texts.append((spot, words))

    def wire(self, *spots, colour=None):
        self.wires += pairwise(spots)

    def ground(self, spot):
        self.named.append((("ground",), spot))

    def resistor(self, start, end):
        self.resistors.append((start, end))

    def fuse(self, start, end):
        self.named.append(("Fuse, from +", end))

    def led(self, anode, cathode):
        self.parts.append(("Lamps' +", anode, MINUS, cathode))

    def span(self, element, start, end):
        assert isinstance(element, elements.Button)
        self.parts.append(("Buttons' COM", start, "NO", end))

    def chip(self, title, edges, left, right, fill):
        for across, legs in ((edges[0] - LEAD, left), (edges[1] + LEAD, right)):
            for row, leg in legs.items():
                name = f"{title} pin {leg.number}" if leg.number else f"{title} {leg.name}"
                name = leg.number if title == ARCADE.pi else WIRE_NAMES.get(name, name)
                self.named.append((name, (across, row)))

    def svg(self):
        return self

    def connections(self):
        named = list(self.named)
        for chain, chained, tab, own in self.parts:
            # A part's name is on its row, just beyond its chain.
            _, name = min((abs(x - chained[0]), name) for (x, y), name in self.texts if y == own[1])
            named += [(chain, chained), (f"{name} {tab}", own)]
        ends = [spot for pair in self.wires + self.resistors for spot in pair]
        spots = {place(spot) for spot in ends + [spot for _, spot in named]}
        joins = [(name, place(spot)) for name, spot in named]
        joins += [(place(a), s) for a, b in self.wires for s in spots if lies_on(s, a, b)]
        resistors = [(self._ohms(start), place(start), place(end)) for start, end in self.resistors]
        return connections(joins, resistors)

    def _ohms(self, spot):
        """A resistor's value is the nearest one above it."""
        _, value = max((y, words) for (_, y), words in self.texts if "Ω" in words and y < spot[1])
        return int(value.split()[0]) * (1000 if "kΩ" in value else 1)


def place(spot):
    return round(spot[0], 2), round(spot[1], 2)


def lies_on(spot, start, end):
    return all(
        min(a, b) <= s <= max(a, b) for s, a, b in zip(spot, place(start), place(end), strict=True)
    )


@pytest.fixture
def in_the_schematic(monkeypatch):
    monkeypatch.setattr(schematic, "Sheet", TracedSheet)
    return lambda pins: schematic.circuit(Plan(pins, NO_SIGN), ARCADE).connections()


def test_the_picture_has_the_schematics_connections_and_no_others(in_the_schematic):
    drawn = on_the_board(PICTURE)
    assert drawn == in_the_schematic(PINS)
    assert driver_board(Plan(PINS)) == PICTURE
    # These two are from the chip's datasheet: pin 9 is its ground, and pin 10 its diodes' cathode.
    assert {14, f"Supply {MINUS}", "ULN2803A no. 1 pin 9", "ULN2803A no. 2 pin 9"} in drawn
    assert {"Fuse, from +", "Lamps' +", "ULN2803A no. 1 pin 10", "ULN2803A no. 2 pin 10"} in drawn


@pytest.mark.parametrize(
    "pins",
    [
        replace(PINS, lamps=PINS.lamps[::-1], start_lamp=8),
        replace(PINS, start=None, buzzer=None, buttons_to_3v3=True),
        example("five-buttons"),
        example("twelve-buttons"),
    ],
)
def test_it_follows_the_pin_map_and_fits_on_sixty_rows(pins, in_the_schematic):
    svg = driver_board(Plan(pins))
    assert on_the_board(svg) == in_the_schematic(pins)
    assert "a61" not in Circuit(svg).hole_names.values()


def test_any_missing_link_resistor_or_lead_is_caught():
    parts = re.findall(r'<g class="(?:link|resistor|lead)".*?</g>', PICTURE)
    assert len(parts) == 8 + 11 + 23
    for part in parts:
        assert on_the_board(PICTURE.replace(part, "")) != on_the_board(PICTURE)


def test_a_chip_turned_round_is_caught():
    notch = re.search(r'(?<=class="notch"><circle cx="118" cy=")\d+', PICTURE)
    turned = PICTURE[: notch.start()] + str(int(notch[0]) + 36) + PICTURE[notch.end() :]
    assert {11, "ULN2803A no. 1 pin 10"} in on_the_board(turned)


def test_the_tags_and_the_list_of_links_name_the_holes_that_are_drawn():
    board = Circuit(PICTURE)
    tags = {children(tag, "text")[0].text for tag in board.groups("tag")}
    assert tags == {f"{pin} to {board.hole_names[end]}" for pin, end in board.leads.items()}
    links = {
        tuple(board.hole_names[float(end.get("cx")), float(end.get("cy"))] for end in link[1:])
        for link in board.groups("link")
    }
    assert set(re.findall(r"([a-j]\d+) to ([a-j]\d+)", PICTURE)) == links


def test_the_meter_beeps_where_the_page_says_and_nowhere_else():
    page = (ROOT / "wiring.md").read_text(encoding="utf-8")
    checks = re.findall(r"^\| ([a-j]\d+)\b.*?\| (.*?) \| (Beep|Silence)", page, re.MULTILINE)
    assert len(checks) >= 4
    board = Circuit(PICTURE)
    nets = nets_of((one, other) for one, other, through in board.links if not through)
    strips = {name: board.nodes[spot] for spot, name in board.hole_names.items()}
    for one, others, sound in checks:
        holes = re.findall(r"[a-j]\d+", others) or [name for name in strips if name[0] == "a"]
        assert {strips[other] in nets[strips[one]] for other in holes} == {sound == "Beep"}
