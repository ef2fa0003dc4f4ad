"""The top ten may sign, and a winner who does not is known by a number."""

import json

import pytest

from tests.support.playing import pick, score
from tests.support.rig import Rig
from tests.support.score_files import WHACK, rows, run_sql, score_file
from whackalight import START
from whackalight.arcade.scene import Figure
from whackalight.tv.top_tens import read_top_tens

OFFER = "Middle button: initials"


def behind(count, tmp_path):
    return score_file(tmp_path / "scores.db", {WHACK: [("Player", 9)] * count})


@pytest.mark.parametrize(("rank", "first"), [(5, 1), (6, 6), (10, 6)])
def test_the_top_ten_may_sign_and_then_see_their_row(tmp_path, rank, first):
    with Rig().running(scores=behind(rank - 1, tmp_path)) as rig:
        score(rig, 1)
        rig.wait(2)
        rig.tap(5, 1, 1, 5, 2, 5, 2, 5)
        five = rig.scene.page.sign
        assert five.first_rank == first
        assert five.rows[rank - five.first_rank] == ("ANN", "1")
        assert rig.sign[-1] == f"> {rank}. ANN 1"
    assert read_top_tens(tmp_path / "scores.db", [])[0].rows[-1] == ("ANN", "1")


def test_the_eleventh_gets_no_offer_and_no_number(tmp_path):
    with Rig().running(scores=behind(10, tmp_path)) as rig:
        score(rig, 1)
        assert (OFFER in rig.hints, rig.scene.page.sign.note) == (False, "")


def test_a_winner_who_missed_the_offer_has_one_number_everywhere(tmp_path, command):
    path = behind(3, tmp_path)
    with Rig().running(scores=path) as rig:
        score(rig, 1)
        number = rig.scene.page.sign.note
        assert rig.scene.ending.entry.label == f"Player {number}"
        rig.until(lambda: rig.scene.page.sign == Figure("Your number", number[1:]), limit=15)
        rig.tap(START)
    with Rig().running(scores=path) as rig:
        rig.open_menu()
        pick(rig, "Winners", "Whack")
        assert f"4. {number} Player 1" in rig.sign
    assert read_top_tens(path, [])[0].rows[-1] == (f"Player {number}", "1")
    assert number in command("scores", "--state-dir", tmp_path, "--html")[1]
    assert number in command("scores", "--state-dir", tmp_path)[1]
    exported = json.loads(command("scores", "--state-dir", tmp_path, "--json")[1])
    assert exported[-1]["number"] == int(number[1:])


def test_no_two_of_a_top_ten_have_the_same_number(tmp_path):
    path = behind(2, tmp_path)
    with Rig().running(scores=path) as rig:
        score(rig, 1)
        ((last,),) = rows(path, "SELECT token FROM scores WHERE id = 3")
        run_sql(path, f"UPDATE scores SET token = {last + 900} + id WHERE id < 3")
        rig.wait(100)
        score(rig, 1)
    assert len({token % 900 for (token,) in rows(path, "SELECT token FROM scores")}) == 4


@pytest.mark.parametrize("typed", [(), (5, 1, 1)], ids=["on offer", "half typed"])
def test_a_score_that_a_command_removes_cannot_be_signed(tmp_path, command, typed):
    with Rig().running(scores=behind(1, tmp_path)) as rig:
        score(rig, 1)
        rig.wait(2)
        assert OFFER in rig.hints
        rig.tap(*typed)
        command("scores", "--state-dir", tmp_path, "--remove", 2, "--yes")
        rig.daemon.check_scores()
        rig.wait(1)
        assert OFFER not in rig.hints
        rig.wait(15)
        assert "initials" not in [event["event"] for event in rig.events]
