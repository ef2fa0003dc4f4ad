"""Works out what the author of a game meant, from the error that Python raised."""

import inspect
import re
import sys
import traceback
from enum import EnumType
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any

import whackalight
from whackalight.api.chance import Chance
from whackalight.errors import nearest
from whackalight.python_first import NEEDED_MODULES

# Each key is a pattern for an error's message. The first one that matches gives the advice.
CURES = {
    r"'over' of .* no setter": "To end the game, call self.finish(score).",
    r"__init__\(\) takes|'_host_agenda'|no attribute 'saved'": (
        "Set the game up in def start(self), and leave __init__ out."
    ),
    r"\.(press|release)\(\) (takes|missing)": r"Write it as: def \1(self, button):",
    r"\.advance\(\) (takes|missing)": "Write it as: def advance(self, delta):",
    r"\.(check_rules)\(\) (takes|missing)": r"Put @classmethod above: def \1(cls, rules, grid):",
    r"\.(\w+)\(\) takes 0 positional": r"A method's first parameter is self: def \1(self):",
    r"^AttributeError: '\w+' object has no attribute '(\w+)'$": (
        r"If it is your own, give self.\1 a value in start."
    ),
    r"^NameError: name '(\w+)'": r"Check its spelling. If it belongs to the game, write self.\1.",
    r"^UnboundLocalError: .*'(\w+)'": r"If it belongs to the game, write self.\1.",
    r"^RecursionError": (
        "A method calls itself without end. To call it later, remove the brackets: "
        "self.after(seconds(1), self.move)."
    ),
    r"<bound method|'method'": "A method needs brackets after its name, like self.pick().",
    r"^(SystemExit|KeyboardInterrupt)": "To end the game, call self.finish(score).",
    r"^(IndentationError|TabError)": "Indent with four spaces for each level.",
    r"^SyntaxError: invalid .*U\+(201[89ACDE]|00A0)": (
        "Use plain quotes and spaces. In TextEdit, switch off Edit > Substitutions > Smart Quotes."
    ),
    r"^SyntaxError": "Look for a missing colon, bracket or quote, here or on the line above.",
    r"^ModuleNotFoundError": "A file of your own must be in the same folder as the game.",
}


def cure_for(error: BaseException, problem: str) -> str:
    """`problem` is the error's type and message."""
    found = ((re.search(pattern, problem), cure) for pattern, cure in CURES.items())
    usual = next((match.expand(cure) for match, cure in found if match), "")
    try:
        return _from_names(error, problem) or usual
    except Exception:  # The names come from the game's objects, which may raise anything.
        return usual


def _from_names(error: BaseException, problem: str) -> str:
    """Compare a name that Python could not find with those that it would have found."""
    visible: dict[str, Any] = {}
    for frame, _ in traceback.walk_tb(error.__traceback__):
        visible = {**frame.f_builtins, **frame.f_globals, **frame.f_locals}
    match error:
        case NameError(name=str(name)) if name in whackalight.__all__:
            return f"Add {name} to the line: from whackalight import ..."
        case NameError(name=str(name)) if name in object.__dir__(visible.get("self")):
            return f"It belongs to the game, so write self.{name}."
        case NameError(name=str(name)):
            return _offer(name, [*visible, *whackalight.__all__])
        case ImportError(name=str(name)) | AttributeError(obj=ModuleType(__name__=name)) if (
            name in NEEDED_MODULES and Path(visible["__file__"]).with_name(f"{name}.py").exists()
        ):
            return f"Python has a module called {name} already. Rename your {name}.py."
        case AttributeError(obj=EnumType() as kind):
            return (
                f"Use one of: {', '.join(f'{kind.__name__}.{each}' for each in kind.__members__)}."
            )
        case AttributeError(name=str(name), obj=owner) if not isinstance(owner, Chance):
            return _offer(name, [*object.__dir__(owner), *getattr(owner, "__dict__", ())])
        case ModuleNotFoundError(name=str(name)):
            return _offer(name, [*sys.stdlib_module_names, "whackalight"])
        case ImportError(name=str(module)) if wanted := re.search(r"name '(\w+)'", problem):
            return _offer(wanted[1], dir(sys.modules[module]))
        case TypeError() if call := re.match(
            r"TypeError: ([\w.]+)\(\) (got|takes|missing)", problem
        ):
            return _from_parameters(call[1], problem, visible)
    return ""


def _from_parameters(function: str, problem: str, visible: dict[str, Any]) -> str:
    if function == "seconds" and "2 were given" in problem:
        return "Write a decimal with a point and no comma, like seconds(0.6)."
    first, *rest = re.sub(r"\.__(init|new)__$", "", function).split(".")
    called = reduce(getattr, rest, (vars(whackalight) | visible)[first])
    names = [name for name in inspect.signature(called).parameters if name != "self"]
    keyword = re.search(r"unexpected keyword argument '(\w+)'", problem)
    if keyword and (offer := _offer(keyword[1], names)):
        return offer
    is_ours = first in whackalight.__all__ and (rest or first != "Game")
    return f"It takes: {', '.join(names) or 'nothing'}." if keyword or is_ours else ""


def _offer(name: str, known: list[str]) -> str:
    near = nearest(name, {each for each in known if not each.startswith("_")} - {name})
    return f"Did you mean {near}?" if near else ""
