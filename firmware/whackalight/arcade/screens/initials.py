"""Three letters, each found by narrowing down: a group on the grid, then a letter of that group.

With all nine buttons that takes two presses. With fewer the groups are larger, and may take three.
After the third letter, one button keeps the initials and another erases.
"""

from collections.abc import Callable
from functools import partial
from math import ceil
from string import ascii_uppercase

from whackalight.api.grid import START
from whackalight.api.phrases import phrase
from whackalight.api.timers import SECOND
from whackalight.arcade.scene import Key, KeyLook, KeyMap, Scene, Stage
from whackalight.arcade.screen import Context, Screen, TimesOut

ERASE, KEEP = "←", "✓"
SYMBOLS = ascii_uppercase + ERASE
LETTERS = 3
# Letters are picked on the top row, so a double press on the last one cannot hit this button.
KEEP_BUTTON = 5
# Translators: Do not translate these. List your own language's rude words of three letters, A to Z.
RUDE_WORDS = phrase(
    "ASS CNT COC COK CUM DIC DIK FAG FCK FKU FUC FUK FUQ FUX JIZ KKK KYS NGR NIG "
    "PIS POO SEX SHT TIT VAG WOG WTF XXX"
)


class Initials(TimesOut):
    """`leaders` is the scene that follows, which has the game and how it ended.

    `then` gets what was typed, and whether start asked for another game.
    """

    timeout = 10 * SECOND

    def __init__(
        self, context: Context, leaders: Scene, then: Callable[[str, bool], Screen]
    ) -> None:
        super().__init__(context, partial(self._finish, play_again=False))
        self._leaders, self._then = leaders, then
        self._typed = ""
        self._group = SYMBOLS
        self._just_refused = False

    @property
    def _keys(self) -> dict[int, str]:
        """The present group, dealt out over the buttons that work."""
        cells, group = self.buttons.working(), self._group
        if len(self._typed) == LETTERS:
            keep = self.buttons.first_working(KEEP_BUTTON)
            return {keep: KEEP} | dict.fromkeys([c for c in cells if c != keep][-1:], ERASE)
        size = ceil(len(group) / max(1, len(cells)))
        parts = (group[first : first + size] for first in range(0, len(group), size))
        return dict(zip(cells, parts, strict=False))

    @property
    def _is_refused(self) -> bool:
        """The English rude words are refused in every language."""
        options = self.context.options
        rude = f"{RUDE_WORDS} {options.language.translate(RUDE_WORDS)}"
        return self._typed in options.blocked_initials or self._typed in rude.split()

    def _finish(self, play_again: bool) -> Screen:
        return self._then("" if self._is_refused else self._typed, play_again)

    def pressed(self, button: int) -> Screen:
        group, self._just_refused = self._keys.get(button, SYMBOLS), False
        if button == START or group == KEEP:
            return self._finish(play_again=button == START)
        self._group = SYMBOLS if len(group) == 1 else group
        if len(group) == 1:
            self._typed = self._typed[:-1] if group == ERASE else self._typed + group
        if len(self._typed) == LETTERS and self._is_refused:
            self._typed, self._just_refused = "", True
        return self

    def scene(self) -> Scene:
        keys, narrowed = self._keys, self._group != SYMBOLS
        shown = [_key(cell, group) for cell, group in keys.items()]
        spare = [cell for cell in self.buttons.working() if cell not in keys]
        if narrowed and spare:
            shown.append(Key(spare[-1], phrase("Back")))
        typed = f"{self._typed:_<{LETTERS}}"
        sign = KeyMap(
            typed,
            tuple(shown),
            lines=(phrase("Initials: {typed}", typed=typed), " ".join(keys.values())),
        )
        return self._leaders._replace(
            sign=sign,
            lamps=[key.cell for key in shown],
            hints=[self._hint],
            stage=Stage.INITIALS,
            page=None,
            initials=self._typed,
            start_button=None,
        )

    @property
    def _hint(self) -> str:
        if self._just_refused:
            return phrase("Try other letters")
        return (
            phrase("Start: keep, play again") if self.buttons.works(START) else phrase("Wait: keep")
        )


def _key(cell: int, group: str) -> Key:
    if group == KEEP:
        return Key(cell, phrase("OK"), KeyLook.CHOSEN)
    if group == ERASE:
        return Key(cell, phrase("Erase"))
    label = group if len(group) <= 3 else f"{group[0]}-{group[-1]}"
    return Key(cell, label, KeyLook.LARGE, group)
