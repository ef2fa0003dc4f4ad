"""The loop rehearses only to warm the caches, so nobody may be able to tell that it has."""

from random import Random
from types import SimpleNamespace

import pytest

from tests.support.rig import Rig
from whackalight import START
from whackalight.daemon.daemon import DaemonSetup
from whackalight.engine.core import Core
from whackalight.engine.effects import Cue, Tune
from whackalight.games import BUILT_IN


def seen_and_heard(game):
    """Mash a game, and return every scene and sound with its time."""
    rig, hands, told = Rig(game=game), Random(1), []

    def hear(scene, effects):
        sounds = [each for each in effects if isinstance(each, Cue | Tune)]
        told.append((rig.time, scene.phase, scene.lamps, scene.content, sounds))

    with rig.running(DaemonSetup(seed=1, listeners=[SimpleNamespace(hear=hear)])):
        rig.tap(START)
        for _ in range(60):
            button = hands.randint(1, 9)
            rig.board.press(button)
            rig.wait(hands.uniform(0.03, 0.3))
            rig.board.release(button)
            rig.wait(hands.uniform(0.03, 0.3))
    return told


@pytest.mark.parametrize("game", BUILT_IN)
def test_rehearsing_changes_no_scene_and_no_sound(game, monkeypatch):
    with_rehearsals, skipped = seen_and_heard(game), []
    monkeypatch.setattr(Core, "rehearse", lambda core: skipped.append(core.now))
    assert seen_and_heard(game) == with_rehearsals
    assert len(skipped) > 10
