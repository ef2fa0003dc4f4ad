"""The one place that decides whether a play counts, for tables and rewards alike."""

from whackalight.api.agenda import Outcome
from whackalight.api.grid import START
from whackalight.api.timers import SECOND
from whackalight.arcade.buttons.edges import Edge
from whackalight.arcade.options import ListedGame
from whackalight.arcade.prizes import at_stake
from whackalight.arcade.rewards import Reward, earned, missed_by
from whackalight.arcade.score_book import ScoreBook
from whackalight.arcade.screen import Context

# A game ends after this long with no press. After its result's 30 s, the next
# visitor then finds the board ready within three minutes.
ABANDONED_AFTER = 150 * SECOND
# A game also ends after this long on one button, which is more likely a faulty line than a player.
ONE_BUTTON_FOR = 900 * SECOND
NO_PRESS = Edge(0, -1, closed=True, doubtful=True)


class Referee:
    """Watches one game's presses, in the board's numbers. It is made as the game begins."""

    def __init__(self, context: Context, listed: ListedGame, by_a_press: bool) -> None:
        self._context, self._listed, self._began = context, listed, context.now
        self._is_resumed = listed.save_key in context.records.saves
        # The press's release replaces it, and says more. No finger began a game that a verb did.
        self._start = context.buttons.last_press if by_a_press else NO_PRESS
        self._pressed_at: dict[int, int] = {}
        self._down: dict[int, Edge] = {}
        self._released_by_a_finger: set[int] = set()
        self.is_disqualified = False
        self.abandoned_at = context.now + ABANDONED_AFTER

    def note(self, edge: Edge) -> None:
        if edge.closed:
            self._pressed_at[edge.button], self._down[edge.button] = edge.time, edge
            self.abandoned_at = edge.time + ABANDONED_AFTER
            if self._context.options.refereed:
                # Each button has one time, so the last but one is another button's latest press.
                other_button_at = sorted([self._began, *self._pressed_at.values()])[-2]
                self.abandoned_at = min(self.abandoned_at, other_button_at + ONE_BUTTON_FOR)
        elif self._down.pop(edge.button, None):
            self._released_by_a_finger |= set() if edge.doubtful else {edge.button}
        elif edge.button == self._start.button:
            self._start = edge

    @property
    def _pressed_by_a_finger(self) -> set[int]:
        down = {button for button, press in self._down.items() if not press.doubtful}
        return (self._released_by_a_finger | down) - self._context.buttons.noisy

    @property
    def only_a_fault_played(self) -> bool:
        """Whether no finger made any press of the game, or its start if it has had no other."""
        return not self._pressed_by_a_finger if self._pressed_at else self._start.doubtful

    def was_played(self, outcome: Outcome) -> bool:
        """Say whether a person played. A built-in game takes more than a press of start."""
        listed, pressed = self._listed, self._pressed_by_a_finger
        if not self._context.options.refereed:
            return True
        if not listed.built_in or (self._is_resumed and outcome.score is not None):
            return not self.only_a_fault_played
        return bool(pressed if listed.fits({START}) else pressed - {START})

    def was_fair(self, outcome: Outcome) -> bool:
        return self.was_played(outcome) and not self.is_disqualified

    def counts(self, outcome: Outcome) -> bool:
        """A bot plays fair, but its options are not `ranked`."""
        return self._context.options.ranked and self.was_fair(outcome)

    def rewards(self, outcome: Outcome, book: ScoreBook) -> tuple[list[Reward], str]:
        """Return the rewards that were earned, and by how much the next one was missed.

        A game of one's own needs a score to earn any, since its winner may be the computer.
        """
        listed, score = self._listed, outcome.score
        has_a_winner = listed.built_in and outcome.winner is not None
        if (score is None and not has_a_winner) or not self.was_fair(outcome):
            return [], ""
        rewards = at_stake(self._context, listed, book, self._is_resumed)
        margin = "" if score is None else missed_by(rewards, score, book.scoring)
        return earned(rewards, listed.name, score, book.scoring), margin
