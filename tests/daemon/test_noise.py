"""Noisy lines through the whole daemon: the log, the pins, recordings and the wiring test."""

import gc
import json
import sys

import pytest

from tests.support.logs import warnings_in
from tests.support.maker import obeying
from tests.support.rig import Rig, watching
from whackalight import START
from whackalight.commands.wiring.tester import check_wiring
from whackalight.daemon.daemon import DaemonSetup
from whackalight.daemon.loop import FROZEN_AFTER
from whackalight_sim.wiring import RHYTHMS

NO_SIGN = {"display.driver": "none"}


@pytest.mark.parametrize("kind", RHYTHMS)
def test_each_kind_is_named_once_in_the_log_and_then_costs_a_few_wakes(kind, caplog):
    with Rig(NO_SIGN, faults=[f"{kind}:7"]).running() as rig:
        rig.wait(35)
        assert "⚠ Noisy: 7" in rig.hints
        heard = []
        rig.daemon.core.edge = lambda edge, take=rig.daemon.core.edge: heard.append(0) or take(edge)
        rig.wait(30)
        assert ("⚠ Noisy: 7" in rig.hints, len(heard) < 30 * 5) == (True, True)
    assert sum("Button 7 is noisy" in line for line in warnings_in(caplog)) == 1


def test_a_rested_line_is_heard_again_and_a_healthy_board_sleeps_as_before():
    with Rig(NO_SIGN).running() as rig:
        line = rig.settings.pins.inputs[3]
        for level in (False, None) * 20:
            rig.board.header.switch(line, level)
            rig.wait(0.05 if level is None else 0.004)
        assert "⚠ Noisy: 3" in rig.hints
        rig.wait(22)
        rig.tap(3)
        assert rig.sign[0] == "Rush"
        rig.wait(10)
        rig.wakes = 0
        rig.wait(600)
        assert rig.wakes <= 11


def test_memory_stays_flat_and_an_abandoned_game_ends():
    with Rig(NO_SIGN, "sjoelen", ["blips:3"]).running() as rig:
        rig.tap(START)
        sizes = []
        for _ in range(3):
            rig.wait(170)
            gc.collect()
            sizes.append(sys.getallocatedblocks())
        assert (rig.phase, sizes[-1] - sizes[1] < 200) == ("Ready", True)


@pytest.mark.parametrize("kind", RHYTHMS)
@pytest.mark.parametrize("idle", [0, 35], ids=["named in the game", "named before it"])
def test_a_game_with_a_noisy_line_replays_exactly(kind, idle, tmp_path, command):
    rig, live = Rig(NO_SIGN | {"whack.lives": 30}, "whack", [f"{kind}:7"]), []

    def watch(scene):
        state = [scene.phase, sorted(scene.lamps), list(scene.sign.lines)]
        live.extend([state] * (scene.phase != "Ready" and live[-1:] != [state]))

    with rig.running(DaemonSetup(seed=5, record=tmp_path, jobs=[watching(watch)])):
        rig.wait(idle)
        rig.tap(START)
        rig.hit(8)
        rig.lose()
    (script,) = tmp_path.glob("*.script")
    rows = [json.loads(line) for line in command("replay", script, "--json")[1].splitlines()]
    replayed = iter([[row["phase"], row["lamps"], row["sign"]] for row in rows])
    assert "noisy 7" in script.read_text("utf-8")
    assert all(state in replayed for state in live)
    assert rows[-1]["sign"] == live[-1][2]


def test_a_game_that_nobody_touched_leaves_no_recording(tmp_path):
    with Rig(NO_SIGN, faults=["blips:start"]).running(record=tmp_path) as rig:
        rig.wait(60)
        assert (rig.daemon.core.records.plays, rig.daemon.core.records.tables) == ({"whack": 1}, {})
    assert list(tmp_path.glob("*.script")) == []


@pytest.mark.parametrize("kind", RHYTHMS)
def test_the_wiring_test_names_it_and_blames_nothing_else(kind):
    verdict = check_wiring(obeying(Rig(NO_SIGN, faults=[f"{kind}:7"])), show_report=False)
    findings = [line.partition(".")[0] for line in verdict.lines if line[:4] in ("Butt", "Lamp")]
    assert (findings, verdict.status) == (["Button 7 is noisy", "Lamp 7 is unchecked"], 1)


def test_a_slow_pi_skips_the_rest_of_a_flood_and_so_drops_no_press_as_frozen():
    with Rig().running() as rig:
        take = rig.daemon.core.edge
        rig.daemon.core.edge = lambda edge: rig.freeze(0.0002) or take(edge)
        for level in (False, None) * 5000:
            rig.board.header.switch(rig.settings.pins.inputs[9], level)
        began = rig.time
        rig.daemon.loop.step()
        assert (rig.hints[0], rig.time - began < FROZEN_AFTER) == ("⚠ Noisy: 9", True)
