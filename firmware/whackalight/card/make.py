"""Makes the files for the card, in a folder from which `deliver` then copies them.

whackalight-card.service runs this at shut-down, and not as root, because the sheet and the report
load the card's games. Each file is what its command writes, and appears only once it is whole.
"""

import os
import sys
import traceback
from contextlib import redirect_stdout, suppress
from pathlib import Path

from whackalight import cli, places
from whackalight.card.deliver import CODE, REPORT, SHEET, WORKBOOK
from whackalight.errors import BoardError
from whackalight.scores.listing import listings, private_copy


def make(folder: Path) -> None:
    """The workbook comes first, since it alone has every score, and time may run out."""
    _run(Path(os.devnull), "scores", "--xlsx", str(folder / WORKBOOK))

    draft = folder / "draft.txt"
    if _run(draft, "code") == 0:
        draft.replace(folder / CODE)

    sheet = ("scores", "--html", "--event", _latest_event())
    # Wrong settings cost the sheet only its title, and the titles of the owner's own games.
    if _run(draft, *sheet) == 0 or _run(draft, *sheet, "--config", os.devnull) == 0:
        draft.replace(folder / SHEET)

    _run(draft, "doctor", "--report")  # Its status says whether the board can play.
    if draft.stat().st_size:
        draft.replace(folder / REPORT)


def _latest_event() -> str:
    """An event with no score yet must not replace the winners of the one before."""
    with suppress(BoardError), private_copy(places.scores_file(None)) as copy:
        return str(max((table.event or 1 for table in listings(copy)), default="current"))
    return "current"


def _run(output: Path, *command: str) -> int:
    try:
        with output.open("w", encoding="utf-8") as file, redirect_stdout(file):
            return cli.main(command)
    except Exception:  # A game that crashes as it writes a score must not cost the other files.
        traceback.print_exc()
        return 1


if __name__ == "__main__":
    if places.has_card():
        make(Path(sys.argv[1]))
