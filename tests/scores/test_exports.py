import csv
import io
import json
import sqlite3
import subprocess
import sys
import tracemalloc
from contextlib import closing, redirect_stdout
from html.parser import HTMLParser
from os import devnull
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from tests.support.score_files import WHACK, crowd, rows, score_file
from whackalight.cli import main
from whackalight.scores import export

HOSTILE = '<script>alert("&amp;")</script>'
TABLES = {
    WHACK: [("Old", 9)],
    (2, "whack", "", False): [("Zoë", 5), ("007", 7), ("=1+1", 5), (HOSTILE, 1)],
    (2, "lock", "", True): [("Player", 7.5), ("ANN", 5.11)],
    (2, "golf", "<i>holes=3", True): [("BOB", 4)],
}


@pytest.fixture
def path(tmp_path):
    return score_file(tmp_path / "scores.db", TABLES, event=2)


@pytest.fixture
def scores(path, command):
    return lambda *options: command("scores", "--state-dir", path.parent, *options)


def players(scores, *options):
    return [row["player"] for row in json.loads(scores("--json", *options)[1])]


def program(path, *options):
    return [sys.executable, "-m", "whackalight", "scores", "--state-dir", path.parent, *options]


def test_an_event_is_picked_by_its_number_or_as_the_current_one(scores):
    assert players(scores, "--event", 1) == ["Old"]
    assert players(scores, "--event", "current", "--game", "lock") == ["ANN", "Player"]
    assert "No scores for lock in event 1" in scores("--event", 1, "--game", "lock")[1]


def test_the_current_event_may_have_no_scores_yet(tmp_path, command):
    score_file(tmp_path / "scores.db", TABLES, event=3)
    assert command("scores", "--state-dir", tmp_path, "--event", "current", "--json")[1] == "[]\n"


@pytest.mark.parametrize("event", ["0", "3", "last", "1.5", "9" * 5000, ""], ids=len)
def test_an_event_that_never_was_is_refused(scores, event):
    status, _, errors = scores("--event", event)
    assert (status, "a number from 1 to 2" in errors) == (2, True)


@pytest.mark.parametrize("option", ["--remove", "--remove-table", "--clear-name"])
def test_an_edit_keeps_to_the_event_named(scores, path, option):
    before = path.read_bytes()
    assert (scores("--event", 2, option, 1, "--yes")[0], path.read_bytes()) == (2, before)


def test_a_cleared_name_keeps_its_score_and_its_place(scores, path, monkeypatch):
    before = json.loads(scores("--json")[1])
    monkeypatch.setattr("sys.stdin", io.StringIO("n\ny\n"))
    assert (scores("--clear-name", 2)[0], json.loads(scores("--json")[1])) == (1, before)
    assert "Removed the name on Zoë's 5 from whack." in scores("--clear-name", 2)[1]
    after = [row | {"player": "Player"} if row["id"] == 2 else row for row in before]
    assert json.loads(scores("--json")[1]) == after


def test_a_cleared_name_becomes_the_boards_own_as_in_the_menu(scores, tmp_path):
    (tmp_path / "board.toml").write_text('player = "Spieler"')
    assert scores("--clear-name", 2, "--yes", "--config", tmp_path / "board.toml")[0] == 0
    assert [row["player"] for row in json.loads(scores("--json")[1]) if row["id"] == 2] == [
        "Spieler"
    ]


def test_a_program_finds_the_first_column_of_a_piped_or_saved_csv(path, tmp_path):
    piped = subprocess.run(program(path, "--csv"), capture_output=True, check=True).stdout
    with (tmp_path / "saved.csv").open("wb") as file:
        subprocess.run(program(path, "--csv"), stdout=file, check=True)
    assert (tmp_path / "saved.csv").read_bytes() == piped
    table = csv.DictReader(io.StringIO(piped.decode("utf-8")))
    assert ("whack", "Zoë") in [(row["game"], row["player"]) for row in table]


def test_a_workbook_has_names_as_text_and_scores_as_numbers(scores, tmp_path):
    assert scores("--xlsx", tmp_path / "scores.xlsx")[0] == 0
    with ZipFile(tmp_path / "scores.xlsx") as archive:
        parts = {name: ElementTree.fromstring(archive.read(name)) for name in archive.namelist()}
    header, *body = (
        ["".join(cell.itertext()) if cell.get("t") else float(cell[0].text) for cell in row]
        for row in parts["xl/sheet.xml"].iterfind("*/{*}row")
    )
    assert [dict(zip(header, row, strict=True)) for row in body] == json.loads(scores("--json")[1])


