"""Reads the buttons' lines, to catch edges that are late or lost, and mutes the noisy lines.

The contact filter sees only edges. A spike whose second edge is late would pass for a press, and a
lost release would leave a button held for good. A noisy line can make thousands of edges a second,
so after each edge its detection is switched off for a second. That still shows when it is quiet.
"""

from whackalight.api.timers import MILLISECOND, SECOND, earliest
from whackalight.arcade.buttons.edges import Edge
from whackalight.arcade.core import Core
from whackalight.hardware.pin_bank import PinBank

EDGE_TIMEOUT = 5 * MILLISECOND  # An edge that is this much later than the one before it is lost.
REREAD_HELD = 50 * MILLISECOND  # A held button's line is read this often.
REREAD_IGNORED = 10 * SECOND  # A stuck or noisy line may be closed all day, so it is read less.
MUTE_FOR = SECOND


class LineWatch:
    def __init__(self, core: Core, pins: PinBank) -> None:
        self._core, self._pins = core, pins
        self._open_since: dict[int, int] = {}
        self._patience = EDGE_TIMEOUT  # A line that has read open for this long has lost its edge.
        self.muted_until: dict[int, int] = {}
        # This is true while a line reads open, though the filter is about to confirm its press.
        # The loop then holds the core back, until the second edge arrives or is given up for lost.
        self.press_in_doubt = False
        self.due: int | None = 0  # This is when the lines must next be read.

    def on_edge(self, button: int, made_at: int, now: int) -> None:
        self._patience = now - made_at + EDGE_TIMEOUT
        self._open_since.pop(button, None)
        reread = now if self.press_in_doubt else now + REREAD_HELD
        self.due = reread if self.due is None else min(self.due, reread)
        if button not in self.muted_until and self._core.contacts.is_noisy(button):
            self._pins.listen(button, False)
            self.muted_until[button] = now + MUTE_FOR

    def missed_edges(self, now: int) -> list[Edge]:
        """Return the edges that the filter should have had by now, and has not."""
        return [*(self._unmute(now) if self.muted_until else ()), *self._lost_releases(now)]

    def _unmute(self, now: int) -> list[Edge]:
        """A line may have changed while it was muted, so its level is reported as an edge."""
        unmuted = [button for button, until in self.muted_until.items() if now >= until]
        for button in unmuted:
            del self.muted_until[button]
            self._pins.listen(button, True)
        return [Edge(now, button, self._pins.is_closed(button)) for button in unmuted]

    def _lost_releases(self, now: int) -> list[Edge]:
        lost, closed = [], self._core.contacts.closed()
        looks_open = [button for button in closed if not self._pins.is_closed(button)]
        self._open_since = {button: self._open_since.get(button, now) for button in looks_open}
        self.press_in_doubt = False
        for button, since in list(self._open_since.items()):
            line = closed[button]
            if now - since >= self._patience:
                lost.append(Edge(line.last_edge if line.undecided else since, button, False))
                del self._open_since[button]
            elif line.undecided:
                self.press_in_doubt = True
        return lost

    def plan(self, now: int) -> None:
        self.due = earliest(self._next_reading(now), *self.muted_until.values())

    def _next_reading(self, now: int) -> int | None:
        if self._open_since:
            return min(self._open_since.values()) + self._patience
        closed = self._core.contacts.closed()
        if not closed:
            return None
        return now + (REREAD_IGNORED if all(map(self._core.is_out, closed)) else REREAD_HELD)
