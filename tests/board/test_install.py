"""The installer's parts that need no root. `make test-pi` runs the whole of it."""

import re
import runpy
import shutil
import subprocess
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from board.system import boot_lines
from whackalight import places
from whackalight.errors import InputError
from whackalight.games import BUILT_IN
from whackalight.settings.load import TABLES, Layer, file_layer, load_settings
from whackalight.settings.schema import keys_of
from whackalight.settings.write import write_keys

ROOT = Path(__file__).parents[2]
INSTALLER = ROOT / "board/install.sh"
SETTINGS = ROOT / "board/system/whackalight.toml"
UNIT = (ROOT / "board/system/whackalight.service").read_text("utf-8")
PLACES = runpy.run_path(places.__file__)  # the real ones, which conftest.py hides
STOCK = "dtparam=audio=on\n[cm4]\notg_mode=1\n[all]\n"
BEGIN, END = "# BEGIN Whack-a-Light (the installer rewrites this block)\n", "# END Whack-a-Light\n"
DESCRIBED_ELSEWHERE = {"sjoelen", "sandbox"}

on_debian = pytest.mark.skipif(not shutil.which("dpkg-query"), reason="needs Debian's tools")


def load_text(text):
    """Return the settings in a form that can be compared."""
    loaded = load_settings([Layer(tomllib.loads(text), "test")])
    games = [(offer.source, offer.rules) for offer in loaded.options.games]
    return loaded._replace(options=replace(loaded.options, games=games))


def uncommented():
    return re.sub(r"(?m)^#(?=\w)", "", SETTINGS.read_text("utf-8"))


def test_the_settings_file_changes_no_default():
    assert load_text(SETTINGS.read_text("utf-8")) == load_text("")


def test_each_commented_value_is_the_default():
    assert load_text(uncommented()) == load_text("")


def test_the_settings_file_shows_every_key():
    games = {name: BUILT_IN[name].rules for name in set(BUILT_IN) - DESCRIBED_ELSEWHERE}
    expected = {name: set(keys_of(table)) for name, table in (TABLES | games).items()}
    shown = {
        name: set(value) if isinstance(value, dict) else None
        for name, value in tomllib.loads(uncommented()).items()
    }
    assert shown == expected | {"player": None, "title": None, "language": None, "grid": None}


def test_the_advice_for_a_big_board_works():
    text = re.sub(r"(?ms)^(lamps|buttons) = \[.*?\]", "", SETTINGS.read_text("utf-8"))
    big = load_text(text.replace("#grid = 3", "grid = 4"))
    assert big == load_text("grid = 4")


def test_learning_changes_only_the_numbers(tmp_path):
    path = Path(shutil.copy(SETTINGS, tmp_path))
    lamps = list(reversed(load_settings().pins.lamps))
    write_keys(path, "pins", {"lamps": lamps, "start": 7})
    assert list(load_settings([file_layer(path)]).pins.lamps) == lamps
    assert re.sub(r"\d", "", path.read_text("utf-8")) == re.sub(
        r"\d", "", SETTINGS.read_text("utf-8")
    )


I2C = ["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", [*I2C, "dtparam=audio=off", "dtoverlay=pwm,pin=12,func=4"]),
        (
            "[pins]\nbuzzer = 'BOARD12'\nbuttons = [4, 12, 10, 9, 11, 5, 6, 13, 19]",
            [*I2C, "dtparam=audio=off", "dtoverlay=pwm,pin=18,func=2"],
        ),
        ("pins.buzzer = 7", I2C),
        ("pins.buzzer = 'none'\ndisplay.driver = 'none'", []),
    ],
)
def test_boot_lines_follow_the_settings(settings, expected):
    lines = [line for line in boot_lines.boot_lines(load_text(settings)) if line[0] != "#"]
    assert lines == ["dtoverlay=", *expected]


