"""The rig with an inspector on it. Its `time` is real time, which a paused board ignores."""

from contextlib import contextmanager

from tests.support.rig import Rig
from whackalight import SECOND, START
from whackalight_sim.board import VirtualBoard
from whackalight_sim.inspector.clock import PausableClock
from whackalight_sim.inspector.inspector import Inspector
from whackalight_sim.inspector.keys import Command

BUTTON_OF = {" ": START} | {key: button for button, key in enumerate("qweasdzxc", 1)}


class Inspected(Rig):
    def __init__(self, values=None, game="whack", faults=(), seed=4711):
        super().__init__(values, game, faults, seed)
        self.clock = PausableClock(lambda: self.time / SECOND)
        self.board = VirtualBoard(self.settings, self.board.wiring, self.clock)
        self.hardware, self.inspector = self.board.hardware(), Inspector(self.board, self.clock)

    @contextmanager
    def running(self, **files):
        with super().running(**files):
            self.inspector.attach(self.daemon, self.settings.options)
            yield self

    def type(self, keys):
        """Strike the simulator's keys, at a person's pace."""
        for key in keys:
            if key in BUTTON_OF:
                self.board.press(BUTTON_OF[key])
                self.wait(0.08)
                self.board.release(BUTTON_OF[key])
            else:
                self.inspector.obey(Command(key))
            self.wait(0.1)

    def steps_until(self, phase):
        for steps in range(500):
            if self.phase == phase:
                return steps
            self.type("n")
        raise AssertionError(f"still in {self.phase}")

    def hit_key(self):
        return next(key for key, button in BUTTON_OF.items() if [button] == self.lamps)

    def report(self):
        self.inspector.report()
        self.wait(0)
        return self.inspector.report()

    @property
    def state(self):
        return self.report().findings.words

    @property
    def values(self):
        return {value.name: value.words for value in self.report().values}

    @property
    def arrows(self):
        arrows = self.report().findings.machine.arrows
        return {(source, target): "+".join(sorted(causes)) for source, target, causes in arrows}
