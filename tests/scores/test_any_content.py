"""No content of the score file stops the board or blocks a later score."""

import json
from pathlib import Path
from random import Random

import pytest

from tests.long.flips import ORIGINAL, try_flip, used_bits
from tests.support.files import saved
from tests.support.logs import warnings_in
from tests.support.playing import pick, score
from tests.support.rig import Rig
from tests.support.score_files import WHACK, crowd, rows, run_sql, score_file
from whackalight.arcade.records import COUNT_LIMIT
from whackalight.scores.store import Store

LIMIT = 2**63 - 1


def sql(script):
    return lambda path: run_sql(path, f"PRAGMA ignore_check_constraints = ON; {script}")


def kept(key, text):
    return sql(f"REPLACE INTO kept VALUES ('{key}', '{text}')")


def byte(place, value):
    def harm(path):
        with path.open("r+b") as file:
            file.seek(place)
            file.write(bytes([value]))

    return harm


def replaced_by(name):
    return lambda path: path.write_bytes(Path(__file__).with_name(name).read_bytes())


def in_schema(old, new):
    return lambda path: path.write_bytes(path.read_bytes().replace(old, new, 1))


# Each harm comes with how many of the seven released scores outlive it if there is no spare.
DAMAGE = {
    "read-only header": (byte(18, 3), 7),
    "unreadable header": (byte(19, 3), 0),
    "version 0": (byte(63, 0), 7),
    "version 3": (byte(63, 3), 7),
    "version 257": (byte(62, 1), 7),
    "renamed column": (in_schema(b"player TEXT", b"plaier TEXT"), 7),
    "changed check": (in_schema(b"'integer'", b"'intager'"), 7),
    "schema is no text": (in_schema(b"CREATE TABLE scores", b"CRE\xc1TE TABLE scores"), 0),
    "lost table": (sql("DROP TABLE kept"), 7),
    "unique scores": (sql("CREATE UNIQUE INDEX once ON scores (score)"), 7),
    "trigger": (sql("CREATE TRIGGER t BEFORE INSERT ON scores BEGIN SELECT RAISE(IGNORE); END"), 7),
    "shouted trigger": (sql("CREATE TRIGGER t AFTER INSERT ON SCORES BEGIN SELECT x(); END"), 7),
    "index that can fail": (sql("CREATE INDEX j ON scores (json(player)) WHERE id > 7"), 7),
    "no IDs left": (sql(f"UPDATE sqlite_sequence SET seq = {LIMIT}"), 7),
    "last ID taken": (sql(f"UPDATE scores SET id = {LIMIT} WHERE id = 7"), 6),
    "score is text": (sql("UPDATE scores SET score = 'many' WHERE id = 7"), 6),
    "infinite score": (sql("UPDATE scores SET score = 9e999 WHERE id = 7"), 6),
    "name is a blob": (sql("UPDATE scores SET player = x'414e4e' WHERE id = 7"), 6),
    "token is text": (sql("UPDATE scores SET token = 'x' WHERE id = 7"), 6),
    "table's event is text": (sql("UPDATE tables SET event = 'x' WHERE id = 7"), 6),
    "table is gone": (sql("DELETE FROM tables WHERE id = 7"), 6),
    "key is null": (sql("INSERT INTO kept VALUES (NULL, '1')"), 7),
    "event is text": (kept("event", '"two"'), 7),
    "event is NaN": (kept("event", "NaN"), 7),
    "event is huge": (kept("event", "9" * 5000), 7),
    "choices are a list": (kept("choices", "[]"), 7),
    "counter is text": (kept("plays", '{"whack": "3"}'), 7),
    "no JSON": (kept("saved sjoelen", "{"), 7),
    "nested too deeply": (kept("saved sjoelen", "[" * 100_000), 7),
    "flipped index": (replaced_by("flipped-index.db"), None),
}
ODDITIES = {
    "name is no UTF-8": sql("UPDATE scores SET player = CAST(x'41ff' AS TEXT)"),
    "name has controls": sql("UPDATE scores SET player = char(0, 27, 10), played_at = char(27)"),
    "name is endless": sql("UPDATE scores SET player = hex(zeroblob(5000)) WHERE id = 7"),
    "score is vast": sql("UPDATE scores SET score = 1e308"),
    "unknown choice": kept("choices", '{"games": 1}'),
    "games hidden": kept("choices", '{"hidden": ["whack", "lock", "rush", "sjoelen"]}'),
    "all cells out": kept("choices", '{"left_out": [-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 99]}'),
    "counter is full": kept("plays", f'{{"whack": {COUNT_LIMIT - 1}}}'),
    "a view and statistics": sql("CREATE VIEW mine AS SELECT * FROM scores; ANALYZE"),
    "an owner's table": sql("CREATE TABLE prizes (id INTEGER PRIMARY KEY AUTOINCREMENT, n UNIQUE)"),
    "an owner's index": sql('CREATE INDEX "by name" ON "scores" ("player" DESC, score)'),
    "write-ahead log": sql("PRAGMA journal_mode = WAL"),
}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "scores.db").write_bytes(ORIGINAL)
    return tmp_path / "scores.db"


