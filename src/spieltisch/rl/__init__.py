"""The games as PettingZoo environments. Only this module may be imported without the extra `rl`."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any


def env(game: str, seats: int, *, options: Mapping[str, Any] | None = None) -> Any:
    """A PettingZoo AEC environment for that many seats. docs/bots.md describes its spaces.

    Raises `ValueError` for a game, a number of seats or options that do not exist.
    """
    if find_spec("pettingzoo") is None:
        raise ImportError("spieltisch.env needs PettingZoo: pip install 'spieltisch[rl]'")
    from pettingzoo.utils import OrderEnforcingWrapper

    from spieltisch.rl.environment import Environment

    return OrderEnforcingWrapper(Environment(game, seats, options))
