"""`whackalight sim`: the same daemon, on a virtual board."""

import logging
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import nullcontext
from functools import partial
from threading import Thread
from time import monotonic
from typing import TypeVar

from whackalight import places
from whackalight.board import Board
from whackalight.commands.common import (
    first_seed,
    read_settings,
    record_dir,
    settings_path,
)
from whackalight.commands.signals import stop_on_signals
from whackalight.commands.wiring.learner import learn_wiring
from whackalight.commands.wiring.live import watch_wiring
from whackalight.commands.wiring.tester import RunDaemon, Verdict, check_wiring
from whackalight.daemon.daemon import DaemonSetup
from whackalight.daemon.threads import STOP_TIMEOUT
from whackalight.errors import BoardError, InputError
from whackalight.events.publisher import publishing
from whackalight.own_games.load import LoadGame
from whackalight.settings.model import Settings
from whackalight.sign.render import button_at
from whackalight.tv.beside import tv_beside
from whackalight_sim.board import VirtualBoard
from whackalight_sim.demo import Demo
from whackalight_sim.editing import LOOK_EVERY, OTHER_GRID, EditLoop, catching_problems
from whackalight_sim.inspector.clock import PausableClock
from whackalight_sim.inspector.inspector import Inspector
from whackalight_sim.views import may_have_display, open_view
from whackalight_sim.wiring import Wiring

log = logging.getLogger(__name__)

Result = TypeVar("Result")

BOARDS_KEYS = ("grid", "pins", "display", "keys")  # These settings depend on no game.


def main(options: Namespace) -> int:
    if options.learn and not options.config:
        raise InputError("--learn writes a pin map. Name a file for it, like: --config learnt.toml")
    if options.demo and _tests_wiring(options):
        raise InputError("The bot only plays games. Leave out --demo.")
    if options.tv and not may_have_display(os.environ, sys.platform):
        raise BoardError("--tv opens a window, and there is no display. Use a desktop, or ssh -X.")
    with catching_problems() as caught:
        edits = EditLoop(partial(_read, options), caught)
        try:
            with edits.watching():
                return _simulate(options, edits)
        except BoardError as error:
            # With nowhere to show its banner, a broken game is refused like any bad input.
            raise InputError(*error.args) if edits.is_broken else error from None


def _tests_wiring(options: Namespace) -> bool:
    return bool(options.test_board or options.learn or options.live)


def _read(options: Namespace, load: LoadGame) -> Settings:
    settings = read_settings(options, may_be_new=options.learn, load=load)
    if not options.demo:
        return settings
    name = options.player and settings.options.player
    return settings._replace(options=settings.options.for_bot(name))


def _opening_settings(
    options: Namespace, edits: EditLoop, loading: Future[Settings | None]
) -> Settings:
    """While a game is broken or stuck, the board opens without it, so as to show the banner."""
    while not (edits.is_broken or edits.stuck.words):
        if wait([loading], LOOK_EVERY).done and (settings := loading.result()):
            return settings
    no_game = Namespace(**vars(options) | {"game": None})
    return read_settings(no_game, may_be_new=options.learn, only=BOARDS_KEYS)


def _simulate(options: Namespace, edits: EditLoop) -> int:
    loading = _in_background(edits.load)
    settings, seed = _opening_settings(options, edits, loading), first_seed(options.seed)
    clock = PausableClock()
    board = VirtualBoard(settings, Wiring(settings.pins, settings.grid, options.fault, seed), clock)
    inspector = Inspector(board, clock, showing=options.inspect)
    board.problem = edits.problem
    arcade = None if _tests_wiring(options) else _arcade(options, seed)
    scores = places.scores_file(options.state_dir, sim=True)

    with (
        stop_on_signals() as stopper,
        publishing(scores) as publisher,
        tv_beside(scores.parent, options.config) if options.tv else nullcontext(),
        open_view(
            board, settings.keys, inspector, terminal=options.terminal, mute=options.mute
        ) as view,
    ):

        def run(setup: DaemonSetup) -> None:
            run_once(setup)
            while edits.reloaded and not stopper.stopped:
                run_once(setup)

        def run_once(setup: DaemonSetup) -> None:
            edits.begin()
            board.run_due(0)  # A tap made while a game was stuck would otherwise seem a jam.
            hardware = nullcontext(board.hardware())
            with Board.unstarted(edits.settings, setup, hardware, publisher) as running:
                daemon = running.daemon
                stopper.attach(daemon.stop)
                board.wake_daemon = daemon.wake
                board.button_on_the_sign = lambda x, y: button_at(daemon.loop.scene, x, y)
                daemon.loop.hooks.append(board.run_due)
                inspector.attach(daemon, edits.settings.options)
                if arcade:
                    edits.attach(daemon)
                if options.demo:
                    daemon.loop.hooks.insert(0, Demo(board, daemon.core, seed))
                daemon.run()

        def run_when_loaded() -> Verdict:
            if not (loaded := loading.result()):
                return Verdict([], InputError.exit_status)
            if loaded.grid != settings.grid:
                raise InputError(OTHER_GRID)
            edits.settings = settings._replace(options=loaded.options)
            return _play_or_test(run, arcade, options, edits.settings, seed)

        running = _in_background(run_when_loaded)
        try:
            view.show(until=lambda: running.done() or stopper.stopped)
        finally:
            stopper.stop()
            edits.leaving = True
        verdict = _last_verdict(running, edits)
    for line in verdict.lines:
        print(line)
    return verdict.status


def _last_verdict(running: Future[Verdict], edits: EditLoop) -> Verdict:
    deadline = monotonic() + STOP_TIMEOUT + 1
    while not wait([running], LOOK_EVERY).done:
        if edits.stuck.is_deaf or monotonic() > deadline:
            raise BoardError("The board did not stop, so it was left. Is a game stuck?")
    return running.result()


def _in_background(work: Callable[[], Result]) -> Future[Result]:
    """Run a game's code on another thread, because macOS allows windows only on the main one.

    This uses no ThreadPoolExecutor, which would wait for a hung game when the program exits.
    """
    future: Future[Result] = Future()

    def settle() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=settle, name="daemon", daemon=True).start()
    return future


def _arcade(options: Namespace, seed: int) -> DaemonSetup:
    scores = None if options.demo else places.scores_file(options.state_dir, sim=True)
    log.info("Scores: %s\nThe first seed is %d.", scores or "none are kept for a bot", seed)
    return DaemonSetup(seed=seed, scores=scores, record=record_dir(options))


def _play_or_test(
    run: RunDaemon, arcade: DaemonSetup | None, options: Namespace, settings: Settings, seed: int
) -> Verdict:
    if arcade:
        run(arcade)
        return Verdict([], 0)
    if options.learn:
        faults = "".join(f" --fault {fault}" for fault in options.fault)
        tester = f"sim --test-board --seed {seed}{faults}"
        return learn_wiring(run, settings, settings_path(options), tester)
    if options.live:
        return watch_wiring(run, print_news=False)
    return check_wiring(run, show_report=True)
