"""`whackalight scores`: shows, exports or removes scores, or starts an event.

It is safe while the board runs.
"""

import io
import logging
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple, TextIO

from whackalight import places
from whackalight.arcade.options import ListedGame, Options
from whackalight.arcade.records import LEADERS
from whackalight.commands.common import read_settings, with_options
from whackalight.errors import BoardError, InputError, suggest
from whackalight.events.channel import knock
from whackalight.files import exporting
from whackalight.games import BUILT_IN
from whackalight.scores import edits, export, queries, spare
from whackalight.scores.database import DamagedError, opened
from whackalight.scores.listing import Listing, across_events, listings, private_copy
from whackalight.scores.sheet import Sheet
from whackalight.settings.game_names import name_from
from whackalight.settings.text import printable

log = logging.getLogger(__name__)

LIST_THEM = "To list them, run this without that option."
EXPORTS = ("json", "csv", "xlsx", "html")
LARGEST_NUMBER = 2**63 - 1
# The sheet needs the first four. The others describe the board that [arcade] is checked against.
SHEET_KEYS = ("title", "language", "player", "arcade", "grid", "pins", "display")
# Each of these options has the options that it refuses, and the reason.
CANNOT_GO_WITH = {
    "new_event": (("game", "event", "top", "plays"), "starts the next event, for every game"),
    "plays": (
        ("csv", "xlsx", "html", "top", "clear_name", "remove", "remove_table"),
        "prints only counts, as text or with --json",
    ),
}


class Selection(NamedTuple):
    """The game and the event that were asked for. None stands for all of them."""

    game: str | None
    event: int | None

    def has(self, game: str, event: int | None) -> bool:
        return self.game in (None, game) and self.event in (None, event)

    def __str__(self) -> str:
        event = f"event {self.event}" if self.event else None
        return " in ".join(filter(None, (self.game, event)))


def main(options: Namespace) -> int:
    path = places.scores_file(options.state_dir, sim=options.sim)
    log.info("Scores: %s", path)
    _check_options(options)
    try:
        with private_copy(path) as copy:
            _act(path, copy, options)
    except DamagedError as error:
        raise error.with_advice() from None
    return 0


def _check_options(options: Namespace) -> None:
    for name in ("top", "remove", "remove_table", "clear_name"):
        number = getattr(options, name)
        if number is not None and not 1 <= number <= LARGEST_NUMBER:
            raise InputError(f"{_flag(name)} takes a whole number from 1.")
    for name in EXPORTS:  # This also keeps an export off the score file and the settings.
        if isinstance(file := getattr(options, name), Path) and file.suffix.lower() != f".{name}":
            raise InputError(f"--{name} takes a file whose name ends in .{name}, like a.{name}.")
    for name, (others, reason) in CANNOT_GO_WITH.items():
        for other in others:
            if getattr(options, name) and getattr(options, other):
                raise InputError(f"{_flag(name)} {reason}. Leave out {_flag(other)}.")
    if options.plays and options.event and not _wants_all_events(options):
        raise InputError("--plays counts every event together. Leave out --event.")


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _wants_all_events(options: Namespace) -> bool:
    return str(options.event).lower() == "all"


def _act(path: Path, copy: Connection, options: Namespace) -> None:
    records, tables = queries.read_without_tables(copy), listings(copy)
    if options.new_event:
        _new_event(path, records.event, options.yes)
        return
    own_game = _game_in_file(options)
    game = own_game.name if own_game else options.game
    selection = Selection(
        _known_game(game, [*(each.name.game for each in tables), *records.plays]),
        _event(options, records.event, tables),
    )
    tables = [each for each in tables if selection.has(each.name.game, each.event)]
    if options.remove or options.clear_name:
        _edit_score(path, copy, selection, options)
    elif options.remove_table:
        _remove_table(path, tables, selection, options)
    elif options.plays:
        plays = {name: count for name, count in records.plays.items() if selection.has(name, None)}
        with _output(options) as out:
            export.write_plays(out, plays, as_json=bool(options.json))
    else:
        tables = across_events(tables) if _wants_all_events(options) else tables
        with _output(options) as out:
            if options.html:
                Sheet(out, options.top or LEADERS, _sheet_options(options, own_game)).write(tables)
            else:
                _show(out, tables, selection, options)


def _game_in_file(options: Namespace) -> ListedGame | None:
    """Load the file that --game names, if it names one, because its class may have any name."""
    if not (options.game and _is_file(options.game)):
        return None
    try:
        with redirect_stdout(sys.stderr):  # What a game prints must stay out of an export.
            return with_options([], Namespace(game=options.game)).options.games[0]
    except BoardError as error:
        log.warning("%s\nThe game is taken to have its file's name.", error)
        return None


