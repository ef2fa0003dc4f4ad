import json
from itertools import pairwise
from random import Random

import pytest

from tests.games.sjoelen.skill import repeater, scores
from tests.support.bots import shaky
from whackalight import START, Cue, Grid, seconds
from whackalight.api.game import Setup, agenda_of
from whackalight.games.sjoelen import Sjoelen
from whackalight.games.sjoelen.camera import project
from whackalight.games.sjoelen.game import Rules
from whackalight.testing import Playtest
from whackalight_sim.bots.sjoelen import steady

KEY = "saved sjoelen"
SAVE = {
    "version": 1,
    "round": 2,
    "bonus": 0,
    "hand": 9,
    "aside": 1,
    "stacked": [4, 4, 6, 4],
    "plank": [[-150.5, 1800.25], [12.0, 1400.0]],
}


def begin(**options):
    board = Playtest("sjoelen", **options)
    board.tap(START)
    return board


def let_go(board, hold=0.8):
    board.press(8)
    board.wait(hold)
    board.release(8)


def settle(board):
    while board.phase == "Sliding":
        board.wait(0.02)


def slide(board):
    let_go(board)
    settle(board)


def slide_true(board, lane):
    """Let go just as the mark crosses the middle."""
    aim = board.game.aim
    board.tap(*[6 if lane > aim.lane else 4] * abs(lane - aim.lane))
    board.press(8)
    board.wait(0.7)
    while abs(aim.sway) > 0.4:
        board.wait(0.02)
    board.release(8)
    settle(board)


def places(game):
    return [(disc.x, disc.y) for disc in game.position.discs]


def test_it_opens_on_the_controls_and_the_first_press_counts():
    board = begin()
    assert (board.phase, board.lamps) == ("Controls", [4, 6, 7, 8, 9])
    board.tap(6)
    assert (board.phase, board.game.aim.lane) == ("Aiming", 1)
    assert board.sign == ["Round 1  Discs 30", "Gates 0 0 0 0  Score 0"]


def test_a_button_with_no_job_shows_the_controls_again():
    board = begin()
    board.tap(4, 2)
    assert board.phase == "Controls"


def test_held_buttons_repeat_up_to_a_limit():
    board = begin()
    board.press(4)
    board.press(9)
    board.wait(0.3)
    assert (board.game.aim.lane, board.game.aim.lean) == (-1, 1)
    board.wait(5)
    assert (board.game.aim.lane, board.game.aim.lean) == (-3, 20)


def test_power_climbs_the_middle_column_and_a_long_hold_is_no_jam():
    board = begin()
    board.press(8)
    for lamps in ([8], [5, 8], [2, 5, 8]):
        assert board.lamps == lamps
        board.wait(0.5)
    board.wait(12)
    board.release(8)
    assert (board.phase, board.sign[0]) == ("Sliding", "Round 1  Discs 29")


def test_a_disc_heads_for_the_mark_on_the_sign():
    board = begin()
    board.tap(4, 4, 9, 9, 9)
    let_go(board)
    (disc,) = board.game.position.discs
    at_the_bar = disc.x + disc.vx / disc.vy * (1600 - disc.y)
    assert project(at_the_bar, 1600) == pytest.approx(board.game.aim.mark)


def test_the_same_presses_give_another_slide():
    board = begin()
    board.tap(6)
    slants = set()
    for _ in range(4):
        let_go(board)
        slants.add(board.game.position.discs[-1].vx)
        settle(board)
    assert len(slants) == 4


def test_a_pull_begun_during_a_slide_is_for_the_next_disc():
    board = begin()
    let_go(board)
    board.tap(8)
    board.press(8)
    settle(board)
    assert (board.phase, board.game.position.tally.hand) == ("Pulling", 29)


def test_a_disc_through_scores_and_is_cheered_once():
    board = begin()
    slide_true(board, 1)
    assert board.sign == ["Round 1  Discs 29", "Gates 0 0 1 0  Score 4"]
    assert board.sounds.count(Cue.HIT) == 1


