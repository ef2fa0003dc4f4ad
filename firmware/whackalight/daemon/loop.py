"""The loop: sleep until an edge or a deadline, run the core, switch the lamps, tell the jobs.

The board's time is the clock's, less any time that the process spent frozen.
"""

from collections import deque
from collections.abc import Callable, Sequence
from operator import attrgetter
from queue import SimpleQueue
from typing import NamedTuple

from whackalight.api.grid import START
from whackalight.api.timers import MILLISECOND, earliest
from whackalight.arcade.buttons.edges import Edge
from whackalight.arcade.core import Core
from whackalight.arcade.effects import Effect, Request
from whackalight.arcade.scene import Notice, Page, Scene, Stage
from whackalight.daemon.flash_guard import FlashGuard
from whackalight.daemon.line_watch import LineWatch
from whackalight.daemon.threads import take_all
from whackalight.hardware.pin_bank import PinBank

RETRY_LAMPS = 50 * MILLISECOND
FROZEN_AFTER = 500 * MILLISECOND  # A loop that is later than this was suspended, not just slow.

# Other threads send the loop an edge, or a function for it to call.
Inbox = SimpleQueue[Edge | Callable[[], None]]
# The loop calls each hook after every step, with the clock's time. It returns when it is next due.
Hook = Callable[[int], int | None]


class Banner(NamedTuple):
    """Words that cover the scene for a while. The core never knows, so no game can differ."""

    on_the_tv: Notice
    on_the_sign: Notice
    ends: int

    def over(self, scene: Scene) -> Scene:
        if scene.stage == Stage.AWAY:  # The operator must never have to press blind.
            return scene
        page = Page(self.on_the_sign)
        return scene._replace(
            sign=self.on_the_tv, page=page, hints=(), resting=False, minutes_idle=0
        )


class Loop:
    def __init__(
        self,
        core: Core,
        inbox: Inbox,
        pins: PinBank,
        tell_jobs: Callable[[Scene, Sequence[Effect]], None],
    ) -> None:
        self._core, self._inbox, self._pins, self._tell_jobs = core, inbox, pins, tell_jobs
        self._lines = LineWatch(core, pins)
        self._flash_guard = FlashGuard(core.cell_count)
        self._clock_offset = pins.now()
        self.now = 0  # This is the board's time at the present step.
        self._resumed_at = 0
        self._due: int | None = None
        self._show_due: int | None = 0
        self._last_edge: dict[int, int] = {}
        self.scene = core.scene()  # This is the scene that the jobs last heard.
        self.hooks: list[Hook] = []
        self.banner: Banner | None = None
        # Each order is called after the presses of its step, and so cannot delay their lamps.
        self.orders: deque[Callable[[], None]] = deque()
        # The simulator's clock can be slow or paused, so it says how long each wait really is.
        self.pace: Callable[[int | None], int | None] = lambda wait: wait
        self.running = True

    def run(self) -> None:
        due = self.step()
        while self.running:
            due = self.step(self.sleep_before(due))

    def sleep_before(self, due: int | None) -> int | None:
        return self.pace(None if due is None else due - self._pins.now())

    def time(self) -> int:
        """Return the board's time at this moment. Any thread may ask."""
        return self._pins.now() - self._clock_offset

    def stop(self) -> None:
        self.running = False

    def finish(self) -> None:
        """Tell the core that the board is stopping, and pass its last effects to the jobs."""
        self._core.interrupt()
        self._pass_on_effects()

    def step(self, timeout: int | None = 0) -> int | None:
        """Wait up to `timeout` for the inbox, do all that is due, and return when more will be."""
        edges, changed = [], False
        for message in take_all(self._inbox, timeout):
            if isinstance(message, Edge):
                edges.append(message)
            else:
                message()
                changed = True
        clock = self._pins.now()
        self._keep_time(clock, edges)

        for edge in sorted(edges, key=attrgetter("time")):
            if edge.button in self._lines.muted_until:
                continue  # A flood leaves thousands waiting, and a press may be behind them.
            changed |= self._give_to_core(edge._replace(time=edge.time - self._clock_offset))
            self._lines.on_edge(edge.button, self._last_edge[edge.button], self.now)
        due = earliest(self._core.due, self._lines.due)
        if is_due := due is not None and due <= self.now:
            for edge in self._lines.missed_edges(self.now):
                changed |= self._give_to_core(edge)
            if not self._lines.press_in_doubt:
                changed |= self._core.run_until(self.now)
        if changed or (self._show_due is not None and self.now >= self._show_due):
            self.show()
        while self.orders and not self._lines.press_in_doubt:
            self.orders.popleft()()
        if is_due:
            self._lines.plan(self.now)

        core_due = None if self._lines.press_in_doubt else self._core.due
        self._due = earliest(core_due, self._show_due, self._lines.due)
        own = None if self._due is None else self._due + self._clock_offset
        return earliest(own, *[hook(clock) for hook in self.hooks])

    def _keep_time(self, clock: int, edges: list[Edge]) -> None:
        """Set the board's time. A late loop catches up, but a frozen one resumes where it was."""
        now = clock - self._clock_offset
        times = [edge.time - self._clock_offset for edge in edges]
        overdue = min([now if self._due is None else self._due, *times])
        if now - max(overdue, self.now) > FROZEN_AFTER:
            self._clock_offset += now - self.now
            self._resumed_at = self.now
        else:
            self.now = now

    def _give_to_core(self, edge: Edge) -> bool:
        """No edge is dated before its button's last edge or the last freeze, or after now."""
        floor = max(self._resumed_at, self._last_edge.get(edge.button, 0))
        time = self._last_edge[edge.button] = min(max(edge.time, floor), self.now)
        return self._core.edge(Edge(time, edge.button, edge.closed))

    def show(self) -> None:
        scene = self._core.bare_scene()
        lamps = self._flash_guard.allow(frozenset(scene.lamps), self.now)
        answered = self._pins.light(lamps | {START} if scene.start_is_lit else lamps)
        self._show_due = self._flash_guard.due if answered else self.now + RETRY_LAMPS
        scene = self._core.with_warnings(scene)  # Nothing that can wait comes before the lamps.
        if self.banner and self.now < self.banner.ends:
            scene = self.banner.over(scene)
            self._show_due = earliest(self._show_due, self.banner.ends)
        self.scene = scene._replace(lamps=lamps)  # A TV mirrors the lamps as they really are.
        self._pass_on_effects()

    def _pass_on_effects(self) -> None:
        effects = self._core.take_effects()
        self._tell_jobs(self.scene, effects)
        if Request.QUIT in effects:
            self.stop()
