"""The event's name, whose key a released game may have taken."""

import pytest

from whackalight.errors import InputError
from whackalight.own_games.load import load_game
from whackalight.settings.load import Layer, load_settings


def options(*layers, game=None):
    return load_settings([Layer(each, "file") for each in layers], game, load_game).options


@pytest.mark.parametrize(
    ("written", "kept"), [(" Zoë's\tFair ", "Zoë's Fair"), ("x" * 60, "x" * 60), ("", "")]
)
def test_a_title_is_one_line_and_the_last_layer_wins(written, kept):
    assert options({"title": "Earlier"}, {"title": written}).title == kept


@pytest.mark.parametrize(
    ("values", "cure"),
    [
        ({"title": "x" * 61}, "1 to 60 characters"),
        ({"title": 2027}, "Put it in quotes"),
        ({"title": {"name": "Fair"}}, 'Write title = "School Fair"'),
        ({"arcade": {"title": "Fair"}}, "above the first"),
    ],
)
def test_a_wrong_title_is_explained(values, cure):
    with pytest.raises(InputError, match=cure):
        options(values)
