"""Puts presses and the screen's deadlines in the order in which they happened.

A press is confirmed a little after its first edge, so anything later has to wait while the filter
decides. Time then moves from one event to the next, and never to "now". That is why it cannot
matter how often the core is run, or how late.
"""

from bisect import insort
from operator import attrgetter

from whackalight.api.timers import MILLISECOND, earliest
from whackalight.arcade.buttons.debounce import ContactFilter
from whackalight.arcade.buttons.edges import Input

# An event waits this long for a bouncing contact, on top of the filter's own press time.
WAIT_FOR_BOUNCE = 9 * MILLISECOND


class Sequencer:
    """`due` is when the next thing may happen. Call `plan` after an edge and after each event."""

    def __init__(self, contacts: ContactFilter) -> None:
        self._contacts = contacts
        self._confirmed: list[Input] = []
        self.deadline: int | None = None  # This is when the screen next wants to run.
        self.due: int | None = None

    def add(self, happening: Input) -> None:
        """Queue an input that is past the contact filter."""
        insort(self._confirmed, happening, key=attrgetter("time"))

    def plan(self) -> None:
        contacts, confirmed = self._contacts, self._confirmed
        self.due = earliest(self.deadline, confirmed[0].time) if confirmed else self.deadline
        if contacts.due is not None:
            undecided = contacts.undecided_since
            if self.due is not None and undecided is not None and undecided < self.due:
                self.due += contacts.press_time + WAIT_FOR_BOUNCE
            self.due = contacts.due if self.due is None else min(self.due, contacts.due)

    def take_next(self, now: int) -> Input | int | None:
        """Return the next input or the deadline, if it may run by `now`. A deadline wins a tie."""
        while self.due is not None and self.due <= now:
            if self.due == self._contacts.due:
                if happening := self._contacts.settle():
                    self.add(happening)
                self.plan()
            elif self._confirmed and (
                self.deadline is None or self._confirmed[0].time < self.deadline
            ):
                return self._confirmed.pop(0)
            else:
                return self.deadline
        return None