def test_a_buzzer_with_no_pwm_is_named_and_does_not_stop_the_installer(tmp_path, capsys):
    (tmp_path / "my.toml").write_text("[pins]\nbackend = 'mock'\nbuzzer = 7")
    assert boot_lines.main(tmp_path / "my.toml") == 0
    printed = capsys.readouterr()
    assert printed.out.splitlines() == ["dtoverlay=", *I2C]
    assert printed.err == "No sound: GPIO7 has no hardware PWM. Use 12, 13, 18 or 19.\n"


def test_a_power_button_on_the_signs_clock_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("whackalight.hardware.boot_config.BOOT_CONFIG", tmp_path / "config.txt")
    (tmp_path / "config.txt").write_text("dtoverlay=gpio-shutdown\n")
    list(boot_lines.boot_lines(load_text("display.driver = 'none'")))
    assert not capsys.readouterr().err
    list(boot_lines.boot_lines(load_text("")))
    assert "gpio_pin=8" in capsys.readouterr().err


def test_the_tv_is_not_restarted_on_a_screen_that_it_refuses():
    unit = (ROOT / "board/system/whackalight-tv.service").read_text("utf-8")
    assert f"\nRestartPreventExitStatus={InputError.exit_status}\n" in unit


def test_the_installer_accepts_a_game_of_ones_own(tmp_path):
    game = ROOT / "docs/examples/lights_out.py"
    (tmp_path / "my.toml").write_text(f"pins.backend = 'mock'\narcade.games = ['{game}']")
    assert boot_lines.main(tmp_path / "my.toml") == 0


def test_bad_settings_give_no_boot_lines(tmp_path, capsys):
    (tmp_path / "bad.toml").write_text("gird = 4")
    assert boot_lines.main(tmp_path / "bad.toml") == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert "Did you mean grid?" in printed.err


def test_the_unit_agrees_with_the_program():
    assert f"\nRestartPreventExitStatus={InputError.exit_status}\n" in UNIT
    assert f"\nStateDirectory={PLACES['SYSTEM_STATE'].name}\n" in UNIT
    assert int(re.search(r"(?m)^WatchdogSec=(\d+)$", UNIT)[1]) >= 30
    assert not re.search(r"(?m)^(After|Wants|Requires)=.*network", UNIT)


class Card:
    """The installer's functions, pointed at a config.txt and an os-release of the test's own."""

    def __init__(self, folder):
        self.folder, self.config = folder, folder / "config.txt"
        self.config.write_text(STOCK)

    def call(self, commands, codename="bookworm"):
        (self.folder / "os-release").write_text(f"VERSION_CODENAME={codename}\n")
        script = f"""
            source "$1"
            BOOT_CONFIG=$PWD/config.txt OS_RELEASE=$PWD/os-release
            {commands}
        """
        command = ["bash", "-c", script, "test", INSTALLER]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def write_block(self, lines):
        self.call(f"write_boot_block '{lines}'").check_returncode()
        return self.config.read_text("utf-8")


@pytest.fixture
def card(tmp_path):
    return Card(tmp_path)


