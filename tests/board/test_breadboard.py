"""Traces each breadboard picture from the header's pins to ground, and holds it to the pin map."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from gpiozero.pins.pi import PiBoardInfo

from board.drawings.breadboard import Bench
from board.drawings.plan import Plan
from board.drawings.steps import step_pictures
from tests.board.tracing import Circuit, centre, children
from whackalight.api.grid import START, Grid
from whackalight.settings.pins import PI_4, default_pins

ROOT = Path(__file__).parents[2]
HEADER = PiBoardInfo.from_revision(PI_4).headers["J8"].pins
PINS = default_pins(Grid(3))
ROW = 4  # Rows are this far apart.
SIGN = {"3V3": "VCC", "GPIO2": "SDA", "GPIO3": "SCL", "GND": "GND"}


def picture(step):
    return (ROOT / f"board/pictures/breadboard-{step}.svg").read_text(encoding="utf-8")


def traced(svg):
    """Return each way that a current can take from a pin, until it first comes to ground."""
    circuit, ways = Circuit(svg), set()
    for pin in circuit.leads:
        for *parts, end in circuit.ways_from(pin):
            way = (HEADER[pin].name, *parts, HEADER[end].name if end in HEADER else end)
            # A way that leaves the ground rail backwards, up through a button, says nothing new.
            goes_backwards = 1000 in parts and way[-1].startswith("GPIO")
            joins_the_grounds = not parts and way == ("GND", "GND") and end in HEADER
            if not goes_backwards and not joins_the_grounds:
                ways.add(way)
    return ways


def wanted(step, pins=PINS):
    cells = [1] if step == 1 else list(pins.inputs)
    ways = {
        (f"GPIO{pins.inputs[cell]}", "Start" if cell == START else f"Button {cell}", 1000, "GND")
        for cell in cells
    }
    ways |= {
        (f"GPIO{pins.outputs[cell]}", 330, f"Lamp {cell}", "GND") for cell in cells if cell != START
    }
    return ways | set(SIGN.items() if step == 3 else ())


@pytest.mark.parametrize("step", [1, 2, 3])
def test_each_pin_reaches_ground_through_its_own_parts(step):
    assert traced(picture(step)) == wanted(step)


def test_the_pictures_follow_the_pin_map():
    pins = replace(PINS, lamps=PINS.lamps[::-1], start=8)
    assert traced(step_pictures(Plan(pins))["breadboard-2"]) == wanted(2, pins)
    assert list(step_pictures(Plan(PINS)).values()) == [picture(step) for step in (1, 2, 3)]


def with_lead_moved(svg, pin, across, down):
    x, y = Circuit(svg).leads[pin]
    assert f'L{x:g},{y:g}"' in svg
    return svg.replace(f'L{x:g},{y:g}"', f'L{x + across:g},{y + down:g}"')


@pytest.mark.parametrize("down", [-ROW, ROW])
def test_any_signal_wire_that_is_a_row_out_is_caught(down):
    svg = picture(2)
    signals = [pin for pin in Circuit(svg).leads if HEADER[pin].name != "GND"]
    assert len(signals) == 19
    for pin in signals:
        missing = wanted(2) - traced(with_lead_moved(svg, pin, ROW, down))
        assert [way[0] for way in missing] == [HEADER[pin].name]


def test_a_wire_moved_along_its_strip_is_as_good():
    assert traced(with_lead_moved(picture(1), 11, ROW, 0)) == wanted(1)


def test_a_ground_in_the_other_rail_is_caught_even_at_one_end():
    assert traced(with_lead_moved(picture(1), 14, -ROW, 0)) == set()
    assert len(wanted(2) - traced(with_lead_moved(picture(2), 39, -ROW, 0))) == 10


def test_an_led_turned_round_is_caught(monkeypatch):
    led = Bench.led
    monkeypatch.setattr(Bench, "led", lambda bench, anode, cathode: led(bench, cathode, anode))
    missing = wanted(1) - traced(step_pictures(Plan(PINS))["breadboard-1"])
    assert missing == {("GPIO17", 330, "Lamp 1", "GND")}


def test_each_led_is_nearer_to_its_own_button_than_to_any_other():
    circuit = Circuit(picture(2))
    leds, buttons = (
        sorted(
            float(children(part, "circle")[-2 if kind == "led" else -1].get("cy"))
            for part in circuit.groups(kind)
        )
        for kind in ("led", "button")
    )
    for led, before, own in zip(leds, buttons[:-1], buttons[1:], strict=True):
        assert 0 < own - led <= (led - before) / 2


@pytest.mark.parametrize("step", [1, 2, 3])
def test_each_tag_names_the_two_ends_of_its_lead(step):
    circuit = Circuit(picture(step))
    tags = {children(tag, "text")[0].text for tag in circuit.groups("tag")}
    names = circuit.hole_names
    assert tags == {f"{pin} to {names[end]}" for pin, end in circuit.leads.items() if end in names}


def test_the_header_and_the_holes_are_laid_out_as_real_ones_are():
    circuit = Circuit(picture(2))
    pads = sorted((place[::-1], pin) for place, pin in circuit.nodes.items() if pin in HEADER)
    assert [pin for _, pin in pads] == list(range(1, 41))
    assert len({x for (_, x), _ in pads}) == 2
    assert len(set(map(centre, circuit.groups("holes")[0]))) == 830


def test_nothing_moves_from_one_step_to_the_next():
    def parts(step):
        circuit = Circuit(picture(step))
        return set(circuit.links)

    assert parts(1) < parts(2) < parts(3)


def test_the_pages_example_of_a_tag_is_a_lead_of_step_one():
    page = (ROOT / "wiring.md").read_text(encoding="utf-8")
    [sentence] = re.findall(r'"(\d+) to (\w+)" is a lead', page)
    circuit = Circuit(picture(1))
    assert circuit.hole_names[circuit.leads[int(sentence[0])]] == sentence[1]
