"""Launch, memory, idling, and large score files."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.bench.process import resident_megabytes, wake_ups
from tests.bench.subjects import clock, our_daemon, usual_script
from whackalight.api.scoring import Entry
from whackalight.arcade.records import AddScore, TableName
from whackalight.daemon.service import Watchdog
from whackalight.scores.store import Store

IMPORTS = (
    "import gpiozero, luma.oled.device, PIL.Image, sqlite3; print('Ready', flush=True); input()"
)
LOCK = TableName("lock", "", True)
NOISY_BUTTON, CHATTER_HERTZ = 7, 20_000


@contextmanager
def ready(words):
    began = clock()
    with subprocess.Popen(
        words,
        env=os.environ | {"GPIOZERO_PIN_FACTORY": "mock", "PYTHONDONTWRITEBYTECODE": ""},
        text=True,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert any(line.startswith("Ready") for line in process.stdout)
        yield clock() - began, process.pid
        process.kill()


def run_words(folder, settings=""):
    (folder / "board.toml").write_text(settings)
    command = Path(sys.executable).with_name("whackalight")
    return [command, "run", "--state-dir", folder, "--config", folder / "board.toml"]


def launches(count):
    """Return the seconds and megabytes of each launch of ours and of the imports, taken in turn."""
    ours, imports = [], []
    with TemporaryDirectory(dir=".") as folder:
        for _ in range(count):
            for words, samples in (
                (run_words(Path(folder)), ours),
                ([sys.executable, "-c", IMPORTS], imports),
            ):
                with ready(words) as (took, pid):
                    time.sleep(0.5)
                    samples.append((took, resident_megabytes(pid)))
    return ours, imports


def idle_rate(duration):
    time.sleep(1)
    before = wake_ups(os.getpid())
    time.sleep(duration)
    return (wake_ups(os.getpid()) - before - 1) / duration  # less this thread's own


def our_idling(duration):
    os.environ["WATCHDOG_USEC"] = "30000000"
    with our_daemon(None) as ours:
        ours.daemon.loop.hooks.append(Watchdog())
        ours.daemon.wake()
        return idle_rate(duration)


def usual_idling(duration):
    with usual_script():
        return idle_rate(duration)


def chatter_cost(duration):
    """Return the daemon's share of a core, once it has named a line that chatters, and the rate.

    This thread stands in for the wire and the kernel, so its own time is left out.
    """
    with our_daemon(None) as ours:
        line = ours.board.wiring.buttons[NOISY_BUTTON]
        for _ in range(30):  # Blips get it named, even if this process is held up now and then.
            for level, lasts in ((False, 0.003), (None, 0.04)):
                ours.pins.switch(line, level)
                time.sleep(lasts)
        before, began = time.process_time() - time.thread_time(), clock()
        cycles = chatter(ours.pins, line, duration)
        used, took = time.process_time() - time.thread_time() - before, clock() - began
        assert ours.daemon.core.contacts.is_noisy(NOISY_BUTTON)
    return used / took, cycles / took


def chatter(pins, line, duration):
    """Close and open a line at 20 kHz, and return how many times that was."""
    began, edges = clock(), 0
    while (now := clock()) < began + duration or edges % 2:
        if now >= began + edges / (2 * CHATTER_HERTZ):
            pins.switch(line, None if edges % 2 else False)
            edges += 1
    return edges // 2


def with_scores(count):
    """Return the best of five launches to ready, and the worst rank and the worst save of 20."""
    chance = Random(1)

    def new_score():
        return AddScore(LOCK, Entry("Ann", round(chance.uniform(3, 60), 3), chance.getrandbits(60)))

    with TemporaryDirectory(dir=".") as folder:
        store = Store(Path(folder, "scores.db"), on_report=lambda report: None)
        store.load()
        store.work([new_score() for _ in range(count)], 0)
        launch, ranks, saves = [], [], []
        for _ in range(5):
            with ready(run_words(Path(folder))) as (took, _):
                launch.append(took)
        table = Store(Path(folder, "scores.db"), print).load().records.tables[LOCK]
        for _ in range(20):
            score, began = new_score(), clock()
            table.add(score.entry)
            ranks.append(clock() - began)
            store.work([score], 0)
            saves.append(clock() - began)
    return min(launch), max(ranks), max(saves)
