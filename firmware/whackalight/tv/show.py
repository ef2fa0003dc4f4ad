"""The TV's loop: take the newest scene, draw its page, and sleep until something changes.

Only the newest scene is kept. So a game that moves faster than the TV can draw loses frames, and
the TV never falls behind.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Protocol

from whackalight.arcade.scene import Scene, Stage
from whackalight.arcade.setup import USUAL_SETUP, Setup
from whackalight.daemon.service import notify
from whackalight.events.channel import Feed
from whackalight.events.follow import Heard, follow
from whackalight.events.tv_feed import from_message
from whackalight.languages.catalogues import language_of
from whackalight.tv.ahead import tiles_to_prepare
from whackalight.tv.compose import compose, rests, shows_tables
from whackalight.tv.painter import Surface, TilePainter
from whackalight.tv.tiles import with_room
from whackalight.tv.top_tens import TopTen, first_score_file, read_top_tens

READ_TABLES_EVERY = 2  # seconds
FEED_WATCHDOG_EVERY = 10  # systemd restarts a TV that stops saying that it is alive.
# The loop sleeps this long after each picture, so that a game that always moves leaves some CPU.
REST = 0.004


class Monitor(Surface, Protocol):
    """A surface that people watch: the framebuffer or a window.

    `poll` must be called at least every `poll_interval` seconds.
    """

    poll_interval: float
    visible: bool
    closed: bool

    def poll(self) -> bool:
        """Handle keys, resizing or unplugging. Return whether all has to be drawn afresh."""


class Receiver:
    """Follows the board on a thread, and keeps the newest thing that it has heard.

    It listens only while `wanted` is set, so an unseen TV costs the board nothing.
    """

    def __init__(self, boards: Sequence[Path]) -> None:
        self._boards = boards
        self._wakes: SimpleQueue[None] = SimpleQueue()
        self.newest = Heard(first_score_file(boards), None)
        self.wanted = Event()
        self._thread = Thread(target=self._follow, name="receiver", daemon=True)
        self._thread.start()

    def _follow(self) -> None:
        while self.wanted.wait():
            with closing(follow(self._boards, Feed.TV)) as messages:
                for self.newest in messages:
                    self.wake()
                    if not self.wanted.is_set():
                        break
            self.newest = self.newest._replace(message=None)

    def wake(self) -> None:
        """End a `wait`. This is safe in a signal handler, which setting an Event is not."""
        if self._wakes.empty():
            self._wakes.put(None)

    def wait(self, seconds: float) -> None:
        if not self._thread.is_alive():
            raise RuntimeError("The thread that follows the board has died.")
        with suppress(Empty):
            self._wakes.get(timeout=max(0, seconds))


class Show:
    """Keeps a surface up to date with what is heard. The time is passed in, in seconds.

    `setup` gives way to that of the last board that was heard.
    """

    def __init__(self, surface: Surface, setup: Setup = USUAL_SETUP) -> None:
        self.painter, self.setup = TilePainter(surface), setup
        self._stage: tuple[str, bool] | None = ("", False)
        self._stage_began = self._tables_due = 0.0
        self._tables: list[TopTen] = []
        self._prepared_for: object = None
        self._ahead: Iterator[object] = iter(())

    def update(self, heard: Heard, now: float) -> float | None:
        """Draw what was heard. Return when to call again if nothing more is heard by then."""
        scene: Scene | None = from_message(heard.message)
        stage = (scene.stage, scene.resting) if scene else None
        if scene:
            self.setup = scene.setup
        if stage != self._stage:
            self._stage, self._stage_began, self._tables_due = stage, now, now
        age = now - self._stage_began
        idle = shows_tables(scene) and not rests(scene, age, self.setup)
        if idle and now >= self._tables_due:
            self._read_tables(heard.scores, scene)
            self._tables_due = now + READ_TABLES_EVERY
        page = compose(self.painter.layout, scene, self._tables, age, self.setup)
        language = language_of(self.setup.language.code)
        held = self.painter.show(language.translate(with_room(page.tiles)), now)
        if scene and scene.stage == Stage.IDLE and self._paints_ahead(scene):
            return now
        times = (held, page.lasts and now + page.lasts, self._tables_due if idle else None)
        return min(filter(None, times), default=None)

    def _paints_ahead(self, scene: Scene) -> bool:
        """Paint one more tile ahead of time, if any is left. A press waits for one at most."""
        if (board := (scene.games, scene.setup)) != self._prepared_for:
            self._prepared_for = board
            tiles = with_room(tiles_to_prepare(self.painter.layout, scene))
            self._ahead = self.painter.preparing(tiles)
        return next(self._ahead, None) is not None

    def _read_tables(self, path: Path, scene: Scene | None) -> None:
        latest = scene.ending.entry if scene and scene.ending else None
        tables = read_top_tens(path, scene.games if scene else (), latest)
        self._tables = self._tables if tables is None else tables


def run(
    monitor: Monitor, receiver: Receiver, until: Callable[[], bool], setup: Setup = USUAL_SETUP
) -> None:
    show, drawn, due, fed = Show(monitor, setup), None, None, 0.0
    while not (monitor.closed or until()):
        if monitor.poll():
            drawn = None
            if show.painter.layout.screen.size == monitor.size:
                show.painter.start_again()
            else:
                show = Show(monitor, show.setup)
        now = time.monotonic()
        if now > fed + FEED_WATCHDOG_EVERY:
            notify("WATCHDOG=1")
            fed = now
        if not monitor.visible:
            receiver.wanted.clear()
            receiver.wait(monitor.poll_interval)
            continue
        receiver.wanted.set()
        if receiver.newest is not drawn or (due and now >= due):
            drawn = receiver.newest
            due = show.update(drawn, now)
            time.sleep(REST)
        receiver.wait(
            min(monitor.poll_interval, due - time.monotonic()) if due else monitor.poll_interval
        )
