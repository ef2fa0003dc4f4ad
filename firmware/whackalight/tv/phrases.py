"""Every phrase of the TV's own. The rest of its words come from the board."""

from whackalight.api.phrases import phrase

NAME = "Whack-a-Light"
NO_BOARD = phrase("Waiting for the board")
AWAY = phrase("Back in a moment")
TOP_TEN = phrase("Top ten")
NO_SCORES = phrase("No scores yet")
BE_FIRST = phrase("Be the first!")
GAMES = phrase("Choose a game")
TO_BEAT = phrase("To beat")
NEW_BEST = phrase("New best!")
RANK = phrase("Rank")
INITIALS = phrase("Your initials")
EASY = phrase("Easy")
TAKE_INITIALS = phrase("Press for initials")
MANY_LIVES = "♥ \u00d7 {lives}"
WINDOW_TITLE = "Whack-a-Light TV (F11: full screen)"
WINDOW_KEYS = "F11 switches to full screen and back. Esc leaves."


def prizes(count: int) -> str:
    # Translators: A heading for what wins a prize, such as "10 or more".
    return phrase("Prize", "Prizes", count=count)


def record(player: str, score: str) -> str:
    return phrase("All-time record: {player} {score}", player=player, score=score)


def rank_card(rank: int, count: int) -> tuple[str, str, str]:
    # Translators: A rank in large type, under the heading "Rank".
    number = phrase("#{rank}", rank=rank)
    return RANK, number, phrase("of {count}", count=count)
