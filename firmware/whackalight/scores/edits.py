"""Everything that is written to the score file, by the board or by `whackalight scores`."""

import json
from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any

from whackalight.arcade.records import (
    AddScore,
    Change,
    NewEvent,
    Records,
    RemoveScore,
    RenameScore,
    SaveGame,
)
from whackalight.scores.queries import read_without_tables

# A search from the latest score finds one that has just been played at once.
BY_TOKEN = "id = (SELECT id FROM scores WHERE token = ? ORDER BY id DESC LIMIT 1)"


def apply(database: Connection, change: Change, date: str, event: int | None = None) -> None:
    """`event` is the one in which the change was made, if it has had to wait since."""
    records = read_without_tables(database)
    event = min(event or records.event, records.event)
    match change:
        case AddScore(name, entry):
            key = (event, *name)
            columns = "(event, game, rules, lowest_wins)"
            find = f"SELECT id FROM tables WHERE {columns} = (?, ?, ?, ?)"
            if not database.execute(find, key).fetchone():
                database.execute(f"INSERT INTO tables {columns} VALUES (?, ?, ?, ?)", key)
            database.execute(
                "INSERT INTO scores (table_id, player, score, token, played_at) "
                f"VALUES (({find}), ?, ?, ?, ?)",
                (*key, entry.player, entry.score, entry.token, date),
            )
        case RenameScore(token, player):
            database.execute(f"UPDATE scores SET player = ? WHERE {BY_TOKEN}", (player, token))
        case RemoveScore(token):
            database.execute(f"DELETE FROM scores WHERE {BY_TOKEN}", (token,))
        case SaveGame() if event < records.event:
            pass  # The end of its event has forgotten it.
        case _:
            before = records.kept()
            records.apply(change)
            write_kept(database, before, records.kept())


def write_kept(database: Connection, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
    """Update the `kept` table, which holds the event, the choices, the counters and saved games.

    Only rows that differ are written. A bad row raises ValueError before any is written.
    """
    Records.from_kept(after)
    texts = {key: json.dumps(value) for key, value in after.items()}
    for key in before.keys() - after.keys():
        database.execute("DELETE FROM kept WHERE key = ?", (key,))
    for key, text in texts.items():
        if text != json.dumps(before.get(key)):
            database.execute("REPLACE INTO kept VALUES (?, ?)", (key, text))


def start_event(database: Connection) -> int:
    """Do what the menu's New event does, and return the new event's number."""
    database.execute("BEGIN IMMEDIATE")  # The board must not write between the read and the write.
    apply(database, NewEvent(), date="")
    return read_without_tables(database).event


def rename_score(database: Connection, score_id: int, player: str) -> None:
    database.execute("UPDATE scores SET player = ? WHERE id = ?", (player, score_id))


def delete_score(database: Connection, score_id: int) -> None:
    database.execute("DELETE FROM scores WHERE id = ?", (score_id,))


def delete_table(database: Connection, number: int) -> None:
    database.execute("DELETE FROM scores WHERE table_id = ?", (number,))
    database.execute("DELETE FROM tables WHERE id = ?", (number,))
