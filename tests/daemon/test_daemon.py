"""Whole games, through mock pins and the panel model."""

import json
import re

import pytest

from tests.support.files import game_file
from tests.support.rig import Rig, watching
from whackalight import SECOND, START, Cue
from whackalight.daemon.daemon import Daemon, DaemonSetup
from whackalight.errors import BoardError
from whackalight.games import BUILT_IN
from whackalight.hardware.buzzer import TUNES
from whackalight.job import Job
from whackalight_sim.demo import Demo
from whackalight_sim.mock_pins import WiredPin


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"pins.lamps_active_low": True, "pins.buttons_to_3v3": True},
        {"display.driver": "sh1106", "display.rotation": 180},
        {"display.driver": "ssd1309"},
        {"grid": 4},
    ],
    ids=str,
)
def test_a_whole_game(settings):
    with Rig(settings).running() as rig:
        assert (rig.lamps, rig.panel_is_right) == ([], True)
        rig.tap(START)
        for _ in range(6):
            rig.hit()
            assert rig.panel_is_right
        rig.until(lambda: rig.phase == "Flash")
        assert rig.lamps == list(rig.settings.grid.cells)
        rig.lose()
        assert rig.sign == ["Game over! Player scored 6", "Best: Player 6"]
        assert (rig.lamps, rig.panel_is_right) == ([], True)


def test_active_low_lamps_and_buttons_to_3v3_use_those_levels():
    with Rig({"pins.lamps_active_low": True, "pins.buttons_to_3v3": True}).running() as rig:
        assert rig.board.header.by_line[21].pull == "down"
        rig.board.header.switch(21, True)
        rig.wait(1.25)
        assert [rig.board.header.driven(line) for line in (17, 27, 22)] == [True, False, True]


def test_late_is_caught_up():
    with Rig().running() as rig:
        rig.tap(START)
        rig.wait(0.7)
        rig.freeze(0.55)
        rig.wait(0)
        assert rig.lamps == [2]
        rig.wait(1.349)
        assert rig.phase == "Lit"
        rig.wait(0.001)
        assert rig.phase == "Flash"


def test_frozen_is_paused_and_presses_in_the_freeze_do_not_count():
    with Rig().running() as rig:
        rig.tap(START)
        rig.wait(1.55)
        for level in (False, None):
            rig.freeze(1800)
            rig.board.header.switch(4, level)
        rig.wait(1.049)
        assert (rig.lamps, rig.sign[1]) == ([2], "Score 0  Lives 3")
        rig.wait(0.001)
        assert rig.phase == "Flash"


def test_a_press_is_judged_at_its_edge_however_late_the_loop_wakes():
    with Rig().running() as rig:
        rig.tap(START)
        rig.wait(2.599)
        rig.board.press(2)
        rig.freeze(0.3)
        rig.wait(0)
        assert rig.sign[1] == "Score 1  Lives 3"


def test_an_idle_board_wakes_once_a_minute_and_dims():
    with Rig().running() as rig:
        bright = rig.board.oled.brightness
        rig.wait(600)
        assert (rig.wakes, rig.panel_is_right) == (10, True)
        assert rig.board.oled.brightness < bright
        rig.tap(9)
        assert rig.board.oled.brightness == bright


@pytest.mark.parametrize("revive", [lambda rig: rig.wait(60), lambda rig: rig.tap(START)])
def test_a_panel_that_lost_power_unnoticed_comes_back(revive):
    with Rig().running() as rig:
        rig.board.oled.connect(False)
        rig.board.oled.connect(True)
        revive(rig)
        assert rig.panel_is_right


def test_the_whole_board_never_flashes_more_than_three_times_a_second():
    quick = {f"whack.{key}": 1 for key in ("gap", "flash", "window", "shortest")}
    with Rig(quick | {"whack.lives": 99}).running() as rig:
        rig.tap(START)
        flashes, was = [], False
        while rig.time < 8 * SECOND:
            rig.wait(0.01)
            if len(rig.lamps) == 9 and not was:
                flashes.append(rig.time)
            was = len(rig.lamps) == 9
    assert len(flashes) > 12
    assert all(b - a >= SECOND for a, b in zip(flashes, flashes[3:], strict=False))


