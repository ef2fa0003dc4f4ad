"""What the sign and the games cost."""

import time

from tests.bench.subjects import SlowBus, clock, our_daemon, usual_script
from tests.support.bots import play_out
from tests.support.playing import Playtest
from whackalight import START, Grid, Scoreboard, seconds
from whackalight.api.game import Setup
from whackalight.arcade.scene import Scene
from whackalight.games.sandbox import SandboxBattle
from whackalight.games.sandbox.arena import PIXEL
from whackalight.games.sandbox.game import Rules
from whackalight.hardware.controllers import pack
from whackalight.hardware.panel import Panel
from whackalight.settings.model import Display
from whackalight.sign.render import render
from whackalight_sim.bots import bot_for


def score_bytes():
    """Each step of a Whack-a-Light game from 0 to 99, rounds included."""
    bus, costs = SlowBus(), []
    panel = Panel(Display(), lambda: bus)
    for score in range(100):
        bus.bytes = 0
        panel.show(render(Scene(Scoreboard(f"Round {score // 5 + 1}", score, 3))))
        costs.append(bus.bytes)
    return costs[1:]


def lock_frames(duration):
    """Count the different pictures that reach the panel, while a player misses every 2 s."""
    frames = []
    with our_daemon("lock") as ours:
        panel = ours.threads["SignPainter"].job._panel
        show = panel.show

        def counted(*picture, **options):
            before = ours.bus.bytes
            show(*picture, **options)
            frames.append(ours.bus.bytes > before)

        panel.show = counted
        line, began = ours.board.wiring.buttons[START], clock()
        while clock() - began < duration:
            ours.pins.switch(line, False)
            time.sleep(0.05)
            ours.pins.switch(line, None)
            time.sleep(1.95)
        return sum(frames) / (clock() - began)


def luma_frames(duration):
    frames = []
    with usual_script(lambda: frames.append(1), pause=0):
        time.sleep(duration)
    return len(frames) / duration


class TimedPlaytest(Playtest):
    def __init__(self, *game, **options):
        super().__init__(*game, **options)
        self.costs = []

    def wait(self, duration):
        end = self._now + seconds(duration)
        while True:
            began = clock()
            if not self._core.due or self._core.due > end or not duration:
                break
            self._core.step(end)
            pack(self.picture, 0)
            self.costs.append(clock() - began)
        super().wait(duration)


def frame_costs(game):
    """Every step of a bot's game, with its view, its drawing and its packing."""
    board = TimedPlaytest(game)
    play_out(board, bot_for(game))
    return board.costs


def piled_up_costs():
    """Sandbox Battle at its worst: four players, with every box kept on every other."""
    game, costs = SandboxBattle(Setup("Ann", 1, Rules(players=4, briefing=False), Grid(4))), []
    game.start()
    while game.steps_left > 1:
        for place, box in enumerate(game.arena.boxes):
            box.x.place, box.y.place = (40 + place) * PIXEL, (42 + 2 * place) * PIXEL
        began = clock()
        game.step()
        pack(render(Scene(game.view().sign)), 0)
        costs.append(clock() - began)
    return costs
