"""Whack-a-Light. The names here are all that a game needs; see docs/game-api.md."""

from whackalight import python_check as python_check
from whackalight import python_first as python_first
from whackalight.api.game import Game
from whackalight.api.grid import START, Grid
from whackalight.api.phrases import phrase
from whackalight.api.rules import setting
from whackalight.api.scoring import Scoring
from whackalight.api.shapes import (
    Bitmap,
    Box,
    Coloured,
    Line,
    Oval,
    Polygon,
    Shape,
    Text,
    button_map,
)
from whackalight.api.signs import Menu, Message, Picture, Result, Scoreboard, View
from whackalight.api.sounds import Cue
from whackalight.api.timers import MILLISECOND, SECOND, Cooldown, Interval, Timer, seconds

__all__ = [
    "MILLISECOND",
    "SECOND",
    "START",
    "Bitmap",
    "Box",
    "Coloured",
    "Cooldown",
    "Cue",
    "Game",
    "Grid",
    "Interval",
    "Line",
    "Menu",
    "Message",
    "Oval",
    "Picture",
    "Polygon",
    "Result",
    "Scoreboard",
    "Scoring",
    "Shape",
    "Text",
    "Timer",
    "View",
    "button_map",
    "phrase",
    "play",
    "seconds",
    "setting",
]


def play(game: type[Game]) -> None:
    """Open the simulator on this game's file, and load it again at each save."""
    from importlib import import_module

    import_module("whackalight.run_button").play(game)  # A board never loads this.
