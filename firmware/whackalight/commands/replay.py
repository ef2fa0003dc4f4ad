"""`whackalight replay`: plays a script in virtual time.

It reads only the files that it is given, and neither the usual settings nor any scores.
"""

import json
import logging
import os
import shlex
import sys
from argparse import Namespace
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TextIO

from whackalight.api.game import Game
from whackalight.commands.common import first_seed, with_options
from whackalight.errors import InputError
from whackalight.events.messages import Reporter
from whackalight.own_games.load import load_game
from whackalight.scripts.read import Script
from whackalight.settings.load import file_layer, game_files
from whackalight_sim.gif import Film, refuse_if_too_long
from whackalight_sim.replay import Replay, Timeline

log = logging.getLogger(__name__)


def main(options: Namespace) -> int:
    if options.scenes and not options.events:
        raise InputError("--scenes adds to --events. Give both, or use --json.")
    if options.ticks and options.events:
        raise InputError("--ticks adds rows to the timeline. Leave out --events, or use --json.")
    output = sys.stdout
    # A game may print, which must not get into the JSON.
    with redirect_stdout(sys.stderr if options.json or options.events else output):
        return _replay(options, output)


def _load_if_named(options: Namespace, path: Path) -> type[Game]:
    """A script may come from anyone, so its word is not enough to run a file."""
    named = game_files(file_layer(options.config)) if options.config else []
    named += [os.path.expanduser(options.game)] if options.game else []
    if os.path.realpath(path) not in map(os.path.realpath, named):
        command = shlex.join(["whackalight", "replay", str(options.script), "--game", str(path)])
        raise InputError(
            f"{options.script}: needs {path.name}, and a game's file is run only if you name it. "
            f"If you trust it, run: {command}\n"
            "For several games, list them as arcade.games in a file for --config."
        )
    return load_game(path)


def _replay(options: Namespace, output: TextIO) -> int:
    script = Script(options.script)
    layers = [*script.layers, *([file_layer(options.config)] if options.config else [])]
    settings = with_options(layers, options, script.game, partial(_load_if_named, options))
    seed = first_seed(options.seed, script.seed)
    replay, timeline = Replay(script, settings, seed), Timeline(settings, options.json)
    film = Film(settings.grid, replay.absent) if options.gif else None
    if film:
        refuse_if_too_long(replay.end)
        read = [
            options.script,
            options.config,
            *(offer.source for offer in settings.options.games),
        ]
        if os.path.realpath(options.gif) in map(os.path.realpath, filter(None, read)):
            raise InputError(f"--gif would overwrite {options.gif}. Name a file like game.gif.")
    print(f"Script {options.script}, settings {options.config or 'default'}, seed {seed}")
    report = Reporter(options.scenes)
    for time, scene in replay.moments():
        if options.events:
            for message in report(time, scene, replay.events()):
                print(json.dumps(message), file=output)
        elif line := timeline.line(time, scene, replay.state(scene) if options.ticks else None):
            print(line, file=output)
        if film:
            film.add(time, scene)
    if film:
        film.save(options.gif, replay.end)
        log.info("Wrote %s", options.gif)
    return int(replay.failed or bool(film and replay.warned))
