"""What the lobby asks a visitor to press: start, or the button for initials."""

from collections.abc import Collection, Sequence

from whackalight.api.grid import START
from whackalight.api.phrases import phrase
from whackalight.api.signs import Message
from whackalight.api.timers import SECOND
from whackalight.arcade import prizes
from whackalight.arcade.effects import InitialsEntered
from whackalight.arcade.options import ListedGame
from whackalight.arcade.records import RenameScore
from whackalight.arcade.scene import AnySign, GameOnOffer, Page, Scene, Stage
from whackalight.arcade.score_book import ScoreBook
from whackalight.arcade.screen import Context
from whackalight.arcade.screens.lobby import choosing, pages, words
from whackalight.arcade.screens.playing.play import Finished

OFFER_LASTS = 10 * SECOND
MIDDLE_BUTTON = 5


class InitialsOffer:
    """The chance to put initials to a top score, which lasts for some seconds after the game."""

    def __init__(self, context: Context, finished: Finished, delay: int) -> None:
        self._context, self._buttons, self.finished = context, context.buttons, finished
        self._opens_at = context.now + delay
        self.ends_at = self._opens_at + OFFER_LASTS

    @property
    def is_open(self) -> bool:
        context, book, entry = self._context, self.finished.book, self.finished.entry
        can_type = context.options.initials and len(self._buttons.working()) > 1
        if not entry or not can_type or not self._opens_at <= context.now < self.ends_at:
            return False
        return book.is_in_top_ten(entry)

    @property
    def button(self) -> int:
        start = self._buttons.start_button()
        cells = (MIDDLE_BUTTON, *self._buttons.present())
        return self._buttons.first_working(*(cell for cell in cells if cell != start))

    @property
    def hint(self) -> str:
        number = self._buttons.board_number(self.button)
        if number == self.button == MIDDLE_BUTTON:
            return phrase("Middle button: initials")
        return phrase("Button {number}: initials", number=number)

    @property
    def now_and_later(self) -> tuple[str, ...]:
        """The offer borrows a button that may choose a game, so the sign says which it does now."""
        games = choosing.games_by_button(self._context).get(self.button)
        if not games:
            return (phrase("Press for initials"),)
        return phrase("Now: your initials"), phrase("Later: {game}", game=games[0].kind.title)

    def accept(self, initials: str) -> None:
        finished, entry = self.finished, self.finished.entry
        if initials and entry and finished.book.is_in_top_ten(entry):
            self._context.change(RenameScore(entry.token, initials))
            rank = finished.book.table.rank(entry)
            self._context.emit(InitialsEntered(finished.listed.name, initials, entry.score, rank))


class Prompt:
    """What start would do at this moment, and how to say so.

    While initials are on offer, the bottom line shows that offer and not the start hint.
    """

    def __init__(
        self, context: Context, listed: ListedGame, book: ScoreBook, offer: InitialsOffer | None
    ) -> None:
        self._context, self._listed, self._book, self._offer = context, listed, book, offer
        self.button = context.buttons.start_button()
        self.missing_buttons = choosing.missing_buttons(context, listed)
        self.resumes = listed.save_key in context.records.saves
        self.lamps = [] if self.missing_buttons else [self.button]
        self.best_line = book.scoring.best_line(book.best)
        self._level = [words.EASY] if context.options.easy else []
        self._stakes = words.table_hints(book) or words.prize_hints(context, listed, book)
        self.notes = [*self._stakes, *self._level]  # A player should know these before starting.

    def hint(self, action: str) -> str:
        if self.missing_buttons:
            return words.needs(self._listed, self.missing_buttons)
        if self.resumes:
            action = words.SAVED_GAME
        if self.button == START:
            return phrase("Start: {action}", action=action)
        return words.on_button(self._context.buttons.board_number(self.button), action)

    def page(self, sign: AnySign, action: str, hints: Sequence[str] = ()) -> Page:
        """Return a page whose foot says what to press, with a picture if that is a cell."""
        if self._offer:
            pointer = pages.pointer_to(self._context, self._offer.button)
            return Page(sign, self._offer.now_and_later, pointer)
        if self.button != START and not self.missing_buttons:
            pointer = pages.pointer_to(self._context, self.button)
            return Page(sign, (self.hint(action), *hints), pointer)
        return Page(sign, (*hints, self.hint(action)))

    def title_card(self) -> Page:
        kind = self._listed.kind
        if not kind.how_to_play:
            return self.page(Message(kind.title, [self.best_line]), words.PLAY, self.notes)
        hints = self.notes if self._stakes or not self.best_line else [self.best_line, *self._level]
        return self.page(Message(kind.title, [kind.how_to_play]), words.PLAY, hints)

    def scene(
        self, stage: Stage, sign: AnySign, lamps: Collection[int], hints: Sequence[str], page: Page
    ) -> Scene:
        """Return a lobby screen's scene, with the chosen game and the others on offer."""
        context, buttons, book = self._context, self._context.buttons, self._book
        button_of = {
            game.name: buttons.board_number(button)
            for button, games in choosing.games_by_button(context).items()
            for game in games
        }
        games = tuple(
            self._on_offer(game, button_of.get(game.name)) for game in context.options.on_offer
        )
        start = None if self.missing_buttons else buttons.board_number(self.button)
        kind = self._listed.kind
        return Scene(
            sign,
            lamps,
            hints,
            stage,
            page,
            game=kind.name,
            title=kind.title,
            best=book.best_in_words,
            games=games,
            start_button=start,
            initials_button=buttons.board_number(self._offer.button) if self._offer else None,
        )

    def _on_offer(self, game: ListedGame, button: int | None) -> GameOnOffer:
        book = ScoreBook(self._context, game)
        goals = prizes.goals(self._context, game, book, named=True)
        return GameOnOffer(game.kind.title, button, book.name, game.kind.scoring, goals)
