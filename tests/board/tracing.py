"""Reads a breadboard picture as a circuit, from its shapes alone.

It knows what a maker knows: which holes share a strip, how a button is joined inside, the colour
code, how a chip's legs are counted, and that an LED's rim is flat by its short leg. It takes
nothing from the code that draws.
"""

import re
from itertools import groupby
from math import dist
from xml.etree import ElementTree

DIGITS = {"black": 0, "saddlebrown": 1, "red": 2, "darkorange": 3}
MINUS = "\N{MINUS SIGN}"


def children(element, tag):
    return element.findall(f"{{*}}{tag}")


def spot(element, across, down):
    return round(float(element.get(across)), 1), round(float(element.get(down)), 1)


def centre(rect):
    (x, y), (width, height) = spot(rect, "x", "y"), spot(rect, "width", "height")
    return round(x + width / 2, 1), round(y + height / 2, 1)


def points(path):
    return [tuple(map(float, pair)) for pair in re.findall(r"([\d.]+),([\d.]+)", path.get("d"))]


class Circuit:
    """A node is a strip of holes, a header pin's number, or the name of a leg or of a wire."""

    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        self.nodes, self.hole_names, self._taken = {}, {}, set()
        self._find_strips()
        for pad in self.groups("pin") + self.groups("sign-pin"):
            name = children(pad, "text")[0].text
            self.nodes[centre(children(pad, "rect")[0])] = int(name) if name.isdigit() else name
        # Each link is two nodes, and what a current meets on its way from the first to the second.
        self.links, self.leads = [], {}
        for lead in self.groups("lead"):
            start, *_, end = points(children(lead, "path")[-1])
            self._join(self._plug(start), self._plug(end))
            self.leads[self.nodes[start]] = end
        for resistor in self.groups("resistor"):
            _, *bands, _ = sorted(children(resistor, "rect"), key=lambda rect: float(rect.get("x")))
            tens, units, zeros = (DIGITS[band.get("fill")] for band in bands)
            self._join(*map(self._plug, self._legs(resistor)), (tens * 10 + units) * 10**zeros)
        for led in self.groups("led"):
            self._add_led(led)
        for button in self.groups("button"):
            self._add_button(button)
        for link in self.groups("link"):
            ends = (spot(end, "cx", "cy") for end in children(link, "circle"))
            self._join(*map(self._plug, ends))
        for chip in self.groups("chip"):
            self._add_chip(chip)
        self._add_wires()

    def groups(self, kind):
        return self.root.findall(f".//{{*}}g[@class='{kind}']")

    def _find_strips(self):
        """Neighbours in a row share a strip. A rail runs down the board, and breaks halfway."""
        holes = sorted(map(centre, self.groups("holes")[0]), key=lambda hole: hole[::-1])
        marks = [
            (spot(text, "x", "y"), text.text) for text in children(self.groups("print")[0], "text")
        ]
        headings = {x: words for (x, _), words in marks if not words.isdigit()}
        numbers = [(y, int(words)) for (_, y), words in marks if words.isdigit()]
        pitch = holes[1][0] - holes[0][0]
        for y, in_row in groupby(holes, key=lambda hole: hole[1]):
            row = min(numbers, key=lambda number: abs(number[0] - y))[1]
            strip = last = None
            for x, _ in in_row:
                if headings[x] in ("+", MINUS):
                    self.nodes[x, y], self.hole_names[x, y] = ("rail", x, row > 31), "rail"
                    continue
                if last is None or x - last > pitch:
                    strip = ("strip", row, headings[x])
                self.nodes[x, y], self.hole_names[x, y], last = strip, f"{headings[x]}{row}", x

    def _plug(self, place):
        assert place in self.nodes, f"There is no hole or pin at {place}."
        assert place not in self._taken, f"Two things share the hole or pin at {place}."
        self._taken.add(place)
        return self.nodes[place]

    def _legs(self, part):
        return [spot(leg, "x2", "y2") for leg in children(part, "line")]

    def _join(self, one, other, *through):
        self.links += [(one, other, through), (other, one, through)]

    def _name_beside(self, y):
        """A part's name is in the right margin, level with its top legs."""
        names = [
            text.text
            for text in self.root.findall(".//{*}text")
            if re.fullmatch(r"(Lamp|Button) \d+|Start", text.text)
            and abs(float(text.get("y")) - y) < 2
        ]
        return " and ".join(names)

    def _add_led(self, led):
        flat, plus = points(children(led, "path")[0])[0], spot(children(led, "text")[0], "x", "y")
        cathode, anode = sorted(self._legs(led), key=lambda leg: dist(leg, flat))
        assert dist(anode, plus) < dist(cathode, plus), "The plus is on the LED's flat side."
        self.links.append((self._plug(anode), self._plug(cathode), (self._name_beside(anode[1]),)))

    def _add_button(self, button):
        """The legs that face each other across the gap are one piece of metal."""
        legs = sorted(self._legs(button), key=lambda leg: leg[::-1])
        top_left, top_right, low_left, low_right = map(self._plug, legs)
        self._join(top_left, top_right)
        self._join(low_left, low_right)
        self._join(top_left, low_left, self._name_beside(legs[0][1]))

    def _add_chip(self, chip):
        """A chip's legs are counted anticlockwise from its notch."""
        notch, name = (chip.find(f"{{*}}g[@class='{kind}']")[0] for kind in ("notch", "name"))
        x, y = spot(notch, "cx", "cy")
        legs = sorted(self._legs(chip), key=lambda leg: abs(leg[1] - y))
        left, right = [leg for leg in legs if leg[0] < x], [leg for leg in legs if leg[0] > x]
        first, second = (left, right) if y < legs[0][1] else (right, left)
        for number, leg in enumerate(first + second[::-1], 1):
            self._join(self._plug(leg), f"{name.text} pin {number}")

    def _add_wires(self):
        """A screw terminal's leg is in the hole under its screw."""
        screws = {
            spot(screw, "cx", "cy"): self._plug(spot(screw, "cx", "cy"))
            for block in self.groups("terminals")
            for screw in children(block, "circle")
        }
        for wire in self.groups("wire"):
            self._join(screws[spot(wire[0], "x1", "y1")], wire[1].text)

    def ways_from(self, node, visited=()):
        """Yield all that a current from here meets, on each way to a pin. That pin comes last."""
        for start, end, through in self.links:
            if start == node and end not in visited:
                if isinstance(end, tuple):
                    for rest in self.ways_from(end, (*visited, node)):
                        yield (*through, *rest)
                else:
                    yield (*through, end)
