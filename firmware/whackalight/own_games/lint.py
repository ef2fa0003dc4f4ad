"""Finds what beginners get wrong without raising an error. The game still runs, with a warning."""

import ast
from collections.abc import Iterator

from whackalight.api.game import Game
from whackalight.errors import nearest
from whackalight.own_games.checked_game import has_playable_with

LineWarning = tuple[int, str]  # A line's number, and what to say about it.

METHODS = ("start", "press", "release", "advance", "next_wake", "view", "abandon", "check_rules")
ATTRIBUTES = ("title", "how_to_play", "scoring", "uses_holds", "picks_cells", "whole_grid")
# What other game libraries call our methods. A learner may write these names out of habit.
NAMES_ELSEWHERE = {
    "start": ("init", "setup", "begin"),
    "press": ("click", "button", "push", "tap", "key_down"),
    "advance": ("update", "tick", "step", "loop"),
    "view": ("draw", "render", "show", "display"),
}
SET_BY_THE_BOARD = {"time": "the time since start", "usable": "the cells that work"}
CHANCE_ADVICE = "Use self.pick(things), self.roll(1, 6), self.shuffled(things) or self.random()."
CLOCK_ADVICE = "Use self.time for the time, and self.after(seconds(1), self.method) to wait."
UNREPEATABLE_MODULES = {
    "random": CHANCE_ADVICE,
    "secrets": CHANCE_ADVICE,
    "time": CLOCK_ADVICE,
    "datetime": CLOCK_ADVICE,
    "threading": CLOCK_ADVICE,
}


def find_warnings(code: str, kind: type[Game]) -> list[LineWarning]:
    """Return the warnings, starting with those that keep the game from working."""
    module = ast.parse(code)
    classes = (node for node in ast.walk(module) if isinstance(node, ast.ClassDef))
    found = []
    if game := next((each for each in classes if each.name == kind.__name__), None):
        found = [
            *_unused_names(module, game, kind),
            *_mistaken_lines(game, kind),
            *_keys_for_buttons(game),
            *_missing_next_wake(game, kind),
        ]
    return [*sorted(found), *sorted(_imports_and_input(module))]


def _imports_and_input(module: ast.Module) -> Iterator[LineWarning]:
    for node in ast.walk(module):
        match node:
            case ast.Import(aliases):
                imported = [each.name for each in aliases]
            case ast.ImportFrom(str(name)):
                imported = [name]
            case ast.Call(ast.Name("input")):
                yield node.lineno, "input stops the whole board. Buttons come to def press."
                continue
            case _:
                continue
        for name in sorted(UNREPEATABLE_MODULES.keys() & imported):
            advice = UNREPEATABLE_MODULES[name]
            yield node.lineno, f"with {name}, a replay or a test can differ. {advice}"


def _unused_names(
    module: ast.Module, game: ast.ClassDef, kind: type[Game]
) -> Iterator[LineWarning]:
    used = {
        node.attr if isinstance(node, ast.Attribute) else node.id
        for node in ast.walk(module)
        if isinstance(node, ast.Attribute | ast.Name) and isinstance(node.ctx, ast.Load)
    }
    methods = [name for name in METHODS if not _has_own(kind, name)]
    for node in game.body:
        match node:
            case ast.FunctionDef("playable_with") if not has_playable_with(kind):
                if "playable_with" not in used:
                    form = "@classmethod above def playable_with(cls, rules, grid, buttons)"
                    yield node.lineno, f"nothing calls playable_with. Its form is {form}."
            case ast.FunctionDef(name) if name not in used and not hasattr(Game, name):
                if meant := _intended_method(name, methods):
                    yield node.lineno, f"nothing calls {name}. Did you mean {meant}?"
            case ast.Assign([ast.Name(name)]) if name not in (*used, *ATTRIBUTES):
                if near := nearest(name, ATTRIBUTES, cutoff=0.8):
                    yield node.lineno, f"nothing reads {name}. Did you mean {near}?"
            case _:
                pass
    attributes = [node for node in ast.walk(game) if isinstance(node, ast.Attribute)]
    stored = {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
    for stray in ast.walk(module):
        match stray:
            case ast.FunctionDef(name) if name in set(methods) - used:
                yield stray.lineno, f"nothing calls {name}. Indent it by one level of the class."
            case ast.Attribute(ast.Name("self"), name) if name not in (*used, "phase", "saved"):
                if near := nearest(name, stored & used, cutoff=0.8):
                    yield stray.lineno, f"nothing reads self.{name}. Did you mean {near}?"
            case _:
                pass


def _has_own(kind: type[Game], name: str) -> bool:
    return any(name in vars(base) for base in kind.__mro__ if base is not Game)


def _intended_method(name: str, methods: list[str]) -> str | None:
    word = name.lower().strip("_").removeprefix("on").strip("_")
    known = (each for each in methods if each in word or word in NAMES_ELSEWHERE.get(each, ()))
    return next(known, None) or nearest(word, methods, cutoff=0.7)


def _mistaken_lines(game: ast.ClassDef, kind: type[Game]) -> Iterator[LineWarning]:
    for node in ast.walk(game):
        match node:
            case ast.Attribute(ast.Name("self"), name, ast.Store()) if name in SET_BY_THE_BOARD:
                problem = f"the board overwrites self.{name} with {SET_BY_THE_BOARD[name]}."
                yield node.lineno, f"{problem} Give yours another name."
            case ast.Expr(ast.Attribute(ast.Name("self"), name)) if callable(
                getattr(kind, name, 0)
            ):
                yield node.lineno, f"self.{name} does nothing without brackets: self.{name}()."
            case ast.Expr(ast.Attribute() | ast.Name() | ast.Compare() | ast.BinOp()):
                cure = "To change a value, use = or +=. To call something, add brackets."
                yield node.lineno, f"this line does nothing. {cure}"
            case _:
                pass


def _keys_for_buttons(game: ast.ClassDef) -> Iterator[LineWarning]:
    """The simulator is played with letters, so a pupil may expect a button to be one."""
    for method in game.body:
        match method:
            case ast.FunctionDef("press" | "release", ast.arguments(args=[_, ast.arg(button)])):
                for node in ast.walk(method):
                    if isinstance(node, ast.Compare) and _is_against_text(button, node):
                        cure = f"Write {button} == 5 for the middle one, or {button} == START."
                        yield node.lineno, f"a button is a number, and never a key's name. {cure}"
            case _:
                pass


def _is_against_text(name: str, comparison: ast.Compare) -> bool:
    sides = [comparison.left, *comparison.comparators]
    values = [each for side in sides for each in getattr(side, "elts", [side])]
    has_text = any(
        isinstance(each, ast.Constant) and isinstance(each.value, str) for each in values
    )
    return has_text and name in map(ast.unparse, sides)


def _missing_next_wake(game: ast.ClassDef, kind: type[Game]) -> Iterator[LineWarning]:
    cure = "Use self.after(seconds(1), self.method), or write next_wake and advance."
    for node in ast.walk(game):
        match node:
            case ast.Call(ast.Name("Timer" | "Interval")) | ast.FunctionDef("advance"):
                if not _has_own(kind, "next_wake"):
                    yield node.lineno, f"with no next_wake, time passes only at a press. {cure}"
                    return
            case _:
                pass
