"""Answers the page's requests. sim/web/src/messages.ts has the form of each, and of the news."""

import json
import re
from base64 import b64decode, b64encode
from functools import lru_cache
from pathlib import Path
from random import SystemRandom
from typing import Any

from whackalight import game_errors
from whackalight.api.grid import START, button_name
from whackalight.api.timers import MILLISECOND
from whackalight.errors import BoardError
from whackalight.games import BUILT_IN
from whackalight.library.base import settings_from
from whackalight.own_games.load import LARGEST_GAME
from whackalight.scores.database import fingerprint
from whackalight.settings.text import read_text
from whackalight.sign.render import button_at
from whackalight_sim.editing import ProblemLog, without_folder
from whackalight_sim.inspector.keys import Command, choose_keys
from whackalight_sim.views.keys import Bindings, legend
from whackalight_sim.views.web.board import PageBoard
from whackalight_sim.views.web.panes import Measure, Sizes, draw_panes
from whackalight_sim.views.web.stuck import InlineWatch

GAMES, SCORES, SETTINGS = Path("/games"), Path("/scores.db"), Path("settings.toml")
MUTE_KEY = "m"


class Page:
    """Each request is a method. Its `time` is in milliseconds, as the page's events have it."""

    def __init__(self, measure: Measure) -> None:
        self._measure, self._problems = lru_cache(maxsize=500)(measure), ProblemLog()
        self._board: PageBoard | None = None
        self._news: dict[str, Any] = {}
        self._told: dict[str, object] = {}
        self._file, self._stored = GAMES / "none", fingerprint(SCORES)
        game_errors.log.addHandler(self._problems)
        GAMES.mkdir()
        self._watch = InlineWatch(lambda file: file.startswith(f"{GAMES}/"))
        self._watch.install()

    def answer(self, request: str) -> str:
        arguments, self._news = json.loads(request), {}
        self._watch.put_off()
        getattr(self, action := arguments.pop("do"))(**arguments)
        state = self._lamps_and_sound(self._board) if self._board else {}
        if self._board and action != "button":  # A lamp does not wait for the sign to be drawn.
            state |= self._state(self._board)
        self._news |= {key: each for key, each in state.items() if each != self._told.get(key)}
        self._told |= state
        return json.dumps(self._news)

    def start(self, game: str, code: str | None, settings: str, seed: str, bouncy: str) -> None:
        """A mistake leaves the old board running, as in the simulator."""
        self._problems.shown, self._told = "", {}
        SETTINGS.write_text(settings, "utf-8", "replace")
        if code is not None:
            self._file = GAMES / game
            self._file.write_text(code, "utf-8", "replace")
        try:
            loaded = settings_from(game or None if code is None else self._file, None, SETTINGS)
            first_seed = int(seed) if seed else SystemRandom().getrandbits(32)
            board = PageBoard(loaded, [f"bouncy:{bouncy}"] if bouncy else [], first_seed)
            self._news["started"] = True
        except BoardError as error:
            game_errors.log.error("%s", error)
            if self._board:
                return
            board = PageBoard(settings_from(None, None), [], SystemRandom().getrandbits(32))
        self._switch_on(board)

    def _switch_on(self, board: PageBoard) -> None:
        if self._board:
            self._board.close()
        self._board, self._told = board, {}
        board.begin(SCORES)
        self._news["cabinet"] = _cabinet(board)

    def frame(self, time: float, panes: Sizes | None) -> None:
        board = self._board
        assert board
        board.run_to(round(time * MILLISECOND))
        if not board.daemon.loop.running:  # Nobody can reach this board's plug after a shut-down.
            self._switch_on(board.afresh())
        elif panes:
            board.inspector.report()  # This asks for the values, which the next turn fetches.
            board.wait(0)
            report = board.inspector.report()
            lanes = sorted(board.board.buttons, key=lambda button: (button == START, button))
            self._news["panes"] = draw_panes(report, lanes, panes, self._measure)
            self._news["subject"] = report.subject

    def button(self, time: float, button: int, down: bool) -> None:
        assert self._board
        self._board.move(button, down, round(time * MILLISECOND))

    def click(self, time: float, x: float, y: float) -> None:
        """A click on a tile of the sign taps that tile's button."""
        if self._board and (button := button_at(self._board.scene, x, y)) is not None:
            for down in (True, False):
                self.button(time, button, down)

    def command(self, time: float, command: str) -> None:
        assert self._board
        self._board.run_to(round(time * MILLISECOND))
        self._board.inspector.obey(Command[command])
        self._board.wait(0)

    def scores(self, data: str) -> None:
        """Take the score file that an earlier visit stored, or another tab."""
        SCORES.write_bytes(b64decode(data))
        self._stored = fingerprint(SCORES)
        if self._board:
            self._board.daemon.check_scores()

    def read(self, name: str, path: str) -> None:
        try:
            self._news["opened"] = {"name": name, "code": read_text(Path(path), LARGEST_GAME)}
        except BoardError as error:
            self._news["refusal"] = str(error).replace(path, name)

    def _lamps_and_sound(self, board: PageBoard) -> dict[str, object]:
        if tones := board.tones:
            self._news["tones"] = [(time - tones[0][0], hertz) for time, hertz in tones]
            tones.clear()
        return {"lamps": board.lit(), "due": 0}

    def _state(self, board: PageBoard) -> dict[str, object]:
        """Return all else that the page shows. It is sent only the parts that have changed."""
        due = board.next_due()
        if (stored := fingerprint(SCORES)) and stored != self._stored:
            self._stored, self._news["scores"] = stored, b64encode(SCORES.read_bytes()).decode()
        problem = self._problems.shown
        name = re.escape(without_folder(f"{self._file}:")[:-1])
        marks = re.findall(rf"(?m)^{name}, line (\d+): (.*)", problem)
        return {
            "due": due / MILLISECOND,
            "pixels": b64encode(board.pixels()).decode(),
            "words": [*board.sign, *board.hints],
            "rewards": sorted(board.board.rewards.items()),
            "pace": "PAUSE" if board.clock.paused else "SLOW" if board.clock.slow else "",
            "problem": {"words": problem, "marks": [(int(line), words) for line, words in marks]},
        }


def _cabinet(board: PageBoard) -> dict[str, object]:
    keys = Bindings(board.settings.keys, board.board)
    commands = choose_keys(lambda key: key not in (MUTE_KEY, *keys.button_of))
    return {
        "grid": board.settings.grid.size,
        "buttons": [
            {"button": button, "name": button_name(button), "key": key, "legend": legend(key)}
            for button, key in sorted(keys.key_of.items())
        ],
        "startHasLamp": START in board.board.wiring.lamps,
        "numpad": keys.numpad,
        "commands": {command.name: key for command, key in commands.items()},
        "games": [(name, kind.title, kind.how_to_play) for name, kind in BUILT_IN.items()],
    }
