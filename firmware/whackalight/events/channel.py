"""A local channel for messages: a Unix socket, or a named pipe on Windows.

`multiprocessing.connection` provides both. Only its `send_bytes` and `recv_bytes` are used, because
`send` and `recv` use pickle, which would let one end run code in the other.

A socket's folder decides who may connect. Python gives a pipe Windows' default permissions, under
which any account may read it, and only its owner and administrators may write to it.
"""

import errno
import os
import socket
import sys
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import StrEnum
from multiprocessing.connection import Client, Listener
from pathlib import Path
from threading import Event, Thread

if sys.platform == "win32":
    from multiprocessing import connection as _connections

    Connection = _connections.Connection | _connections.PipeConnection
else:
    from multiprocessing.connection import Connection

    from whackalight.events.socket_folder import folder_to_serve_in, folders_to_look_in

PIPE_PREFIX = r"\\.\pipe\whackalight-"
BACKLOG = 128  # Connecting blocks once this many connections are waiting to be accepted.
IN_USE = "another board uses the same state directory"

FULL = b"full"  # This is all that a board sends to a listener that it has no room for.
PROBE = b""  # The board sends this to find out whether a listener is still there.


class Feed(StrEnum):
    """A listener sends nothing, so it says what it wants by the channel that it picks."""

    EVENTS = "events"
    SCENES = "scenes"
    TV = "tv"


def channel_name(scores: Path, feed: str) -> str:
    """A board is known by its score file. The path is hashed, as a socket's must be short."""
    path = os.fsencode(os.path.normcase(os.path.realpath(scores)))
    # hashlib would load OpenSSL, which is a tenth of the board's memory.
    return f"{zlib.crc32(path):08x}{zlib.crc32(path[::-1]):08x}.{feed}"


def channel_for_verbs(scores: Path) -> str:
    """This socket is in a folder that only the board's user and root can enter."""
    return ("" if sys.platform == "win32" else "private/") + channel_name(scores, "verbs")


class Peer:
    """The board's end of one connection."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        if sys.platform != "win32":
            # A Connection has no `shutdown`, so `cut` needs its own handle on the socket.
            self._socket = socket.fromfd(connection.fileno(), socket.AF_UNIX, socket.SOCK_STREAM)

    def send(self, message: bytes) -> None:
        self._connection.send_bytes(message)

    def receive(self, most_bytes: int) -> bytes:
        return self._connection.recv_bytes(most_bytes)

    def cut(self) -> None:
        """Make a `send` or a `receive` that is stuck on another thread fail."""
        with suppress(OSError):
            if sys.platform == "win32":
                self._connection.close()
            else:
                self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        with suppress(OSError):
            self._connection.close()
        if sys.platform != "win32":
            self._socket.close()


@contextmanager
def serving(name: str, welcome: Callable[[Peer], None], patience: float) -> Iterator[None]:
    """Hand each client to `welcome`, on a thread. Raise OSError if another board has the name.

    On leaving, wait up to `patience` seconds for a `welcome` that is under way.
    """
    server, stopping = _listen(name), Event()

    def accept_all() -> None:
        while not stopping.is_set():
            try:
                peer = Peer(server.accept())
            except OSError:  # The server is closing, or the process has too many open files.
                stopping.wait(1)
                continue
            if stopping.is_set():
                peer.close()
            else:
                welcome(peer)

    thread = Thread(target=accept_all, name=name.rpartition(".")[2], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        _answers(str(server.address))  # Only a connection makes `accept` return.
        thread.join(patience)
        with suppress(OSError):  # Something may have cleaned the socket out of /tmp already.
            server.close()


def knock(scores: Path) -> None:
    """Make a running board look at its score file now. It does so whenever a listener connects.

    That spares an idle board from waking every few seconds to look. Under sudo, the board
    may be one that the file's owner runs by hand.
    """
    for address in _addresses(channel_name(scores, Feed.EVENTS), scores.stat().st_uid):
        _answers(address)


def _addresses(name: str, *other_users: int) -> list[str]:
    if sys.platform == "win32":
        addresses = [PIPE_PREFIX + name]
    else:
        addresses = [str(folder / name) for folder in folders_to_look_in(*other_users)]
    return addresses


def connect(name: str) -> Generator[bytes, None, None]:
    """Return the messages that a board sends, or raise OSError if it is not there."""
    for address in _addresses(name):
        with suppress(OSError):
            return _receive_all(Client(address))
    raise ConnectionRefusedError(name)


def ask(boards: Sequence[Path], question: bytes, patience: float) -> bytes:
    """Return the answer of the first of these boards that takes verbs from this user."""
    failure: OSError = ConnectionRefusedError()
    for scores in boards:
        owners = [scores.parent.stat().st_uid] if os.path.isdir(scores.parent) else []  # noqa: PTH112
        for address in _addresses(channel_for_verbs(scores), *owners):
            try:
                connection = Client(address)
            except OSError as error:
                failure = error if isinstance(error, PermissionError) else failure
                continue
            with connection:
                connection.send_bytes(question)
                if not connection.poll(patience):
                    raise TimeoutError
                return connection.recv_bytes()
    raise failure


def _receive_all(connection: Connection) -> Generator[bytes, None, None]:
    """If the board drops a listener in the middle of a message, that part is left out."""
    with connection, suppress(OSError, EOFError):
        while True:
            yield connection.recv_bytes()


def _listen(name: str) -> Listener:
    if sys.platform == "win32":
        try:
            return Listener(PIPE_PREFIX + name)
        except PermissionError:
            raise OSError(errno.EADDRINUSE, IN_USE) from None
    else:
        path = folder_to_serve_in() / name
        path.parent.mkdir(mode=0o700, exist_ok=True)
        if _answers(str(path)):
            raise OSError(errno.EADDRINUSE, IN_USE)
        path.unlink(missing_ok=True)  # A board that was killed leaves its socket behind.
        listener = Listener(str(path), backlog=BACKLOG)
        path.chmod(0o666)  # The folder decides who may connect.
        return listener


def _answers(address: str) -> bool:
    try:
        Client(address).close()
    except OSError:
        return False
    return True
