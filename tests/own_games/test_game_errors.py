"""No error in a one-file game stops the board, and each is named with its file and line."""

import json
import logging
import re
from time import process_time

import pytest

from tests.support.files import game_file, saved
from tests.support.playing import in_menu
from tests.support.rig import Rig, settings_with, watching
from whackalight import START
from whackalight.errors import InputError
from whackalight.events.tv_feed import for_the_queue, to_message
from whackalight.testing import Playtest

FINISHES = "def press(self, button): self.finish(3)"


def with_rule(default, *more):
    lines = ["import dataclasses", "@dataclasses.dataclass", "class Rules:"]
    return "\n  ".join([*lines, f"  x: object = {default}", *more, "rules = Rules()"])


def showing(sign):
    return f"def view(self): return View({sign}, [3])"


def drawing(shape):
    return showing(f"Picture([{shape}])")


def logged(caplog, level):
    return [record.message for record in caplog.records if record.levelno == level]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("def start(self:", "line 4: SyntaxError.* missing colon, bracket"),
        ("  pass", "line 4: IndentationError.* four spaces"),
        ("x = 1 / 0", "line 4: ZeroDivisionError"),
        ("raise GeneratorExit", "line 4: GeneratorExit"),
        ("def f(f): f(f)\n  f(f)", "line 4: RecursionError"),
        ("import helper", "line 4: ModuleNotFoundError.* same folder"),
        ("name = 'whack'", "line 4: the name whack is taken"),
        ("name = 'My Game'", "line 4: .*only lower-case"),
        ("name = 7", "line 4: .*only lower-case"),
        ("title = 7", "line 4: .*must be text"),
        ("how_to_play = 'a', 'b'", "line 4: .*must be text"),
        ("easy = {'lives': 9}", "line 4: its easy level does not fit"),
        ("easy = True", "line 4: its easy level does not fit"),
        ("scoring = 'lowest'", "line 4: .*Scoring"),
        ("scoring = Scoring(True, 2, 's')", "line 4: decimals is a whole number, not 's'"),
        ("scoring = Scoring(decimals=0.1)", "line 4: decimals"),
        ("scoring = Scoring(decimals=-1)", "line 4: decimals"),
        ("def check_rules(self, rules, grid): pass", "line 4: TypeError.* @classmethod"),
        ("check_rules = None", "line 4: TypeError"),
        ("@classmethod\n  def check_rules(cls, rules, grid): assert 0", "line 5: AssertionError"),
        ("rules = 5", "line 4: .*dataclass"),
        (with_rule("Cue.HIT"), "line 8: its rules: x = <Cue.HIT: 2> cannot be a setting"),
        (with_rule("None"), "x = None cannot be a setting"),
        (with_rule("(1, float('inf'))"), "cannot be a setting"),
        (with_rule("10**5000"), "line 8: ValueError"),
        (with_rule("setting(1, 'a', 'z')"), "line 8: TypeError"),
        (with_rule("setting(1, parse=len)"), "line 8: TypeError"),
        (with_rule("1", "easy = {'x': frozenset()}"), "line 8: its easy level: x = frozenset"),
        (with_rule("setting(4, 1, 9)", "easy = {'x': 12}"), "easy level: mine.x = 12: must be"),
        ("pass\nclass Other(Game): pass", "has 2 classes"),
    ],
)
def test_a_file_that_is_no_game_is_refused(tmp_path, body, message):
    with pytest.raises(InputError, match=rf"mine\.py.*{message}"):
        settings_with(game=game_file(tmp_path, body))


