"""The cabinet and the inspector, with real keys, clicks and fingers."""

import re
from time import monotonic

import pytest
from playwright.sync_api import expect

from tests.sim import lesson
from tests.web.browser import KEYS, LAPTOP, PHONE
from whackalight.games import BUILT_IN

HELD = """
from whackalight import *

class Held(Game):
    def start(self):
        self.down, self.times, self.ticks = set(), {}, 0

    def tick(self):
        self.ticks += 1
        self.after(seconds(0.1), self.tick)

    def press(self, button):
        self.down.add(button)
        self.times[button] = self.time
        if button == 5:
            self.tick()

    def release(self, button):
        self.down.discard(button)

    def view(self):
        apart = (self.times.get(2, 0) - self.times.get(1, 0)) / MILLISECOND
        lines = [f"ticks {self.ticks}.", f"apart {apart:.1f}."]
        return View(Message(f"held {sorted(self.down)}", lines), lamps=self.down - {START})
"""
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def held(tab):
    """This game shows which buttons are held. Button 5 starts a count of tenths of a second."""
    tab.run(HELD)
    tab.type("Space")
    tab.says("held []")
    return tab


def number_after(tab, word):
    return float(re.search(rf"{word} ([\d.]+)\.", tab("#words").text_content())[1])


def middle_of(tab, button):
    tab(f".button-{button}").scroll_into_view_if_needed()
    box = tab(f".button-{button}").bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_all_seven_games_are_on_offer(tab):
    titles = [kind.title for kind in BUILT_IN.values()]
    expect(tab("#games b")).to_have_text(["All the games", *titles])


def test_a_click_on_a_tile_of_the_sign_chooses_its_game(tab):
    tab.play("All the games")
    sign = tab("#sign").bounding_box()
    tab("#sign").click(position={"x": sign["width"] * 0.85, "y": sign["height"] * 0.37})
    tab.says("Rush")


def test_keys_go_by_position_and_can_be_held(held):
    devtools = held.page.context.new_cdp_session(held.page)
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": "KeyQ", "key": "a"})
    held.page.keyboard.down("Numpad3")
    held.says("held [1, 9]")
    expect(held("#deck .lit")).to_have_count(2)
    expect(held(".button-1")).to_have_accessible_name("Button 1, lit")
    held.page.keyboard.up("Numpad3")
    devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", "code": "KeyQ", "key": "a"})
    held.says("held []")


def test_the_mouse_holds_a_button_until_it_is_let_go_anywhere(held):
    held.page.mouse.move(**middle_of(held, 3))
    held.page.mouse.down()
    held.page.keyboard.press(KEYS[3])
    held.page.keyboard.down(KEYS[4])
    held.says("held [3, 4]")
    held.page.keyboard.up(KEYS[4])
    held.page.mouse.move(5, 5)
    held.page.mouse.up()
    held.says("held []")


def test_several_fingers_hold_buttons_on_a_phone(held):
    held.page.set_viewport_size(PHONE)
    devtools = held.page.context.new_cdp_session(held.page)
    fingers = [{"id": button, **middle_of(held, button)} for button in (1, 6, 8)]
    for kind, points, shown in (
        ("touchStart", fingers, "[1, 6, 8]"),
        ("touchEnd", fingers[:1], "[6, 8]"),
        ("touchEnd", [], "[]"),
    ):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        held.says(f"held {shown}")


def test_a_press_is_dated_by_its_event_and_not_by_its_arrival(held):
    apart = held.page.evaluate("""() => {
        const events = ["KeyQ", "KeyW"].map((code) => {
            const event = new KeyboardEvent("keydown", { code, bubbles: true });
            while (performance.now() < event.timeStamp + 37);
            return event;
        });
        for (const event of events) document.body.dispatchEvent(event);
        return events[1].timeStamp - events[0].timeStamp;
    }""")
    held.says("held [1, 2]")
    assert number_after(held, "apart") == pytest.approx(apart, abs=0.11)


