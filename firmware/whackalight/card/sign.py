"""What the sign says to somebody with no keyboard, while the daemon is not there to draw it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from whackalight.api.phrases import phrase
from whackalight.api.signs import Message
from whackalight.arcade.effects import Effect, Fault, FaultChanged, Request
from whackalight.arcade.scene import Scene
from whackalight.card.mistakes import mistake_of, text_of
from whackalight.errors import InputError
from whackalight.hardware.backends import requested_backend
from whackalight.hardware.panel import BUS_FAULTS, Panel
from whackalight.hardware.pi import bus_opener
from whackalight.job import Job
from whackalight.settings.lines import key_lines
from whackalight.settings.load import Layer, dotted, load_settings
from whackalight.settings.model import Settings
from whackalight.settings.syntax import parse_toml
from whackalight.sign.render import render

UNPLUG = Message(phrase("Goodbye"), [phrase("Wait 10 seconds, then unplug.")])


class Farewell(Job[None]):
    """Says when to unplug, after a shut-down from the menu.

    systemd stops the daemon only once the card's files are written, so that is when it is true.
    """

    def __init__(self) -> None:
        self._is_due = False

    def hear(self, scene: Scene, effects: Sequence[Effect]) -> list[None]:
        if Request.POWER_OFF in effects:
            self._is_due = True
        if FaultChanged(Fault.SHUTDOWN_FAILED, True) in effects:
            self._is_due = False
        return []

    def say(self, settings: Settings) -> None:
        if self._is_due:
            _show(UNPLUG, settings)


def show_wrong_settings(error: InputError, path: Path) -> None:
    """Leave the place of the mistake on the sign."""
    mistake = mistake_of(error, path)
    file = str(path) if mistake.file == path.name else mistake.file
    _show(wrong_settings(file, mistake.line), _what_still_reads(path))


def wrong_settings(file: str, line: int) -> Message:
    place = [file, phrase("Line {number}", number=line)] if line else [file]
    return Message(phrase("Bad settings"), [*place, phrase("Tell the owner.")])


def _what_still_reads(path: Path) -> Settings:
    """Return the sign's settings and the language, from those of their lines that are right."""
    layers: list[Layer] = []
    for line in key_lines(text_of(path)):
        if line.key in ("language", "pins.backend") or line.key.startswith("display."):
            with suppress(ValueError, InputError):
                value: Any = parse_toml(f"value = {line.text.partition('=')[2]}")["value"]
                layer = Layer(dotted(line.key, value), str(path))
                load_settings([layer])
                layers.append(layer)
    return load_settings(layers)


def _show(message: Message, settings: Settings) -> None:
    """The sign keeps its picture while it has power, which may be for days, so it is dimmed."""
    is_mock = requested_backend(settings.pins.backend) == "mock"
    if not is_mock and (open_bus := bus_opener(settings.display)):
        with suppress(*BUS_FAULTS):
            panel = Panel(settings.display, open_bus)
            panel.show(render(Scene(message, setup=settings.options.setup)), dim=True)
