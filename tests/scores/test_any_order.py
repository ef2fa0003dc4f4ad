"""Whatever happens to the board and its file, in whatever order, the two end up the same."""

import os
import sqlite3
from contextlib import ExitStack
from random import Random

import pytest

from tests.support.files import game_file
from tests.support.playing import pick, score
from tests.support.rig import Rig
from tests.support.score_files import kept_in, rows, run_sql
from whackalight import START
from whackalight.scores import database

STEPS = 16
EVERYTHING = "SELECT * FROM scores JOIN tables ON table_id = tables.id ORDER BY 1"
NEXT_LOOK = 190  # An idle board looks at its file once a minute, and gives a copy two to finish.


class Day:
    """A board and its file. Each method in `HAPPENINGS` leaves the board idle."""

    def __init__(self, path, chance):
        self.path, self.chance = path, chance
        self.power, self.lock = ExitStack(), None
        mine = game_file(path.parent, "def press(self, button): self.saved = [button, self.time]")
        self.settings = {"display.driver": "none", "arcade.games": ["whack", str(mine)]}
        self.story = []
        self.owed = []  # These are the scores that nothing has had the right to lose.
        self.restart()
        self.backup = path.read_bytes()

    def play(self):
        points = self.chance.randint(1, 3)
        score(self.rig, points)
        self.owed.append(points)
        if self.chance.random() < 0.5:
            self.rig.wait(2)
            self.rig.tap(5, 1, 1)  # This types an initial, if the board offers that.
        self.walk_away()

    def leave_a_saved_game(self):
        self.rig.tap(2, START, self.chance.randint(1, 9), self.chance.randint(1, 9))
        if self.chance.random() < 0.5:
            self.restart()
        else:
            self.walk_away()

    def use_the_menu(self):
        rig, label = self.rig, self.chance.choice(["Difficulty", "Sound", "New event", "Forget"])
        rig.open_menu()
        pick(rig, label)
        if label in ("New event", "Forget"):
            rig.tap(3)
        rig.tap(START)

    def remove_a_score_in_the_menu(self):
        self.rig.open_menu()
        pick(self.rig, "Remove", "Whack")
        if any("1. " in line for line in self.rig.sign):
            pick(self.rig, "1. ")
            self.rig.tap(3)
            self.owed = []
        self.walk_away()

    def lock_or_free(self):
        if self.lock:
            self.free()
        elif self.path.exists():
            self.lock = sqlite3.connect(self.path)
            try:
                self.lock.execute(self.chance.choice(["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE"]))
            except (sqlite3.DatabaseError, UnicodeDecodeError):  # It is too damaged to lock.
                self.free()

    def free(self):
        if self.lock:
            self.lock.close()
        self.lock = None

    def damage(self):
        self.free()
        if content := self.path.exists() and self.path.read_bytes():
            start = self.chance.randrange(0, len(content), 4096)
            rest = self.chance.choice([b"", bytes(4096) + content[start + 4096 :]])
            self.overwrite(content[:start] + rest)

    def delete(self):
        self.free()
        self.path.unlink(missing_ok=True)
        self.owed = []

    def back_up(self):
        if self.path.exists() and not self.lock:
            self.backup = self.path.read_bytes()

    def restore(self):
        self.free()
        self.overwrite(self.backup)

    def edit_from_outside(self):
        self.settle()
        run_sql(self.path, "UPDATE scores SET player = 'Edited' WHERE id % 2")

    def restart(self):
        if self.lock:
            self.owed = []
        self.power.close()
        self.rig = self.power.enter_context(Rig(self.settings).running(scores=self.path))

    def walk_away(self):
        self.rig.until(lambda: self.rig.wait(10) or self.rig.phase == "Ready", limit=300)

    def overwrite(self, content):
        self.path.write_bytes(content)
        # In virtual time, this may come within one tick of the file system's clock after a save.
        os.utime(self.path, (0, len(self.story)))
        self.owed = []

    def settle(self):
        self.free()
        self.rig.wait(NEXT_LOOK)
        records = self.rig.daemon.core.records
        on_the_board = {
            name: (len(table), table.leaders) for name, table in records.tables.items() if table
        }
        assert self.rig.hints[0] != "⚠ Not saving", self.story
        assert records.kept() == kept_in(self.path), self.story
        assert rows(f"{self.path}.spare", EVERYTHING) == rows(self.path, EVERYTHING), self.story
        assert on_the_board == tables_in(self.path, records.event), self.story
        latest = rows(
            self.path, f"SELECT score FROM scores ORDER BY id DESC LIMIT {len(self.owed)}"
        )
        assert [points for (points,) in reversed(latest)] == self.owed, self.story


HAPPENINGS = {
    Day.play: 5,
    Day.leave_a_saved_game: 2,
    Day.use_the_menu: 4,
    Day.remove_a_score_in_the_menu: 1,
    Day.lock_or_free: 4,
    Day.damage: 2,
    Day.delete: 1,
    Day.back_up: 1,
    Day.restore: 2,
    Day.edit_from_outside: 1,
    Day.restart: 3,
    Day.settle: 1,
}


def tables_in(path, event):
    tables = {}
    for game, rules, *entry in rows(
        path,
        "SELECT game, rules, player, score, token FROM scores JOIN tables ON table_id = tables.id "
        f"WHERE event = {event} ORDER BY score DESC, scores.id",
    ):
        tables.setdefault((game, rules, False), []).append(tuple(entry))
    return {name: (len(entries), entries[:10]) for name, entries in tables.items()}


@pytest.mark.parametrize("seed", range(int(os.environ.get("DAYS", "8"))))
def test_the_board_ends_equal_to_its_file(tmp_path, monkeypatch, seed):
    """For a longer search, set DAYS to the number of seeds."""
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    chance = Random(seed)
    day = Day(tmp_path / "scores.db", chance)
    with day.power:
        for happening in chance.choices(list(HAPPENINGS), HAPPENINGS.values(), k=STEPS):
            day.story.append(happening.__name__)
            happening(day)
        day.settle()
        day.restart()
        day.settle()
