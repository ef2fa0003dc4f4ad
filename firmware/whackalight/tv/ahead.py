"""What the TV paints once, while the board is idle, so that no player waits for it later."""

from collections.abc import Iterator

from whackalight.arcade.scene import Best, Scene
from whackalight.games.lock.tv_picture import LOCK
from whackalight.games.sandbox.tv_picture import ARENA, bare_board
from whackalight.games.sjoelen.tv_picture import PLANK
from whackalight.tv import deck, glass, pictures
from whackalight.tv.cabinet import Layout
from whackalight.tv.compose import marquee
from whackalight.tv.tiles import Tile


def tiles_to_prepare(layout: Layout, scene: Scene) -> Iterator[Tile]:
    """`scene` is an idle board's, which lists its games and its cells."""
    for step in range(3):  # Painting the confetti also keeps it, for any words to come on.
        yield from glass.decorations(layout.glass, step)
    yield from glass.every_digit(layout.glass)
    sceneries = {
        "lock": [LOCK],
        "sandbox": [bare_board(scene.setup.grid), ARENA],
        "sjoelen": [PLANK],
    }
    for game in scene.games:
        yield from marquee(layout, game.title, scene.setup)
        if len(scene.games) > 1:
            yield from deck.games(layout.deck, scene._replace(game=game.table.game))
        for scenery in sceneries.get(game.table.game, ()):
            yield pictures.bare_scenery(layout.glass, scenery)
    # The lamps stand lower when there is a score to beat above them.
    for best in (None, Best("", "")):
        for lamps in ((), scene.setup.cells):
            yield from deck.lamps_and_card(
                layout.deck, Scene(scene.sign, lamps, best=best, setup=scene.setup)
            )
