"""Reads the pictures as a maker does, by the labels along each row, and never by their bytes."""

import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from board.drawings.__main__ import main
from board.drawings.card import card
from board.drawings.pictures import FOR_PRINT, save, standard_pictures
from whackalight.api.grid import START, Grid
from whackalight.errors import BoardError, InputError
from whackalight.settings.load import file_layer, load_settings
from whackalight.settings.pins import bcm_number, default_pins

PICTURES = Path(__file__).parents[2] / "board/pictures"
EXAMPLES = Path(__file__).parents[2] / "docs/examples"
SAME_ROW = 14  # Rows are 30 points apart.
BOARDS = [("", default_pins(Grid(3))), ("-4x4", default_pins(Grid(4)))]


def shapes(svg, tag):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def committed(name):
    return (PICTURES / f"{name}.svg").read_text(encoding="utf-8")


def words(svg):
    return ["".join(text.itertext()) for text in shapes(svg, "text")]


def labels(svg):
    return [
        (float(text.get("x")), float(text.get("y")), "".join(text.itertext()))
        for text in shapes(svg, "text")
    ]


def row_from(svg, label):
    """Return the labels on this one's row, starting from its end of the row."""
    placed = labels(svg)
    [level] = [y for _, y, text in placed if text == label]
    row = [text for _, y, text in sorted(placed) if abs(y - level) < SAME_ROW]
    assert label in (row[0], row[-1])
    return row if row[0] == label else row[::-1]


def pi_pin(name_and_number):
    """Return the BCM number of a leg, whose two labels must agree."""
    number, name = sorted(name_and_number)
    assert bcm_number(f"BOARD{number}") == bcm_number(name)
    return bcm_number(name)


@pytest.mark.parametrize("picture", ["header", "wiring-leds", "wiring-arcade"])
@pytest.mark.parametrize(("suffix", "pins"), BOARDS)
def test_each_button_is_drawn_on_its_pin(picture, suffix, pins):
    svg = committed(picture + suffix)
    labels = [*(f"Button {cell}" for cell in range(1, len(pins.buttons) + 1)), "Start"]
    assert [pi_pin(row_from(svg, label)[1:3]) for label in labels] == [*pins.buttons, pins.start]


@pytest.mark.parametrize("picture", ["header", "wiring-leds"])
def test_each_bare_lamp_is_drawn_on_its_pin(picture):
    pins = [pi_pin(row_from(committed(picture), f"Lamp {cell}")[1:3]) for cell in range(1, 10)]
    assert tuple(pins) == default_pins(Grid(3)).lamps


@pytest.mark.parametrize(("suffix", "pins"), BOARDS)
def test_each_arcade_lamp_goes_straight_across_a_driver_to_its_pin(suffix, pins):
    svg = committed(f"wiring-arcade{suffix}")
    for index, line in enumerate(pins.lamps):
        row, channel = row_from(svg, f"Lamp {index + 1}"), index % 8 + 1
        assert row[1:5] == [str(19 - channel), f"OUT{channel}", f"IN{channel}", str(channel)]
        if pins.lamp_chip:
            leg = [*range(21, 29), *range(1, 9)][line]
            assert row[5:7] == [str(leg), f"GP{'AB'[line // 8]}{line % 8}"]
        else:
            assert pi_pin(row[5:7]) == line


def test_each_lamp_without_solder_goes_straight_across_a_driver_board_to_its_pin():
    svg = committed("wiring-no-solder")
    for index, pin in enumerate(default_pins(Grid(3)).lamps):
        row = row_from(svg, f"Lamp {index + 1}")
        assert row[1:3] == ["ABCD"[index % 4], f"IN{index % 4 + 1}"]
        assert pi_pin(row[3:5]) == pin


def test_the_panel_is_mirrored_from_behind():
    cells = sorted((y, x, text) for x, y, text in labels(committed("inside")) if text.isdigit())
    assert "".join(text for _, _, text in cells) == "321654987"


def test_the_committed_pictures_are_up_to_date():
    fresh = {name: sorted(words(svg)) for name, svg in standard_pictures().items()}
    kept = {path.stem: sorted(words(committed(path.stem))) for path in PICTURES.glob("*.svg")}
    assert kept == fresh, "Run python -m board.drawings"


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")
@pytest.mark.parametrize("name", FOR_PRINT)
def test_each_pdf_is_one_page_with_its_pictures_words(name):
    command = ["pdftotext", "-enc", "UTF-8", PICTURES / f"{name}.pdf", "-"]
    text = subprocess.check_output(command, encoding="utf-8")
    assert text.count("\f") == 1
    assert sorted("".join(text.split())) == sorted("".join(words(committed(name))).replace(" ", ""))


