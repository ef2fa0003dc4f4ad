"""The command line. Each command is a module of `commands`.

Only the command that is run gets imported, because some need optional or Linux-only libraries.
"""

import errno
import gc
import io
import logging
import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

from whackalight.errors import BoardError

INTERRUPTED = 130
RUN_UNTIL_STOPPED = ("run", "sim", "test-board", "tv", "events")


def _path(text: str) -> Path:
    """A path is made absolute at once, because importing lgpio may change the directory."""
    return Path(os.path.expanduser(text)).absolute()


def _config(command: ArgumentParser) -> None:
    command.add_argument("--config", metavar="FILE", type=_path, help="the settings file")


def _state(command: ArgumentParser) -> None:
    command.add_argument("--state-dir", metavar="DIR", type=_path, help="where scores are kept")


def _game(command: ArgumentParser) -> None:
    add = command.add_argument
    add(
        "--game", metavar="NAME", help="offer only this game: a built-in name, or your own .py file"
    )
    add("--seed", metavar="N", type=int, help="the first game's seed (default: random)")
    add("--player", metavar="NAME", help="the name that scores are saved under")


def _live(command: ArgumentParser) -> None:
    command.add_argument("--record", metavar="DIR", type=_path, help="write a script of each game")
    command.add_argument("--mute", action="store_true", help="make no sound")


def _learn(command: ArgumentParser) -> None:
    add = command.add_mutually_exclusive_group().add_argument
    add("--learn", action="store_true", help="learn the wiring, and write it to the settings file")
    add("--live", action="store_true", help="let each button light its lamp, and time its bounce")


def _report(command: ArgumentParser) -> None:
    command.add_argument(
        "--report", action="store_true", help="add versions, settings and the log, for a bug report"
    )


