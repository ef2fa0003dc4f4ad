"""The glass during initials: what is typed, above the letters in their buttons' places."""

from whackalight.api.grid import SMALL_GRID
from whackalight.arcade.scene import Key, KeyLook, KeyMap, Scene
from whackalight.tv import ornaments, phrases
from whackalight.tv.text import BRIGHT, INK, WHITE, text
from whackalight.tv.tiles import Rect, Tile, layered

LETTERS = 3
MOST_IN_A_ROW = 4
LETTER_KEY = ("#fff8c8", "#ffc04a", "#ff8a2a")
KEEP_KEY = ("#d8ffe4", "#6fe39a", "#35c46a")
OTHER_KEY = ("#f4f6ff", "#9aa2c0")
UNUSED_KEY = ("#0d1a2c",)


def page(box: Rect, scene: Scene) -> list[Tile]:
    box = box.middle(round(0.97 * box.width), min(box.height, round(1.1 * box.width)))
    typed, _, board = box.rows(5, 0.4, 14)
    return [*_typed(typed, scene.initials), *_keys(board, scene)]


def _typed(box: Rect, initials: str) -> list[Tile]:
    heading, letters = box.columns(1, 1)
    tiles = [text(heading.inset(0.02 * box.width, 0), phrases.INITIALS, WHITE, lines=1.7)]
    for index, place in enumerate(letters.columns(*[1] * LETTERS)):
        place = place.middle(round(0.9 * place.width), min(place.height, round(1.1 * place.width)))
        letter, line = place.rows(14, 1)
        tiles.append(text(letter, initials[index : index + 1], BRIGHT))
        tiles.append(Tile(line, ornaments.bar, (line.width * (index == len(initials)),)))
    return tiles


def _keys(box: Rect, scene: Scene) -> list[Tile]:
    """Every button of the board is drawn, so that the lit ones can be found by their places."""
    grid, keys = scene.setup.grid, scene.sign.keys if isinstance(scene.sign, KeyMap) else ()
    key_on = {SMALL_GRID.onto(grid, key.cell): key for key in keys}
    places = box.cells(grid.size, grid.size)
    return [_key(places[cell - 1], key_on.get(cell)) for cell in scene.setup.cells]


def _key(box: Rect, key: Key | None) -> Tile:
    box = box.inset(0.05 * min(box.size))
    if key is None:
        return Tile(box, ornaments.panel, (0.3, *UNUSED_KEY))
    colours = {KeyLook.LARGE: LETTER_KEY, KeyLook.CHOSEN: KEEP_KEY}.get(key.look, OTHER_KEY)
    face = box.middle(round(0.9 * box.width), min(box.height, box.width // 2))
    rows = _spelled(key.letters) if key.letters else [key.label]
    places = zip(face.rows(*[1] * len(rows)), rows, strict=True)
    words = [text(place, row, INK, lines=1 if key.letters else 1.4) for place, row in places]
    return layered(box, Tile(box, ornaments.panel, (0.3, *colours)), *words)


def _spelled(letters: str) -> list[str]:
    """Return one row, or two for a long group. Spaces keep the letters from reading as a word."""
    half = (len(letters) + 1) // 2
    rows = [letters] if len(letters) <= MOST_IN_A_ROW else [letters[:half], letters[half:]]
    return [" ".join(row) for row in rows]
