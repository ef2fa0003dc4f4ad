import json
import re
import shlex

import pytest
from PIL import Image

from tests.support.files import game_file
from tests.support.rig import Rig
from whackalight import START


@pytest.fixture
def replay(tmp_path, command):
    def run(text, *options):
        (tmp_path / "my.script").write_bytes(text.encode())
        return command("replay", tmp_path / "my.script", *options)

    return run


def rows(output):
    return [json.loads(line) for line in output.splitlines()]


def test_the_timeline_is_readable(replay):
    output = replay("seed 4711\n0.1 tap start\n1.4 end")[1]
    assert (
        output.splitlines()[-1]
        == "   1.300  whack   Lit       .#. ... ...  Round 1 / Score 0  Lives 3"
    )


def test_a_script_as_notepad_saves_it(replay):
    clean = (
        "seed 4711\ngame whack\nset whack.repeat_lights false\n0.1 tap start\n1.55 tap 2\n3 end\n"
    )
    messy = "\ufeff\r\nSEED\t4711\r\nGame WHACK # hi\r\nSet Whack.Repeat_Lights FALSE\r\n"
    messy += "  .1\tTap\tSTART\r\n\r\n# note\r\n1.550 TAP 2 # hit\r\n3. End"
    assert replay(messy, "--json") == replay(clean, "--json")


def test_options_override_the_header(replay, tmp_path):
    (tmp_path / "c.toml").write_text("[whack]\nlives = 1")
    header = "seed 1\ngame lock\nplayer Bob\nset whack.lives 9\nset whack.gap 1\n"
    options = [
        "--seed",
        4711,
        "--game",
        "Whack",
        "--player",
        "Ann",
        "--config",
        tmp_path / "c.toml",
    ]
    played = rows(replay(f"{header}0 tap start", "--json", *options)[1])
    assert (played[2]["t"], played[2]["lamps"]) == (0.3, [2])
    assert (played[-1]["t"], played[-1]["sign"][0]) == (1.8, "Game over! Ann scored 0")


def test_a_name_is_only_ever_text(replay):
    output = replay("player {0} %s [b]<i> #1\x1b[2J\n0 tap start")[1]
    assert "Game over! {0} %s [b]<i> #1[2J scored 0" in output


