import csv
import io
import json
import re
import sqlite3
import subprocess
import sys
import tracemalloc
from contextlib import closing, redirect_stdout
from functools import partial
from html.parser import HTMLParser
from os import devnull
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from tests.support.score_files import WHACK, crowd, rows, run_sql, score_file
from whackalight.cli import main
from whackalight.languages.catalogues import language_codes, language_of
from whackalight.scores import export
from whackalight.scores.sheet import MONTHS

SHEET = "xl/worksheets/sheet1.xml"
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


def workbook(path):
    """Read the rows as a spreadsheet does, which trims bare text and decodes each _xHHHH_."""

    def value(cell):
        if not cell.get("t"):
            return float(cell[0].text)
        assert cell.get("t") == "s"
        text = parts["xl/sharedStrings.xml"][int(cell[0].text)][0]
        keeps_spaces = text.get("{http://www.w3.org/XML/1998/namespace}space") == "preserve"
        typed = (text.text or "").strip("" if keeps_spaces else None)
        return re.sub("_x([0-9A-F]{4})_", lambda found: chr(int(found[1], 16)), typed)

    with ZipFile(path) as archive:
        parts = {name: ElementTree.fromstring(archive.read(name)) for name in archive.namelist()}
    header, *body = (list(map(value, row)) for row in parts[SHEET].iterfind("*/{*}row"))
    return [dict(zip(header, row, strict=True)) for row in body]


def test_a_workbook_has_names_as_text_and_scores_as_numbers(scores, tmp_path):
    assert scores("--xlsx", tmp_path / "scores.xlsx")[0] == 0
    assert workbook(tmp_path / "scores.xlsx") == json.loads(scores("--json")[1])


def test_a_workbook_that_cannot_be_written_is_refused_and_harms_nothing(scores, path, monkeypatch):
    assert (scores("--xlsx", path)[0], len(rows(path, "SELECT * FROM scores"))) == (2, 8)
    assert "Cannot write" in scores("--xlsx", path.parent / "absent" / "a.xlsx")[2]
    monkeypatch.setattr(export, "MOST_ROWS", 8)
    assert "only 8 rows" in scores("--xlsx", path.parent / "a.xlsx")[2]
    assert scores("--xlsx", path.parent / "a.xlsx", "--top", 3)[0] == 0


