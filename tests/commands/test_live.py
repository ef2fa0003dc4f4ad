"""`test-board --live`, and how the wiring tests borrow the pins from the service."""

import os
import sys
from contextlib import nullcontext

import pytest

from tests.support.rig import Rig
from whackalight import START, places
from whackalight.commands.wiring.live import INVITATION, watch_wiring
from whackalight.commands.wiring.pause import service_paused
from whackalight.errors import BoardError


@pytest.fixture
def live(capsys):
    """Run the test while `maker` works the rig, and return what was printed."""

    def watch(maker, settings=None, faults=()):
        rig = Rig(settings, faults=faults)

        def run(setup):
            with rig.running(setup):
                maker(rig)

        verdict = watch_wiring(run, print_news=True)
        first, *news = capsys.readouterr().out.splitlines()
        assert (first, verdict.status) == (INVITATION, 0)
        return [*news, *verdict.lines]

    return watch


def lit_while_held(rig, *buttons, time=0.1):
    for button in buttons:
        rig.board.press(button)
    rig.wait(time)
    lit = rig.lamps
    for button in buttons:
        rig.board.release(button)
    rig.wait(0.1)
    assert rig.lamps == []
    return lit


def bounces(lines):
    return [(line.split()[1], float(line.split()[-2])) for line in lines]


@pytest.mark.parametrize("grid", [3, 4])
def test_each_button_lights_its_own_lamp_and_start_lights_them_all(live, grid):
    cells = list(range(1, grid * grid + 1))

    def maker(rig):
        assert [lit_while_held(rig, cell) for cell in cells] == [[cell] for cell in cells]
        assert lit_while_held(rig, START) == cells

    assert [name for name, _ in bounces(live(maker, {"grid": grid}))] == [*map(str, cells), "start"]


def test_one_button_and_one_lamp_are_enough_however_long_it_is_held(live):
    missing = [f"dead-{part}:{cell}" for part in ("lamp", "button") for cell in range(2, 10)]

    def maker(rig):
        rig.board.oled.connect(False)
        assert [lit_while_held(rig, 1, time=time) for time in (0.1, 15)] == [[1], [1]]

    assert len(bounces(live(maker, faults=[*missing, "dead-button:start"]))) == 2


def test_each_press_has_its_own_bounce_even_when_two_end_together(live):
    def maker(rig):
        lit_while_held(rig, 2, 7)
        lit_while_held(rig, 2, 3)

    [(_, clean), (name, worn), *together] = bounces(live(maker, faults=["bouncy:7"]))
    assert (name, worn) == ("7", pytest.approx(16, abs=1))
    assert clean < 5
    assert sorted(name for name, _ in together) == ["2", "3"]


def test_a_button_that_is_closed_from_the_start_is_named_and_lit(live):
    def maker(rig):
        assert rig.lamps == [5]

    problem, cure = live(maker, faults=["stuck:5"])
    assert problem == "Button 5 is stuck closed."
    assert "quarter turn" in cure


def test_a_noisy_line_is_named(live):
    assert "Button 7 is noisy." in live(lambda rig: rig.wait(5), faults=["hum:7"])


def test_left_alone_it_ends(live):
    def maker(rig):
        rig.wait(181)
        assert not rig.daemon.loop.running

    assert live(maker) == ["No press came for 180 s, so the test is over."]


@pytest.fixture
def systemd(tmp_path, monkeypatch):
    """Put a systemctl on the path that only notes its verbs. Return a way to read them."""
    if sys.platform == "win32":
        pytest.skip("needs a shell")

    def install(state, user=0):
        (verbs := tmp_path / "verbs").touch()
        script = tmp_path / "systemctl"
        script.write_text(f'#!/bin/sh\n[ $1 = is-active ] && echo {state} || echo $1 >> "{verbs}"')
        script.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr(os, "geteuid", lambda: user)
        monkeypatch.setattr(places, "SYSTEM_STATE", tmp_path)
        return lambda: verbs.read_text().split()

    return install


@pytest.mark.parametrize("state", ["active", "activating"])
@pytest.mark.parametrize("fails", [False, True])
def test_the_service_is_paused_and_comes_back_however_the_test_ends(systemd, state, fails):
    verbs = systemd(state)
    with (
        pytest.raises(KeyboardInterrupt) if fails else nullcontext(),
        service_paused(places.SYSTEM_STATE),
    ):
        assert verbs() == ["stop"]
        if fails:
            raise KeyboardInterrupt
    assert verbs() == ["stop", "start"]


@pytest.mark.parametrize(("state", "folder"), [("inactive", ""), ("failed", ""), ("active", "own")])
def test_a_service_that_is_stopped_or_is_another_boards_is_left_alone(systemd, state, folder):
    verbs = systemd(state)
    with service_paused(places.SYSTEM_STATE / folder):
        pass
    assert verbs() == []


def test_without_sudo_it_says_to_use_it(systemd):
    verbs = systemd("active", user=1000)
    with pytest.raises(BoardError, match="Put sudo before"), service_paused(places.SYSTEM_STATE):
        pass
    assert verbs() == []


def test_the_command_pauses_the_service_and_imports_no_game(
    systemd, tmp_path, command, monkeypatch
):
    verbs = systemd("active")
    monkeypatch.setattr("whackalight.arcade.screens.operator.live_test.LiveTest.timeout", 1)
    (tmp_path / "mine.py").write_text("raise SystemExit('imported')")
    (path := tmp_path / "my.toml").write_text(
        'pins.backend = "mock"\ndisplay.driver = "none"\narcade.games = ["mine.py"]'
    )
    status, output, _ = command("test-board", "--live", "--config", path, "--state-dir", tmp_path)
    assert (status, output.splitlines()[0], verbs()) == (0, INVITATION, ["stop", "start"])