def test_it_reads_no_settings_and_keeps_no_scores(replay, tmp_path):
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/whackalight.toml").write_text("broken")
    assert replay("0 tap start")[0] == 0
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 tap 1\n0.5 tap 1", "line 2: this is earlier"),
        ("1 tapp 1", 'line 1: "tapp" is no action. Did you mean tap?'),
        ("1 tap", "takes one button"),
        ("1 tap 0", "is no button"),
        ("\n1 tap 10", "line 2: a 3x3 board has no button 10"),
        ("1,5 tap 1", "with a point"),
        ("-1 tap 1", "is no time"),
        ("nan tap 1", "is no time"),
        ("1e99 end", "past the limit of 86,400 s"),
        ("tap 1", "starts with its time"),
        ("1 end\n2 tap 1", "after the end"),
        ("1 tap 1\nseed 3", "Move it above"),
        ("sead 3", "Did you mean seed?"),
        ("seed x", "a seed is a whole number"),
        ("game lok", "Did you mean lock?"),
        ("set whack.lives", "write it like"),
        ("\nset whack.livez 3", "line 2: whack.livez is unknown. Did you mean lives?"),
        ("set whack.lives many", "must be a whole number"),
        ("saved {", "is JSON"),
        ("saved NaN", "finite numbers"),
        ('saved {"a": [-Infinity]}', "finite numbers"),
        ("saved 1e999", "finite numbers"),
        ("saved " + "[" * 901 + "]" * 901, "a saved game"),
        ("\n" * 100_002, "limit of 100,000 lines"),
        ("#" * 5_000_000, "limit of 4,096 KiB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_script_names_the_file_the_line_and_the_cure(replay, text, message):
    status, output, errors = replay(text)
    assert (status, output) == (2, "")
    assert "my.script" in errors
    assert message in errors


def test_a_gif_lasts_as_long_as_the_script(replay, tmp_path):
    assert replay("seed 1\n0.5 tap start\n26 end", "--gif", tmp_path / "a.gif")[0] == 0
    with Image.open(tmp_path / "a.gif") as gif:
        durations = [gif.seek(frame) or gif.info["duration"] for frame in range(gif.n_frames)]
    assert (durations[:3], sum(durations)) == ([500, 1200, 1500], 26_000)
    assert replay("999 end", "--gif", tmp_path / "b.gif")[0] == 2
    assert replay("1 end", "--gif", tmp_path / "no/c.gif")[0] == 1


def test_a_gif_never_replaces_the_script(replay, tmp_path):
    assert replay("1 end", "--gif", tmp_path / "my.script")[0] == 2
    assert (tmp_path / "my.script").read_bytes() == b"1 end"


def test_a_picture_that_cannot_be_drawn_is_named(replay, tmp_path, caplog):
    game = game_file(tmp_path, "def view(self): return View(Picture([Polygon([(1, 2)])]))")
    status, *_ = replay("0 tap start\n1 end", "--game", game, "--gif", tmp_path / "a.gif")
    assert (status, "mine.py, line 4: the sign cannot be drawn" in caplog.text) == (1, True)


def test_with_json_the_seed_and_what_a_game_prints_go_to_stderr(replay, tmp_path):
    game = game_file(tmp_path, "def start(self): print('debug')")
    _, output, errors = replay("0 tap start\n1 end", "--game", game, "--json")
    assert [row["phase"] for row in rows(output)] == ["Ready", "Playing"]
    assert re.fullmatch(r"Script .*my.script, settings default, seed \d+\ndebug\n", errors)


def test_a_recording_holds_the_seed_the_best_the_level_and_the_jams(tmp_path, command):
    settings = {"player": "Zoë #1", "arcade.difficulty": "easy", "arcade.left_out": [4]}
    with Rig(settings, faults=["stuck:start", "bouncy:8"]).running(record=tmp_path) as rig:
        rig.tap(8)
        rig.hit(9)
        rig.lose()
        rig.board.press(3)  # which jams part of the way through the next game
        rig.wait(6)
        rig.tap(8, 8)  # The first keeps the offer of initials open.
        rig.until(lambda: "⚠ Stuck: start, 3" in rig.hints)
        rig.hit(7)
        rig.lose()
        last_sign = rig.sign
    (second,) = tmp_path.glob("*-whack-4712.script")
    assert last_sign == ["Game over! Zoë #1 scored 7", "Best: Zoë #1 9"]
    assert rows(command("replay", second, "--json")[1])[-1]["sign"] == last_sign


def test_a_recording_holds_a_left_out_start_button(tmp_path, command):
    with Rig({"arcade.left_out": ["start"]}).running(record=tmp_path) as rig:
        rig.tap(8)
        rig.hit(2)
        rig.lose()
    (script,) = tmp_path.glob("*.script")
    assert rows(command("replay", script, "--json")[1])[-1]["sign"][0].endswith("scored 2")


def test_a_game_cut_short_is_recorded_too(tmp_path, command):
    with Rig().running(record=tmp_path) as rig:
        rig.tap(START)
        rig.hit(2)
    (script,) = tmp_path.glob("*.script")
    assert rows(command("replay", script, "--json")[1])[-1]["sign"][1] == "Score 2  Lives 3"


def test_a_press_that_the_board_ignored_makes_no_difference_to_the_replay(tmp_path, command):
    body = (
        "steps = 0\n"
        "  def advance(self, delta): self.steps += 1\n"
        "  def press(self, button): self.finish(self.steps)"
    )
    game = game_file(tmp_path, body)
    rig = Rig({"arcade.left_out": [7], "display.driver": "none"}, game)
    with rig.running(record=tmp_path):
        rig.tap(START, 7, 7, 1)
        (table,) = rig.daemon.core.records.tables.values()
    (script,) = tmp_path.glob("*.script")
    events = rows(command("replay", script, "--events", "--game", game)[1])
    assert [event["score"] for event in events if "score" in event] == [table.leaders[0].score]


def test_the_gif_leaves_out_the_cells_that_the_recorded_board_lacked(replay, tmp_path):
    def right_edge(header):
        replay(f"{header}\n0.1 end", "--gif", tmp_path / "a.gif")
        with Image.open(tmp_path / "a.gif") as gif:
            return gif.convert("RGB").crop((gif.width * 9 // 10, 0, *gif.size)).tobytes()

    assert right_edge("absent 9") != right_edge("")


@pytest.fixture
def telltale(tmp_path):
    """A game that says when its file is run. Its folder's name needs quotes in a command."""
    (tmp_path / "Ann's games").mkdir()
    return game_file(tmp_path / "Ann's games", "print('It ran')")


@pytest.mark.parametrize(
    "header", ["game {}", 'set arcade.games ["whack", "{}"]', 'set arcade {{games = ["{}"]}}']
)
def test_a_script_runs_a_file_only_if_the_user_names_it(
    replay, command, telltale, tmp_path, header
):
    text, config = header.format(telltale), tmp_path / "my.toml"
    config.write_text("whack.lives = 1")
    for options in ((), ("--config", config)):
        status, output, errors = replay(text, *options)
        assert (status, output) == (2, "")
    advice = shlex.split(re.search("run: whackalight (.*)", errors)[1])
    assert command(*advice)[1].startswith("It ran")
    config.write_text(f'arcade.games = ["{telltale.parent.name}/mine.py"]')
    assert replay(text, "--config", config)[1].startswith("It ran")


def test_naming_one_file_lets_a_script_run_no_other(replay, telltale, tmp_path):
    other = game_file(tmp_path, "pass")
    status, output, _ = replay(f'set arcade.games ["{telltale}"]', "--game", other)
    assert (status, output) == (2, "")
