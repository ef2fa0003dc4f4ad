"""`whackalight run`: the daemon, on real pins."""

import logging
from argparse import Namespace

from whackalight import places
from whackalight.board import Board
from whackalight.card.sign import Farewell
from whackalight.commands.common import first_seed, read_settings, record_dir
from whackalight.commands.signals import stop_on_signals
from whackalight.daemon.daemon import DaemonSetup
from whackalight.daemon.service import Watchdog, notify
from whackalight.hardware.pi import open_hardware
from whackalight.hardware.supply import SupplyWatch, find_alarm, follow_alarm

log = logging.getLogger(__name__)


def main(options: Namespace) -> int:
    with stop_on_signals() as stopper:
        settings, seed = read_settings(options), first_seed(options.seed)
        scores = places.scores_file(options.state_dir)
        setup = DaemonSetup(seed=seed, scores=scores, record=record_dir(options))
        farewell = Farewell()
        hardware = open_hardware(settings, mute=options.mute)
        with Board.unstarted(settings, setup._replace(jobs=[farewell]), hardware) as board:
            daemon = board.daemon
            stopper.attach(daemon.stop)
            daemon.loop.hooks.append(Watchdog())
            if alarm := find_alarm():
                follow_alarm(alarm, daemon.start(SupplyWatch(daemon.tell)).send)
            log.info("Scores: %s\nReady. The first seed is %d.", scores, seed)
            notify("READY=1")
            daemon.run()
            notify("STOPPING=1")
        farewell.say(settings)
    return 0
