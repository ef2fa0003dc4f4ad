"""Turns keys and clicks into presses. Keys are known by scancode, which is their position."""

from collections.abc import Mapping
from string import ascii_lowercase, digits

import pygame

from whackalight.settings.model import KEY_ROWS
from whackalight_sim.board import VirtualBoard
from whackalight_sim.inspector.keys import choose_keys
from whackalight_sim.views.keys import Bindings, legend
from whackalight_sim.views.window.layout import on_the_sign, spots

KEY_NAMES = {key: key.upper() for key in ascii_lowercase + digits} | {
    " ": "SPACE",
    "-": "MINUS",
    "=": "EQUALS",
    "[": "LEFTBRACKET",
    "]": "RIGHTBRACKET",
    "\\": "BACKSLASH",
    ";": "SEMICOLON",
    "'": "APOSTROPHE",
    "`": "GRAVE",
    ",": "COMMA",
    ".": "PERIOD",
    "/": "SLASH",
}
SCANCODES: dict[str, int] = {
    key: getattr(pygame, f"KSCAN_{name}") for key, name in KEY_NAMES.items()
}
SCANCODE_COUNT = 512
KEYCODES = range(0x21, 0x530)  # These are Latin, Greek and Cyrillic, which pygame's font can draw.
MOUSE = -1  # The mouse counts as one more key, with this scancode.


def printed_on_keys() -> dict[int, str]:
    """Return what the user's layout types at each scancode.

    pygame has no call for this. But its table of held keys is indexed by character, which SDL
    turns into a scancode, so a table of every scancode answers with the scancode itself.
    """
    table = pygame.key.ScancodeWrapper(range(SCANCODE_COUNT))  # type: ignore[arg-type]
    return {int(table[code]): chr(code) for code in KEYCODES if chr(code).isprintable()}


class KeysAndMouse:
    def __init__(self, board: VirtualBoard, bindings: Bindings) -> None:
        self._board, self._bindings = board, bindings
        self._spots = spots(board.grid, board.buttons)
        self._held: dict[int, int] = {}
        self.read_layout()

    def read_layout(self) -> None:
        printed = printed_on_keys()
        position_of = {key: scancode for scancode, key in printed.items()}
        self._button_of = self._place_keys(position_of)
        keys = dict(self._bindings.key_of)
        for scancode, button in self._button_of.items():
            keys[button] = printed.get(scancode, keys[button])
        self.legends = {button: legend(key) for button, key in keys.items()}
        for digit, button in self._bindings.numpad.items():
            self._button_of[getattr(pygame, f"KSCAN_KP_{digit}")] = button
        # A layout with no M has the mute key where a US keyboard has its M.
        mute = position_of.get("m", SCANCODES["m"])
        self.mute_key = None if mute in self._button_of else mute
        self.mute_legend = legend(printed.get(mute, "m"))

        def position(letter: str) -> int:
            return position_of.get(letter, SCANCODES[letter])

        letters = choose_keys(lambda letter: position(letter) not in (mute, *self._button_of))
        self.command_of = {position(letter): command for command, letter in letters.items()}
        self.command_legends = {
            command: legend(printed.get(position(letter), letter))
            for command, letter in letters.items()
        }

    def _place_keys(self, position_of: Mapping[str, int]) -> dict[int, int]:
        """Return the button at each scancode.

        A key is where a US keyboard has it, or else where the user's layout has it. If neither
        has it, as when the user has switched layouts, its button keeps the usual position.
        """
        usual = " " + "".join(KEY_ROWS[self._board.grid.size])
        keys = self._bindings.key_of
        usual_position = {key: SCANCODES[usual[button]] for button, key in keys.items()}
        button_at: dict[int, int] = {}
        for positions in (SCANCODES, position_of, usual_position):
            for button, key in keys.items():
                if key in positions and button not in button_at.values():
                    button_at.setdefault(positions[key], button)
        return button_at

    def key_down(self, scancode: int) -> None:
        self._hold(scancode, self._button_of.get(scancode))

    def mouse_down(self, x: float, y: float) -> None:
        tile = self._board.button_on_the_sign(*on_the_sign(x, y))
        self._hold(MOUSE, next((b for b, spot in self._spots.items() if spot.holds(x, y)), tile))

    def _hold(self, holder: int, button: int | None) -> None:
        if button is None or self._held.get(holder) == button:
            return
        self.let_go(holder)
        self._held[holder] = button
        self._board.press(button)

    def let_go(self, holder: int) -> None:
        button = self._held.pop(holder, None)
        if button is not None and button not in self._held.values():
            self._board.release(button)

    def let_go_of_all(self) -> None:
        for holder in list(self._held):
            self.let_go(holder)
