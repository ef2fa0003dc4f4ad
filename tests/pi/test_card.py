"""An event that is run with the board's buttons and a laptop's card reader."""

import html
import io
import re
import zipfile

from tests.pi import laptop
from tests.pi.laptop import FOLDER, SERVICE
from tests.pi.menu import HEADLINE, code_in, open_the_menu
from tests.pi.pi import SETTINGS
from tests.pi.twin import make_twin
from tests.pi.waiting import until
from whackalight import Message
from whackalight.arcade.scene import Scene
from whackalight.card.deliver import CODE, FILES, REPORT, SHEET, WORKBOOK
from whackalight.card.sign import UNPLUG, wrong_settings
from whackalight.sign.render import render

UP, SELECT, SPARE = 2, 5, 9
GOOD = """\
title = \u201cOakfield Fair\u201d
player = "Zoë"
[arcade]
games = ["whack", "mole.py", "bär.py"]
code = [2, 8, 4, 6]
"""
OWN_CODE = [7, 3, 5, 1, 8]
RELAY = 7
REWARDS = [{"game": name, "pin": RELAY, "active_low": True} for name in ("mole", "whack")]
MOLE = """\
import os
from whackalight import Game, Message, View

print("Mole was loaded by", "root" if os.geteuid() == 0 else "a user", flush=True)

class Mole(Game):
    def view(self):
        return View(Message("Mole"))
"""


def picture_of(sign):
    return [render(Scene(sign))]


def levels_of_the_relay(pi):
    pi.board.send()
    return {change.level for change in pi.board.history(RELAY)} - {"-"}


def as_notepad_saves(text):
    return text.replace("\n", "\r\n").encode("utf-8-sig")


def test_bad_settings_in_etc_are_on_the_sign_and_stop_the_service_for_good(pi):
    pi.stop_and_set(player="Ada", nonsense=1)
    pi.run("systemctl start whackalight", status=1)
    pi.wait_for("SubState", "failed")
    assert "nonsense is unknown" in pi.log()
    assert pi.show("ExecMainStatus") == "2"
    pi.board.wait_for_sign(picture_of(wrong_settings(SETTINGS, 2)))


def test_an_event_needs_only_the_card(pi, spare_pi):
    """This is one check, because each boot takes a minute or more."""
    pi.stop_and_set(arcade={"code": OWN_CODE}, rewards=REWARDS)
    pi.run(f"systemctl stop {SERVICE}; cd {FOLDER} && rm -f {' '.join(FILES)}")
    laptop.allow_for_the_emulator(pi)
    pi.shut_down()
    assert laptop.names(pi) == {"settings.toml"}

    play_with_good_settings(pi)
    shut_down_from_the_menu(pi)
    sheet, workbook = read_the_files(pi)
    play_with_broken_settings(pi)
    cut_the_power_as_the_files_are_written(pi)
    assert (laptop.get(pi, SHEET), laptop.get(pi, WORKBOOK)) == (sheet, workbook)
    catch_up_after_the_power_cut(pi)
    outlast_a_game_that_loops(pi)


def play_with_good_settings(pi):
    laptop.put(pi, "settings.toml", as_notepad_saves(GOOD))
    laptop.put(pi, "mole.py", as_notepad_saves(MOLE))
    laptop.put(pi, "bär.py", as_notepad_saves(MOLE))
    laptop.put(pi, "settings (1).toml", b"")
    laptop.put(pi, "._mole.py", b"\0\5\x16\7")
    pi.switch_on()
    pi.wait_until_running()
    pi.board.score(hits=2)
    pi.wait_for_scores()
    until(lambda: "0" in levels_of_the_relay(pi), "the prize")
    log = pi.run("journalctl -u whackalight --boot")
    for words in ("loaded by a user", "settings (1).toml: is not read", "has an accent"):
        assert words in log
    pi.run(f"cd {FOLDER} && rm b*r.py 'settings (1).toml' && sed -i 's/, .bär.py.//' settings.toml")
    pi.run("systemctl restart whackalight")
    doctor = pi.run("sudo whackalight doctor", "pi")
    assert f"Settings: {FOLDER}/settings.toml, on top" in doctor
    assert "Mole was loaded" not in doctor


