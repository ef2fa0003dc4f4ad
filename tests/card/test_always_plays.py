"""Whatever the card says, the board starts and plays, and its relay stays off."""

import json
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from board.system import boot_lines
from tests.card.test_settings import GAME, names, read
from tests.support.rig import Rig
from whackalight import START, places
from whackalight.errors import InputError
from whackalight.games import BUILT_IN
from whackalight.settings.load import PLAIN_KEYS, TABLES
from whackalight.settings.schema import keys_of

RELAY = 7
REWARD = f'[[rewards]]\ngame = "mole"\npin = {RELAY}\nactive_low = true\n'
OWNERS = f"[mole]\nholes = 2\n{REWARD}"
ALL_TABLES = TABLES | {name: kind.rules for name, kind in BUILT_IN.items()}
KEYS = [f"{name}.{key}" for name, table in ALL_TABLES.items() for key in keys_of(table)]
KEYS += [*PLAIN_KEYS, *ALL_TABLES, "rewards", "mole", "mole.holes", "title.x", "rewards.game"]
WORDS = ["", "mole", "mole.py", "lock", "easy", "de", "start", "~nobody/a.py", "a" * 300 + ".py"]
WORDS += ["settings.toml/a.py", "\0.py", "{0}", "%s", "bär.py", "folder.py", "../mole.py"]
SCALARS = st.one_of(
    st.integers(-1, 17),
    st.sampled_from([0.001, 0.5, 50, 200, 1000, 10**9, 10**200, 1e300, True, False, *WORDS]),
).map(json.dumps) | st.sampled_from(["nan", "inf", "2027-06-19", "12:00:00", "{}", "Fair", "“a”"])


def lists_of(items):
    return st.lists(items, max_size=10).map(lambda each: f"[{', '.join(each)}]")


REWARDS = st.dictionaries(st.sampled_from(["game", "score", "seconds", "group"]), SCALARS).map(
    lambda keys: "{" + "".join(f"{k} = {v}, " for k, v in keys.items()) + 'message = "A"}'
)
LINES = st.one_of(
    st.tuples(st.sampled_from(KEYS), SCALARS | lists_of(SCALARS | lists_of(SCALARS))),
    st.tuples(st.just("arcade.games"), lists_of(st.sampled_from(WORDS).map(json.dumps))),
    st.tuples(
        st.sampled_from(["arcade.left_out", "arcade.code"]), lists_of(st.integers(1, 9).map(str))
    ),
    st.tuples(st.just("rewards"), lists_of(REWARDS)),
).map(" = ".join)


def play(options):
    rig = Rig()
    rig.settings = rig.settings._replace(options=options)
    with rig.running():
        rig.tap(START)
        rig.wait(0.3)
        assert rig.phase != "Ready"
        assert rig.pin(RELAY).state


@settings(
    max_examples=100,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(st.lists(LINES | st.text(max_size=8), max_size=2), st.booleans())
def test_no_setting_on_the_card_stops_the_board(card, command, lines, has_mole):
    (card / "folder.py").mkdir(exist_ok=True)
    (card / "mole.py").unlink(missing_ok=True)
    if has_mole:
        (card / "mole.py").write_text(GAME)
    options = read("\n".join(lines).encode(errors="replace"), OWNERS)
    if START not in options.left_out and not options.press_time > 30_000_000:
        play(options)
    assert command("code")[0] == 0


@pytest.mark.parametrize(
    ("on_card", "refused"), [('arcade.games = ["whack"]', False), ("title = Fair", True)]
)
@pytest.mark.parametrize("name", ["mole", "clock"])
def test_the_owners_settings_may_speak_of_a_game_that_is_not_listed(card, on_card, refused, name):
    (card / f"{name}.py").write_text(GAME)
    options = read(on_card, OWNERS.replace("mole", name))
    assert (options.card_is_refused, len(options.mistakes)) == (refused, refused)
    play(options)


def test_the_board_plays_and_upgrades_once_the_cards_folder_is_gone(card):
    shutil.rmtree(card)
    options = read(owners=f'pins.backend = "mock"\n{REWARD}')
    assert (names(options), options.card_is_refused) == (list(BUILT_IN), False)
    assert boot_lines.main(places.SYSTEM_SETTINGS) == 0


def test_rules_for_no_game_are_named_and_no_prize_is_given_without_them():
    options = read("", "[lockpicker]\nzones = [1, 1]")
    assert (options.mistakes[0].file, options.card_is_refused) == ("[lockpicker]", True)


@pytest.mark.parametrize(
    "owners",
    [
        "[pin]\nstart = 7\nbuzer = 8",
        "[gpio]\nstart = 7",
        "[neopixels]\ncount = 9",
    ],
)
@pytest.mark.parametrize("on_card", ["", 'arcade.games = ["whack", "lost.py"]'])
def test_the_owners_own_slip_is_still_refused(owners, on_card):
    with pytest.raises(InputError, match=r"etc/whackalight\.toml"):
        read(on_card, owners)


@pytest.mark.parametrize(
    ("owners", "meant"),
    [
        ("[lokc]\nzones = [1]", "lock"),
        (REWARD.replace("mole", "wack"), "whack"),
        (REWARD.replace("mole", "clock"), "lock"),
        ("[spin]\nturns = 2", "pins"),
    ],
)
@pytest.mark.parametrize("on_card", ["", 'arcade.games = ["whack", "lost.py"]'])
def test_a_slip_that_may_be_a_deleted_game_is_named_and_pays_nothing(owners, meant, on_card):
    options = read(on_card, owners)
    assert options.card_is_refused
    assert options.mistakes[-1].text.endswith(f"Did you mean {meant}?")


def test_a_misnamed_lock_pays_nothing_even_beside_a_missing_game():
    slips = '[arcade]\ngames = ["lock", "lost.py"]\n[lock_picker]\nzones = [1]'
    assert read(slips, REWARD.replace("mole", "lock")).card_is_refused
