"""One agent against bots."""

from functools import partial
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import spieltisch
from spieltisch.rl import solo
from tests.rl.tables import played_on


class Watched:
    """Answers in JSON, as a bot may."""

    def __init__(self):
        self.seats = set()

    def choose(self, view):
        self.seats.add(view.seat)
        return view.legal_actions[0].as_dict()


def episode(env, **start):
    (_seen, info), chance, rewards, over = env.reset(**start), Random(1), [], False
    while not over:
        assert np.array_equal(env.action_masks(), info["action_mask"])
        number = chance.choice(np.flatnonzero(info["action_mask"]))
        seen, reward, over, _truncated, info = env.step(number)
        rewards.append(reward)
    assert np.array_equal(seen, env.encode(env.view())["observation"])
    return rewards, info["score"], env.view()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("game", "opponents", "more"),
    [
        ("salamanca", ["random", "easy"], {"encoding": "rich", "rewards": "lead"}),
        ("18chesapeake", ["random"], {"render_mode": "ansi"}),
    ],
)
def test_gymnasiums_checker(game, opponents, more):
    check_env(spieltisch.gym_env(game, opponents, **more))


@pytest.mark.parametrize("rewards", ["win", "score", "lead"])
def test_the_rewards_add_up_with_those_earned_in_others_turns(rewards):
    env = spieltisch.gym_env("salamanca", ["random", "random"], rewards=rewards)
    paid, score, view = episode(env, seed=3)
    assert score == view.scores[view.seat] == max(view.scores)
    expected = {"win": 1, "score": score, "lead": score - (sum(view.scores) - score) / 2}
    assert sum(paid) == pytest.approx(expected[rewards])


def test_a_seed_decides_the_deal_the_seat_and_the_bots():
    env = spieltisch.gym_env("salamanca", ["random", "random"])
    assert episode(env, seed=1) == episode(env, seed=1) != episode(env)
    seats = set()
    for seed in range(12):
        env.reset(seed=seed)
        view = env.view()
        assert view.hand == spieltisch.new("salamanca", list("ABC"), seed=seed).view(view.seat).hand
        seats.add(view.seat)
    assert seats == {0, 1, 2}


def test_own_bots_follow_the_agent_clockwise():
    bots = [Watched(), Watched()]
    episode(spieltisch.gym_env("salamanca", bots, seat=1), seed=1)
    assert [bot.seats for bot in bots] == [{2}, {0}]


def test_from_a_match_the_agent_has_the_decision():
    env = spieltisch.gym_env("salamanca", ["random", "random"])
    for actions in (40, 41, 43):
        match = played_on(spieltisch.new("salamanca", list("ABC"), seed=1), actions)
        env.reset(seed=1, options={"match": match})
        assert env.view() == match.view(match.to_act)
    with pytest.raises(ValueError, match="ends before the agent has a decision"):
        env.reset(options={"match": played_on(match, 1000)})
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_masked_number_changes_nothing_but_cannot_go_on_for_ever(monkeypatch):
    monkeypatch.setattr(solo, "MOST_ACTIONS", 2)
    env = spieltisch.gym_env("salamanca", ["random"])
    env.reset(seed=1)
    before, masked = env.view(), len(env.actions) - 1
    for action in (masked + 1, -1, None, 1.0):
        with pytest.raises(ValueError, match="An action is 0 to 1757"):
            env.step(action)
    steps = [env.step(masked)[1:] for _step in range(2)]
    assert [(*rest, info["illegal"]) for *rest, info in steps] == [
        (0, False, False, True),
        (0, False, True, True),
    ]
    assert env.view() == before


def test_it_runs_in_vector_environments_past_the_end_of_a_game():
    def run(envs):
        (_seen, info), scores = envs.reset(seed=1), []
        for _step in range(130):
            _seen, _rewards, over, _truncated, info = envs.step(info["action_mask"].argmax(1))
            scores += [info["score"][n] for n in np.flatnonzero(over)]
        envs.close()
        return scores, info["action_mask"].tolist()

    make = partial(spieltisch.gym_env, "salamanca", ["random"])
    here = run(gymnasium.make_vec(make().spec, 2, vectorization_mode="sync"))
    assert len(here[0]) == 2
    assert run(gymnasium.vector.AsyncVectorEnv([make] * 2, context="spawn")) == here


@pytest.mark.parametrize(
    ("opponents", "more", "message"),
    [
        ("easy", {}, "must be a list"),
        (2, {}, "must be a list"),
        ([], {}, "2 to 5 players, not 1"),
        (["master"], {}, "has no bot 'master'"),
        ([Watched], {}, "a level or an object with choose"),
        (["easy"], {"seat": 2}, "can be 0 to 1, not 2"),
        (["easy"], {"render_mode": "human"}, "can be 'ansi'"),
        (["easy"], {"encoding": "full"}, "can be 'plain' or 'rich', not 'full'"),
        (["easy"], {"rewards": True}, "can be 'win' or 'score' or 'lead', not True"),
    ],
)
def test_bad_arguments_are_refused_at_once(opponents, more, message):
    with pytest.raises(ValueError, match=message):
        spieltisch.gym_env("salamanca", opponents, **more)