def test_a_perfect_round_earns_two_discs():
    board = begin(settings={"sjoelen.discs": 4})
    for lane in (-3, -1, 1, 3):
        slide_true(board, lane)
    board.wait(1)
    assert board.sign == ["Perfect!", "Score 20", "2 bonus discs"]
    slide_true(board, 1)
    assert board.sign[0] == "Bonus  Discs 1"
    slide_true(board, -1)
    board.wait(1)
    assert (board.phase, board.scores) == ("Over", [27])
    assert not any(key.startswith(KEY) for key in board.kept)


def test_a_round_ends_by_stacking_and_handing_back():
    board = begin(kept={KEY: SAVE | {"hand": 0, "aside": 10}})
    board.tap(1)
    board.wait(1)
    assert board.sign == ["Round 3", "4 sets of 20, plus 10", "Score 90", "11 discs to slide again"]
    assert board.sounds[-1] == Cue.NEW_ROUND
    board.wait(4)
    assert board.sign == ["Round 3  Discs 11", "Gates 5 4 6 4  Score 90"]
    assert places(board.game) == []


def test_a_disc_that_comes_back_is_set_aside():
    board = begin()
    let_go(board)
    board.game.position.discs[0].vy *= -1
    settle(board)
    assert (places(board.game), board.game.position.aside, board.game.position.total) == ([], 1, 30)


def test_a_pause_freezes_a_slide_and_changes_nothing():
    plain, paused = begin(), begin()
    for board in (plain, paused):
        let_go(board)
        board.wait(0.31)
    paused.tap(START)
    paused.wait(60.007)
    paused.tap(4, 5, 8)
    assert (paused.phase, paused.lamps) == ("Paused", [1, 2, 3])
    assert places(paused.game) == places(plain.game)
    paused.tap(START)
    for board in (plain, paused):
        board.wait(4)
        slide(board)
    assert places(paused.game) == places(plain.game)


def test_a_pause_cancels_a_pull():
    board = begin()
    board.press(8)
    board.tap(START, 1)
    board.release(8)
    assert (board.phase, board.game.position.tally.hand) == ("Aiming", 30)


def test_a_saved_game_opens_paused_and_goes_on_exactly():
    first = begin()
    for _ in range(3):
        slide(first)
    second = begin(kept=json.loads(json.dumps(first.kept)))
    assert second.phase == "Paused"
    second.tap(1, 1)
    assert (second.sign, places(second.game)) == (first.sign, places(first.game))


def test_a_kill_in_mid_slide_puts_the_disc_back_in_the_hand():
    first = begin()
    slide(first)
    before = places(first.game)
    let_go(first)
    first.wait(0.7)
    second = begin(kept=first.kept)
    assert (second.game.position.tally.hand, places(second.game)) == (29, before)


@pytest.mark.parametrize("taps", [(START, 2), (START,), (START, 3)])
def test_leaving_in_mid_slide_takes_no_slide_back(taps):
    patient, hasty = begin(), begin()
    slide(patient)
    let_go(hasty)
    hasty.wait(0.3)
    hasty.tap(*taps)
    hasty.wait(150)
    assert hasty.kept[KEY] == patient.kept[KEY]


def test_an_abandoned_game_is_offered_again():
    board = begin()
    slide(board)
    board.wait(151)
    assert (board.scores, board.hints[0]) == ([], "Start: saved game")


def test_version_1_of_the_save_still_loads():
    board = begin(kept={KEY: SAVE})
    assert board.sign == [
        "Somebody's saved game",
        "Round 2, score 90",
        "1: Carry on",
        "2: Leave for now",
        "3: New game",
    ]


def test_leaving_frees_the_board_and_keeps_the_game():
    board = begin(kept={KEY: SAVE})
    board.tap(2)
    assert (board.phase, board.hints, board.kept[KEY]) == ("Ready", ["Start: saved game"], SAVE)


