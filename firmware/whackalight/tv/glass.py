"""What the big pane of glass shows. Each function fills a box with tiles."""

import re
from itertools import cycle

from whackalight.api.signs import Message, Scoreboard, Standings
from whackalight.arcade.scene import AnySign, Ending, Scene
from whackalight.tv import ornaments, phrases, pictures, prizes
from whackalight.tv.text import BRIGHT, DIM, GOLD, INK, RED, WHITE, Align, figure, text
from whackalight.tv.tiles import Rect, Tile, layered
from whackalight.tv.top_tens import TopTen

MOST_HEARTS = 5
MOST_DETAILS = 6
ENDS_IN_ITS_ONLY_NUMBER = re.compile(r"(?:([^0-9]*) )?([0-9][-0-9.,:]*)")
FEWEST_ROWS = 6  # A shorter table is no larger than one with this many rows.
MEDALS = (prizes.GOLD_PLATE, ("#f4f6ff", "#9aa2c0"), ("#ffc08a", "#c86a30"))


def sign(box: Rect, shown: AnySign) -> list[Tile]:
    """Words and numbers are set in the TV's own type. Any other sign is shown as a picture."""
    match shown:
        case Scoreboard(heading, ""):
            return message(box, heading)
        case Scoreboard():
            return _scoreboard(box, shown)
        case Message(headline, details):
            return message(box, headline, *details)
        case _:
            return pictures.picture(box, shown)


def games_sign(box: Rect, shown: AnySign) -> list[Tile]:
    """In a game, a short message's number is the news, such as a countdown or a final score."""
    if isinstance(shown, Message) and 1 <= len(shown.details) <= 2:
        first, *others = shown.details
        if found := ENDS_IN_ITS_ONLY_NUMBER.fullmatch(first):
            return _large_figure(box, shown.headline, found[1] or "", found[2], "".join(others))
    return sign(box, shown)


def _large_figure(box: Rect, headline: str, before: str, number: str, after: str) -> list[Tile]:
    box = box.middle(round(0.96 * box.width), min(box.height, box.width))
    top, above, middle, below = box.rows(2.2, 1.3 * bool(before), 6, 1.5 * bool(after))
    lines = ((top, headline, WHITE), (above, before, GOLD), (below, after, WHITE))
    return [*(text(*line) for line in lines if line[1]), *figure(middle, number, BRIGHT)]


def message(box: Rect, headline: str, *details: str) -> list[Tile]:
    box = box.inset(0.03 * box.width)
    box = box.middle(box.width, min(box.height, box.width))
    if not any(details):
        return [text(box, headline, BRIGHT, lines=1 if len(headline) < 4 else 2)]
    top, rest = box.rows(2, 3)
    details = tuple(filter(None, details))[:MOST_DETAILS]
    lines = [1 + (len(line) > 22) + (len(line) > 50) for line in details]
    spare = max(0.01, 4 - sum(lines))
    _, *places, _ = rest.rows(0.3 * spare, *lines, 0.7 * spare)
    rows = zip(places, details, cycle((WHITE, GOLD)), lines)
    return [
        text(top, headline, BRIGHT),
        *(text(place, line, colour, lines=count) for place, line, colour, count in rows),
    ]


def _scoreboard(box: Rect, shown: Scoreboard) -> list[Tile]:
    top, rule, rest = _scoreboard_rows(box)
    lives, share = shown.lives, shown.bar
    heading, label, hearts = top.columns(*((18, 5, 0) if lives is None else (9, 5, 9)))
    side: Align = "right" if lives is None else "centre"
    tiles = [text(label.inset(0, 0.2 * top.height), shown.label, DIM, side)]
    tiles.append(text(heading, shown.heading, WHITE, "left"))
    if lives is not None:
        few = lives <= MOST_HEARTS
        words = "♥" * int(lives) if few else phrases.MANY_LIVES.format(lives=lives)
        tiles.append(text(hearts, words, RED, "right"))
    if share is not None:
        tiles.append(Tile(rule, ornaments.bar, (round(rule.width * max(0, min(1, share))),)))
    else:
        tiles.append(Tile(rule.inset(0, 0.38 * rule.height), ornaments.bar, (0,)))
    return [*tiles, *figure(rest, str(shown.score), BRIGHT)]


def _scoreboard_rows(box: Rect) -> list[Rect]:
    box = box.inset(0.015 * box.width, 0)
    top = min(0.19 * box.height, 0.13 * box.width)
    return box.rows(top, 0.22 * top, box.height - 1.22 * top)


