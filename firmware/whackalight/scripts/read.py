"""Reads a script: header lines, then one event a line."""

import json
import re
from contextlib import suppress
from decimal import Decimal
from operator import attrgetter
from pathlib import Path
from typing import Any

from whackalight.api.grid import SMALL_GRID, START, Grid
from whackalight.api.scoring import Entry
from whackalight.api.timers import MILLISECOND, SECOND
from whackalight.arcade.buttons.edges import Edge, Input, Noise, Start, Stop
from whackalight.arcade.screens.playing.game_runner import is_deeper_than
from whackalight.errors import InputError, suggest
from whackalight.settings.game_names import resolve
from whackalight.settings.load import Layer, dotted
from whackalight.settings.schema import show
from whackalight.settings.syntax import BACKSLASH_ADVICE, parse_toml
from whackalight.settings.text import player_name, read_text

FORMAT = 3
# Every recording has this comment. One that has no format line as well is of format 1.
RECORDED = "# These presses have been through the contact filter already."
LARGEST_FILE = 4 * 1024 * 1024
MOST_LINES = 100_000
MOST_SECONDS = 24 * 3600
DEEPEST_SAVED = 900  # Python gives up at 1,000 levels, and the board needs some of them.
TAP_LENGTH = 40 * MILLISECOND
ACTIONS = ("down", "up", "tap", "noisy", "quiet", "play", "stop", "end")
# Each header's word, with the example that an error message gives for it.
HEADERS = {
    "format": f"format {FORMAT}",
    "seed": "seed 4711",
    "game": "game whack",
    "player": "player Ann",
    "set": "set whack.lives 5",
    "best": "best 7 Ann",
    "held": "held 3 10",
    "absent": "absent 3",
    "noisy": "noisy 3",
    "referee": "referee off",
    "saved": 'saved {"level": 2}',
}


