import os
import sys
from types import ModuleType, SimpleNamespace

import pytest
from luma.core.error import DeviceNotFoundError

from whackalight.commands.doctor import board, system
from whackalight.daemon.service import sole_daemon
from whackalight.hardware import boot_config, chips, pwm, supply
from whackalight.hardware.chips import Chip
from whackalight.hardware.pi import bus_opener
from whackalight.scores.database import create
from whackalight.settings.model import Display
from whackalight_sim.oled import VirtualOled


@pytest.fixture
def pi(tmp_path, monkeypatch, command):
    """A healthy Pi, made of files."""
    for name in (
        "gpiochip0",
        "i2c-1",
        "synchronized",
        "hwmon0/in0_lcrit_alarm",
        "fe20c000.pwm",
        "pwmchip0/export",
        "sys/i2c-1/of_node/clock-frequency",
    ):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes((400_000).to_bytes(4))
    (tmp_path / "pwmchip0/device").symlink_to(tmp_path / "fe20c000.pwm")
    (tmp_path / "hwmon0/name").write_text("rpi_volt\n")
    state = SimpleNamespace(owners={}, sign_at=0x3C, files=tmp_path, kernel_log=[])

    def opener(display):
        oled = VirtualOled("ssd1306")
        oled.connect(display.address == state.sign_at)
        return lambda: oled

    monkeypatch.setattr(
        chips, "list_chips", lambda: [Chip(tmp_path / "gpiochip0", "pinctrl-bcm2711", 58)]
    )
    monkeypatch.setattr(Chip, "owner_of", lambda chip, line: state.owners.get(line))
    monkeypatch.setattr(pwm, "PWM_CLASS", tmp_path)
    monkeypatch.setattr(boot_config, "BOOT_CONFIG", tmp_path / "config.txt")
    monkeypatch.setattr(supply, "SENSORS", tmp_path)
    monkeypatch.setattr(system, "CLOCK_WAS_SET", tmp_path / "synchronized")
    monkeypatch.setattr(system, "SWAP_IN_RAM", tmp_path / "swap")
    monkeypatch.setattr(system, "read_journal", lambda *filters: state.kernel_log)
    replacements = {
        "pi_model": lambda: "Raspberry Pi 4B",
        "choose_backend": lambda requested: "gpiod",
        "bus_opener": opener,
        "DEVICES": tmp_path,
        "I2C_ADAPTERS": tmp_path / "sys",
    }
    for name, value in replacements.items():
        monkeypatch.setattr(board, name, value)
    state.doctor = lambda *options: command("doctor", "--state-dir", tmp_path, *options)[:2]
    return state


def read_only_scores(path):
    create(path)
    path.chmod(0o444)


def test_a_healthy_pi(pi):
    status, output = pi.doctor()
    subjects = [
        "Settings",
        "Model",
        "Back end",
        "GPIO chip",
        "Pins",
        "I2C bus",
        "Sign",
        "Buzzer",
        "State",
        "Supply",
        "Clock",
    ]
    assert status == 0
    assert [line[:18].strip() for line in output.splitlines()[:-2]] == [
        f"ok      {s}" for s in subjects
    ]


@pytest.mark.parametrize(
    ("harm", "status", "cure"),
    [
        (
            lambda pi: pi.owners.update({10: "spi0 MOSI"}),
            1,
            "GPIO10 (button 3) is busy: 'spi0 MOSI' has it. Turn off SPI",
        ),
        (lambda pi: (pi.files / "gpiochip0").unlink(), 1, "usermod -aG gpio"),
        (lambda pi: (pi.files / "i2c-1").unlink(), 0, "installer, which adds dtparam=i2c_arm=on"),
        (
            lambda pi: (pi.files / "sys/i2c-1/of_node/clock-frequency").write_bytes(
                b"\0\1\x86\xa0"
            ),
            0,
            "at 100 kHz",
        ),
        (lambda pi: setattr(pi, "sign_at", 0x3D), 0, "Set display.address = 0x3d"),
        (lambda pi: setattr(pi, "sign_at", None), 0, "SDA on pin 3"),
        (lambda pi: setattr(pi, "sign_at", None), 0, "D2 bridged"),
        (lambda pi: (pi.files / "pwmchip0/device").unlink(), 0, "dtoverlay=pwm,pin=12,func=4"),
        (lambda pi: (pi.files / "scores.db").write_text("junk"), 0, "will mend it"),
        (lambda pi: read_only_scores(pi.files / "scores.db"), 0, "chmod u+w"),
        (lambda pi: (pi.files / "hwmon0/in0_lcrit_alarm").write_text("1\n"), 0, "too low now. Use"),
        (
            lambda pi: pi.kernel_log.extend(2 * ["hwmon1: Undervoltage detected!"]),
            0,
            "dipped 2 times",
        ),
        (lambda pi: (pi.files / "synchronized").unlink(), 0, "See 'Setting the clock'"),
        (lambda pi: (pi.files / "swap").touch(), 0, "The swap file fills the RAM"),
    ],
)
def test_each_finding_has_its_cure_and_only_some_stop_play(pi, harm, status, cure):
    harm(pi)
    assert pi.doctor()[0] == status
    assert cure in pi.doctor()[1]


def test_bad_settings_are_a_finding_among_the_rest(pi):
    (pi.files / "my.toml").write_text("[whack]\nlifes = 1")
    status, output = pi.doctor("--config", pi.files / "my.toml")
    assert (status, "Did you mean lives?" in output, "Buzzer" in output) == (1, True, True)


