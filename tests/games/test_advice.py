"""The manual's advice to an organiser, tried as it is printed."""

from tests.support.manual import settings_in_the_manual, settings_in_the_row
from tests.support.playing import Playtest, play
from tests.support.rig import Rig
from whackalight import START


def test_the_tiers_give_one_prize():
    board = play(Playtest(settings=settings_in_the_manual("teddy")), 40)
    assert board.scene.ending.rewards == ("You win a teddy!",)


def played_for_two_minutes(settings, reaction):
    """Return the board after a player who always takes this long to reach the light."""
    board = Playtest("whack", settings=settings)
    board.tap(START)
    while board.phase != "Over" and board.now < 120:
        if board.phase == "Lit":
            (light,) = board.lamps
            board.wait(reaction)
            board.tap(light)
        board.wait(0.02)
    return board


def test_slow_hands_can_play_on():
    settings = settings_in_the_row("Slow hands") | {"contacts.release_ms": 0}
    assert played_for_two_minutes({}, 1.8).scores == [0]
    assert played_for_two_minutes(settings, 1.8).game.lives == 5


def test_a_trembling_press_counts_once():
    for settings, misses in (({}, 1), (settings_in_the_row("Slow hands"), 0)):
        with Rig(settings | {"whack.gap": 1}).running() as rig:
            rig.tap(START)
            rig.until(lambda: rig.lamps)
            lives = rig.daemon.core.game.lives
            rig.tap(*rig.lamps * 3)
            assert lives - rig.daemon.core.game.lives == misses


def test_one_hand_has_time_to_reach_across():
    assert played_for_two_minutes({}, 0.8).scores == [20]
    assert played_for_two_minutes(settings_in_the_row("One hand"), 0.8).game.lives == 3


def test_a_very_steady_player_is_out_within_a_minute():
    assert played_for_two_minutes({}, 0.25).phase != "Over"
    assert played_for_two_minutes(settings_in_the_row("A queue"), 0.25).now < 60


def test_a_child_who_is_upset_by_flashes_sees_none():
    for settings, lit in (({}, 9), (settings_in_the_row("A child"), 0)):
        board = Playtest("whack", settings=settings)
        board.tap(START)
        while board.phase != "Flash":
            board.wait(0.05)
        assert len(board.lamps) == lit
