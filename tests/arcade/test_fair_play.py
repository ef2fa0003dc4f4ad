"""Which plays count, for tables and rewards alike."""

import json
from pathlib import Path

import pytest

from tests.support.files import game_file, saved
from tests.support.playing import Playtest
from tests.support.rig import Rig
from whackalight import START
from whackalight.settings.pins import Pins

FAULTS = Path(__file__).with_name("faults")
BOX = {
    "lock.zones": [7, 7],
    "lock.cell_ms": [200, 200],
    "rewards": [{"pin": 7, "active_low": False}],
}


def finishes(command, script, settings):
    status, output, _ = command("replay", script, "--config", FAULTS / settings, "--events")
    assert status == 0
    return [each for each in map(json.loads, output.splitlines()) if each["event"] == "finished"]


def pin_moves_within(rig, seconds):
    for _ in range(seconds):
        rig.wait(1)
        if rig.board.rewards[7]:
            return True
    return False


def test_blips_that_crack_the_lock_earn_nothing(command):
    (end, *_) = finishes(command, FAULTS / "blips-open-box.script", "box.toml")
    assert end["score"] < 20
    assert (end["rank"], end["new_best"], end["rewards"]) == (None, False, [])


@pytest.mark.parametrize(("length", "rank"), [(0.010, None), (0.011, 1), (0.040, 1)])
def test_the_briefest_press_of_a_finger_counts(command, tmp_path, length, rank):
    rows = ["set lock.zones [7]", "set lock.cell_ms [200]", "game lock"]
    for time in (0, 0.15, 0.9):
        rows += [f"{time} down start", f"{time + length} up start"]
    (script := tmp_path / "a.script").write_text("\n".join(rows))
    assert json.loads(command("replay", script, "--events")[1].splitlines()[-1])["rank"] == rank


@pytest.mark.parametrize("fault", ["blips", "hum", "flicker", "chatter"])
@pytest.mark.parametrize(("line", "start"), [("start", 21), ("8", "none")])
def test_a_faulty_start_wins_nothing_with_nobody_there(tmp_path, fault, line, start):
    rig = Rig({**BOX, "pins.start": start}, "lock", [f"{fault}:{line}"])
    with rig.running(scores=tmp_path / "s.db"):
        assert not pin_moves_within(rig, 3 if fault == "chatter" else 40)
    assert saved(tmp_path / "s.db") == []


@pytest.mark.parametrize(("opening", "rank"), [(0.03, None), (0.075, 1)])
def test_a_jam_that_flickers_open_is_no_finger(command, tmp_path, opening, rank):
    rows = ["set lock.zones [7]", "set lock.cell_ms [200]", "game lock", "0 down start"]
    rows += ["0.8 up start", f"{0.8 + opening} down start"]
    (script := tmp_path / "a.script").write_text("\n".join(rows))
    assert json.loads(command("replay", script, "--events")[1].splitlines()[-1])["rank"] == rank


def test_a_passer_by_who_only_starts_the_game_leaves_no_prize_to_a_fault():
    with Rig(BOX, "lock", ["blips:3"]).running() as rig:
        rig.wait(0.2)
        rig.tap(START)
        assert not pin_moves_within(rig, 6)
        assert rig.phase == "Cracked"


def test_a_player_beside_a_faulty_line_still_wins():
    with Rig(BOX, "lock", ["blips:3"]).running() as rig:
        rig.tap(START)
        while rig.phase == "Picking":
            rig.wait(0.3)
            rig.tap(5)
        assert rig.board.rewards[7]


@pytest.mark.parametrize(("faults", "scores"), [([], [7]), (["blips:start"], [])])
def test_a_game_of_ones_own_needs_only_a_real_press_of_start(tmp_path, faults, scores):
    path = game_file(tmp_path, "def start(self): self.after(seconds(0.5), self.finish, 7)")
    with Rig({"rewards": [{"pin": 7, "active_low": False}]}, path, faults).running(
        scores=tmp_path / "s.db"
    ) as rig:
        rig.tap(*[] if faults else [START])
        assert pin_moves_within(rig, 5) == bool(scores)
    assert saved(tmp_path / "s.db") == scores


def test_a_fault_neither_finishes_a_saved_game_nor_spoils_it(tmp_path):
    body = (
        "def start(self): self.saved = (self.saved or 0) + 1\n"
        "  def press(self, button): self.finish(self.saved)"
    )
    scores, path = tmp_path / "s.db", game_file(tmp_path, body)
    with Rig(game=path).running(scores=scores) as rig:
        rig.tap(START)
    with Rig(game=path, faults=["blips:start"]).running(scores=scores) as rig:
        rig.wait(2.5)
        assert (rig.phase, rig.daemon.core.records.saves) == ("Over", {"mine": 1})
    assert saved(scores) == []


def test_a_disqualified_game_counts_for_nothing_and_is_still_recorded(tmp_path):
    with Rig({"rewards": [{"pin": 7, "active_low": False}]}).running(
        scores=tmp_path / "s.db", record=tmp_path
    ) as rig:
        rig.tap(START)
        rig.daemon.core.disqualify()
        rig.hit(2)
        rig.lose()
        assert (rig.sign[1], rig.board.rewards[7]) == ("Best: nobody 0", False)
    assert (saved(tmp_path / "s.db"), len(list(tmp_path.glob("*.script")))) == ([], 1)


def test_leaning_on_half_of_a_small_board_wins_no_prize(command):
    (end,) = finishes(command, FAULTS / "four-rush.script", "four.toml")
    assert (end["score"] > 80, end["rewards"]) == (True, [])


@pytest.mark.parametrize(
    ("cells", "most_out"), [(4, 1), (5, 1), (7, 1), (8, 2), (9, 2)], ids=lambda count: count
)
def test_too_few_cells_is_judged_against_the_size_of_the_board(cells, most_out):
    none = ["none"] * (9 - cells)
    pins = {
        "pins.lamps": [*Pins().lamps[:cells], *none],
        "pins.buttons": [*Pins().buttons[:cells], *none],
    }
    for out in (most_out, most_out + 1):
        hints = Playtest(settings=pins, jammed=range(1, out + 1)).hints
        assert any(hint.startswith("Table for") for hint in hints) == (out > most_out)
