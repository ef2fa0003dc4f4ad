"""gpiozero's mock pins, with switches on them and a clock that a test can own."""

from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin, MockPWMPin, PinState


class WiredPin(MockPWMPin):
    _state: float
    _late_by = 0.0

    def __init__(self, factory: "WiredFactory", info: Any) -> None:
        super().__init__(factory, info)
        factory.by_line[self._number] = self

    def clear_states(self) -> None:
        super().clear_states()
        self._last_change: float = self.factory.ticks()

    def _change_state(self, value: float) -> bool:
        """MockPin would read the real clock here, and keep every change for ever."""
        if self._state == value:
            return False
        self._state = bool(value) if self._frequency is None else value
        before, self._last_change = self._last_change, self.factory.ticks() - self._late_by
        if self.factory.keeps_states:
            self.states.append(PinState(self._last_change - before, self._state))
        return True

    def close(self) -> None:
        """A pin with PWM goes low as it closes, which would blip an active-low output on."""
        (MockPin if self._frequency is None else MockPWMPin).close(self)

    def _call_when_changed(self) -> None:
        """The loop may mute a line while its edge is on its way. gpiozero would raise on that."""
        listener = self._when_changed
        if callback := listener and listener():
            callback(self._last_change, self._state)

    def output_with_state(self, state: bool) -> None:
        """Set the level before the direction, as real pins do, so that no lamp blips on."""
        if self._function == "input":
            self._change_state(state)
        super().output_with_state(state)

    def _set_pull(self, value: str) -> None:
        self._pull = value
        self.settle()

    def settle(self, late_by: float = 0) -> None:
        """Bring an input to the level of its closed switch, or else to that of any pull."""
        if self._function == "input":
            pulled = self._state if self._pull == "floating" else self._pull == "up"
            high = self.factory.shorted.get(self._number, pulled)
            self._late_by = late_by
            (self.drive_high if high else self.drive_low)()
            self._late_by = 0


class WiredFactory(MockFactory):
    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__(pin_class=WiredPin)
        self.ticks = clock
        self.keeps_states = False  # A test wants each pin's history, but it grows without end.
        self.by_line: dict[int, WiredPin] = {}
        self.shorted: dict[int, bool] = {}

    def switch(self, line: int, level: bool | None, late_by: float = 0) -> None:
        """Join a line to a level, or with None leave it to its pull.

        The edge is dated `late_by` seconds ago, as the kernel's is when a program is slow to look.
        """
        if level is None:
            self.shorted.pop(line, None)
        else:
            self.shorted[line] = level
        if pin := self.by_line.get(line):
            pin.settle(late_by)

    def is_watched(self, line: int) -> bool:
        return line in self.by_line and self.by_line[line].when_changed is not None

    def driven(self, line: int) -> bool | None:
        pin = self.by_line.get(line)
        return bool(pin.state) if pin and pin.function == "output" else None