def test_rules_that_fail_only_with_the_settings_are_refused(tmp_path):
    path = game_file(tmp_path, with_rule(1, "  def __post_init__(self): 1 / self.x"))
    with pytest.raises(InputError, match=r"mine\.py, line 8: ZeroDivisionError"):
        settings_with({"mine.x": 0}, path)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("def __init__(self, setup): 1 / 0", "ZeroDivisionError"),
        ("def __init__(self): pass", "leave __init__ out"),
        ("def __init__(self, setup): pass", "leave __init__ out"),
        ("def start(self): self.start()", "calls itself without end"),
        ("def start(): pass", "def start(self):"),
        ("def start(self): Timer(5)", "seconds(0.5)"),
        ("def press(self): pass", "def press(self, button):"),
        ("def press(self, b): raise SystemExit", "self.finish(score)"),
        ("def press(self, b): raise KeyboardInterrupt", "self.finish(score)"),
        ("def press(self, b): raise BaseException('x')", "BaseException: x"),
        ("def press(self, b): raise type('E', (Exception,), {'__str__': None})", ": E."),
        ("def press(self, b): raise ValueError('\\x1b[2J')", "\\x1b[2J"),
        ("def press(self, b): self.over = True", "self.finish(score)"),
        ("def press(self, b): self.score += 1", "give self.score a value in start"),
        ("def press(self, b): score += 1", "write self.score"),
        ("def press(self, b): finish(1)", "write self.finish"),
        ("def press(self, b): self.finsh(1)", "Did you mean finish?"),
        ("def press(self, b): self.sound(Cue.HITS)", "Use one of: Cue.START, Cue.HIT,"),
        ("def press(self, b): global Cue; del Cue; Cue.HIT", "Add Cue to the line"),
        ("def release(self, b): 1 / 0", "ZeroDivisionError"),
        ("def advance(self, delta): 1 / 0", "ZeroDivisionError"),
        ("def next_wake(self): return 0.5", "seconds(0.5)"),
        ("def next_wake(self): return 0", "seconds(0.5)"),
        ("def next_wake(self): return 1", "over 1,000 times a second"),
        ("phase = property(lambda self: self.stage)", "self.stage"),
        ("def view(self): return None", 'View(Message("Hi"))'),
        ("def view(self): return View('text')", 'View(Message("Hi"))'),
        ("def view(self): return Message('Hi')", 'View(Message("Hi"))'),
        ("def view(self): return View(Message('Hi'), [10])", "no lamp 10. The lamps are 1 to 9"),
        ("def view(self): return View(Message('Hi'), range(SECOND))", "no lamp 0"),
        ("def view(self): return View(Message(7))", "str(7)"),
        ("def view(self): return View(Scoreboard('', 10**5000))", "ValueError"),
        ("def press(self, b): self.finish(1, 2)", "Write seconds(2), not 2"),
        ("def press(self, b): self.finish(float('nan'))", "no score"),
        ("def press(self, b): self.finish('Left')", "self.finish(winner='Left')"),
        ("def press(self, b): self.finish(winner=1)", "a winner is a name"),
        ("def press(self, b): self.sound('boing')", "Cue.HIT"),
        ("def press(self, b): self.tone('C', SECOND)", "20 to 20000 hertz"),
        ("def press(self, b): self.tone(440, 0.5)", "Write seconds(0.5)"),
        ("def press(self, b): self.after(1, self.start)", "seconds(1)"),
        ("def press(self, b): self.after(SECOND, self.start())", "no brackets"),
        ("def press(self, b): self.after(0, self.press, b)", "over 10,000 times"),
        ("def press(self, b): self.after(0, self.press)", "def press(self, button):"),
        ("def press(self, b): self.cancel(5)", "self.cancel(self.light)"),
        ("def press(self, b): self.random(1, 9)", "self.roll(1, 6)"),
        ("def press(self, b): self.random.choice([1])", "self.pick(things)"),
        ("def press(self, b): self.pick([])", "nothing to pick"),
        ("def press(self, b): self.pick(9)", "give a list"),
        ("def press(self, b): self.roll(6, 1)", "the lower first"),
        ("def press(self, b): self.saved = {1, 2}", "lists and dictionaries"),
        ("def press(self, b): self.reactions.append('slow'); self.finish(1)", "slow"),
    ],
)
def test_a_game_that_fails_is_named_and_the_board_goes_idle(tmp_path, caplog, body, message):
    with Rig({"display.driver": "none"}, game_file(tmp_path, body)).running() as rig:
        rig.tap(START, 5)
        assert (rig.daemon.core.game, rig.lamps) == (None, [])
        assert rig.hints[0] == "⚠ The last game failed"
    (words,) = logged(caplog, logging.ERROR)
    assert re.match(r"The game mine failed\. .*mine\.py, line 4: ", words)
    assert message in words.splitlines()[0]


def test_a_playtest_raises_the_error_with_the_games_own_line(tmp_path):
    board = Playtest(game_file(tmp_path, "def view(self): return View(Message('Hi'), [10])"))
    with pytest.raises(ValueError, match=r"mine\.py, line 4: .*no lamp 10"):
        board.tap(START)


