"""The board's end and the listener's end, joined by real sockets."""

import json
import socket
import threading
import time
from contextlib import ExitStack, closing
from multiprocessing.connection import Client
from unittest.mock import ANY

import pytest

from tests.support.playing import score
from tests.support.rig import Rig
from whackalight import START, Message
from whackalight.arcade.effects import GameStarted
from whackalight.arcade.scene import Scene
from whackalight.events import follow as following
from whackalight.events import socket_folder
from whackalight.events.channel import FULL, Feed, channel_name, connect
from whackalight.events.follow import follow
from whackalight.events.publisher import LONGEST_QUEUE, MOST_LISTENERS, publishing


@pytest.fixture
def scores(tmp_path):
    return tmp_path / "scores.db"


def scene(words="Hi"):
    return Scene(Message(words), game="whack", phase="Ready")


def eventually(condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def listen(publisher, scores, feed=Feed.EVENTS):
    """Connect, and wait until the board has noticed."""
    before = publisher.listener_count(feed)
    lines = connect(channel_name(scores, feed))
    eventually(lambda: publisher.listener_count(feed) > before)
    return lines


def messages(lines):
    return [json.loads(line) for line in lines if line]


def test_a_game_and_its_initials_are_reported(scores):
    rig = Rig({"player": "Zoë"})
    with publishing(scores) as publisher:
        lines = listen(publisher, scores)
        with rig.running(scores=scores, jobs=[publisher]):
            score(rig, 2)
            rig.wait(3)
            rig.tap(5, 1, 1, 1, 2, 1, 3, 5)
    result = {"game": "whack", "player": "Zoë", "score": 2, "rank": 1}
    assert messages(lines) == [
        {"event": "started", "game": "whack"},
        {
            "event": "finished",
            **result,
            "new_best": True,
            "winner": None,
            "rewards": [],
            "mean_ms": ANY,
            "fastest_ms": ANY,
            "reactions_ms": [ANY, ANY],
        },
        {"event": "initials", **result, "player": "ABC"},
    ]


def test_a_late_listener_is_told_of_the_faults_that_stand_and_of_the_scene(scores):
    rig = Rig()
    with publishing(scores) as publisher, rig.running(jobs=[publisher]):
        rig.board.press(START)
        rig.board.press(7)
        rig.wait(400)
        rig.board.release(7)
        rig.wait(5)
        lines = listen(publisher, scores, Feed.SCENES)
    fault, shown = messages(lines)[:2]
    assert fault == {"event": "fault", "fault": "stuck", "present": True, "button": "start"}
    assert (shown["event"], shown["sign"]) == ("scene", rig.sign)


def test_a_stuck_listener_is_dropped_with_its_thread_and_another_misses_nothing(scores):
    threads = threading.active_count()
    with publishing(scores) as publisher:
        stuck, keen = listen(publisher, scores, Feed.SCENES), listen(publisher, scores, Feed.SCENES)
        with_both = threading.active_count()
        for number in range(20 * LONGEST_QUEUE):
            publisher.hear(scene(f"{number:900}"), [])
            assert json.loads(next(keen))["sign"] == [f"{number:900}"]
            if publisher.listener_count(Feed.SCENES) < 2:
                break
        assert publisher.listener_count(Feed.SCENES) == 1
        eventually(lambda: threading.active_count() < with_both)
        received = len(messages(stuck))  # What it did get is whole messages.
        assert 0 < received < number
        assert number - received <= LONGEST_QUEUE + 1  # Its queue was full, and one was being sent.
        keen.close()
    eventually(lambda: threading.active_count() <= threads)


def test_an_event_that_cannot_be_sent_is_never_dropped_in_silence(scores, monkeypatch):
    deaths = []
    monkeypatch.setattr(threading, "excepthook", deaths.append)  # A daemon's own hook stops it.
    with publishing(scores) as publisher:
        lines = listen(publisher, scores)
        publisher.hear(scene(), [GameStarted(object())])
        assert list(lines) == []
        eventually(lambda: deaths)
    assert [death.exc_type for death in deaths] == [TypeError]


def test_one_listener_too_many_is_refused_until_another_has_gone(scores):
    with publishing(scores) as publisher, ExitStack() as stack:
        publisher.hear(scene(), [])
        all_in = [listen(publisher, scores, Feed.SCENES) for _ in range(MOST_LISTENERS)]
        for lines in all_in:
            next(stack.enter_context(closing(lines)))
        assert list(connect(channel_name(scores, Feed.SCENES))) == [FULL]
        assert json.loads(next(stack.enter_context(closing(listen(publisher, scores, Feed.TV)))))
        all_in[0].close()
        with closing(connect(channel_name(scores, Feed.SCENES))) as lines:
            assert json.loads(next(lines))["event"] == "scene"


def test_what_a_listener_sends_has_no_effect(scores):
    address = str(socket_folder.USER_FOLDER / channel_name(scores, Feed.EVENTS))
    with publishing(scores) as publisher, Client(address) as talker:
        talker.send_bytes(b'{"event": "started", "game": "mine"}')
        talker.send_bytes(b"\xff")
        eventually(lambda: publisher.listener_count(Feed.EVENTS))
        publisher.hear(scene(), [GameStarted("whack")])
        assert talker.recv_bytes() == b'{"event": "started", "game": "whack"}'


def test_a_listener_waits_for_the_board_and_outlives_a_restart(scores, monkeypatch):
    monkeypatch.setattr(following, "RETRY", 0.01)
    heard = []

    def gather():
        with closing(follow([scores.with_name("other.db"), scores], Feed.EVENTS)) as stream:
            heard.extend(next(stream).message for _ in range(4))

    listener = threading.Thread(target=gather, daemon=True)
    listener.start()
    for game in ("whack", "rush"):
        with publishing(scores) as publisher:
            eventually(lambda: publisher.listener_count(Feed.EVENTS))
            publisher.hear(scene(), [GameStarted(game)])
    listener.join(10)
    assert [message and message["game"] for message in heard] == ["whack", None, "rush", None]


def test_a_state_directory_may_have_a_long_path_and_need_not_be_writable(tmp_path):
    (tmp_path / "a file").touch()
    scores = tmp_path / "a file" / ("é" * 100) / ("x" * 200) / "scores.db"
    with publishing(scores) as publisher:
        lines = listen(publisher, scores)
        publisher.hear(scene(), [GameStarted("whack")])
    assert len(messages(lines)) == 1


def test_the_socket_of_a_killed_board_is_replaced_and_none_is_left(scores):
    with publishing(scores):
        path = socket_folder.USER_FOLDER / channel_name(scores, Feed.EVENTS)
    assert not path.exists()
    with socket.socket(socket.AF_UNIX) as killed:
        killed.bind(str(path))
    with publishing(scores) as publisher:
        lines = listen(publisher, scores)
    assert list(lines) == []


def test_a_board_stops_cleanly_though_its_socket_has_been_deleted(scores, caplog):
    with publishing(scores) as publisher:
        lines = listen(publisher, scores)
        (socket_folder.USER_FOLDER / channel_name(scores, Feed.EVENTS)).unlink()
    assert (list(lines), caplog.text) == ([], "")


def test_a_second_board_plays_on_and_leaves_the_first_its_listeners(scores, caplog):
    with publishing(scores) as first:
        with publishing(scores) as second:
            second.hear(scene(), [GameStarted("rush")])
        # The second board found the first by connecting to it, which counts as a listener.
        eventually(lambda: first.listener_count(Feed.EVENTS))
        lines = listen(first, scores)
        first.hear(scene(), [GameStarted("whack")])
    assert "another board uses the same state directory" in caplog.text
    assert [message["game"] for message in messages(lines)] == ["whack"]


def test_a_folder_that_others_may_write_to_is_not_used(scores, monkeypatch, caplog):
    (folder := scores.with_name("shared")).mkdir()
    folder.chmod(0o777)
    monkeypatch.setattr(socket_folder, "USER_FOLDER", folder)
    with publishing(scores):
        assert not any(folder.iterdir())
    assert "is not a folder of this user's alone" in caplog.text
