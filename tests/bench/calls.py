"""Counts the project's Python calls between a press's edge and its lamp, in virtual time."""

import os
import sys
from collections import Counter
from pathlib import Path

import whackalight
from tests.support.rig import Rig
from whackalight import START

PACKAGE = f"{Path(whackalight.__file__).parent}{os.sep}"  # This leaves out whackalight_sim.
THE_RIG = str(Path(PACKAGE, "library"))
# Python 3.12 and later make no call for these, so leaving them out gives one count everywhere.
INLINED = {"<listcomp>", "<setcomp>", "<dictcomp>"}


def calls_for_a_hit(rig):
    """Step the loop as its thread would: once for the edge, and once as the filter's time is up."""
    (cell,), calls, loop = rig.lamps, Counter(), rig.daemon.loop
    lamp = rig.board.header.by_line[rig.board.wiring.lamps[cell]]

    def count(frame, event, _):
        code = frame.f_code
        is_ours = code.co_filename.startswith(PACKAGE) and not code.co_filename.startswith(THE_RIG)
        if event == "call" and is_ours and lamp.state and code.co_name not in INLINED:
            calls[code.co_qualname] += 1

    sys.setprofile(count)
    try:
        rig.board.press(cell)
        rig.time = loop.step()
        loop.step()
    finally:
        sys.setprofile(None)
    assert not lamp.state, "the lamp is still lit"
    rig.wait(0.04)
    rig.board.release(cell)
    return calls


def calls_for_hits():
    """Return the calls by name for each of nine hits in Whack-a-Light, on the usual board."""
    hits = []
    with Rig(game="whack").running() as rig:
        rig.tap(START)
        for _ in range(9):
            rig.until(lambda: len(rig.lamps) == 1)
            rig.wait(0.013)  # The press comes between two ticks.
            hits.append(calls_for_a_hit(rig))
    return hits


if __name__ == "__main__":
    hits = sorted(calls_for_hits(), key=Counter.total)
    for name, times in hits[len(hits) // 2].most_common():
        print(f"{times:4} {name}")
    print("Each hit:", *map(Counter.total, hits))
