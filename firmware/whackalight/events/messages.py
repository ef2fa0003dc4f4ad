"""The public form of events: the JSON objects that `events` and `replay --events` print."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Any

from whackalight.api.grid import START
from whackalight.api.timers import SECOND
from whackalight.arcade.effects import (
    Effect,
    Event,
    FaultChanged,
    GameFinished,
    GameStarted,
    InitialsEntered,
)
from whackalight.arcade.scene import Scene

JsonObject = dict[str, Any]

NAMES: dict[type, str] = {
    GameStarted: "started",
    GameFinished: "finished",
    InitialsEntered: "initials",
    FaultChanged: "fault",
}


def events_among(effects: Iterable[Effect]) -> list[Event]:
    return [effect for effect in effects if isinstance(effect, Event)]


def event_message(event: Event) -> JsonObject:
    fields = {key: _plain(value) for key, value in event._asdict().items()}
    if fields.get("button") == START:
        fields["button"] = "start"
    return {"event": NAMES[type(event)], **fields}


def _plain(value: object) -> object:
    """A program that is handed an event gets what it would have read from the JSON."""
    if isinstance(value, Enum):
        return value.value
    return list(value) if isinstance(value, tuple) else value


def scene_in_words(scene: Scene) -> JsonObject:
    return {
        "game": scene.game,
        "phase": scene.phase,
        "lamps": sorted(scene.lamps),
        "sign": scene.translated_lines,
        "hints": scene.translated_hints,
    }


class Reporter:
    """Makes one listener's messages. A scene is reported only if its words or lamps changed."""

    def __init__(self, scenes: bool) -> None:
        self._scenes = scenes
        self._last: JsonObject | None = None

    def __call__(self, time: int, scene: Scene, events: Iterable[Event]) -> Iterator[JsonObject]:
        yield from map(event_message, events)
        if self._scenes and (words := scene_in_words(scene)) != self._last:
            self._last = words
            yield {"event": "scene", "t": round(time / SECOND, 6), **words}
