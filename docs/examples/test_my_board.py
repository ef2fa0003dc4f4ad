"""Checks a board at its pins, with no Pi. Run it with: pytest test_my_board.py"""

from whackalight import START
from whackalight.testing import MockBoard

RELAY = {"game": "whack", "score": 1, "pin": 7, "active_low": True, "seconds": 3}


def test_the_first_light_is_on_gpio27():
    with MockBoard("whack", seed=4711) as board:
        board.tap(START)
        board.until(lambda: board.lamps == [2])
        assert board.pin(27).state


def test_my_wiring_map_swaps_two_lamps():
    lamps = [27, 17, 22, 23, 24, 25, 16, 26, 20]
    with MockBoard("whack", seed=4711, settings={"pins.lamps": lamps}) as board:
        board.tap(START)
        board.until(lambda: board.lamps == [2])
        assert board.pin(17).state


def test_a_bouncing_switch_is_one_press():
    with MockBoard("whack", seed=4711) as board:
        board.tap(START)
        board.until(lambda: board.lamps == [2])
        for _ in range(5):
            board.pin(18).drive_low()  # Button 2 closes,
            board.wait(0.003)
            board.pin(18).drive_high()  # and bounces open.
            board.wait(0.003)
        assert board.sign == ["Round 1", "Score 1  Lives 3"]


def test_a_prize_closes_the_relay_for_three_seconds():
    with MockBoard("whack", seed=4711, settings={"rewards": [RELAY]}) as board:
        board.tap(START)
        board.until(lambda: board.lamps == [2])
        board.tap(2)
        board.until(lambda: not board.pin(7).state)  # Low is on.
        board.wait(2.9)
        assert not board.pin(7).state
        board.wait(0.2)
        assert board.pin(7).state
