"""Says where in a game's file an error or a warning arose, and how to mend it.

This is not in own_games/ because the settings, which that folder builds on, need it too: checking
a game's rules runs the game's code.
"""

import linecache
import logging
import re
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from whackalight.arcade.effects import GameCrash, GameWarning
from whackalight.arcade.screens.playing.view_check import plain_text
from whackalight.errors import BoardError, InputError
from whackalight.game_cures import cure_for

log = logging.getLogger(__name__)  # The simulator shows all that is logged here.

BOARDS_PACKAGES = {"whackalight", "whackalight_sim", "gpiozero", "lgpio"}


class BrokenGameError(InputError):
    """A game's file cannot be played until its author has mended it."""


class StuckError(BaseException):
    """The simulator raises this in a game that is stuck. `except Exception` lets it pass."""

    words = ""


def report(notice: GameCrash | GameWarning) -> None:
    if isinstance(notice, GameWarning):
        warn(place(notice.source, notice.method), notice.problem)
        return
    game, error, source, method = notice
    if isinstance(error, StuckError):
        return  # The simulator has said so already, and a save may since have mended it.
    words = explain(error, source, method)
    if not source.lower().endswith(".py"):
        log.error("The game %s failed. %s", game, words, exc_info=error)
        return
    # The traceback lists only the game's files, since those are the ones that its author can mend.
    own = traceback.StackSummary.from_list(_game_frames(error, source)).format()
    calls = BoardError("".join(["\n", *own]).rstrip())
    log.error("The game %s failed. %s%s", game, words, calls, extra={"summary": words})


def _game_frames(error: BaseException, source: str) -> list[traceback.FrameSummary]:
    frames, folder = traceback.extract_tb(error.__traceback__), Path(source).parent
    return [
        each for each in frames if each.filename == source or _is_in_folder(each.filename, folder)
    ]


def killed_a_games_thread(error: BaseException, source: str) -> bool:
    """Say if a thread that died of this error was started by the game, and not by the board.

    It was if its traceback has one of the game's files, or has none of the board's code.
    """
    frames = traceback.walk_tb(error.__traceback__)
    packages = {frame.f_globals.get("__name__", "").partition(".")[0] for frame, _ in frames}
    return bool(_game_frames(error, source)) or packages.isdisjoint(BOARDS_PACKAGES)


def warn(where: str, problem: str) -> None:
    log.warning("%s", BoardError(f"{where}: {problem}"))


@contextmanager
def blaming(source: str, name: str = "") -> Iterator[None]:
    """Turn an error in the game's code at start-up into an InputError that names the line."""
    try:
        yield
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:
        raise BrokenGameError(explain(error, source, name)) from None


def explain(error: BaseException, source: str, name: str = "") -> str:
    """Return the file, the line, the error and the advice, as one message.

    `name` is the method or attribute to point at if the traceback has no line of the game.
    """
    if isinstance(error, StuckError):
        return str(BoardError(error.words))
    folder = Path(source).parent
    lines = [(frame.filename, frame.lineno) for frame in _game_frames(error, source)]
    if isinstance(error, RecursionError):
        # The stack may run out on any line. The one at fault is among those that repeat.
        repeating = [line for line, times in Counter(lines).items() if times > 1]
        lines += sorted(
            repeating, key=lambda line: ".after(" in linecache.getline(line[0], line[1] or 0)
        )
    if isinstance(error, SyntaxError) and _is_in_folder(str(error.filename), folder):
        lines.append((str(error.filename), error.lineno or 1))
    where = "{}, line {}".format(*lines[-1]) if lines else place(source, name)
    problem = _problem(error)
    cure = cure_for(error, problem)
    return str(BoardError(f"{where}: {problem.rstrip('.')}. {cure}".rstrip()))


def place(source: str, name: str) -> str:
    """Return the file and the line that defines `name`, or else the line of the game's class."""
    linecache.checkcache(source)
    own = rf"\s*def {re.escape(name)}\(|(\t| {{,4}}){re.escape(name)}\s*[:=]"
    for pattern in (own, rf".*self\.{re.escape(name)}\b", r"class .*Game") if name else ():
        # The search runs backwards, because Python keeps the later of two definitions.
        for number, line in reversed(list(enumerate(linecache.getlines(source), 1))):
            if re.match(pattern, line):
                return f"{source}, line {number}"
    return source


def _is_in_folder(file: str, folder: Path) -> bool:
    return Path(file).parent == folder and file.lower().endswith(".py")


def _problem(error: BaseException) -> str:
    try:
        words = plain_text(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:  # A game's own exception class may have a broken __str__.
        words = ""
    words = words.partition(". Did you mean")[0]  # Python 3.13 adds this, as the cure does.
    return f"{type(error).__name__}: {words}" if words else type(error).__name__
