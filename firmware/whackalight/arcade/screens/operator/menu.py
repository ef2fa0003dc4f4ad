"""The operator menu: what a volunteer can change with no keyboard."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from whackalight.api.grid import START
from whackalight.api.phrases import joined, phrase
from whackalight.api.scoring import Entry
from whackalight.api.signs import Message
from whackalight.arcade.choices import SWITCH_LABELS
from whackalight.arcade.effects import Fault, Logged, Request
from whackalight.arcade.options import ListedGame
from whackalight.arcade.records import (
    Change,
    Choose,
    ForgetChoices,
    NewEvent,
    RemoveScore,
    RenameScore,
    SaveGame,
)
from whackalight.arcade.rewards import Reward
from whackalight.arcade.scene import Scene
from whackalight.arcade.score_book import ScoreBook
from whackalight.arcade.screen import Context, Screen
from whackalight.arcade.screens.operator.lists import Confirm, ListScreen, Pages, Row
from whackalight.arcade.screens.operator.wiring_test import report_pages, wiring_test

# It returns what to ask, what to do, and what the log calls that.
ActOnScore = Callable[[Entry], tuple[str, Change, str]]


class Operator:
    def __init__(self, context: Context, leave: Callable[[], Screen]) -> None:
        self._context, self._leave = context, leave
        self.menu = ListScreen(context, phrase("Operator"), self._main_rows, leave, leave)
        self._open_lists = [self.menu]

    def _main_rows(self) -> list[Row]:
        options = self._context.options
        switches = {name: self._switch(name, label) for name, label in SWITCH_LABELS.items()}
        level = phrase("easy") if options.easy else phrase("normal")
        return [
            # The first row is harmless, because the code's last press may come twice.
            self._submenu(phrase("Counters"), self._counter_rows),
            *([Row(phrase("Resume play"), act=self._resume_play)] * bool(self._context.suspension)),
            self._switch("easy", phrase("Difficulty"))._replace(value=level),
            switches.pop("sound"),  # A volunteer wants this one in a hurry, so it comes early.
            self._submenu(phrase("Games"), self._game_rows),
            self._submenu(phrase("Leave out a cell"), self._cell_rows),
            self._submenu(phrase("Winners"), self._winner_rows),
            *(
                self._switch("short", phrase("Short {game}", game=game.kind.title))
                for game in options.games
                if game.short_limits
            ),
            *switches.values(),
            Row(phrase("Wiring test"), act=self._test_wiring),
            *([self._test_a_reward()] if options.rewards else []),
            self._submenu(phrase("Clear a name"), partial(self._table_rows, self._clearing)),
            self._submenu(phrase("Remove a score"), partial(self._table_rows, self._removing)),
            *self._rows_that_ask_first(),
        ]

    def _rows_that_ask_first(self) -> Iterator[Row]:
        records = self._context.records
        if records.saves:
            ask = Message(phrase("Forget them?"), [phrase("Half-played games will start afresh.")])
            yield Row(phrase("Forget saved games"), act=self._asking(ask, self._forget_saves))
        ask = Message(
            phrase("New event?"),
            [phrase("Empty score tables, no saved games. Old scores are kept.")],
        )
        number = phrase("now {event}", event=records.event)
        begin = self._doing(NewEvent(), f"ended event {records.event}")
        yield Row(phrase("New event"), number, self._asking(ask, begin))
        ask = Message(phrase("Forget them?"), [phrase("The settings file decides again.")])
        forget = self._doing(ForgetChoices(), "forgot its choices")
        yield Row(phrase("Forget menu choices"), act=self._asking(ask, forget))
        ask = Message(phrase("Shut down?"))
        yield Row(phrase("Shut down"), act=self._asking(ask, self._shut_down))

    def _submenu(self, title: str, rows: Callable[[], Sequence[Row]]) -> Row:
        def open_list() -> Screen:
            self._open_lists.append(ListScreen(self._context, title, rows, go_back, self._leave))
            return self._open_lists[-1]

        def go_back() -> Screen:
            self._open_lists.pop()
            return self._resume()

        return Row(title, "→", open_list)

    def _resume(self) -> Screen:
        """Return to the list that was opened last."""
        return self._open_lists[-1].resume()

    def _log(self, deed: str) -> None:
        self._context.emit(Logged(f"The operator menu {deed}."))

    def _doing(self, change: Change, deed: str) -> Callable[[], None]:
        def do() -> None:
            self._context.change(change)
            self._log(deed)

        return do

    def _choosing(self, choice: str, value: object) -> Callable[[], None]:
        return self._doing(Choose(choice, value), f"set {choice} to {json.dumps(value)}")

    def _switch(self, choice: str, label: str) -> Row:
        is_on = getattr(self._context.options, choice)
        return Row(label, _on_off(is_on), self._choosing(choice, not is_on))

    def _resume_play(self) -> Screen:
        self._log("resumed play")
        self._context.suspension = None
        return self._leave()

    def _forget_saves(self) -> None:
        for key in list(self._context.records.saves):
            self._doing(SaveGame(key, None), f"forgot the saved game of {key}")()

    def _asking(self, question: Message, act: Callable[[], Screen | None]) -> Callable[[], Screen]:
        """A yes leads back to the main menu, and a no to the list that asked."""

        def yes() -> Screen:
            del self._open_lists[1:]
            return act() or self._resume()

        return partial(Confirm, self._context, question, yes, self._resume)

    def _game_rows(self) -> list[Row]:
        options = self._context.options
        names, on = {game.name for game in options.games}, {g.name for g in options.switched_on}

        def row(game: ListedGame) -> Row:
            if on == {game.name}:  # The last game cannot be switched off.
                return Row(game.kind.title, phrase("on"))
            flip = self._choosing("hidden", sorted(names - (on ^ {game.name})))
            return Row(game.kind.title, _on_off(game.name in on), flip)

        return [row(game) for game in options.games]

    def _cell_rows(self) -> list[Row]:
        options = self._context.options
        left_out = set(options.left_out)

        def row(button: int) -> Row:
            label = (
                phrase("Start button")
                if button == START
                else phrase("Cell {number}", number=button)
            )
            flip = self._choosing("left_out", sorted(left_out ^ {button}))
            if button in left_out:
                return Row(label, phrase("left out"), flip)
            if button == START or options.can_do_without(left_out | {button}):
                return Row(label, phrase("in"), flip)
            return Row(label, phrase("must stay"))

        return [row(each) for each in (*options.grid.cells, START) if each not in options.absent]

    def _counter_rows(self) -> list[Row]:
        plays, games = self._context.records.plays, self._context.options.games
        return [
            Row(phrase("All plays"), str(sum(plays.values()))),
            *(Row(game.kind.title, str(plays.get(game.name, 0))) for game in games),
        ]

    def _winner_rows(self) -> list[Row]:
        rows = []
        for game in self._ranked_games:
            best = ScoreBook(self._context, game).best
            winner = _named_score(game, best) if best else "-"
            top_ten = self._submenu(game.kind.title, partial(self._score_rows, game, None))
            rows.append(top_ten._replace(value=winner))
        return rows

    @property
    def _ranked_games(self) -> list[ListedGame]:
        return [game for game in self._context.options.games if game.kind.scoring.ranked]

    def _table_rows(self, act: ActOnScore) -> list[Row]:
        return [
            self._submenu(game.kind.title, partial(self._score_rows, game, act))
            for game in self._ranked_games
        ]

    def _score_rows(self, game: ListedGame, act: ActOnScore | None) -> list[Row]:
        rows, book = [], ScoreBook(self._context, game)
        for rank, entry in enumerate(book.table.leaders, 1):
            name = entry.player if act else f"#{entry.number} {entry.player}"
            row = Row(f"{rank}. {name}", game.kind.scoring.text(entry.score))
            if act:
                question, change, deed = act(entry)
                # The log has all that it takes to put the score back.
                score = (
                    {"event": self._context.records.event} | book.name._asdict() | entry._asdict()
                )
                do = self._doing(change, f"{deed} {json.dumps(score, ensure_ascii=False)}")
                details = [_named_score(game, entry), game.kind.title]
                row = row._replace(act=self._asking(Message(question, details), do))
            rows.append(row)
        return rows

    def _clearing(self, entry: Entry) -> tuple[str, Change, str]:
        rename = RenameScore(entry.token, self._context.options.player)
        return phrase("Clear the name?"), rename, "cleared the name of"

    def _removing(self, entry: Entry) -> tuple[str, Change, str]:
        return phrase("Remove it?"), RemoveScore(entry.token), "removed the score"

    def _test_wiring(self) -> Screen:
        return wiring_test(
            self._context,
            lambda report: Pages(self._context, report_pages(report), self._leave),
            self._leave,
        )

    def _test_a_reward(self) -> Row:
        row = self._submenu(phrase("Test a reward"), self._reward_rows)
        if self._context.options.has_own_code:
            return row
        why = Message(phrase("Not yet"), [phrase("Anyone knows this code. Set arcade.code.")])
        return row._replace(act=partial(Pages, self._context, [Scene(why)], self._resume))

    def _reward_rows(self) -> list[Row]:
        rows = []
        for number, reward in enumerate(self._context.options.rewards, 1):
            pin = "" if reward.pin is None else f"GPIO{reward.pin}"
            question = Message(phrase("Give reward {number}?", number=number))
            test = self._asking(question, partial(self._give, number, reward, pin))
            rows.append(Row(f"{number}. {reward.message or ''}".strip(), pin, test))
        return rows

    def _give(self, number: int, reward: Reward, pin: str) -> Screen:
        self._log(f"gave reward {number}")
        lines = [reward.message] if reward.message else []
        if reward.switch:
            self._context.emit(reward.switch)
            lines.append(phrase("{pin}: {seconds:g} s", pin=pin, seconds=reward.seconds))
        return Pages(self._context, [Scene(Message(phrase("Reward"), lines))], self._resume)

    def _shut_down(self) -> Screen:
        self._log("asked to shut down")
        self._context.emit(Request.POWER_OFF)
        goodbye = Message(phrase("Goodbye"), [phrase("Do not unplug yet.")])
        return Goodbye(self._context, [Scene(goodbye, phase=Pages.__name__)], self._leave)


class Goodbye(Pages):
    """Stays on the sign while the card's files are written, so that no game begins meanwhile."""

    def press(self, button: int) -> Screen:
        return super().press(button) if self.context.has_fault(Fault.SHUTDOWN_FAILED) else self


def _named_score(game: ListedGame, entry: Entry) -> str:
    return joined(" ", (entry.player, game.kind.scoring.text(entry.score)))


def _on_off(on: bool) -> str:
    return phrase("on") if on else phrase("off")
