"""Which rewards a game earns, and how they are shown."""

import pytest

from tests.arcade.test_fair_play import FAULTS, finishes
from tests.support.files import game_file
from tests.support.rig import Rig, settings_with
from whackalight import START

TIERS = [
    {"game": "whack", "score": score, "message": f"Prize {score}", "group": "sweets"}
    for score in (2, 4, 3)
]


def prizes_for(points, rewards):
    with Rig({"rewards": [each | {"public": True} for each in rewards]}).running() as rig:
        rig.tap(START)
        rig.hit(points)
        rig.lose()
        return list(rig.scene.ending.rewards)


@pytest.mark.parametrize(("points", "won"), [(1, []), (2, [2]), (3, [3]), (5, [4])])
def test_a_group_gives_only_its_hardest_reward(points, won):
    assert prizes_for(points, TIERS) == [f"Prize {score}" for score in won]


def test_groups_and_rewards_with_none_stack():
    others = [{"message": "Sticker"}, {"message": "Badge", "group": "badges"}]
    anything = {"message": "Crumb", "group": " Sweets"}
    assert prizes_for(3, [anything, *TIERS, *others]) == ["Prize 3", "Sticker", "Badge"]
    assert prizes_for(1, [*TIERS, anything]) == ["Crumb"]


def test_a_tie_in_a_group_goes_to_the_first():
    assert prizes_for(2, [TIERS[0], {**TIERS[0], "message": "Late"}]) == ["Prize 2"]


def test_where_the_lowest_wins_the_lowest_is_hardest(command, tmp_path):
    (settings := tmp_path / "a.toml").write_text(
        "".join(
            f'[[rewards]]\nscore = {score}\nmessage = "{score}"\ngroup = "a"\n'
            for score in (9, 5, 0.1)
        )
    )
    (script := tmp_path / "a.script").write_text(
        "game lock\nset lock.zones [7]\nset lock.cell_ms [200]\n0 tap start\n0.9 tap 5"
    )
    assert finishes(command, script, settings)[0]["rewards"] == ["5"]


def test_a_reward_that_names_duel_goes_to_its_winner(command, tmp_path):
    (end,) = finishes(command, FAULTS / "duel.script", "duel.toml")
    assert (bool(end["winner"]), end["rewards"]) == (True, ["Winner gets a sweet"])
    (for_any_game := tmp_path / "a.toml").write_text('[[rewards]]\nmessage = "A sweet"')
    assert finishes(command, FAULTS / "duel.script", for_any_game)[0]["rewards"] == []


def test_a_duel_that_nobody_wins_earns_nothing():
    with Rig(
        {"rewards": [{"game": "duel", "pin": 7, "active_low": False}]}, "duel"
    ).running() as rig:
        rig.tap(START, 1)
        rig.until(lambda: rig.phase == "Ready")
        assert not rig.board.rewards[7]


@pytest.mark.parametrize(("ending", "is_on"), [("winner='The computer'", False), ("3", True)])
def test_a_game_of_ones_own_needs_a_score_but_no_table(tmp_path, ending, is_on):
    body = f"scoring = Scoring(ranked=False)\n  def press(self, button): self.finish({ending})"
    with Rig(
        {"rewards": [{"game": "mine", "pin": 7, "active_low": False}]}, game_file(tmp_path, body)
    ).running() as rig:
        rig.tap(START, 1)
        assert (rig.phase, rig.board.rewards[7]) == ("Over", is_on)


@pytest.mark.parametrize(
    ("settings", "reward", "reason"),
    [
        ({}, {"game": "duel", "score": 5}, "duel has a winner and no score"),
        ({"arcade.games": ["whack"]}, {"game": "rush"}, "rush is not among this board's games"),
        ({"arcade.games": ["duel"]}, {}, "none of these games has a score table"),
        ({}, {"game": "lock", "score": 0}, "nobody can do better than 0.81 s in lock"),
        ({}, {"game": "sjoelen", "score": 200}, "nobody can do better than 160 in sjoelen"),
        ({}, {**TIERS[0], "group": "twins"}, "another reward of the group twins"),
        ({}, {"game": "duel"}, None),
        ({}, {"game": "sjoelen", "score": 156}, None),
        ({}, {"score": 2, "group": "twins"}, None),
    ],
)
def test_a_reward_that_can_never_be_earned_gets_a_warning(caplog, settings, reward, reason):
    first = {**TIERS[0], "group": "twins"}
    settings_with({**settings, "rewards": [first, {"message": "Hi", **reward}]})
    warnings = [line for line in caplog.messages if line.startswith("Reward 2 can never")]
    assert [reason in line for line in warnings] == ([True] if reason else [])
