"""A relay in the owner's settings, whose lock is on the card."""

import pytest

from tests.card.test_settings import read
from whackalight import MILLISECOND, START
from whackalight.arcade.buttons.buttons import AtStart
from whackalight.arcade.buttons.edges import Edge
from whackalight.arcade.core import Core
from whackalight.arcade.records import Records
from whackalight.arcade.rewards import SwitchReward
from whackalight.arcade.screens.lobby import Ready

OWNERS = """\
arcade.games = ["lock"]
lock = {zones = [7], cell_ms = [200]}
rewards = [{pin = 7, active_low = true}]
"""
GOOD = 'title = "Fair"'


@pytest.mark.parametrize(
    ("files", "pays"),
    [
        ({"settings.toml": GOOD}, True),
        ({"settings.toml": "title = Fair"}, False),
        ({"settings.toml": "[lock]\nzones = [1, 1]"}, False),
        ({"settings.toml.txt": GOOD}, False),
        ({"settings.toml": GOOD, "settings.toml.txt": GOOD}, True),
        ({"settings.toml": 'arcade.games = ["lock", "lost.py"]'}, True),
        ({"settings.toml": 'arcade.games = ["lost.py"]'}, False),
        ({}, True),
    ],
)
def test_no_prize_is_offered_or_given_while_the_cards_settings_are_left_out(card, files, pays):
    for name, text in files.items():
        (card / name).write_text(text)
    if not files:
        card.rmdir()
    core = Core(read(owners=OWNERS), Ready, AtStart({}), Records(), seed=0)
    hints = core.scene().page.hints
    assert ("Prize: Any score" in hints, "⚠ No prizes" in hints) == (pays, not pays)
    for time, button, closed in ((0, START, True), (100, START, False), (900, 5, True)):
        core.edge(Edge(time * MILLISECOND, button, closed))
    core.run_until(1000 * MILLISECOND)
    assert core.scene().phase == "Cracked"
    assert any(isinstance(effect, SwitchReward) for effect in core.take_effects()) == pays