class Script:
    """The headers and inputs of a script file. A bad line raises InputError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.format: int | None = None
        self.refereed = True
        self.seed: int | None = None
        self.game: str | None = None
        self.layers: list[Layer] = []
        self.best: Entry | None = None
        self.saved: Any = None
        self.held: dict[int, int] = {}
        self.absent: set[int] = set()
        self.noisy: set[int] = set()
        self.inputs: list[Input] = []
        self.end: int | None = None
        self._last_event_time: int | None = None
        self._first_line_of_button: dict[int, str] = {}

        lines = read_text(path, LARGEST_FILE).removesuffix("\n").split("\n")
        if len(lines) > MOST_LINES:
            raise InputError(f"{path}: over the limit of {MOST_LINES:,} lines. Split it up.")
        for number, line in enumerate(lines, 1):
            self._where = f"{path}, line {number}"
            try:
                self._read_line(line.strip())
            except ValueError as error:
                raise InputError(f"{self._where}: {error}") from None
        self.inputs.sort(key=attrgetter("time"))  # A tap's release may come after later lines.
        if self.format in (None, 1) and RECORDED in map(str.strip, lines):
            self._migrate_format_1()
        elif self.format == 1:
            raise InputError(f"{path}: remove the line format 1, and see Scripts in CHANGELOG.md.")

    def _migrate_format_1(self) -> None:
        """The board that made such a recording had no referee, and gave no briefing."""
        self.refereed = False
        self.layers.insert(0, Layer(dotted("sandbox.briefing", False), str(self.path)))

    def check_buttons(self, grid: Grid) -> None:
        if len({SMALL_GRID.onto(grid, cell) for cell in SMALL_GRID.cells} - self.absent) < 4:
            raise InputError(f"{self.path}: too many cells are absent. Keep 4 of the top-left 3x3.")
        for button, where in self._first_line_of_button.items():
            if button > len(grid.cells):
                raise InputError(
                    f"{where}: a {grid.size}x{grid.size} board has no button {button}. "
                    f"Use 1 to {len(grid.cells)}, or add the header line: set grid 4"
                )

    def _read_line(self, line: str) -> None:
        if not line or line.startswith("#"):
            return
        word, rest = _split(line)
        if word.lower() in HEADERS:
            if self._last_event_time is not None:
                raise ValueError(f"{word} is a header line. Move it above the first event.")
            if not rest:
                raise ValueError(f"{word} needs a value, like: {HEADERS[word.lower()]}")
            self._read_header(word.lower(), rest)
        elif word.lower() in ACTIONS:
            raise ValueError("an event starts with its time, like: 1.5 tap 5")
        elif word[0].isalpha():
            raise ValueError(f"{show(word)} is no time and no header. {suggest(word, HEADERS)}")
        else:
            self._read_event(_time(word), _uncommented(rest).lower().split())

    def _read_header(self, word: str, rest: str) -> None:
        first, remainder = _split(rest)
        match word:
            case "format":
                self.format = _format(_uncommented(rest))
            case "seed":
                self.seed = _seed(_uncommented(rest))
            case "game":
                name = rest if rest.lower().endswith(".py") else _uncommented(rest)
                self.game = resolve(name, self.path.parent)
            case "player":
                self.layers.append(Layer({"player": rest}, self._where))
            case "set" if remainder and first.count(".") < 4:
                values = dotted(first.lower(), _value(remainder.removeprefix("=").strip()))
                self.layers.append(Layer(values, self._where, self.path.parent))
            case "best" if remainder and re.fullmatch(
                r"-?[0-9]{1,13}(\.[0-9]+)?(e-[0-9]+)?", first
            ):
                self.best = Entry(player_name(remainder), float(first))
            case "held" if remainder:
                self.held[self._button(first.lower())] = _time(_uncommented(remainder))
            case "absent" | "noisy":
                buttons = self.absent if word == "absent" else self.noisy
                buttons.add(self._button(_uncommented(rest).lower()))
            case "referee" if _uncommented(rest).lower() in ("on", "off"):
                self.refereed = _uncommented(rest).lower() == "on"
            case "saved":
                self.saved = _saved_game(rest)
            case _:
                raise ValueError(f"write it like: {HEADERS[word]}")

    def _read_event(self, time: int, words: list[str]) -> None:
        action, *buttons = words or [""]
        if action not in ACTIONS:
            raise ValueError(f"{show(action)} is no action. {suggest(action, ACTIONS)}")
        if self.end is not None:
            raise ValueError("this comes after the end. Remove it, or move the end line.")
        if self._last_event_time is not None and time < self._last_event_time:
            raise ValueError("this is earlier than the event before. Put events in time order.")
        self._last_event_time = time
        if action in ("end", "play", "stop") and buttons:
            raise ValueError(f"{action} takes no button, like: 3.0 {action}")
        if action == "end":
            self.end = time
        elif action in ("play", "stop"):
            self.inputs.append(Start(time) if action == "play" else Stop(time))
        else:
            self._read_buttons_event(time, action, buttons)

    def _read_buttons_event(self, time: int, action: str, buttons: list[str]) -> None:
        if len(buttons) != 1:
            raise ValueError(f"{action} takes one button, like: 1.5 {action} 5")
        button = self._button(buttons[0])
        if action in ("noisy", "quiet"):
            self.inputs.append(Noise(time, button, noisy=action == "noisy"))
            return
        self.inputs.append(Edge(time, button, closed=action != "up"))
        if action == "tap":
            self.inputs.append(Edge(time + TAP_LENGTH, button, closed=False))

    def _button(self, word: str) -> int:
        if word == "start":
            return START
        if not re.fullmatch(r"0?[1-9]|1[0-6]", word):
            raise ValueError(
                f"{show(word)} is no button. Use 1 to 9 (16 on a 4x4 board), or start."
            )
        self._first_line_of_button.setdefault(int(word), self._where)
        return int(word)


def _split(text: str) -> tuple[str, str]:
    first, rest = (*text.split(maxsplit=1), "")[:2]
    return first, rest


def _uncommented(text: str) -> str:
    return text.partition("#")[0].strip()


def _format(word: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", word):
        raise ValueError(f"a format is a whole number, like: {HEADERS['format']}")
    if int(word) > FORMAT:
        raise ValueError(f"format {word} is from a newer Whack-a-Light. Upgrade to replay it.")
    return int(word)


def _seed(word: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,100}", word):
        raise ValueError(f"a seed is a whole number, like: {HEADERS['seed']}")
    return int(word)


def _saved_game(text: str) -> Any:
    """Python reads NaN and 1e999, which JSON lacks, and nesting that it cannot always write."""
    try:
        saved = json.loads(text)
        json.dumps(saved, allow_nan=False)
    except (ValueError, RecursionError):
        example = HEADERS["saved"]
        raise ValueError(f"a saved game is JSON, with finite numbers, like: {example}") from None
    if is_deeper_than(DEEPEST_SAVED, saved):
        raise ValueError(f"a saved game may be nested at most {DEEPEST_SAVED} deep.")
    return saved


def _time(word: str) -> int:
    if not re.fullmatch(r"([0-9]{1,20}\.?[0-9]{0,30}|\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?", word):
        raise ValueError(f"{show(word)} is no time. Write seconds from 0, with a point, like 1.5")
    if Decimal(word) > MOST_SECONDS:
        raise ValueError(f"{word} s is past the limit of {MOST_SECONDS:,} s. Times are in seconds.")
    return round(Decimal(word) * SECOND)


def _value(text: str) -> object:
    """Read the value of a `set` line. It is written as in TOML, but text needs no quotes."""
    with suppress(ValueError):
        return parse_toml(f"value = {text}")["value"]
    if re.match(r'\[\s*".*\\', text):
        raise ValueError(BACKSLASH_ADVICE)
    return _uncommented(text)