def test_pictures_that_have_not_changed_are_not_written_again(tmp_path, monkeypatch):
    folder = shutil.copytree(PICTURES, tmp_path / "pictures")
    before = {path: path.stat().st_mtime_ns for path in folder.iterdir()}
    monkeypatch.setenv("PATH", "")  # Nor is rsvg-convert needed.
    save({path.stem: committed(path.stem) for path in PICTURES.glob("*.svg")}, folder)
    assert {path: path.stat().st_mtime_ns for path in folder.iterdir()} == before


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="needs librsvg2-bin")
def test_a_changed_pdf_is_made_even_after_a_run_that_failed(tmp_path, monkeypatch):
    save({"volunteer-card": card("Old")}, tmp_path)
    old = (tmp_path / "volunteer-card.pdf").read_bytes()
    with monkeypatch.context() as without_the_tool:
        without_the_tool.setenv("PATH", "")
        with pytest.raises(BoardError, match="rsvg-convert"):
            save({"volunteer-card": card("New")}, tmp_path)
    save({"volunteer-card": card("New")}, tmp_path)
    assert (tmp_path / "volunteer-card.pdf").read_bytes() != old


def test_every_picture_has_a_white_background():
    first_shapes = [ElementTree.parse(path).getroot()[0] for path in PICTURES.glob("*.svg")]
    assert {(shape.tag[-4:], shape.get("fill")) for shape in first_shapes} == {("rect", "white")}


def test_the_template_is_true_to_size():
    svg = committed("drilling-template")
    root = ElementTree.fromstring(svg)
    size = [root.get(side).removesuffix("mm") for side in ("width", "height")]
    assert root.get("viewBox").split() == ["0", "0", *size]
    holes = [hole for hole in shapes(svg, "circle") if hole.get("r") == "12"]
    centres = [(float(hole.get("cx")), float(hole.get("cy"))) for hole in holes]
    left, top = centres[0]
    grid = [(across, down) for down in (0, 75, 150) for across in (0, 75, 150)]
    assert [(x - left, y - top) for x, y in centres] == [*grid, (150, -75)]
    lengths = {
        round(float(line.get("x2")) - float(line.get("x1")), 2) for line in shapes(svg, "line")
    }
    assert {150, 152.4} <= lengths
    assert {"Buzzer, 5 mm", "0.96-inch sign", "1.3-inch sign", "2.42-inch sign"} <= set(words(svg))


def test_a_menu_name_on_the_card_is_bold_and_stays_on_one_line():
    svg = card("word " * 12 + "**Clear a name** ends it.")
    assert '<tspan font-weight="bold">Clear a name</tspan> ends it.' in svg
    assert "*" not in svg


def test_a_card_that_outgrows_its_page_is_refused():
    with pytest.raises(InputError, match="one page"):
        card("- One more thing.\n" * 60)


def draw_own(folder, settings):
    (folder / "mine.toml").write_text(settings)
    return main(["--config", str(folder / "mine.toml"), "--out", str(folder / "out")])


def drawn(folder, name):
    return (folder / f"out/{name}.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("example", "more", "resistor", "fuse"),
    [
        ("five-buttons", 'start = "none"', "330 Ω each", "Fuse, 500 mA"),
        ("five-buttons", "start_lamp = 8", "330 Ω each", "Fuse, 500 mA"),
        ("twelve-buttons", "", "470 Ω each", "Fuse, 1 A"),
    ],
)
def test_another_board_is_drawn_with_only_the_parts_it_has(tmp_path, example, more, resistor, fuse):
    assert draw_own(tmp_path, (EXAMPLES / f"{example}.toml").read_text() + more) == 0
    pins = load_settings([file_layer(tmp_path / "mine.toml")]).pins
    wanted = {
        **{f"Button {n}" if n != START else "Start": pin for n, pin in pins.inputs.items()},
        **{f"Lamp {n}" if n != START else "Start lamp": pin for n, pin in pins.outputs.items()},
    }
    for picture in ("header", "wiring-leds", "wiring-arcade", "wiring-no-solder"):
        svg = drawn(tmp_path, picture)
        parts = filter(re.compile(r"(Button|Lamp) \d+|Start( lamp)?").fullmatch, words(svg))
        nearest = {
            part: next(label for label in row_from(svg, part) if label.startswith("GPIO"))
            for part in parts
        }
        assert nearest == {part: f"GPIO{pin}" for part, pin in wanted.items()}
    assert resistor in words(drawn(tmp_path, "wiring-leds"))
    assert fuse in words(drawn(tmp_path, "wiring-no-solder"))
    on_the_panel = {int(word) for word in words(drawn(tmp_path, "inside")) if word.isdigit()}
    assert on_the_panel == pins.inputs.keys() - {START}


