"""MockBoard, with what the project's own tests add: a player's moves, and a look inside."""

from contextlib import contextmanager

from whackalight import seconds
from whackalight.daemon.daemon import DaemonSetup
from whackalight.job import Job
from whackalight.library.base import settings_from
from whackalight.sign.render import render
from whackalight.testing import MockBoard


def settings_with(values=None, game=None):
    return settings_from(game, values)


class Spy(Job):
    """A job that calls a function with all that it hears, on the loop's thread."""

    def __init__(self, on_hear):
        self._on_hear = on_hear

    def hear(self, scene, effects):
        self._on_hear(scene, effects)
        return []


def watching(on_scene):
    """Return a job that passes on each scene."""
    return Spy(lambda scene, effects: on_scene(scene))


class Rig(MockBoard):
    """It is wired at once, but on only while `running`, so a test can switch it off and on."""

    def __init__(self, values=None, game=None, faults=(), seed=4711):
        self.seed = seed
        self.wire(settings_with(values, game), faults, seed)

    @contextmanager
    def running(self, setup=None, **files):
        self.switch_on(setup or DaemonSetup(seed=self.seed, **files))
        with self:
            yield self

    def freeze(self, duration):
        """Let time pass without the process running."""
        self.time += seconds(duration)

    def until(self, condition, limit=200):
        """Look only every 50 ms, so that no player reacts in no time."""
        end = self.time + seconds(limit)
        while not condition():
            assert self.time < end, f"still in {self.phase}"
            self.wait(0.05)

    def hit(self, times=1):
        for _ in range(times):
            self.until(lambda: len(self.lamps) == 1)
            self.tap(*self.lamps)

    def lose(self):
        self.until(lambda: self.phase == "Over")

    def open_menu(self, code=(2, 8, 4, 6)):
        for corner in (1, 9):
            self.board.press(corner)
        self.wait(5.1)
        for corner in (1, 9):
            self.board.release(corner)
        self.tap(*code)

    @property
    def lamps(self):
        return sorted(self.board.lit())

    @property
    def scene(self):
        return self.daemon.core.scene()

    @property
    def sign(self):
        return list(self.scene.sign.lines)

    @property
    def hints(self):
        return list(self.scene.hints)

    @property
    def panel_is_right(self):
        return self.picture.tobytes() == render(self.scene).tobytes()

    @property
    def panel_is_blank(self):
        return self.picture.getbbox() is None
