"""A game's picture on the glass: its own picture for the TV, or else its sign enlarged."""

from functools import lru_cache
from math import ceil

from PIL import Image, ImageChops

from whackalight.api.colours import colour_code
from whackalight.api.shapes import HEIGHT, WIDTH, Coloured
from whackalight.api.signs import Picture
from whackalight.api.tv_shapes import (
    Drawing,
    Ellipse,
    Facet,
    Grains,
    Plate,
    Readout,
    Sprite,
    TvPicture,
    Words,
)
from whackalight.arcade.scene import AnySign, Scene
from whackalight.sign.canvas import Canvas
from whackalight.sign.render import canvas_of
from whackalight.tv import ornaments
from whackalight.tv.animation import stencil
from whackalight.tv.art.airbrush import Sheet, oval, plate
from whackalight.tv.art.dots import LIT_DOT, dot_seams
from whackalight.tv.cabinet import GLASS
from whackalight.tv.text import WHITE, changing_figure, text
from whackalight.tv.tiles import Rect, Size, Tile, animated

# The enlarged sign is cut into squares of this many dots, and only those that change are sent.
SIGN_PART = 8
READOUTS_SHARE = 0.26  # Readouts get at least this share of the glass, beside or below a picture.
MUCH_LARGER = 1.2  # Standings read best in one column, which is worth a smaller picture.
READOUT_SHAPE = 2.4  # A readout is best this many times as wide as it is high.
CARD_LINE_SHAPE = 4.5
BAR_STEPS = 25  # A bar has few lengths, so that each is painted only once.


class _ColourCanvas(Canvas):
    def __init__(self) -> None:
        self.coloured, self.colour = Image.new("RGBA", (WIDTH, HEIGHT)), LIT_DOT

    def paint(self, pixels: int, dark: bool = False) -> None:
        self.coloured.paste(0 if dark else self.colour, mask=Canvas(pixels).image())


def picture(box: Rect, shown: AnySign) -> list[Tile]:
    if isinstance(shown, Picture) and shown.for_the_tv:
        return _own_picture(box, shown.for_the_tv)
    canvas = _ColourCanvas()
    if isinstance(shown, Picture):
        for shape in shown.shapes:
            canvas.colour = colour_code(shape.colour) if isinstance(shape, Coloured) else LIT_DOT
            canvas.draw(shape)
    else:
        canvas.paint(canvas_of(Scene(shown)).pixels)
    return _enlarged(box, canvas.coloured)


