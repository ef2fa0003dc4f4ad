"""The gpiod pins, over a stand-in for one line of a chip that notes what the kernel would see."""

import os
from pathlib import Path
from queue import SimpleQueue
from types import SimpleNamespace

import pytest
from gpiozero.pins import local

from whackalight.hardware import backends
from whackalight.hardware.chips import Chip
from whackalight.hardware.pin_bank import PinBank
from whackalight.hardware.ports import Hardware
from whackalight.settings.pins import PI_4, Pins

gpiod = pytest.importorskip("gpiod")
Bias, Edge, Value = gpiod.line.Bias, gpiod.line.Edge, gpiod.line.Value


class Line:
    def __init__(self):
        self.settings, self.levels, self.released = [], [], False
        self.fd, self.edges = os.pipe()

    def request_lines(self, config, **options):
        self.reconfigure_lines(config)
        return self

    def reconfigure_lines(self, config):
        self.settings += config.values()

    def set_value(self, line, value):
        self.levels.append(value is Value.ACTIVE)

    def get_value(self, line):
        return Value.INACTIVE

    def read_edge_events(self):
        kinds = gpiod.EdgeEvent.Type
        kind = {b"/": kinds.RISING_EDGE, b"\\": kinds.FALLING_EDGE}[os.read(self.fd, 1)]
        return [SimpleNamespace(timestamp_ns=0, event_type=kind)]

    def release(self):
        self.released = True

    def close(self):
        os.close(self.fd)
        os.close(self.edges)


@pytest.fixture
def hardware(monkeypatch):
    monkeypatch.setattr(gpiod, "Chip", lambda path: Line())
    monkeypatch.setattr(local, "get_pi_revision", lambda: PI_4)
    factory = backends.open_factory("gpiod", Chip(Path("gpiochip0"), "pinctrl-bcm2711", 58))
    yield Hardware(factory, factory, None, None)
    factory.close()


@pytest.mark.parametrize("active_low", [False, True])
def test_an_output_is_claimed_and_released_at_its_off_level(hardware, active_low):
    bank, line = PinBank(hardware, Pins(lamps_active_low=active_low)), hardware.header.chip
    bank.claim_lamp(1, 17)
    bank.light(frozenset({1}))
    bank.close()
    assert [each.output_value is Value.ACTIVE for each in line.settings] == [active_low]
    assert (line.levels, line.released) == ([not active_low, active_low], True)


def test_a_muted_line_keeps_its_pull_and_its_old_edges_are_dropped(hardware):
    bank, line, edges = PinBank(hardware, Pins()), hardware.header.chip, SimpleQueue()
    bank.claim_buttons({7: 6}, edges.put)
    bank.listen(7, False)
    os.write(line.edges, b"/")
    assert bank.is_closed(7)
    bank.listen(7, True)
    os.write(line.edges, b"\\/")
    assert [edges.get(timeout=10).closed for _ in range(2)] == [True, False]
    assert [each.edge_detection for each in line.settings] == [Edge.NONE, Edge.BOTH] * 2
    assert {each.bias for each in line.settings} == {Bias.PULL_UP}
    bank.close()
    assert line.released
