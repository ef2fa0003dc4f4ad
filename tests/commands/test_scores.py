import csv
import io
import json
import os
import subprocess
import sys
import threading
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.files import game_file
from tests.support.playing import score
from tests.support.rig import Rig
from tests.support.score_files import kept_in, run_sql, score_file
from whackalight import START
from whackalight.events.publisher import publishing
from whackalight.settings.game_names import name_from


@pytest.fixture
def scores(tmp_path, command):
    for player, points, lives in [("=1+1", 1, 3), ('Zoë, "Z"', 2, 3), ("Ann", 3, 1)]:
        with Rig({"player": player, "whack.lives": lives}).running(
            scores=tmp_path / "scores.db"
        ) as rig:
            score(rig, points)
    return lambda *options: command("scores", "--state-dir", tmp_path, *options)


def players(scores):
    return [row["player"] for row in json.loads(scores("--json")[1])]


def test_changed_rules_have_a_table_of_their_own(scores):
    titles = [line for line in scores()[1].splitlines() if line.startswith("Table")]
    assert titles == [
        "Table 1: whack, event 1, 2 scores",
        "Table 2: whack, lives=1, event 1, 1 score",
    ]


def test_exports_keep_names_as_text(scores):
    rows = [(row["game"], row["player"], row["score"]) for row in json.loads(scores("--json")[1])]
    assert rows == [("whack", 'Zoë, "Z"', 2), ("whack", "=1+1", 1), ("whack", "Ann", 3)]
    table = csv.DictReader(io.StringIO(scores("--csv")[1]))
    assert [row["player"] for row in table] == ['Zoë, "Z"', "'=1+1", "Ann"]


@pytest.mark.parametrize(
    ("option", "answer", "left"),
    [
        ("--remove", "y\n", 2),
        ("--remove", "\n", 3),
        ("--remove-table", "YES\n", 1),
        ("--remove-table", "", 3),
    ],
)
def test_removing_asks_first(scores, monkeypatch, option, answer, left):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    status, output, _ = scores(option, 1)
    assert (status, "[y/N]" in output, len(players(scores))) == (int(left == 3), True, left)


@pytest.mark.parametrize("option", ["--remove", "--remove-table"])
def test_removing_keeps_to_the_game_named_and_says_what_went(scores, option):
    assert (scores("--game", "lock", option, 1, "--yes")[0], len(players(scores))) == (2, 3)
    status, output, _ = scores("--game", "Whack", option, 1, "--yes")
    assert (status, output.startswith("Removed"), "whack" in output) == (0, True, True)


def test_a_game_is_named_by_its_name_or_its_file_and_a_wrong_name_is_refused(scores, tmp_path):
    game = game_file(tmp_path, "def start(self): self.finish(7)")
    with Rig(game=game).running(scores=tmp_path / "scores.db") as rig:
        rig.tap(START)
    assert [row["score"] for row in json.loads(scores("--game", game, "--json")[1])] == [7]
    assert scores("--game", "rush", "--json")[:2] == (0, "[]\n")
    status, _, errors = scores("--game", "wack", "--json")
    assert (status, "Did you mean whack?" in errors) == (2, True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_an_export_to_a_full_disk_names_the_cause(tmp_path):
    words = [sys.executable, "-m", "whackalight", "scores", "--csv", "--state-dir", tmp_path]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.endswith("Free some space.\n")) == (1, True)


def test_an_unknown_id_is_refused(scores):
    assert [scores(option, 99, "--yes")[0] for option in ("--remove", "--remove-table")] == [2, 2]


def test_a_running_board_notices_a_removal(scores, tmp_path):
    with Rig().running(scores=tmp_path / "scores.db") as rig:
        scores("--remove", 2, "--yes")
        rig.wait(61)
        assert rig.sign[1] == "Best: =1+1 1"


def test_the_simulators_scores_are_apart_and_looking_creates_nothing(scores, tmp_path):
    assert scores("--sim", "--json")[:2] == (0, "[]\n")
    assert not (tmp_path / "sim-scores.db").exists()


def test_a_new_event_asks_first_keeps_the_scores_and_forgets_saved_games(
    scores, tmp_path, monkeypatch
):
    path = tmp_path / "scores.db"
    run_sql(path, "INSERT INTO kept VALUES ('saved sjoelen', '[1]')")
    before = kept_in(path)
    monkeypatch.setattr("sys.stdin", io.StringIO("n\ny\n"))
    assert (scores("--new-event")[0], kept_in(path)) == (1, before)
    assert scores("--new-event")[1].endswith("Event 2 has begun.\n")
    assert scores("--new-event", "--yes")[:2] == (0, "Event 3 has begun.\n")
    assert (kept_in(path), len(players(scores))) == ({"event": 3, "plays": {"whack": 3}}, 3)


