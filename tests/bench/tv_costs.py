"""The TV's CPU, beside that of drawing whole frames with pygame."""

import gc
import itertools
import json
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.bench.process import peak_megabytes
from tests.support.picture_games import GAMES, frames_of
from tests.support.playing import Playtest
from tests.support.tv_process import framebuffer_in_memory, tv_process
from tests.support.tv_scenes import fill_tables, tour
from whackalight.arcade.scene import Stage
from whackalight.events.follow import Heard
from whackalight.events.publisher import publishing
from whackalight.events.tv_feed import for_the_queue, from_message, to_message
from whackalight.tv.compose import TABLE_LASTS
from whackalight.tv.show import Show

# The two take turns in bursts, since a whole frame would push the TV's data out of the CPU's cache.
FRAMES_A_BURST = 100
WHOLE_FRAME_EVERY = 4


def whole_frames():
    from tests.bench.whole_frames import WholeFrames  # The other parts run without pygame.

    return WholeFrames()


def cost_of(show, scores, text, now):
    began = time.process_time()
    show.update(Heard(scores, json.loads(text)), now)
    return time.process_time() - began


def game_messages(game, count):
    """Return the time and the JSON of each scene that a TV is sent, in game after game."""
    messages, seeds = [(0, "null")], itertools.count(1)
    while len(messages) <= count:
        began = messages[-1][0] + 10
        for now, scene in frames_of(game, count, seed=next(seeds)):
            if (text := json.dumps(to_message(for_the_queue(scene)))) != messages[-1][1]:
                messages.append((began + now, text))
    return messages[1 : count + 1]


def started_tv(screen, scene=None):
    """A TV has started once it has heard an idle board, and has painted all that it does ahead."""
    show, scene = Show(screen), scene or for_the_queue(Playtest().scene)
    scene = scene._replace(stage=Stage.IDLE, ending=None, initials_button=None)
    idle = Heard(Path("none"), json.loads(json.dumps(to_message(scene))))
    while show.update(idle, -10) == -10:
        pass
    return show


def frame_costs(messages):
    """Return the CPU seconds of each of the TV's frames, and of some of the same drawn whole."""
    show, usual, ours, whole = started_tv(framebuffer_in_memory()), whole_frames(), [], []
    for first in range(0, len(messages), FRAMES_A_BURST):
        burst = messages[first : first + FRAMES_A_BURST]
        ours += [cost_of(show, Path("none"), text, now) for now, text in burst]
        whole += [usual.cost_of(text) for _, text in burst[::WHOLE_FRAME_EVERY]]
    return ours, whole


def page_costs():
    """Return the CPU seconds of each change of page by its name, and the median whole frame's.

    Each board of the tour gets a TV of its own. That starts with no scores, so it meets every page
    for the first time.
    """
    with TemporaryDirectory(dir=".") as folder:
        fill_tables(scores := Path(folder, "scores.db"))
        show, board = started_tv(framebuffer_in_memory()), None
        usual, costs, whole, now = whole_frames(), {}, [], 0
        for name, heard in tour(scores):
            scene, text = from_message(heard.message), json.dumps(heard.message)
            if scene and board != (board := scene.setup):
                show = started_tv(framebuffer_in_memory(), scene)
            now += 2
            gc.collect()  # The garbage is the tour's, which a real TV would not have.
            costs[name] = cost_of(show, heard.scores, text, now)
            if name == "idle":
                now += TABLE_LASTS
                costs["next top ten"] = cost_of(show, scores, text, now)
            whole.append(min(usual.cost_of(text) for _ in range(3)))
        return costs, median(whole)


def most_megabytes():
    """Show every page and some of each game to the TV's own process, and return its peak."""
    with TemporaryDirectory(dir=".") as folder:
        fill_tables(scores := Path(folder, "scores.db"))
        scenes = [from_message(heard.message) for _, heard in tour(scores) if heard.message]
        frames = [scene for game in GAMES for _, scene in frames_of(game)[::10]]
        with publishing(scores) as board:
            board.hear(scenes[0], [])
            with tv_process(scores) as tv:
                time.sleep(4)  # It paints ahead.
                for shown, pause in ((scenes, 0.3), (frames, 0.02), (scenes[:5], 0.3)):
                    for scene in shown:
                        board.hear(scene, [])
                        time.sleep(pause)
                return peak_megabytes(tv.pid)