@pytest.mark.parametrize(
    "options", [["--json"], ["--csv"], ["--xlsx", "a.xlsx"], ["--csv", "--event", "all"]]
)
def test_an_exports_memory_does_not_grow_with_the_scores(tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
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
    """The tags of a page, and the text of each heading and row without the winner's number."""

    def __init__(self, page):
        super().__init__()
        self.tags, self._lines = set(), [""]
        self.feed(page)
        self.lines = [re.sub(r" #\d+", "", line).strip() for line in self._lines]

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


def test_all_events_are_ranked_together_and_each_score_keeps_its_event(scores):
    found = json.loads(scores("--event", "ALL", "--game", "whack", "--json")[1])
    assert [(row["rank"], row["player"], row["event"], row["table"]) for row in found] == [
        (1, "Old", 1, 1),
        (2, "007", 2, 2),
        (3, "Zoë", 2, 2),
        (4, "=1+1", 2, 2),
        (5, HOSTILE, 2, 2),
    ]
    assert players(scores, "--event", "all", "--top", 1) == ["BOB", "ANN", "Old"]


def test_across_events_a_tie_goes_to_the_earlier_and_unlike_rules_stay_apart(tmp_path, command):
    tables = {
        WHACK: [("A", 5)],
        (2, "whack", "", False): [("B", 5)],
        (2, "whack", "x=1", False): [("C", 9)],
    }
    score_file(tmp_path / "scores.db", tables, event=2)
    found = json.loads(command("scores", "--state-dir", tmp_path, "--event", "all", "--json")[1])
    assert [(row["rank"], row["player"]) for row in found] == [(1, "A"), (2, "B"), (1, "C")]


def test_all_events_come_in_every_format(scores, tmp_path):
    run_sql(tmp_path / "scores.db", "UPDATE scores SET token = id")
    options = ("--event", "all", "--game", "whack", "--top", 2)
    assert scores(*options)[1].splitlines()[1:] == [
        "Table of whack, all events, 5 scores",
        " Rank    Score      ID  Event  Played            Player",
        "    1        9       1      1  2026-06-13 14:05  Old #101",
        "    2        7       3      2  2026-06-13 14:05  007 #103",
    ]
    table = csv.DictReader(io.StringIO(scores(*options, "--csv")[1]))
    assert [(row["rank"], row["event"]) for row in table] == [("1", "1"), ("2", "2")]
    scores(*options, "--xlsx", tmp_path / "a.xlsx")
    assert workbook(tmp_path / "a.xlsx") == json.loads(scores(*options, "--json")[1])
    assert {
        "Whack-a-Light · All events · 5 scores",
        "1 Old 9 13 Jun 2026",
        "2 007 7 13 Jun 2026",
    } <= set(Sheet(scores(*options, "--html")[1]).lines)


def test_a_workbook_keeps_names_that_a_spreadsheet_would_change(tmp_path, command, monkeypatch):
    names = [" 007 ", "_x0041_", "_x0041_x0042_", "_x005F_", "a  b"]
    score_file(tmp_path / "scores.db", {WHACK: [(name, 1) for name in names]})
    monkeypatch.setattr("time.time", lambda: 86400.0)  # A ZIP file has no date before 1980.
    assert command("scores", "--state-dir", tmp_path, "--xlsx", tmp_path / "a.xlsx")[0] == 0
    assert [row["player"] for row in workbook(tmp_path / "a.xlsx")] == names


def test_the_sheet_has_the_title_and_the_language_in_pure_ascii(scores, tmp_path):
    (config := tmp_path / "a.toml").write_text('title = "<Fête> & {co}"\nlanguage = "de"', "utf-8")
    page = scores("--html", "--config", config)[1]
    assert (page.isascii(), '<html lang="de">' in page) == (True, True)
    assert {
        "<Fête> & {co}",
        "Sieger · Whack-a-Light · Event 2 · 7 Ergebnisse",
        "Tresor",
        "Platz Name Nummer Punkte Gespielt",
        "1 ANN 5,11 s 13. Juni 14:05",
        "2 Zoë 5 13. Juni 14:05",
    } <= set(Sheet(page).lines)


@pytest.mark.parametrize("code", language_codes())
def test_every_language_has_twelve_months(code):
    assert len(set(language_of(code).translate(MONTHS).split())) == 12


def test_only_exports_say_built_in_and_a_namesake_keeps_its_own_title(tmp_path, command):
    tables = {(1, "memory", rules, False): [("A", 1)] for rules in ("", "built-in", "built-in 4x4")}
    score_file(tmp_path / "scores.db", tables)
    (config := tmp_path / "a.toml").write_text('language = "de"')
    scores = partial(command, "scores", "--state-dir", tmp_path, "--config", config)
    assert [row["rules"] for row in json.loads(scores("--json")[1])] == [key[2] for key in tables]
    listing, page = scores()[1], scores("--html")[1]
    assert ("built-in" in listing + page, "memory, 4x4, event 1" in listing) == (False, True)
    assert re.findall("<h2>(.*)</h2>", page) == ["Memory", "Merken", "Merken"]


@pytest.mark.parametrize(
    ("date", "is_dated"),
    [
        ("2026-06-13T13:42:00+02:00", False),
        ("2026-06-13T13:42:00+01:00", True),  # Summer time has ended, and the clock is right.
    ],
)
def test_the_sheet_has_no_times_for_an_event_whose_clock_went_back(scores, path, date, is_dated):
    run_sql(path, f"UPDATE scores SET played_at = '{date}' WHERE id >= 4")
    latest, first = scores("--html")[1].split("<main>")[1:]
    assert ("13 Jun" in latest, "Times are left out" in latest) == (is_dated, not is_dated)
    assert ("13 Jun 14:05" in first, "Times are left out" in first) == (True, False)
    assert scores("--html", "--event", "all")[1].count("13 Jun 2026") == (8 if is_dated else 1)


def test_the_sheet_has_no_times_from_a_clock_that_was_never_set(scores, path):
    run_sql(path, "UPDATE scores SET played_at = '1970-01-01T00:05:00+00:00'")
    assert "Jan" not in scores("--html")[1]


@pytest.fixture
def golf_board(tmp_path):
    """Return settings that list a talkative game, whose name is not its file's, and another."""
    (tmp_path / "putting_v2.py").write_text(
        "from whackalight import Game, Scoring\n"
        "print('loading')\n"
        "class Golf(Game):\n"
        "    name, title = 'golf', 'Crazy Golf'\n"
    )
    (tmp_path / "other.py").write_text("from whackalight import Game\nclass Other(Game): pass")
    (tmp_path / "a.toml").write_text('[arcade]\ngames = ["other.py", "putting_v2.py"]\n[other]')
    return tmp_path / "a.toml"


def test_a_file_names_the_game_in_it_and_its_prints_stay_out(scores, golf_board):
    assert players(scores, "--game", golf_board.with_name("putting_v2.py")) == ["BOB"]
    assert players(scores, "--game", golf_board.with_name("golf.py")) == ["BOB"]  # It is gone.
    assert scores("--html", "--config", golf_board)[1].startswith("<!DOCTYPE")


@pytest.mark.parametrize("code", [None, "class (", "1 / 0", "raise SystemExit"])
def test_a_game_that_is_gone_or_broken_does_not_stop_the_sheet(scores, golf_board, caplog, code):
    other = golf_board.with_name("other.py")
    other.write_text(code) if code else other.unlink()
    status, page, _ = scores("--html", "--config", golf_board)
    assert (status, "Crazy Golf" in page, "other.py" in caplog.text) == (0, True, True)


@pytest.mark.parametrize(
    ("game", "rules", "words"),
    [
        ("whack", "lives=5 window=20", "easy"),
        ("whack", "4x4 lives=5 window=20", "easy · 4x4"),
        ("whack", "lives=9 window=20", "easy · lives=9"),
        ("whack", "lives=5", "lives=5"),
        ("whack", "cells=5", "5 buttons"),
        ("sjoelen", "discs=12 sway=4", "easy · short"),
        ("lock", "cell_ms=[260,240,220,200,190] zones=[5,5,4,3,2]", "easy"),
        ("memory", "built-in patience_ms=8000 shortest_ms=600 step_ms=1000", "easy"),
    ],
)
def test_the_sheet_has_rules_in_plain_words(tmp_path, command, game, rules, words):
    score_file(tmp_path / "scores.db", {(1, game, rules, False): [("A", 1)]})
    page = command("scores", "--state-dir", tmp_path, "--html")[1]
    assert f"1 score · {words}" in Sheet(page).lines


@pytest.mark.parametrize("kind", ["json", "csv", "html"])
def test_an_export_to_a_file_is_what_would_be_printed(scores, path, kind):
    file = path.with_name(f"a.{kind}")
    assert scores(f"--{kind}", file)[:2] == (0, "")
    assert file.read_bytes().decode() == scores(f"--{kind}")[1]
    assert (scores(f"--{kind}", path)[0], len(rows(path, "SELECT * FROM scores"))) == (2, 8)


@pytest.mark.parametrize(
    "words",
    [
        *(f"scores --state-dir . --{kind} a.{kind}" for kind in ("xlsx", "json", "csv", "html")),
        "tv --state-dir . --size 640x360 --png a.png",
        "replay a.script --gif a.gif",
    ],
)
def test_an_export_that_runs_out_of_room_leaves_the_earlier_one(path, words):
    resource = pytest.importorskip("resource")
    path.with_name("a.script").write_text("format 2\n0 tap start\n1 end\n")
    earlier = path.with_name(words.split()[-1])
    earlier.write_text("the earlier export")
    before = set(path.parent.iterdir())
    done = subprocess.run(
        [sys.executable, "-Bm", "whackalight", *words.split()],
        cwd=path.parent,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (done.returncode, f"Cannot write {earlier}" in done.stderr) == (1, True), done.stderr
    assert (earlier.read_text(), set(path.parent.iterdir())) == ("the earlier export", before)
