from itertools import pairwise
from random import Random

import pytest

from tests.games.sandbox.skill import measure
from tests.support.bots import idler, play_out, sinker
from tests.support.playing import Playtest
from whackalight import MILLISECOND, SECOND, START, Cue, Grid
from whackalight.api.game import Setup, agenda_of
from whackalight.games.sandbox import SandboxBattle
from whackalight.games.sandbox.arena import PIXEL
from whackalight.games.sandbox.game import Rules
from whackalight.games.sandbox.sand import area
from whackalight_sim.bots.sandbox import hunter

OUTER = [1, 2, 3, 4, 6, 7, 8, 9]
FOUR = {"grid": 4, "sandbox.players": 4}


def take_sounds(game):
    agenda = agenda_of(game)
    sounds, agenda.sounds = agenda.sounds, []
    return sounds


def started(settings=None, **options):
    board = Playtest("sandbox", settings={"sandbox.briefing": False, **(settings or {})}, **options)
    board.tap(START)
    return board


def bare(seed=1, **rules):
    game = SandboxBattle(Setup("Ann", seed, Rules(briefing=False, **rules), Grid(3)))
    game.start()
    return game


def test_a_game_is_1800_steps_in_exactly_sixty_seconds():
    board = started()
    board.tap(5)
    board.wait(59.999999999)
    assert (board.phase, board.game.arena.steps) == ("Battling", 1799)
    board.wait(1e-9)
    assert (board.phase, board.game.arena.steps) == ("Over", 1800)
    assert board.scores == [board.game.humans[0].grains]


@pytest.mark.parametrize("buttons", [[6], [6, 3, 9], [6, 2, 8, 5, START]])
def test_a_box_steps_once_however_many_of_its_buttons_are_held(buttons):
    board = started()
    for button in buttons:
        board.press(button)
    board.wait(0.1)
    box = board.game.humans[0]
    assert (box.x.speed, box.x.place, box.y.speed) == (240, 4 * PIXEL + 80 + 160 + 240, 0)


def test_a_tap_between_two_steps_pushes_for_one():
    board = started()
    board.tap(6)
    board.wait(0.07)
    assert board.game.humans[0].x.speed == 80 - 20


def test_a_long_hold_is_no_jam():
    board = started()
    board.press(8)
    board.wait(15)
    assert 8 in board.game.usable
    assert board.game.humans[0].on_spikes


def test_lamps_are_lit_where_usable_and_dark_while_held():
    board = started()
    assert board.lamps == OUTER
    board.press(4)
    board.wait(1)
    assert board.lamps == [1, 2, 3, 6, 7, 8, 9]
    board.release(4)
    assert board.lamps == OUTER


def test_a_jammed_or_left_out_button_is_dark_and_does_not_steer():
    board = started({"arcade.left_out": [6]}, jammed=[2])
    board.press(6)
    board.wait(1)
    assert board.lamps == [1, 3, 4, 7, 8, 9]
    assert board.game.humans[0].x.speed == board.game.humans[0].y.speed == 0


@pytest.mark.parametrize("beat", [0.013, 0.05, 0.11, 0.16, 0.19])
def test_drumming_on_every_button_never_flashes_over_three_times_a_second(beat):
    board, blackouts = started({"sandbox.seconds": 5}), []
    for turn in range(round(5 / beat)):
        lit = board.lamps
        for button in OUTER:
            (board.release if turn % 2 else board.press)(button)
        if lit and not board.lamps:
            blackouts.append(board.now)
        board.wait(beat)
    assert len(blackouts) > 5
    assert all(later - earlier > 1 / 3 for earlier, later in pairwise(blackouts))


def test_the_slicing_of_time_changes_nothing():
    def play(slices):
        game, hands, held, seen = bare(seconds=20), Random(2), set(), []
        while not game.over:
            until = game.time + hands.randrange(400 * MILLISECOND)
            while game.time < until:
                delta = min(slices(game), until - game.time)
                game.time += delta
                game.advance(delta)
                if game.over:
                    break
            button = hands.choice(OUTER)
            held ^= {button}
            (game.press if button in held else game.release)(button)
            seen.append((game.view(), take_sounds(game), agenda_of(game).outcome))
        return seen

    ragged = Random(3)
    exact = play(SandboxBattle.next_wake)
    assert play(lambda game: SECOND) == exact
    assert play(lambda game: ragged.randint(1, 9 * MILLISECOND)) == exact


