"""Offers the board's events to local listeners, none of which can hold up the loop.

The loop only adds to a listener's queue. That listener's own thread makes the JSON and sends it.
A listener whose queue fills is dropped, and nothing is ever read from one.
"""

import json
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, Thread
from typing import NamedTuple, Never

from whackalight.arcade.effects import Effect, Event, FaultChanged
from whackalight.arcade.scene import Scene
from whackalight.events.channel import FULL, PROBE, Feed, Peer, channel_name, serving
from whackalight.events.messages import Reporter, events_among
from whackalight.events.tv_feed import TvReporter
from whackalight.job import Job

log = logging.getLogger(__name__)

MOST_LISTENERS = 8  # Each feed has this many places.
LONGEST_QUEUE = 256  # A listener that falls this many updates behind is dropped.
FLUSH_TIMEOUT = 0.2  # All listeners together may delay the board's exit by this many seconds.
PROBE_WAIT = 0.2  # This is how many seconds the probes get to reach the listeners, or to fail.


class Update(NamedTuple):
    time: int
    scene: Scene
    events: Sequence[Event]


class Subscriber:
    """One listener's queue and thread. The queue takes an update, bytes, or None to end."""

    def __init__(self, peer: Peer, feed: Feed) -> None:
        self.feed, self._peer = feed, peer
        self._make_messages = TvReporter() if feed == Feed.TV else Reporter(feed == Feed.SCENES)
        self._queue: SimpleQueue[Update | bytes | None] = SimpleQueue()
        self.thread = Thread(target=self._send_all, name=f"listener to {feed}", daemon=True)
        self.gone = False
        self.thread.start()

    def offer(self, item: Update | bytes) -> None:
        if self._queue.qsize() < LONGEST_QUEUE:
            self._queue.put(item)
        else:
            self.end(0)

    def end(self, timeout: float) -> None:
        """Give the thread `timeout` seconds to send what is queued, and then disconnect."""
        self.gone = True
        self._queue.put(None)
        if timeout > 0:
            self.thread.join(timeout)
        self._peer.cut()

    def _send_all(self) -> None:
        try:
            while (item := self._queue.get()) is not None:
                for message in [item] if isinstance(item, bytes) else self._encode(item):
                    self._peer.send(message)
        except OSError:
            pass  # The listener has gone, or has been dropped.
        finally:
            self.gone = True
            self._peer.close()

    def _encode(self, update: Update) -> list[bytes]:
        return [json.dumps(message).encode() for message in self._make_messages(*update)]


class Publisher(Job[Never]):
    """Passes scenes and events on. It keeps the last scene and the faults for a new listener."""

    def __init__(self, scores: Path) -> None:
        self.scores = scores
        self._began = time.perf_counter_ns()
        self._lock = Lock()
        self._subscribers: list[Subscriber] = []
        self._scene: Scene | None = None
        self._faults: list[FaultChanged] = []
        self.on_connect: Callable[[], None] = lambda: None  # It runs on the accepting thread.

    def hear(self, scene: Scene, effects: Sequence[Effect]) -> list[Never]:
        """Each listener has a thread of its own, so nothing is left for `work`."""
        events = events_among(effects)
        with self._lock:
            self._scene = scene
            for event in events:
                if isinstance(event, FaultChanged):
                    self._note_fault(event)
            for subscriber in self._subscribers:
                if not subscriber.gone and (events or subscriber.feed != Feed.EVENTS):
                    subscriber.offer(Update(self._now(), scene, events))
        return []

    def _note_fault(self, change: FaultChanged) -> None:
        present = change._replace(present=True)
        self._faults = [fault for fault in self._faults if fault != present]
        if change.present:
            self._faults.append(present)

    def _now(self) -> int:
        return time.perf_counter_ns() - self._began

    def welcome(self, feed: Feed, peer: Peer) -> None:
        self.on_connect()
        if self._has_room(feed):
            self._add(Subscriber(peer, feed))
        else:
            with suppress(OSError), closing(peer):
                peer.send(FULL)

    def _has_room(self, feed: Feed) -> bool:
        if self.listener_count(feed) >= MOST_LISTENERS:
            for subscriber in self._connected(feed):
                subscriber.offer(PROBE)  # Only a failed send shows that a listener has gone.
            time.sleep(PROBE_WAIT)
        return self.listener_count(feed) < MOST_LISTENERS

    def listener_count(self, feed: Feed) -> int:
        """A listener that has gone still counts, until a send to it has failed."""
        return len(self._connected(feed))

    def _connected(self, feed: Feed) -> list[Subscriber]:
        return [each for each in self._subscribers if each.feed == feed and not each.gone]

    def _add(self, subscriber: Subscriber) -> None:
        with self._lock:
            self._subscribers = [each for each in self._subscribers if not each.gone]
            self._subscribers.append(subscriber)
            if self._scene:
                subscriber.offer(Update(self._now(), self._scene, tuple(self._faults)))

    def disconnect_all(self) -> None:
        deadline = time.monotonic() + FLUSH_TIMEOUT
        for subscriber in self._subscribers:
            subscriber.end(deadline - time.monotonic())
        for subscriber in self._subscribers:
            subscriber.thread.join(FLUSH_TIMEOUT)  # One that was cut off ends at once.


@contextmanager
def publishing(scores: Path) -> Iterator[Publisher]:
    """Serve the board that keeps these scores. If that cannot be done, the board plays on."""
    publisher = Publisher(scores)
    with ExitStack() as stack:
        stack.callback(publisher.disconnect_all)
        try:
            for feed in Feed:
                welcome = partial(publisher.welcome, feed)
                stack.enter_context(serving(channel_name(scores, feed), welcome, FLUSH_TIMEOUT))
        except OSError as error:
            log.warning("There will be no events and no TV: %s.", error.strerror or error)
        yield publisher
