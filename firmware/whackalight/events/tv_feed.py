"""Carries scenes to the TV as JSON. Each message is whole, so a TV can start at any moment.

A value of the scene's own types travels as an object with its fields, and its type under "kind".
A `Drawing` comes again in every frame. It travels as one short string of compressed JSON, so that
each end works through it only once.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache
from typing import Any, get_args

from whackalight.api.grid import Grid
from whackalight.api.scoring import Entry, Scoring
from whackalight.api.shapes import Coloured, Shape
from whackalight.api.signs import Message, Picture, Standings
from whackalight.api.tv_shapes import Drawing, Grains, Part, Readout, Sprite, TvPicture
from whackalight.arcade.effects import Event
from whackalight.arcade.language import Language
from whackalight.arcade.records import TableName
from whackalight.arcade.scene import AnySign, Best, Ending, GameOnOffer, Key, Notice, Scene, Stage
from whackalight.arcade.setup import Setup

PARTS = (Scene, Best, Ending, Entry, GameOnOffer, Grid, Key, Language, Scoring, Setup, TableName)
OF_PICTURES = (Coloured, Grains, Readout, Sprite, Standings, TvPicture)
DRAWN = (*get_args(AnySign), *get_args(Shape), *get_args(Part))
KINDS: dict[str, Any] = {kind.__name__: kind for kind in (*PARTS, *OF_PICTURES, *DRAWN)}
FIELDS = {
    kind: [each.name for each in fields(kind)] if is_dataclass(kind) else kind._fields
    for kind in KINDS.values()
}
# Python refuses to write thousands of decimal digits, which a wide Bitmap's row can have.
MOST_BITS_IN_DECIMAL = 4096


class TvReporter:
    """Makes one TV's messages. A scene is sent only if what the TV sees of it has changed."""

    def __init__(self) -> None:
        self._last: Scene | None = None

    def __call__(
        self, time: int, scene: Scene, events: Iterable[Event]
    ) -> Iterator[dict[str, Any]]:
        if (seen := for_the_queue(scene)) != self._last:
            self._last = seen
            yield to_message(seen)


def for_the_queue(scene: Scene) -> Scene:
    """Return what the TV may show, translated. The operator's code and menu are left out.

    While the screens rest the TV is told only that, so the idle show does not keep waking it.
    """
    language = scene.setup.language
    setup = replace(scene.setup, language=Language(language.code))
    if scene.stage == Stage.AWAY or scene.resting:
        words = scene.sign if isinstance(scene.sign, Notice) else Message("")
        scene = Scene(words, resting=scene.resting)
    elif isinstance(scene.sign, Picture) and (own := scene.sign.for_the_tv):
        scene = scene._replace(sign=Picture([own], scene.sign.lines))
    return language.translate(scene._replace(page=None, setup=setup))


def to_message(value: Any) -> Any:
    if isinstance(value, int) and value.bit_length() > MOST_BITS_IN_DECIMAL:
        return {"kind": "int", "hex": hex(value)}
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, Drawing):
        return {"kind": "Drawing", "packed": _packed(value)}
    if kind := next((base for base in type(value).__mro__ if base in FIELDS), None):
        parts = {name: to_message(getattr(value, name)) for name in FIELDS[kind]}
        return {"kind": kind.__name__, **parts}
    if isinstance(value, frozenset):
        return {"kind": "set", "of": sorted(value)}
    return [to_message(each) for each in value]


@lru_cache(maxsize=128)
def _packed(drawing: Drawing) -> str:
    text = json.dumps(to_message((drawing.width, drawing.height, drawing.parts)))
    return b64encode(zlib.compress(text.encode(), 1)).decode()


@lru_cache(maxsize=128)
def _unpacked(packed: str) -> Drawing:
    return Drawing(*from_message(json.loads(zlib.decompress(b64decode(packed)))))


def from_message(value: Any) -> Any:
    """Fields and kinds that only a later version knows are passed over."""
    if type(value) is list:
        return tuple(map(from_message, value))
    if type(value) is not dict:
        return value
    if kind := KINDS.get(value["kind"]):
        return kind(**{name: from_message(value[name]) for name in FIELDS[kind] if name in value})
    if value["kind"] == "Drawing":
        return _unpacked(value["packed"])
    if value["kind"] == "set":
        return frozenset(value["of"])
    return int(value["hex"], 16) if value["kind"] == "int" else None
