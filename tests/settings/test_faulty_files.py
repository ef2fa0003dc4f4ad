"""Settings files that once gave a traceback, a long wait or bad advice."""

import os
import re
import time
from pathlib import Path

import pytest

from whackalight.errors import InputError
from whackalight.settings.load import Layer, file_layer, load_settings
from whackalight.settings.syntax import parse_toml

FAULTY = Path(__file__).with_name("faulty")


@pytest.fixture
def refusal(command, tmp_path):
    def of(settings="", script=""):
        text = settings.read_text("utf-8") if isinstance(settings, Path) else settings
        (tmp_path / "my.toml").write_text(text, "utf-8")
        (tmp_path / "my.script").write_text(f"{script}\n1 end\n", "utf-8")
        status, _, errors = command(
            "replay", tmp_path / "my.script", "--config", tmp_path / "my.toml"
        )
        assert status == 2
        return errors

    return of


def test_following_the_advice_keeps_a_twelve_button_boards_own_pins(refusal):
    values = parse_toml((FAULTY / "twelve-buttons.toml").read_text("utf-8"))
    own = {key: tuple(lines) for key, lines in values["pins"].items()}
    assert "usual" not in refusal(FAULTY / "twelve-buttons.toml")
    for _ in range(6):
        try:
            pins = load_settings([Layer(values, "my.toml")]).pins
        except InputError as error:
            values |= {"grid": 4} if "Set grid = 4" in str(error) else {}
            advice = re.search(r'\w+ = (\[.*]|"none")', str(error))
            values["pins"] |= parse_toml(advice[0])
    assert (pins.lamps[:12], pins.buttons[:12]) == (own["lamps"], own["buttons"])
    assert (pins.absent, pins.lamp_chip) == ({0, 13, 14, 15, 16}, "")


def test_a_list_without_brackets_is_shown_with_them(refusal):
    assert refusal(FAULTY / "list-without-brackets.toml").endswith(
        "lamps is a list, so write it in square brackets: "
        "lamps = [17, 27, 22, 23, 24, 25, 16, 26, 20]\n"
    )


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("lamps = 17 27 22  # top row", "lamps = [17, 27, 22]"),
        ("lamps = (17, 27)", "lamps = [17, 27]"),
        ("lamps = {17, 27}", "lamps = [17, 27]"),
        ("lamps = [17; 27]", "lamps = [17, 27]"),
        ("lamps = [17 27]", "lamps = [17, 27]"),
        ("lamps = [17, 27", "lamps = [17, 27]"),
        ("lamps = [04, none, GPIO22]", 'lamps = [4, "none", "GPIO22"]'),
        ("games = whack, lock", 'games = ["whack", "lock"]'),
        ("start = none", 'start = "none"'),
        ("player = Lee, Ann", 'player = "Lee, Ann"'),
        ("player = \u201cAnn\u201d", 'player = "Ann"'),
        ('player = "Ann', 'player = "Ann"'),
        ("lives: 5", "lives = 5"),
        ("press_ms = 1,5", "press_ms = 1.5"),
    ],
)
def test_a_line_that_is_not_toml_is_shown_mended(refusal, line, mended):
    assert refusal(f"# Our board\n{line}\n").endswith(f": {mended}\n")


def test_a_no_break_space_is_named_since_it_cannot_be_seen(refusal):
    assert "with plain spaces" in refusal('player\u00a0= "Ann"')


def test_an_error_inside_a_list_of_many_lines_mentions_quotes(refusal):
    assert '"none"' in refusal("[pins]\nlamps = [\n  17, none, 22,\n]\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FAULTY / "nul-in-path.toml", "cannot hold the character"),
        ("a." * 30_000 + "a = 1", "Nested too deeply"),
        ('"a".' * 15_000 + "a = 1", "Nested too deeply"),
        ("[" + "a." * 30_000 + "a]", "Nested too deeply"),
        ("player = " + "{a.a.a.a.a.a.a.a.a.a = " * 100 + "1" + "}" * 100, "Nested too deeply"),
        ("player = " + "[" * 300 + "]" * 300, "Nested too deeply"),
        ("grid = 0x" + "f" * 9000, "too large"),
        ("pins.lamps = [0b" + "1" * 30_000 + "]", "too large"),
        ("contacts.press_ms = " + "9" * 9000, "too large"),
        ('player = "' + '\\"' * 30_000, "Unterminated"),
        ('player = """' + '\\"""' * 15_000, "Unterminated"),
        ("a" * 60_000 + " = 1", "is unknown"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_an_extreme_file_is_refused_at_once_and_briefly(refusal, text, cause):
    began = time.process_time()
    message = refusal(text)
    assert (cause in message, len(message) < 600) == (True, True)
    assert time.process_time() - began < 2


@pytest.mark.parametrize("line", ["set " + "a." * 5000 + "a 1", "set grid 0x" + "f" * 9000])
def test_an_extreme_setting_in_a_script_is_refused_too(refusal, line):
    assert "my.script" in refusal(script=line)


@pytest.mark.parametrize(
    "text",
    [
        FAULTY / "escape-in-key.toml",
        '[pins]\n"\\u009b2J\\nwhackalight: fine" = 1',
        'grid = "\\u009b2J\\u007f\\u202e"',
        'arcade.games = ["\\u001b[2J"]',
        'arcade.games = ["\\u001b[2J.py"]',
        "player = \x1b[2J",
    ],
)
def test_a_message_never_commands_the_terminal(refusal, text):
    assert refusal(text).removesuffix("\n").isprintable()


def test_true_in_a_string_of_many_lines_keeps_its_case():
    assert parse_toml('a = """\nTRUE "to" 0X\n"""\nb = TRUE') == {"a": 'TRUE "to" 0X\n', "b": True}


def test_keys_may_be_of_any_alphabet():
    keys = load_settings([file_layer(FAULTY / "cyrillic-keys.toml")]).keys
    assert "".join(keys.buttons) == "йцуфывячс"
    decomposed = Layer({"keys": {"start": "E\u0301"}}, "test")
    assert load_settings([decomposed]).keys.start == "é"


@pytest.mark.parametrize("name", ["tug", "new", "race", "bat", "fox"])
def test_a_backslash_that_toml_reads_as_a_code_is_explained(refusal, name):
    message = refusal(f'arcade.games = ["whack", "games\\{name}.py"]')
    assert "a backslash" in message
    assert f'Write "games/{name}.py".' in message


@pytest.mark.parametrize(
    "where",
    [
        {"settings": 'arcade.games = ["games\\mole.py"]'},
        {"settings": 'arcade.games = [\n  "C:\\Users\\Ann\\mole.py",\n]'},
        {"settings": 'player = "AC\\DC"'},
        {"script": 'set arcade.games ["games\\mole.py"]'},
    ],
)
def test_a_backslash_that_toml_refuses_is_explained(refusal, where):
    assert "a backslash starts a code. Write a path with /" in refusal(**where)


@pytest.mark.skipif(os.sep == "\\", reason="Windows takes these paths")
@pytest.mark.parametrize(
    "where", [{"settings": "arcade.games = ['games\\tug.py']"}, {"script": "game games\\tug.py"}]
)
def test_a_path_from_windows_is_explained(refusal, where):
    assert 'between folders. Write "games/tug.py".' in refusal(**where)
