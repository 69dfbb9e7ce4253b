import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace
from pettingzoo.test import api_test, seed_test

import spieltisch
from spieltisch.rl import environment
from spieltisch.salamanca.options import PUBLISHED

DOCS = Path(__file__).parents[2] / "docs" / "bots.md"
HOUSE_RULES = PUBLISHED.as_dict() | {"final_scoring": "full"}
OFF_THE_RAILS = {
    "off_the_rails": True,
    "pool_limit_in_emergency": True,
    "discount_first_private_only": True,
}
TABLES = [
    *(("salamanca", seats, options) for seats in range(2, 6) for options in ({}, HOUSE_RULES)),
    *(("18chesapeake", seats, options) for seats in range(2, 7) for options in ({}, OFF_THE_RAILS)),
]


@pytest.mark.filterwarnings("ignore:(Observation|.*should be gymnasium)")
@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_pettingzoos_own_tests(game, seats, options):
    api_test(spieltisch.env(game, seats, options=options), num_cycles=150 // seats)
    seed_test(lambda: spieltisch.env(game, seats, options=options), num_cycles=10)


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [("salamanca", 4, HOUSE_RULES), ("18chesapeake", 4, {}), ("18chesapeake", 3, OFF_THE_RAILS)],
)
def test_the_mask_is_the_legal_actions_all_through_a_game(game, seats, options):
    env, chance = spieltisch.env(game, seats, options=options), Random(1)
    env.reset(seed=7)
    match = spieltisch.new(game, env.agents, seed=7, options=options)
    while not match.is_over:
        assert env.agent_selection == f"player_{match.to_act}"
        observation = env.observe(env.agent_selection)
        assert env.observation_space(env.agent_selection).contains(observation)
        allowed = np.flatnonzero(observation["action_mask"])
        assert len(allowed) == len(match.legal_actions())
        number = chance.choice(allowed)
        env.step(number)
        action = env.unwrapped._match.actions[-1]
        open_fields = {"price", "opponent"}
        fixed = {k: v for k, v in env.actions[number].items() if k not in open_fields}
        assert fixed.items() <= action.as_dict().items()
        match.play(action)
    winners = [score == max(match.scores) for score in match.scores]
    assert list(env.rewards.values()) == [won / sum(winners) for won in winners]
    assert [info["score"] for info in env.infos.values()] == match.scores
    assert all(env.terminations.values())


def test_the_two_prices_of_a_bid():
    env = spieltisch.env("18chesapeake", 4)
    for price, dollars in (("lowest", 205), ("highest", 600)):
        env.reset(seed=1)
        env.step(env.actions.index({"type": "bid", "private": "CV", "price": price}))
        assert env.view("player_1").round.bids[0].price == dollars


def test_an_observation_holds_no_secret_of_another_seat():
    env = spieltisch.env("salamanca", 3)
    env.reset(seed=1)
    agents = ["player_0", "player_1"]
    before = [env.observe(agent)["observation"] for agent in agents]
    match = env.unwrapped._match
    own, left, right = match.state.hands
    secrets = {"hands": (own, right, left), "money": (0, 9, 4), "pile": match.state.pile[::-1]}
    match.steps[-1] = replace(match.steps[-1], state=replace(match.state, **secrets))
    after = [env.observe(agent)["observation"] for agent in agents]
    assert list(map(np.array_equal, before, after)) == [True, False]


def test_a_masked_action_is_refused_and_changes_nothing():
    env = spieltisch.env("salamanca", 2)
    env.reset(seed=1)
    view = env.view(env.agent_selection)
    for action in (len(env.actions) - 1, -1, 10**6, None, "5"):
        with pytest.raises(ValueError, match="does not allow"):
            env.step(action)
    assert env.view(env.agent_selection) == view
    assert not env.observe(f"player_{1 - view.seat}")["action_mask"].any()


def test_a_seed_decides_the_later_deals_too():
    def deals():
        env = spieltisch.env("salamanca", 2)
        for seed in (np.int64(3), None, None):
            env.reset(seed=seed)
            yield env.view("player_0").hand

    assert list(deals()) == list(deals())
    assert len(set(deals())) == 3


def test_a_game_that_does_not_end_is_truncated(monkeypatch):
    monkeypatch.setattr(environment, "MOST_ACTIONS", 20)
    env, bot = spieltisch.env("salamanca", 2), spieltisch.bot("random", seed=1)
    env.reset(seed=1)
    for _action in range(20):
        env.step(bot.choose(env.view(env.agent_selection)))
    assert env.last()[1:4] == (0, False, True)


@pytest.mark.parametrize(
    ("game", "actions", "numbers", "digest"),
    [("salamanca", 1758, 2787, "3062bec1c075"), ("18chesapeake", 5240, 4752, "ed78582d45ba")],
)
def test_the_spaces_stay_as_they_were_published(game, actions, numbers, digest):
    env = spieltisch.env(game, 3)
    assert env.action_space("player_0").n == actions
    assert env.observation_space("player_0")["observation"].shape == (numbers,)
    assert hashlib.sha256(json.dumps([env.actions, env.layout]).encode()).hexdigest()[:12] == digest
    assert all(f"`{name}`" in DOCS.read_text() for name in env.layout)


@pytest.mark.parametrize(
    ("game", "seats", "options"), [("go", 2, {}), ("salamanca", 6, {}), ("salamanca", 2, {"x": 1})]
)
def test_a_table_that_cannot_be_is_refused_at_once(game, seats, options):
    with pytest.raises(ValueError, match=r"no game|2 to 5|no option"):
        spieltisch.env(game, seats, options=options)


def test_the_extra_is_loaded_only_on_demand_and_named_when_missing():
    script = """
import sys, spieltisch
print(sorted({"pettingzoo", "gymnasium", "distributed", "django"} & sys.modules.keys()))
sys.modules["pettingzoo"] = None
spieltisch.env("salamanca", 2)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == "[]\n"
    assert result.stderr.endswith("needs PettingZoo: pip install 'spieltisch[rl]'\n")


def test_the_documented_loop_plays_a_game():
    example = re.findall(r"```python\n(.*?)```", DOCS.read_text(), re.S)[1]
    names = {}
    exec(example, names)
    assert names["env"].agents == []
    assert names["env"].view("player_0").to_act is None
