"""A Playtest with the real contact filter, on which one line opens and closes by itself."""

from itertools import cycle

from tests.support.playing import Playtest
from whackalight import seconds

FILTER_ON = {"contacts.press_ms": 1, "contacts.release_ms": 20}


class NoisyBoard(Playtest):
    """`rhythm` has the seconds that the line spends open, closed, open and so on round."""

    def __init__(self, line=None, rhythm=(), game=None, settings=None, **more):
        super().__init__(game, settings=FILTER_ON | (settings or {}), **more)
        self.line, self._spells, self._hissing, self._pushed = line, cycle(rhythm), False, False
        self._next = seconds(next(self._spells)) if rhythm else None

    def mend(self):
        self._next, self._hissing = None, False
        super().release(self.line)

    def press(self, button):
        self._pushed |= button == self.line
        super().press(button)

    def release(self, button):
        self._pushed &= button != self.line
        if button != self.line or not self._hissing:
            super().release(button)

    def tap(self, *buttons):
        for button in buttons:
            self.press(button)
            self.wait(0.06)
            self.release(button)
            self.wait(0.12)

    def wait(self, duration):
        end = self._now + seconds(duration)
        while duration and self._next is not None and self._next <= end:
            super().wait(max(0, self._next - self._now) / seconds(1))
            self._hissing = not self._hissing
            (super().press if self._hissing or self._pushed else super().release)(self.line)
            self._next += seconds(next(self._spells))
        super().wait(max(0, end - self._now) / seconds(1))

    @property
    def out(self):
        """The buttons that the board has stopped believing."""
        return set(filter(self._core.is_out, range(17)))

    @property
    def noisy(self):
        return set(filter(self._core.contacts.is_noisy, range(17)))

    @property
    def playing(self):
        return self._core.game is not None
