"""The shapes' pixels. Pillow's drawing is a second opinion where all its versions agree."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from whackalight import Bitmap, Box, Line, Oval, Polygon, Text
from whackalight.sign.canvas import Canvas

places = st.integers(-40, 160)
sizes = st.integers(1, 140)


def lit(*shapes):
    canvas = Canvas()
    for shape in shapes:
        canvas.draw(shape)
    return lit_in(canvas.image())


def lit_in(image):
    return {(at % 128, at // 128) for at, level in enumerate(image.convert("L").tobytes()) if level}


def by_pillow(method, *arguments, **options):
    image = Image.new("1", (128, 64))
    getattr(ImageDraw.Draw(image), method)(*arguments, **options)
    return lit_in(image)


@pytest.mark.parametrize("kind", [Box, Oval])
@pytest.mark.parametrize("filled", [False, True])
def test_a_thin_shape_is_exactly_as_thin_as_it_was_asked_to_be(kind, filled):
    assert lit(kind(10, 10, 20, 1, filled)) == {(x, 10) for x in range(10, 30)}
    assert lit(kind(10, 10, 1, 20, filled)) == {(10, y) for y in range(10, 30)}
    assert lit(kind(60, 30, 1, 1, filled)) == {(60, 30)}
    assert lit(kind(60, 30, 0, 5, filled), kind(60, 30, 5, 0.5, filled)) == set()


@given(st.sampled_from([Box, Oval]), st.integers(1, 100), st.integers(1, 50))
def test_a_shape_touches_each_side_of_its_frame_and_holds_its_outline(kind, width, height):
    filled, outline = (lit(kind(5, 5, width, height, each)) for each in (True, False))
    for pixels in (filled, outline):
        assert {x for x, _ in pixels} == set(range(5, 5 + width))
        assert {y for _, y in pixels} == set(range(5, 5 + height))
    assert outline <= filled == {(9 + width - x, 9 + height - y) for x, y in filled}


@given(places, places, places, places)
def test_a_line_is_the_usual_one(x1, y1, x2, y2):
    assert lit(Line(x1, y1, x2, y2)) == by_pillow("line", (x1, y1, x2, y2), fill=255)


@given(places, places, st.integers(3, 64), st.booleans())
def test_a_circle_is_the_usual_one(x, y, size, filled):
    frame, fill = (x, y, x + size - 1, y + size - 1), 255 if filled else None
    assert lit(Oval(x, y, size, size, filled)) == by_pillow("ellipse", frame, fill, 255)


def test_a_filled_polygon_has_its_inside_and_not_its_notch():
    points = ((0, 0), (30, 0), (30, 20), (20, 20), (20, 10), (10, 10), (10, 20), (0, 20))
    notch = Box(11, 11, 9, 10, filled=True, dark=True)
    assert lit(Polygon(points, filled=True)) == lit(Box(0, 0, 31, 21, filled=True), notch)


@given(places, places, sizes, sizes, st.booleans())
def test_a_shape_that_leaves_the_sign_is_only_cut_off(x, y, width, height, filled):
    def shapes(x, y):
        yield from (Box(x, y, width, height, filled), Oval(x, y, width, height, filled))
        yield Polygon(((x, y), (x + width, y + 3), (x - 9, y + height)), filled)
        yield from (Text(x, y, "Whack " * 3, scale=1 + width % 5), Bitmap(x, y, 3, (5, 2, 7)))

    for here, moved in zip(shapes(x, y), shapes(x + 20, y + 20), strict=True):
        shared = {
            (across + 20, down + 20) for across, down in lit(here) if across < 108 and down < 44
        }
        assert shared == {pixel for pixel in lit(moved) if min(pixel) >= 20}


def test_a_sign_is_drawn_without_pillow():
    program = (
        "import sys; sys.modules['PIL'] = None\n"
        "from whackalight import Message\n"
        "from whackalight.arcade.scene import Scene\n"
        "from whackalight.sign.render import canvas_of\n"
        "assert canvas_of(Scene(Message('Hello'))).pixels"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
