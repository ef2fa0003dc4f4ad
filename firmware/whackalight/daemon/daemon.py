"""Joins the core to the hardware and the jobs, and takes them apart again in a safe order."""

import gc
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from random import SystemRandom
from typing import Any, NamedTuple, Self

from whackalight import game_errors
from whackalight.arcade.buttons.buttons import JAM_AFTER, AtStart
from whackalight.arcade.core import Core, News, Opening
from whackalight.arcade.effects import Effect, GameCrash, Request
from whackalight.arcade.records import Records
from whackalight.arcade.scene import Scene
from whackalight.arcade.screens.lobby import Ready
from whackalight.daemon.jobs import FaultLog, PowerSwitch
from whackalight.daemon.loop import Inbox, Loop
from whackalight.daemon.threads import JobThread, Worker
from whackalight.errors import BoardError
from whackalight.hardware.buzzer import Buzzer
from whackalight.hardware.pin_bank import PinBank
from whackalight.hardware.ports import Hardware
from whackalight.hardware.reward_pins import RewardSwitches, off_levels
from whackalight.job import Job
from whackalight.scores.store import Store, StoreReport
from whackalight.settings.model import Settings

# Python runs one thread at a time, and switches to one that is waiting after this many seconds.
# The usual 5 ms would delay a lamp. With less, jobs would interrupt the loop during a press.
SWITCH_INTERVAL = 0.0015
TOKEN_BITS = 56  # Scores' tokens count up from a random number, so that none repeats an old one.


class DaemonSetup(NamedTuple):
    """What a daemon is to do. `opening` makes its first screen, and `jobs` are extra outputs.

    `lamps` and `inputs` map each button to a GPIO line. They come from the settings unless given.
    """

    opening: Opening = Ready
    seed: int = 0
    scores: Path | None = None
    record: Path | None = None
    lamps: Mapping[int, int] | None = None
    inputs: Mapping[int, int] | None = None
    jobs: Sequence[Job[Any]] = ()


