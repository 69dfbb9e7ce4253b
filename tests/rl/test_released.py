"""People have trained on these encodings, so no digest here may ever change.

Those of the plain encoding were taken with release 0.1.
"""

import hashlib
import json
import re
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest

import spieltisch
from tests.chesapeake.recorded import GAMES
from tests.rl.tables import HOUSE_RULES, OFF_THE_RAILS

DOCS = Path(__file__).parents[2] / "docs" / "environments.md"
STEPS = {"salamanca": 300, "18chesapeake": 200}
RANDOM_PLAY = [
    ("salamanca", 2, {}, "2de4860940ce"),
    ("salamanca", 2, HOUSE_RULES, "11e17b20cef3"),
    ("salamanca", 3, {}, "54e96d8172b1"),
    ("salamanca", 3, HOUSE_RULES, "22477ad37b37"),
    ("salamanca", 4, {}, "1d43f81851f0"),
    ("salamanca", 4, HOUSE_RULES, "ab7622f3534b"),
    ("salamanca", 5, {}, "3207b380155a"),
    ("salamanca", 5, HOUSE_RULES, "7e7fda9a4a4f"),
    ("18chesapeake", 2, {}, "d7f35dd72a85"),
    ("18chesapeake", 2, OFF_THE_RAILS, "acc9262749dd"),
    ("18chesapeake", 3, {}, "e4e0ec74ad96"),
    ("18chesapeake", 3, OFF_THE_RAILS, "760de3e9707a"),
    ("18chesapeake", 4, {}, "16f146da9d4f"),
    ("18chesapeake", 4, OFF_THE_RAILS, "f66d2d81f5d6"),
    ("18chesapeake", 5, {}, "da7984e0ad8a"),
    ("18chesapeake", 5, OFF_THE_RAILS, "ca7107257fa0"),
    ("18chesapeake", 6, {}, "4abec55e19a0"),
    ("18chesapeake", 6, OFF_THE_RAILS, "df74c0310bd2"),
]
RECORDED = {
    "ches-2p-19": "decddecad82e",
    "ches-4p-52": "2530f1388b81",
    "otr-2p-114": "e1592673e05c",
    "otr-3p-42": "8eedfa68f06e",
    "otr-3p-6": "259c19bfd114",
}


def digest_of(observations):
    digest = hashlib.sha256()
    for seen in observations:
        for part in (seen["observation"], seen["action_mask"]):
            digest.update(part.dtype.str.encode() + part.tobytes())
    return digest.hexdigest()[:12]


def random_play(game, seats, options, encoding):
    """The mover's observation at each step, another's at every fifth, and all at a game's end."""
    env, chance = spieltisch.env(game, seats, options=options, encoding=encoding), Random(seats)
    env.reset(seed=seats)
    for step in range(STEPS[game]):
        seen, _reward, terminated, _truncated, _info = env.last()
        yield seen
        if terminated:
            yield from map(env.observe, env.agents)
            env.reset()
            continue
        if step % 5 == 0:
            yield env.observe(chance.choice(env.agents))
        env.step(chance.choice(np.flatnonzero(seen["action_mask"])))


@cache
def recorded_views(name):
    """The mover's and the last seat's, at every seventh action back from the end."""
    match = spieltisch.load(GAMES / f"{name}.json.gz")
    moments = map(match.at, range(len(match.actions), -1, -7))
    return [m.view(seat) for m in moments for seat in (m.to_act or 0, len(m.players) - 1)]


@pytest.mark.parametrize(("game", "seats", "options", "digest"), RANDOM_PLAY)
def test_plain_random_games(game, seats, options, digest):
    assert digest_of(random_play(game, seats, options, "plain")) == digest


@pytest.mark.parametrize(("name", "digest"), RECORDED.items())
def test_plain_recorded_games(name, digest):
    assert digest_of(map(spieltisch.env("18chesapeake", 2).encode, recorded_views(name))) == digest


@pytest.mark.parametrize(
    ("game", "seats", "options", "digest"),
    [
        ("salamanca", 2, HOUSE_RULES, "f0e739f3471b"),
        ("salamanca", 5, {}, "9b4ac8083d7d"),
        ("18chesapeake", 6, {}, "b078b40a9de0"),
    ],
)
def test_rich_random_games(game, seats, options, digest):
    assert digest_of(random_play(game, seats, options, "rich")) == digest


@pytest.mark.parametrize(
    ("name", "digest"), [("ches-4p-52", "167baad79699"), ("otr-2p-114", "30bb460af606")]
)
def test_rich_recorded_games(name, digest):
    env = spieltisch.env("18chesapeake", 2, encoding="rich")
    assert digest_of(map(env.encode, recorded_views(name))) == digest


@pytest.mark.parametrize(
    ("game", "encoding", "actions", "numbers", "digest"),
    [
        ("salamanca", "plain", 1758, 2787, "3062bec1c075"),
        ("18chesapeake", "plain", 5240, 4752, "ed78582d45ba"),
        ("salamanca", "rich", 1758, 3943, "0cfd192e8521"),
        ("18chesapeake", "rich", 6614, 5062, "47033d5d0b3c"),
    ],
)
def test_the_spaces(game, encoding, actions, numbers, digest):
    env, docs = spieltisch.env(game, 3, encoding=encoding), DOCS.read_text()
    assert env.action_space("player_0").n == actions
    assert env.observation_space("player_0")["observation"].shape == (numbers,)
    assert hashlib.sha256(json.dumps([env.actions, env.layout]).encode()).hexdigest()[:12] == digest
    assert f"{actions:,}" in docs and f"{numbers:,}" in docs
    for name, shape in env.layout.items():
        row = f"`{name}`(, `\\w+`)* \\| {' × '.join(map(str, shape))} \\|"
        assert re.search(row, docs), name
