"""The inspector, as a view uses it: four commands go in, and a report comes out."""

from typing import NamedTuple

from whackalight.arcade.buttons.edges import Input
from whackalight.arcade.options import Options
from whackalight.daemon.daemon import Daemon
from whackalight_sim.board import VirtualBoard
from whackalight_sim.inspector.clock import PausableClock
from whackalight_sim.inspector.keys import Command
from whackalight_sim.inspector.stepper import Stepper
from whackalight_sim.inspector.trace import Capture
from whackalight_sim.inspector.values import Value
from whackalight_sim.inspector.watcher import Findings, Watcher


class Report(NamedTuple):
    """`is_practice` says that the game that is on, or has just ended, was paused or slowed."""

    paused: bool
    slow: bool
    is_practice: bool = False
    findings: Findings = Findings()
    values: tuple[Value, ...] = ()
    time: int = 0
    trace: Capture = {}  # noqa: RUF012

    @property
    def subject(self) -> str:
        return "Practice: no score is saved" if self.is_practice else self.findings.title


class Inspector:
    """`clock` must be the board's. Only `attach` belongs on the loop's thread."""

    def __init__(self, board: VirtualBoard, clock: PausableClock, *, showing: bool = False) -> None:
        self._board, self._clock, self.showing = board, clock, showing
        self._watcher: Watcher | None = None
        self._stepper: Stepper | None = None
        self._is_practice = False
        self._sampled: object = None
        self._values: tuple[Value, ...] = ()

    def attach(self, daemon: Daemon, options: Options) -> None:
        """Follow a daemon that is about to run. Each reload of a game brings a new one."""
        core, clock = daemon.core, self._clock
        watcher, stepper = (
            Watcher(self._board, daemon, options),
            Stepper(self._board, clock, daemon),
        )

        def disqualify_if_helped() -> None:
            if core.game is not None and (clock.paused or clock.slow):
                core.disqualify()
                self._is_practice = True

        def on_event(event: Input | int) -> None:
            if core.game is not None and not watcher.findings.is_playing:
                self._is_practice = False
            disqualify_if_helped()
            watcher.on_event(event)

        def pace(wait: int | None) -> int | None:
            disqualify_if_helped()
            return stepper.pace(wait)

        core.on_event, daemon.loop.pace, self._board.on_contact = on_event, pace, watcher.on_contact
        daemon.loop.hooks += (watcher.after_step, stepper.finish_releases)
        self._watcher, self._stepper, self._is_practice = watcher, stepper, False

    def obey(self, command: Command) -> None:
        """The board is paused or slow only while the inspector shows, so it never seems broken."""
        clock = self._clock
        self.showing = command is not Command.INSPECT or not self.showing
        match command:
            case Command.INSPECT:
                clock.set(paused=False, slow=False)
            case Command.PAUSE:
                clock.set(paused=not clock.paused, slow=clock.slow)
            case Command.SLOW:
                clock.set(paused=False, slow=clock.paused or not clock.slow)
            case Command.STEP:
                clock.set(paused=True, slow=clock.slow)
                if self._stepper:
                    self._stepper.ask_for_step()
        self._board.wake_daemon()

    def wait_for_steps(self) -> None:
        """A view calls this after a command, so that its next press comes after that step."""
        if self._stepper:
            self._stepper.wait_for_steps()

    def report(self) -> Report:
        """The values are fetched as they are asked for, so they may be one report behind."""
        clock, watcher = self._clock, self._watcher
        if watcher is None:
            return Report(clock.paused, clock.slow)
        if watcher.is_sample_old and not watcher.wants_sample:
            watcher.wants_sample = True
            self._board.wake_daemon()
        if (sampled := watcher.sampled) is not self._sampled:
            self._sampled, self._values = sampled, sampled[0].values(sampled[1]) if sampled else ()
        found = (watcher.findings, self._values, watcher.time(), watcher.trace.capture())
        return Report(clock.paused, clock.slow, self._is_practice, *found)
