"""Joining search and learning: `reset` from a match, `encode`, `number`, `action` and `copy`."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

import spieltisch
from spieltisch.chesapeake.actions import LayTile, Run
from tests.chesapeake.recorded import GAMES
from tests.rl.tables import HOUSE_RULES, allowed, parts, played_on, same


@pytest.fixture
def match():
    return played_on(spieltisch.new("salamanca", list("ABC"), seed=1, options=HOUSE_RULES), 160)


def to_the_end(env):
    """The scores, the rewards, and then the next deal."""
    chance, seen = Random(1), []
    for _agent in env.agent_iter():
        observation, reward, terminated, _truncated, info = env.last()
        seen.append((reward, info))
        env.step(None if terminated else chance.choice(allowed(observation)))
    env.reset()
    return seen, env.view("player_0")


def test_a_reset_starts_from_a_copy_of_a_match_and_only_once(match):
    env, before = spieltisch.env("salamanca", 3), match.view(match.to_act)
    env.reset(seed=5, options={"match": match})
    assert env.view(env.agent_selection) == before
    _seen, next_deal = to_the_end(env)
    assert match.view(match.to_act) == before
    assert (next_deal.round, next_deal.options.start_tiles) == (1, False)


def test_a_reset_takes_a_sampled_match_and_a_finished_one(match):
    env, view = spieltisch.env("salamanca", 3, encoding="rich"), match.view(match.to_act)
    for seed in range(3):
        env.reset(options={"match": view.sample(seed)})
        assert same(env.last()[0], env.encode(view))
    env.reset(options={"match": played_on(match, 1000)})
    assert all(env.terminations.values())
    assert [info["score"] for info in env.infos.values()] == match.scores


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"match": spieltisch.new("salamanca", list("AB"))}, "the match Salamanca for 2"),
        ({"match": spieltisch.new("18chesapeake", list("ABC"))}, "the match 18Chesapeake for 3"),
        ({"match": "game.json"}, "must be a Match"),
        (spieltisch.new("salamanca", list("ABC")), "must be a dict"),
    ],
)
def test_a_match_that_does_not_fit_is_refused_and_changes_nothing(options, message):
    env = spieltisch.env("salamanca", 3)
    env.reset(seed=1)
    before = env.view("player_0")
    with pytest.raises(ValueError, match=message):
        env.reset(seed=2, options=options)
    assert env.view("player_0") == before


def test_a_mistyped_option_of_reset_is_named(match):
    with pytest.warns(UserWarning, match="ignores the option 'macth'"):
        spieltisch.env("salamanca", 3).reset(options={"macth": match})


@pytest.mark.parametrize("encoding", ["plain", "rich"])
def test_encode_takes_any_view_of_the_game_with_no_reset(match, encoding):
    env, other = (spieltisch.env("salamanca", seats, encoding=encoding) for seats in (3, 5))
    env.reset(options={"match": match})
    for seat, agent in enumerate(env.agents):
        assert same(other.encode(pickle.loads(pickle.dumps(match.view(seat)))), env.observe(agent))
    spectator, first = parts(other, match.view(None)), parts(other, match.view(0))
    assert {n for n in first if (first[n] != spectator[n]).any()} == {"hand", "money"}
    assert not spectator["hand"].any() and not spectator["money"].any()
    for wrong in (match, None, spieltisch.new("18chesapeake", list("AB")).view(0)):
        with pytest.raises(ValueError, match="needs a view of salamanca"):
            env.encode(wrong)


def test_threads_can_encode_with_one_environment(match):
    env, views = spieltisch.env("salamanca", 3), [match.at(n).view(n % 3) for n in range(90)]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(env.encode, views * 10))
    assert all(map(same, together, [*map(env.encode, views)] * 10))


@pytest.mark.parametrize(
    ("game", "encoding", "actions"),
    [("salamanca", "plain", 60), ("18chesapeake", "plain", 250), ("18chesapeake", "rich", 250)],
)
def test_number_and_action_undo_each_other_and_are_legal(game, encoding, actions):
    env = spieltisch.env(game, 4, encoding=encoding)
    match, kinds = spieltisch.new(game, list("ABCD"), seed=2), set()
    for played in range(1, actions):
        view = played_on(match, played, seed=played).view(match.to_act)
        numbers = allowed(env.encode(view))
        chosen = [env.action(number, view) for number in numbers]
        assert [env.number(action, view) for action in chosen] == numbers
        assert env.number(chosen[-1].as_dict(), view) == numbers[-1]
        assert set(chosen) >= set(view.legal_actions)
        for action in set(chosen) - set(view.legal_actions):
            match.copy().play(action)
        kinds |= {env.actions[number]["type"] for number in numbers}
    assert kinds >= {"swap", "sell"} or kinds >= {"bid", "run", "buy_train", "lay_tile"}


def test_an_action_that_no_number_plays_has_none():
    env, match = spieltisch.env("18chesapeake", 4), spieltisch.new("18chesapeake", list("ABCD"))
    view, bid = match.view(0), {"type": "bid", "private": "CV", "price": 205}
    assert env.actions[env.number(bid, view)]["price"] == "lowest"
    assert env.number(bid, match.view(1)) is None
    for form in (bid | {"price": 300}, {"type": "end_game"}, {"type": "run", "routes": []}):
        assert env.number(form, view) is None
    with pytest.raises(spieltisch.IllegalAction):
        env.number({"type": "bid"}, view)
    with pytest.raises(ValueError, match="mask of player_1 does not allow action 0"):
        env.action(0, match.view(1))


def test_the_same_run_or_tile_in_other_words_has_the_number():
    env, match = spieltisch.env("18chesapeake", 4), spieltisch.load(GAMES / "ches-4p-52.json.gz")

    def first_view(kind, wanted):
        played = next(n for n, a in enumerate(match.actions) if isinstance(a, kind) and wanted(a))
        return match.at(played).view(match.steps[played + 1].seat), match.actions[played]

    view, _run = first_view(Run, lambda run: len(run.routes) > 1)
    best = view.legal_actions[0]
    assert env.actions[env.number(Run(best.routes[::-1]), view)] == {"type": "run"}
    assert env.number(Run(best.routes[:1]), view) is None
    view, straight = first_view(LayTile, lambda lay: lay.tile == "9")
    turned = replace(straight, rotation=(straight.rotation + 3) % 6)
    assert env.number(turned, view) == env.number(straight, view) is not None


@pytest.mark.parametrize("copied", [lambda env: env.copy(), copy.deepcopy])
def test_a_copy_plays_on_as_the_original_would_and_leaves_it_alone(match, copied):
    env = spieltisch.env("salamanca", 3, rewards="lead")
    env.reset(seed=1, options={"match": match})
    env.action_space("player_0").seed(1)
    twin, before = copied(env), env.last()[0]
    twin.action_space("player_0").sample()
    ending = to_the_end(copied(twin))
    assert to_the_end(twin) == ending
    assert same(env.last()[0], before)
    drawn = env.action_space("player_0").sample()
    env.action_space("player_0").seed(1)
    assert env.action_space("player_0").sample() == drawn
    assert to_the_end(env) == ending


def test_an_environment_pickles_and_even_its_copy_needs_a_reset(match):
    env = spieltisch.env("salamanca", 3, encoding="rich")
    with pytest.raises(AttributeError, match="before reset"):
        env.copy().last()
    env.reset(options={"match": match})
    assert same(pickle.loads(pickle.dumps(env)).last()[0], env.last()[0])


def test_what_a_user_does_to_an_observation_or_a_view_changes_no_later_one(match):
    env = spieltisch.env("salamanca", 3)
    env.reset(options={"match": match})
    first = env.last()[0]
    kept = {key: np.copy(part) for key, part in first.items()}
    first["observation"][:] = first["action_mask"][:] = 0
    env.view(env.agent_selection).board.clear()
    assert same(env.last()[0], kept)
    assert same(env.encode(match.view(match.to_act)), kept)
