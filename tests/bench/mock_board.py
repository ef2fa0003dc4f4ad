"""How fast a user's test on mock pins runs."""

from time import process_time

from whackalight import START
from whackalight.testing import MockBoard


def seconds_played_in_a_second(duration):
    """A player hits each light after 0.3 s, and starts again whenever a game ends."""
    began = process_time()
    with MockBoard("whack", seed=4711) as board:
        while board.now < duration:
            board.until(lambda: board.phase in ("Ready", "Lit", "Over"))
            board.wait(0.3)
            board.tap(*board.lamps if board.phase == "Lit" else [START])
    return board.now / (process_time() - began)
