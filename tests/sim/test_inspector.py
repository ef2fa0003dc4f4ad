"""The inspector on the real daemon, in virtual time."""

import json
import re
from itertools import groupby

import pytest

from tests.sim.inspected import Inspected
from tests.support.rig import watching
from whackalight import MILLISECOND, SECOND
from whackalight.arcade.buttons.edges import Edge
from whackalight.games import BUILT_IN
from whackalight.settings.model import KEY_ROWS
from whackalight_sim.inspector.describe import describe
from whackalight_sim.inspector.keys import SPARE_KEYS, Command, choose_keys
from whackalight_sim.inspector.trace import SPAN, Probe
from whackalight_sim.inspector.values import TOO_SLOW

ONE_LIFE_AND_A_PRIZE = {
    "whack.lives": 1,
    "rewards": [{"pin": 7, "active_low": False, "message": "A sweet"}],
}
OWN_GAME = """
import sys, threading, time
from enum import Enum
from typing import Literal
from whackalight import Game, Message, View

class Mine(Game):
    def view(self):
        return View(Message("Hi"))
"""


def own_game(folder, body):
    (path := folder / "mine.py").write_text(OWN_GAME + body)
    return Inspected(game=path).running()


def test_a_life_is_stepped_tick_by_tick():
    with Inspected().running() as rig:
        machine = rig.report().findings.machine
        assert (machine.phases, rig.state) == (("Ready", "Gap", "Lit", "Flash", "Over"), "Ready")
        seen = []
        for key in "p " + "n" * 35:
            rig.type(key)
            seen.append((rig.state, rig.lamps))
        assert seen[1:] == [
            *((f"Gap(left={left})", []) for left in range(12, 0, -1)),
            *((f"Lit(light=2, left={left})", [2]) for left in range(15, 0, -1)),
            *((f"Flash(left={left})", [*range(1, 10)]) for left in range(8, 0, -1)),
            ("Gap(left=4)", []),
        ]
        assert rig.report().findings.wakes == 35
        assert {
            "score": "0",
            "lives": "2",
            "round": "1",
            "window": "15",
        }.items() < rig.values.items()


def test_a_paused_board_sleeps_even_with_a_key_held():
    with Inspected().running() as rig:
        rig.type(" p")
        rig.board.press(5)
        rig.wait(0)
        state, wakes = rig.state, rig.wakes
        rig.wait(600)
        assert rig.wakes - wakes == 1  # This is the end of the wait.
        assert rig.state == state


def test_slow_motion_is_a_tick_a_second_and_hiding_ends_it():
    with Inspected().running() as rig:
        rig.type("l ")
        rig.wait(5)
        assert rig.state == "Gap(left=7)"
        rig.type("i")
        rig.wait(0.7)
        assert (rig.phase, rig.inspector.showing) == ("Lit", False)


