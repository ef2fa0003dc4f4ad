"""Sandbox Battle: boxes drift about and fill with sand. Steal it from below; most grains wins.

    Ready --start--> Briefing, for each player --> Countdown --> Battling --60 s--> Over

The battle moves in steps, 30 a second. Each step's time is counted from the battle's start, and
not from the step before, so the result is the same however often `advance` is called.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from typing import ClassVar

from whackalight import SECOND, START, Cue, Game, Grid, Picture, Result, View, phrase, setting
from whackalight.games.sandbox.arena import RIGHTMOST, STEPS_A_SECOND, Arena, Handling, Sandbox
from whackalight.games.sandbox.controls import (
    MOST_BOXES,
    Steering,
    bindings_for,
    can_steer,
    count_players,
    parse_table,
)
from whackalight.games.sandbox.picture import draw_battle, draw_briefing, draw_line_up
from whackalight.games.sandbox.rivals import KINDS, NAMES, Rival
from whackalight.games.sandbox.sand import INSIDE
from whackalight.games.sandbox.sounds import Sounds
from whackalight.games.sandbox.tv_picture import (
    News,
    battle_on_tv,
    briefing_on_tv,
    line_up_on_tv,
    with_standings,
)

# These are in seconds. With several players, each has a shorter briefing of their own.
BRIEFING, BRIEFING_EACH = 5, 3
COUNTDOWN = 3
# The game asks to be woken this often, because the board notices a freeze only by a late wake.
WAKE_EVERY = SECOND // 10
INTRODUCTION = 3 * STEPS_A_SECOND  # A lone player's box is pointed out for this long.
BULLETIN_EVERY = 10 * STEPS_A_SECOND
START_MARGIN = 4
START_HEIGHT = 24


def _bots(value: object) -> tuple[str, ...]:
    if isinstance(value, list | tuple):
        kinds = tuple(str(kind).strip().lower() for kind in value)
        if len(KINDS.keys() & kinds) == len(kinds):
            return kinds
    names = ", ".join(f'"{kind}"' for kind in KINDS)
    raise ValueError(f"must list some of [{names}], each at most once.")


@dataclass(frozen=True)
class Rules:
    """The [sandbox] table of the settings. `Handling` and `Arena` give the units.

    The defaults were tuned with the bots of tests/games/sandbox/skill.py.
    """

    players: int = setting(1, 1, MOST_BOXES)
    bindings: Mapping[str, str] = setting({}, parse=parse_table)
    bots: tuple[str, ...] = setting(tuple(KINDS), parse=_bots)
    briefing: bool = True
    seconds: int = setting(60, 5, 120)
    thrust: int = setting(80, 10, 500)
    friction: int = setting(20, 0, 500)
    top_speed: int = setting(40, 5, 120)
    bot_speed: int = setting(30, 5, 120)
    pour: int = setting(60, 10, 1800)
    leak: int = setting(10, 0, 100)


@dataclass(frozen=True)
class Ready:
    pass


@dataclass(frozen=True)
class Briefing:
    player: int
    left: int


@dataclass(frozen=True)
class Countdown:
    left: int


@dataclass(frozen=True)
class Battling:
    bulletin: tuple[str, str]  # Replays and events show these words in place of the picture.


@dataclass(frozen=True)
class Over:
    pass


Phase = Ready | Briefing | Countdown | Battling | Over


def names_of(player: int, players: int) -> tuple[str, str]:
    """Return the name and the tag of a player's box."""
    if players == 1:
        # Translators: This is also on the player's score plate, which has room for three letters.
        return phrase("You"), phrase("You")
    return phrase("Player {number}", number=player), phrase("P{number}", number=player)


def with_grains(name: str, box: Sandbox) -> str:
    return phrase("{name} {grains}", name=name, grains=box.grains)