def _sim(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--terminal", action="store_true", help="use the terminal even where a window would open")
    add("--tv", action="store_true", help="open the TV's scoreboard beside the board")
    add("--inspect", action="store_true", help="open with the inspector showing")
    add("--demo", action="store_true", help="watch a bot play")
    add("--test-board", action="store_true", help="run the wiring test on the virtual board")
    add(
        "--fault",
        action="extend",
        nargs="+",
        default=[],
        help="break the board: swap-lamps:1,2  swap-buttons:3,start  shuffled  dead-lamp:4  "
        "dead-button:4  stuck:5  nc:6  bouncy:7  blips:7  hum:7  flicker:7  chatter:7  loose-oled",
    )


def _replay(command: ArgumentParser) -> None:
    add = command.add_argument
    add("script", metavar="SCRIPT", type=Path)
    add("--gif", metavar="FILE", type=_path, help="also draw the replay as an animated GIF")
    add("--ticks", action="store_true", help="add a row for each change of the phase's value")
    add = command.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print one JSON object a line")
    add("--events", action="store_true", help="print what the events command would")


def _scenes(command: ArgumentParser) -> None:
    command.add_argument(
        "--scenes", action="store_true", help="add an event for each change of lamps or sign"
    )


def _follow(command: ArgumentParser) -> None:
    command.add_argument("--sim", action="store_true", help="the simulator, not the board")


def _tell(command: ArgumentParser) -> None:
    command.add_argument(
        "words",
        metavar="WORD",
        nargs="+",
        help="play [GAME], end, say TEXT, suspend TEXT, resume, give NUMBER or "
        "difficulty normal|easy. With -, each line of the input is one of those",
    )


def _tv(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--size", metavar="1920x1080", help="the size of the picture or the window")
    add("--rotate", type=int, choices=(0, 90, 180, 270), default=0, help="turn the framebuffer")
    add = command.add_mutually_exclusive_group().add_argument
    add("--png", metavar="FILE", type=_path, help="draw one picture, and exit")
    add("--framebuffer", metavar="DEVICE", type=_path, help="draw on this device, not in a window")


def _new(command: ArgumentParser) -> None:
    command.add_argument("name", metavar="NAME", help="the game's name, like my_game")


def _scores(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--sim", action="store_true", help="use the simulator's scores")
    add("--game", metavar="NAME", help="show, export or remove from only this game")
    add("--event", metavar="N", help="only this event: a number, current, or all ranked together")
    add("--top", metavar="N", type=int, help="rows a table (default: 10, and all in an export)")
    add("--yes", action="store_true", help="do not ask before a change")
    add("--plays", action="store_true", help="count the games started, as text or with --json")
    add = command.add_mutually_exclusive_group().add_argument
    export = partial(add, metavar="FILE", type=_path, nargs="?", const=True)
    export("--json", help="export as JSON; with no FILE, print it")
    export("--csv", help="the same as CSV, for a program")
    export("--html", help="the same as a sheet of winners, for a browser")
    add("--xlsx", metavar="FILE", type=_path, help="export a workbook, for a spreadsheet")
    add("--clear-name", metavar="ID", type=int, help="remove a name, and keep its score")
    add("--remove", metavar="ID", type=int, help="remove one score")
    add("--remove-table", metavar="N", type=int, help="remove a table and all its scores")
    add("--new-event", action="store_true", help="start empty tables, and keep the old ones")


# Each command's summary, and the functions above that add its options.
COMMANDS: dict[str, tuple[str, list[Callable[[ArgumentParser], None]]]] = {
    "run": ("drive the real board", [_config, _game, _state, _live]),
    "sim": ("play in a window or a terminal", [_config, _game, _state, _live, _sim, _learn]),
    "new": ("write a small game of your own, and its test", [_new]),
    "replay": ("play a button script in virtual time", [_replay, _scenes, _config, _game]),
    "tv": ("show the big scoreboard", [_config, _state, _follow, _tv]),
    "events": ("print what happens on the board, as JSON", [_state, _follow, _scenes]),
    "tell": ("tell the running board what to do", [_tell, _state, _follow]),
    "scores": ("show, export or remove scores", [_config, _state, _scores]),
    "code": ("say which buttons open the operator menu", [_config]),
    "doctor": ("check this Pi's set-up", [_config, _state, _report]),
    "test-board": ("check the wiring, or learn it", [_config, _state, _learn]),
    "off": ("switch every lamp, the buzzer and the sign off", [_config, _state]),
}


def build_parser(names: Iterable[str] = COMMANDS) -> ArgumentParser:
    parser = ArgumentParser(prog="whackalight", description="The Whack-a-Light arcade board.")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name in names:
        summary, option_groups = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(parser=command)
        for add_options in option_groups:
            add_options(command)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    _replace_closed_streams()
    words = sys.argv[1:] if argv is None else argv
    # A command that is named starts sooner without the options of all the others.
    parser = build_parser(COMMANDS.keys() & words[:1] or COMMANDS)
    options, strays = parser.parse_known_args(words)
    if strays:
        # The command's own usage shows its options, such as the --game that a file's name needs.
        getattr(options, "parser", parser).error(f"unrecognized arguments: {' '.join(strays)}")
    if options.version:
        from importlib.metadata import version  # It is slow to import, and a board needs none.

        print(f"whackalight {version('whack-a-light')}")
        return 0
    if not options.command:
        parser.print_help()
        return 0
    if options.command not in RUN_UNTIL_STOPPED:
        return _run(options)
    # The command sets its own SIGTERM handler before it switches anything on. Until then, the
    # program can simply exit.
    before = signal.signal(signal.SIGTERM, lambda number, frame: os._exit(0))
    try:
        return _run(options)
    finally:
        signal.signal(signal.SIGTERM, before)


def _replace_closed_streams() -> None:
    """Python gives None for a stream that the shell closed, as with >&-. Use the null device."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115


def _run(options: Namespace) -> int:
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status: int = _load(options.command).main(options)
        sys.stdout.flush()
    except BoardError as error:
        print(f"whackalight: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # The program that reads the output has quit, as `head` does.
        _drop_output()
        return 0
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        _drop_output()
        print(f"whackalight: Output was lost: {error.strerror}. Free some space.", file=sys.stderr)
        return 1
    return status


def _load(command: str) -> ModuleType:
    """What a command imports lasts for ever, so searching it for garbage only slows the launch."""
    gc.disable()
    try:
        return import_module(f"whackalight.commands.{command.replace('-', '_')}")
    finally:
        gc.freeze()
        gc.enable()


def _drop_output() -> None:
    """Discard further output. Python flushes it again at exit, and would complain a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
