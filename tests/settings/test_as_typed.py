"""Settings as people type them get the line, the real cause, and a cure that works."""

import re
from pathlib import Path

import pytest

from whackalight.arcade.rewards import Reward
from whackalight.errors import InputError
from whackalight.games import BUILT_IN
from whackalight.settings.load import PLAIN_KEYS, TABLES, load_settings, text_layer
from whackalight.settings.schema import keys_of

PRIZE = '[[rewards]]\ngame = "whack"\nmessage = "A sweet"\n'
KEYS_UNDER = {
    "": PLAIN_KEYS,
    "[[rewards]]": keys_of(Reward),
    **{f"[{name}]": keys_of(table) for name, table in TABLES.items()},
    **{f"[{name}]": keys_of(kind.rules) for name, kind in BUILT_IN.items()},
}


def load(text):
    return load_settings([text_layer(text, Path("my.toml"))])


def refusal(text):
    with pytest.raises(InputError) as raised:
        load(text)
    return str(raised.value)


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        (f"[arcade]\n\n#{PRIZE}", 4, "game is unknown. Remove the # before [[rewards]] on line 3."),
        (f"#{PRIZE}", 2, "Remove the # before [[rewards]] on line 1."),
        ("[arcade]\n# [whack]\nlives = 5", 3, "Remove the # before [whack] on line 2."),
        (f"{PRIZE}#{PRIZE}", 5, "already, on line 2. Remove the # before [[rewards]] on line 4."),
        ("[arcade]\n#[whack]\ngmes = []", 3, "Did you mean games?"),
        ('[arcade]\ngame = "lock"', 2, "under [[rewards]]. Or did you mean games?"),
        ("\n[arcade]\n[whack]\n[arcade]", 4, "arcade is there already, on line 2. Move the lines"),
        ("whack.lives = 5\n[whack]", 2, "whack is there already, on line 1."),
        ("[whack]\nlives = 5\nlives = 6", 3, "lives is there already, on line 2. Keep only one"),
        (f"{PRIZE}{PRIZE}game = 'lock'", 7, "game is there already, on line 5."),
        ("[arcade]\nwhack.lives = 5", 2, "above the first [section], or under [whack] without"),
        ("[arcade]\narcade.initials = false", 2, 'under [arcade] without "arcade."'),
        (f"{PRIZE}whack.lives = 5", 4, "above the first [section], or under [whack]"),
        (f'{PRIZE}{PRIZE}title = "Fair"', 7, "It goes above the first [section]."),
        (f'{PRIZE}titel = "Fair"', 4, "Did you mean title? It goes above the first [section]."),
        ("[arcade]\nlivse = 5", 2, "Did you mean whack.lives? It goes under [whack]"),
        ("\n[pin]\nstart = 7", 2, "Did you mean pins?"),
        ('[[reward]]\nmessage = "A"', 1, "Did you mean rewards?"),
        ("[whack]\nLives = 5", 2, "Did you mean lives?"),
        ("[rush]\n\n[whack]\nlives = 0", 4, "must be a whole number"),
    ],
)
def test_a_slip_has_its_line_and_its_cure(text, line, cure):
    said = refusal(text)
    assert re.match(rf"my\.toml, line {line}[:,]", said)
    assert cure in said


def test_a_space_in_a_key_is_named():
    assert "Join its words with _, like per_round." in refusal("[whack]\nper round = 1")


@pytest.mark.parametrize("wrong", KEYS_UNDER)
def test_any_key_under_any_wrong_heading_is_sent_to_its_own(wrong):
    for right, keys in KEYS_UNDER.items():
        for key in set(keys) - set(KEYS_UNDER[wrong]):
            if not wrong and f"[{key}]" in KEYS_UNDER:
                continue  # At the top, a key like a game's `pins` is taken for that table.
            said = refusal(f"{wrong}\n{key} = 1")
            assert said.startswith("my.toml, line 2")
            assert (f"under {right}" if right else "above the first [section]") in said


@pytest.mark.parametrize("words", ["Fair, day 2", "(Fair)", "007", "1 2 3", 'The "big" one; 2'])
@pytest.mark.parametrize("key", ["title", "player", "message", "group"])
def test_text_without_quotes_gets_a_cure_that_is_accepted(key, words):
    above = "" if key in PLAIN_KEYS else "[[rewards]]\npin = 7\nactive_low = true\n"
    _, mended = refusal(f"{above}{key} = {words}").split("is text, which needs quotes: ")
    options = load(above + mended).options
    assert getattr(options.rewards[0] if above else options, key).lower() == words.lower()
