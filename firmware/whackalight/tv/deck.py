"""What the deck beside the glass shows: the lamps and a card, or which button plays which game."""

from math import ceil

from whackalight.arcade.scene import Scene
from whackalight.tv import ornaments, phrases
from whackalight.tv.text import BRIGHT, GOLD, INK, WHITE, text
from whackalight.tv.tiles import Rect, Tile, layered

FEWEST_ROWS = 6
FIRST_LETTERS = "ABC"
OFFER = ("#f4f6ff", BRIGHT)


def lamps_and_card(box: Rect, scene: Scene) -> list[Tile]:
    """The card has the player's rank, or else the score to beat."""
    side = min(box.size)
    if box.width > box.height:
        side = min(side, box.width // 2)
        lamps, card = box.columns(side, box.width - side)
    else:
        card, lamps = box.rows(box.height - side, side)
    lines = _card(scene)
    if lines is None:
        return _lamps(box.middle(side, side), scene)
    card = card.middle(round(0.94 * card.width), min(card.height, round(0.85 * card.width)))
    tiles = _lamps(lamps.middle(side, side), scene)
    if scene.initials_button:
        card, offer = card.rows(7, 3)
        tiles.append(_label(offer, phrases.TAKE_INITIALS, lines=1.8))
    heading, number, foot = card.inset(0, 0.03 * card.height).rows(1, 2.3, 1)
    return [
        text(heading, lines[0], GOLD),
        text(number, lines[1], BRIGHT),
        text(foot, lines[2], WHITE),
        *tiles,
    ]


def _card(scene: Scene) -> tuple[str, str, str] | None:
    if scene.ending and scene.ending.rank:
        return phrases.rank_card(scene.ending.rank, scene.ending.entries)
    if scene.best:
        return phrases.TO_BEAT, scene.best.score, scene.best.player
    return None


def _lamps(box: Rect, scene: Scene) -> list[Tile]:
    side, tiles = box.width // scene.setup.grid.size, []
    for cell in scene.setup.cells:
        row, column = scene.setup.grid.position(cell)
        left, top = box.left + column * side, box.top + row * side
        place = Rect(left, top, left + side, top + side)
        if cell == scene.initials_button:
            tiles.append(_label(place.inset(0.02 * side, 0.06 * side), FIRST_LETTERS, 0.5, 2))
        else:
            tiles.append(Tile(place, ornaments.lamp, (cell in scene.lamps,)))
    return tiles


def _label(box: Rect, words: str, corner: float = 0.25, lines: float = 1) -> Tile:
    """The offer of initials and its button look alike, because that button's lamp may be dark."""
    face = Tile(box, ornaments.panel, (corner, *OFFER))
    return layered(box, face, text(box.inset(0.05 * box.width, 0), words, INK, lines=lines))


def games(box: Rect, scene: Scene) -> list[Tile]:
    """List the games by their buttons, and pick out the one that start plays."""
    offered = [game for game in scene.games if game.button]
    if box.width > box.height:
        rows = max(3, ceil(len(offered) / 2))
        heading, *lines = box.rows(0.7, *[1] * rows)
        places = [place for line in lines for place in line.columns(1, 1)]
    else:
        heading, *places = box.rows(0.7, *[1] * max(FEWEST_ROWS, len(offered)))
    tiles = [text(heading.inset(0.04 * box.width, 0), phrases.GAMES, GOLD)]
    for place, game in zip(places, offered, strict=False):
        side = min(place.height, place.width / 3.8)
        icon, name = place.columns(side, place.width - side)
        icon, name = icon.middle(*[round(0.72 * side)] * 2), name.inset(4, 0)
        name = name.middle(name.width, round(0.96 * side))
        chosen = game.table.game == scene.game
        layers = [
            Tile(place, ornaments.panel, (0.18, "#46529f", "#303b80") if chosen else (0, "#0000")),
            Tile(
                icon, ornaments.button_map, (scene.setup.grid.size, scene.setup.cells, game.button)
            ),
            text(name, game.title, WHITE, "left", lines=1.75 if name.width < 5 * side else 1.3),
        ]
        tiles.append(layered(place, *layers))
    return tiles
