"""The three games that draw pictures, played by their bots, as the TV hears of them."""

from contextlib import suppress

from tests.support.bots import play_out
from tests.support.playing import Playtest
from whackalight import seconds
from whackalight_sim.bots import bot_for

GAMES = ("lock", "sjoelen", "sandbox")


class OutOfFilmError(Exception):
    """This stops a bot in the middle of its game."""


class FilmedPlaytest(Playtest):
    """Keeps the time in seconds and the scene, after every step."""

    def __init__(self, *game, most, **options):
        super().__init__(*game, **options)
        self.frames, self._most = [], most

    def wait(self, duration):
        end = self._now + seconds(duration)
        while duration and self._core.due and self._core.due <= end:
            self._core.step(end)
            self.frames.append((self._core.now / seconds(1), self.scene))
            if len(self.frames) == self._most:
                raise OutOfFilmError
        super().wait(duration)


def frames_of(game, most=2000, **options):
    board = FilmedPlaytest(game, most=most, **options)
    with suppress(OutOfFilmError):
        play_out(board, bot_for(game))
    return [(time, scene) for time, scene in board.frames if scene.stage == "playing"]
