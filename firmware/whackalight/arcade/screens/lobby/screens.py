"""The idle screens, where a grid button chooses a game and start plays it.

Ready --grid--> Title --10 s--> Ready
any --start--> Play --> Aftermath --30 s--> Ready
                        Aftermath --5--> Initials --> Leaders --30 s--> Ready
any --two corners, 5 s--> CodeLock --> the operator menu

Each one's scene says everything at once, and has a page with the part that fits the OLED.
"""

from abc import abstractmethod
from collections.abc import Collection
from functools import partial

from whackalight.api.grid import START
from whackalight.api.signs import Menu, Message, press_start
from whackalight.api.timers import MILLISECOND, SECOND, earliest
from whackalight.arcade.effects import Request
from whackalight.arcade.notices import notices
from whackalight.arcade.options import ListedGame
from whackalight.arcade.rest import MINUTE
from whackalight.arcade.scene import Ending, Notice, Page, Scene, Stage
from whackalight.arcade.score_book import ScoreBook
from whackalight.arcade.screen import Context, Screen
from whackalight.arcade.screens.initials import Initials
from whackalight.arcade.screens.lobby import choosing, pages, wink, words
from whackalight.arcade.screens.lobby.pages import Turn
from whackalight.arcade.screens.lobby.prompt import InitialsOffer, Prompt
from whackalight.arcade.screens.operator.code_lock import CodeLock
from whackalight.arcade.screens.operator.gestures import corner_hold, corner_pairs
from whackalight.arcade.screens.playing.play import Finished, Play

CHOICE_LASTS = 10 * SECOND
RESULT_LASTS = 30 * SECOND
# For this long after a game, its player may still be hitting cells.
LATE_SLAPS = 1500 * MILLISECOND
MOST_NOTICES_BESIDE_THE_MAP = 2
ATTRACT_STEP = 500 * MILLISECOND
ATTRACT_PATH = (1, 2, 3, 6, 9, 8, 7, 4)


class Lobby(Screen):
    """What the idle screens share. `chosen` names the game that start plays, if one was picked.

    `idle_since` is when the last game or menu ended, if that was before this screen began.
    """

    lasts: int | None = None
    initials_offer: InitialsOffer | None = None

    def __init__(self, context: Context, chosen: str | None, idle_since: int | None = None) -> None:
        self.context, self.buttons, self._chosen = context, context.buttons, chosen
        self.since = context.now
        self.idle_since = context.now if idle_since is None else idle_since

    @property
    def listed(self) -> ListedGame:
        """The game that start would play, with the options that are now in force."""
        games = (game for game in self.context.options.games if game.name == self._chosen)
        return next(games, None) or choosing.first_game(self.context)

    @property
    def age(self) -> int:
        return self.context.now - self.since

    @property
    def open_offer(self) -> InitialsOffer | None:
        offer = self.initials_offer
        return offer if offer and offer.is_open else None

    @property
    def prompt(self) -> Prompt:
        return Prompt(self.context, self.listed, self.book, self.open_offer)

    def next_change(self) -> int | None:
        """Return the age at which the scene next changes, if it does."""
        return None

    @property
    def due(self) -> int | None:
        age = earliest(self.next_change(), self.lasts)
        hold = corner_hold(self.context, self.idle_since)
        offer = self.open_offer
        changes_at = None if age is None else self.since + age
        return earliest(changes_at, hold and hold.ends_at, offer.ends_at if offer else None)

    def advance(self) -> Screen:
        context = self.context
        hold = corner_hold(context, self.idle_since)
        if hold and context.now >= hold.ends_at:
            context.buttons.ignore(hold.self_pressing)
            return CodeLock(context, leave=partial(back_to_idle, context))
        if self.lasts is not None and self.age >= self.lasts:
            return Ready(context, self.idle_since)
        return self

    def press(self, button: int) -> Screen:
        if button == self.buttons.start_button():
            return self if self._operator_holds_corners(button) else self.play(button)
        if (offer := self.open_offer) and button == offer.button:
            return _take_initials(self.context, offer)
        if games := choosing.games_by_button(self.context).get(button):
            return Title(self.context, self.next_of(games).name, self.idle_since, offer)
        return self

    def next_of(self, games: list[ListedGame]) -> ListedGame:
        return games[0]

    def _operator_holds_corners(self, start: int) -> bool:
        """While the corners are held, a faulty start button must not begin a game.

        A press at time zero is a recording's first, which did begin a game, so it always counts.
        """
        context = self.context
        held = context.buttons.held - {self.buttons.board_number(start)}
        return held in corner_pairs(context) and context.now > 0

    def play(self, button: int | None) -> Screen:
        if self.prompt.missing_buttons:
            return self
        first = None if button is None else self.buttons.board_number(button)
        return Play(self.context, self.listed, first, then=self.after_game).begin()

    def start(self, game: str | None) -> Screen:
        self._chosen = game or self._chosen
        return self.play(None)

    def after_game(self, finished: Finished | None) -> Screen:
        self.context.follow_choices()
        return Aftermath(self.context, finished) if finished else Ready(self.context)

    @property
    def book(self) -> ScoreBook:
        return ScoreBook(self.context, self.listed)


