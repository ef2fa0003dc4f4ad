"""Spikes, bounce, and edges that are late or lost, on the daemon's pins."""

import json
from pathlib import Path

import pytest

from tests.support.rig import Rig
from whackalight import SECOND, START
from whackalight.scripts.read import Script

CASES = Path(__file__).parents[1] / "cases"


@pytest.mark.parametrize("case", ["whack-spikes", "whack-bounce", "whack-quick-taps"])
def test_spikes_bounce_and_quick_taps_on_the_pins(case):
    script = Script(CASES / f"{case}.script")
    right = json.loads((CASES / f"{case}.jsonl").read_text("utf-8").splitlines()[-1])
    settings = {"whack.gap": 1, "whack.per_round": 100} if "quick" in case else {}
    with Rig(settings).running() as rig:
        for edge in script.inputs:
            rig.wait((edge.time - rig.time) / SECOND)
            rig.board.header.switch(
                rig.settings.pins.inputs[edge.button], False if edge.closed else None
            )
        rig.wait((script.end - rig.time) / SECOND)
        assert rig.sign == right["sign"]


def test_a_spike_whose_second_edge_is_late_is_no_press():
    with Rig().running() as rig:
        pin = rig.board.header.by_line[21]
        pin.drive_low()
        pin._state = True
        rig.wait(1)
        assert rig.phase == "Ready"


@pytest.mark.parametrize(("held", "phase"), [(0.1, "Gap"), (0.0002, "Ready")])
def test_edges_that_are_both_late_and_come_apart_are_judged_by_their_own_times(held, phase):
    with Rig().running() as rig:
        rig.wait(1)
        header, late, apart = rig.board.header, 0.3, 0.05
        header.switch(21, False, late_by=late)
        header.by_line[21]._state = True  # The line is open again, and its edge is on the way.
        rig.wait(apart)
        header.by_line[21]._state = False
        header.switch(21, None, late_by=late + apart - held)
        rig.wait(0.1)
        assert rig.phase == phase


def test_after_a_lost_release_the_next_press_counts():
    with Rig().running() as rig:
        rig.tap(START)
        pin = rig.board.header.by_line[18]
        pin.drive_low()
        rig.wait(0.1)
        pin._state = True  # the line opens, and no edge says so
        rig.wait(1.2)
        pin.drive_low()
        rig.wait(0.01)
        assert rig.sign[1] == "Score 1  Lives 3"


@pytest.mark.parametrize("fault", ["stuck:2", "nc:2"])
def test_a_switch_closed_from_start_up_is_named_and_play_goes_on(fault):
    with Rig(faults=[fault]).running() as rig:
        assert (rig.phase, rig.hints[0]) == ("Ready", "⚠ Stuck: 2")
        rig.tap(START)
        rig.hit(25)
        assert rig.sign[1] == "Score 25  Lives 3"