ODD_SIGNS = [
    "Message('x' * 10**6, ['y ' * 10**5] * 20)",
    "Message('\\ud800\\0')",
    "Scoreboard('Hi', 10**400, 10**400, 10**400)",
    "Scoreboard('Hi', float('nan'), -(10**30), -5, None)",
    "Scoreboard('Hi', [1], 2.5, label=7)",
    "Result(1, 2, 'best', 4)",
    "Menu('Hi', [(1, 2)], 10**99)",
    "Menu('Hi', [], -3)",
]
ODD_SHAPES = [
    "Oval(0, 0, SECOND, SECOND)",
    "Oval(-SECOND, -SECOND, 10**30, 10**30, True)",
    "Box(0.5, 0.5, SECOND, SECOND, True)",
    "Line(0, 0, SECOND, 10**30)",
    "Polygon([(0, 0), (SECOND, 0), (0, SECOND)], True)",
    "Polygon([0, 0, 9, 0, 0, 9])",
    "Text(0, 0, 'Hi', scale=SECOND)",
    "Text(-10**30, 0, 'Hi' * 10**6, 'right', 99)",
    "Text(0.5, 0.5, 7, scale=1.5)",
    "Text(0, 0, 'Hi', scale=0)",
    "Bitmap(SECOND, 0, 3, [5])",
]


@pytest.mark.parametrize(
    "body",
    [
        *map(showing, ODD_SIGNS),
        *map(drawing, ODD_SHAPES),
        "scoring = Scoring(lowest_wins=None)",
        "scoring = Scoring('s', 2, '1')",
        "scoring = Scoring(decimals=SECOND)",
        "class Clock(Scoring):\n    def text(self, n): return n.minutes\n  scoring = Clock()",
        "title, how_to_play = '\\ud800' * 10**6, 'a ' * 10**6",
        "uses_holds, picks_cells, whole_grid = 'yes', None, [1]",
        "def start(self): Mine.title = Mine.name = Mine.how_to_play = Mine.rules = Mine.easy = 7",
        "def start(self): self.name = self.title = self.grid = self.usable = self.time = None",
        "def start(self): self.reactions += [10**400, -(10**400), 5]",
        "def start(self): self.saved = 'x' * 10**7",
        "def start(self): self.saved = eval('[' * 150 + ']' * 150)",
        "def next_wake(self): return 10**400",
        "@classmethod\n  def playable_with(cls, rules, grid, buttons): raise SystemExit",
        with_rule("'\\ud800'"),
        with_rule(1) + "\n  def start(self): self.rules.x = Mine.rules.x = object()",
    ],
    ids=lambda body: body[-50:],
)
def test_an_odd_game_still_runs_and_nothing_that_reads_it_trips(tmp_path, caplog, body):
    path, scores = game_file(tmp_path, f"{body}\n  {FINISHES}"), tmp_path / "s.db"
    values, began = {"arcade.games": ["whack", str(path)]}, process_time()
    with Rig(values).running(scores=scores, record=tmp_path) as rig:
        rig.daemon.start(watching(lambda scene: json.dumps(to_message(for_the_queue(scene)))))
        rig.tap(2, START, 1, START, 1)
        rig.wait(31)
        rig.open_menu()
        assert rig.phase == "Menu"
    assert (saved(scores), len(list(tmp_path.glob("*.script")))) == ([3, 3], 2)
    assert logged(caplog, logging.ERROR) == []
    assert "cannot be drawn" not in caplog.text
    assert process_time() - began < 5


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (drawing("Text(0, None, 'x')"), "None stands where a number belongs"),
        (drawing("Box('1', 0, 5, 5)"), "'1' stands where"),
        (drawing("Line(0, 0, 5, float('inf'))"), "inf stands where"),
        (drawing("Text(0, 0, 'x', 'middle')"), 'align is "left", "centre" or "right"'),
        (drawing("Bitmap(0, 0, 3, [256])"), "numbers of 3 bits"),
        (drawing("Bitmap(0, 0, SECOND, [1] * 64)"), "does not fit"),
        (drawing("'circle'"), "no shape"),
        (showing("Scoreboard('Hi', 1, 'three')"), "'three' stands where"),
    ],
)
def test_a_sign_that_cannot_be_drawn_is_named_once_and_the_game_goes_on(
    tmp_path, caplog, body, message
):
    with Rig(game=game_file(tmp_path, body)).running() as rig:
        rig.tap(START, 1, 2)
        assert (rig.lamps, rig.panel_is_blank) == ([3], False)
    (words,) = logged(caplog, logging.WARNING)
    assert "mine.py, line 4: the sign cannot be drawn" in words
    assert message in words


def picture_of(folder, shape):
    board = Playtest(game_file(folder, drawing(shape)))
    board.tap(START)
    return board.picture.tobytes()


