"""The signs between slides. Buttons carry no numbers, so a card shows where each one is."""

from collections.abc import Collection, Sequence
from functools import cache

from whackalight import Message, Picture, Shape, Text, button_map, phrase
from whackalight.api.tv_shapes import Readout, TvPicture
from whackalight.games.sjoelen import buttons
from whackalight.games.sjoelen.position import Position
from whackalight.games.sjoelen.rules import SET_VALUE, Tally, score
from whackalight.games.sjoelen.tv_picture import choice, heading

MIDDLE = 64
ROW, ROWS = 16, 4


@cache
def controls() -> Picture:
    keys = {
        (buttons.LEFT, buttons.RIGHT): phrase("Move the disc"),
        (buttons.LEAN_LEFT, buttons.LEAN_RIGHT): phrase("Lean the aim"),
        (buttons.PULL,): phrase("Hold, then let go"),
    }
    shapes: list[Shape] = []
    for row, (lit, label) in enumerate(keys.items()):
        shapes += _beside_its_buttons(row, lit, label)
    invitation = phrase("Press one to play")
    shapes.append(Text(MIDDLE, 54, invitation, "centre"))
    card = (*(choice(lit, label) for lit, label in keys.items()), heading(invitation))
    return Picture(
        (*shapes, TvPicture(None, readouts=card)),
        (
            phrase("4 and 6: move"),
            phrase("7 and 9: lean the aim"),
            phrase("8: hold, let go to slide"),
        ),
    )


def tidied(tally: Tally) -> Message:
    """The score so far, shown between two rounds."""
    points, sets, hand = score(tally.stacked), min(tally.stacked), tally.hand
    total = phrase("Score {score}", score=points)
    if tally.bonus:
        bonus = phrase("{count} bonus disc", "{count} bonus discs", count=tally.bonus)
        return Message(phrase("Perfect!"), (total, bonus))
    sums = phrase(
        "{count} set of {value}, plus {rest}",
        "{count} sets of {value}, plus {rest}",
        count=sets,
        value=SET_VALUE,
        rest=points - SET_VALUE * sets,
    )
    again = phrase("{count} disc to slide again", "{count} discs to slide again", count=hand)
    return Message(phrase("Round {round}", round=tally.round), (sums, total, again))


def paused(position: Position, found: bool, offered: Collection[int]) -> Picture:
    """`found` means that the game was loaded from a save, which may be another player's."""
    labels = {
        buttons.RESUME: phrase("Carry on"),
        buttons.LEAVE: phrase("Leave for now"),
        buttons.START_AGAIN: phrase("New game"),
    }
    without_its_button = {
        buttons.RESUME: phrase("Start: carry on"),
        buttons.START_AGAIN: phrase("New game: ask the staff"),
    }
    headline = phrase("Somebody's saved game") if found else phrase("Paused")
    state = phrase(
        "Round {round}, score {score}", round=position.tally.round, score=score(position.counts)
    )
    rows = [
        (button, label) if button in offered else (None, without_its_button.get(button, ""))
        for button, label in labels.items()
    ]
    top = [Text(MIDDLE, 0, headline, "centre"), Text(MIDDLE, 8, state, "centre")]
    return _question(top, rows)


def confirming(keep: int) -> Picture:
    top = [
        Text(MIDDLE, 0, phrase("New game?"), "centre", scale=2),
        Text(MIDDLE, 20, phrase("The old one will be lost"), "centre"),
    ]
    rows = [(buttons.CONFIRM, phrase("Yes, new game")), (keep, phrase("No, keep it"))]
    return _question(top, rows)


def _question(top: Sequence[Text], rows: Sequence[tuple[int | None, str]]) -> Picture:
    """A headline and a detail, over rows that end at the foot. A row is a button and its words."""
    headline, detail = (each.text for each in top)
    shapes: list[Shape] = [*top]
    lines, card = [headline, detail], [heading(headline), Readout(detail)]
    for row, (button, label) in enumerate(rows, ROWS - len(rows)):
        if button:
            shapes += _beside_its_buttons(row, [button], label)
            lines.append(phrase("{button}: {label}", button=button, label=label))
            card.append(choice([button], label))
        elif label:
            shapes.append(Text(2, ROW * row + 5, label))
            lines.append(label)
            card.append(Readout(label))
    return Picture((*shapes, TvPicture(None, readouts=tuple(card))), lines)


def _beside_its_buttons(row: int, lit: Collection[int], label: str) -> list[Shape]:
    top = ROW * row + 1
    return [button_map(2, top, lit), Text(29, top + 4, label)]
