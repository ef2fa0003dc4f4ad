"""Press to lamp, and the beat. Each function runs in a process of its own, and returns seconds."""

import subprocess
import sys
import threading
import time
from bisect import bisect_left
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from tests.bench.subjects import BUTTON, LAMP, clock, floor, our_daemon, usual_script
from whackalight import START, Message
from whackalight.api.scoring import Entry
from whackalight.arcade.records import AddScore, TableName
from whackalight.arcade.scene import Scene
from whackalight.games.whack import TICK

ENDLESS = {"whack.lives": 9999, "whack.per_round": 9999}
QUICK_GAME = ENDLESS | {"whack.gap": 2, "whack.window": 99}
PATIENCE = 2  # seconds


class Press(NamedTuple):
    pressed_at: float
    delay: float


def press_to_lamp(pins, button, lamp, hold):
    before = pins.by_line[lamp].state
    pins.switch(button, False)
    pressed_at = pins.by_line[button]._last_change
    time.sleep(hold)
    while pins.by_line[lamp].state == before:
        assert clock() < pressed_at + PATIENCE, "the lamp did not switch"
        time.sleep(0.01)
    delay = pins.by_line[lamp]._last_change - pressed_at
    pins.switch(button, None)
    return Press(pressed_at, delay)


def usual_presses(count):
    chance, delays = Random(), []
    with usual_script() as usual:
        for _ in range(count):
            time.sleep(chance.uniform(0.03, 0.23))
            delays.append(press_to_lamp(usual.pins, BUTTON, LAMP, 0.4).delay)
    return delays


@contextmanager
def floor_process():
    """Yield a function that times one press of the floor, which shares none of our tuning."""
    words = [sys.executable, "-m", "tests.bench.timing"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:

        def one_press():
            print(file=child.stdin, flush=True)
            return float(child.stdout.readline())

        one_press()  # This one waits for the process to start.
        yield one_press


def serve_floor_presses():
    chance = Random()
    with floor() as bare:
        for _ in sys.stdin:
            time.sleep(chance.uniform(0.03, 0.13))
            print(press_to_lamp(bare.pins, BUTTON, LAMP, 0.03).delay, flush=True)


def start_game(ours):
    line = ours.board.wiring.buttons[START]
    ours.pins.switch(line, False)
    time.sleep(0.05)
    ours.pins.switch(line, None)


def wait_for_light(ours):
    while not ours.board.lit() - {START}:
        time.sleep(0.02)


def hit_light(ours):
    (cell,), wiring = ours.board.lit(), ours.board.wiring
    return press_to_lamp(ours.pins, wiring.buttons[cell], wiring.lamps[cell], 0.03)


def presses(count):
    """Return our delays and the floor's, which is pressed in the gap after each of our hits.

    Just before each hit, the sign is given a new picture and the store a score.
    """
    chance, delays, floors = Random(), [], []
    with floor_process() as press_floor, our_daemon("whack", QUICK_GAME) as ours:
        store = ours.threads["Store"]
        start_game(ours)
        for number in range(count):
            wait_for_light(ours)
            time.sleep(chance.uniform(0, 0.1))
            picture = Scene(Message(f"Game {number}", ["over"]))
            ours.threads["SignPainter"].send([(picture, False)])
            score = AddScore(TableName("x", "", False), Entry("Ann", number))
            store.send(store.job.hear(None, [score]))
            time.sleep(chance.uniform(0, 0.002))
            delays.append(hit_light(ours).delay)
            floors.append(press_floor())
    return delays, floors


def bare_beat(seconds):
    never, start, lateness = threading.Event(), clock(), []
    for tick in range(1, seconds * 10):
        never.wait(start + tick / 10 - clock())
        lateness.append(clock() - start - tick / 10)
    return lateness


def our_beat(seconds):
    """How late each tick's lamps are out, counting ticks from the edge that started the game."""
    shown = {}

    def note_tick(scene):
        now = clock()
        if scene.phase != "Ready":
            shown.setdefault(ours.daemon.core.game.time, now)

    with our_daemon("whack", ENDLESS, note_tick) as ours:
        line, start = ours.board.wiring.buttons[START], None
        # Start does nothing in a game, but it shows that somebody is there.
        for _ in range(seconds // 10):
            ours.pins.switch(line, False)
            start = start or ours.pins.by_line[line]._last_change
            time.sleep(0.04)
            ours.pins.switch(line, None)
            time.sleep(10.01)
    # A loop that is very late shows two ticks at once, so each takes the first scene that has it.
    times = sorted(shown)
    firsts = {tick: times[bisect_left(times, tick * TICK)] for tick in range(1, seconds * 10)}
    return [shown[first] - start - tick / 10 for tick, first in firsts.items()]


def usual_beat(seconds):
    ticks = []
    with usual_script(lambda: ticks.append(clock())):
        time.sleep(seconds)
    return len(ticks) / seconds


if __name__ == "__main__":
    serve_floor_presses()
