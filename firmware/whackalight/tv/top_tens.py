"""The best scores of each game, read from the score file without ever locking it.

A TV that was frozen while it held a lock would stop the board from saving. Without one, a read
can meet a half-written file, but the next read puts that right.
"""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from whackalight.api.scoring import Entry, Scoring
from whackalight.arcade.records import LEADERS, TableName
from whackalight.arcade.scene import Best, GameOnOffer
from whackalight.games import BUILT_IN
from whackalight.scores import queries
from whackalight.scores.database import read_any_text
from whackalight.scores.queries import TableKey


class TopTen(NamedTuple):
    """One game's table in this event. Each row is a player and a score.

    `record` is the best score ever, if an earlier event has it.
    """

    title: str
    rows: tuple[tuple[str, str], ...] = ()
    game: str = ""
    record: Best | None = None


def first_score_file(boards: Sequence[Path]) -> Path:
    """Return the score file to show until a board is running."""
    return next(filter(os.path.exists, boards), boards[0])


def read_top_tens(
    path: Path, games: Sequence[GameOnOffer], latest: Entry | None = None
) -> list[TopTen] | None:
    """Return the tables that have scores or a record, or None if the file cannot be read just now.

    With no board to say which games are on offer, every table is shown. `latest` is a score whose
    initials may not have reached the file yet.
    """
    address = f"file:{quote(os.fsencode(path))}?immutable=1"
    try:
        if not path.exists():
            return []
        with closing(sqlite3.connect(address, uri=True)) as database:
            read_any_text(database)
            event, keys = queries.read_kept(database).get("event", 1), queries.table_keys(database)
            leaders = {
                key.name: _leaders(database, number, key, LEADERS, latest)
                for number, key in keys.items()
                if key.event == event
            }
            names = [game.table for game in games] or leaders or [key.name for key in keys.values()]
            scores = {name: (leaders.get(name, []), list[Entry]()) for name in names}
            for number, key in keys.items():
                if key.event < event and key.name in scores:
                    scores[key.name][1].extend(_leaders(database, number, key, 1))
        games = games or [_guess_game(name, [*now, *then]) for name, (now, then) in scores.items()]
        tables = [_top_ten(game, *scores[game.table]) for game in games]
        return [table for table in tables if table.rows or table.record]
    except (sqlite3.Error, OSError, ValueError, TypeError):
        return None


def _top_ten(game: GameOnOffer, leaders: list[Entry], earlier_winners: list[Entry]) -> TopTen:
    scoring = game.scoring
    rows = tuple((each.label, scoring.text(each.score)) for each in leaders)
    table = TopTen(game.title, rows, game.table.game)
    winners = [each for each in earlier_winners if scoring.beats(each.score, None)]
    winners.sort(key=lambda each: each.score, reverse=not scoring.lowest_wins)
    if not winners:
        return table
    is_broken = leaders and scoring.beats(leaders[0].score, winners[0])
    record = None if is_broken else Best(winners[0].player, scoring.text(winners[0].score))
    return table._replace(record=record)


def _leaders(
    database: sqlite3.Connection, number: int, key: TableKey, most: int, latest: Entry | None = None
) -> list[Entry]:
    rows = queries.ranked(database, [number], key.lowest_wins, most)
    return [latest if latest and latest.token == row.token else row.entry for row in rows]


def _guess_game(table: TableName, entries: list[Entry]) -> GameOnOffer:
    """The TV runs nobody's game file, so it knows the titles and units of built-in games only."""
    if kind := BUILT_IN.get(table.game):
        return GameOnOffer(kind.title, None, table, kind.scoring)
    decimals = 2 if any(each.score % 1 for each in entries) else 0
    return GameOnOffer(str(table.game), None, table, Scoring(table.lowest_wins, decimals=decimals))