@pytest.fixture
def doctor(path, command, tmp_path_factory):
    """Return what the doctor says of the score file."""
    settings = tmp_path_factory.mktemp("settings") / "board.toml"
    settings.write_text('pins.backend = "mock"\ndisplay.driver = "none"')

    def verdict():
        output = command("doctor", "--config", settings, "--state-dir", path.parent)[1]
        return next(line for line in output.splitlines() if str(path) in line)

    return verdict


def plays_and_saves(path):
    with Rig({"player": "New"}, game="whack").running(scores=path) as rig:
        score(rig, 3)
        assert rig.hints[0] == "Start: again"
    return rows(path, "SELECT score FROM scores WHERE player = 'New'") == [(3,)]


@pytest.mark.parametrize(("harm", "survivors"), DAMAGE.values(), ids=DAMAGE)
def test_damage_is_reported_by_onlookers_and_mended_by_the_board(
    path, command, doctor, harm, survivors
):
    harm(path)
    damaged = path.read_bytes()
    assert "is damaged" in doctor()
    status, _, errors = command("scores", "--json", "--state-dir", path.parent)
    assert (status, "is damaged" in errors, path.read_bytes()) == (1, True, damaged)

    assert plays_and_saves(path)
    assert [each.read_bytes() for each in path.parent.glob("*.damaged-*")] == [damaged]
    assert survivors in (None, len(saved(path)) - 1)
    assert "was kept as scores.db.damaged-1" in doctor()


@pytest.mark.parametrize("harm", [harm for harm, _ in DAMAGE.values()], ids=DAMAGE)
def test_with_a_spare_no_damage_costs_anything(path, harm):
    Store(path, print).load()
    harm(path)
    assert (Store(path, print).load().saving, path.read_bytes()) == (True, ORIGINAL)


@pytest.mark.parametrize("harm", ODDITIES.values(), ids=ODDITIES)
def test_what_is_only_odd_is_left_as_it_is(path, command, doctor, harm):
    harm(path)
    for options in ([], ["--csv"], ["--html"], ["--json"]):
        status, output, _ = command("scores", "--state-dir", path.parent, *options)
        assert status == 0
    assert (len(json.loads(output)), plays_and_saves(path)) == (7, True)
    assert (doctor().split(), len(saved(path))) == (["ok", "State", *str(path).split()], 8)


@pytest.mark.parametrize("version", ["2", "99", "3; CREATE TABLE prizes (name)"])
def test_a_newer_format_is_no_damage(path, version):
    run_sql(path, f"PRAGMA user_version = {version}")
    newer = path.read_bytes()
    with Rig().running(scores=path) as rig:
        assert rig.hints[0] == "⚠ Not saving"
    assert (path.read_bytes(), list(path.parent.iterdir())) == (newer, [path])


def test_one_bad_choice_costs_no_other(path):
    kept("choices", '{"sound": false, "easy": 7}')(path)
    with Rig().running(scores=path) as rig:
        rig.open_menu()
        assert {"Difficulty normal", "Sound off"} <= set(rig.sign)


def test_a_flipped_bit_in_a_choices_name_stops_nothing(path):
    replaced_by("flipped-choices.db")(path)
    assert plays_and_saves(path)


def test_an_event_past_the_last_is_refused_and_blocks_no_score(path):
    kept("event", str(COUNT_LIMIT - 1))(path)
    with Rig().running(scores=path) as rig:
        rig.open_menu()
        pick(rig, "New event")
        rig.tap(3)
        assert rig.daemon.core.records.event == COUNT_LIMIT - 1
    assert (plays_and_saves(path), list(path.parent.glob("*damaged*"))) == (True, [])


def test_with_no_spare_a_zeroed_page_costs_little_more_than_its_own_scores(path, caplog):
    path.unlink()
    content = score_file(path, {WHACK: crowd(2000)}, event=1).read_bytes()
    start = content.index(b"2026-06-13T", len(content) // 2) // 4096 * 4096
    others = 2000 - content[start : start + 4096].count(b"2026-06-13T")
    path.write_bytes(content[:start] + bytes(4096) + content[start + 4096 :])
    with Rig().running(scores=path) as rig:
        (left,) = [len(table) for table in rig.daemon.core.records.tables.values()]
    assert 1900 < others - 2 <= left <= others  # Python reads one row ahead, from each end.
    assert [f"Scores carried over: {left}." in line for line in warnings_in(caplog)] == [True]


def test_a_seeded_slice_of_the_single_bit_flips(tmp_path):
    played = {}
    outcomes = [try_flip(tmp_path, bit, played) for bit in Random(1).sample(used_bits(), 40)]
    assert {outcome for outcome, _ in outcomes} == {"accepted", "salvaged"}
