"""The worker, on a clock of the test's own, beside the native board with its model of the OLED."""

import json
from base64 import b64decode
from itertools import pairwise
from random import Random

import pytest

from tests.support.cases import SCRIPTS
from whackalight import START
from whackalight.games import BUILT_IN
from whackalight.testing import MockBoard

LOOK_EVERY = 100  # Times here are in milliseconds.
HIRE = """async () => {
    const worker = new Worker("worker.js", { type: "module" });
    const next = (key) => new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => {
            if (data.failure) reject(data.detail);
            if (data[key]) resolve(data[key]);
        };
    });
    await next("ready");
    window.askAll = async (requests) => {
        let shown = {};
        const frames = [];
        for (const request of requests) {
            worker.postMessage(request);
            shown = { ...shown, ...await next("news") };
            if (request.do === "frame") frames.push([shown.lamps, shown.words, shown.pixels]);
        }
        return JSON.stringify(frames);
    };
}"""
FIX_NUMBERS = """
import random, whackalight.daemon.daemon
whackalight.daemon.daemon.SystemRandom = lambda: random.Random({!r})
"""
STROBE = """
from whackalight import *

class Strobe(Game):
    on = False

    def start(self):
        self.on = not self.on
        self.after(seconds(PERIOD), self.start)

    def view(self):
        return View(Picture([Box(0, 0, 128, 64, self.on)]), lamps=range(1, 1 + 9 * self.on))
"""


@pytest.fixture(scope="module")
def worker(browser, address):
    with browser.new_page() as page:
        page.goto(f"{address}licences.txt")
        page.evaluate(HIRE)

        def frames_of(requests, game, code=None, settings=""):
            start = {"game": game, "code": code, "settings": settings, "seed": "4711", "bouncy": ""}
            frames = page.evaluate("all => askAll(all)", [{"do": "start", **start}, *requests])
            return [(lamps, words, b64decode(dots)) for lamps, words, dots in json.loads(frames)]

        yield frames_of


@pytest.fixture(scope="module")
def state_dir(tmp_path_factory):
    """The worker keeps its scores from one test to the next, so the native board does too."""
    return tmp_path_factory.mktemp("scores")


@pytest.fixture(autouse=True)
def same_numbers(worker, monkeypatch, request):
    """A score's number is random by design, so both boards are made to draw the same one."""
    name = request.node.name
    monkeypatch.setattr("whackalight.daemon.daemon.SystemRandom", lambda: Random(name))
    worker([], "numbers_game.py", FIX_NUMBERS.format(name))


def frame(time):
    return {"do": "frame", "time": time, "panes": None}


def move(time, button, down):
    return {"do": "button", "time": time, "button": button, "down": down}


def with_frames(moves, end):
    """The worker answers a move from 2 ms ahead, so no frame is asked for just after one."""
    looks = range(0, round(end) + 1, LOOK_EVERY)
    frames = [frame(at) for at in looks if not any(0 <= at - each["time"] <= 2 for each in moves)]
    return sorted([*frames, *moves], key=lambda request: request["time"])


def native_frames(requests, game, state_dir, config=None):
    with MockBoard(game, 4711, config=config, state_dir=state_dir) as board:
        for request in requests:
            board.wait(max(0, request["time"] / 1000 - board.now))
            if request["do"] == "frame":
                yield board.lamps, [*board.sign, *board.hints], board.picture.tobytes()
            else:
                (board.press if request["down"] else board.release)(request["button"])


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_each_case_gives_the_native_lamps_words_and_pixels(worker, state_dir, script):
    moves, end = [], 0
    for line in script.read_text("utf-8").splitlines():
        if line[:1].isdigit():
            time, action, *rest = line.split()
            end, button = 1000 * float(time), rest and int(rest[0].replace("start", "0"))
            if action in ("down", "up", "tap"):
                moves.append(move(end, button, action != "up"))
            if action == "tap":
                moves.append(move(end + 50, button, False))
    game, config = script.stem.split("-")[0], script.with_suffix(".toml")
    config, requests = config if config.exists() else None, with_frames(moves, end)
    native = list(native_frames(requests, game, state_dir, config))
    assert worker(requests, game, settings=config.read_text() if config else "") == native
    assert len({pixels for _, _, pixels in native}) > 1


@pytest.mark.parametrize("game", BUILT_IN)
def test_each_game_plays_as_on_the_native_board(worker, state_dir, game):
    chance, moves = Random(game), []
    for time in range(110, 9000, 330):
        button = START if time < 500 else chance.randint(1, 9)
        moves += [move(time, button, True), move(time + chance.randint(60, 280), button, False)]
    requests = with_frames(moves, 9000)
    native = list(native_frames(requests, game, state_dir))
    assert worker(requests, game) == native
    assert len({pixels for _, _, pixels in native}) > 2


@pytest.mark.parametrize("stepping", [False, True])
def test_neither_the_lamps_nor_the_sign_flash_over_three_times_a_second(worker, stepping):
    requests = [frame(0), move(10, START, True), move(60, START, False)]
    for time in range(100, 2100, 20):
        requests += [{"do": "command", "time": time, "command": "STEP"}] * stepping + [frame(time)]
    frames = worker(requests, "strobe.py", STROBE.replace("PERIOD", "1" if stepping else "0.04"))
    for bright in ([bool(each[0]) for each in frames], [all(each[2]) for each in frames]):
        assert 4 <= sum(after > before for before, after in pairwise(bright)) <= 6


def test_a_board_that_is_shut_down_comes_back_with_no_button_stuck(worker):
    stop = "[each.stop() for each in gc.get_objects() if type(each).__name__ == 'Daemon']"
    code = f"import gc\n{STROBE.replace('PERIOD', '1')}\n    def press(self, button): {stop}"
    moves = [move(10, START, True), move(60, START, False), move(210, 5, True)]
    frames = worker(with_frames(moves, 600), "stopper.py", code)
    assert frames[0] == frames[-1] != frames[1]