def test_a_user_outside_the_groups_is_told_that_a_running_board_can_play(pi, monkeypatch):
    def refuse():
        raise PermissionError(13, "Permission denied", "/dev/gpiochip0")

    monkeypatch.setattr(chips, "list_chips", refuse)
    monkeypatch.setattr(board.os, "access", lambda path, mode: path == pi.files)
    assert pi.doctor()[0] == 1
    with sole_daemon(pi.files):
        status, output = pi.doctor()
    assert (status, output.count("skipped"), "warning" in output) == (0, 3, False)
    assert output.endswith("The board can play.\n")


@pytest.mark.parametrize(
    ("above", "cure"), [("[pi5]\n", "below [pi5]"), ("[pi5]\n[ALL] # Mine\n", "Run: sudo reboot")]
)
def test_a_line_below_another_models_filter_is_named(pi, above, cure):
    (pi.files / "config.txt").write_text(f"{above}dtparam=i2c_arm=on\n")
    (pi.files / "i2c-1").unlink()
    assert cure in pi.doctor()[1]


def test_the_whiteout_of_a_swap_file_is_no_swap_file(pi):
    (pi.files / "swap").symlink_to("/dev/null")  # A whiteout is a character device too.
    assert "Swap" not in pi.doctor()[1]


def test_between_installing_and_rebooting_the_cure_is_a_reboot(pi, monkeypatch):
    def no_bus(port, address):
        raise DeviceNotFoundError

    (pi.files / "config.txt").write_text("dtparam=i2c_arm=on\r\ndtoverlay=pwm,pin=12,func=4\r\n")
    (pi.files / "i2c-1").unlink()
    (pi.files / "pwmchip0/device").unlink()
    output = pi.doctor()[1]
    assert (output.count("Run: sudo reboot"), "installer" in output) == (2, False)
    monkeypatch.setattr("luma.core.interface.serial.i2c", no_bus)
    with pytest.raises(OSError, match="Run: sudo reboot"):  # The panel logs this error.
        bus_opener(Display())()


@pytest.mark.parametrize(
    ("reward", "status", "words"),
    [
        ("pin = 7\nactive_low = true", 0, "ok      Reward     GPIO7"),
        ("pin = 7", 0, "For that, add active_low = true"),
        ("pin = 7\nactive_low = false", 0, "GPIO7 is pulled high until the board starts"),
        ("pin = 14", 0, "GPIO14 can carry signals during boot"),
        ("pin = 8\nactive_low = true", 1, "GPIO8 (a reward) is busy: 'spi0 CS0' has it"),
    ],
)
def test_a_rewards_pin_is_checked(pi, reward, status, words):
    pi.owners[8] = "spi0 CS0"
    (pi.files / "my.toml").write_text(f"[[rewards]]\n{reward}")
    found, output = pi.doctor("--config", pi.files / "my.toml")
    assert (found, words in output) == (status, True)


def test_the_running_service_is_no_fault(pi):
    pi.owners[17] = "whackalight"
    with sole_daemon(pi.files):
        status, output = pi.doctor()
    assert (status, "sudo systemctl stop whackalight" in output) == (0, True)


@pytest.mark.parametrize(
    ("config", "clashes"),
    [
        ("dtoverlay=gpio-shutdown", True),
        ("dtoverlay=gpio-shutdown,gpio_pin=3,debounce=50\r\n", True),
        ("dtoverlay=gpio-shutdown\n#dtparam=gpio_pin=8\ndtoverlay=gpio-ir,gpio_pin=8", True),
        ("dtoverlay=gpio-shutdown,gpio_pin=8", False),
        ("dtoverlay=gpio-shutdown\ndtparam=gpio_pin=8", False),
        ("#dtoverlay=gpio-shutdown", False),
    ],
)
def test_a_power_button_on_the_signs_clock_is_named(pi, config, clashes):
    (pi.files / "config.txt").write_text(f"dtparam=i2c_arm=on\n{config}")
    assert ("takes GPIO3" in pi.doctor()[1]) == clashes
    (pi.files / "i2c-1").unlink()
    output = pi.doctor()[1]
    assert ("takes GPIO3" in output, "Run: sudo reboot" in output) == (clashes, not clashes)


@pytest.mark.parametrize(
    ("model", "kernel", "status"), [("4B", "6.1.0", 0), ("4B", "6.12.25", 1), ("5B", "6.1.0", 1)]
)
def test_the_original_rpi_gpio_is_named_with_its_cure(pi, monkeypatch, model, kernel, status):
    monkeypatch.setitem(sys.modules, "RPi.GPIO", ModuleType("GPIO"))
    monkeypatch.setattr(board, "choose_backend", lambda requested: "rpigpio")
    monkeypatch.setattr(board, "pi_model", lambda: f"Raspberry Pi {model}")
    monkeypatch.setattr(board.os, "uname", lambda: SimpleNamespace(release=kernel))
    found, output = pi.doctor()
    assert (found, "sudo apt install python3-rpi-lgpio" in output) == (status, True)


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root can chown")
@pytest.mark.parametrize(("mode", "warns"), [(0o644, False), (0o600, True)])
def test_a_backup_restored_with_sudo_is_no_fault_if_the_board_can_read_it(
    pi, monkeypatch, mode, warns
):
    create(pi.files / "scores.db")
    (pi.files / "scores.db").chmod(mode)
    os.chown(pi.files, 1234, 1234)
    monkeypatch.setattr(board, "SYSTEM_STATE", pi.files)
    assert ("no score will be saved" in pi.doctor()[1]) == warns
