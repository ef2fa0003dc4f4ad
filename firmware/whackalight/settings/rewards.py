"""Reads and checks the [[rewards]] tables."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from whackalight.api.rules import Accepts
from whackalight.arcade.options import ListedGame
from whackalight.arcade.rewards import LONGEST_SECONDS, Reward, pins_in_doubt
from whackalight.errors import suggest
from whackalight.settings.pins import HIGH_AT_BOOT, Pins, pin_or_none
from whackalight.settings.schema import Known, UserValues, number
from whackalight.settings.text import one_line

log = logging.getLogger(__name__)

KEY, HEADING = "rewards", "[[rewards]]"
LONGEST_MESSAGE = 60
STATE_THE_LEVEL = (
    "GPIO{pin} is left alone, so its reward switches nothing. It is pulled high at boot, which "
    "suits a module that triggers on a low level. For that, add active_low = true to the reward. "
    "If yours triggers on a high level, add active_low = false."
)


def read_rewards(
    given: UserValues, games: Collection[str], pins: Pins, sign_pins: Collection[int], known: Known
) -> tuple[Reward, ...]:
    tables = given.values.get(KEY, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise given.error(KEY, "is a list. Write [[rewards]], with two brackets, above each one.")
    taken = {pin: role for _, role, pin in pins.header_roles()}
    taken |= dict.fromkeys(sign_pins, "the sign's I2C bus")
    rewards: list[Reward] = []
    stated: dict[int | None, bool | None] = {}
    for position, table in enumerate(tables, 1):
        own = UserValues()
        own.add({KEY: table}, f"{given.origin_of(KEY)}, reward {position}")
        own.refuse_unknown_under(HEADING, known)
        reward = _reward(own, games)
        if reward.pin in taken:
            raise own.error(
                f"{KEY}.pin", f"uses GPIO{reward.pin}, which is {taken[reward.pin]}. Use another."
            )
        is_stated = reward.pin is not None and own.has(f"{KEY}.active_low")
        if is_stated and stated.setdefault(reward.pin, reward.active_low) != reward.active_low:
            raise own.error(
                f"{KEY}.active_low",
                f"differs from an earlier reward's on GPIO{reward.pin}. Make them the same.",
            )
        rewards.append(reward)
    # A module that suits a pin that is pulled high would be held on by the default level.
    levels = dict.fromkeys(HIGH_AT_BOOT) | stated
    return tuple(replace(each, active_low=levels.get(each.pin, False)) for each in rewards)


def warn_of_hopeless_rewards(
    rewards: Sequence[Reward], games: Sequence[ListedGame], absent: Collection[str]
) -> None:
    """The board still starts, since the same settings may serve another board or another day."""
    for pin in pins_in_doubt(rewards):
        log.warning(STATE_THE_LEVEL.format(pin=pin))
    for position, reward in enumerate(rewards, 1):
        reasons = [
            _why_never(reward, game, rewards)
            for game in games
            if reward.is_for(game.name, game.kind.scoring)
        ]
        if all(reasons) and reward.game not in absent:
            no_game = (
                f"{reward.game} is not among this board's games. Look at arcade.games."
                if reward.game
                else 'none of these games has a score table. Name one, like game = "duel".'
            )
            log.warning("Reward %d can never be earned: %s", position, [*reasons, no_game][0])


def _why_never(reward: Reward, game: ListedGame, rewards: Sequence[Reward]) -> str | None:
    scoring, best = game.kind.scoring, game.best_possible
    if any(each is reward for each in game.winnable(rewards)):
        return None
    if reward.is_reached_by(best, scoring):
        return f"another reward of the group {reward.group} has the same score. Change one."
    if best is None:
        return f"{game.name} has a winner and no score. Remove the reward's score."
    return f"with these rules, nobody can do better than {scoring.text(best)} in {game.name}."


def only_switches(tables: Any) -> Any:
    """Cut the rewards down to what `whackalight off` needs: each pin, and its level when off.

    An unknown key is kept, so that it is refused. A misspelt active_low must never switch a pin on.
    """
    if not isinstance(tables, list):
        return []
    ignored = ("game", "score", "message", "seconds", "group", "public")
    return [
        {key: value for key, value in table.items() if key not in ignored} | {"message": "Unused"}
        for table in tables
        if isinstance(table, dict) and "pin" in table
    ]


def _reward(given: UserValues, games: Collection[str]) -> Reward:
    checks = {
        "game": Accepts(parse=partial(_game, games)),
        "score": Accepts(parse=lambda score: number(score, None, None, whole=False)),
        "message": Accepts(parse=_message),
        "pin": Accepts(parse=pin_or_none),
        "seconds": Accepts(parse=lambda time: number(time, 0.1, LONGEST_SECONDS, whole=False)),
        "active_low": Accepts(),
        "public": Accepts(),
        "group": Accepts(parse=lambda name: one_line(name, "sweets", LONGEST_MESSAGE).lower()),
    }
    values = {
        key: given.value(f"{KEY}.{key}", getattr(Reward, key), accepts)
        for key, accepts in checks.items()
    }
    if values["message"] is None and values["pin"] is None:
        raise given.error(KEY, 'needs a message, a pin or both, like message = "You win!".')
    return Reward(**values)


def _game(games: Collection[str], value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError('must be one name in quotes, like "lock". Give each game its own reward.')
    if value.strip().lower() not in games:
        raise ValueError(f"is no game of this board. {suggest(value, games)}")
    return value.strip().lower()


def _message(value: Any) -> str:
    return one_line(value, "Code 4711", LONGEST_MESSAGE, ", to fit the sign")
