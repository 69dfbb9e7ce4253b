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
from tests.rl.tables import HOUSE_RULES, OFF_THE_RAILS, allowed

DOCS = Path(__file__).parents[2] / "docs" / "environments.md"


@pytest.mark.filterwarnings("ignore:(Observation|.*should be gymnasium|reset ignores)")
@pytest.mark.parametrize(
    ("game", "seats", "more"),
    [
        ("salamanca", 2, {"options": HOUSE_RULES}),
        ("salamanca", 5, {}),
        ("salamanca", 3, {"encoding": "rich", "rewards": "lead"}),
        ("18chesapeake", 2, {}),
        ("18chesapeake", 6, {"options": OFF_THE_RAILS}),
        ("18chesapeake", 3, {"encoding": "rich", "rewards": "score"}),
    ],
)
def test_pettingzoos_own_tests(game, seats, more):
    api_test(spieltisch.env(game, seats, **more), num_cycles=300 // seats)
    seed_test(lambda: spieltisch.env(game, seats, **more), num_cycles=10)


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
        assert len(allowed(observation)) == len(match.legal_actions())
        number = chance.choice(allowed(observation))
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


@pytest.mark.parametrize("game", ["salamanca", "18chesapeake"])
@pytest.mark.parametrize("rewards", ["score", "lead"])
def test_rewards_by_score_add_up_to_its_change(game, rewards):
    env, chance = spieltisch.env(game, 3, rewards=rewards), Random(1)
    env.reset(seed=1)
    paid, scores = dict.fromkeys(env.agents, 0), {}
    for agent in env.agent_iter():
        observation, reward, terminated, _truncated, info = env.last()
        paid[agent], scores[agent] = paid[agent] + reward, info.get("score")
        env.step(None if terminated else chance.choice(allowed(observation)))
    start = spieltisch.new(game, list("ABC")).scores[0]
    for agent, score in scores.items():
        others = (sum(scores.values()) - score) / 2
        assert paid[agent] == pytest.approx(score - (start if rewards == "score" else others))


@pytest.mark.parametrize("encoding", ["plain", "rich"])
def test_an_observation_holds_no_secret_of_another_seat(encoding):
    env = spieltisch.env("salamanca", 3, encoding=encoding)
    env.reset(seed=1)
    agents = ["player_0", "player_1"]
    before = [env.observe(agent)["observation"] for agent in agents]
    match = env.unwrapped._match
    own, left, right = match.state.hands
    secrets = {"hands": (own, right, left), "money": (0, 9, 4), "pile": match.state.pile[::-1]}
    match.steps[-1] = replace(match.steps[-1], state=replace(match.state, **secrets))
    env.reset(options={"match": match})
    after = [env.observe(agent)["observation"] for agent in agents]
    assert list(map(np.array_equal, before, after)) == [True, False]


def test_an_observation_stays_within_its_space():
    env, view = (
        spieltisch.env("18chesapeake", 2),
        spieltisch.new("18chesapeake", ["A", "B"]).view(0),
    )
    for more, extreme in (({"cash": (101_000, 0)}, 100), ({"bank": -101_000}, -100)):
        seen = env.encode(replace(view, **more))
        assert extreme in seen["observation"]
        assert env.observation_space("player_0").contains(seen)


def test_a_masked_action_is_refused_and_changes_nothing():
    env = spieltisch.env("salamanca", 2)
    env.reset(seed=1)
    view = env.view(env.agent_selection)
    for action in (len(env.actions) - 1, -1, 10**6, None, "5", 1.0, [1, 2], {"type": "end_game"}):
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
    assert not any(allowed(env.observe(agent)) for agent in env.agents)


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


def test_the_documented_examples_run():
    loop, *others = re.findall(r"```python\n(.*?)```", DOCS.read_text(), re.S)
    names = {}
    exec(loop, names)
    assert names["env"].agents == []
    assert names["env"].view("player_0").to_act is None
    exec("\n".join(others), names)
    assert names["info"]["score"] > 0