@pytest.mark.parametrize("faults", [(), ["bouncy:2"]])
@pytest.mark.parametrize("early", [50 * MILLISECOND, MILLISECOND // 2, 1000])
def test_a_press_counts_before_the_last_tick_however_near_that_is(faults, early):
    with Inspected(faults=faults).running() as rig:
        rig.type("p " + "n" * 26)
        rig.clock.jump(100 * MILLISECOND - early)
        rig.type("w")
        assert (rig.phase, rig.values["score"], rig.values["lives"]) == ("Gap", "1", "3")


@pytest.mark.parametrize("game", ["whack", "lock"])
@pytest.mark.parametrize("faults", [(), ["bouncy:5"]])
def test_presses_while_paused_look_like_a_fingers(game, faults):
    with Inspected({"whack.lives": 99}, game, faults).running() as rig:
        rig.type("p ")
        events, tell = [], rig.daemon.core.on_event
        rig.daemon.core.on_event = lambda event: (events.append(event), tell(event))
        rig.type(("s" + "n" * (12 if game == "lock" else 2)) * 15)
        edges = [event for event in events if isinstance(event, Edge) and event.button == 5]
        assert [(edge.closed, edge.doubtful) for edge in edges] == [(1, 0), (0, 0)] * 15
        rig.type("s" * 20 + "nnnnn")
        assert sum(isinstance(event, Edge) and event.closed for event in events) == 35
        assert not rig.daemon.core.is_out(5)


@pytest.mark.parametrize(
    ("before", "during", "counts"),
    [("i", "", True), ("pp", "", True), ("", "pp", False), ("", "ll", False), ("p", "p", False),
     ("l", "l", False), ("", "ni", False)],
)  # fmt: skip
def test_a_game_that_was_paused_or_slowed_is_only_practice(before, during, counts):
    with Inspected(ONE_LIFE_AND_A_PRIZE).running() as rig:
        rig.type(f"{before} {during}")
        rig.hit()
        rig.lose()
        ending = rig.scene.ending
        assert (ending.score, bool(ending.rank), bool(ending.rewards)) == ("1", counts, counts)
        assert (rig.board.rewards[7], rig.report().is_practice) == (counts, not counts)


def test_a_reload_just_after_a_paused_press_finds_no_button_jammed():
    rig = Inspected()
    with rig.running():
        rig.type("p q")
        rig.daemon.stop()
        rig.daemon.loop.step()
    with rig.running():
        rig.type(" ")
        assert (rig.state, rig.daemon.core.is_out(1)) == ("Gap(left=12)", False)


def test_the_game_after_a_practice_counts():
    with Inspected({"whack.lives": 1}).running() as rig:
        rig.type(" pp")
        rig.lose()
        rig.wait(5)
        rig.type(" ")
        rig.hit()
        rig.lose()
        assert (rig.scene.ending.rank, rig.report().is_practice) == (1, False)


def test_a_practice_cannot_be_saved_and_resumed_as_a_fair_game(tmp_path):
    with own_game(tmp_path, "    def press(self, button): self.saved = button") as rig:
        rig.type(" qpw")
        assert list(rig.daemon.core.records.saves.values()) == [1]


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("whack", "p " + "n" * 26 + "wnnnnqqnnlsp" + "n" * 9 + "si"),
        ("lock", "l " + "n" * 7 + "ss" + "n" * 30 + "sl" + ("n" * 20 + "s") * 3 + "i"),
    ],
)
def test_the_recording_replays_to_the_same_phases_lamps_and_score(game, keys, tmp_path, command):
    short = {"lock.zones": [7, 7, 7], "lock.cell_ms": [150, 150, 150], "whack.lives": 2}
    with Inspected(short, game, ["bouncy:5"]).running(record=tmp_path) as rig:
        live, tell = [], rig.daemon.core.on_event

        def note(event):
            tell(event)
            state = rig.inspector.report().findings.words
            live.append((state, sorted(rig.scene.lamps), rig.sign[0]))

        rig.daemon.core.on_event = note
        rig.type(keys)
        rig.until(lambda: rig.daemon.core.game is None, limit=9)
    [script] = tmp_path.glob("*.script")
    rows = map(json.loads, command("replay", script, "--json", "--ticks")[1].splitlines())
    replayed = [(row["state"], row["lamps"], row["sign"][0]) for row in rows][1:]
    live, replayed = ([row for row, _ in groupby(rows)] for rows in (live, replayed))
    assert len(live) > 10
    assert live[-1][0] in ("Over", "Cracked")
    assert replayed == live


def test_the_arrows_are_the_steps_seen_with_their_causes():
    with Inspected().running() as rig:
        rig.type(" ")
        assert rig.arrows == {("Ready", "Gap"): "button", ("Gap", "Gap"): "time"}
        rig.hit()
        rig.lose()
        rig.until(lambda: rig.phase == "Ready")
        assert {ends: cause for ends, cause in rig.arrows.items() if cause != "time"} == {
            ("Ready", "Gap"): "button",
            ("Lit", "Gap"): "button",
        }
        assert {("Lit", "Over"), ("Over", "Ready"), ("Flash", "Gap")} < set(rig.arrows)