@on_debian
class TestInstaller:
    def test_it_agrees_with_the_program_on_places(self, card):
        printed = card.call("echo $SETTINGS $STATE $CARD").stdout.split()
        assert printed == [
            str(PLACES[name]) for name in ("SYSTEM_SETTINGS", "SYSTEM_STATE", "CARD")
        ]

    def test_the_cards_settings_are_written_once(self, card):
        install, folder = "CARD=$PWD/whackalight; make_card_folder", card.folder / "whackalight"
        card.call(install).check_returncode()
        (file,) = folder.iterdir()
        assert (file.name, "[[rewards]]" in file.read_text("utf-8")) == ("settings.toml", True)
        file.write_text("mine")
        card.call(install).check_returncode()
        assert file.read_text("utf-8") == "mine"

    def test_a_card_with_no_room_does_not_stop_it(self, card):
        result = card.call("CARD=$PWD/whackalight; cp() { false; }; make_card_folder")
        assert (result.returncode, "Make room there" in result.stdout) == (0, True)

    @pytest.mark.parametrize(
        ("error", "patience", "status", "words"),
        [
            ("Could not get lock", 300, 0, "Waiting for another program"),
            ("Could not get lock", 0, 1, "still using apt"),
            ("Failed to fetch", 300, 1, "Check the network"),
        ],
    )
    def test_it_waits_for_the_lock_on_apts_lists(self, card, error, patience, status, words):
        apt = card.folder / "apt-get"
        apt.write_text(f"#!/bin/sh\n[ -e free ] || {{ echo 'E: {error}' >&2; exit 100; }}")
        apt.chmod(0o755)
        set_up = f"PATH=$PWD:$PATH PACKAGES=(missing) APT_PATIENCE={patience}"
        result = card.call(f"{set_up}; sleep() {{ touch free; }}; install_packages")
        assert (result.returncode, words in result.stdout + result.stderr) == (status, True)

    def test_the_block_is_added_once_and_removed_whole(self, card):
        assert card.write_block("a=1") == card.write_block("a=1")
        assert card.config.read_text("utf-8") == f"{STOCK}{BEGIN}[all]\na=1\n{END}"
        assert card.write_block("") == STOCK

    def test_the_block_is_rewritten_in_place(self, card):
        card.config.write_text(f"{STOCK}{BEGIN}[all]\na=1\n{END}mine=1\n")
        assert card.write_block("a=2") == f"{STOCK}{BEGIN}[all]\na=2\n{END}mine=1\n"

    def test_lines_below_a_removed_block_stay_under_all(self, card):
        card.config.write_text(f"[pi4]\nx=1\n{BEGIN}[all]\na=1\n{END}mine=1\n")
        assert card.write_block("") == "[pi4]\nx=1\n[all]\nmine=1\n"

    def test_a_last_line_with_no_end_is_not_joined(self, card):
        card.config.write_text("x=1")
        assert card.write_block("a=1").startswith(f"x=1\n{BEGIN}")

    def test_a_file_saved_on_windows_keeps_one_block(self, card):
        card.config.write_text(card.write_block("a=1"), newline="\r\n")
        assert card.write_block("a=2") == f"{STOCK}{BEGIN}[all]\na=2\n{END}"

    def test_half_a_block_is_refused(self, card):
        card.config.write_text(f"{BEGIN}a=1\nmine=1\n")
        result = card.call("main --dry-run")
        assert result.returncode == 1
        assert "Delete the whole block" in result.stderr

    @pytest.mark.parametrize(("codename", "wheel"), [("bookworm", True), ("trixie", False)])
    def test_gpiod_comes_from_where_version_2_is(self, card, codename, wheel):
        plan = card.call("main --dry-run", codename).stdout
        assert ("gpiod>=2.1" in plan, "python3-libgpiod" in plan) == (wheel, not wheel)
        assert "python3-lgpio" in plan

    @pytest.mark.parametrize("options", ["--dry-run", "--uninstall --dry-run"])
    def test_a_dry_run_leaves_the_block_alone(self, card, options):
        before = card.write_block("a=1")
        assert card.call(f"main {options}").stdout.endswith("Nothing was changed.\n")
        assert card.config.read_text("utf-8") == before

    def test_an_older_system_is_refused(self, card):
        result = card.call("main --dry-run", "bullseye")
        assert result.returncode == 1
        assert "Bookworm or Trixie" in result.stderr

    def test_another_computer_is_refused(self, card):
        card.config.unlink()
        result = card.call("main --dry-run")
        assert result.returncode == 1
        assert "not Raspberry Pi OS" in result.stderr

    def test_an_unknown_option_is_refused(self, card):
        result = card.call("main --dry-run --dryrun")
        assert (result.returncode, result.stdout) == (2, "")
        assert "usage:" in result.stderr


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="needs shellcheck")
def test_shellcheck_finds_nothing():
    scripts = [INSTALLER, *ROOT.glob("tests/pi/steps/*.sh")]
    result = subprocess.run(["shellcheck", *scripts], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
