"""Runs a job on its own thread. Only the daemon uses this."""

import logging
from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic_ns
from typing import Any, Protocol, TypeVar

from whackalight.api.timers import SECOND
from whackalight.job import Job

log = logging.getLogger(__name__)

STOP_TIMEOUT = 6  # This is in seconds. A job that is stuck must not keep the process alive.

ItemT = TypeVar("ItemT")


class Worker(Protocol):
    """What runs a job: a JobThread, or MockBoard's stand-in for one."""

    job: Job[Any]

    def send(self, messages: list[Any]) -> None: ...
    def then(self, call: Callable[[], None]) -> None: ...
    def stop(self) -> None: ...


class JobThread:
    def __init__(self, job: Job[Any], on_death: Callable[[str, BaseException], None]) -> None:
        self.job, self._on_death = job, on_death
        # None asks the thread to stop.
        self._batches: SimpleQueue[list[Any] | Callable[[], None] | None] = SimpleQueue()
        self._thread = Thread(target=self._run, name=type(job).__name__, daemon=True)
        self._thread.start()

    def send(self, messages: list[Any]) -> None:
        """These messages all reach the same call of the job's `work`."""
        self._batches.put(messages)

    def then(self, call: Callable[[], None]) -> None:
        """Make this call once the job has done all that it has been sent."""
        self._batches.put(call)

    def stop(self) -> None:
        """Wait for the job to finish what it was sent, and to close."""
        self._batches.put(None)
        self._thread.join(STOP_TIMEOUT)
        if self._thread.is_alive():
            log.warning("The %s thread did not finish", self._thread.name)

    def _run(self) -> None:
        due, stopping = None, False
        try:
            while not stopping:
                batches = take_all(self._batches, None if due is None else due - monotonic_ns())
                messages = [each for batch in batches if type(batch) is list for each in batch]
                stopping = None in batches
                if messages or not stopping:
                    due = self.job.work(messages, monotonic_ns())
                for call in filter(callable, batches):
                    call()
        except BaseException as error:
            self._on_death(self._thread.name, error)
        finally:
            self.job.close()


def take_all(queue: SimpleQueue[ItemT], timeout: int | None) -> list[ItemT]:
    """Wait up to `timeout` nanoseconds for one item, and return it with any behind it."""
    try:
        taken = [queue.get(timeout=None if timeout is None else max(0, timeout) / SECOND)]
    except Empty:
        return []
    # Reading until the queue is empty would never end under a flood of edges.
    return taken + [queue.get() for _ in range(queue.qsize())]