def back_to_idle(context: Context) -> Lobby:
    context.buttons.ignore(())
    return Ready(context) if context.suspension is None else Suspended(context)


def _take_initials(context: Context, offer: InitialsOffer) -> Screen:
    def signed(initials: str, play_again: bool) -> Screen:
        offer.accept(initials)
        leaders = Leaders(context, offer.finished)
        return leaders.play(START) if play_again else leaders

    return Initials(context, Leaders(context, offer.finished).scene(), signed)


class Ready(Lobby):
    """The idle board. It is the Ready phase of the logic chip that Whack-a-Light is ported from.

    No game exists until start is pressed, so this screen has that phase's name, words and lamps.
    """

    def __init__(self, context: Context, idle_since: int | None = None) -> None:
        super().__init__(context, None, idle_since)
        self._minutes_idle = 0

    def next_change(self) -> int:
        step = ATTRACT_STEP if self.context.options.attract else MINUTE
        next_step = (self.age // step + 1) * step
        return min(next_step, wink.next_change(self.context, self.age) or next_step)

    def advance(self) -> Screen:
        if self.age // MINUTE != self._minutes_idle:
            self._minutes_idle = self.age // MINUTE
            self.context.emit(Request.REPAINT)
            self.context.emit(Request.CHECK_FILE)
        return super().advance()

    def press(self, button: int) -> Screen:
        following = super().press(button)
        # A new Ready counts its idle minutes from zero, so any press brightens the sign again.
        return Ready(self.context, self.idle_since) if following is self else following

    def scene(self) -> Scene:
        prompt = self.prompt
        sign = press_start(prompt.best_line)
        lamps = [*prompt.lamps, *(self._attract_lamps if prompt.button == START else [])]
        lamps += wink.lamps(self.context, self.age)
        hints = [prompt.hint(self.listed.kind.title), *prompt.notes]
        hints += words.choice_hints(self.context, self.listed)
        scene = prompt.scene(Stage.IDLE, sign, lamps, hints, self._page(prompt, sign))
        return scene._replace(minutes_idle=self._minutes_idle)

    def _page(self, prompt: Prompt, invitation: Message) -> Page:
        """With attract on, each game's top five takes a turn after the usual page."""
        context = self.context
        if len(notices(context)) > MOST_NOTICES_BESIDE_THE_MAP:
            return prompt.page(invitation, words.PLAY)
        tables = list(pages.top_fives(context)) if context.options.attract else []
        round_, is_a_tables_turn = divmod(self.age // pages.TABLE_LASTS, 2)
        if tables and is_a_tables_turn:
            return Page(tables[round_ % len(tables)])
        if len(context.options.on_offer) == 1 or not choosing.games_by_button(context):
            return prompt.title_card()
        is_plain = not prompt.missing_buttons and not prompt.resumes
        hints = prompt.notes if is_plain else [prompt.hint(words.PLAY), *prompt.notes]
        return Page(pages.game_map(context, self.listed, prompt.best_line), tuple(hints))

    @property
    def _attract_lamps(self) -> list[int]:
        lamp = ATTRACT_PATH[self.age // ATTRACT_STEP % len(ATTRACT_PATH)]
        return [lamp] if self.context.options.attract and self.buttons.works(lamp) else []


class Suspended(Ready):
    """A program has closed the board to players. The operator's menu still opens."""

    def press(self, button: int) -> Screen:
        return Suspended(self.context, self.idle_since)

    def scene(self) -> Scene:
        notice = Notice(self.context.suspension or "")
        return Scene(notice, stage=Stage.IDLE, minutes_idle=self._minutes_idle)


class Title(Lobby):
    """A chosen game's card. An `offer` of initials stays open, in case the press was a stray."""

    lasts = CHOICE_LASTS

    def __init__(
        self, context: Context, chosen: str, idle_since: int, offer: InitialsOffer | None
    ) -> None:
        super().__init__(context, chosen, idle_since)
        self.initials_offer = offer

    def next_of(self, games: list[ListedGame]) -> ListedGame:
        """A button that several games share steps through them."""
        if self.listed not in games:
            return games[0]
        return games[(games.index(self.listed) + 1) % len(games)]

    def scene(self) -> Scene:
        kind, prompt = self.listed.kind, self.prompt
        details = [line for line in (kind.how_to_play, prompt.best_line) if line]
        hints = [prompt.hint(words.PLAY), *prompt.notes]
        hints += [self.open_offer.hint] if self.open_offer else []
        sign = Message(kind.title, details)
        return prompt.scene(Stage.CHOSEN, sign, prompt.lamps, hints, prompt.title_card())


class AfterGame(Lobby):
    """What the screens after a game share. Their pages take turns on the sign."""

    lasts: int | None = RESULT_LASTS

    def __init__(self, context: Context, finished: Finished) -> None:
        super().__init__(context, finished.listed.name)
        self.finished = finished

    @property
    def book(self) -> ScoreBook:
        return self.finished.book

    @abstractmethod
    def turns(self) -> list[Turn]: ...

    def present_turn(self) -> tuple[Turn, int]:
        """Return whose turn it is, and the age at which that ends."""
        return pages.turn_at(self.turns(), self.age)

    def next_change(self) -> int:
        return self.present_turn()[1]

    @property
    def rank(self) -> int | None:
        return self.finished.entry and self.book.table.rank(self.finished.entry)

    @property
    def ending(self) -> Ending:
        event, entry = self.finished.event, self.finished.entry
        rank, has_sign = event.rank or 0, self.context.options.has_sign
        return Ending(
            event.player,
            "" if event.score is None else self.book.scoring.text(event.score),
            rank,
            self.book.entries(rank),
            event.new_best,
            event.winner or "",
            tuple(dict.fromkeys(each.for_the_queue(has_sign) for each in self.finished.won)),
            next(
                (each for each in self.book.table.leaders if entry and each.token == entry.token),
                entry,
            ),
            pages.missed_line(self.finished),
        )


class Aftermath(AfterGame):
    """The game's last sign, with the rank and the reaction times.

    First each reward gets a short turn of its own, which no press can cut short.
    """

    def __init__(self, context: Context, finished: Finished) -> None:
        super().__init__(context, finished)
        self._first_turns = pages.reward_turns(finished, pages.FIRST_LOOK_AT_A_REWARD)
        self._rewards_last = sum(turn.lasts for turn in self._first_turns)
        self._locked_for = max(finished.fanfare, self._rewards_last)
        self.lasts = max(RESULT_LASTS, self._rewards_last + pages.FIGURE_LASTS)
        self.initials_offer = InitialsOffer(context, finished, self._rewards_last)

    @property
    def whole_grid(self) -> bool:
        return self.listed.kind.whole_grid and self.age < self.finished.fanfare

    def next_change(self) -> int:
        changes = (super().next_change(), self.finished.fanfare, LATE_SLAPS)
        return min(age for age in changes if age > self.age)

    def press(self, button: int) -> Screen:
        if self.age < self._locked_for or (button != START and self.age < LATE_SLAPS):
            return self
        if self._may_be_a_stray_start(button):
            return Title(self.context, self.listed.name, self.idle_since, self.open_offer)
        return super().press(button)

    def _may_be_a_stray_start(self, button: int) -> bool:
        """A cell that stands in for start is easily hit in place of the one for initials."""
        stands_in = button != START and button == self.buttons.start_button()
        return stands_in and bool(self.open_offer)

    def turns(self) -> list[Turn]:
        return list(pages.result_turns(self.finished, self.rank))

    def present_turn(self) -> tuple[Turn, int]:
        if self.age < self._rewards_last:
            return pages.turn_at(self._first_turns, self.age)
        turn, ends = pages.turn_at(self.turns(), self.age - self._rewards_last)
        return turn, self._rewards_last + ends

    def scene(self) -> Scene:
        finished, prompt = self.finished, self.prompt
        hints = [prompt.hint(words.AGAIN)]
        if rank := self.rank:
            hints.append(words.rank_hint(self.book, rank))
        hints += [self.open_offer.hint] if self.open_offer else []
        if finished.event.mean_ms is not None:
            hints.append(words.reactions_hint(finished.event.mean_ms, finished.event.fastest_ms))
        hints += finished.view.hints
        hints += [pages.missed_line(finished)] if finished.missed_by else []
        lamps, page = self._lamps(prompt), self._page(prompt)
        scene = prompt.scene(Stage.FINISHED, finished.view.sign, lamps, hints, page)
        return scene._replace(phase=finished.phase, ending=self.ending)

    def _page(self, prompt: Prompt) -> Page:
        """A game's own hints take the place of what to press, but never hide the initials."""
        turn, _ = self.present_turn()
        if self.age < self._rewards_last:
            return Page(turn.sign)
        if turn.hints and turn.hints == self.finished.view.hints and not self.open_offer:
            return Page(turn.sign, tuple(turn.hints))
        return prompt.page(turn.sign, words.AGAIN, turn.hints)

    def _lamps(self, prompt: Prompt) -> Collection[int]:
        if self.age < self.finished.fanfare:
            return self.finished.view.lamps
        if self.age < self._locked_for:
            return ()
        return prompt.lamps if prompt.button == START or self.age >= LATE_SLAPS else ()


class Leaders(AfterGame):
    """The five around the player, shown once initials have been entered."""

    def scene(self) -> Scene:
        five = pages.top_five(self.listed, self.book, self.rank)
        ranked = enumerate(five.rows, five.first_rank)
        rows = [(f"{rank}. {player}", score) for rank, (player, score) in ranked]
        menu = Menu(five.headline, rows, (self.rank or 1) - five.first_rank)
        prompt = self.prompt
        hints = (prompt.hint(words.AGAIN),)
        page = Page(self.present_turn()[0].sign, hints)
        return prompt.scene(Stage.IDLE, menu, prompt.lamps, hints, page)._replace(
            ending=self.ending
        )

    def turns(self) -> list[Turn]:
        """A reward is shown again, since the initials may have cut it short."""
        table = pages.top_five(self.listed, self.book, self.rank)
        return [Turn(table, pages.TABLE_LASTS), *pages.reward_turns(self.finished)]