def test_a_new_event_makes_no_file_that_the_board_might_not_own(scores, tmp_path):
    assert scores("--sim", "--new-event", "--yes")[0] == 0
    assert not (tmp_path / "sim-scores.db").exists()


def test_plays_count_unfinished_games_and_duels_and_outlast_an_event(scores, tmp_path):
    with Rig(game="duel").running(scores=tmp_path / "scores.db") as rig:
        rig.tap(START)
    scores("--new-event", "--yes")
    assert scores("--plays")[1].split() == [
        "Plays",
        "Game",
        "3",
        "whack",
        "1",
        "duel",
        "4",
        "in",
        "all",
    ]
    counts = [{"game": "whack", "plays": 3}, {"game": "duel", "plays": 1}]
    assert json.loads(scores("--plays", "--json")[1]) == counts
    assert json.loads(scores("--plays", "--json", "--game", "duel")[1]) == counts[1:]
    assert scores("--plays", "--json", "--sim")[:2] == (0, "[]\n")


@pytest.mark.parametrize(
    "options",
    [
        "--new-event --game whack",
        "--new-event --event 1",
        "--new-event --plays",
        "--plays --event 1",
        "--plays --csv",
        "--plays --remove 1",
    ],
)
def test_options_that_make_no_sense_together_change_nothing(scores, tmp_path, options):
    before = (tmp_path / "scores.db").read_bytes()
    status, _, errors = scores(*options.split(), "--yes")
    assert (status, "Leave out" in errors) == (2, True)
    assert (tmp_path / "scores.db").read_bytes() == before


def test_a_running_board_follows_a_new_event_at_once(scores, tmp_path):
    path, knocked = tmp_path / "scores.db", threading.Event()
    with publishing(path) as publisher, Rig().running(scores=path, jobs=[publisher]) as rig:
        publisher.on_connect = lambda: (rig.daemon.check_scores(), knocked.set())
        assert (rig.sign[1], scores("--new-event", "--yes")[0]) == ('Best: Zoë, "Z" 2', 0)
        assert knocked.wait(10)
        rig.wait(1)
        assert rig.sign[1] == "Best: nobody 0"
        score(rig, 1)
    assert [row["score"] for row in json.loads(scores("--event", 2, "--json")[1])] == [1]


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root gives files away")
def test_a_board_that_a_user_runs_by_hand_follows_what_root_clears(scores, tmp_path, monkeypatch):
    from whackalight.events import socket_folder

    path, knocked = tmp_path / "scores.db", threading.Event()
    with TemporaryDirectory() as short:
        users = Path(short, "whackalight-1234")
        monkeypatch.setattr(socket_folder, "SERVICE_FOLDER", Path(short, "absent"))
        monkeypatch.setattr(socket_folder, "USER_FOLDER", users)
        with publishing(path) as publisher, Rig().running(scores=path, jobs=[publisher]) as rig:
            publisher.on_connect = lambda: (rig.daemon.check_scores(), knocked.set())
            for owned in (path, users):
                os.chown(owned, 1234, 1234)
            monkeypatch.setattr(socket_folder, "USER_FOLDER", Path(short, "whackalight-0"))
            assert (scores("--clear-name", 2, "--yes")[0], knocked.wait(10)) == (0, True)
            rig.wait(1)
            assert rig.sign[1] == "Best: Player 2"


def test_with_no_command_the_commands_are_listed(command):
    status, output, _ = command()
    assert (status, "show, export or remove scores" in output) == (0, True)


def test_the_version_is_the_projects():
    words = [sys.executable, "-m", "whackalight", "--version"]
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    said = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    assert said == f"whackalight {project['project']['version']}\n"


@pytest.mark.parametrize("names", [("крот", "игра"), ("खेल", "खाल"), ("🐭", "🐱")])
def test_games_with_names_in_another_script_have_a_table_each(tmp_path, command, names):
    path = score_file(tmp_path / "scores.db", {(1, "____", "", False): [("Old", 9)]})
    for points, name in enumerate(names, 1):
        game = game_file(tmp_path, f"def start(self): self.finish({points})")
        game = game.rename(tmp_path / f"{name}.py")
        with Rig(game=game).running(scores=path, record=tmp_path) as rig:
            rig.tap(START)
        for asked in (game, name):
            found = command("scores", "--state-dir", tmp_path, "--json", "--game", asked)[1]
            assert [(row["game"], row["score"]) for row in json.loads(found)] == [(name, points)]
        (script,) = tmp_path.glob(f"*-{name}-*.script")
        assert command("replay", script, "--game", game)[0] == 0
    assert '"Old"' in command("scores", "--state-dir", tmp_path, "--json", "--game", "____")[1]


@pytest.mark.parametrize(("file", "name"), [("My Game.py", "my_game"), ("käfer.py", "k_fer")])
def test_a_file_with_a_latin_name_keeps_its_table(file, name):
    assert name_from(Path(file)) == name
