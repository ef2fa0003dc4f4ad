"""The lobby's hints, which are the small print at the foot of the sign."""

from collections.abc import Sequence

from whackalight.api.grid import button_name
from whackalight.api.phrases import ordinal, phrase
from whackalight.arcade import prizes
from whackalight.arcade.options import ListedGame
from whackalight.arcade.score_book import ScoreBook
from whackalight.arcade.screen import Context
from whackalight.arcade.screens.lobby import choosing

# Translators: This and the next two say what a button does, as in "Start: play".
PLAY = phrase("play")
AGAIN = phrase("again")
SAVED_GAME = phrase("saved game")
EASY = phrase("Easy")


def on_button(number: int, action: str) -> str:
    return phrase("Button {number}: {action}", number=number, action=action)


def needs(game: ListedGame, buttons: Sequence[int]) -> str:
    names = list(map(button_name, buttons))
    return phrase("{game} needs {buttons}", game=game.kind.title, buttons=names)


def table_hints(book: ScoreBook) -> list[str]:
    """Say when another table is in use, or the usual best would seem to have been wiped."""
    if not book.on_few_cells:
        return []
    return [phrase("Table for {count} cell", "Table for {count} cells", count=book.cells)]


def prize_hints(context: Context, game: ListedGame, book: ScoreBook) -> list[str]:
    """The sign has room for the easiest prize. The result then points to the next."""
    goals = prizes.goals(context, game, book, named=False)
    return [phrase("Prize: {goal}", goal=goal) for goal in goals[:1]]


def rank_hint(book: ScoreBook, rank: int) -> str:
    place = phrase("{rank} of {count}", rank=ordinal(rank), count=book.entries(rank))
    if not book.on_few_cells:
        return place
    return phrase(
        "{place} on {count} cell", "{place} on {count} cells", place=place, count=book.cells
    )


def reactions_hint(mean: int | None, fastest: int | None) -> str:
    return phrase("Mean {mean}, fastest {fastest} ms", mean=mean, fastest=fastest)


def choice_hints(context: Context, chosen: ListedGame) -> list[str]:
    """Say that there are other games, and name those that have moved or are withdrawn."""
    own = choosing.own_buttons(context)
    others = [
        (button, game, choosing.missing_buttons(context, game))
        for button, games in choosing.games_by_button(context).items()
        for game in games
        if game is not chosen
    ]
    withdrawn = [needs(game, missing) for _, game, missing in others if missing]
    moved = [
        on_button(context.buttons.board_number(button), game.kind.title)
        for button, game, missing in others
        if game in own.values() and own.get(button) is not game and not missing
    ]
    more = [phrase("Buttons: more games")] if others else []
    return [*(moved or more), *withdrawn]