def shut_down_from_the_menu(pi):
    board = pi.board
    assert "pi" in pi.run("loginctl list-sessions")  # A login must not hold it up.
    open_the_menu(board, OWN_CODE)
    board.tap(UP, UP, SELECT)
    board.tap(*board.wait_for_lamps(1))
    board.wait_for_sign(picture_of(Message("Goodbye", ["Do not unplug yet."])))
    unplug = picture_of(UNPLUG)[0].tobytes()
    until(lambda: board.sign.tobytes() == unplug, "the word to unplug", seconds=240)
    assert laptop.names(pi) >= set(FILES)
    pi.wait_until_off()
    assert b"reboot: Power down" in (pi.folder / "console.log").read_bytes()
    assert (board.lamps, board.hertz, board.sign.tobytes()) == ([], 0, unplug)


def read_the_files(pi):
    pi.output_on_host("fsck.vfat", "-n", "boot.img")
    sheet, workbook, report = (laptop.get(pi, name) for name in (SHEET, WORKBOOK, REPORT))
    assert code_in(laptop.get(pi, CODE).decode()) == OWN_CODE
    (pi.folder / REPORT).write_bytes(report)
    assert all(words in html.unescape(sheet.decode()) for words in ("Oakfield Fair", "Zoë"))
    with zipfile.ZipFile(io.BytesIO(workbook)) as parts:
        assert "Zoë" in b"".join(map(parts.read, parts.namelist())).decode()
    for words in ("ok      SD card", "The board can play.", "Ready. The first seed", "by a user"):
        assert words in report.decode()
    assert [words for words in ("by root", "Zoë") if words in report.decode()] == []
    # The sandbox must hide nothing from the doctor. The guest has no network to set its clock by.
    assert re.findall(r"(?m)^(?:warning|skipped) (\w+)", report.decode()) == ["Clock"]
    return sheet, workbook


def play_with_broken_settings(pi):
    laptop.put(pi, "settings.toml", as_notepad_saves(GOOD.replace("player", "playr")))
    pi.switch_on()
    pi.wait_until_running()
    scene = make_twin().scene
    page = scene.page._replace(hints=("⚠ Line 2: settings.toml", "⚠ No prizes", *scene.page.hints))
    headline = render(scene._replace(page=page)).crop(HEADLINE).tobytes()
    pi.board.tap(SPARE)
    until(lambda: pi.board.sign.crop(HEADLINE).tobytes() == headline, "the mistake on the sign")
    pi.board.score(hits=3)
    until(lambda: len(pi.scores()) == 2, "the second score", every=1)
    assert levels_of_the_relay(pi) == {"1"}


def cut_the_power_as_the_files_are_written(pi):
    pi.slow_down_boot_partition()
    pi.run("systemctl poweroff", status=None)
    until(lambda: f"{WORKBOOK}.part" in laptop.names(pi), "the first draft", seconds=240)
    pi.cut_power()


def catch_up_after_the_power_cut(pi):
    pi.switch_on()
    pi.wait_until_running()
    assert pi.scores() == [("whack", 3), ("whack", 2)]
    pi.run(f"systemctl start {SERVICE} && systemctl restart {SERVICE}")
    print(pi.run(f"journalctl -u {SERVICE} --boot --output short-monotonic"))
    assert laptop.names(pi) == {*FILES, "settings.toml", "mole.py", "._mole.py"}
    assert "2 scores" in laptop.get(pi, SHEET).decode()
    assert "line 2: playr is unknown. Did you mean player?" in laptop.get(pi, REPORT).decode()


def outlast_a_game_that_loops(pi):
    laptop.allow_for_the_emulator(pi, seconds_to_make=15)
    pi.run(f"cat >{FOLDER}/settings.toml", stdin=GOOD.encode())
    pi.run(f"echo 'while True: pass' >{FOLDER}/mole.py; systemctl stop {SERVICE}")
    assert f"{REPORT} was not written" in pi.run(f"journalctl -u {SERVICE} --boot")
    assert pi.run("pgrep -f whackalight.card.mak[e]", status=1) == ""
    pi.run("systemctl restart whackalight")
    assert "mole.py, line 1: EndlessLoop" in pi.run("journalctl -u whackalight --boot")
    pi.board.score(hits=1)
    until(lambda: len(pi.scores()) == 3, "the third score", every=1)
