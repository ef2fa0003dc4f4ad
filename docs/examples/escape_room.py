"""Picking the lock opens a box. The game master presses for a hint, and holds to reset."""

from signal import pause

from gpiozero import Button

from whackalight.board import Board

BOX = {"game": "lock", "pin": 7, "active_low": True}


def stay_solved(event):
    if event["rank"]:  # A game that was given up has no rank.
        board.suspend("The box is open!")


with Board("lock", settings={"rewards": [BOX]}) as board, Button(8, hold_time=3) as master:
    board.when_finished = stay_solved
    master.when_pressed = lambda: board.say("Press while the marker is in the zone")
    master.when_held = board.resume
    pause()