def every_digit(box: Rect) -> list[Tile]:
    """Return the tiles for every score under 100, to be painted before a game needs them."""
    place = _scoreboard_rows(box)[-1]
    scores = [digit * length for digit in "0123456789" for length in (1, 2)]
    return [tile for score in scores for tile in figure(place, score, BRIGHT)]


def celebrates(scene: Scene) -> bool:
    """Celebrate a new best, or a duel's winner. In a game with a score, a bot may have won."""
    ending, in_words = scene.ending or Ending(), isinstance(scene.sign, Message | Scoreboard)
    return ending.new_best or bool(ending.winner and not ending.score and in_words)


def celebration(box: Rect, scene: Scene, step: int) -> list[Tile]:
    """`step` moves the bulbs that chase above and below a celebration."""
    confetti, *bulbs = decorations(box, step)
    return [*bulbs, layered(confetti.box, confetti, *outcome(confetti.box, scene))]


def decorations(box: Rect, step: int) -> list[Tile]:
    """Return a celebration's confetti, and its two rows of bulbs."""
    bulb = min(box.size) / 18
    above, middle, below = box.rows(bulb, box.height - 2 * bulb, bulb)
    return [
        Tile(middle, ornaments.celebration),
        Tile(above, ornaments.chasing_bulbs, (step % 3,)),
        Tile(below, ornaments.chasing_bulbs, (-step % 3,)),
    ]


def outcome(box: Rect, scene: Scene) -> list[Tile]:
    ending = scene.ending or Ending()
    prize = 2.4 * len(ending.rewards)
    if not ending.score:
        above, banner = box.rows(10, prize)
        return [*games_sign(above, scene.sign), *prizes.won(banner, ending.rewards)]
    box = box.middle(round(0.96 * box.width), min(box.height, box.width))
    top, middle, name, banner, near = box.rows(2.2, 6, 1.9, prize, 1.3 * bool(ending.missed))
    headline = phrases.NEW_BEST if ending.new_best else _headline(scene.sign)
    if isinstance(scene.sign, Standings) and not ending.new_best:
        scores = pictures.readouts(middle._replace(bottom=name.bottom), scene.sign.readouts)
    else:
        scores = figure(middle, ending.score, "#fff0a0" if ending.new_best else BRIGHT)
        scores.append(text(name, ending.entry.label if ending.entry else ending.player, WHITE))
    return [
        text(top, headline, GOLD if ending.new_best else WHITE),
        *scores,
        *prizes.won(banner, ending.rewards),
        *([text(near, ending.missed, GOLD)] if ending.missed else []),
    ]


def _headline(shown: AnySign) -> str:
    return shown.heading if isinstance(shown, Scoreboard) else getattr(shown, "headline", "")


def top_ten(box: Rect, table: TopTen) -> list[Tile]:
    box = box.inset(0.012 * box.width, 0)
    count = max(len(table.rows), FEWEST_ROWS, round(7 * box.height / box.width))
    heading, below = box.rows(1 if table.record else 0.8, count)
    tiles = []
    if table.record:
        heading, beside = heading.columns(1, 2.2) if table.rows else heading.columns(0, 1)
        tiles.append(
            text(beside, phrases.record(*table.record), GOLD, "right" if table.rows else "centre")
        )
        box = box._replace(top=heading.bottom)
    if not table.rows:
        return [*tiles, *message(box, phrases.NO_SCORES, phrases.BE_FIRST)]
    tiles.append(text(heading, phrases.TOP_TEN, DIM, "left" if table.record else "centre"))
    longest = max(len(score) for _, score in table.rows)
    for rank, (place, row) in enumerate(zip(below.cells(1, count), table.rows, strict=False), 1):
        tiles.append(_table_row(place, rank, *row, score_letters=longest))
    return tiles


def _table_row(box: Rect, rank: int, player: str, score: str, score_letters: int) -> Tile:
    side = box.height
    score_width = min(0.38 * box.width, side * (0.3 + 0.56 * score_letters))
    name_width = box.width - 1.6 * side - score_width
    badge, _, name, number, _ = box.columns(
        1.2 * side, 0.2 * side, name_width, score_width, 0.2 * side
    )
    medal = badge.middle(round(0.88 * side), round(0.88 * side))
    colour = GOLD if rank == 1 else BRIGHT
    layers = [Tile(box, ornaments.panel, (0.2, "#0d1a2c"))] if rank % 2 else []
    if rank <= len(MEDALS):
        layers.append(Tile(medal, ornaments.panel, (0.5, *MEDALS[rank - 1])))
        layers.append(text(medal, str(rank), INK))
    else:
        layers.append(text(badge.inset(0, 0.06 * side), str(rank), DIM))
    names = text(name, player, GOLD if rank == 1 else WHITE, "left")
    return layered(box, *layers, names, text(number, score, colour, "right"))
