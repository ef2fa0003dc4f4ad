"""Which rewards can be won just now. The lobby names these, and the referee gives no others."""

from whackalight.api.phrases import phrase
from whackalight.arcade.effects import Fault
from whackalight.arcade.options import ListedGame
from whackalight.arcade.rewards import Reward
from whackalight.arcade.score_book import ScoreBook
from whackalight.arcade.screen import Context


def at_stake(context: Context, game: ListedGame, book: ScoreBook, resumed: bool) -> list[Reward]:
    """Return the rewards that a fair play could win, in the order of the settings."""
    options = context.options
    # A save that cannot be erased would come back after each restart, and pay again.
    might_pay_again = resumed and context.has_fault(Fault.NOT_SAVING)
    if not options.ranked or options.card_is_refused or book.on_few_cells or might_pay_again:
        return []
    rewards = game.winnable(options.rewards)
    return [each for each in rewards if each.message or each.switch]


def goals(context: Context, game: ListedGame, book: ScoreBook, *, named: bool) -> tuple[str, ...]:
    """Say what would win each prize, easiest first. With `named`, public ones say what they are."""
    scoring = game.kind.scoring

    def goal(reward: Reward) -> str:
        # Translators: It stands under the heading "Prize", as "10 or more" does.
        words = phrase("For the winner") if game.best_possible is None else reward.goal(scoring)
        if named and reward.public and reward.message:
            return phrase("{goal}: {prize}", goal=words, prize=reward.message)
        return words

    rewards = at_stake(context, game, book, game.save_key in context.records.saves)
    rewards.sort(key=lambda each: each.hardness(scoring))
    return tuple(dict.fromkeys(map(goal, rewards)))
