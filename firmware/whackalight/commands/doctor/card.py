"""The doctor's check of the folder on the boot partition."""

import os
from collections.abc import Iterator

from whackalight import places
from whackalight.card.deliver import has_room
from whackalight.commands.doctor.diagnosis import Diagnosis, Severity
from whackalight.commands.doctor.privacy import SYNTAX_ERROR
from whackalight.settings.model import Settings
from whackalight.settings.syntax import GENERAL_ADVICE

USUAL_FILES = 256 * 1024  # The three files of a busy day are smaller than this.


def examine_card(settings: Settings) -> Iterator[Diagnosis]:
    problems = list(_problems(settings))
    for problem in problems:
        yield Diagnosis(Severity.WARNING, "SD card", problem)
    if not problems:
        yield Diagnosis(Severity.OK, "SD card", str(places.CARD))

    listed = {game.source.lower() for game in settings.options.games}
    files = sorted(places.CARD.glob("[!.]*.py"))  # A Mac puts a ._ file beside each of its own.
    unused = ", ".join(file.name for file in files if str(file).lower() not in listed)
    if unused and os.geteuid() == 0:
        yield Diagnosis(Severity.SKIPPED, "SD card", f"To check {unused}, leave out sudo.")
    elif unused and not problems:
        text = f"Not on offer: {unused}. To offer a game, add its file to games in settings.toml."
        yield Diagnosis(Severity.OK, "SD card", text)


def _problems(settings: Settings) -> Iterator[str]:
    for mistake in settings.options.mistakes:
        # A report omits the exact cure for a syntax error, since that quotes the line.
        advice = f"\n  {GENERAL_ADVICE}" if SYNTAX_ERROR.search(mistake.text) else ""
        text = mistake.text.removesuffix(f" {GENERAL_ADVICE}")
        yield f"{text}{advice}\n  Until it is mended, the board plays without {mistake.file}."
    if not has_room(places.CARD, USUAL_FILES):
        yield "The boot partition is too full for the winners' files. Remove some of your own."
