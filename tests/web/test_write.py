"""A pupil's own game: its mistakes, its file and its safety."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.web.browser import Tab
from whackalight import START
from whackalight.errors import InputError
from whackalight.testing import MockBoard
from whackalight_sim.editing import catching_problems, without_folder

MARKUP = "<img src=x onerror=alert(1)>"
ALL_MARKUP = f"""
from whackalight import *

class Markup(Game):
    def start(self):
        self.phase = self.note = {MARKUP!r}
        print(self.note)

    def press(self, button):
        raise ValueError(self.note)

    def view(self):
        return View(Message(self.note))
"""


@pytest.fixture
def starter(command, tmp_path):
    command("new", tmp_path / "mole")
    return (tmp_path / "mole.py").read_text("utf-8")


def with_start(starter, *lines):
    """Put lines at the top of the starter's `start` method."""
    first = "    def start(self):\n"
    return starter.replace(first, first + "".join(f"        {line}\n" for line in lines))


def marked(tab):
    expect(tab(".cm-lintRange-error").first).to_be_visible()
    return tab(".cm-line:has(.cm-lintRange-error)").inner_text().strip()


def test_a_key_runs_the_game_and_what_it_prints_is_shown(tab, starter):
    tab.write(with_start(starter, "print('Hello', end='!')"))
    with tab.restarting():
        tab.type("Control+Enter")
    tab.type("Space")
    tab.says("Hit it!")
    expect(tab("#printed")).to_have_text("Hello!")


@pytest.mark.parametrize("slip", ["self.mvoe()", "if self.over", "self.after(20, self.end)"])
def test_a_mistake_marks_its_line_with_the_simulators_message(tab, starter, tmp_path, slip):
    (tmp_path / "mole.py").write_text(with_start(starter, slip))
    with catching_problems() as caught:
        try:
            with MockBoard(tmp_path / "mole.py") as board:
                board.tap(START)
        except InputError as error:
            caught.shown = without_folder(str(error))
    tab.write(with_start(starter, slip))
    tab.click("▶ Run")
    tab.type("Space")
    expect(tab("#mistake")).to_have_text(caught.shown)
    assert marked(tab) == slip


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["while True:", "    print('again')"], "this loop does not end"),
        (["input()"], "still waiting for this line"),
    ],
)
def test_a_stuck_game_is_stopped_at_its_line(tab, starter, lines, words):
    tab.run(with_start(starter, *lines))
    tab.type("Space")
    expect(tab("#mistake")).to_contain_text(words)
    assert marked(tab) == lines[0]
    assert len(tab("#printed").text_content()) <= 10_000
    tab.run(starter)
    tab.type("Space")
    tab.says("Hit it!")
    expect(tab("#replaced")).to_be_hidden()


def test_a_game_that_cannot_be_stopped_costs_only_its_worker(tab, starter):
    code = f"{starter}\nimport itertools\nall(itertools.repeat(True))\n"
    tab.run(code)
    expect(tab("#replaced")).to_be_visible()
    tab.says("Press start")
    assert tab.saved()[1] == code
    tab.run(starter)
    expect(tab("#replaced")).to_be_hidden()


def test_typing_presses_no_button(tab, starter):
    tab.run(starter)
    for name, field in (
        ("Write", ".cm-content"),
        ("Write", "#file-name"),
        ("Settings", "textarea"),
    ):
        tab.click(name)
        tab(field).focus()
        for key in ("Space", "q", "p", "m"):
            tab.page.keyboard.down(key)
            assert tab(".pushed").count() == 0
            tab.page.keyboard.up(key)
        tab.type(*["Backspace"] * 4)
        expect(tab(field)).to_be_visible()
    expect(tab("#words")).not_to_contain_text("Hit it!")


def test_a_pupils_text_stays_text(tab):
    tab.run(ALL_MARKUP)
    tab.type("Space", "p")
    for place in ("#words", "#printed", "#values", "#phases"):
        expect(tab(place)).to_contain_text("<img")
    tab.type("q")
    expect(tab("#banner")).to_contain_text(MARKUP)
    assert tab("img[src=x]").count() == 0


def test_a_file_is_opened_only_after_asking_and_saved_so_that_it_plays(tab, starter, tmp_path):
    theirs = starter.replace("Hit it!", "Tøff!")
    tab.write("# Hours of work")
    for answer, expected in (("dismiss", "# Hours of work"), ("accept", theirs)):
        with tab.asking(answer):
            tab.open_file("mole.py", theirs.replace("\n", "\r\n").encode("utf-8-sig"))
        assert tab.saved() == ("mole.py", expected)
    with tab.asking("dismiss"):
        tab.click("New")
    (tmp_path / "saved.py").write_text(tab.saved()[1], "utf-8")
    with MockBoard(tmp_path / "saved.py") as board:
        board.tap(START)
        assert board.sign[0] == "Tøff!"


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"#" * 1_100_000, "larger than the limit"), ("# é".encode("utf-16"), "Save it as UTF-8")],
    ids=["large", "utf-16"],
)
def test_a_bad_file_is_refused_and_nothing_is_lost(tab, data, words):
    tab.write("# Mine")
    tab.open_file("theirs.py", data)
    expect(tab("#mistake")).to_contain_text(words)
    expect(tab("#mistake")).to_contain_text("theirs.py")
    assert tab.saved() == ("mole.py", "# Mine")


def test_work_and_scores_outlast_a_crash_and_no_code_comes_from_the_address(new_tab, starter):
    tab = new_tab.load("?code=print(1)&game=lock#print(2)")
    tab.says("Press start")
    assert tab.saved() == ("mole.py", starter)
    code = with_start(starter, "self.after(seconds(0.1), lambda: self.finish(42))")
    tab.run(code)
    before = tab.page.evaluate("JSON.stringify(localStorage)")
    tab.type("Space")
    tab.says("42")
    tab.page.wait_for_function("before => JSON.stringify(localStorage) != before", arg=before)
    tab.write(code + "# Not run yet")
    with tab.page.expect_event("crash"), suppress(Error):
        tab.page.goto("chrome://crash")

    again = Tab(tab.page.context.new_page(), tab.address).load()
    assert again.saved() == ("mole.py", code + "# Not run yet")
    again.click("▶ Run")
    again.says("42")


def test_a_second_tab_follows_the_first_and_so_never_undoes_its_work(tab):
    with tab.page.context.new_page() as page:
        other = Tab(page, tab.address)
        page.goto(tab.address)
        other.write("# From the other tab")
    expect(tab(".cm-content")).to_have_text("# From the other tab")
