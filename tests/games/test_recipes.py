"""Every prize that the manual prints, pasted where it says and played by those who never look."""

import ast
import re
import shutil
import subprocess
from functools import partial
from pathlib import Path

import pytest

from tests.games.blind_skill import child
from tests.support.bots import drummer, leaner, masher, play_out, slapper
from tests.support.playing import Playtest
from whackalight.arcade.effects import GameFinished
from whackalight.arcade.rewards import SwitchReward
from whackalight.settings.syntax import parse_toml
from whackalight_sim.bots import bot_for

ROOT = Path(__file__).parents[2]
SYSTEM = ROOT / "board/system"
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("board/*.md")]
FILES = [*ROOT.glob("docs/**/*.toml"), *SYSTEM.glob("*.toml")]
SECONDS = 15  # No prize in the manual is for a slower time, and blind players are out by then.


def pasted(recipe):
    """A recipe with a pin replaces its table's line in /etc. The others end the card's file."""
    if "pin = " not in recipe:
        return (SYSTEM / "card-settings.toml").read_text("utf-8") + recipe
    owners = (SYSTEM / "whackalight.toml").read_text("utf-8")
    table = re.search(r"(?m)^\[\w+\]\n", recipe)
    return owners.replace(f"\n{table[0]}", f"\n{recipe}") if table else owners + recipe


def recipes():
    for page in sorted(PAGES):
        for block in re.findall(r"(?s)```toml\n(.*?)```", page.read_text("utf-8")):
            if "[[rewards]]" in block:
                yield pytest.param(parse_toml(pasted(block)), id=page.name)
    for file in sorted(FILES):
        in_use = re.sub(r"(?m)^#(?=\S)", "", text := file.read_text("utf-8"))
        if "[[rewards]]" in text:
            yield pytest.param(parse_toml(in_use), id=file.name)
    program = (ROOT / "docs/examples/escape_room.py").read_text("utf-8")
    settings = re.search(r"(?ms)^SETTINGS = (.*?^})", program)[1]
    yield pytest.param(ast.literal_eval(settings), id="escape_room.py")


def wins(settings, bot, seeds, seconds=SECONDS):
    """Count the plays that won anything, in each game that has a prize."""
    settings = settings | {"contacts": {"press_ms": 0, "release_ms": 0}}
    count = 0
    for game in {reward["game"] for reward in settings["rewards"]}:
        for seed in seeds:
            board = Playtest(game, seed=seed, settings=settings)
            play_out(board, bot or (child if game == "lock" else bot_for(game)), seed, seconds)
            assert board.game.over or game == "lock"
            count += any(
                isinstance(each, SwitchReward) or (isinstance(each, GameFinished) and each.rewards)
                for each in board.effects
            )
    return count


def test_the_recipes_are_found():
    assert [each.id for each in recipes()].count("event.md") == 2
    assert "card-settings.toml" in [each.id for each in recipes()]


@pytest.mark.parametrize("settings", list(recipes()))
@pytest.mark.parametrize("level", ["normal", "easy"])
def test_no_blind_player_wins(settings, level):
    settings = settings | {"arcade": settings.get("arcade", {}) | {"difficulty": level}}
    beats = [partial(drummer, beat_ms=beat) for beat in (150, 700, 1100, 1400)]
    won = [wins(settings, bot, range(3)) for bot in (slapper, masher, leaner, *beats)]
    assert won == [0] * 7


@pytest.mark.parametrize("settings", list(recipes()))
def test_a_player_who_looks_wins(settings):
    assert wins(settings, None, range(4), seconds=300) >= 2


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_the_daily_timer_runs_once_a_day_and_never_for_a_boot_alone():
    timer = dict(re.findall(r"(?m)^(\w+)=(.*)", (SYSTEM / "whackalight-daily.timer").read_text()))
    assert ([key for key in timer if key.startswith("On")], timer["Persistent"]) == (
        ["OnCalendar"],
        "true",
    )
    asked = ["systemd-analyze", "calendar", timer["OnCalendar"]]
    assert "*-*-* 06:00:00" in subprocess.run(asked, capture_output=True, text=True).stdout
