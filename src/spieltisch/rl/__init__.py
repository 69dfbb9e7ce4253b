"""The games as environments. Only this module may be imported without the extra `rl`."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import Any

from spieltisch.core.bots import Bot


def env(
    game: str,
    seats: int,
    *,
    options: Mapping[str, Any] | None = None,
    encoding: str = "plain",
    rewards: str = "win",
) -> Any:
    """A PettingZoo AEC environment for that many seats. docs/environments.md describes it.

    `encoding` is "plain" or "rich", and `rewards` is "win", "score" or "lead". Raises `ValueError`
    for any argument that names what does not exist.
    """
    _check_extra("env")
    from spieltisch.rl.environment import Environment, Ordered

    return Ordered(Environment(game, seats, options, encoding, rewards))


def gym_env(
    game: str,
    opponents: Sequence[str | Bot],
    *,
    seat: int | None = None,
    options: Mapping[str, Any] | None = None,
    encoding: str = "plain",
    rewards: str = "win",
    render_mode: str | None = None,
) -> Any:
    """A Gymnasium environment for one agent against these levels or bots, who follow it clockwise.

    Without a `seat`, each game draws one. The rest is as for `env`.
    """
    _check_extra("gym_env")
    from gymnasium.envs.registration import EnvSpec

    from spieltisch.rl.solo import Solo

    arguments: dict[str, Any] = {
        "game": game,
        "opponents": opponents,
        "seat": seat,
        "options": options,
        "encoding": encoding,
        "rewards": rewards,
        "render_mode": render_mode,
    }
    solo = Solo(**arguments)
    solo.spec = EnvSpec(f"spieltisch/{game.lower()}-v0", "spieltisch:gym_env", kwargs=arguments)
    return solo


def _check_extra(function: str) -> None:
    if find_spec("pettingzoo") is None:
        raise ImportError(f"spieltisch.{function} needs PettingZoo: pip install 'spieltisch[rl]'")
