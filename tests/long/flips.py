"""Flips each bit in the used bytes of the released score file, and plays on the result.

`make flips` tries them all, and `make test` tries a seeded few.
"""

import json
import logging
import re
import sys
import traceback
from collections import Counter
from hashlib import sha256
from multiprocessing import Pool
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.files import RELEASED
from tests.support.rig import Rig
from tests.support.score_files import rows
from whackalight import START
from whackalight.scores.store import Store
from whackalight.sign.render import render

ORIGINAL = (RELEASED / "1e428ab/state/scores.db").read_bytes()
PAGE, FILE_HEADER, LEAF_HEADER = 4096, 100, 8
RELEASED_SCORES = 7
SJOELEN = 4
BATCH = 1000
FAILED = "failed"
SAVES = {"sjoelen": json.loads(re.search(rb'{"version".*?}', ORIGINAL)[0])}
MEMORY = Path("/dev/shm")  # Syncing to a disk would take most of the time.


def used_bits():
    """Every page of this file is a leaf, which is unused only between its pointers and its rows."""
    used = []
    for page in range(0, len(ORIGINAL), PAGE):
        header = page or FILE_HEADER
        cells, first_row = (int.from_bytes(ORIGINAL[header + at :][:2]) for at in (3, 5))
        used += range(page, header + LEAF_HEADER + 2 * cells)
        used += range(page + first_row, page + PAGE)
    return [8 * byte + bit for byte in used for bit in range(8)]


def try_flip(folder, bit, played):
    """Assert that the board starts, plays and saves, and return what became of the old scores.

    The store mends thousands of flips into the very same file. `played` remembers each such file,
    so that the whole board is started on only the first flip that leads to it.
    """
    path = write_flipped(folder, bit)
    flipped = path.read_bytes()
    assert Store(path, print).load().saving
    asides = [each.read_bytes() for each in folder.glob("*.damaged-*")]
    assert asides in ([], [flipped])
    content = sha256(path.read_bytes()).digest()
    if content not in played:
        write_flipped(folder, bit)
        with Rig({"player": "New", "display.driver": "none"}).running(scores=path) as rig:
            played[content] = play_and_count_the_lost(rig, path)
    return "salvaged" if asides else "accepted", played[content]


def write_flipped(folder, bit):
    for leftover in folder.iterdir():
        leftover.unlink()
    path, flipped = folder / "scores.db", bytearray(ORIGINAL)
    flipped[bit // 8] ^= 1 << bit % 8
    path.write_bytes(flipped)
    path.with_name("scores.db.spare").write_bytes(ORIGINAL)
    return path


def play_and_count_the_lost(rig, path):
    render(rig.scene)
    rig.tap(START)
    rig.hit()
    while rig.phase != "Over":
        rig.wait(1)
    scores = rows(path, "SELECT player = 'New', score FROM scores")
    assert [score for is_new, score in scores if is_new] == [1]
    if rig.daemon.core.records.saves not in ({}, SAVES):
        rig.wait(30)
        rig.tap(SJOELEN, START)
        assert rig.daemon.core.game.name == "sjoelen"
        render(rig.scene)
    return RELEASED_SCORES + 1 - len(scores)


def try_flips(bits):
    logging.disable()
    outcomes, played = Counter(), {}
    with TemporaryDirectory(dir=MEMORY if MEMORY.is_dir() else None) as folder:
        for bit in bits:
            try:
                outcomes[try_flip(Path(folder), bit, played)] += 1
            except Exception:
                outcomes[FAILED] += 1
                print(f"Bit {bit % 8} of byte {bit // 8}:", traceback.format_exc(-2), flush=True)
    return outcomes


def main():
    bits, outcomes = used_bits(), Counter()
    with Pool() as pool:
        batches = [bits[start : start + BATCH] for start in range(0, len(bits), BATCH)]
        for batch in pool.imap_unordered(try_flips, batches):
            outcomes += batch
            print(f"{outcomes.total():,} of {len(bits):,} flips tried", flush=True)
    failures = outcomes.pop(FAILED, 0)
    for (outcome, lost), flips in sorted(outcomes.items()):
        print(f"{flips:>6,} {outcome}, with {lost} of {RELEASED_SCORES} old scores lost")
    print(f"{failures:>6,} stopped the board or blocked a score")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
