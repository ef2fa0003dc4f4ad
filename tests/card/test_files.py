"""What goes out on the card: the workbook, the sheet and the report."""

import errno
import html
import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.score_files import score_file
from whackalight import places
from whackalight.card import deliver
from whackalight.card.deliver import CODE, FILES, REPORT, SHEET, WORKBOOK
from whackalight.card.make import make
from whackalight.scores.queries import TableKey

SYSTEM = Path(__file__).parents[2] / "board/system"
MIB = 1024 * 1024


@pytest.fixture
def made(tmp_path, monkeypatch):
    """The folder that `make` fills. The card's partition is half full."""
    space = SimpleNamespace(total=512 * MIB, free=256 * MIB)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: space)
    (folder := tmp_path / "run").mkdir()
    return folder


@pytest.fixture
def scores():
    tables = {
        TableKey(event, "whack", "", ""): [(player, 7)]
        for event, player in ((1, "Early"), (2, "Zoë"))
    }
    score_file(places.scores_file(None), tables, event=3)


def text_of(path):
    return path.read_text("utf-8")


def test_the_files_reach_the_card(card, made, scores):
    places.card_settings().write_text("title = 'Our Fair'\nplayer = \u201cZelda\u201d", "utf-8")
    make(made)
    deliver.deliver(made, card)
    assert {file.name for file in card.iterdir()} == {*FILES, "settings.toml"}
    with zipfile.ZipFile(card / WORKBOOK) as workbook:
        cells = b"".join(map(workbook.read, workbook.namelist())).decode()
    sheet = html.unescape(text_of(card / SHEET))
    assert ("Early" in cells, "Zoë" in cells) == (True, True)
    assert [words in sheet for words in ("Early", "Zoë", "Our Fair")] == [False, True, True]
    assert 'Fair"\nplayer = "(omitted)"' in text_of(card / REPORT)
    assert "Zelda" not in text_of(card / REPORT)


def test_the_same_scores_make_the_same_bytes_on_another_day(made, scores, monkeypatch):
    make(made)
    first = [(made / name).read_bytes() for name in (WORKBOOK, SHEET)]
    tomorrow = time.time() + 24 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    make(made)
    assert [(made / name).read_bytes() for name in (WORKBOOK, SHEET)] == first


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        ('\nplayr = "Zelda"', "line 2", "Did you mean player?"),
        ("\nplayer = Zelda", "line 2", 'key = "text"'),
        ("[arcade]\ncode = [7, 7]", "line 2", "must list 3 to 10 buttons"),
        ("[[rewards]]\nmessage = 'Zelda'\npin = 7", "line 3", "Remove it here"),
        ("arcade.games = ['mole.py']", "mole.py, line 1", "Check its spelling"),
    ],
)
def test_the_report_has_the_cure_and_no_secret(card, made, text, line, cure):
    places.card_settings().write_text(text)
    (card / "mole.py").write_text("oops")
    make(made)
    findings = text_of(made / REPORT).partition("== This computer")[0]
    assert (line in findings, cure in findings) == (True, True)
    assert "Zelda" not in text_of(made / REPORT)
    assert "7, 7" not in text_of(made / REPORT)


def test_the_report_names_a_game_that_is_not_listed(card, made):
    for name in ("mole.py", "._mole.py"):
        (card / name).write_text("")
    make(made)
    assert "Not on offer: mole.py. " in text_of(made / REPORT)


def test_the_owners_bad_settings_cost_no_file(made, scores):
    places.SYSTEM_SETTINGS.write_text("gird = 4")
    make(made)
    assert "Zoë" in html.unescape(text_of(made / SHEET))
    assert "Did you mean grid?" in text_of(made / REPORT)
    assert (made / WORKBOOK).exists()


def test_damaged_scores_leave_the_last_winners_on_the_card(card, made):
    places.scores_file(None).write_text("not a database" * 100)
    (card / SHEET).write_text("old")
    make(made)
    deliver.deliver(made, card)
    assert {file.name for file in card.iterdir()} == {SHEET, REPORT, CODE}
    assert text_of(card / SHEET) == "old"
    assert "warning State" in text_of(card / REPORT)


@pytest.fixture
def new_over_old(card, made):
    for name in FILES:
        (made / name).write_text("new")
        (card / name).write_text("old")
    return lambda: {file.name: text_of(file) for file in card.iterdir()}


def test_each_file_is_synced_under_both_its_names(card, made, new_over_old, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda each: seen.append((os.fstat(each), new_over_old())))
    deliver.deliver(made, card)
    old = dict.fromkeys(FILES, "old")
    synced, files = zip(*seen, strict=True)
    assert all(map(os.path.samestat, synced, map(os.stat, [card / WORKBOOK] * 2 + [card])))
    assert files[:2] == (old | {f"{WORKBOOK}.part": "new"}, old | {WORKBOOK: "new"})
    assert (len(seen), files[-1]) == (3 * len(FILES), dict.fromkeys(FILES, "new"))


def test_an_unchanged_file_is_left_alone_and_a_stale_draft_goes(card, made, new_over_old):
    (card / SHEET).write_text("new")
    os.utime(card / SHEET, (1000, 1000))
    (card / f"{SHEET}.part").write_text("ne")
    deliver.deliver(made, card)
    assert new_over_old() == dict.fromkeys(FILES, "new")
    assert (card / SHEET).stat().st_mtime == 1000


def test_room_is_left_for_a_kernel(card, made, new_over_old, command):
    shutil.disk_usage(card).free = 128 * MIB + 3
    (made / WORKBOOK).write_text("long")
    deliver.deliver(made, card)
    assert new_over_old() == dict.fromkeys(FILES, "new") | {WORKBOOK: "old"}
    assert "boot partition is too full" in command("doctor")[1]


@pytest.mark.parametrize("cause", [errno.EROFS, errno.ENOSPC, errno.EIO])
def test_a_failed_write_keeps_the_old_files(card, made, new_over_old, monkeypatch, capsys, cause):
    def fail(descriptor):
        raise OSError(cause, os.strerror(cause))

    monkeypatch.setattr(os, "fsync", fail)
    deliver.deliver(made, card)
    assert new_over_old() == dict.fromkeys(FILES, "old")
    assert capsys.readouterr().err.count(os.strerror(cause)) == len(FILES)


@pytest.mark.parametrize("make_odd", [os.symlink, os.link, lambda _, path: os.mkfifo(path)])
def test_only_plain_files_are_copied(card, made, new_over_old, tmp_path, make_odd):
    (tmp_path / "other").write_text("other")
    (made / SHEET).unlink()
    make_odd(tmp_path / "other", made / SHEET)
    (made / "settings.toml").write_text("new")
    deliver.deliver(made, card)
    assert new_over_old() == dict.fromkeys(FILES, "new") | {SHEET: "old"}


def test_roots_part_runs_without_the_package_and_makes_no_folder(made, tmp_path):
    subprocess.run([sys.executable, "-IS", deliver.__file__, made, tmp_path / "gone"], check=True)
    assert not (tmp_path / "gone").exists()


def test_the_cards_games_are_as_confined_at_shut_down_as_in_play():
    game, card = (
        set(text_of(SYSTEM / f"{name}.service").splitlines())
        for name in ("whackalight", "whackalight-card")
    )
    limits = ("User", "Device", "Capab", "NoNew", "Protect", "Private", "Restrict", "SystemCall")
    assert {line for line in game if line.startswith(limits)} <= card
    assert [line for line in game if line.startswith("ReadWritePaths")] == []
