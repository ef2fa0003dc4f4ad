"""MockBoard, Board and `tell`, which reaches a board through a named pipe on Windows."""

from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "docs/examples/test_my_board.py"
RUN_ITS_TESTS = """
import runpy, sys
tests = [test for name, test in runpy.run_path(sys.argv[1]).items() if name.startswith("test_")]
print(len([test() for test in tests]))
"""
A_BOARD = """
import threading
from whackalight.board import Board
with Board(settings={"pins.backend": "mock"}, state_dir=".") as board:
    print(board.phase, flush=True)
    input()
    print(board.phase, ascii(board.sign))
print(threading.active_count())
"""


def test_the_manuals_tests_pass(windows):
    assert windows.python("-c", RUN_ITS_TESTS, EXAMPLE) == (0, "4\n", "")


def test_tell_steers_a_board(python, command):
    def tell(*words):
        return command("tell", *words, "--state-dir", ".")[0]

    assert tell("end") == 1
    board = python("-c", A_BOARD)
    assert board.stdout.readline() == "Ready\n"
    assert [tell("play", "lock"), tell("play", "chess"), tell("suspend", "Zoë")] == [0, 2, 0]
    assert board.communicate("\n") == ("Suspended ['Zo\\xeb']\n1\n", "")
