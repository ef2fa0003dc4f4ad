import errno
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from luma.core.interface.serial import i2c
from luma.oled import device
from PIL import Image, ImageDraw

from tests.support.oled import MeteredOled
from whackalight import Scoreboard
from whackalight.arcade.scene import Scene
from whackalight.hardware.controllers import DISPLAY_OFF, NOTHING, controller_for
from whackalight.hardware.panel import BUS_FAULTS, Panel
from whackalight.settings.model import Display
from whackalight.sign.render import render
from whackalight_sim.oled import VirtualOled

DRIVERS = ["ssd1306", "sh1106", "ssd1309"]
boxes = st.tuples(
    st.integers(0, 127), st.integers(0, 63), st.integers(0, 50), st.integers(0, 20), st.booleans()
)
faults = st.none() | st.tuples(st.integers(0, 40) | st.integers(0, 1100), st.booleans())


class BreakingBus:
    """Fails part of the way through a transfer, with or without the panel losing power."""

    def __init__(self, oled):
        self.oled, self.fault = oled, None

    def command(self, *commands):
        self._send(lambda part: self.oled.command(*part), commands)

    def data(self, data):
        self._send(self.oled.data, data)

    def _send(self, send, data):
        left, power_lost = self.fault or (len(data), False)
        send(data[:left])
        if left < len(data):
            self.fault = None
            if power_lost:
                self.oled.connect(False)
                self.oled.connect(True)
            raise OSError(errno.EIO, "Remote I/O error")
        self.fault = self.fault and (left - len(data), power_lost)


@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize("driver", DRIVERS)
@settings(max_examples=40)
@given(steps=st.lists(st.tuples(st.lists(boxes, max_size=4), st.booleans(), faults), max_size=10))
def test_the_panel_shows_the_picture_after_any_frames_and_faults(driver, rotation, steps):
    bus = BreakingBus(VirtualOled(driver, upside_down=rotation == 180))
    panel, image = Panel(Display(driver, rotation=rotation), lambda: bus), Image.new("1", (128, 64))
    for drawn, dim, fault in steps:
        for x, y, width, height, lit in drawn:
            ImageDraw.Draw(image).ellipse((x, y, x + width, y + height), fill=255 * lit)
        bus.fault = fault
        try:
            panel.show(image, dim)
        except OSError:
            panel.show(image, dim)
        assert bus.oled.image().tobytes() == image.tobytes()
        assert (bus.oled.brightness < 1) == dim


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_set_up_is_the_one_that_luma_sends(driver):
    sent = []
    bus = SimpleNamespace(command=lambda *commands: sent.append(commands), data=lambda data: None)
    getattr(device, driver)(bus)
    (first, *set_up), contrast = sent[:2]
    ours = controller_for(driver)
    assert first == DISPLAY_OFF
    assert ours.set_up(ours.contrast) == (NOTHING, NOTHING, *set_up, *contrast)


@pytest.mark.parametrize("driver", DRIVERS)
def test_through_lumas_own_bus(driver):
    oled, addresses = VirtualOled(driver), set()

    def write(address, control, data):
        addresses.add(address)
        oled.data(data) if control == 0x40 else oled.command(*data)

    smbus = SimpleNamespace(write_i2c_block_data=write)
    panel = Panel(Display(driver), lambda: i2c(smbus, address=0x3D))
    image = Image.frombytes("1", (128, 64), Random(1).randbytes(1024))
    panel.show(image)
    assert (oled.image().tobytes(), addresses) == (image.tobytes(), {0x3D})
    oled.connect(False)
    with pytest.raises(BUS_FAULTS):
        panel.show(image.rotate(180))


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_changed_score_is_at_most_a_quarter_of_a_frame(driver):
    oled, costs = MeteredOled(driver), []
    panel = Panel(Display(driver), lambda: oled)
    for score in [*range(100), 99]:
        oled.bus_bytes = 0
        panel.show(render(Scene(Scoreboard(f"Round {score // 5 + 1}", score, 3))))
        costs.append(oled.bus_bytes)
    assert max(costs[1:]) <= 1034 / 4
    assert costs[-1] == 0
