"""The window, on SDL's dummy drivers. Events are posted to it, and its pixels are read back."""

from array import array
from contextlib import ExitStack
from itertools import chain, pairwise, product
from random import Random

import pygame
import pytest
from PIL import Image

from tests.support.playing import Playtest
from whackalight.api.grid import START
from whackalight.settings.load import Layer, load_settings
from whackalight.sign.render import button_at
from whackalight_sim.board import VirtualBoard
from whackalight_sim.inspector.clock import PausableClock
from whackalight_sim.inspector.inspector import Inspector, Report
from whackalight_sim.inspector.keys import Command
from whackalight_sim.inspector.phases import Cause, Machine, State
from whackalight_sim.inspector.values import Value
from whackalight_sim.inspector.watcher import Findings
from whackalight_sim.views.keys import Bindings, unshifted
from whackalight_sim.views.window import controls, sound, view
from whackalight_sim.views.window.layout import SIZE, Fit, opening_size, reward_spots, spots
from whackalight_sim.views.window.painter import Glass
from whackalight_sim.views.window.panel import KEYS


class Player:
    def __init__(self, stack, mute, values):
        settings = load_settings([Layer(values, "the test")])
        self.board, self.lamps = VirtualBoard(settings), set()
        self.board.lit = lambda: frozenset(self.lamps)
        self.bindings = Bindings(settings.keys, self.board)
        self.inspector = Inspector(self.board, PausableClock())
        opening = view.open_window(self.board, self.bindings, self.inspector, mute=mute)
        self.window = stack.enter_context(opening)
        self.window.step()

    def send(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, details))
        self.window.step()
        return self.board.pushed

    def down(self, name):
        return self.send(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_{name}"), key=0)

    def up(self, name):
        return self.send(pygame.KEYUP, scancode=getattr(pygame, f"KSCAN_{name}"), key=0)

    def place(self, button):
        spot = spots(self.board.grid, {button})[button]
        return Fit(screen().get_size()).pixel(spot.x + spot.radius / 2, spot.y)

    def click(self, button, which=pygame.BUTTON_LEFT):
        return self.send(pygame.MOUSEBUTTONDOWN, button=which, pos=self.place(button))

    def unclick(self):
        return self.send(pygame.MOUSEBUTTONUP, button=pygame.BUTTON_LEFT, pos=(0, 0))

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.send(pygame.WINDOWSIZECHANGED)


def screen():
    return pygame.display.get_surface()


def pixels():
    return pygame.image.tobytes(screen(), "RGB")


@pytest.fixture
def stack(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(view, "UNSEEN_DRIVERS", ())
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def play(stack):
    return lambda mute=True, **values: Player(stack, mute, values)


@pytest.mark.parametrize(
    ("grid", "keys", "numpad"),
    [(3, "QWEASDZXC", range(1, 10)), (4, "1234QWERASDFZXCV", (1, 2, 3, 5, 6, 7, 9, 10, 11))],
)
def test_keys_numpad_and_mouse_each_hold_their_button(play, grid, keys, numpad):
    player = play(grid=grid)
    pad = zip(numpad, (f"KP_{digit}" for digit in "789456123"), strict=True)
    for button, key in [*enumerate(["SPACE", *keys]), *pad]:
        assert (player.down(key), player.up(key)) == ({button}, set())
    for button in (START, *player.board.grid.cells):
        assert (player.click(button), player.unclick()) == ({button}, set())
    assert not player.click(1, pygame.BUTTON_WHEELUP)
    assert not player.send(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=(3, 3))


@pytest.mark.parametrize(("grid", "sandbox"), [(3, 5), (4, 6)])
def test_a_click_on_a_games_tile_presses_its_button(play, grid, sandbox):
    player, lobby = play(grid=grid), Playtest(settings={"grid": grid})
    player.board.button_on_the_sign = lambda x, y: button_at(lobby.scene, x, y)

    def click(x, y):
        place = Fit(screen().get_size()).pixel(x, y)
        pushed = player.send(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=place)
        player.unclick()
        return pushed

    middle_tile, first_tile, headline, no_tile = (340, 278), (160, 215), (340, 140), (520, 340)
    clicks = [click(*place) for place in (middle_tile, first_tile, headline, no_tile)]
    assert clicks == [{sandbox}, {1}, set(), set()]
    lobby.tap(START)
    assert not click(*middle_tile)


def test_a_button_stays_down_until_its_last_holder_lets_go(play):
    player = play()
    assert player.down("Q") == player.down("Q") == player.down("KP_7") == player.click(1) == {1}
    assert player.up("Q") == player.unclick() == {1}
    assert not player.up("KP_7")


def test_losing_focus_releases_everything(play):
    player = play()
    player.down("Q")
    assert player.click(START) == {1, START}
    assert not player.send(pygame.WINDOWFOCUSLOST)
    assert not player.up("Q")


@pytest.mark.parametrize(
    ("kind", "details"), [(pygame.QUIT, {}), (pygame.KEYDOWN, {"key": pygame.K_ESCAPE})]
)
def test_leaving_releases_everything(play, kind, details):
    player, turns = play(), iter([False] * 5)
    player.down("S")
    pygame.event.post(pygame.event.Event(kind, details))
    player.window.show(until=turns.__next__)
    assert not player.board.pushed


def test_every_key_of_a_us_keyboard_has_a_position():
    for key in map(chr, range(0x20, 0x7F)):
        assert unshifted(key) in controls.SCANCODES


def test_rebound_keys_replace_the_usual_ones_and_may_take_m(play):
    player = play(keys={"buttons": list("uiojklm,>"), "start": "/"})
    assert not player.down("Q")
    player.down("M")
    player.down("PERIOD")
    assert player.down("SLASH") == {7, 9, START}
    assert not pygame.mixer.get_init()


def test_a_key_that_no_us_keyboard_has_is_found_in_the_layout(play, monkeypatch):
    monkeypatch.setattr(controls, "printed_on_keys", lambda: {pygame.KSCAN_SEMICOLON: "ö"})
    player = play(keys={"buttons": list("uiojkÖm,.")})
    assert player.down("SEMICOLON") == {6}
    assert controls.KeysAndMouse(player.board, player.bindings).legends[6] == "Ö"


def test_a_key_that_the_layout_lacks_keeps_the_usual_position_if_that_is_free(play):
    player = play(keys={"buttons": [*"йцуфывяч", "q"]})
    for button, key in enumerate("WEASDZX", 2):
        assert (player.down(key), player.up(key)) == ({button}, set())
    assert player.down("Q") == {9}
    assert player.click(1) == {1, 9}


def test_legends_follow_the_layout(play, monkeypatch):
    player = play()
    assert controls.printed_on_keys()[pygame.KSCAN_Q] == "q"
    before = pixels()
    french = {pygame.KSCAN_Q: "a", pygame.KSCAN_SEMICOLON: "m"}
    monkeypatch.setattr(controls, "printed_on_keys", lambda: french)
    player.send(pygame.KEYMAPCHANGED)
    assert pixels() != before
    keys = controls.KeysAndMouse(player.board, player.bindings)
    assert (keys.legends[1], keys.legends[2]) == ("A", "W")
    assert keys.mute_key == pygame.KSCAN_SEMICOLON


@pytest.mark.parametrize("grid", [3, 4])
def test_only_the_lit_button_glows(play, grid):
    player = play(grid=grid)
    cells = player.board.grid.cells
    for lamp in cells:
        player.lamps = {lamp}
        player.window.step()
        assert [cell for cell in cells if screen().get_at(player.place(cell)).r > 220] == [lamp]


def test_buttons_that_the_board_lacks_are_neither_drawn_nor_pressed(play):
    lamps, buttons = [17, 27, 22, 23, 24, 25, 16, 26, "none"], [4, 18, 10, 9, 11, 5, 6, 13, "none"]
    player = play(pins={"lamps": lamps, "buttons": buttons, "start": "none"})
    for button, key in ((9, "C"), (START, "SPACE")):
        assert not player.down(key) | player.click(button)
        bare_deck = screen().get_at(player.place(button))
        assert bare_deck.b > max(bare_deck.r, bare_deck.g)
    assert player.down("X") == {8}


def test_each_reward_pin_has_a_lamp(play):
    player = play(rewards=[{"pin": 7, "active_low": True}, {"pin": 8, "active_low": False}])
    fit, bare = Fit(screen().get_size()), pixels()
    lamps = {pin: fit.pixel(spot.x, spot.y) for pin, spot in reward_spots([7, 8]).items()}
    for level, on in ((0, [7]), (1, [8])):
        for pin in lamps:
            player.board.header.pin(pin).output_with_state(level)
        player.window.step()
        assert [pin for pin, place in lamps.items() if screen().get_at(place).r > 200] == on
    player.board.header.pin(8).state = 0
    player.window.step()
    assert pixels() == bare


def test_a_problem_covers_the_marquee_until_it_is_mended(play):
    player = play()
    bare = pixels()
    player.board.problem = lambda: "mine.py, line 4: " + "a long cure " * 99
    player.window.step()
    assert screen().get_at(Fit(screen().get_size()).pixel(10, 6)).g > 200
    player.board.problem = str
    player.window.step()
    assert pixels() == bare


def test_a_start_button_with_a_lamp_lights(play):
    player = play(pins={"start_lamp": 7})
    assert screen().get_at(player.place(START)).g < 150
    player.lamps = {START}
    player.window.step()
    assert screen().get_at(player.place(START)).g > 220


@pytest.mark.parametrize(
    ("desktop", "height"),
    [
        ((800, 480), 400),
        ((1366, 768), 688),
        ((1920, 1080), 860),
        ((1080, 1920), 860),
        ((3840, 2160), 1720),
    ],
)
def test_the_window_grows_with_the_screen(desktop, height):
    assert opening_size(desktop)[1] == height


def test_drawing_only_the_changes_leaves_no_trace(play, monkeypatch):
    player, chance, updates = play(), Random(1), []
    for key in "QSCWDX":
        player.lamps = set(chance.sample(range(1, 10), 4))
        player.down(key)
    player.up("S")
    piecemeal = pixels()
    player.send(pygame.WINDOWSIZECHANGED)
    assert pixels() == piecemeal

    monkeypatch.setattr(pygame.display, "update", updates.extend)
    player.window.step()
    assert not updates
    player.down("E")
    assert pixels() != piecemeal
    assert sum(rect.w * rect.h for rect in updates) < SIZE[0] * SIZE[1] / 20


def test_the_sign_shows_the_panel_and_its_brightness(play):
    player, middle, seen = play(), (200, 240), []
    all_lit, dimmest = (0x8D, 0x14, 0xAF, 0xA5), (0x81, 0)
    for commands in ((), all_lit, dimmest):
        player.board.oled.command(*commands)
        player.window.step()
        seen.append(screen().get_at(middle).b)
    assert seen[0] < seen[2] < seen[1]


@pytest.mark.parametrize("room", [(300, 140), (528, 272), (700, 400)])
def test_a_sign_pixel_is_a_whole_square(play, room):
    play(display={"driver": "none"})
    image, zoom = Image.new("1", (128, 64)), room[0] // 128
    image.putpixel((5, 7), 255)
    shown = Glass(pygame.Rect((0, 0), room)).showing(image, 1)
    lit = [(x, y) for x in range(60) for y in range(60) if shown.get_at((x, y)).b > 60]
    assert lit == [(5 * zoom + x, 7 * zoom + y) for x in range(zoom) for y in range(zoom)]


def test_the_mouse_finds_the_buttons_at_any_size(play):
    player = play()
    for size in ((1, 1), (1200, 400), (300, 900)):
        player.resize(size)
        assert (player.click(9), player.unclick()) == ({9}, set())


@pytest.mark.parametrize("hertz", [523, 1319, 2093])
def test_a_note_is_in_tune_and_quiet(hertz):
    samples = array("h", sound.wave(hertz))
    cycles = sum(a < 0 <= b for a, b in pairwise([*samples, samples[0]]))
    assert cycles * sound.RATE / len(samples) == pytest.approx(hertz, rel=0.002)
    assert 2000 < max(samples) < 6000


def test_sound_follows_the_buzzer_and_m_and_ends_silent(play, stack):
    player = play(mute=False)

    def sounds(hertz):
        player.board.speaker.tone(hertz)
        return pygame.mixer.get_busy()

    assert [sounds(880), sounds(0), sounds(440)] == [True, False, True]
    player.down("M")
    assert not pygame.mixer.get_busy()
    assert not sounds(880)
    player.down("M")
    assert sounds(880)
    late_note = player.board.speaker.listener
    stack.close()
    late_note(440)
    assert not pygame.mixer.get_init()


def test_no_audio_device_is_silence(play, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    player = play(mute=False)
    player.board.speaker.tone(440)
    player.down("M")
    player.down("M")
    assert player.down("Q") == {1}


def test_the_inspector_widens_the_window_and_leaves_no_trace(play):
    player = play()
    size, bare = screen().get_size(), pixels()
    player.down("I")
    assert screen().get_width() > size[0]
    spot = spots(player.board.grid, {9})[9]
    place = Fit(screen().get_size(), inspecting=True).pixel(spot.x, spot.y)
    assert player.send(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=place) == {9}
    player.unclick()
    player.down("I")
    assert (screen().get_size(), pixels()) == (size, bare)


def test_the_inspectors_keys_can_be_struck_or_clicked(play):
    player = play(grid=4)
    assert not player.down("P")
    assert (player.inspector.showing, player.inspector.report().paused) == (True, True)
    left, top, *_ = KEYS[Command.SLOW]
    place = Fit(screen().get_size(), inspecting=True).pixel(SIZE[0] + left + 9, top + 9)
    player.send(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=place)
    assert player.inspector.report()[:2] == (False, True)


def test_the_step_key_repeats_only_while_it_is_held(play, monkeypatch):
    player, commands = play(), []
    player.inspector.obey = commands.append
    monkeypatch.setattr(view, "REPEAT_AFTER", 0)
    player.down("N")
    player.up("N")
    monkeypatch.setattr(view, "perf_counter", lambda: 1e12)
    player.window.step()
    assert commands == [Command.STEP] * 2


def test_the_inspector_yields_its_keys_to_buttons(play):
    player = play(keys={"buttons": list("uiojklmnp")})
    for key in "ILNP":
        player.down(key)
    assert (player.board.pushed, player.inspector.showing) == ({2, 6, 8, 9}, False)
    player.down(controls.KeysAndMouse(player.board, player.bindings).command_legends[Command.PAUSE])
    assert player.inspector.report().paused


@pytest.mark.parametrize("count", [0, 1, 2, 5, 9, 12])
def test_the_panel_draws_any_machine_and_any_values(play, count):
    player, machine = play(), Machine()
    names = [f"Phase {number} " * number for number in range(count)]
    for name in chain.from_iterable(product(names, repeat=2)):
        fields = (("left", str(len(machine.arrows))),)
        machine = machine.moved_to(State(name, name, fields), Cause.TIME)
    odd = ["", "\u0301", "漢字", "🙂", "x" * 60, "-7"]
    values = tuple(Value(name, words) for name, words in product(odd[: count // 2], odd))
    player.down("I")
    empty = pixels()
    player.inspector.report = lambda: Report(True, False, True, Findings("", machine), values)
    player.down("P")
    assert pixels() != empty
    player.resize((1, 1))