def test_a_start_lamp_passes_the_expander_on_its_way_to_the_header(tmp_path):
    assert draw_own(tmp_path, "grid = 4\npins.start_lamp = 8") == 0
    row = row_from(drawn(tmp_path, "wiring-arcade"), "Start lamp")
    assert row[1:7] == ["18", "OUT1", "IN1", "1", "24", "GPIO8"]


def test_an_active_low_buzzer_is_a_module_on_3v3(tmp_path):
    assert draw_own(tmp_path, "pins.buzzer_active_low = true") == 0
    header = drawn(tmp_path, "header")
    legs = [row_from(header, f"Buzzer {leg}")[1] for leg in ("VCC", "IN", "GND")]
    assert legs == ["3V3", "GPIO12", "GND"]
    assert not {"Piezo buzzer", "330 Ω"} & set(words(drawn(tmp_path, "wiring-arcade")))


@pytest.mark.parametrize(
    ("pin", "active_low", "warned"), [(7, "true", False), (7, "false", True), (14, "false", True)]
)
def test_a_reward_pin_is_drawn_once_and_warned_of_if_boot_switches_it_on(
    tmp_path, pin, active_low, warned
):
    reward = f"[[rewards]]\npin = {pin}\nactive_low = {active_low}\n"
    assert draw_own(tmp_path, reward * 2 + '[[rewards]]\nmessage = "Well done"') == 0
    assert pi_pin(row_from(drawn(tmp_path, "header"), "Relay IN")[1:3]) == pin
    svg = drawn(tmp_path, "wiring-leds")
    assert words(svg).count(f"GPIO{pin}") == 1
    assert pi_pin(row_from(svg, "IN")[1:3]) == pin
    assert any(word.startswith("Warning") for word in words(svg)) == warned


def test_settings_that_list_a_game_of_ones_own_are_drawn(tmp_path):
    shutil.copy(EXAMPLES / "lights_out.py", tmp_path)
    assert draw_own(tmp_path, 'arcade.games = ["lights_out.py"]') == 0
    assert "Lamp 9" in words(drawn(tmp_path, "header"))


def test_a_makers_own_map_is_drawn(tmp_path, capsys):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/wiring-arcade.svg").write_text("This is left from an earlier map.")
    settings = """
        display.driver = "none"
        [pins]
        start = "BOARD24"
        buzzer = "none"
        buttons_to_3v3 = true
        lamps_active_low = true
    """
    assert draw_own(tmp_path, settings) == 0
    svg = drawn(tmp_path, "wiring-leds")
    assert pi_pin(row_from(svg, "Start")[1:3]) == 8
    assert words(svg).count("3V3") == 2
    assert not {"GND", "Piezo buzzer", "OLED sign"} & set(words(svg))
    assert not (tmp_path / "out/wiring-arcade.svg").exists()
    assert "No arcade diagram" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("pins.start = 17", "GPIO17 twice"),
        ("grid = 4\npins.start = 23", "the expander's I2C bus"),
        ("grid = 4\n[[rewards]]\npin = 24", "the expander's I2C bus"),
        ('pins.lamp_chip = "pcf8575"', 'Only "mcp23017"'),
        ('pins.lamp_chip = "mcp23017"', "lines 0 to 15"),
    ],
)
def test_a_map_that_cannot_be_wired_is_refused(tmp_path, capsys, settings, complaint):
    assert draw_own(tmp_path, settings) == 2
    assert complaint in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_folder_that_cannot_be_made_is_explained(tmp_path, capsys):
    (tmp_path / "out").touch()
    assert draw_own(tmp_path, "") == 1
    assert "--out" in capsys.readouterr().err
