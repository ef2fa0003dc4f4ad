"""Which table a play belongs in, and that table's best and ranks."""

from whackalight.api.scoring import Entry
from whackalight.arcade.options import ListedGame
from whackalight.arcade.records import AddScore, Table, TableName
from whackalight.arcade.scene import Best
from whackalight.arcade.screen import Context

# With more than two cells out, or a quarter of them, a game is so easy that it is ranked apart.
MOST_CELLS_OUT, MOST_SHARE_OUT = 2, 1 / 4


class ScoreBook:
    """The table for one game on `cells` working cells. It always reads the latest records."""

    def __init__(self, context: Context, game: ListedGame, cells: int | None = None) -> None:
        self._context, self.scoring = context, game.kind.scoring
        present = context.buttons.present(game.grid)
        self.cells = cells or len(context.buttons.working(game.grid) or present)
        picks_cells, rules = game.kind.picks_cells, game.changed_rules
        most_out = min(MOST_CELLS_OUT, MOST_SHARE_OUT * len(present))
        self.on_few_cells = bool(picks_cells) and len(present) - self.cells > most_out
        ranked_as = self.cells if self.on_few_cells else len(present)
        if picks_cells and ranked_as < len(game.grid.cells):
            rules = f"{rules} cells={ranked_as}".lstrip()
        self.name = TableName(game.name, rules, self.scoring.lowest_wins)

    @property
    def table(self) -> Table:
        return self._context.records.tables.get(self.name) or Table(self.name.lowest_wins)

    @property
    def best(self) -> Entry | None:
        table = self._context.records.tables.get(self.name)
        leaders = table.leaders if table else ()
        return leaders[0] if leaders and self.scoring.beats(leaders[0].score, None) else None

    @property
    def best_in_words(self) -> Best | None:
        best = self.best
        return best and Best(best.player, self.scoring.text(best.score))

    def entries(self, rank: int) -> int:
        """Count the scores. Some may just have been removed, and "5th of 3" would be absurd."""
        return max(rank, len(self.table))

    def is_in_top_ten(self, entry: Entry) -> bool:
        """A score that has been removed is not, and nor is one that does not beat nobody's."""
        tokens = (leader.token for leader in self.table.leaders)
        return entry.token in tokens and self.scoring.beats(entry.score, None)

    def add(self, player: str, score: float) -> Entry:
        entry = Entry(player, score, self._context.next_token())
        while entry.number in (leader.number for leader in self.table.leaders):
            entry = entry._replace(token=self._context.next_token())
        self._context.change(AddScore(self.name, entry))
        return entry
