"""With no player for long enough, the sign and the TV rest, so that no picture burns into them.

Resting changes only pixels. The screen that has the board knows nothing of it, so a press does
just what it always does.
"""

from whackalight.api.phrases import phrase
from whackalight.api.signs import Message
from whackalight.api.timers import SECOND
from whackalight.arcade.buttons.edges import Edge
from whackalight.arcade.notices import notices
from whackalight.arcade.scene import Notice, Page, Scene, Stage
from whackalight.arcade.screen import Context

MINUTE = 60 * SECOND
INVITATION = phrase("Press a button")


class Rest:
    """Keeps the time at which a finger last touched the board."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._released_at = 0
        self._pressed_at: dict[int, int] = {}
        self._a_fault_came_last = False

    def note(self, edge: Edge) -> None:
        """A press wakes the screens at once. If its release shows it a blip, it is forgotten."""
        self._a_fault_came_last = edge.doubtful
        if edge.doubtful:
            self._pressed_at.pop(edge.button, None)
        elif edge.closed:
            self._pressed_at[edge.button] = edge.time
        else:
            self._released_at = edge.time

    def applied_to(self, scene: Scene) -> Scene:
        """The idle board rests, and so does any game or card that only a faulty line keeps up."""
        context = self._context
        minutes = (context.now - max([self._released_at, *self._pressed_at.values()])) // MINUTE
        is_unwatched = scene.stage == Stage.IDLE or self._a_fault_came_last
        if not (is_unwatched and 0 < context.options.rest_minutes <= minutes):
            return scene
        words = scene.sign if isinstance(scene.sign, Notice) else Message(INVITATION)
        page = Page(words, tuple(notices(context)))
        return scene._replace(page=page, resting=True, minutes_idle=minutes)
