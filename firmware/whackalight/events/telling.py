"""Carries verbs from `whackalight tell` to the board.

A connection brings one line of UTF-8. The answer is `tell`'s exit status, and then any reason.
"""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import Timer

from whackalight.errors import BoardError, InputError
from whackalight.events.channel import Peer, ask, channel_for_verbs, serving
from whackalight.events.verb_lines import LONGEST_LINE, parse

log = logging.getLogger(__name__)

TOO_LONG = f"A line may have at most {LONGEST_LINE:,} bytes."
DONE, FAILED, REFUSED = b"0", b"1", b"2"
PATIENCE = 1  # A client that has not sent its line after this many seconds is cut off.
ANSWER_WITHIN = 30  # seconds
REST = 0.05  # These seconds pass between verbs, so that a flood leaves the CPU to the lamps.


def _decoded(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError("The line is not UTF-8 text.") from None


def tell(boards: Sequence[Path], line: bytes) -> None:
    """Tell the first of these boards that is running. A refusal raises InputError."""
    if len(line) > LONGEST_LINE:
        raise InputError(TOO_LONG)
    try:
        parse(_decoded(line))
    except ValueError as refusal:
        raise InputError(*refusal.args) from None
    try:
        answer = ask(boards, line, ANSWER_WITHIN)
    except ConnectionRefusedError:
        raise BoardError("No board is running. If it has a --state-dir, give that too.") from None
    except PermissionError:
        raise BoardError("Only root and the board's own user may tell it. Use sudo.") from None
    except (OSError, EOFError):
        raise BoardError("The board did not answer. It may be stopping, or stuck.") from None
    if answer != DONE:
        raise (InputError if answer.startswith(REFUSED) else BoardError)(answer[1:].decode())


@contextmanager
def taking_verbs(scores: Path, obey: Callable[[str], None]) -> Iterator[None]:
    """Serve one client at a time, on a thread. If that cannot be done, the board plays on."""

    def serve(peer: Peer) -> None:
        with suppress(OSError, EOFError), closing(peer):
            peer.send(_answer(peer, obey))
        time.sleep(REST)

    with ExitStack() as stack:
        try:
            stack.enter_context(serving(channel_for_verbs(scores), serve, 2 * PATIENCE))
        except OSError as error:
            log.warning("The board cannot be told what to do: %s.", error.strerror or error)
        yield


def _answer(peer: Peer, obey: Callable[[str], None]) -> bytes:
    cut_off = Timer(PATIENCE, peer.cut)
    cut_off.start()
    try:
        line = peer.receive(LONGEST_LINE)
    except OSError:  # A client that is still there to be answered has sent too much.
        return REFUSED + TOO_LONG.encode()
    finally:
        cut_off.cancel()
        cut_off.join()
    try:
        obey(_decoded(line))
    except (ValueError, BoardError) as error:
        return (FAILED if isinstance(error, BoardError) else REFUSED) + str(error).encode()
    return DONE
