"""The model against luma's own full frames, and against the datasheets' commands."""

from random import Random

import pytest
from luma.oled import device
from PIL import Image

from tests.support.oled import MeteredOled
from whackalight_sim.oled import PanelModel, VirtualOled

NOISE = Image.frombytes("1", (128, 64), Random(1).randbytes(1024))
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")  # luma's getdata


def cleared(driver):
    oled = VirtualOled(driver)
    getattr(device, driver)(oled)
    return oled.model


def lit(model):
    image = model.image()
    return [(x, y) for y in range(64) for x in range(128) if image.getpixel((x, y))]


@pytest.mark.skipif(not hasattr(NOISE, "getdata"), reason="luma's frames need Image.getdata")
@pytest.mark.parametrize("turns", [0, 2])
@pytest.mark.parametrize("driver", ["ssd1306", "sh1106", "ssd1309"])
def test_it_decodes_lumas_full_frames(driver, turns):
    oled = MeteredOled(driver, upside_down=turns == 2)
    luma = getattr(device, driver)(oled, rotate=turns)
    oled.bus_bytes = 0
    luma.display(NOISE)
    assert oled.image().tobytes() == NOISE.tobytes()
    assert oled.bus_bytes == (1080 if driver == "sh1106" else 1034)


def test_horizontal_addressing_wraps_inside_its_window_with_the_low_bit_on_top():
    model = cleared("ssd1306")
    model.command(0x21, 10, 11, 0x22, 2, 3)
    model.data([0xFF, 0x02, 0x04, 0x80, 0x01])
    assert lit(model) == [(10, 16), (11, 17), (10, 26), (11, 31)]


def test_vertical_addressing_goes_down_first():
    model = cleared("ssd1306")
    model.command(0x20, 1, 0x21, 10, 11, 0x22, 2, 3)
    model.data([1, 1, 1])
    assert lit(model) == [(10, 16), (11, 16), (10, 24)]


def test_an_sh1106_shows_columns_2_to_129_and_does_not_wrap():
    model = cleared("sh1106")
    model.command(0xB1, 0x00, 0x18)
    model.data([1] * 9)
    assert lit(model) == [(126, 8), (127, 8)]


@pytest.mark.parametrize(
    ("commands", "pixel"),
    [([], (0, 8)), ([0xA0], (127, 8)), ([0xC0], (0, 55)), ([0x43], (0, 5)), ([0xD3, 2], (0, 6))],
)
def test_mirroring_and_scrolling(commands, pixel):
    model = cleared("ssd1306")
    model.command(*commands, 0x22, 1, 1)
    model.data([1])
    assert lit(model) == [pixel]


def test_after_a_power_dip_it_accepts_writes_and_stays_dark_until_set_up():
    model = PanelModel("ssd1306")
    model.data([0xFF] * 128)
    model.command(0xAF)
    assert lit(model) == []
    model.command(0x8D)
    model.command(0x14)
    assert lit(model)


def test_an_sh1106_driven_as_an_ssd1306_shows_a_strip_over_noise():
    oled = VirtualOled("sh1106")
    device.ssd1306(oled)
    strips = [oled.image().crop((8, y, 120, y + 8)).getbbox() for y in range(0, 64, 8)]
    assert strips.count(None) <= 1
