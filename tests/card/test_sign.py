"""What the sign says when the daemon has stopped."""

import pytest

from tests.support.rig import settings_with
from whackalight import Message, places
from whackalight.arcade.effects import Fault, FaultChanged, Request
from whackalight.arcade.scene import Scene
from whackalight.arcade.setup import Setup
from whackalight.card import sign
from whackalight.errors import InputError
from whackalight.hardware import pi
from whackalight.languages.catalogues import language_of
from whackalight.sign.render import render
from whackalight_sim.oled import VirtualOled


@pytest.fixture
def panels(monkeypatch):
    """Each address on the bus has a sign."""
    found = {}

    def open_bus(display):
        return found.setdefault(display.address, VirtualOled(display.driver))

    monkeypatch.setattr(pi, "_open_bus", open_bus)
    monkeypatch.setattr(sign, "requested_backend", lambda setting: setting)
    monkeypatch.setattr("whackalight_sim.oled.model_of", open_bus)  # `off` is on mock pins.
    return found


def shows(panel, message, language="en"):
    picture = render(Scene(message, setup=Setup(language=language_of(language))))
    return panel.image().tobytes() == picture.tobytes()


@pytest.mark.parametrize("mistake", ["rotation = 90", "bus = one", "[neopixels]\ncount = 9"])
def test_bad_settings_are_left_on_the_sign(panels, command, monkeypatch, mistake):
    right = 'language = "de"\n[display]\ndriver = "sh1106"\naddress = 0x3D # Mine\n'
    places.SYSTEM_SETTINGS.write_text(right + mistake)
    monkeypatch.setenv("EXIT_STATUS", "2")
    command("off")
    assert shows(panels[0x3D], sign.wrong_settings(str(places.SYSTEM_SETTINGS), 5), "de")


def test_on_mock_pins_no_bus_is_opened(panels):
    places.SYSTEM_SETTINGS.write_text('gird = 3\n[pins]\nbackend = "mock"')
    sign.show_wrong_settings(InputError("Wrong."), places.SYSTEM_SETTINGS)
    assert panels == {}


@pytest.mark.parametrize(("status", "text"), [("1", "gird = 3"), ("2", "")])
def test_otherwise_off_leaves_it_blank(panels, command, monkeypatch, status, text):
    places.SYSTEM_SETTINGS.write_text(text)
    monkeypatch.setenv("EXIT_STATUS", status)
    assert (command("off")[0], panels[0x3C].image().getbbox()) == (0, None)


def test_a_sign_that_cannot_be_reached_changes_nothing(command, monkeypatch):
    places.SYSTEM_SETTINGS.write_text("gird = 3\ndisplay.bus = 250")
    monkeypatch.setenv("EXIT_STATUS", "2")
    assert command("off")[0] == 0


@pytest.mark.parametrize(
    ("effects", "said"),
    [
        ([], False),
        ([Request.POWER_OFF], True),
        ([Request.POWER_OFF, FaultChanged(Fault.SHUTDOWN_FAILED, True)], False),
    ],
)
def test_only_a_shut_down_from_the_menu_says_to_unplug(panels, effects, said):
    farewell = sign.Farewell()
    for effect in effects:
        farewell.hear(Scene(Message("")), [effect])
    farewell.say(settings_with())
    assert [shows(panel, sign.UNPLUG) for panel in panels.values()] == [True] * said
