"""A gpiozero pin factory over libgpiod 2. Its pins do only what `Pin` in ports.py asks.

One thread sleeps on every watched line at once, so an idle board costs nothing. An edge carries
the kernel's timestamp, which is on the same clock as the factory's `ticks`.
"""

import os
import select
from contextlib import suppress
from threading import RLock, Thread
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

CONSUMER = "whackalight"
EVENT_BUFFER = 128  # The kernel's usual 16 would not hold one bad bounce.
BIASES = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
RISING = gpiod.EdgeEvent.Type.RISING_EDGE


class GpiodFactory(LocalPiFactory):
    def __init__(self, path: str) -> None:
        super().__init__()
        self.pin_class = GpiodPin
        self.chip = gpiod.Chip(path)
        self._watched: dict[int, GpiodPin] = {}
        self._lock = RLock()
        self._poll = select.epoll()
        self._stop = os.eventfd(0)
        self._poll.register(self._stop, select.EPOLLIN)
        self._reader = Thread(target=self._read_edges, name="edges", daemon=True)
        self._reader.start()

    def watch(self, descriptor: int, pin: "GpiodPin") -> None:
        with self._lock:
            self._watched[descriptor] = pin
            self._poll.register(descriptor, select.EPOLLIN)

    def unwatch(self, descriptor: int) -> None:
        with self._lock:
            if self._watched.pop(descriptor, None):
                self._poll.unregister(descriptor)

    def _read_edges(self) -> None:
        while True:
            for descriptor, _ in self._poll.poll():
                if descriptor == self._stop:
                    return
                with self._lock:
                    if pin := self._watched.get(descriptor):
                        pin.deliver_edges()

    def close(self) -> None:
        if self._poll.closed:
            return
        os.eventfd_write(self._stop, 1)
        self._reader.join()
        super().close()
        self._poll.close()
        os.close(self._stop)
        self.chip.close()


class GpiodPin(LocalPiPin):
    """Claims its line only when it is given a direction, so an output has no wrong level first."""

    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._request: gpiod.LineRequest | None = None
        self._bias = Bias.DISABLED

    def _configure(self, settings: gpiod.LineSettings) -> None:
        if self._request:
            self._request.reconfigure_lines({self._number: settings})
        else:
            self._request = self.factory.chip.request_lines(
                {self._number: settings}, consumer=CONSUMER, event_buffer_size=EVENT_BUFFER
            )

    @property
    def _line(self) -> gpiod.LineRequest:
        assert self._request
        return self._request

    def output_with_state(self, state: bool) -> None:
        self._configure(gpiod.LineSettings(Direction.OUTPUT, output_value=_value(state)))

    def input_with_pull(self, pull: str) -> None:
        self._bias = BIASES[pull]
        self._detect(Edge.NONE)

    def _detect(self, edges: Edge) -> None:
        self._configure(gpiod.LineSettings(Direction.INPUT, edges, self._bias))

    def close(self) -> None:
        """An output is let go as it is, and a Pi keeps driving it at that level."""
        self.when_changed = None
        if self._request:
            self._request.release()
        self._request = None

    def _get_state(self) -> bool:
        return self._line.get_value(self._number) is Value.ACTIVE

    def _set_state(self, value: bool) -> None:
        self._line.set_value(self._number, _value(value))

    def _enable_event_detect(self) -> None:
        os.set_blocking(self._line.fd, False)
        while self._take_events():  # These were left over when the line was last watched.
            pass
        self._detect(Edge.BOTH)
        self.factory.watch(self._line.fd, self)

    def _disable_event_detect(self) -> None:
        self.factory.unwatch(self._line.fd)
        self._detect(Edge.NONE)

    def _take_events(self) -> list[gpiod.EdgeEvent]:
        with suppress(BlockingIOError):
            return self._line.read_edge_events()
        return []

    def deliver_edges(self) -> None:
        for event in self._take_events():
            if self._when_changed is not None:
                self._call_when_changed(event.timestamp_ns / 1e9, event.event_type is RISING)


def _value(level: bool) -> Value:
    return Value.ACTIVE if level else Value.INACTIVE
