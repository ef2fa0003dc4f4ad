"""What the board needs of its pins, I2C bus and buzzer. The simulator supplies its own."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol


class Pin(Protocol):
    """What the board uses of a gpiozero pin. A state is the line's level, and True is high."""

    state: bool
    when_changed: Callable[[float, int], None] | None

    def output_with_state(self, state: bool) -> None: ...
    def input_with_pull(self, pull: Literal["up", "down", "floating"]) -> None: ...
    def close(self) -> None: ...


class PinFactory(Protocol):
    """One GPIO chip. Its ticks are the clock that its edges are stamped with."""

    def pin(self, line: int, /) -> Pin: ...
    def reserve_pins(self, requester: object, /, *lines: int) -> None: ...
    def release_pins(self, reserver: object, /, *lines: int) -> None: ...
    def ticks(self) -> float: ...
    def ticks_diff(self, later: float, earlier: float) -> float: ...
    def close(self) -> None: ...


class Bus(Protocol):
    """luma's serial interface."""

    def command(self, *commands: int) -> None: ...
    def data(self, data: Sequence[int]) -> None: ...
    def cleanup(self) -> None: ...


class Speaker(Protocol):
    def tone(self, hertz: int) -> None:
        """Sound a square wave until told otherwise. 0 is silence."""


class Hardware(NamedTuple):
    """`lamp_chip` is an expander, or else the header again. A part that is missing is None.

    `owner_of` says who holds a busy line. `note_output` records a line for quick_off.py.
    """

    header: PinFactory
    lamp_chip: PinFactory
    open_bus: Callable[[], Bus] | None
    speaker: Speaker | None
    power_off: Callable[[], None] | None = None
    owner_of: Callable[[PinFactory, int], str | None] = lambda factory, line: None
    note_output: Callable[[PinFactory, int, bool], None] = lambda factory, line, off: None