def test_a_seed_fixes_the_game_on_every_machine():
    board = started(seed=4711)
    board.press(9)
    board.wait(0.4)
    board.release(9)
    board.wait(60)
    assert board.hints[-1] == "C 115, You 77, D 34, W 14"


def test_the_words_change_only_every_ten_seconds():
    board, said = started(), []
    while board.phase == "Battling":
        if board.sign not in said:
            said.append(board.sign)
        board.wait(0.1)
    assert [lines[0] for lines in said] == [f"{left} s left" for left in range(60, 0, -10)]


def test_a_view_stays_as_it_was_handed_out():
    game = bare()
    picture = game.view().sign
    before = hash(picture)
    for _ in range(90):
        game.step()
    assert hash(picture) == before
    assert game.view().sign != picture


@pytest.mark.parametrize(
    ("settings", "rows", "headline", "score"),
    [
        ({}, [5, 4, 3, 2], "You win! Player scored 70", 70),
        ({}, [1, 2, 9, 3], "Wanderer wins! Player scored 14", 14),
        ({}, [3, 3, 1, 1], "A draw! Player scored 42", 42),
        ({"sandbox.players": 2}, [1, 2, 9, 3], "Chaser wins! Player scored 28", 28),
        (FOUR, [1, 2, 4, 3], "Player 3 wins! Player scored 56", 56),
    ],
)
def test_the_winner_is_named_and_only_the_best_human_scores(settings, rows, headline, score):
    board = started(settings | {"sandbox.seconds": 5, "sandbox.pour": 10})
    board.tap(5 if len(board.game.grid.cells) == 9 else 1)
    board.wait(4.99)
    for place, (box, height) in enumerate(zip(board.game.arena.boxes, rows, strict=True)):
        box.x.place, box.y.place = 20 * place * PIXEL, 20 * PIXEL
        box.sand = area(1, 15 - height, 15, 15)
    board.wait(0.01)
    assert (board.sign[0], board.scores, board.lamps) == (headline, [score], [])


def test_only_a_players_box_has_a_solid_wall():
    board = started()
    picture = board.picture
    for box in board.game.arena.boxes:
        top = [picture.getpixel((box.x.pixel + x, box.y.pixel)) for x in range(16)]
        assert all(top) == (box.name == "You")


def test_the_players_wall_is_whole_whatever_lies_behind_it():
    board = started({"sandbox.pour": 600})
    board.wait(3.5)
    for _ in range(100):
        board.wait(0.3)
        picture, box = board.picture, board.game.humans[0]
        wall = [(x, y) for x in range(16) for y in range(16) if {x, y} & {0, 15}]
        assert all(picture.getpixel((box.x.pixel + x, box.y.pixel + y)) for x, y in wall)


def test_sounds_are_at_least_a_second_apart():
    game, hands, heard = bare(pour=300), Random(1), {}
    while not game.over:
        if game.arena.steps % 25 == 0:
            for button in OUTER:
                game.release(button)
            game.press(hands.choice(OUTER))
        game.step()
        for cue in take_sounds(game):
            heard[game.arena.steps] = cue
    assert set(heard.values()) == {Cue.HIT, Cue.MISS, Cue.KNOCK, Cue.NEW_ROUND}
    assert heard[1500] is Cue.NEW_ROUND
    assert min(later - earlier for earlier, later in pairwise([*heard, 1800])) >= 30


def test_the_easy_level_slows_the_bots_and_steadies_the_player():
    you, bot, *_ = started({"arcade.difficulty": "easy"}).game.arena.boxes
    assert bot.handling.top_speed < Rules().bot_speed
    assert you.handling.friction > Rules().friction


def test_four_players_play_a_whole_game_on_the_big_board():
    board = Playtest("sandbox", settings=FOUR)
    play_out(board, hunter)
    assert all(box.y.pixel > 30 for box in board.game.humans)
    assert board.scores == [max(box.grains for box in board.game.humans)]


def test_hunting_from_below_beats_idling_and_holding_down():
    hunting = measure(hunter, 6)
    for bot in (idler, sinker):
        lazy = measure(bot, 6)
        assert hunting.wins > lazy.wins
        assert hunting.mean_grains > lazy.mean_grains
