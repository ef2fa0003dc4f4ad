"""`whackalight doctor`: checks all that play depends on, and exits 1 if play is impossible.

It changes nothing.
"""

from argparse import Namespace

from whackalight import places
from whackalight.commands.common import read_settings, reads_the_card, settings_path
from whackalight.commands.doctor.board import examine_board
from whackalight.commands.doctor.card import examine_card
from whackalight.commands.doctor.diagnosis import Diagnosis, Severity
from whackalight.commands.doctor.report import compose_report
from whackalight.commands.doctor.system import examine_system
from whackalight.errors import InputError
from whackalight.settings.load import load_settings


def main(options: Namespace) -> int:
    findings = _examine(options)
    if options.report:
        card = [places.card_settings()] if reads_the_card(options) else []
        print(compose_report(_as_text(findings), [settings_path(options), *card]), end="")
    else:
        print(_as_text(findings))
    return int(_cannot_play(findings))


def _examine(options: Namespace) -> list[Diagnosis]:
    try:
        settings = read_settings(options)
        first = Diagnosis(Severity.OK, "Settings", "They can be used")
    except InputError as error:
        text = f"{error}\n  The checks below use the defaults."
        settings, first = load_settings(), Diagnosis(Severity.FAILED, "Settings", text)
    has_card = reads_the_card(options) and first.severity is Severity.OK
    card = examine_card(settings) if has_card else ()
    scores = places.scores_file(options.state_dir)
    return [first, *card, *examine_board(settings, scores), *examine_system()]


def _cannot_play(findings: list[Diagnosis]) -> bool:
    return any(each.severity is Severity.FAILED for each in findings)


def _as_text(findings: list[Diagnosis]) -> str:
    verdict = "The board cannot play yet." if _cannot_play(findings) else "The board can play."
    return "\n".join([*map(str, findings), "", verdict])
