"""The three ways to build one pin map."""

from typing import NamedTuple

from board.drawings.sheet import MINUS, Leg


class Driver(NamedTuple):
    """Each side has a leg for every channel, and then one for the lamp supply."""

    name: str
    inputs: tuple[Leg, ...]
    outputs: tuple[Leg, ...]
    milliamps: int  # Each lit channel takes this from the lamp supply.

    @property
    def channels(self) -> int:
        return len(self.inputs) - 1


class Build(NamedTuple):
    lamps: str
    notes: tuple[str, ...]
    driver: Driver | None = None
    pi: str = "Raspberry Pi"


LEDS = Build(
    "bare LEDs", ("An LED's long leg is its +, and goes on the wide side of the triangle.",)
)

ULN2803A = Driver(
    "ULN2803A no.",
    (*(Leg(f"IN{n}", n) for n in range(1, 9)), Leg("GND", 9)),
    (*(Leg(f"OUT{n}", 19 - n) for n in range(1, 9)), Leg("COM", 10)),
    milliamps=20,
)

ARCADE = Build(
    "lit arcade buttons",
    (
        "Never let the red wire reach a switch. The chips' COM is not the switches' COM.",
        "Each lamp needs its built-in resistor. A TBD62083A has the same pins as a ULN2803A.",
    ),
    ULN2803A,
)

NO_SOLDER = Build(
    "lit arcade buttons and no solder",
    (
        "Never let the red wire reach a switch, an IN pin or the breakout.",
        "A to D are the first four pins of a board's white socket. Its fifth is +: leave it bare.",
        "Each lamp needs its built-in resistor.",
    ),
    Driver(
        "ULN2003 board",
        (*(Leg(f"IN{n}") for n in range(1, 5)), Leg(MINUS)),
        (*map(Leg, "ABCD"), Leg("+")),
        milliamps=40,  # The board has a light of its own beside each lamp.
    ),
    pi="Breakout on the Pi",
)