def _known_game(given: str | None, stored: list[str]) -> str | None:
    if given is None:
        return None
    name = name_from(Path(given)) if _is_file(given) else given.lower()
    known = dict.fromkeys([*BUILT_IN, *map(printable, stored)])
    if name not in known:
        raise InputError(f"--game: no scores are of a game called {name}. {suggest(name, known)}")
    return name


def _is_file(game: str) -> bool:
    return game.lower().endswith(".py")


def _event(options: Namespace, current: int, tables: list[Listing]) -> int | None:
    if options.event is None or _wants_all_events(options):
        return None
    if options.event.lower() == "current":
        return current
    latest = max([current, *(each.event or 0 for each in tables)])
    try:
        if 1 <= int(options.event) <= latest:
            return int(options.event)
    except ValueError:
        pass
    raise InputError(
        f"--event takes current, all, or a number from 1 to {latest}, the latest event."
    )


def _show(out: TextIO, tables: list[Listing], selection: Selection, options: Namespace) -> None:
    if options.json:
        export.write_json(out, tables, options.top)
    elif options.csv:
        export.write_csv(out, tables, options.top)
        log.info("For a spreadsheet, use --xlsx FILE, which keeps every name as typed.")
    elif options.xlsx:
        export.write_xlsx(options.xlsx, tables, options.top)
    elif tables:
        export.write_text(out, tables, options.top or LEADERS)
    elif any(selection):
        print(f"No scores for {selection}. To see them all, leave out --game and --event.")
    else:
        print("No scores yet." + ("" if options.sim else " For the simulator's, add --sim."))


@contextmanager
def _output(options: Namespace) -> Iterator[TextIO]:
    """Open the file that follows --json, --csv or --html, or else give the standard output."""
    if isinstance(path := options.json or options.csv or options.html, Path):
        with exporting(path) as file:
            yield (out := io.TextIOWrapper(file, "utf-8", newline=""))
            out.detach()
    else:
        if options.csv and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout


def _sheet_options(options: Namespace, own_game: ListedGame | None) -> Options:
    """Return the board's words and games. A game that cannot be loaded costs only its title."""
    with redirect_stdout(sys.stderr):
        settings = read_settings(Namespace(config=options.config), only=SHEET_KEYS, forgiving=True)
    return replace(settings.options, games=[*settings.options.games, *filter(None, [own_game])])


def _new_event(path: Path, event: int, sure: bool) -> None:
    if not path.exists():  # A file that root made here would be one that the board cannot write.
        print("No board has run here yet, so event 1 is still to come.")
        return
    question = f"End event {event}? Its scores are kept, and saved games are forgotten."
    with _editing(path, question, sure) as database:
        event = edits.start_event(database)
    print(f"Event {event} has begun.")


def _edit_score(path: Path, copy: Connection, selection: Selection, options: Namespace) -> None:
    score_id = options.remove or options.clear_name
    found = queries.find_score(copy, score_id)
    if not found:
        raise InputError(f"No score in {path} has the ID {score_id}. {LIST_THEM}")
    key, player, score = found
    what = printable(f"{player}'s {score} from {key.game}")
    if not selection.has(key.game, key.event):
        raise InputError(
            f"The ID {score_id} is {what} in event {key.event}, not from {selection}. {LIST_THEM}"
        )
    if options.clear_name:
        unnamed = read_settings(Namespace(config=options.config), only=["player"]).options.player
        with _removing(path, f"the name on {what}", options.yes) as database:
            edits.rename_score(database, score_id, unnamed)
    else:
        with _removing(path, what, options.yes) as database:
            edits.delete_score(database, score_id)


def _remove_table(
    path: Path, tables: list[Listing], selection: Selection, options: Namespace
) -> None:
    number = options.remove_table
    table = next((each for each in tables if number in each.events), None)
    if not table:
        among = f" of {selection}" if any(selection) else ""
        raise InputError(f"{path} has no table {number}{among}. {LIST_THEM}")
    with _removing(path, f"table {table.title}", options.yes) as database:
        edits.delete_table(database, number)


@contextmanager
def _removing(path: Path, what: str, sure: bool) -> Iterator[Connection]:
    with _editing(path, f"Remove {what}?", sure) as database:
        yield database
    print(f"Removed {what}.")


@contextmanager
def _editing(path: Path, question: str, sure: bool) -> Iterator[Connection]:
    """Ask first. Afterwards, make the spare copy and a running board follow the edit."""
    if not sure:
        print(f"{question} [y/N] ", end="", flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise BoardError("Nothing was changed. To go ahead without being asked, add --yes.")
    with opened(path) as database:
        yield database
    spare.renew(path)
    knock(path)
