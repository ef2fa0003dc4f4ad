"""Writes tables as text, JSON, CSV or a workbook, a row at a time, so that memory stays flat."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TextIO

from whackalight.errors import InputError
from whackalight.files import exporting
from whackalight.scores.listing import Listing
from whackalight.scores.workbook import write_workbook
from whackalight.settings.text import printable

COLUMNS = (
    "game", "player", "score", "rank", "rules", "event", "played_at", "table", "id", "number"
)  # fmt: skip
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
MOST_ROWS = 1_048_576


def write_text(out: TextIO, listings: Iterable[Listing], top: int) -> None:
    for listing in listings:
        out.write(f"\nTable {listing.title}\n")
        event_heading = "" if listing.event else "Event  "
        out.write(f"{'Rank':>5} {'Score':>8} {'ID':>7}  {event_heading}{'Played':<16}  Player\n")
        for rank, its_event, row in listing.best(top):
            event = "" if listing.event else f"{its_event:>5}  "
            played = row.played_at[:16].replace("T", " ")
            line = f"{rank:>5} {row.score:>8} {row.id:>7}  {event}{played:<16}  {row.entry.label}"
            out.write(f"{printable(line)}\n")


def write_plays(out: TextIO, plays: Mapping[str, int], *, as_json: bool) -> None:
    """Write how often each game was started, the most played first."""
    counts = sorted(plays.items(), key=lambda each: (-each[1], each[0]))
    if as_json:
        out.write(f"{json.dumps([{'game': game, 'plays': count} for game, count in counts])}\n")
        return
    out.write(f"{'Plays':>8}  Game\n")
    for game, count in [*counts, ("in all", sum(plays.values()))]:
        out.write(f"{count:>8}  {printable(game)}\n")


def write_json(out: TextIO, listings: Iterable[Listing], top: int | None) -> None:
    out.write("[")
    for index, row in enumerate(_rows(listings, top)):
        out.write(", " * bool(index) + json.dumps(dict(zip(COLUMNS, row, strict=True))))
    out.write("]\n")


def write_csv(out: TextIO, listings: Iterable[Listing], top: int | None) -> None:
    """Write no byte order mark, because a program would take it for part of the header."""
    writer = csv.writer(out)
    writer.writerow(COLUMNS)
    writer.writerows(map(_without_formula, row) for row in _rows(listings, top))


def write_xlsx(path: Path, listings: list[Listing], top: int | None) -> None:
    if sum(min(each.size, top or each.size) for each in listings) >= MOST_ROWS:
        raise InputError(
            f"A spreadsheet has only {MOST_ROWS:,} rows. Use --event, --game or --top for fewer."
        )
    with exporting(path) as file:
        write_workbook(file, lambda: chain([COLUMNS], _rows(listings, top)))


def _rows(listings: Iterable[Listing], top: int | None) -> Iterator[tuple[object, ...]]:
    for listing in listings:
        game, rules, _ = listing.name
        for rank, event, row in listing.best(top):
            stored = event, row.played_at, row.table, row.id, row.entry.number
            yield game, row.player, row.score, rank, rules, *stored


def _without_formula(cell: object) -> object:
    """Put a quote before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
