"""The model of the OLED, with a count of the bytes that its bus has carried."""

from whackalight_sim.oled import VirtualOled

FRAMING = 2  # An address byte and a control byte lead each transfer.


class MeteredOled(VirtualOled):
    bus_bytes = 0

    def command(self, *commands):
        super().command(*commands)
        self.bus_bytes += FRAMING + len(commands)

    def data(self, data):
        super().data(data)
        self.bus_bytes += FRAMING + len(data)
