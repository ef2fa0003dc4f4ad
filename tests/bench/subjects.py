"""The three things that are compared, each on mock pins and a bus as slow as a real one."""

import threading
import time
import warnings
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from gpiozero import LED, Button
from luma.core.render import canvas
from luma.oled.device import ssd1306

from tests.support.rig import settings_with, watching
from whackalight.daemon.daemon import Daemon, DaemonSetup
from whackalight.daemon.threads import JobThread
from whackalight.events.publisher import publishing
from whackalight_sim.board import VirtualBoard
from whackalight_sim.mock_pins import WiredFactory

CLOCKS_A_BYTE = 9  # eight bits and an acknowledgement
BUTTON, LAMP = 4, 17
clock = time.perf_counter
warnings.simplefilter("ignore", DeprecationWarning)  # luma's getdata


class SlowBus:
    def __init__(self, hertz=100_000):
        self.bytes, self.last_sent, self._hertz = 0, 0, hertz

    def data(self, data):
        self.bytes += 2 + len(data)
        time.sleep((2 + len(data)) * CLOCKS_A_BYTE / self._hertz)
        self.last_sent = clock()

    def command(self, *commands):
        self.data(commands)

    def cleanup(self):
        pass


@contextmanager
def in_background(target, stop):
    thread = threading.Thread(target=target)
    thread.start()
    try:
        yield
    finally:
        stop()
        thread.join()


@contextmanager
def our_daemon(game, values=None, on_scene=None, hertz=100_000, folder=None):
    settings, bus, threads = settings_with(values, game), SlowBus(hertz), {}
    board = VirtualBoard(settings)
    hardware = board.hardware()._replace(open_bus=lambda: bus)

    def make_thread(job):
        return threads.setdefault(type(job).__name__, JobThread(job, print))

    with TemporaryDirectory(dir=".") as scratch:  # on the real disk, which /tmp may not be
        scores = Path(folder or scratch, "scores.db")
        setup = DaemonSetup(
            seed=4711,
            scores=scores,
            jobs=[watching(on_scene)] if on_scene else [],
        )
        with (
            publishing(scores) as publisher,
            Daemon(
                settings, hardware, setup._replace(jobs=[*setup.jobs, publisher]), make_thread
            ) as daemon,
            in_background(daemon.run, daemon.stop),
        ):
            time.sleep(0.3)
            yield SimpleNamespace(
                daemon=daemon,
                board=board,
                pins=board.header,
                bus=bus,
                threads=threads,
                scores=scores,
            )


@contextmanager
def floor():
    """A bare thread that gets the edge, waits out the filter and switches the lamp."""
    pins, edges = WiredFactory(clock), SimpleQueue()
    lamp, button = pins.pin(LAMP), pins.pin(BUTTON)
    lamp.output_with_state(False)
    button.input_with_pull("up")

    def changed(ticks, level):
        if not level:
            edges.put(ticks)

    def serve():
        while (ticks := edges.get()) is not None:
            time.sleep(max(0, ticks + 0.001 - clock()))
            lamp.state = not lamp.state

    button.when_changed = changed
    with in_background(serve, lambda: edges.put(None)):
        yield SimpleNamespace(pins=pins)


@contextmanager
def usual_script(on_tick=lambda: None, pause=0.1):
    """Buttons with bounce_time, a loop that sleeps a tenth of a second, and canvas in that loop."""
    pins, bus, pressed, stop = WiredFactory(clock), SlowBus(), threading.Event(), threading.Event()
    lamp, sign = LED(LAMP, pin_factory=pins), ssd1306(bus)
    lines = settings_with().pins.inputs.values()
    buttons = [Button(line, bounce_time=0.05, pin_factory=pins) for line in lines]
    buttons[0].when_pressed = pressed.set

    def loop():
        score = 0
        while not stop.is_set():
            on_tick()
            if pressed.is_set():
                pressed.clear()
                lamp.toggle()
                score += 1
            with canvas(sign) as draw:
                draw.text((0, 0), f"Score {score}", fill="white")
            time.sleep(pause)

    with in_background(loop, stop.set):
        yield SimpleNamespace(pins=pins, bus=bus)
