"""The window with the original pygame, which Pi OS and many schools have in place of pygame-ce."""

import pygame
import pytest

from tests.sim import test_window
from tests.sim.test_window import pixels, screen
from whackalight_sim.views.window import view

play, stack = test_window.play, test_window.stack


def test_the_window_needs_nothing_that_the_original_pygame_lacks(play, monkeypatch):
    class OriginalFont(pygame.font.Font):
        def render(self, text, antialias, colour, background=None):
            return super().render(text, antialias, colour, background)

    monkeypatch.setattr(pygame.font, "Font", OriginalFont)
    for name in ("get_window_position", "set_window_position"):
        monkeypatch.delattr(pygame.display, name, raising=False)
    player = play()
    plain, narrow = pixels(), screen().get_width()
    player.board.problem = lambda: "mole.py, line 3: " + "a long message " * 99
    player.window.step()
    assert pixels() != plain
    player.down("I")
    assert screen().get_width() > narrow
    player.resize((20, 20))


def test_a_pygame_that_is_too_old_says_how_to_get_another(play, monkeypatch):
    monkeypatch.setattr(pygame.version, "vernum", (2, 1, 2))
    with pytest.raises(view.CannotShowError, match="pip install pygame-ce"):
        play()
