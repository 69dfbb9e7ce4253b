"""The weight of each term, by number of players. `tools/tune_salamanca.py` finds them."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from spieltisch.salamanca.bots.features import Fact, Terms

FILE = Path(__file__).with_name("weights.json")
FEWEST_SEATS = 2
_MOST_REMEMBERED = 10_000


def terms_of(fact: Fact) -> Terms:
    return fact[0](*fact[1:])


class Scales(dict[Fact, float]):
    """Looking up a fact gives its worth in doubloons."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = weights

    def __missing__(self, fact: Fact) -> float:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        worth, weights = 0.0, self._weights
        for name, amount in terms_of(fact).items():
            if amount:
                worth += weights.get(name, 0.0) * amount
        self[fact] = worth
        return worth


@cache
def tuned(seats: int) -> Scales:
    table = json.loads(FILE.read_bytes())
    return Scales({name: weights[seats - FEWEST_SEATS] for name, weights in table.items()})