def test_the_trace_has_the_last_seconds_of_the_clock_and_the_lamps():
    with Inspected().running() as rig:
        rig.type("p " + "n" * 60)
        trace = rig.report().trace
        on, off = trace[Probe.LAMP, 1][:2]
        assert (on.level, off.level, off.time - on.time) == (True, False, 800 * MILLISECOND)
        ticks = [tick.time for tick in trace[Probe.WAKE, 0]]
        assert ticks == list(range(ticks[0], ticks[-1] + 1, SECOND // 10))
        assert SPAN <= ticks[-1] - ticks[0] < SPAN + SECOND


def test_a_bounce_keeps_its_shape_when_the_loop_is_late():
    with Inspected(faults=["bouncy:5"]).running() as rig:
        rig.board.press(5)
        rig.freeze(0.03)
        rig.wait(0.1)
        trace = rig.report().trace
        [press] = trace[Probe.PRESS, 5]
        after = [round((edge.time - press.time) / MILLISECOND) for edge in trace[Probe.CONTACT, 5]]
        assert after == list(range(0, 17, 2))


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_built_in_game_has_phases_and_values_and_looking_changes_nothing(game):
    def play(look):
        scenes = []
        with Inspected(game=game).running() as rig:
            rig.daemon.start(watching(lambda scene: scenes.append((scene.sign, scene.lamps))))
            for key in " sdsa nnnnns":
                rig.type(key)
                found = look(rig)
            return [scene for scene, _ in groupby(scenes)], found

    scenes, report = play(Inspected.report)
    assert scenes == play(lambda rig: None)[0]
    assert len(report.findings.machine.phases) >= 3
    assert report.findings.machine.state.name in report.findings.machine.phases
    assert report.values
    assert not [
        value for value in report.values if value.words == TOO_SLOW or "Error" in value.words
    ]


@pytest.mark.parametrize(
    ("body", "phases", "state"),
    [
        ("    pass", (), "Playing"),
        ("    def start(self): self.phase = 'waiting'", ("waiting",), "waiting"),
        ("    phase: Literal['up', 'down'] = 'down'", ("up", "down"), "down"),
        ("    phase: 'Missing' = 3", ("3",), "3"),
        ("    def start(self): self.phase = Enum('Turn', 'You Me').Me", ("You", "Me"), "Me"),
    ],
)
def test_a_game_of_ones_own_has_its_phases_in_any_form(tmp_path, body, phases, state):
    with own_game(tmp_path, body) as rig:
        rig.type("p ")
        assert (rig.report().findings.machine.phases, rig.state) == (phases, state)
        before = rig.report().time
        rig.type("n")
        assert rig.report().time - before == 100 * MILLISECOND


AWKWARD = """
    def start(self):
        self.cards, self.lock, self.itself = [1, 2, 3], threading.Lock(), [self]
        self.numbers, self.huge, self.many = iter(range(9)), 10**9999, list(range(99999))
        self.text, self.rude, self._secret = "a\\0\\x1b\\ud800", Rude(), 1
    top = property(lambda self: self.cards.pop())
    luck = property(lambda self: self.roll(1, 10**9))
    ends = property(lambda self: self.finish(1))
    broken = property(lambda self: 1 / 0)
    leaves = property(lambda self: sys.exit())
    sleeps = property(lambda self: time.sleep(1))
    @property
    def endless(self):
        while True:
            pass

class Rude:
    def __repr__(self): raise SystemExit
    def __getattribute__(self, name): raise SystemExit
    def __eq__(self, other): raise SystemExit
"""


def test_no_attribute_or_property_changes_the_game_or_stops_the_view(tmp_path):
    with own_game(tmp_path, AWKWARD) as rig:
        rig.type("p ")
        first = rig.values
        rig.type("q")
        assert rig.values == first
        assert (rig.daemon.core.game.cards, next(rig.daemon.core.game.numbers)) == ([1, 2, 3], 0)
    assert "_secret" not in first
    assert all(words.isprintable() and len(words) <= 60 for words in first.values())
    expected = {"top": "3", "broken": "(ZeroDivisionError)", "leaves": "(SystemExit)"}
    expected |= {"rude": "Rude", "sleeps": TOO_SLOW, "endless": TOO_SLOW, "huge": "a huge number"}
    assert {name: first[name] for name in expected} == expected


@pytest.mark.parametrize(
    "value", [None, -3, 0.25, "it's", [(2, 3)], {"a": {2, 10}}, range(1, 9, 2), Edge(1, 2, True)]
)
def test_plain_values_read_as_python_writes_them(value):
    assert describe(value) == repr(value)


def test_the_keys_are_off_the_4x4_board_and_yield_to_any_buttons():
    assert not set(Command) & set("".join(KEY_ROWS[4]) + "m ")
    taken = {*Command, *SPARE_KEYS[:13]}
    keys = choose_keys(lambda key: key not in taken)
    assert len(set(keys.values()) - taken) == len(Command)


def test_replay_ticks_has_a_row_for_each_value(tmp_path, command):
    (script := tmp_path / "a.script").write_text("seed 4711\nset whack.lives 1\n0.1 tap start\n")
    rows = [*map(json.loads, command("replay", script, "--ticks", "--json")[1].splitlines())]
    assert (rows[14]["t"], rows[14]["state"]) == (1.4, "Lit(light=2, left=14)")
    assert (rows[0]["state"], rows[-1]["state"], len(rows)) == ("Ready", "Over", 29)
    assert "1.400  whack   Lit(light=2, left=14)  .#." in command("replay", script, "--ticks")[1]
    assert "state" not in command("replay", script, "--json")[1]
    assert "Leave out --events" in command("replay", script, "--ticks", "--events")[2]


@pytest.mark.parametrize("game", BUILT_IN)
def test_no_built_in_game_shows_raw_nanoseconds(game):
    with Inspected(game=game).running() as rig:
        for key in " sdsas":
            rig.type(key)
            rig.wait(0.9)
            fields = rig.report().findings.machine.state.fields
            assert not re.search(r"\d{7}", f"{rig.state} {fields} {rig.values}")


def test_a_time_is_in_seconds_but_a_big_score_is_not(tmp_path):
    body = "    def start(self): self.hit_at, self.score, self.at = 4_100_000_000, 10**9, 5"
    with own_game(tmp_path, body) as rig:
        rig.type(" ")
        assert rig.values == {"hit_at": "4.1 s", "score": "1000000000", "at": "5"}


def test_the_game_that_new_writes_has_phases_to_show(tmp_path, command):
    command("new", tmp_path / "mole")
    with Inspected(game=tmp_path / "mole.py").running() as rig:
        rig.type(" ")
        rig.type("q" if rig.hit_key() != "q" else "w")
        assert (rig.state, rig.lamps) == ("hiding", [])
        rig.wait(20)
        assert rig.arrows == {
            ("up", "hiding"): "button",
            ("hiding", "up"): "time",
            ("up", "over"): "time",
        }