class Daemon:
    """Entering it claims the pins and starts the jobs. Leaving it switches everything off."""

    core: Core
    loop: Loop

    def __init__(
        self,
        settings: Settings,
        hardware: Hardware,
        setup: DaemonSetup,
        make_thread: Callable[[Job[Any]], Worker] | None = None,
    ) -> None:
        """MockBoard gives a `make_thread` of its own, to run the jobs in virtual time."""
        self._settings, self._hardware, self._setup = settings, hardware, setup
        self._make_thread = make_thread or partial(JobThread, on_death=self._stop_the_board)
        self._threads: list[Worker] = []
        self._rewards: Worker | None = None
        self.stopped: Future[None] = Future()  # Whoever waits for an order also waits for this.
        self._inbox: Inbox = SimpleQueue()
        self._stack, self._job_stack = ExitStack(), ExitStack()

    def __enter__(self) -> Self:
        with self._stack:
            self._open()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        with self._stack:
            self.stopped.set_result(None)
            self.loop.finish()

    def run(self) -> None:
        """Run the loop, and tune the process for it. A user's Board runs only `loop`."""
        self.watch_threads()
        sys.setswitchinterval(SWITCH_INTERVAL)
        gc.freeze()  # Garbage collection now skips what start-up made, so its pauses are short.
        self.loop.run()

    def watch_threads(self) -> None:
        """Stop if any thread of the process dies, such as the one that reads the buttons."""
        self._stack.callback(setattr, threading, "excepthook", threading.excepthook)
        threading.excepthook = self._thread_died

    def start(self, job: Job[Any], stops_with: ExitStack | None = None) -> Worker:
        """Give a job its thread, and tell it of every scene until the daemon stops."""
        thread = self._make_thread(job)
        (stops_with or self._job_stack).callback(thread.stop)
        self._threads.append(thread)
        return thread

    def tell_jobs(self, scene: Scene, effects: Sequence[Effect]) -> None:
        for thread in self._threads:
            if messages := thread.job.hear(scene, effects):
                thread.send(messages)

    @property
    def has_mail(self) -> bool:
        """Whether an edge or a call is waiting for the loop's next step."""
        return not self._inbox.empty()

    # Other threads never touch the core. These methods queue a call for the loop to make.

    def stop(self) -> None:
        """Ask the loop to stop. A signal handler may call this too."""
        self._inbox.put(lambda: self.loop.stop())

    def tell(self, news: News) -> None:
        self._inbox.put(lambda: self.core.tell(news))

    def wake(self) -> None:
        """Make the loop take a step, so that its hooks run."""
        self._inbox.put(lambda: None)

    def check_scores(self) -> None:
        """Have the store look whether another program has changed the score file."""
        self._inbox.put(lambda: self.tell_jobs(self.loop.scene, [Request.CHECK_FILE]))

    def order(self, act: Callable[[], None]) -> Future[None]:
        """Have the loop call `act`. The future is done when the lamps and rewards have followed."""
        done: Future[None] = Future()

        def obey() -> None:
            if not done.set_running_or_notify_cancel():
                return
            try:
                act()
            except (ValueError, TypeError) as refusal:
                done.set_exception(refusal)
                return
            self.loop.show()
            if self._rewards:
                self._rewards.then(partial(done.set_result, None))
            else:
                done.set_result(None)

        self._inbox.put(lambda: self.loop.orders.append(obey))
        return done

    def _open(self) -> None:
        settings, setup, stack = self._settings, self._setup, self._stack
        stack.enter_context(self._job_stack)  # Jobs stop last, so lamps go dark before any wait.
        pins = PinBank(self._hardware, settings.pins)
        stack.callback(pins.close)
        inputs = settings.pins.inputs if setup.inputs is None else setup.inputs
        for lamp, line in (settings.pins.outputs if setup.lamps is None else setup.lamps).items():
            pins.claim_lamp(lamp, line)
        pins.claim_buttons(inputs, self._inbox.put)

        at_start = AtStart({button: JAM_AFTER for button in inputs if pins.is_closed(button)})
        token = SystemRandom().getrandbits(TOKEN_BITS)
        self.core = Core(settings.options, setup.opening, at_start, Records(), setup.seed, token)
        self._start_rewards()
        self._start_outputs()
        if setup.scores:
            self._start_store(setup.scores)
        self.loop = Loop(self.core, self._inbox, pins, self.tell_jobs)

    def _thread_died(self, death: threading.ExceptHookArgs) -> None:
        """Stop the board, unless it was a game of one's own that started the thread."""
        error = death.exc_value
        for game in self._settings.options.games:
            if (
                error
                and not game.built_in
                and game_errors.killed_a_games_thread(error, game.source)
            ):
                game_errors.report(GameCrash(game.name, error, game.source, ""))
                return
        self._stop_the_board(death.thread.name if death.thread else "unnamed", error)

    def _stop_the_board(self, thread: str, error: BaseException | None) -> None:
        def fail() -> None:
            words = f"The {thread} thread died ({error!r}), so the board stops."
            raise BoardError(words) from error

        self._inbox.put(fail)

    def _start_rewards(self) -> None:
        """This job stops first, so that no reward's pin stays on while another job is stuck."""
        if not (levels := off_levels(self._settings.options.rewards)):
            return
        switches = RewardSwitches(self._hardware)
        self._stack.callback(switches.close)
        for line, off in levels.items():
            switches.claim(line, off)
        self._rewards = self.start(switches, self._stack)

    def _start_outputs(self) -> None:
        hardware, setup = self._hardware, self._setup
        if hardware.open_bus:
            from whackalight.hardware.panel import Panel, SignPainter  # A browser has no luma.

            self.start(SignPainter(Panel(self._settings.display, hardware.open_bus), self.tell))
        if hardware.speaker:
            self.start(Buzzer(hardware.speaker))
        if setup.record:
            from whackalight.scripts.folder import RecordingFolder

            self.start(RecordingFolder(setup.record, self.tell))
        self.start(FaultLog())
        self.start(PowerSwitch(hardware.power_off or self.stop, self.tell))
        for job in setup.jobs:
            self.start(job)

    def _start_store(self, path: Path) -> None:
        """The scores are read before the loop starts, so the first sign already shows the best."""

        def tell_core(report: StoreReport) -> None:
            for news in store.news_of(report):
                self.core.tell(news)

        store = Store(path, lambda report: self._inbox.put(partial(tell_core, report)))
        first_report = store.load()
        thread = self.start(store)
        tell_core(first_report)
        if not first_report.saving:
            thread.send([Request.CHECK_FILE])  # The store then goes on trying by itself.
