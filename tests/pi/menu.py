"""The operator's code, as it is read from the installer's words and typed on the board."""

import re

from tests.pi.twin import make_twin, pictures
from tests.pi.waiting import until

HEADLINE = (0, 0, 128, 16)


def code_in(note):
    return [int(each) for each in re.search(r"operator menu is: ([\d ]+)", note)[1].split()]


def open_the_menu(board, code):
    twin = make_twin(**{"arcade.code": code})
    for each in (board, twin):
        each.press(1)
        each.press(9)
    twin.wait(6)
    board.wait_for_sign(pictures(twin))
    for each in (board, twin):
        each.release(1)
        each.release(9)
        each.tap(*code)
    assert twin.phase == "Menu"
    # The rest of the menu depends on the board's games.
    headline = twin.picture.crop(HEADLINE).tobytes()
    until(lambda: board.sign.crop(HEADLINE).tobytes() == headline, "the menu")