def test_a_hidden_tab_pauses_the_game_and_lets_go_of_its_keys(held):
    began = monotonic()
    held.page.keyboard.down(KEYS[5])
    held.says("held [5]")
    held.page.evaluate(SET_HIDDEN, True)
    hidden_at = monotonic()
    held.page.wait_for_timeout(1500)
    hidden_for = monotonic() - hidden_at
    held.page.evaluate(SET_HIDDEN, False)
    held.says("held []")
    assert number_after(held, "ticks") <= 2 + 10 * (monotonic() - began - hidden_for)
    held.page.keyboard.up(KEYS[5])


def test_the_buzzer_is_heard_until_it_is_switched_off(tab):
    tab.play("Whack-a-Light")
    for is_on in (False, True):
        tab.set_up()
        tab.type("m")
        expect(tab("#mute")).to_contain_text("sound is on" if is_on else "sound is off")
        tab.page.evaluate("tones.length = 0")
        tab.type("Space")
        tab.says("Round 1")
        assert bool(tab.page.evaluate("tones")) == is_on


def test_every_control_can_be_reached_and_worked_by_keyboard(held):
    held.page.keyboard.press("Tab")
    held.page.keyboard.press("Tab")
    held.page.keyboard.down("Enter")
    held.says("held [1]")
    held.page.keyboard.up("Enter")
    controls = "button, input, select, textarea, a, .cm-content"
    for name in ("play", "inspect", "write", "settings"):
        held(f"#tabs [value={name}]").press("Space")
        expect(held(f"#{name}")).to_be_visible()
        held.page.evaluate("""() => {
            window.reached = new Set();
            addEventListener("focusin", (event) => reached.add(event.target));
        }""")
        held("#cabinet").focus()
        shown = held(controls).filter(visible=True)
        for _ in range(shown.count() + 1):
            held.type("Escape", "Tab")
        assert (
            shown.evaluate_all("all => all.filter(x => !reached.has(x)).map(x => x.outerHTML)")
            == []
        )


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("grid", [3, 4])
def test_it_fits(tab, size, grid):
    tab.set_up(f"grid = {grid}")
    tab.page.set_viewport_size(size)
    expect(tab("#deck button")).to_have_count(grid * grid + 1)
    for name in ("Play", "Inspect", "Write", "Settings"):
        tab.click(name)
        width, height = tab("html").evaluate("page => [page.scrollWidth, page.scrollHeight]")
        assert width == size["width"]
        assert height == size["height"] or size is PHONE
    assert tab("#cabinet").bounding_box()["height"] <= size["height"]
    assert tab(".button-1").bounding_box()["width"] >= 40


def test_the_lesson_can_be_done_from_first_question_to_last(tab):
    tab.play("Whack-a-Light")
    for part in lesson.parts():
        bouncy = "".join(part.options.fault).removeprefix("bouncy:")
        tab.set_up(part.settings, part.options.seed, bouncy)
        with part.running() as rig:
            for number, words in [("", part.opening), *part.questions]:
                for key, phase in lesson.follow(words, rig):
                    tab.type(key if key == "Space" else f"Key{key}")
                    expect(tab("#phases")).to_contain_text(phase)
                if "magnifier" in words:
                    edges = re.search(r"\d+ edges", lesson.ANSWER[int(number)])[0]
                    expect(tab("#magnifier")).to_contain_text(edges)
            expect(tab("#values")).to_contain_text(f"lives{rig.values['lives']}")
    expect(tab("#subject")).to_contain_text("Practice")
    expect(tab("#trace")).to_contain_text("Lit")


def test_slow_motion_lasts_only_while_the_inspector_shows(tab):
    tab.type("l")
    slow = tab("#commands [value=SLOW]")
    expect(slow).to_have_attribute("aria-pressed", "true")
    tab.type("i")
    expect(tab("#inspect")).to_be_hidden()
    expect(slow).to_have_attribute("aria-pressed", "false")


def test_a_mistake_in_the_settings_is_explained_and_the_board_plays_on(tab):
    tab.play("Whack-a-Light")
    tab.click("Settings")
    tab("#settings-text").fill("[whack]\nlifes = 5")
    tab.click("Apply and restart")
    expect(tab("#settings-mistake")).to_contain_text("Did you mean lives?")
    tab.type("Space")
    tab.says("Round 1")
    tab.set_up()
    expect(tab("#banner")).to_be_hidden()