@pytest.mark.parametrize(
    ("shape", "same"),
    [
        ("Text(64, 0, 'Hi', 'center')", "Text(64, 0, 'Hi', 'centre')"),
        ("Text(-7, 0, 'Hello' * 999, scale=3)", "Text(-7, 0, 'Hello' * 3, scale=3)"),
        ("Text(130, 0, 'Hello' * 999, 'right', 3)", "Text(130, 0, 'Hello' * 3, 'right', 3)"),
        ("Box(-SECOND, 5, 10**30, 9, True)", "Box(0, 5, 200, 9, True)"),
        ("Box(5, 5, SECOND, SECOND, True)", "Box(5, 5, 200, 200, True)"),
    ],
)
def test_two_ways_to_one_picture(tmp_path, shape, same):
    assert picture_of(tmp_path, shape) == picture_of(tmp_path, same) != picture_of(tmp_path, "")


def test_a_scoring_of_the_games_own_class_still_writes_its_scores(tmp_path):
    own = "class Stars(Scoring):\n    def text(self, n): return '*' * n\n  scoring = Stars()"
    board = Playtest(game_file(tmp_path, f"{own}\n  {FINISHES}"))
    board.tap(START, 1)
    board.wait(30)
    assert "Best: Player ***" in board.sign


def test_a_game_with_a_finish_of_its_own_is_still_ended_when_abandoned(tmp_path):
    board = Playtest(game_file(tmp_path, "def finish(self, score): pass"))
    board.tap(START)
    board.wait(150)
    assert in_menu(board).phase == "Menu"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("def pressed(self, b): pass", "nothing calls pressed. Did you mean press?"),
        ("def on_press(self, b): pass", "Did you mean press?"),
        ("def Start(self): pass", "Did you mean start?"),
        ("def relase(self, b): pass", "Did you mean release?"),
        ("def nextwake(self): pass", "Did you mean next_wake?"),
        ("def update(self, delta): pass", "Did you mean advance?"),
        ("def playable_with(self, buttons): pass", "@classmethod"),
        ("how_to_pay = 'x'", "Did you mean how_to_play?"),
        ("  \ndef press(self, b): pass", "Indent it"),
        ("def start(self): self.limit = Timer(SECOND)", "with no next_wake"),
        ("def start(self): self.time = 30", "the board overwrites self.time"),
        ("import random", "self.pick(things)"),
        ("from time import sleep", "self.after(seconds(1), self.method)"),
        ("def press(self, b): input()", "input stops the whole board"),
        ("scoring = Scoring('s')", "taken as Scoring(lowest_wins=True, unit='', decimals=0)"),
    ],
)
def test_code_that_is_wrong_but_raises_nothing_gets_a_warning(tmp_path, caplog, body, message):
    board = Playtest(game_file(tmp_path, body))
    board.tap(START)
    (words,) = logged(caplog, logging.WARNING)
    assert f"mine.py, line {4 + body.count(chr(10))}: " in words
    assert message in words
    assert board.phase == "Playing"


@pytest.mark.parametrize(
    "body",
    [
        "def pressed(self): pass\n  def start(self): self.pressed()",
        "def pressed(self): pass\n  def press(self, b): pass",
        "def start(self): self.limit = Timer(SECOND)\n  def next_wake(self): return None",
        "import math",
        "def spare(self): pass",
        "def start(self): self.then = self.finish; self.after(SECOND, self.then)",
        "def press(self, b): self.saved = str(b) == '5' or self.player == 'Ann' or b in (1, 2)",
    ],
)
def test_sound_code_gets_no_warning(tmp_path, caplog, body):
    Playtest(game_file(tmp_path, body))
    assert caplog.records == []


def with_helper(folder, code):
    folder.mkdir(exist_ok=True)
    (folder / "helper.py").write_text(code)
    return game_file(folder, "import helper\n  def start(self): self.finish(self.helper.prize())")


def test_each_game_imports_the_helper_beside_it_afresh(tmp_path):
    paths = [with_helper(tmp_path / str(n), f"def prize(): return {n}") for n in (1, 2)]
    board = Playtest(settings={"arcade.games": list(map(str, paths[:1]))})
    other = Playtest(paths[1])
    edited = Playtest(with_helper(tmp_path / "1", "def prize(): return 3"))
    for each in (board, other, edited):
        each.tap(START)
    assert (board.scores, other.scores, edited.scores) == ([1], [2], [3])


@pytest.mark.parametrize("code", ["\ndef prize(): 1 / 0", "\ndef prize("])
def test_an_error_in_a_helper_names_the_helper(tmp_path, code):
    with pytest.raises((InputError, ZeroDivisionError), match=r"helper\.py, line 2"):
        Playtest(with_helper(tmp_path, code)).tap(START)