def test_a_cue_plays_its_tune_and_ends_silent():
    with Rig().running() as rig:
        rig.board.speaker.listener = (heard := []).append
        rig.tap(START)
        rig.wait(1)
        assert heard == [hertz for hertz, _ in TUNES[Cue.START]] + [0]
    assert set(TUNES) == set(Cue)


@pytest.mark.parametrize("has_own_game", [False, True])
def test_a_thread_that_dies_stops_the_daemon(has_own_game, tmp_path):
    rig = Rig(game=game_file(tmp_path, "") if has_own_game else None)

    class Broken(Job):
        def work(self, messages, now):
            return 1 / 0

    def play():
        with Daemon(rig.settings, rig.hardware, DaemonSetup(seed=0)) as daemon:
            daemon.start(Broken()).send(["Go"])
            daemon.loop.step(timeout=10 * SECOND)

    with pytest.raises(BoardError, match=r"The Broken thread died \(ZeroDivisionError"):
        play()
    assert rig.panel_is_blank


@pytest.mark.parametrize(
    ("work", "error"),
    [
        ("lambda: self.roll(6, 1)", "ValueError"),
        ("None", "TypeError"),
        ("json.loads, ['no JSON']", "JSONDecodeError"),
    ],
)
def test_a_thread_that_a_game_started_may_die(work, error, tmp_path, caplog):
    start = f"import json, threading; job = threading.Timer(0, {work}); job.start(); job.join()"
    with Rig(game=game_file(tmp_path, f"def start(self): {start}")).running() as rig:
        rig.daemon.watch_threads()
        rig.tap(START)
        rig.wait(1)
        assert (rig.daemon.loop.running, rig.lamps) == (True, [1])
    assert re.search(rf"mine\.py(, line 4)?: {error}", caplog.text)


@pytest.mark.parametrize("grid", [3, 4])
def test_the_demo_plays_every_game_and_its_recordings_replay_exactly(grid, tmp_path, command):
    rig, live = Rig({"grid": grid, "sjoelen.discs": 4, "rush.seconds": 5}), {}

    def watch(scene):
        if not live or scene.phase not in ("Ready", "Title"):
            states = live.setdefault(scene.game, [])
            state = [scene.phase, sorted(scene.lamps), list(scene.sign.lines)]
            states += [state] * (states[-1:] != [state])

    rig.settings = rig.settings._replace(options=rig.settings.options.for_bot(None))
    with rig.running(DaemonSetup(seed=7, record=tmp_path, jobs=[watching(watch)])):
        rig.daemon.loop.hooks.insert(0, Demo(rig.board, rig.daemon.core, 7))
        while len(list(tmp_path.glob("*.script"))) < 5:
            rig.wait(1)
        assert not any(rig.daemon.core.records.tables.values())

    for script in tmp_path.glob("*.script"):
        rows = [json.loads(line) for line in command("replay", script, "--json")[1].splitlines()]
        replayed = iter([[row["phase"], row["lamps"], row["sign"]] for row in rows])
        states = live.pop(rows[0]["game"])
        assert all(state in replayed for state in states)  # in order
        assert rows[-1]["sign"] == states[-1][2]
    assert live == {}


def test_lamps_that_do_not_answer_are_tried_again(monkeypatch, caplog):
    def fail(pin, value):
        raise OSError(121, "Remote I/O error")

    with Rig({"grid": 4}).running() as rig:
        rig.tap(START)
        with monkeypatch.context() as patch:
            patch.setattr(WiredPin, "_set_state", fail)
            rig.wait(1.5)
        assert rig.lamps == []
        rig.wait(0.05)
        assert (rig.lamps, caplog.text.count("The lamps do not answer")) == ([3], 1)


@pytest.mark.parametrize("game", BUILT_IN)
def test_no_game_charges_a_freeze_to_the_player(game):
    with Rig(game=game).running() as rig:
        rig.tap(START, 4)
        rig.freeze(0.7)
        rig.wait(0.1)
        assert rig.daemon.core.game.time < 0.4 * SECOND