def test_a_workbook_that_cannot_be_written_is_refused_and_harms_nothing(scores, path, monkeypatch):
    assert (scores("--xlsx", path)[0], len(rows(path, "SELECT * FROM scores"))) == (2, 8)
    assert "Cannot write" in scores("--xlsx", path.parent / "absent" / "a.xlsx")[2]
    monkeypatch.setattr(export, "MOST_ROWS", 8)
    assert "only 8 rows" in scores("--xlsx", path.parent / "a.xlsx")[2]
    assert scores("--xlsx", path.parent / "a.xlsx", "--top", 3)[0] == 0


@pytest.mark.parametrize("options", [["--json"], ["--csv"], ["--xlsx", "a.xlsx"]])
def test_an_exports_memory_does_not_grow_with_the_scores(tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(export, "JSON_BATCH", 10)
    score_file(tmp_path / "scores.db", {WHACK: crowd(5000)})
    with Path(devnull).open("w") as nowhere, redirect_stdout(nowhere):
        main(["scores", "--state-dir", ".", "--top", "1", *options])
        tracemalloc.start()
        assert main(["scores", "--state-dir", ".", *options]) == 0
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert peak < 700_000  # The rows alone would take twice as much.


def test_a_slow_reader_of_an_export_holds_no_lock(tmp_path):
    path = score_file(tmp_path / "scores.db", {WHACK: crowd(5000)})
    with subprocess.Popen(program(path, "--json"), stdout=subprocess.PIPE) as exporter:
        start = exporter.stdout.read(100)
        with closing(sqlite3.connect(path, timeout=0)) as board, board:
            board.execute("DELETE FROM scores")
        assert exporter.poll() is None
        assert len(json.loads(start + exporter.stdout.read())) == 5000


def test_a_reader_that_stops_early_is_no_error(tmp_path):
    path = score_file(tmp_path / "scores.db", {WHACK: crowd(5000)})
    with subprocess.Popen(program(path, "--csv"), stdout=subprocess.PIPE) as exporter:
        assert exporter.stdout.readline().startswith(b"game,")
        exporter.stdout.close()
    assert exporter.returncode == 0


class Sheet(HTMLParser):
    """The tags of a page, and the text of each heading and row."""

    def __init__(self, page):
        super().__init__()
        self.tags, self._lines = set(), [""]
        self.feed(page)
        self.lines = [line.strip() for line in self._lines]

    def handle_starttag(self, tag, _):
        self.tags.add(tag)
        if tag in ("h1", "h2", "p", "tr"):
            self._lines.append("")
        self._lines[-1] += " " * (tag in ("td", "th"))

    def handle_data(self, data):
        self._lines[-1] += data


def test_the_sheet_ranks_and_writes_scores_as_the_board_does(scores):
    lines = Sheet(scores("--html", "--event", "current")[1]).lines
    assert [line for line in lines if line.endswith("14:05")] == [
        "1 007 7 13 Jun 14:05",
        "2 Zoë 5 13 Jun 14:05",
        "3 =1+1 tie 5 13 Jun 14:05",
        f"4 {HOSTILE} 1 13 Jun 14:05",
        "1 ANN 5.11 s 13 Jun 14:05",
        "2 Player 7.50 s 13 Jun 14:05",
        "1 BOB 4 13 Jun 14:05",
    ]
    assert {"Lock Picker", "Golf", "1 score · lowest wins · <i>holes=3"} <= set(lines)


def test_the_sheet_needs_no_other_file_and_has_the_latest_event_first(scores):
    page = scores("--html")[1]
    assert not Sheet(page).tags & {"script", "link", "img"}
    assert ("url(" in page, page.index("Event 2") < page.index("Event 1")) == (False, True)


def test_the_sheet_has_the_top_ten_or_says_that_there_are_none(tmp_path, command):
    assert "No scores yet" in command("scores", "--state-dir", tmp_path, "--html")[1]
    score_file(tmp_path / "scores.db", {WHACK: crowd(30)})
    assert command("scores", "--state-dir", tmp_path, "--html")[1].count("14:05") == 10


@pytest.mark.parametrize("option", ["--config", "--game"])
def test_the_sheet_writes_the_scores_of_ones_own_game_as_that_game_does(scores, tmp_path, option):
    files = {"--game": tmp_path / "golf.py", "--config": tmp_path / "board.toml"}
    files["--config"].write_text('[arcade]\ngames = ["golf.py"]')
    files["--game"].write_text(
        "from whackalight import Game, Scoring\n"
        "class Golf(Game):\n"
        "    title = 'Crazy Golf'\n"
        "    scoring = Scoring(lowest_wins=True, unit='strokes')\n"
    )
    lines = Sheet(scores("--html", option, files[option])[1]).lines
    assert {"Crazy Golf", "1 BOB 4 strokes 13 Jun 14:05"} <= set(lines)
