"""Signs against their stored pictures. To accept a new look: make pictures."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.sign.gallery import SHEETS, pictures_of, sheet
from tests.support.letters import BANDS, flaws, watching_the_letters
from tests.support.playing import Playtest
from whackalight import Box, Menu, Message, Picture, Result, Scoreboard, Text
from whackalight.arcade.scene import Figure, Key, KeyMap, Scene, TopFive
from whackalight.sign.fitting import shorten
from whackalight.sign.font import UNKNOWN, lettering, width_of
from whackalight.sign.render import render


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.stem)
def test_the_screens_look_as_the_docs_show_them(path):
    assert sheet(pictures_of(SHEETS[path])).tobytes() == Image.open(path).tobytes()


@given(
    st.text(max_size=80) | st.text("WMg ", max_size=256), st.integers(0, 9999), st.integers(0, 6)
)
def test_no_text_can_overflow_a_sign_or_enter_the_gap(name, score, hints):
    best = f"Best: {name} {score}"
    for sign in (
        Message(name, [best, name]),
        Message(name, [name[:9]] * (score % 9)),
        Scoreboard(name, score, score),
        Scoreboard(name, name, 3, 0.5, name),
        Result("Game over!", str(score), best, name),
        Result("Cracked!", f"{score / 10:.2f} s", best),
        Menu(name, [(name, name)] * 9, score % 9),
        Figure(name, name, name, cheer=True),
        TopFive(name, ((name, str(score)),) * 5, 1),
        KeyMap(name, (Key(1, name), Key(3, name), Key(7, name)), best),
    ):
        with watching_the_letters() as lines:
            render(Scene(sign, hints=(name,) * hints))
        assert not list(flaws(lines, margin=2))


@pytest.mark.parametrize(
    ("shapes", "flaw"),
    [
        ([Text(0, 10, "A")], "crosses a gap"),
        ([Text(0, 41, "y")], "crosses a gap"),
        ([Text(126, 0, "A")], "leaves the sign"),
        ([Text(0, 60, "A")], "leaves the sign"),
        ([Text(0, 0, "A"), Text(2, 2, "B")], "runs into"),
        ([Text(0, 0, "A"), Box(0, 3, 9, 9, filled=True, dark=True)], "is covered"),
    ],
)
def test_the_check_can_fail(shapes, flaw):
    with watching_the_letters() as lines:
        render(Scene(Picture(shapes)))
    assert any(flaw in each for each in flaws(lines))


@pytest.mark.parametrize("hints", range(5))
@pytest.mark.parametrize("row", range(9))
def test_a_menu_always_shows_its_highlighted_row(row, hints):
    menu = Menu("Menu", [(f"Row {index}", "") for index in range(9)], row)
    with watching_the_letters() as lines:
        render(Scene(menu, hints=("A hint that fills its row",) * hints))
    assert [line.text for line in lines if line.dark] == [f"Row {row}"]


@pytest.mark.parametrize("options", [{}, {"game": "lock"}, {"jammed": [0, 3]}])
def test_the_idle_drift_moves_nothing_across_a_gap_or_off_the_glass(options):
    def ink_by_band(picture):
        return [picture.crop((0, top, 128, bottom)).histogram()[0] for top, bottom in BANDS]

    board = Playtest(**options)
    at_rest = ink_by_band(board.picture)
    for _ in range(9):
        board.wait(60)
        assert ink_by_band(board.picture) == at_rest


def test_a_long_name_gives_way_and_the_score_stays():
    short = shorten(f"Best: {'Bartholomew ' * 9}123.45 s", 124)
    assert (short[:9], short[-8:], width_of(short) <= 124) == ("Best: Bar", "123.45 s", True)


def test_every_european_letter_has_a_picture_of_its_own():
    letters = "aàáâãäåāăąeèéêëěęiìíîï\u0131oòóôõöøőuùúûüůcçčćnñńňsšşśßzžżźlłgğyýÿ"
    for alphabet in (letters, letters.replace("ß", "").upper()):
        pictures = {(lettering(each).width, lettering(each).rows) for each in alphabet + UNKNOWN}
        assert len(pictures) == len(set(alphabet)) + 1


def test_an_accent_is_the_same_composed_or_not_and_controls_are_unseen():
    assert lettering("Zoe\u0308\x1b\u200b").rows == lettering("Zoë").rows


def test_the_score_is_half_the_height_of_the_sign():
    _, top, _, bottom = render(Scene(Scoreboard("", 9999))).crop((36, 12, 128, 64)).getbbox()
    assert bottom - top == 32
