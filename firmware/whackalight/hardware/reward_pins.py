"""Switches each reward's pin on, and off again in time.

This job has a thread of its own, so a stuck disk, a stuck sign or a game that loops for ever
cannot keep a pin on.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from whackalight.api.timers import SECOND
from whackalight.arcade.rewards import LONGEST_SECONDS, Reward, SwitchReward
from whackalight.hardware.pin_bank import claim_output
from whackalight.hardware.ports import Hardware, Pin
from whackalight.job import Job


class Pulse(NamedTuple):
    began: int
    ends: int


def off_levels(rewards: Iterable[Reward]) -> dict[int, bool]:
    """Return each reward's line, and the level at which it is off."""
    return {each.switch.pin: bool(each.active_low) for each in rewards if each.switch}


class RewardSwitches(Job[SwitchReward]):
    wants = (SwitchReward,)

    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self._pins: dict[int, Pin] = {}
        self._off: dict[int, bool] = {}
        self._pulses: dict[int, Pulse] = {}

    def claim(self, line: int, off: bool) -> None:
        hardware = self._hardware
        self._pins[line] = claim_output(hardware, hardware.header, line, off, "a reward")
        self._off[line] = off

    def work(self, orders: list[SwitchReward], now: int) -> int | None:
        """A second reward may extend a pulse, but no pulse lasts longer than LONGEST_SECONDS."""
        for line, duration in orders:
            began, ends = self._pulses.get(line, Pulse(now, now))
            ends = min(max(ends, now + duration), began + LONGEST_SECONDS * SECOND)
            self._pulses[line] = Pulse(began, ends)
        for line, pulse in list(self._pulses.items()):
            on = now < pulse.ends
            self._pins[line].state = on != self._off[line]
            if not on:
                del self._pulses[line]
        return min((pulse.ends for pulse in self._pulses.values()), default=None)

    def close(self) -> None:
        while self._pins:
            line, pin = self._pins.popitem()
            with suppress(Exception):  # One failing pin must not leave the others on.
                pin.state = self._off[line]
                pin.close()
