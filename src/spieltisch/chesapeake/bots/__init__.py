"""18Chesapeake's levels from `easy` to `hard`. docs/chesapeake-bots.md says how they think."""

from collections.abc import Callable

from spieltisch.chesapeake.bots.base import Player
from spieltisch.chesapeake.bots.easy import Easy
from spieltisch.chesapeake.bots.hard import Hard
from spieltisch.chesapeake.bots.normal import Normal

__all__ = ["BOTS", "Easy", "Hard", "Normal"]

BOTS: dict[str, Callable[[int | None], Player]] = {"easy": Easy, "normal": Normal, "hard": Hard}
