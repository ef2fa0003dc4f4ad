"""Picking the lock opens a box. The game master presses for a hint, and holds to reset."""

from signal import pause

from gpiozero import Button

from whackalight.board import Board

SETTINGS = {
    "lock": {"zones": [1, 1, 1, 1, 1], "cell_ms": [320, 310, 300, 290, 280]},
    "rewards": [{"game": "lock", "score": 15, "message": "Open!", "pin": 7, "active_low": True}],
}


def stay_solved(event):
    if event["rewards"]:  # The lock was picked within 15 seconds.
        board.suspend("The box is open!")


with Board("lock", settings=SETTINGS) as board, Button(8, hold_time=3) as master:
    board.when_finished = stay_solved
    master.when_pressed = lambda: board.say("Press while the marker is in the zone")
    master.when_held = board.resume
    pause()