class SandboxBattle(Game):
    name = "sandbox"
    title = phrase("Sandbox Battle")
    how_to_play = phrase("Hold buttons to steer. Steal sand from below.")
    easy: ClassVar = {"bot_speed": 15, "friction": 40}
    uses_holds = True
    picks_cells = False
    whole_grid = True

    rules: Rules = Rules()
    phase: Phase = Ready()

    @classmethod
    def check_rules(cls, rules: Rules, grid: Grid) -> None:
        if count_players(bindings_for(rules.bindings, rules.players, grid)) + len(rules.bots) < 2:
            raise ValueError("one box has nobody to battle. List a bot, or set players = 2.")

    @classmethod
    def playable_with(cls, rules: Rules, grid: Grid, buttons: Set[int]) -> bool:
        return can_steer(bindings_for(rules.bindings, rules.players, grid), buttons)

    @staticmethod
    def best_possible(rules: Rules) -> float:
        return INSIDE.bit_count()  # This many grains fill a box.

    def start(self) -> None:
        rules = self.rules
        self.controls = Steering(bindings_for(rules.bindings, rules.players, self.grid))
        players = count_players(self.controls.bindings)
        kinds = rules.bots[: MOST_BOXES - players]
        boxes = self.line_up(players, kinds)
        self.arena = Arena(boxes, rules.pour, rules.leak, self.random)
        self.humans = boxes[:players]
        self.rivals = [
            Rival(kind, box, self.random) for kind, box in zip(kinds, boxes[players:], strict=True)
        ]
        self.sounds = Sounds(self.humans)
        self.news = News(boxes)
        # `since` is when the battle began, or before that, when the countdown last ticked.
        self.since = 0
        self.phase = self.brief(1) if rules.briefing else self.bulletin()

    def brief(self, player: int) -> Phase:
        if player > len(self.humans):
            return Countdown(COUNTDOWN)
        return Briefing(player, BRIEFING if len(self.humans) == 1 else BRIEFING_EACH)

    def line_up(self, players: int, kinds: tuple[str, ...]) -> list[Sandbox]:
        """Make the boxes. All start at one height, since a lower box steals from a higher one."""
        human = Handling(self.rules.thrust, self.rules.friction, self.rules.top_speed)
        bot = human._replace(top_speed=self.rules.bot_speed)
        entrants: list[tuple[tuple[str, str], int | None, Handling]] = [
            (names_of(player, players), player, human) for player in range(1, players + 1)
        ]
        entrants += [(NAMES[kind], None, bot) for kind in kinds]
        spacing = (RIGHTMOST - 2 * START_MARGIN) // (len(entrants) - 1)
        return [
            Sandbox(name, player, handling, START_MARGIN + place * spacing, START_HEIGHT, tag)
            for place, ((name, tag), player, handling) in enumerate(entrants)
        ]

    @property
    def steps_left(self) -> int:
        return self.rules.seconds * STEPS_A_SECOND - self.arena.steps

    @property
    def seconds_left(self) -> int:
        return self.rules.seconds - self.arena.steps // STEPS_A_SECOND

    def press(self, button: int) -> None:
        self.controls.press(button)
        # Start skips the briefing, but not in its first second: that is a double tap.
        if button == START and isinstance(self.phase, Briefing) and self.time >= SECOND:
            self.phase, self.since = Countdown(COUNTDOWN), self.time

    def release(self, button: int) -> None:
        self.controls.release(button)

    def next_wake(self) -> int:
        if isinstance(self.phase, Briefing | Countdown):
            return min(WAKE_EVERY, self.since + SECOND - self.time)
        next_step = -(-(self.arena.steps + 1) * SECOND // STEPS_A_SECOND)  # This rounds up.
        return self.since + next_step - self.time

    def advance(self, delta: int) -> None:
        while not self.over and self.next_wake() <= 0:
            if isinstance(self.phase, Briefing | Countdown):
                self.since += SECOND
                self.phase = self.count_down(self.phase)
            else:
                self.step()

    def count_down(self, phase: Briefing | Countdown) -> Phase:
        if phase.left > 1:
            return replace(phase, left=phase.left - 1)
        if isinstance(phase, Briefing):
            return self.brief(phase.player + 1)
        self.controls.step()  # This forgets the taps with which players tried their buttons.
        self.sound(Cue.NEW_ROUND)
        return self.bulletin()

    def step(self) -> None:
        pushes = [self.controls.push(player) for player in range(1, len(self.humans) + 1)]
        pushes += [rival.push(self.arena.boxes) for rival in self.rivals]
        self.controls.step()
        self.arena.step(pushes)
        self.news.step()
        if cue := self.sounds.step(self.steps_left):
            self.sound(cue)
        if self.steps_left == 0:
            self.finish(max(box.grains for box in self.humans))
            self.phase = Over()
        elif self.steps_left % BULLETIN_EVERY == 0:
            self.phase = self.bulletin()

    def bulletin(self) -> Battling:
        standings = [with_grains(box.name, box) for box in self.arena.standings()]
        time = phrase("{seconds} s left", seconds=self.seconds_left)
        return Battling((time, phrase("{standings}", standings=standings)))

    def view(self) -> View:
        match self.phase:
            case Ready():
                return View(self.invitation())
            case Briefing(player):
                bindings = self.controls.bindings
                own = {
                    cell: bindings[cell]
                    for cell in self.usable
                    if cell in bindings and bindings[cell].player == player
                }
                box = self.humans[player - 1]
                card = draw_briefing(box, own, self.grid, len(self.humans) > 1)
                on_tv = briefing_on_tv(box, own, self.grid)
                return View(Picture((*card.shapes, on_tv), card.lines), list(own))
            case Countdown(left):
                boxes = self.arena.boxes
                card = draw_line_up(boxes, left)
                card = Picture((*card.shapes, line_up_on_tv(boxes, left)), card.lines)
                return View(card, self.controls.lamps(self.usable))
            case Battling(bulletin):
                boxes, steps = self.arena.boxes, self.arena.steps
                shapes = draw_battle(boxes, self.seconds_left, steps < INTRODUCTION)
                on_tv = battle_on_tv(boxes, self.news, self.seconds_left, steps)
                return View(Picture((*shapes, on_tv), bulletin), self.controls.lamps(self.usable))
            case Over():
                scores = [with_grains(box.tag, box) for box in self.arena.standings()]
                sign = with_standings(self.last_sign(), self.arena.boxes)
                return View(sign, hints=[phrase("{scores}", scores=scores)])

    def last_sign(self) -> Result:
        """Name the winner. The score below it is the best player's, under the board's name."""
        first, second, *_ = self.arena.standings()
        if first.grains == second.grains:
            return self.result(phrase("A draw!"))
        if [first] == self.humans:
            return self.result(phrase("You win!"))
        if first in self.humans:
            return self.result(phrase("Player {number} wins!", number=first.player))
        return self.result(phrase("{winner} wins!", winner=first.name))
