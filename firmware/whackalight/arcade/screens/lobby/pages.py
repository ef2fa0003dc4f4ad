"""What the OLED shows between games, one thing at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from whackalight.api.phrases import Phrase, joined, ordinal, phrase
from whackalight.api.shapes import Bitmap, button_map
from whackalight.api.signs import Message, Result
from whackalight.api.timers import SECOND
from whackalight.arcade.options import ListedGame
from whackalight.arcade.scene import AnySign, Figure, Key, KeyLook, KeyMap, TopFive
from whackalight.arcade.score_book import ScoreBook
from whackalight.arcade.screen import Context
from whackalight.arcade.screens.lobby import choosing
from whackalight.arcade.screens.playing.play import Finished

TOP = 5
FIGURE_LASTS = 3 * SECOND
TABLE_LASTS = 5 * SECOND
FIRST_LOOK_AT_A_REWARD = 2 * SECOND
REWARD_LASTS = 10 * SECOND  # A reward's message may be a code, which takes time to learn.


class Turn(NamedTuple):
    """One of several signs that take turns. An offer of initials hides its `hints`."""

    sign: AnySign
    lasts: int = FIGURE_LASTS
    hints: Sequence[str] = ()


def turn_at(turns: Sequence[Turn], age: int) -> tuple[Turn, int]:
    """Return the turn at this age, and the age at which it ends. The turns go round and round."""
    ends = age - age % sum(turn.lasts for turn in turns)
    for turn in turns:
        ends += turn.lasts
        if ends > age:
            break
    return turn, ends


def pointer_to(context: Context, button: int) -> Bitmap:
    """Return a picture of the whole board with one of the lobby's buttons lit."""
    lit = [context.buttons.board_number(button)]
    return button_map(0, 0, lit, context.options.grid, context.options.absent)


def game_map(context: Context, chosen: ListedGame, best_line: str) -> KeyMap:
    """Return the idle sign, which has each game's title in the place of its button."""
    buttons, start = context.buttons, context.buttons.start_button()
    keys = [Key(start, phrase("Start"), KeyLook.CHOSEN)] if start in buttons.present() else []
    for button, games in choosing.games_by_button(context).items():
        if all(choosing.missing_buttons(context, game) for game in games):
            look = KeyLook.CROSSED_OUT
        else:
            look = (
                KeyLook.CHOSEN
                if games == [chosen] and start not in buttons.present()
                else KeyLook.PLAIN
            )
        keys.append(Key(button, games[0].kind.title if len(games) == 1 else phrase("More"), look))
    return KeyMap(phrase("Press start"), tuple(keys), best_line)


def top_five(game: ListedGame, book: ScoreBook, own_rank: int | None = None) -> TopFive:
    """A player who is sixth to tenth sees those five."""
    skipped = TOP if own_rank and own_rank > TOP else 0
    leaders = book.table.leaders[skipped : skipped + TOP]
    rows = tuple((each.player, book.scoring.text(each.score)) for each in leaders)
    return TopFive(game.kind.title, rows, own_rank, skipped + 1)


def top_fives(context: Context) -> Iterator[TopFive]:
    for game in context.options.on_offer:
        if (book := ScoreBook(context, game)).best:
            yield top_five(game, book)


def reward_turns(finished: Finished, lasts: int = REWARD_LASTS) -> list[Turn]:
    return [Turn(Figure(phrase("Well done!"), each), lasts) for each in finished.event.rewards]


def _near_miss(finished: Finished) -> tuple[str, str]:
    # Translators: A score or a time follows either of these.
    words = phrase("Next prize missed by") if finished.won else phrase("Missed a prize by")
    return words, finished.missed_by


def missed_line(finished: Finished) -> str:
    return finished.missed_by and joined(" ", _near_miss(finished))


def result_turns(finished: Finished, rank: int | None) -> Iterator[Turn]:
    """The score, any rewards won or missed, a new best or else the rank, reactions and number."""
    event, book = finished.event, finished.book
    sign: AnySign = finished.view.sign
    best = [sign.best] if isinstance(sign, Result) and sign.best else []
    entry = finished.entry
    number = f"#{entry.number}" if entry and book.is_in_top_ten(entry) else ""
    hints = finished.view.hints or ([] if rank else best)
    if isinstance(sign, Result) and sign.score and _names_a_winner(sign):
        # The score may be a loser's, so it does not stand under the winner's name.
        yield Turn(Message(sign.headline, finished.view.hints))
        sign, hints = replace(sign, headline=phrase("Your score")), []
    if isinstance(sign, Result):
        scorer = sign.player if sign.player != event.player else ""
        sign = Figure(sign.headline, sign.score, scorer or number)
    yield Turn(sign, max(FIGURE_LASTS, finished.fanfare), hints)
    yield from reward_turns(finished)
    if finished.missed_by:
        yield Turn(Figure(*_near_miss(finished)))
    if event.new_best and event.score is not None:
        yield Turn(Figure(phrase("New best!"), book.scoring.text(event.score), cheer=True))
    elif rank:
        count = book.entries(rank)
        yield Turn(
            Figure(phrase("Your place"), ordinal(rank), phrase("of {count}", count=count)),
            hints=best,
        )
    if event.mean_ms is not None:
        hint = phrase("Mean {mean} ms", mean=event.mean_ms)
        yield Turn(Figure(phrase("Fastest hit"), f"{event.fastest_ms} ms"), hints=[hint])
    if number:
        # Translators: It heads the three digits that tell an unnamed winner from the others.
        yield Turn(Figure(phrase("Your number"), number.removeprefix("#")))


def _names_a_winner(result: Result) -> bool:
    return isinstance(result.headline, Phrase) and "winner" in result.headline.values
