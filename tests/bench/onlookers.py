"""The TV and the listeners: what they cost, and how soon they see a score."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.bench.process import cpu_seconds, peak_megabytes
from tests.bench.subjects import clock, our_daemon
from tests.bench.timing import QUICK_GAME, floor_process, hit_light, start_game, wait_for_light
from tests.bench.tv_costs import started_tv
from tests.support.tv_process import framebuffer_in_memory, tv_process
from tests.support.tv_scenes import fill_tables
from whackalight import Scoreboard
from whackalight.arcade.scene import Best, Scene, Stage
from whackalight.events.channel import Feed, channel_name, connect
from whackalight.events.follow import Heard
from whackalight.events.tv_feed import to_message

SERVICE_NICENESS = -5  # This is the unit's CPUWeight=300, as near as a niceness can say it.


def outrank_other_work():
    """Only root may, so anybody else measures the daemon and the floor at the usual priority."""
    with suppress(PermissionError):
        for thread in Path("/proc/self/task").iterdir():
            os.setpriority(os.PRIO_PROCESS, int(thread.name), SERVICE_NICENESS)


@contextmanager
def every_core_busy():
    with ExitStack() as stack:
        for _ in os.sched_getaffinity(0):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: pass"]))
            stack.callback(spinner.kill)
        outrank_other_work()
        yield


def presses_under_load(count):
    """The TV draws every hit, and a listener that asked for every scene never reads one."""
    chance, delays, floors = Random(), [], []
    with (
        our_daemon("whack", QUICK_GAME) as ours,
        tv_process(ours.scores) as tv,
        every_core_busy(),
        floor_process() as press_floor,  # It inherits the daemon's priority.
    ):
        stuck = connect(channel_name(ours.scores, Feed.SCENES))
        start_game(ours)
        for _ in range(count):
            wait_for_light(ours)
            time.sleep(chance.uniform(0, 0.1))
            delays.append(hit_light(ours).delay)
            floors.append(press_floor())
        stuck.close()
    assert tv.pictures > count
    return delays, floors


def score_delays(count):
    """Return the seconds from each press until its score is on a 400 kHz sign, and on the TV."""
    chance, presses, sign = Random(), [], []
    with our_daemon("whack", QUICK_GAME, hertz=400_000) as ours, tv_process(ours.scores) as tv:
        start_game(ours)
        for _ in range(count):
            wait_for_light(ours)
            time.sleep(chance.uniform(0.03, 0.1))
            presses.append(hit_light(ours).pressed_at)
            time.sleep(0.05)
            sign.append(ours.bus.last_sent - presses[-1])
    return sign, [tv.shown[str(score)] - at for score, at in enumerate(presses, 1)]


def changed_score_costs():
    """Return the CPU seconds and the share of the screen written for each score from 1 to 99."""
    screen, costs, areas = framebuffer_in_memory(), [], []
    show, write = started_tv(screen), screen.write

    def counted(patches):
        areas.append(sum(box.width * box.height for box, _ in patches) / (1920 * 1080))
        write(patches)

    def draw(now, sign, lamps=()):
        scene = Scene(sign, lamps, stage=Stage.PLAYING, title="Whack-a-Light", best=Best("", "31"))
        heard, began = Heard(Path("none"), to_message(scene)), time.process_time()
        show.update(heard, now)
        return time.process_time() - began

    for score in range(100):
        heading = f"Round {score // 5 + 1}"
        draw(score + 1, Scoreboard(heading, score, 3), lamps=[score % 9 + 1])
        screen.write = counted
        costs.append(draw(score + 1.5, Scoreboard(heading, score + 1, 3)))
        screen.write = write
    return costs[:99], areas[:99]


def idle_tv(duration):
    """Return the share of a core and the most megabytes, as it goes through two top tens."""
    with TemporaryDirectory(dir=".") as folder:
        fill_tables(Path(folder, "scores.db"))
        with our_daemon(None, folder=folder) as ours, tv_process(ours.scores) as tv:
            time.sleep(5)  # It paints ahead first.
            before, began = cpu_seconds(tv.pid), clock()
            time.sleep(duration)
            return (cpu_seconds(tv.pid) - before) / (clock() - began), peak_megabytes(tv.pid)
