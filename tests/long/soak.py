"""Seven virtual days of bots, mashing and faults, through the whole daemon. Run with: make soak"""

import gc
import logging
import os
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.bench.process import peak_megabytes, resident_megabytes
from tests.support.rig import Rig
from tests.support.tv_process import tv_process
from whackalight import SECOND
from whackalight.events.publisher import publishing
from whackalight_sim.demo import Demo

DAY = 24 * 3600 * SECOND
OPEN_FOR = 8 * 3600 * SECOND
MOST_GROWTH = 1.05
MOST_TV_MEGABYTES = 80


class Fair:
    def __init__(self, rig, scores):
        self.rig, self.board, self.scores, self.chance = rig, rig.board, scores, Random(1)
        self.visits = Counter()
        self.demo = Demo(rig.board, rig.daemon.core, 1)

    def day(self):
        opened = self.rig.time
        kinds = [
            self.player,
            self.masher,
            self.operator,
            self.jam,
            self.loose_sign,
            self.bad_card,
            self.freeze,
        ]
        while self.rig.time < opened + OPEN_FOR:
            (visit,) = self.chance.choices(kinds, [8, 6, 1, 1, 1, 1, 1])
            self.visits[visit.__name__] += 1
            visit()
            self.rig.wait(self.chance.expovariate(1 / 240))
        self.rig.wait((opened + DAY - self.rig.time) / SECOND)
        assert (self.rig.phase, self.rig.lamps, self.rig.panel_is_right) == ("Ready", [], True)
        assert self.rig.hints[0].startswith("Start")
        assert self.board.speaker.hertz == 0

    def player(self):
        hooks = self.rig.daemon.loop.hooks
        hooks.insert(0, self.demo)
        self.rig.wait(self.chance.uniform(20, 120))
        hooks.remove(self.demo)
        self.let_go()

    def masher(self):
        for _ in range(self.chance.randint(20, 200)):
            move = self.chance.choice([self.board.press, self.board.release, self.board.tap])
            move(self.chance.randint(0, 9))
            self.rig.wait(self.chance.expovariate(8))
        self.let_go()

    def let_go(self):
        for button in self.board.pushed:
            self.board.release(button)

    def operator(self):
        self.rig.wait(180)
        self.rig.open_menu()
        self.rig.tap(*self.chance.choices([2, 8, 8, 5, 3], k=25))

    def jam(self):
        stuck, button = self.board.wiring.faulty["stuck"], self.chance.randint(0, 9)
        stuck.add(button)
        self.board.tap(button)
        self.player()
        stuck.remove(button)
        self.board.tap(button)

    def loose_sign(self):
        self.board.oled.connect(False)
        self.masher()
        self.board.oled.connect(True)

    def bad_card(self):
        folder = self.scores.parent
        away = folder.rename(folder.with_name("away"))
        folder.touch()
        self.player()
        folder.unlink()
        away.rename(folder)

    def freeze(self):
        self.rig.tap(0)
        self.rig.freeze(self.chance.uniform(0, 5))


class NoErrors(logging.Handler):
    def emit(self, record):
        assert not record.exc_info, self.format(record)


def soak(folder, days):
    """Yield the games played, the live objects, and both processes' megabytes, after each day.

    The TV is a real process in real time, so it draws as many of the scenes as it can.
    """
    rig, scores = Rig(), folder / "state/scores.db"
    rig.hardware = rig.hardware._replace(power_off=lambda: None)
    with (
        publishing(scores) as publisher,
        rig.running(scores=scores, jobs=[publisher]),
        tv_process(scores) as tv,
    ):
        fair = Fair(rig, scores)
        for _ in range(days):
            fair.day()
            time.sleep(1)  # The TV's queue empties.
            rig.events.clear()  # A MockBoard keeps every event, and a real board none.
            gc.collect()
            plays = sum(rig.daemon.core.records.kept()["plays"].values())
            yield plays, sys.getallocatedblocks(), *map(resident_megabytes, (os.getpid(), tv.pid))
        peak = peak_megabytes(tv.pid)
    print(f"{dict(fair.visits)}\nThe TV drew {tv.pictures} pictures in at most {peak:.1f} MB.")
    if peak >= MOST_TV_MEGABYTES:
        sys.exit("The TV took too much memory")


if __name__ == "__main__":
    logging.getLogger().addHandler(NoErrors())
    figures = []
    with TemporaryDirectory() as scratch:
        days = int(sys.argv[1]) if sys.argv[1:] else 7
        for plays, blocks, board, tv in soak(Path(scratch), days):
            figures.append((blocks, board, tv))
            memory = f"{blocks} objects, {board:.1f} MB; the TV {tv:.1f} MB"
            print(f"Day {len(figures)}: {plays} games, {memory}", flush=True)
    if any(last > MOST_GROWTH * first for first, last in zip(figures[0], figures[-1], strict=True)):
        sys.exit("Memory grew")
