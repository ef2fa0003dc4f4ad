"""The contact filter debounces the buttons: it turns raw edges into presses and releases.

A press counts once the contact has stayed closed for `press` and is dated from the first edge of
its burst, so neither bounce nor the wait costs the player any time. A release counts, and is
dated, once the contact has stayed open for `release`. A line that its NoiseMeter finds noisy makes
neither until it has been quiet. With both times at zero the filter is off, and every edge counts.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from whackalight.api.timers import SECOND
from whackalight.arcade.buttons.edges import Edge, Input, Noise
from whackalight.arcade.buttons.noise import BURST_GAP, LONGEST_BURST, NoiseMeter

JAM_RELEASE = 2 * SECOND  # A jammed line that opens for less than this has not been freed.


class ClosedLine(NamedTuple):
    """A line that is closed. It is `undecided` while its press is still being confirmed."""

    undecided: bool
    last_edge: int


class Contact:
    """One switch. `closed` follows its raw edges, and `pressed` is what the filter has decided."""

    def __init__(self, closed: bool, meter: NoiseMeter) -> None:
        self.closed = closed
        self.pressed = closed
        self.first_edge = self.last_edge = -BURST_GAP
        self.meter = meter
        self.quiet_needed: int | None = None  # While the line is noisy, it must rest this long.

    @property
    def undecided(self) -> bool:
        return not self.pressed and self.quiet_needed is None


class ContactFilter:
    """`on_bounce` is told a button, and how long its present burst of edges has lasted."""

    def __init__(
        self,
        press: int,
        release: int,
        closed_at_start: Iterable[int],
        on_bounce: Callable[[int, int], None],
    ) -> None:
        self.press_time, self._release = press, release
        self._is_on = bool(press or release)
        self._contacts = {button: Contact(True, NoiseMeter(release)) for button in closed_at_start}
        self._deadlines: dict[int, int] = {}
        self._on_bounce = on_bounce
        self.due: int | None = None  # This is when there is next something to `settle`.

    def edge(self, edge: Edge, jammed: bool = False) -> None:
        """Take an edge. Whatever was `due` by its time must have been settled first."""
        time, button, closed = edge.time, edge.button, edge.closed
        if button not in self._contacts:
            self._contacts[button] = Contact(False, NoiseMeter(self._release))
        contact = self._contacts[button]
        watches_for_noise = contact.quiet_needed is None and self._is_on
        if watches_for_noise:
            contact.meter.count_edge(time)
        if closed == contact.closed and not contact.meter.is_noise:
            return
        if time - contact.last_edge >= BURST_GAP:
            contact.first_edge = time
        contact.closed, contact.last_edge = closed, time
        if watches_for_noise:
            contact.meter.edge(time, closed, contact.pressed)
        self._on_bounce(button, time - contact.first_edge)

        wait = self._wait_for(contact, jammed)
        if wait is None:
            self._deadlines.pop(button, None)
        else:
            self._deadlines[button] = time + wait
        self.due = min(self._deadlines.values(), default=None)

    def _wait_for(self, contact: Contact, jammed: bool) -> int | None:
        """Return how long the contact must stay as it is before there is something to decide."""
        if contact.meter.is_noise:
            return 0
        if contact.closed:
            return self.press_time if contact.undecided else None
        if contact.pressed:
            return JAM_RELEASE if jammed and self._is_on else self._release
        return contact.quiet_needed or BURST_GAP

    def settle(self) -> Input | None:
        """Decide the contact that is `due`. None means that it was only a spike."""
        button = min(self._deadlines, key=self._deadlines.__getitem__)
        happening = self._decide(button, self._deadlines.pop(button))
        self.due = min(self._deadlines.values(), default=None)
        return happening

    def _decide(self, button: int, time: int) -> Input | None:
        contact = self._contacts[button]
        if contact.quiet_needed is not None:
            contact.quiet_needed = None
            return Noise(time, button, noisy=False)
        if contact.pressed and not contact.closed and self._is_on:
            contact.meter.released()
        if contact.meter.is_noise:
            contact.pressed, contact.quiet_needed = False, contact.meter.begin_quiet()
            if not contact.closed:
                self._deadlines[button] = time + contact.quiet_needed
            return Noise(time, button, noisy=True)
        if contact.closed == contact.pressed:
            return None
        contact.pressed = contact.closed
        if contact.pressed:
            # A press is dated from its first edge, but no switch bounces for over LONGEST_BURST.
            time = max(contact.first_edge, time - self.press_time - LONGEST_BURST)
        else:
            # The next edge starts a new burst, so that its press is not dated before this release.
            contact.last_edge = time - BURST_GAP
        return Edge(time, button, contact.pressed, contact.meter.is_doubtful)

    def is_noisy(self, button: int) -> bool:
        return button in self._contacts and self._contacts[button].quiet_needed is not None

    def closed(self) -> dict[int, ClosedLine]:
        return {
            button: ClosedLine(contact.undecided, contact.last_edge)
            for button, contact in self._contacts.items()
            if contact.closed
        }

    @property
    def undecided_since(self) -> int | None:
        """The earliest date that a press still being confirmed could get."""
        contacts = [self._contacts[button] for button in self._deadlines]
        return min([each.first_edge for each in contacts if each.undecided], default=None)
