"""Bots that play like people, for --demo."""

from whackalight_sim.bots.hands import Bot
from whackalight_sim.bots.sandbox import hunter
from whackalight_sim.bots.simple import aimer, picker, rememberer, rivals
from whackalight_sim.bots.sjoelen import steady

_BOTS: dict[str, Bot] = {
    "lock": picker,
    "sjoelen": steady,
    "sandbox": hunter,
    "duel": rivals,
    "memory": rememberer,
}


def bot_for(game: str) -> Bot:
    return _BOTS.get(game, aimer)
