"""`whackalight tell`: steers the running board, with one verb, or with one from each input line."""

import logging
import sys
from argparse import Namespace
from collections.abc import Iterator

from whackalight import places
from whackalight.errors import InputError
from whackalight.events.telling import tell
from whackalight.events.verb_lines import LONGEST_LINE

log = logging.getLogger(__name__)


def main(options: Namespace) -> int:
    boards, status = places.boards(options.state_dir, only_sim=options.sim), 0
    if options.words != ["-"]:
        tell(boards, " ".join(options.words).encode(errors="surrogatepass"))
        return status
    for number, line in enumerate(_lines(), 1):
        try:
            if line.strip():
                tell(boards, line)
        except InputError as refusal:
            log.warning("whackalight: line %d was skipped. %s", number, refusal)
            status = refusal.exit_status
    return status


def _lines() -> Iterator[bytes]:
    """Only the start of a line that is too long is kept, so none can fill the memory."""
    while line := sys.stdin.buffer.readline(2 * LONGEST_LINE):
        yield line.rstrip(b"\r\n")
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(2 * LONGEST_LINE)
