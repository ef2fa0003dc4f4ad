"""The sheet of winners: one HTML file to print, which needs no other file and runs no script.

The file is pure ASCII, with character references for all else, so that no shell can garble it.
"""

import re
from collections.abc import Iterable
from datetime import datetime
from html import escape
from importlib.resources import files
from itertools import groupby
from typing import TextIO

from whackalight.api.game import Game
from whackalight.api.grid import SMALL_GRID
from whackalight.api.phrases import joined, phrase
from whackalight.arcade.options import SHARED_NAMES, UNNAMED, ListedGame, Options
from whackalight.games import BUILT_IN
from whackalight.scores import queries
from whackalight.scores.listing import Listing
from whackalight.settings.text import printable

PRODUCT = "Whack-a-Light"
WINNERS = phrase("Winners")
# Translators: The twelve months, for dates on the sheet of winners. Put a space between each two.
MONTHS = phrase("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")

DOCUMENT = """\
<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
"""
PAGE = """\
<main>
<header>
<div class="lamps" aria-hidden="true">{lamps}</div>
<div><h1>{heading}</h1><p>{summary}</p><p class="note">{ties} {clock}</p></div>
</header>
<div class="tables">
"""
TABLE = """\
<section>
<h2>{title}</h2>
<p>{summary}</p>
<table>
<thead><tr><th>{rank}<th>{player}<th>{number}<th>{score}<th>{played}</thead>
<tbody>
"""
ROW = (
    '<tr><td><b>{rank}</b><td class="{kind}"><bdi>{player}</bdi>{tie}'
    "<td><small>#{number}</small><td>{score}<td>{played}</tr>\n"
)


class Sheet:
    """Gives each event its own page, the latest first. `options` has the words and the games."""

    def __init__(self, out: TextIO, top: int, options: Options) -> None:
        self._out, self._top, self._options = out, top, options
        self._months = options.language.translate(MONTHS).split()

    def write(self, listings: Iterable[Listing]) -> None:
        options = self._options
        style = files(__package__).joinpath("sheet.css").read_text("utf-8")
        title = self._html(options.title or PRODUCT, WINNERS)
        self._out.write(DOCUMENT.format(language=options.language.code, title=title, style=style))
        games = list(dict.fromkeys([*(game.name for game in options.games), *BUILT_IN]))

        def place(listing: Listing) -> tuple[int, int]:
            game = listing.name.game
            return -(listing.event or 0), games.index(game) if game in games else len(games)

        in_order = sorted(listings, key=place)
        for event, group in groupby(in_order, key=lambda each: each.event):
            self._write_page(event, list(group))
        if not in_order:
            self._write_heading(phrase("No scores yet"), clock="")
            self._out.write("</div>\n</main>\n")
        self._out.write("</body>\n</html>\n")

    def _write_page(self, event: int | None, tables: list[Listing]) -> None:
        undated = queries.events_with_a_wrong_clock(tables[0].copy, event)
        if undated:
            clock = phrase("Times are left out where the board's clock was wrong.")
        else:
            clock = phrase("Times are by the board's clock, which may be wrong.")
        which = phrase("Event {number}", number=event) if event else phrase("All events")
        self._write_heading(which, _count(sum(each.size for each in tables)), clock=clock)
        for listing in tables:
            self._write_table(listing, undated)
        self._out.write("</div>\n</main>\n")

    def _write_heading(self, *summary: str, clock: str) -> None:
        title = self._options.title
        self._out.write(
            PAGE.format(
                lamps="<i></i>" * 9,
                heading=self._html(title or WINNERS),
                summary=self._html(WINNERS if title else "", PRODUCT, *summary),
                ties=self._html(phrase("A tie goes to whoever played first.")),
                clock=self._html(clock),
            )
        )

    def _write_table(self, listing: Listing, undated: set[int]) -> None:
        html, game = self._html, self._game_of(listing)
        order = phrase("lowest wins") if listing.name.lowest_wins else ""
        has_dates = not undated.issuperset(listing.events.values())
        self._out.write(
            TABLE.format(
                title=html(game.title if game else listing.name.game.replace("_", " ").title()),
                summary=html(_count(listing.size), order, *_rules_in_words(listing, game)),
                rank=html(phrase("Rank")),
                player=html(phrase("Player")),
                # Translators: It heads the short numbers that tell unnamed winners apart.
                number=html(phrase("Number")),
                score=html(phrase("Score")),
                played=html(phrase("Played") if has_dates else ""),
            )
        )
        tie, score_above = f" <small>{html(phrase('tie'))}</small>", None
        for rank, event, row in listing.best(self._top):
            score = game.scoring.text(row.score) if game else phrase("{score}", score=row.score)
            self._out.write(
                ROW.format(
                    rank=rank,
                    kind="unnamed" if row.player in (UNNAMED, self._options.player) else "named",
                    player=html(row.player),
                    number=row.entry.number,
                    tie=tie if row.score == score_above else "",
                    score=html(score),
                    played="" if event in undated else html(self._played(row, listing)),
                )
            )
            score_above = row.score
        self._out.write("</tbody>\n</table>\n</section>\n")

    def _game_of(self, listing: Listing) -> type[Game] | None:
        """Return the class that made the table, which alone knows its title and its scoring."""
        name = listing.name.game
        if listing.is_marked_built_in:
            return BUILT_IN.get(name)
        own = {game.name: game.kind for game in self._options.games if not game.built_in}
        return own.get(name) or (None if name in SHARED_NAMES else BUILT_IN.get(name))

    def _played(self, row: queries.ScoreRow, listing: Listing) -> str:
        """Return the day, in the board's time zone, with its time, or across events its year."""
        try:
            played = datetime.fromisoformat(row.played_at)
        except ValueError:
            return row.played_at
        # Translators: A date on the sheet of winners, like 13 Jun.
        day = phrase("{day} {month}", day=played.day, month=self._months[played.month - 1])
        return joined(" ", (day, f"{played:%H:%M}" if listing.event else played.year))

    def _html(self, *parts: str) -> str:
        """Translate the parts that are not empty, and put dots between them."""
        text = " · ".join(filter(None, self._options.language.translate(parts)))
        return escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()


def _rules_in_words(listing: Listing, game: type[Game] | None) -> list[str]:
    """Name the levels that the menu offers. A rule that the owner changed stays as it is typed."""
    rules, words = listing.shown_rules.split(), []
    if game:
        usual = ListedGame(game, "", game.rules, SMALL_GRID)
        # Translators: "short" describes a table of scores, as "easy" does.
        levels = {phrase("easy"): usual.made_easy(), phrase("short"): usual.made_short()}
        for word, level in levels.items():
            # Easy leaves the owner's rules alone, so some of its keys may have other values.
            changes, keys = level.changed_rules.split(), [rule.split("=")[0] for rule in rules]
            if set(changes) & set(rules) and all(each.split("=")[0] in keys for each in changes):
                rules = [rule for rule in rules if rule not in changes]
                words.append(word)
    if rules and (cells := re.fullmatch(r"cells=([0-9]{1,2})", rules[-1])):
        words.append(phrase("{count} button", "{count} buttons", count=int(cells[1])))
        rules.pop()
    return [*words, " ".join(rules)]


def _count(scores: int) -> str:
    return phrase("{count} score", "{count} scores", count=scores)
