"""Which games are on offer, and what each button stands for while the board is idle."""

from whackalight.api.grid import START
from whackalight.arcade.options import ListedGame
from whackalight.arcade.screen import Context


def missing_buttons(context: Context, game: ListedGame) -> list[int]:
    """Return the board's numbers of the buttons whose loss keeps a game from being played."""
    buttons, all_buttons = context.buttons, {START, *game.grid.cells}
    working = {each for each in all_buttons if buttons.works(each, game.grid)}
    if not context.options.refereed or game.fits(working):
        return []
    out = sorted(all_buttons - working)
    needed = [button for button in out if not game.fits(all_buttons - {button})]
    return [buttons.board_number(button, game.grid) for button in needed or out]


def first_game(context: Context) -> ListedGame:
    games = context.options.on_offer
    return next((game for game in games if not missing_buttons(context, game)), games[0])


def own_buttons(context: Context) -> dict[int, ListedGame]:
    """Return the game that each button has while nothing is out."""
    return dict(zip(context.buttons.spare_cells(), context.options.on_offer, strict=False))


def games_by_button(context: Context) -> dict[int, list[ListedGame]]:
    """A game whose own button is out moves to a spare. Games left over share the last button."""
    buttons = context.buttons
    free = [cell for cell in buttons.working() if cell != buttons.start_button()]
    if context.options.game_is_fixed or not free:
        return {}
    placed = {cell: [game] for cell, game in own_buttons(context).items() if cell in free}
    spares = [cell for cell in free if cell not in placed]
    for game in context.options.on_offer:
        if not any(game in games for games in placed.values()):
            placed.setdefault(spares.pop(0) if spares else free[-1], []).append(game)
    return placed
