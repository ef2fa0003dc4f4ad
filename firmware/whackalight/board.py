"""The real board, inside a program of your own. See docs/library.md.

with Board("lock") as board:
    board.when_finished = print
    signal.pause()
"""

import atexit
import logging
from collections.abc import Mapping
from contextlib import AbstractContextManager, ExitStack
from threading import Event, Thread, current_thread
from typing import Self

from gpiozero import Factory

from whackalight.arcade.screens.lobby import Ready
from whackalight.daemon.daemon import DaemonSetup
from whackalight.daemon.service import sole_daemon
from whackalight.daemon.threads import STOP_TIMEOUT
from whackalight.events.publisher import Publisher, publishing
from whackalight.events.telling import taking_verbs
from whackalight.hardware.pi import open_hardware
from whackalight.hardware.ports import Hardware, PinFactory
from whackalight.library.base import AnyPath, BaseBoard, settings_from, setup_from
from whackalight.settings.model import Settings

__all__ = ["Board"]

log = logging.getLogger(__name__)


class Board(BaseBoard):
    """Runs in real time, on threads of its own, from when it is made until it is closed.

    It reads no settings file but `config`, and stores nothing without a `state_dir`.
    `pin_factory` is any of gpiozero's, and is left open. With none, the settings choose.
    """

    _thread: Thread | None = None

    def __init__(
        self,
        game: AnyPath | None = None,
        seed: int | None = None,
        settings: Mapping[str, object] | None = None,
        *,
        config: AnyPath | None = None,
        state_dir: AnyPath | None = None,
        pin_factory: PinFactory | None = None,
    ) -> None:
        if not isinstance(pin_factory, Factory | None):
            raise TypeError(f"pin_factory is gpiozero's, like MockFactory(), not {pin_factory!r}")
        setup, loaded = setup_from(seed, state_dir), settings_from(game, settings, config)
        self._assemble(loaded, setup, open_hardware(loaded, header=pin_factory), None)
        self._loop_ended = Event()
        self._thread = Thread(target=self._run, name="Board", daemon=True)
        self._thread.start()
        atexit.register(self.close)  # A program that forgets to close must leave no relay on.

    @classmethod
    def unstarted(
        cls,
        settings: Settings,
        setup: DaemonSetup,
        hardware: AbstractContextManager[Hardware],
        publisher: Publisher | None = None,
    ) -> Self:
        """This is for the commands, which own the process, and so call `daemon.run` themselves.

        The simulator brings its own `publisher`, so that listeners outlast a game's reload.
        """
        board = cls.__new__(cls)
        board._assemble(settings, setup, hardware, publisher)
        return board

    def _assemble(
        self,
        settings: Settings,
        setup: DaemonSetup,
        opening: AbstractContextManager[Hardware],
        publisher: Publisher | None,
    ) -> None:
        self.settings, scores = settings, None if publisher else setup.scores
        with ExitStack() as stack:
            if scores:
                stack.enter_context(sole_daemon(scores.parent))
            self.hardware = stack.enter_context(opening)
            if scores:
                publisher = stack.enter_context(publishing(scores))
            # The server closes after the daemon, so a client that hangs keeps no reward on.
            server = stack.enter_context(ExitStack())
            self._open_daemon(stack, setup)
            if publisher:
                self.daemon.start(publisher)
                publisher.on_connect = self.daemon.check_scores
            if publisher and setup.opening is Ready:  # A wiring test takes no verbs.
                server.enter_context(taking_verbs(publisher.scores, self._obey))
            self._stack = stack.pop_all()

    def _run(self) -> None:
        """However the loop ends, everything is switched off, and that does not wait for `close`."""
        try:
            self.daemon.loop.run()
        except Exception:
            log.exception("The board has stopped.")
        finally:
            self._loop_ended.set()
            self._stack.close()

    def close(self) -> None:
        if self._thread is None:
            super().close()
            return
        self.daemon.stop()
        if current_thread() is self._callbacks.thread:
            return  # Closing waits for the callbacks, so one of them cannot wait for it.
        atexit.unregister(self.close)
        if self._loop_ended.wait(STOP_TIMEOUT):
            self._thread.join()
        else:
            log.warning("The board did not stop, so it was switched off. Is a game stuck?")
            super().close()
