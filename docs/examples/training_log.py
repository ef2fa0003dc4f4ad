"""Adds a row to reactions.csv for each reaction: the date, the game and the milliseconds."""

import csv
from datetime import datetime
from pathlib import Path
from signal import pause

from whackalight.board import Board


def log(event):
    when = datetime.now().isoformat(" ", "seconds")
    with Path("reactions.csv").open("a", newline="") as file:
        csv.writer(file).writerows([when, event["game"], ms] for ms in event["reactions_ms"])


with Board() as board:
    board.when_finished = log
    pause()
