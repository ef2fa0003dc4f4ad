"""The right half of the wiring diagram: from the Pi, through any expander and drivers, to lamps."""

from collections.abc import Mapping
from itertools import count

from board.drawings.builds import Driver
from board.drawings.expander import EXPANDER_BOTTOM, EXPANDER_LEGS, draw_expander
from board.drawings.plan import LAMP_GROUND, SPARE_POWER, header_number, lamp_name
from board.drawings.sheet import BLUE, LEAD, MINUS, PI_LEGS, POWER, YELLOW, Leg, Sheet, pi_leg
from whackalight.settings.pins import Pins

DRIVER_GAP = 4  # These rows hold a driver's supply legs and the next one's title.
MOST_BRIGHT_LEDS = 10  # More at 330 ohms would overdraw the 50 mA that all the pins share.
SMALL_FUSE_LOAD = 400  # This many mA leaves a 500 mA fuse some margin.


def draw_lamps(sheet: Sheet, pins: Pins, driver: Driver | None) -> dict[int, Leg]:
    """Return the Pi's legs that the lamps need, by row."""
    lamps = _lamps_by_row(pins, driver)
    on_chip = {row: pins.outputs[lamp] for row, lamp in lamps.items() if pins.on_lamp_chip(lamp)}
    legs, start = (draw_expander(sheet, on_chip), EXPANDER_LEGS) if on_chip else ({}, PI_LEGS)
    for row in sorted(lamps.keys() - on_chip.keys()):
        legs[row] = pi_leg(header_number(pins.outputs[lamps[row]]))
        if on_chip:
            sheet.wire((PI_LEGS, row), (start, row))

    clear = max(*lamps, *legs, EXPANDER_BOTTOM if on_chip else 0) + 2
    if driver:
        return legs | _draw_drivers(sheet, start, lamps, clear, driver)
    ohms = 330 if len(lamps) - len(on_chip) <= MOST_BRIGHT_LEDS else 470
    sheet.text((start + 1.2, -0.8), f"{ohms} Ω each", size=12)
    return legs | _draw_leds(sheet, start, lamps, clear, pins.lamps_active_low)


def _lamps_by_row(pins: Pins, driver: Driver | None) -> dict[int, int]:
    rows = (row for row in count() if not driver or row % _driver_rows(driver) < driver.channels)
    lamps = {}
    for lamp in pins.outputs:
        # A wire from the header must pass below the expander.
        first = EXPANDER_BOTTOM + 1 if pins.lamp_chip and not pins.on_lamp_chip(lamp) else 0
        lamps[next(row for row in rows if row >= first)] = lamp
    return lamps


def _driver_rows(driver: Driver) -> int:
    return driver.channels + DRIVER_GAP


def _draw_leds(
    sheet: Sheet, start: float, lamps: Mapping[int, int], common: int, active_low: bool
) -> dict[int, Leg]:
    middle, rail = start + 2, start + 4.4
    for row, lamp in lamps.items():
        sheet.resistor((start, row), (middle, row))
        anode, cathode = (rail, middle) if active_low else (middle, rail)
        sheet.led((anode, row), (cathode, row))
        sheet.text((rail + 0.3, row), lamp_name(lamp), "left")
    sheet.rail(rail, [*lamps, common])
    sheet.wire((PI_LEGS, common), (rail, common))
    return {common: pi_leg(SPARE_POWER if active_low else LAMP_GROUND)}


def _draw_drivers(
    sheet: Sheet, start: float, lamps: Mapping[int, int], clear: int, driver: Driver
) -> dict[int, Leg]:
    """`clear` is the first row on which a wire from the Pi would cross nothing."""
    edges = (start + 1.5, start + 4.7)
    inputs, outputs, rail = edges[0] - LEAD, edges[1] + LEAD, edges[1] + 3.2
    for row, lamp in lamps.items():
        sheet.wire((start, row), (inputs, row))
        sheet.led((rail, row), (outputs, row))
        sheet.text((rail + 0.3, row), lamp_name(lamp), "left")
    sheet.text((outputs + 0.5, -0.5), MINUS, size=16)
    sheet.text((rail - 0.4, -0.5), "+", size=16)

    tops = range(0, max(lamps) + 1, _driver_rows(driver))
    powered = [top + driver.channels for top in tops]
    for number, (top, power) in enumerate(zip(tops, powered, strict=True), 1):
        left, right = dict(enumerate(driver.inputs, top)), dict(enumerate(driver.outputs, top))
        sheet.chip(f"{driver.name} {number}", edges, left, right, BLUE)
        sheet.ground((inputs, power))
        sheet.wire((outputs, power), (rail, power), colour=POWER)

    supply = max(powered[-1] + DRIVER_GAP - 1, clear)
    sheet.rail(rail, [*lamps, *powered, supply], POWER)
    sheet.chip("Lamp supply, 5 V or 12 V", edges, {supply: Leg(MINUS)}, {supply: Leg("+")}, YELLOW)
    sheet.fuse((outputs, supply), (rail, supply))
    fuse = "500 mA" if len(lamps) * driver.milliamps <= SMALL_FUSE_LOAD else "1 A"
    sheet.text(((outputs + rail) / 2, supply + 0.7), f"Fuse, {fuse}", size=11)
    sheet.wire((PI_LEGS, supply), (inputs, supply))
    sheet.join((inputs, supply))
    sheet.ground((inputs, supply))
    return {supply: pi_leg(LAMP_GROUND)}
