"""The two small jobs that every board has. The other jobs are in their outputs' folders."""

import logging
from collections.abc import Callable, Sequence

from whackalight.api.grid import button_name
from whackalight.arcade.effects import (
    Effect,
    Fault,
    FaultChanged,
    GameCrash,
    GameWarning,
    LogEntry,
    Logged,
    Request,
)
from whackalight.arcade.scene import Scene
from whackalight.errors import BoardError
from whackalight.game_errors import report
from whackalight.job import Job

log = logging.getLogger(__name__)

ADVICE = {
    Fault.STUCK: "Free it, or look for a short.",
    Fault.NOISY: "Check its crimps and its ground, and keep its wire away from mains cables.",
}


class FaultLog(Job[LogEntry]):
    """Writes the core's log. Writing to a log can block, so the loop never does it."""

    wants = (GameCrash, GameWarning, FaultChanged, Logged)

    def work(self, entries: list[LogEntry], now: int) -> None:
        for each in entries:
            match each:
                case Logged(text):
                    log.info("%s", text)
                case GameCrash() | GameWarning():
                    report(each)
                case FaultChanged(fault, True, int(button)):
                    name, advice = button_name(button), ADVICE[fault]
                    log.warning("Button %s is %s, and is ignored. %s", name, fault.value, advice)
                case FaultChanged(fault, False, int(button)):
                    log.info("Button %s is no longer %s", button_name(button), fault.value)
                case FaultChanged():
                    pass  # The job that found this fault has logged its cause.


class PowerSwitch(Job[Request]):
    """Shuts the Pi down, and tells the core if that fails."""

    def __init__(self, power_off: Callable[[], None], tell: Callable[[FaultChanged], None]) -> None:
        self._power_off, self._tell = power_off, tell

    def hear(self, scene: Scene, effects: Sequence[Effect]) -> list[Request]:
        return [Request.POWER_OFF] if Request.POWER_OFF in effects else []

    def work(self, requests: list[Request], now: int) -> None:
        try:
            self._power_off()
        except BoardError as error:
            log.error("%s", error)
            self._tell(FaultChanged(Fault.SHUTDOWN_FAILED, True))
