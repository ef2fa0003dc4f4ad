"""gpiozero's RPi.GPIO factory, changed so that edges keep their times and no output floats."""

from time import monotonic_ns
from typing import Any

from gpiozero.pins.rpigpio import GPIO, RPiGPIOFactory, RPiGPIOPin

from whackalight.hardware.chips import claim_when_free


class RpigpioFactory(RPiGPIOFactory):
    def __init__(self) -> None:
        super().__init__()
        self.pin_class = RpigpioPin

    def close(self) -> None:
        """gpiozero would end with GPIO.cleanup(), which makes every output an input."""
        super(RPiGPIOFactory, self).close()


class RpigpioPin(RPiGPIOPin):
    _listener: Any = None

    def close(self) -> None:
        """Let an output go at its level, as gpiod does. A floating one could switch a relay on."""
        if self.function != "output":
            super().close()
        elif hasattr(GPIO, "lgpio"):
            GPIO.lgpio.gpio_free(GPIO._chip, self._number)
        if self._listener:
            self._listener.cancel()
            self._listener = None

    def _enable_event_detect(self) -> None:
        """rpi-lgpio queues each edge, and then drops the kernel's time and level for it.

        A busy Pi reads that queue in fits and starts, which would make a chattering line look like
        a finger. So the edges are taken from lgpio, beneath it. The original has no queue.
        """
        if not hasattr(GPIO, "lgpio"):
            super()._enable_event_detect()
            return
        if not self._listener:
            both = GPIO.lgpio.BOTH_EDGES
            self._listener = GPIO.lgpio.callback(GPIO._chip, self._number, both, self._pass_on)
        claim_when_free(lambda: GPIO.add_event_detect(self._number, self._edges))

    def _disable_event_detect(self) -> None:
        """rpi-lgpio drops only the callback, and reads every edge until the line is set up anew."""
        super()._disable_event_detect()
        claim_when_free(lambda: self.input_with_pull(self._pull))

    def _call_when_changed(self, channel: int) -> None:
        self._pass_on(0, channel, self.state, monotonic_ns())

    def _pass_on(self, chip: int, line: int, level: int, nanoseconds: int) -> None:
        """An edge may still be on its way as a line is muted. gpiozero would raise on it."""
        listener = self._when_changed
        if callback := listener and listener():
            callback(nanoseconds / 1e9, level)