def test_starting_again_takes_two_different_buttons():
    board = begin(kept={KEY: SAVE})
    board.tap(5, 3, 3)
    assert (board.phase, board.lamps) == ("Confirming", [1, 5])
    board.tap(8, 5)
    assert (board.phase, board.kept[KEY]) == ("Paused", SAVE)
    board.tap(3, 5)
    assert (board.phase, board.game.position.tally.hand) == ("Controls", 30)
    assert KEY not in board.kept


@pytest.mark.parametrize(
    "saved",
    [
        "text",
        [],
        {},
        SAVE | {"version": 2},
        SAVE | {"hand": 10},
        SAVE | {"hand": 9.0},
        SAVE | {"round": 4},
        SAVE | {"stacked": [9, 9]},
        SAVE | {"plank": [[0, 900], [500, 900]]},
        SAVE | {"plank": [[0, 900], None]},
    ],
)
def test_an_unusable_save_gives_a_new_game(saved):
    board = begin(kept={KEY: saved})
    assert (board.phase, board.game.position.tally.hand) == ("Controls", 30)


@pytest.mark.parametrize("seed", range(3))
def test_mashing_and_kills_lose_no_disc(seed):
    chance, board, rounds = Random(seed), begin(seed=seed), set()
    while not board.scores:
        button = chance.choice([START, 1, 1, 2, 4, 6, 7, 9, *[8] * 8])
        board.press(button)
        board.wait(chance.uniform(0, 1.6))
        board.release(button)
        assert board.game.position.total == 30
        rounds.add(board.game.position.tally.round)
        if chance.random() < 0.02 and not board.scores:
            board = begin(seed=seed, kept=board.kept)
    assert rounds == {1, 2, 3}


def play_in_slices(cut):
    """Return the save and the sounds after twelve slides, with each wait cut up by `cut`."""
    game = Sjoelen(Setup("Ann", 7, Rules(), Grid(3)))
    game.start()
    for button in (6, 8, 8, 7, 8, 8, 4, 8, 8) * 2:
        for act, wait in ((game.press, seconds(0.913)), (game.release, seconds(3.507))):
            act(button)
            for delta in cut(wait):
                game.advance(delta)
    return game.saved, agenda_of(game).sounds


def test_the_slicing_of_time_changes_nothing():
    def at_random(wait):
        cuts = sorted(Random(wait).sample(range(1, wait), 300))
        return [end - start for start, end in pairwise([0, *cuts, wait])]

    assert play_in_slices(at_random) == play_in_slices(lambda wait: [wait])


def test_every_machine_gets_the_same_bits():
    saved, _ = play_in_slices(lambda wait: [wait])
    assert saved["plank"][0] == [164.15241943330602, 1401.77651478787]


def test_knocks_are_a_fifth_of_a_second_apart():
    board, times = begin(), []
    for _ in range(15):
        let_go(board, 1.5)
        while board.phase == "Sliding":
            board.wait(0.02)
            times += [board.now] * (board.sounds.count(Cue.KNOCK) - len(times))
    assert len(times) >= 15
    assert min(later - earlier for earlier, later in pairwise(times)) > 0.199


def test_while_aiming_only_the_aim_changes():
    board = begin()
    board.tap(6)
    sign, picture = board.sign, board.picture
    board.wait(0.5)
    assert board.sign == sign
    assert board.picture != picture
    for still in ((0, 0, 128, 22), (0, 0, 50, 64)):
        assert board.picture.crop(still) == picture.crop(still)


def test_the_easy_level_sways_less():
    board = begin(settings={"arcade.difficulty": "easy"})
    board.tap(6)
    sways = []
    for _ in range(100):
        board.wait(0.1)
        sways.append(abs(board.game.aim.sway))
    assert 2 < max(sways) <= 4


def test_skill_shows():
    seeds = range(2)
    assert sum(scores(steady, seeds)) > sum(scores(shaky, seeds)) + 15 * len(seeds)
    assert max(scores(repeater(0, 0, 900), seeds)) < 148
