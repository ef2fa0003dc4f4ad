"""The core is the whole board but for its hardware. The daemon, replays and Playtest all drive it.

Edges and news go in, and time is run up to a given moment. Out come the scene, the effects, and
the time at which something is next due. Inside, an edge is debounced, put in order with the
deadlines, and handed to the screen that has the board.
"""

from collections.abc import Callable, Sequence

from whackalight.api.game import Game
from whackalight.api.grid import SMALL_GRID, START, Grid
from whackalight.api.signs import Picture
from whackalight.api.timers import earliest
from whackalight.arcade.buttons.buttons import AtStart, Buttons
from whackalight.arcade.buttons.debounce import ContactFilter
from whackalight.arcade.buttons.edges import Edge, Input, Noise, Start, Stop
from whackalight.arcade.buttons.sequencer import Sequencer
from whackalight.arcade.effects import Effect, Fault, FaultChanged
from whackalight.arcade.notices import notices
from whackalight.arcade.options import Options
from whackalight.arcade.records import Records
from whackalight.arcade.rest import Rest
from whackalight.arcade.scene import AnySign, Scene
from whackalight.arcade.screen import Context, Screen

Opening = Callable[[Context], Screen]
News = Records | FaultChanged


class Core:
    """`opening` makes the first screen. A token is a score's id, and new ones start at `token`."""

    def __init__(
        self,
        options: Options,
        opening: Opening,
        at_start: AtStart,
        records: Records,
        seed: int,
        token: int = 1,
    ) -> None:
        self._buttons = Buttons(options.grid, options.absent, at_start)
        self.contacts = ContactFilter(
            options.press_time, options.release_time, at_start.held, self._buttons.note_bounce
        )
        self._sequencer = Sequencer(self.contacts)
        self.context = Context(options, self._buttons, records, seed, token)
        self._rest = Rest(self.context)
        self._line_faults = (frozenset[int](), frozenset[int]())
        # The simulator's inspector listens here for each input or deadline, once it has happened.
        self.on_event: Callable[[Input | int], None] | None = None
        self.screen = opening(self.context)
        self.enter(self.screen)

    # What goes in.

    def edge(self, happening: Input) -> bool:
        """Take a raw edge, or an input that needs no filter. Say whether anything ran before it."""
        moved = self.run_until(happening.time)
        if isinstance(happening, Edge):
            # The wiring test must hear a jammed line open at once. The switch may be wired to its
            # normally closed tab, so that a press opens it.
            is_jam = happening.button in self._buttons.jammed and not self.screen.tests_wiring
            self.contacts.edge(happening, is_jam)
        else:
            self._sequencer.add(happening)
        self._sequencer.plan()
        return moved

    def take_at_once(self, order: Start | Stop) -> None:
        """The order goes ahead of any press that is still being filtered, so it need not wait."""
        undecided = self.contacts.undecided_since
        time = order.time if undecided is None else min(order.time, undecided)
        self._rest.note(Edge(time, START, closed=False))  # It wakes the screens, as a finger does.
        self.edge(order._replace(time=time))
        self.run_until(time)

    def tell(self, news: News) -> None:
        if isinstance(news, Records):
            self.context.records = news
        else:
            self.context.set_fault(news.fault, news.present)
        self.enter(self.screen)

    def step(self, now: int) -> bool:
        """Let the next event happen, if one is due by `now`, and say whether one was."""
        match event := self._sequencer.take_next(now):
            case None:
                return False
            case int(deadline):
                self._move_to(deadline)
            case Edge() as edge:
                self._take_edge(edge)
            case Noise() as noise:
                self._take_noise(noise)
            case Start(time, game):
                self._move_to(time)
                self.enter(self.screen.start(game))
            case Stop(time):
                self._move_to(time)
                self.enter(self.screen.stop())
        if self.on_event:
            self.on_event(event)
        return True

    def run_until(self, now: int) -> bool:
        moved = False
        while (due := self._sequencer.due) is not None and due <= now:
            moved |= self.step(now)
        return moved

    def interrupt(self) -> None:
        """Tell the screen that the program is about to stop."""
        self.screen.interrupt()

    def disqualify(self) -> None:
        """The game that is on, if one is, is to enter no table and earn no reward."""
        self.screen.disqualify()

    # What comes out.

    def scene(self) -> Scene:
        return self.with_warnings(self.bare_scene())

    def bare_scene(self) -> Scene:
        """Return the screen's scene in the board's numbers, which is all that the lamps need."""
        scene, options, grid = self.screen.scene(), self.context.options, self._screens_grid
        lit = {self._buttons.board_number(lamp, grid) for lamp in scene.lamps} - options.absent
        return scene._replace(
            lamps=frozenset(lit - {START}),
            phase=scene.phase or type(self.screen).__name__,
            start_is_lit=START in lit,
            setup=options.setup,
        )

    def with_warnings(self, scene: Scene) -> Scene:
        if page := scene.page:
            page = page._replace(hints=self._with_notices(page.sign, page.hints))
        hints = self._with_notices(scene.sign, scene.hints)
        return self._rest.applied_to(scene._replace(hints=hints, page=page))

    def take_effects(self) -> list[Effect]:
        return self.context.take_effects()

    @property
    def due(self) -> int | None:
        return self._sequencer.due

    @property
    def now(self) -> int:
        """The time of the last event."""
        return self.context.now

    @property
    def records(self) -> Records:
        return self.context.records

    @property
    def game(self) -> Game | None:
        """The game that is on, for bots and tests to look at."""
        return self.screen.game

    @property
    def game_wakes_at(self) -> int | None:
        return self.screen.game_wakes_at

    @property
    def cell_count(self) -> int:
        return len(self.context.options.cells)

    def is_out(self, button: int) -> bool:
        return button in self._buttons.out

    # How an event reaches the screen.

    def _take_edge(self, edge: Edge) -> None:
        if not self._hears(edge):
            # Such an edge is not recorded, so advancing the game for it would change the replay.
            self._sequencer.plan()
        elif self.screen.catches_up_at_a_press:
            self.context.now = max(edge.time, self.context.now)
            self._press_or_release(edge)
        else:
            self._move_to(edge.time)
            if self._hears(edge):  # Moving the time may have changed the screen, or found a jam.
                self._press_or_release(edge)

    def _take_noise(self, noise: Noise) -> None:
        self._move_to(noise.time)
        noise = noise._replace(time=self.now)
        if noise.noisy and noise.button in self._buttons.closed:
            self._press_or_release(Edge(self.now, noise.button, closed=False, doubtful=True))
        self.screen.on_raw_input(noise)
        self._buttons.note(noise)
        self._move_to(self.now)  # The screen can act at once on the button that it has lost or won.

    def _hears(self, edge: Edge) -> bool:
        buttons = self._buttons
        if not edge.closed:
            return edge.button in buttons.closed
        unheard = buttons.absent | buttons.noisy if self.screen.tests_wiring else buttons.out
        return edge.button not in unheard

    def _move_to(self, time: int) -> None:
        # The filter can confirm a press after later events have run. Such a press happens now.
        self.context.now = max(time, self.now)
        if not self.screen.uses_holds:
            self._buttons.find_jams(self.now)
        self.enter(self.screen.advance())

    def _press_or_release(self, edge: Edge) -> None:
        screen, edge = self.screen, edge._replace(time=self.context.now)
        screen.on_raw_input(edge)
        self._buttons.note(edge)
        self._rest.note(edge)
        button = self._buttons.screen_number(edge.button, self._screens_grid)
        if button is None:
            self.enter(screen.advance() if screen.catches_up_at_a_press else screen)
        else:
            self.enter(screen.press(button) if edge.closed else screen.release(button))

    def enter(self, screen: Screen) -> None:
        """Give the board to this screen, which may be the one that has it already."""
        if self.screen.uses_holds and not screen.uses_holds:
            self._buttons.restart_jam_timers(self.now)
        self.screen = screen
        if screen.game is None:  # A game keeps the options that it began with, so that it replays.
            self.context.follow_choices()
        if self._line_faults != (self._buttons.jammed, self._buttons.noisy):
            self._report_line_faults()
        next_jam = None if screen.uses_holds else self._buttons.next_jam
        self._sequencer.deadline = earliest(screen.due, next_jam)
        self._sequencer.plan()

    def _report_line_faults(self) -> None:
        jammed, noisy = self._line_faults
        buttons = self._buttons
        for fault, before, now in (
            (Fault.NOISY, noisy, buttons.noisy),
            (Fault.STUCK, jammed, buttons.jammed),
        ):
            # `test-board --learn` also watches the lamps' lines, under numbers beyond the cells.
            for button in sorted((before ^ now) & {START, *self.context.options.grid.cells}):
                self.context.emit(FaultChanged(fault, button in now, button))
        self._line_faults = (buttons.jammed, buttons.noisy)

    @property
    def _screens_grid(self) -> Grid:
        return self.context.options.grid if self.screen.whole_grid else SMALL_GRID

    def _with_notices(self, sign: AnySign, hints: Sequence[str]) -> tuple[str, ...]:
        """A picture uses every pixel, so notices wait for the next sign."""
        has_room = not self.screen.tests_wiring and not isinstance(sign, Picture)
        shown = notices(self.context, in_a_game=self.game is not None) if has_room else ()
        return (*shown, *hints)
