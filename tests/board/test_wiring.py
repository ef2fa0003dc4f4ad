"""Holds the pin tables in the docs to the default pin maps."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from gpiozero.pins.pi import PiBoardInfo

from board.drawings.plan import Plan, all_wires
from board.drawings.relay import USUAL_RELAY
from whackalight.api.grid import START, Grid
from whackalight.settings.load import Layer, dotted, file_layer, load_settings
from whackalight.settings.model import Display
from whackalight.settings.pins import ACTIVE_AT_BOOT, HIGH_AT_BOOT, PI_4, default_pins
from whackalight.testing import Playtest

ROOT = Path(__file__).parents[2]
WIRING, OTHER_BUILDS = ROOT / "wiring.md", ROOT / "docs/other-builds.md"
HEADER = PiBoardInfo.from_revision(PI_4).headers["J8"].pins
SMALL, BIG = default_pins(Grid(3)), default_pins(Grid(4))


def table(page, first_heading):
    text = page.read_text(encoding="utf-8")
    lines = re.search(rf"^\| {first_heading} \|.*(\n\|.*)+", text, re.MULTILINE)[0].splitlines()
    headings, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in lines)
    return [dict(zip(headings, row, strict=True)) for row in rows]


def toml_blocks(page):
    blocks = re.findall(r"```toml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    return [load_settings([Layer(tomllib.loads(block), page.name)]) for block in blocks]


def numbers(rows, heading):
    return tuple(int(row[heading]) for row in rows)


def on_header(number):
    return HEADER[int(number)].name.removeprefix("GPIO")


@pytest.mark.parametrize(
    ("page", "part", "pins"),
    [
        (WIRING, "Lamp", SMALL.lamps),
        (WIRING, "Button", SMALL.buttons),
        (OTHER_BUILDS, "Button", BIG.buttons),
    ],
)
def test_each_cell_has_its_default_pin_by_both_numbers(page, part, pins):
    rows = table(page, "Cell")
    assert numbers(rows, "Cell") == tuple(range(1, len(pins) + 1))
    assert numbers(rows, f"{part} BCM") == pins
    assert [on_header(row[f"{part} header"]) for row in rows] == list(map(str, pins))


@pytest.mark.parametrize(("pages", "pins"), [([WIRING], SMALL), ([WIRING, OTHER_BUILDS], BIG)])
def test_every_other_wire_is_listed_on_the_pin_that_is_drawn(pages, pins):
    rows = {row["Wire"]: row for page in pages for row in table(page, "Wire")}
    drawn = {
        wire.role: wire.header for wire in all_wires(Plan(pins)) if not wire.role[-1].isdigit()
    }
    assert {role: int(row["Header"]) for role, row in rows.items()} == drawn
    assert all(on_header(row["Header"]) == row["BCM"] for row in rows.values())
    assert (int(rows["Start"]["BCM"]), int(rows["Buzzer +"]["BCM"])) == (pins.start, pins.buzzer)


def test_the_big_boards_lamps_are_on_the_expanders_pins():
    rows = table(OTHER_BUILDS, "Cell")
    names = [f"GP{port}{bit}" for port in "AB" for bit in range(8)]
    legs = [*range(21, 29), *range(1, 9)]
    assert numbers(rows, "Lamp line") == BIG.lamps
    assert [row["Expander name"] for row in rows] == [names[line] for line in BIG.lamps]
    assert numbers(rows, "Expander pin") == tuple(legs[line] for line in BIG.lamps)


def test_the_overlays_use_the_wired_bus_and_take_no_buttons_pin():
    text = OTHER_BUILDS.read_text(encoding="utf-8")
    bcm = {row["Wire"]: int(row["BCM"]) for row in table(OTHER_BUILDS, "Wire")[:2]}
    assert f"i2c_gpio_sda={bcm['Expander SDA']},i2c_gpio_scl={bcm['Expander SCL']}\n" in text
    assert f"dtoverlay={BIG.lamp_chip},noints," in text
    assert not set(bcm.values()) & {pin for _, _, pin in BIG.header_roles()}


def test_the_big_boards_one_setting_selects_its_map_and_keys():
    [settings] = toml_blocks(OTHER_BUILDS)
    keys = " ".join(row["Simulator keys"] for row in table(OTHER_BUILDS, "Buttons"))
    assert settings.pins == BIG
    assert tuple(keys.lower().split()) == settings.keys.buttons


@pytest.mark.parametrize(
    ("example", "cells"), [("five-buttons", [1, 3, 5, 7, 9]), ("twelve-buttons", [*range(1, 13)])]
)
def test_each_example_has_its_cells_with_lamps_that_are_dark_during_boot(example, cells):
    pins = load_settings([file_layer(ROOT / f"docs/examples/{example}.toml")]).pins
    assert (Plan(pins).cells, pins.lamp_chip) == (cells, "")
    assert not set(pins.outputs.values()) & {*HIGH_AT_BOOT, *ACTIVE_AT_BOOT}


@pytest.mark.parametrize("row", table(OTHER_BUILDS, "Example"), ids=["five", "twelve"])
def test_each_example_opens_its_menu_as_the_page_says_and_plays(row):
    path = OTHER_BUILDS.parent / re.search(r"\((.+)\)", row["Example"])[1]
    hold, code = (
        list(map(int, row[key].split(","))) for key in ("Hold for the menu", "The simulator's code")
    )
    board = Playtest(settings=file_layer(path).values)
    for button in hold:
        board.press(button)
    board.wait(5)
    for button in hold:
        board.release(button)
    board.tap(*code)
    assert board.sign[0] == "Operator"

    board = Playtest("whack", settings=file_layer(path).values)
    board.tap(START)
    board.wait(1.2)
    for _ in range(20):
        [lit] = board.lamps
        assert lit in load_settings([file_layer(path)]).pins.outputs
        board.tap(lit)
        board.wait(0.45)
    board.wait(30)
    assert board.scores == [20]


def test_the_rewards_settings_suit_the_relay_that_is_drawn():
    recipe = (ROOT / "docs/event.md").read_text(encoding="utf-8").partition("### A prize box")[2]
    block = re.search(r"```toml\n(.*?)```", recipe, re.DOTALL)[1]
    [reward] = load_settings([Layer(tomllib.loads(block), "event.md")]).options.rewards
    assert (reward.pin, reward.active_low) == USUAL_RELAY
    assert not USUAL_RELAY.on_during_boot


@pytest.mark.parametrize(
    ("board", "change"),
    [
        ("No start button", {"start": None}),
        ("A lit start button", {"start_lamp": 8}),
        ("A three-pin buzzer module", {"buzzer_active_low": True}),
    ],
)
def test_each_short_example_changes_one_thing_about_the_usual_board(board, change):
    rows = table(OTHER_BUILDS, "Your board")
    [line] = [row["Setting"].strip("`") for row in rows if row["Your board"].startswith(board)]
    assert load_settings([Layer(tomllib.loads(line), "a table")]).pins == replace(SMALL, **change)


def test_the_settings_for_other_wiring_are_accepted():
    cures = " ".join(row["Setting"] for row in table(OTHER_BUILDS, "Your board"))
    offered = re.findall(r"`(\w+\.\w+) = ([^`]+)`", cures)
    assert offered
    for key, value in offered:
        layer = Layer(dotted(key, tomllib.loads(f"value = {value}")["value"]), "a table")
        settings = load_settings([layer])
        assert (settings.pins, settings.display) != (SMALL, Display())


def test_the_card_gives_the_default_games():
    card = " ".join((ROOT / "board/volunteer-card.md").read_text(encoding="utf-8").split())
    house = load_settings().options
    for button, offer in enumerate(house.games, 1):
        assert f"{button} is {offer.kind.title}" in card


@pytest.mark.parametrize(
    ("grid", "corners", "code", "middle"),
    [(3, (1, 9), (2, 8, 4, 6), 5), (4, (1, 11), (2, 10, 5, 7), 6), (4, (3, 9), (2, 10, 5, 7), 6)],
)
def test_the_documented_way_to_shut_down_works(grid, corners, code, middle):
    board = Playtest(settings={"grid": grid})
    for corner in corners:
        board.press(corner)
    board.wait(5)
    assert board.sign[0] == "Code?"
    for corner in corners:
        board.release(corner)
    board.tap(*code, 2, 2, middle)
    board.tap(*board.lamps)
    assert board.sign[0] == "Goodbye"
