"""The live test: each button lights its own lamp, and says how long it bounced.

It asks for nothing, so it suits a board that has only its first button.
"""

from collections.abc import Callable

from whackalight.api.grid import START, button_name
from whackalight.api.phrases import phrase
from whackalight.api.signs import Message
from whackalight.api.timers import MILLISECOND, SECOND
from whackalight.arcade.buttons.edges import Input, Noise
from whackalight.arcade.scene import Scene
from whackalight.arcade.screen import Context, Screen, TimesOut
from whackalight.arcade.screens.operator.wiring_test import FREE_IT


class LiveTest(TimesOut):
    """`say` is told each piece of news, and the sign shows the latest. Start lights every lamp."""

    timeout = 180 * SECOND
    whole_grid = True
    uses_holds = True
    tests_wiring = True

    def __init__(
        self, context: Context, say: Callable[[str], None], leave: Callable[[], Screen]
    ) -> None:
        super().__init__(context, leave)
        self._say = say
        self._news: str = phrase("Each button lights its lamp.")
        for button in sorted(self.buttons.jammed):
            self._report(phrase("Button {name} is stuck closed.", name=button_name(button)))
            say(FREE_IT)

    def _report(self, news: str) -> None:
        self._news = news
        self._say(news)

    def scene(self) -> Scene:
        closed = self.buttons.closed
        lamps = {START, *self.context.options.grid.cells} if START in closed else closed
        return Scene(Message(phrase("Press a button"), [self._news]), lamps)

    def pressed(self, button: int) -> Screen:
        return self

    def release(self, button: int) -> Screen:
        """A switch bounces as it closes and as it opens, so only now is the longer one known."""
        length = f"{self.buttons.take_bounce(button) / MILLISECOND:.1f}"
        name = button_name(button)
        self._report(phrase("Button {name} bounces for {length} ms.", name=name, length=length))
        return self

    def on_raw_input(self, happening: Input) -> None:
        if isinstance(happening, Noise) and happening.noisy:
            self._report(phrase("Button {name} is noisy.", name=button_name(happening.button)))
