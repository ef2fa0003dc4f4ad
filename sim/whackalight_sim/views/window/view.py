"""Opens the window, passes on each key and click as it comes, and draws what changed."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from math import inf
from time import perf_counter

import pygame

from whackalight.tv.art import button_art
from whackalight_sim.board import VirtualBoard
from whackalight_sim.inspector.inspector import Inspector
from whackalight_sim.inspector.keys import Command
from whackalight_sim.views import CannotShowError
from whackalight_sim.views.keys import Bindings
from whackalight_sim.views.window.controls import MOUSE, KeysAndMouse
from whackalight_sim.views.window.layout import Fit, opening_size, widened
from whackalight_sim.views.window.painter import WindowPainter
from whackalight_sim.views.window.panel import Panel, command_at
from whackalight_sim.views.window.sound import Sound

# SDL falls back on these drivers without a word, and the game would then run with nobody seeing it.
UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")
LOOK_EVERY_MS = 3  # The lamps are read this often. An event ends the wait at once.
# These are in seconds.
PANEL_EVERY = 0.03
REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.08  # The step key repeats while it is held.


@contextmanager
def open_window(
    board: VirtualBoard, bindings: Bindings, inspector: Inspector, *, mute: bool
) -> Iterator["WindowView"]:
    with ExitStack() as stack:
        stack.callback(pygame.quit)
        try:
            _open_display()
        except pygame.error as error:
            raise CannotShowError(f"{error}. Check that the display can be reached.") from None
        sound = stack.enter_context(closing(Sound(muted=mute)))
        board.speaker.listener = sound.tone
        stack.callback(setattr, board.speaker, "listener", None)
        yield WindowView(board, bindings, inspector, sound)


def _open_display() -> None:
    if pygame.version.vernum < (2, 5):
        cure = "Run: pip uninstall pygame, and then: pip install pygame-ce"
        raise CannotShowError(f"pygame {pygame.version.ver} is too old. {cure}")
    pygame.display.init()
    if (driver := pygame.display.get_driver()) in UNSEEN_DRIVERS:
        raise CannotShowError(
            f"SDL's {driver} driver shows nothing. Check DISPLAY, and unset SDL_VIDEODRIVER."
        )
    if driver == "x11":  # SDL would send the whole window through OpenGL for each change.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()
    icon = button_art.button(button_art.LIT, False).resize((64, 64))
    pygame.display.set_icon(pygame.image.frombytes(icon.tobytes(), icon.size, "RGBA"))
    pygame.display.set_caption("Whack-a-Light")
    pygame.display.set_mode(opening_size(pygame.display.get_desktop_sizes()[0]), pygame.RESIZABLE)
    pygame.key.stop_text_input()  # A held key could otherwise bring up an input method.
    pygame.event.set_blocked(pygame.MOUSEMOTION)


class WindowView:
    def __init__(
        self, board: VirtualBoard, bindings: Bindings, inspector: Inspector, sound: Sound
    ) -> None:
        self._board, self._inspector, self._sound = board, inspector, sound
        self._controls = KeysAndMouse(board, bindings)
        self._leaving = False
        self._stale = False
        self._panel: Panel | None = None
        self._panel_due, self._step_due = 0.0, inf
        self._narrow_size = pygame.display.get_window_size()
        if inspector.showing:
            self._resize()
        self._repaint()

    def show(self, until: Callable[[], bool]) -> None:
        try:
            while not (self._leaving or until()):
                self.step()
        finally:
            self._controls.let_go_of_all()

    def step(self) -> None:
        for event in (pygame.event.wait(LOOK_EVERY_MS), *pygame.event.get()):
            self._handle(event)
        if perf_counter() >= self._step_due:
            self._step_due = perf_counter() + REPEAT_EVERY
            self._obey(Command.STEP)
        if self._stale:  # A dragged corner sends many events, which need only one repaint.
            self._repaint()
        changed = self._painter.draw()
        if self._panel and (changed or perf_counter() >= self._panel_due):
            changed += self._panel.draw(self._inspector.report())
            self._panel_due = perf_counter() + PANEL_EVERY
        if changed:
            pygame.display.update(changed)

    def _handle(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.KEYDOWN:
                self._key_down(event)
            case pygame.KEYUP:
                self._key_up(event.scancode)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._mouse_down(*self._painter.fit.units(event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._controls.let_go(MOUSE)
            case pygame.WINDOWFOCUSLOST:
                self._controls.let_go_of_all()
                self._step_due = inf
            case pygame.KEYMAPCHANGED:
                before = self._legends()
                self._controls.read_layout()
                self._stale |= before != self._legends()
            case pygame.WINDOWSIZECHANGED:
                self._stale = True
            case pygame.WINDOWEXPOSED:
                pygame.display.flip()
            case pygame.QUIT:
                self._leaving = True
            case _:
                pass

    def _key_down(self, event: pygame.event.Event) -> None:
        if event.key == pygame.K_ESCAPE:
            self._leaving = True
        elif event.scancode == self._controls.mute_key:
            self._sound.toggle()
            self._painter.print_card(self._card())
        elif command := self._controls.command_of.get(event.scancode):
            self._obey(command)
            self._step_due = perf_counter() + REPEAT_AFTER if command is Command.STEP else inf
        else:
            self._controls.key_down(event.scancode)

    def _key_up(self, scancode: int) -> None:
        self._controls.let_go(scancode)
        if scancode in self._controls.command_of:
            self._step_due = inf

    def _mouse_down(self, x: float, y: float) -> None:
        if self._panel and (command := command_at(x, y)):
            self._obey(command)
        else:
            self._controls.mouse_down(x, y)

    def _obey(self, command: Command) -> None:
        was_showing = self._inspector.showing
        self._inspector.obey(command)
        self._inspector.wait_for_steps()
        self._panel_due = 0
        if self._inspector.showing != was_showing:
            self._resize()

    def _resize(self) -> None:
        """Widen the window for the panel, or give it back the size that it had."""
        before, desktop = pygame.display.get_window_size(), pygame.display.get_desktop_sizes()[0]
        # The original pygame, which Pi OS has, can neither find its window nor place it.
        can_move = hasattr(pygame.display, "get_window_position")
        size, (x, y) = (
            self._narrow_size,
            pygame.display.get_window_position() if can_move else (0, 0),
        )
        if self._inspector.showing:
            self._narrow_size, size = before, widened(before, desktop)
        pygame.display.set_mode(size, pygame.RESIZABLE)
        # The window grows about its middle, and stays on the first desktop if that is where it is.
        left = x - (size[0] - before[0]) // 2
        if 0 <= x < desktop[0]:
            left = max(0, min(left, desktop[0] - size[0]))
        if can_move:
            with suppress(pygame.error):  # Wayland lets no program place its window.
                pygame.display.set_window_position((left, y))
        self._stale = True

    def _legends(self) -> object:
        return self._controls.legends, self._controls.command_legends, self._card()

    def _card(self) -> list[tuple[str, str]]:
        card = [(self._controls.command_legends[Command.INSPECT], "inspector"), ("Esc", "leave")]
        if self._sound.missing:
            card.insert(0, ("Silent", "no audio"))
        elif self._controls.mute_key is not None:
            state = "sound is off" if self._sound.muted else "sound is on"
            card.insert(0, (self._controls.mute_legend, state))
        return card

    def _repaint(self) -> None:
        surface = pygame.display.get_surface()
        assert surface is not None
        fit, controls = Fit(surface.get_size(), self._inspector.showing), self._controls
        self._painter = WindowPainter(surface, fit, self._board, controls.legends)
        self._panel = None
        if self._inspector.showing:
            self._panel = Panel(surface, fit, list(self._board.buttons), controls.command_legends)
        self._painter.print_card(self._card())
        self._stale = False
