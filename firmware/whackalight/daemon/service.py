"""Living as a service: one daemon at a time, and systemd's readiness and watchdog messages."""

import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from whackalight.errors import PAUSE_SERVICE, BoardError


@contextmanager
def sole_daemon(state_dir: Path) -> Iterator[None]:
    """Lock the state directory itself, which needs no right to write and ends with the process."""
    with suppress(OSError):
        state_dir.mkdir(parents=True, exist_ok=True)
    with _try_lock(state_dir) as is_taken:
        if is_taken:
            raise BoardError(f"Another whackalight is already running. {PAUSE_SERVICE}")
        yield


def daemon_is_running(state_dir: Path) -> bool:
    with _try_lock(state_dir) as is_taken:
        return is_taken


@contextmanager
def _try_lock(folder: Path) -> Iterator[bool]:
    """Yield whether another daemon has the lock.

    A folder that cannot be locked counts as free. The kernel still gives each pin to one process.
    """
    with ExitStack() as stack:
        is_taken = False
        try:
            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            from fcntl import LOCK_EX, LOCK_NB, flock  # Windows has none, and opens no folder.

            flock(descriptor, LOCK_EX | LOCK_NB)
        except OSError as error:
            is_taken = isinstance(error, BlockingIOError)
        yield is_taken


def notify(state: str) -> None:
    """Send systemd a state, as sd_notify does. Outside a service this does nothing."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel, suppress(OSError):
        channel.setblocking(False)
        channel.sendto(state.encode(), f"\0{address[1:]}" if address[0] == "@" else address)


class Watchdog:
    """A hook of the loop, so that systemd restarts the board if the loop itself ever hangs."""

    def __init__(self) -> None:
        # systemd gives its limit in microseconds, and advises a message twice in that time.
        self._period = int(os.environ.get("WATCHDOG_USEC") or 0) * 1000 // 2
        self._due = 0

    def __call__(self, now: int) -> int | None:
        if not self._period:
            return None
        if now >= self._due:
            notify("WATCHDOG=1")
            self._due = now + self._period
        return self._due
