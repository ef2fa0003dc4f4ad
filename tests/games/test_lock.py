from random import Random

import pytest

from tests.support.bots import play_out
from whackalight import START, Cue, Grid, Polygon
from whackalight.api.game import Setup
from whackalight.arcade.scene import Scene
from whackalight.errors import InputError
from whackalight.games.lock.game import LockPicker, Rules
from whackalight.games.lock.picture import SIDE, draw_lock
from whackalight.sign.render import render
from whackalight.testing import Playtest
from whackalight_sim.bots.simple import picker

CRACK = (0.22, 0.38, 0.5, 0.89, 0.9304)  # the waits between hits, for seed 4711
NANOSECOND = 1e-9


def started(seed=4711, **settings):
    board = Playtest("lock", seed=seed, settings=settings)
    board.tap(START)
    return board


def pick_after(board, *waits):
    for wait in waits:
        board.wait(wait)
        board.tap(5)


@pytest.mark.parametrize("count", range(1, 10))
def test_a_lock_has_as_many_pins_as_its_lists_and_they_all_fit_the_sign(count):
    board = started(**{"lock.zones": [7] * count, "lock.cell_ms": [200] * count})
    last = draw_lock(board.game.zones, count - 1, 0.5, 1, 0)
    pointers = [shape for shape in last.shapes if isinstance(shape, Polygon)]
    assert max(x for pointer in pointers for x, _ in pointer.points) < SIDE
    pick_after(board, *[0.5] * (count - 1))
    assert (board.phase, last.lines) == ("Picking", (f"Pin {count} of {count}",))
    pick_after(board, 0.5)
    assert board.phase == "Cracked"


def test_before_start_it_invites():
    view = LockPicker(Setup("Ann", 0, Rules(), Grid())).view()
    assert view.sign.lines == ("Press start", "Best: nobody")


def test_zones_follow_the_seed_and_stay_off_both_ends():
    for seed in range(50):
        chance = Random(seed)
        firsts = [1 + int(chance.random() * (8 - size)) for size in (5, 4, 3, 2, 1)]
        zones = started(seed).game.zones
        assert zones == [range(first, first + 5 - pin) for pin, first in enumerate(firsts)]
        assert all(zone[0] >= 1 and zone[-1] <= 7 for zone in zones)


def test_lamps_change_at_each_cells_very_edge():
    board, zone = started(), {8, 9, 6, 5, 4}
    path = [7, 8, 9, 6, 5, 4, 1, 2, 3, 3, 2, 1, 4, 5, 6, 9, 8, 7, 7, 8]
    board.wait(NANOSECOND)
    for lamp in path:
        assert set(board.lamps) == zone ^ {lamp}
        board.wait(0.2 - 2 * NANOSECOND)
        assert set(board.lamps) == zone ^ {lamp}
        board.wait(2 * NANOSECOND)


def test_a_cells_lower_edge_belongs_to_it_in_both_directions():
    board, markers = started(), []
    for wait in (0.2, 1.6, 0.2, NANOSECOND):
        board.wait(wait)
        markers.append(board.game.marker)
    assert markers == [1, 8, 8, 7]


def test_the_sign_gets_a_frame_every_16_ms_and_no_more():
    game, times = started().game, []
    while game.time < 250e6:
        wait = game.next_wake()
        game.time += wait
        game.advance(wait)
        times.append(game.time / 1e6)
    assert times == sorted([*range(16, 257, 16), 200])


def test_the_sign_shows_the_state():
    board = started()
    pick_after(board, 0.22, 0.1)
    board.wait(0.096)
    game = board.game
    picture = draw_lock(game.zones, 0, 0.096 / 1.8, 0.24, 0.416)
    assert board.picture.tobytes() == render(Scene(picture)).tobytes()
    assert board.sign == ["Pin 1 of 5"]


def test_a_miss_drops_a_pin_rolls_two_zones_and_blocks_for_400_ms():
    board, chance = started(), Random(4711)
    rolls = [chance.random() for _ in range(7)]
    before = list(board.game.zones)
    pick_after(board, 0.22, 0.38, 0.1)
    dropped, missed = 1 + int(rolls[5] * 4), 1 + int(rolls[6] * 5)
    rolled = [range(dropped, dropped + 4), range(missed, missed + 3)]
    assert board.game.zones == [before[0], *rolled, *before[3:]]
    pick_after(board, 0.4 - NANOSECOND)
    assert (board.sign, board.lamps) == (["Pin 2 of 5"], [])
    assert board.sounds == [Cue.START, Cue.HIT, Cue.HIT, Cue.MISS]
    board.wait(NANOSECOND)
    assert board.lamps


def test_two_fingers_in_one_slap_are_one_pick():
    board = started()
    pick_after(board, 0.079, 0.141, 0.079)
    assert board.sounds == [Cue.START, Cue.HIT]
    pick_after(board, 0.001)
    assert board.sounds[-1] is Cue.MISS


def test_the_time_is_kept_to_the_millisecond():
    board = started()
    pick_after(board, *CRACK[:-1], 0.9314)
    assert (board.scores, board.sign) == ([2.921], ["Cracked! 2.92 s", "Best: Player 2.92 s"])
    board.wait(0.799)
    board.tap(START)
    assert (board.phase, len(board.lamps)) == ("Cracked", 9)
    board.wait(0.001)
    assert board.lamps == []
    board.tap(START)
    assert board.phase == "Picking"


def test_it_gives_up_a_minute_after_the_last_pick():
    board = started()
    pick_after(board, 0.221)
    board.wait(60 - NANOSECOND)
    assert board.phase == "Picking"
    board.wait(NANOSECOND)
    assert (board.phase, board.scores) == ("Ready", [])
    assert board.game.view().sign.lines[0] == "Press start"


def test_on_the_big_board_it_plays_in_the_top_left():
    board = started(grid=4)
    assert board.lamps == [5, 6, 7, 9, 10, 11]
    board.wait(0.22)
    board.tap(4, 16)
    assert board.sign == ["Pin 1 of 5"]
    board.tap(11)
    assert board.sign == ["Pin 2 of 5"]


def test_the_bot_cracks_it_and_misses_less_on_easy():
    def total(difficulty):
        boards = [
            Playtest("lock", seed=n, settings={"arcade.difficulty": difficulty}) for n in range(12)
        ]
        for seed, board in enumerate(boards):
            play_out(board, picker, seed)
        assert all(board.scores for board in boards)
        return sum(board.sounds.count(Cue.MISS) for board in boards)

    assert total("easy") < total("normal")


@pytest.mark.parametrize("zones", [[7], [1] * 9])
def test_a_lock_has_as_many_pins_as_its_lists(zones):
    board = Playtest("lock", settings={"lock.zones": zones, "lock.cell_ms": [50] * len(zones)})
    board.tap(START)
    assert board.sign == [f"Pin 1 of {len(zones)}"]


@pytest.mark.parametrize("zones", [[], [1] * 10, [0], [8], [1.0], "12", 3])
def test_a_list_that_makes_no_lock_is_refused(zones):
    with pytest.raises(InputError, match=r"must list 1 to 9 whole numbers, each from 1 to 7\.$"):
        Playtest("lock", settings={"lock.zones": zones})


def test_lists_of_unlike_lengths_are_refused():
    cure = r"zones has 1 pins, and cell_ms has 5\. Give both lists one number for each pin\.$"
    with pytest.raises(InputError, match=cure):
        Playtest("lock", settings={"lock.zones": [3]})
