"""The speed of the PettingZoo environment, in CPU time, beside python-chess on the same machine."""

import random
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np

import spieltisch
from benchmarks.engine import GAMES, Row, chess_playouts, milliseconds_each, rate
from spieltisch.catalog import find_game
from spieltisch.core.values import EndGame

ENCODINGS = ("plain", "rich")
MOST_STEPS = 1000
"""Of a random game, whose auction may never end."""


def random_steps(envs: list) -> int:
    chance, steps = random.Random(1), 0
    for seed in range(20):
        env = envs[seed % len(envs)]
        env.reset(seed=seed)
        for _agent in env.agent_iter(MOST_STEPS):
            seen, _reward, terminated, _truncated, _info = env.last()
            if terminated:
                break
            env.step(chance.choice(np.flatnonzero(seen["action_mask"])))
            steps += 1
    return steps


def recorded_steps(envs: list, games: list[tuple[Path, list]]) -> int:
    steps = 0
    for path, actions in games:
        match = spieltisch.load(path, until=0)
        env = envs[len(match.players) - 2]
        env.reset(options={"match": match})
        for action in actions:
            if not isinstance(action, EndGame):
                env.last()
                env.step(action)
                steps += 1
    return steps


def stepping(game: str, share: float, recorded: Iterable[Path] = ()) -> Row:
    """The yardstick is taken again beside each game, since a machine's speed drifts."""
    rules = find_game(game)
    plain, rich = ([spieltisch.env(game, n, encoding=e) for n in rules.seats] for e in ENCODINGS)
    yardstick, steps = rate(chess_playouts), rate(partial(random_steps, plain))
    measured = f"{steps:,.0f} steps/s, {steps / yardstick:.2f} times"
    measured += f"; rich: {rate(partial(random_steps, rich)):,.0f}/s"
    if games := [(path, spieltisch.load(path).actions) for path in recorded]:
        measured += f"; real games: {rate(partial(recorded_steps, plain, games)):,.0f}/s"
    baseline, met = f"python-chess: {yardstick:,.0f} plies/s", steps >= share * yardstick
    return f"{rules.title}, the environment", baseline, f"{share} times", measured, met


def copying(paths: Iterable[Path]) -> Row:
    longest = max(map(spieltisch.load, paths), key=lambda match: len(match.steps))
    env = spieltisch.env("18chesapeake", len(longest.players))
    env.reset(options={"match": longest})
    each = milliseconds_each(type(env).copy, [env] * 2000)
    return "`env.copy`, late in a game", "", "0.1 ms", f"{each:.3f} ms", each <= 0.1


def rows() -> list[Row]:
    real = sorted(GAMES.glob("real/*.json"))
    return [stepping("salamanca", 0.3), stepping("18chesapeake", 0.15, real), copying(real)]