def _enlarged(box: Rect, sign: Image.Image) -> list[Tile]:
    zoom = max(1, min(box.width // WIDTH, box.height // HEIGHT))
    whole, side = box.middle(zoom * WIDTH, zoom * HEIGHT), zoom * SIGN_PART
    tiles, length = [], 4 * SIGN_PART**2
    for x in range(0, WIDTH, SIGN_PART):
        column = sign.crop((x, 0, x + SIGN_PART, HEIGHT)).tobytes()
        for row in range(HEIGHT // SIGN_PART):
            left, top = whole.left + zoom * x, whole.top + side * row
            dots = column[row * length : (row + 1) * length]
            tiles.append(Tile(Rect(left, top, left + side, top + side), _paint_dots, (dots,)))
    return tiles


def _paint_dots(size: Size, dots: bytes) -> Image.Image:
    pitch = size[0] // SIGN_PART
    image = Image.frombytes("RGBA", (SIGN_PART, SIGN_PART), dots)
    image = image.resize(size, Image.Resampling.NEAREST)
    image.putalpha(ImageChops.darker(image.getchannel("A"), dot_seams(size, pitch)))
    return image


def _own_picture(box: Rect, shown: TvPicture) -> list[Tile]:
    count = len(shown.readouts)
    if shown.scenery is None:
        card = box.middle(
            round(0.92 * box.width), round(min(box.height, count * box.width / CARD_LINE_SHAPE))
        )
        places, tiles = [line.inset(0, 0.04 * line.height) for line in card.cells(1, count)], []
    else:
        ground, zoom, places = _arranged(box, shown.scenery, count)
        sprites = [_layer(each, ground.box, zoom) for each in shown.sprites]
        tiles = [animated(ground, *sprites)]
    for place, readout in zip(places, shown.readouts, strict=False):
        tiles += _readout(place, readout)
    return tiles


def readouts(box: Rect, shown: tuple[Readout, ...]) -> list[Tile]:
    places = zip(_cells(box, len(shown)), shown, strict=False)
    return [tile for place, readout in places for tile in _readout(place, readout)]


def bare_scenery(box: Rect, scenery: Drawing) -> Tile:
    return animated(_arranged(box, scenery, 1)[0])


@lru_cache(maxsize=4)
def _arranged(box: Rect, scenery: Drawing, count: int) -> tuple[Tile, float, list[Rect]]:
    """Put the readouts beside the scenery, or below it if that leaves the scenery much larger."""
    across, down = box.width / scenery.width, box.height / scenery.height
    room = 1 - READOUTS_SHARE
    beside, below = min(room * across, down), min(across, room * down)
    is_beside = MUCH_LARGER * beside >= below
    zoom = beside if is_beside else below
    width, height = max(1, int(zoom * scenery.width)), max(1, int(zoom * scenery.height))
    if is_beside:
        place, rest = box.columns(width, box.width - width)
    else:
        place, rest = box.rows(height, box.height - height)
    ground = Tile(place.middle(width, height), _paint_drawing, (scenery, GLASS))
    return ground, zoom, _cells(rest, count)


def _cells(box: Rect, count: int) -> list[Rect]:
    def height_in(columns: int) -> float:
        return min(box.width / columns / READOUT_SHAPE, box.height / ceil(count / columns))

    columns = max(range(1, count + 1), key=height_in)
    rows = ceil(count / columns)
    width, height = box.width // columns, min(box.height // rows, round(1.3 * height_in(columns)))
    cells = box.middle(columns * width, rows * height).cells(columns, rows)
    return [cell.inset(0.05 * width, 0.04 * height) for cell in cells]


@lru_cache(maxsize=128)
def _layer(sprite: Sprite | Grains, ground: Rect, zoom: float) -> Tile:
    left, top = ground.left + round(sprite.x * zoom), ground.top + round(sprite.y * zoom)
    if isinstance(sprite, Sprite):
        width, height = sprite.drawing.width, sprite.drawing.height
    else:
        width, height = sprite.width, len(sprite.rows)
    box = Rect(left, top, left + max(1, round(width * zoom)), top + max(1, round(height * zoom)))
    if isinstance(sprite, Sprite):
        return Tile(box, _paint_drawing, (sprite.drawing,))
    return Tile(box, stencil, (sprite.colour, sprite.width, sprite.rows))


def _paint_drawing(size: Size, drawing: Drawing, ground: str = "#0000") -> Image.Image:
    sheet, zoom = Sheet(size, ground, detail=1), size[0] / drawing.width
    for part in drawing.parts:
        if isinstance(part, Facet):
            sheet.paint([(zoom * x, zoom * y) for x, y in part.points], *part.colour.split())
            continue
        x, y, width, height = (zoom * length for length in part[:4])
        match part:
            case Plate():
                outline = plate((x, y, x + width, y + height), zoom * part.corner)
                sheet.paint(outline, *part.colour.split())
            case Ellipse():
                outline = oval(x + width / 2, y + height / 2, width / 2, height / 2)
                sheet.paint(outline, *part.colour.split())
            case Words():
                words = text(Rect(0, 0, ceil(width), ceil(height)), part.text, part.colour)
                sheet.image.alpha_composite(words.painted(), (round(x), round(y)))
    return sheet.image


@lru_cache(maxsize=32)
def _readout(box: Rect, readout: Readout) -> list[Tile]:
    label, figure, colour, emblem, note, bar = readout
    if not figure and bar is None:
        return _labelled(box, label, colour, emblem, lines=2)
    top, middle, foot = box.rows(3.8, 5.2, 1)
    tiles = _labelled(top, label, colour, emblem, lines=1)
    digits = changing_figure(middle, figure, colour, flush_left=bar is None) if figure else []
    spare = middle._replace(right=digits[0].box.left) if digits else middle
    if note:
        tiles.append(text(spare.inset(0, 0.18 * spare.height), note, WHITE, "left"))
    if bar is not None:
        foot = foot if figure else middle.rows(3, 2)[0]
        filled = round(ceil(BAR_STEPS * min(bar, 1)) * foot.width / BAR_STEPS)
        tiles.append(Tile(foot, ornaments.bar, (filled, colour)))
    return [*tiles, *digits]


def _labelled(
    box: Rect, label: str, colour: str, emblem: Drawing | None, lines: float
) -> list[Tile]:
    if emblem is None:
        return [text(box, label, colour, "left", lines)]
    side = min(box.height, box.width // 4)
    icon, words = box.columns(1.15 * side, box.width - 1.15 * side)
    zoom = 0.86 * side / max(emblem.width, emblem.height)
    icon = icon.middle(ceil(zoom * emblem.width), ceil(zoom * emblem.height))
    return [Tile(icon, _paint_drawing, (emblem,)), text(words, label, colour, "left", lines)]
