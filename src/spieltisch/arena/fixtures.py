"""Which games are played: every deal once from each seat."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from spieltisch.core.match import Match

MOST_ACTIONS = 10_000
"""Ten times a long game of 18Chesapeake, and few enough for the saved game to open."""
PATIENCE = 120.0


class Fixture(NamedTuple):
    """All that decides one game, so that it turns out the same wherever it is played."""

    game: str
    bots: tuple[str, ...]
    """As they were entered, which is also the order of all that is reported."""
    options: Mapping[str, Any]
    seed: int
    number: int
    most_actions: int = MOST_ACTIONS
    patience: float = PATIENCE
    """The seconds that one decision may take."""
    keep_record: bool = False
    observe: Callable[[Match], dict[str, float]] | None = None
    """Takes further figures from the finished game."""

    def entrant(self, seat: int) -> int:
        """Which of `bots` sits there."""
        return (seat - self.number) % len(self.bots)

    def seat(self, entrant: int) -> int:
        return (entrant + self.number) % len(self.bots)

    @property
    def deal_seed(self) -> int:
        return _seed(self.seed, "deal", self.number // len(self.bots))

    def bot_seed(self, seat: int | None) -> int:
        """None gives the seed of the `random` module, which all seats share."""
        return _seed(self.seed, "bot", self.number, seat)


def schedule(
    game: str, bots: Sequence[str], games: int, seed: int, options: Mapping[str, Any], **more: Any
) -> list[Fixture]:
    return [Fixture(game, tuple(bots), options, seed, number, **more) for number in range(games)]


def _seed(*parts: object) -> int:
    # Neighbouring seeds share no deal, as they would if the deal's number were added.
    return Random(repr(parts)).getrandbits(63)
