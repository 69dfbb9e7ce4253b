"""Places from scores."""

from collections.abc import Sequence
from typing import NamedTuple


class Standing(NamedTuple):
    place: int
    seat: int
    score: int


def standings(scores: Sequence[int]) -> list[Standing]:
    """Best first. Equal scores share a place (S42, C85)."""
    return sorted(
        Standing(1 + sum(other > score for other in scores), seat, score)
        for seat, score in enumerate(scores)
    )
