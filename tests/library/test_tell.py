"""`whackalight tell`, to a real Board through its socket."""

import io
import os
import pickle
import socket
import stat
import subprocess
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Client
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from gpiozero.pins.mock import MockFactory

from tests.library.test_board import soon
from whackalight.board import Board
from whackalight.errors import BoardError
from whackalight.events import channel, socket_folder
from whackalight.events.telling import tell as tell_line

BOX = {"pin": 7, "active_low": False, "seconds": 0.5}


@pytest.fixture
def board(tmp_path):
    threads = set(threading.enumerate())
    settings = {"rewards": [BOX], "whack.gap": 1}
    with Board(None, 4711, settings, state_dir=tmp_path, pin_factory=MockFactory()) as board:
        yield board
    assert set(threading.enumerate()) <= threads


@pytest.fixture
def tell(command, tmp_path):
    return lambda *words: command("tell", *words, "--state-dir", tmp_path)


@pytest.fixture
def address(board, tmp_path):
    return socket_folder.folder_to_serve_in() / channel.channel_for_verbs(tmp_path / "scores.db")


def test_each_verb_has_taken_effect_when_tell_ends(board, tell):
    assert (tell("play", "lock"), board.phase) == ((0, "", ""), "Picking")
    assert (tell("say", "Zoë's", "$turn")[0], board.sign) == (0, ["Zoë's $turn"])
    assert (tell("end")[0], board.phase) == (0, "Ready")
    assert (tell("suspend", "Back at two")[0], board.sign) == (0, ["Back at two"])
    assert (tell("RESUME")[0], board.phase) == (0, "Ready")
    assert (tell("difficulty", "Easy")[0], board.difficulty) == (0, "easy")
    assert (tell("give", 1)[0], board.hardware.header.pin(7).state) == (0, True)


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        (["plya"], "Did you mean play?"),
        (["close"], "is no verb"),
        (["end", "now"], "Write it as: end"),
        (["give", "one"], "give NUMBER"),
        (["give", "2"], "from 1 to 1"),
        (["play", "chess"], "no game called 'chess'"),
        (["difficulty", "hard"], '"normal" or "easy"'),
        (["say", "x" * 61], "1 to 60 characters"),
        (["say", "x" * 1021], "1,024 bytes"),
        (["say", "\udcff"], "not UTF-8"),
    ],
)
def test_a_bad_verb_exits_with_2(board, tell, words, cure):
    before = board.scene
    status, _, errors = tell(*words)
    assert (status, cure in errors, board.scene) == (2, True, before)


def test_with_no_board_it_exits_with_1(tell):
    status, _, errors = tell("end")
    assert (status, "No board is running" in errors) == (1, True)


def test_bad_lines_of_input_are_reported_and_skipped(board, tell, monkeypatch, caplog):
    lines = b"\xef\xbb\xbfplay lock\r\n\nplya\nsay " + b"x" * 100_000 + b" end\n\xff\nsay Last"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines)))
    assert (tell("-")[0], board.phase, board.sign) == (2, "Picking", ["Last"])
    assert [each.split()[2] for each in caplog.messages if "skipped" in each] == ["3", "4", "5"]


@pytest.mark.parametrize("message", [pickle.dumps(["play"]), b"play" + b" " * 1021, b""])
def test_the_board_itself_refuses_what_is_no_verb(board, address, message):
    with Client(str(address)) as client:
        client.send_bytes(message)
        assert client.recv_bytes().startswith(b"2")
    assert board.phase == "Ready"


def test_only_the_boards_user_can_reach_the_socket(address):
    folder = address.parent.stat()
    assert (stat.S_IMODE(folder.st_mode), folder.st_uid) == (0o700, os.getuid())


def test_a_user_who_may_not_connect_is_told_so(tell, monkeypatch):
    def refuse(address):
        raise PermissionError

    monkeypatch.setattr(channel, "Client", refuse)
    status, _, errors = tell("end")
    assert (status, "Use sudo" in errors) == (1, True)


@pytest.mark.skipif(os.getuid() != 0, reason="Only root can become another user.")
def test_another_user_may_listen_to_the_service_but_not_tell_it(monkeypatch):
    with TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        monkeypatch.setattr(socket_folder, "SERVICE_FOLDER", folder)
        with Board(state_dir=folder, pin_factory=MockFactory()) as board:
            os.seteuid(65534)
            try:
                scenes = channel.connect(channel.channel_name(folder / "scores.db", "scenes"))
                assert b"Ready" in next(scenes)
                scenes.close()
                with pytest.raises(BoardError, match="Use sudo"):
                    tell_line([folder / "scores.db"], b"play")
            finally:
                os.seteuid(0)
            assert board.phase == "Ready"


def test_a_client_that_hangs_is_cut_off_and_holds_up_no_reward(board, address, tell):
    pin = board.hardware.header.pin(7)
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(str(address))
        client.send(b"\0\0")
        board.give(1)
        soon(lambda: not pin.state)
        assert (tell("play")[0], client.recv(1)) == (0, b"")


def test_a_client_that_hangs_keeps_no_reward_on_while_the_board_closes(tmp_path):
    pins, settings = MockFactory(), {"rewards": [BOX | {"seconds": 60}]}
    address = socket_folder.folder_to_serve_in() / channel.channel_for_verbs(tmp_path / "scores.db")
    board = Board(settings=settings, state_dir=tmp_path, pin_factory=pins)
    board.give(1)
    closing = threading.Thread(target=board.close)
    with Client(str(address)) as client:
        soon(lambda: any(isinstance(each, threading.Timer) for each in threading.enumerate()))
        closing.start()
        soon(lambda: not pins.pin(7).state)
        assert not client.poll()  # The client has not been cut off yet.
    closing.join()


def test_lamps_and_rewards_go_on_under_a_flood(board, tmp_path):
    pins, is_over = board.hardware.header, threading.Event()

    def flood():
        while not is_over.is_set():
            tell_line([tmp_path / "scores.db"], f"say {time.monotonic()}".encode())

    floods = [threading.Thread(target=flood) for _ in range(3)]
    for thread in floods:
        thread.start()
    try:
        board.play("whack")
        board.give(1)
        soon(lambda: pins.pin(27).state)
        pins.pin(18).drive_low()
        soon(lambda: not pins.pin(27).state and not pins.pin(7).state)
    finally:
        is_over.set()
        for thread in floods:
            thread.join()
    assert board.daemon.core.game.score == 1


@pytest.mark.parametrize("command_line", ["run", "sim --terminal"])
def test_the_commands_take_verbs(command_line, tell, tmp_path):
    (tmp_path / "board.toml").write_text('pins.backend = "mock"')
    words = [sys.executable, "-m", "whackalight", *command_line.split(), "--state-dir", tmp_path]
    leader, terminal = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    os.set_blocking(leader, False)

    def is_running():
        with suppress(BlockingIOError):
            os.read(leader, 1 << 20)  # A full terminal would hold the simulator up.
        return daemon.poll() is None

    with subprocess.Popen([*words, "--config", tmp_path / "board.toml"], **streams) as daemon:
        try:
            soon(lambda: is_running() and tell("play", "lock")[0] == 0, seconds=60)
            daemon.terminate()
            soon(lambda: not is_running())
        finally:
            daemon.kill()
    os.close(leader)
    os.close(terminal)
    assert daemon.returncode == 0
