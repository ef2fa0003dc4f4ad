"""The virtual board: mock pins and a virtual sign, which the real daemon drives.

A view or a bot presses its buttons and reads its lamps.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from threading import Lock
from time import perf_counter

from whackalight.api.timers import SECOND, earliest
from whackalight.hardware.ports import Hardware
from whackalight.hardware.reward_pins import off_levels
from whackalight.settings.model import Settings
from whackalight_sim.mock_pins import WiredFactory
from whackalight_sim.oled import model_of
from whackalight_sim.wiring import RHYTHMS, NoisyContact, Wiring

# These are in seconds. A key can go down and up faster than a finger, and the board's debounce
# would take that for noise. So presses, and the rests between them, are stretched.
SHORTEST_PRESS = 0.02
SHORTEST_REST = 0.03
TAP = 0.05
BOUNCE_STEP, BOUNCE_EDGES = 0.002, 9  # These shape the fault `bouncy`.
LOOSE_CYCLE, LOOSE_FOR = 12.0, 3.0  # With `loose-oled`, the sign loses power for part of a cycle.


class VirtualSpeaker:
    def __init__(self) -> None:
        self.hertz = 0
        self.listener: Callable[[int], None] | None = None

    def tone(self, hertz: int) -> None:
        self.hertz = hertz
        if self.listener:
            self.listener(hertz)


class VirtualBoard:
    """Any thread may press and look. `run_due` must be one of the loop's hooks."""

    def __init__(
        self,
        settings: Settings,
        wiring: Wiring | None = None,
        clock: Callable[[], float] = perf_counter,  # monotonic() moves in 16 ms steps on Windows.
    ) -> None:
        self.grid, self._pins, self._clock = settings.grid, settings.pins, clock
        self.wiring = wiring or Wiring(settings.pins, settings.grid)
        self.buttons = frozenset(self.wiring.buttons)
        self._reward_off = off_levels(settings.options.rewards)
        self.header = WiredFactory(clock)
        self.lamp_chip = WiredFactory(clock) if settings.pins.lamp_chip else self.header
        self.oled = model_of(settings.display)
        self.speaker = VirtualSpeaker()
        self.pushed: frozenset[int] = frozenset()
        self.wake_daemon: Callable[[], None] = lambda: None
        self.problem: Callable[[], str] = lambda: ""  # The views show this for a game's author.
        self.button_on_the_sign: Callable[[float, float], int | None] = lambda x, y: None
        self.on_contact: Callable[[int, bool, float], None] = lambda button, closed, late_by: None
        self._began = self._closing_until = clock()
        self._lock = Lock()
        self._edges_due: list[tuple[float, int, bool]] = []
        self._free_at: dict[int, float] = {}
        self._held = dict.fromkeys(self.wiring.buttons, False)
        self._noises = {
            button: NoisyContact(kind, self._began)
            for kind in RHYTHMS
            for button in self.wiring.faulty[kind]
        }
        for button in self.wiring.buttons:
            self._contact(button, pushed=False)

    def hardware(self) -> Hardware:
        oled = self.oled
        open_bus = (lambda: oled) if oled else None
        return Hardware(self.header, self.lamp_chip, open_bus, self.speaker)

    def lit(self) -> frozenset[int]:
        on, dead = not self._pins.lamps_active_low, self.wiring.faulty["dead-lamp"]
        return frozenset(lamp for lamp in self.wiring.lamps if self._level(lamp) == on) - dead

    @property
    def rewards(self) -> dict[int, bool]:
        """Whether each reward's pin is on."""
        return {pin: self.header.driven(pin) == (not off) for pin, off in self._reward_off.items()}

    def _level(self, lamp: int) -> bool | None:
        chip = self.lamp_chip if self._pins.on_lamp_chip(lamp) else self.header
        return chip.driven(self.wiring.lamps[lamp])

    def press(self, button: int, ago: float = 0) -> None:
        self._move(button, True, SHORTEST_PRESS, ago)

    def release(self, button: int, ago: float = 0) -> None:
        self._move(button, False, SHORTEST_REST, ago)

    def tap(self, button: int) -> None:
        self._move(button, True, TAP)
        self.release(button)

    @property
    def is_closing_a_switch(self) -> bool:
        """Whether a press still has edges to come."""
        return self._clock() < self._closing_until

    def _move(self, button: int, pushed: bool, lasting: float, ago: float = 0) -> None:
        with self._lock:
            if button not in self.buttons or pushed == (button in self.pushed):
                return
            self.pushed ^= {button}
            at = max(self._clock() - ago, self._free_at.get(button, 0.0))
            edges = BOUNCE_EDGES if button in self.wiring.faulty["bouncy"] else 1
            for edge in range(edges):
                heappush(
                    self._edges_due, (at + edge * BOUNCE_STEP, button, pushed == (edge % 2 == 0))
                )
            self._free_at[button] = at + (edges - 1) * BOUNCE_STEP + lasting
            if pushed:
                self._closing_until = max(self._closing_until, at + (edges - 1) * BOUNCE_STEP)
        if self._make_contacts() is not None:
            self.wake_daemon()

    def _make_contacts(self) -> float | None:
        """Open and close the switches that are due, and return the seconds until the next."""
        with self._lock:
            while self._edges_due and self._edges_due[0][0] <= self._clock():
                at, button, pushed = heappop(self._edges_due)
                self._contact(button, pushed, late_by=self._clock() - at)
            return self._edges_due[0][0] - self._clock() if self._edges_due else None

    def _contact(self, button: int, pushed: bool, late_by: float = 0) -> None:
        self._held[button] = pushed
        noisy = button in self._noises and self._noises[button].closed
        closed = noisy or self.wiring.conducts(button, pushed)
        self.on_contact(button, closed, late_by)
        self.header.switch(
            self.wiring.buttons[button], self._pins.buttons_to_3v3 if closed else None, late_by
        )

    def _make_noise(self) -> float | None:
        """Move the noisy contacts, and return the seconds until one next needs to move."""
        with self._lock:
            now, waits = self._clock(), []
            for button, noise in self._noises.items():
                while noise.changes_at <= now:
                    noise.change(now)
                    self._contact(button, self._held[button])
                # Chatter needs thousands of wakes a second, so a muted line goes without them.
                if self.header.is_watched(self.wiring.buttons[button]) or not noise.is_rapid:
                    waits.append(noise.changes_at - now)
            return min(waits, default=None)

    def run_due(self, now: int) -> int | None:
        waits = (self._make_contacts(), self._make_noise(), self._loosen_oled())
        return earliest(*(now + int(wait * SECOND) + 1 for wait in waits if wait is not None))

    def _loosen_oled(self) -> float | None:
        if not (self.oled and self.wiring.loose_oled):
            return None
        left = LOOSE_CYCLE - (self._clock() - self._began) % LOOSE_CYCLE
        self.oled.connect(left > LOOSE_FOR)
        return left - LOOSE_FOR if left > LOOSE_FOR else left
