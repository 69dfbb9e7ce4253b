"""Explaining a history with many hidden swaps in a fixed number of steps: a particle filter.

Where the copies of one value lie is a small Markov chain, and the chains are tied together only
by each hidden move carrying one card. Belief propagation over those ties weighs every place of
every value at every moment. Whole deals are then drawn for the end and traced back together, the
likelier ones multiplying, and any that reaches the start fits the whole history.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import prod
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState  # whose numbers, unlike a Generator's, no release changes
from numpy.typing import NDArray

ATTEMPTS = ((1, 32), (1, 48), (2, 128))
"""For each, the further sweeps of belief propagation and the particles."""
_NEVER = -1e6
"""The logarithm of no weight."""

Array = NDArray[Any]
Moves = Sequence[tuple[int, int, int | None]]
"""Each of one card: its source, its target, and its value unless that is hidden."""


class Explanation(NamedTuple):
    start: int
    """How many moves at the start it leaves out: 0, unless every attempt has failed."""
    holders: list[list[int]]
    """Each one's cards at that moment."""
    carried: list[int]
    """The value of each hidden move from there on."""


def explain(
    moves: Moves,
    deck: Sequence[int],
    sizes: Sequence[int],
    shown: Mapping[int, Sequence[int]],
    chance: Random,
) -> Explanation:
    """`sizes` has each holder's number of cards at the end, and `shown` some holders' cards."""
    chains = _Chains(moves, deck, sizes, shown)
    dice, attempts = RandomState(chance.getrandbits(32)), []
    for sweeps, particles in ATTEMPTS:
        for _ in range(sweeps):
            chains.sweep()
        attempts.append(chains.trace_back(chains.endings(particles, dice), dice))
        if attempts[-1].start == 0:
            break
    return min(attempts)


@cache
def _places(holders: int) -> Array:
    """How many of a value's copies each holder has. Place 0 stands for all that is impossible."""
    return np.array(
        [
            [held.count(holder) for holder in range(holders)]
            for copies in (0, 1, 2)
            for held in combinations_with_replacement(range(holders), copies)
        ]
    )


@cache
def _before(holders: int, source: int, target: int) -> Array:
    """By place, the place before one copy made that move."""
    places = _places(holders)
    numbers = {tuple(place): number for number, place in enumerate(places.tolist())}
    one = np.eye(holders, dtype=int)
    return np.array([numbers.get(tuple(p), 0) for p in (places + one[source] - one[target])])


def _log(weights: Array) -> Array:
    return np.where(weights > 0, np.log(weights + 1e-300), _NEVER)


class _Chains:
    """Weights are by value and place. Stretch n is the seen moves before hidden move n."""

    def __init__(
        self,
        moves: Moves,
        deck: Sequence[int],
        sizes: Sequence[int],
        shown: Mapping[int, Sequence[int]],
    ) -> None:
        copies, holders = Counter(deck), len(sizes)
        self.values, self.places = list(copies), _places(holders)
        self.rows = np.arange(len(copies))
        self.at_deal = 1.0 * (self.places.sum(1) == np.c_[list(copies.values())])

        self.at_end = self.at_deal * (self.places <= sizes).all(1)
        self.unseen = np.array(sizes)
        for holder, cards in shown.items():
            self.at_end *= self.places[:, holder] == np.c_[[cards.count(v) for v in copies]]
            self.unseen[holder] = 0
        self.pull = np.ones(holders)
        """Towards each holder, so that it ends with about its number of cards."""

        unmoved = np.tile(np.arange(len(self.places)), (len(copies), 1))
        self.starts, hidden, stretches = [0], [], [unmoved.copy()]
        for number, (source, target, value) in enumerate(moves, start=1):
            before = _before(holders, source, target)
            if value is None:
                self.starts.append(number)
                hidden.append(before)
                stretches.append(unmoved.copy())
            else:
                row = self.values.index(value)
                stretches[-1][row] = stretches[-1][row, before]
        self.offsets = self.rows * len(self.places)
        self.stretches = np.array(stretches) + self.offsets[:, None]
        """By place after it, the place before it, as an index into flattened weights."""
        self.hidden = np.array(hidden, int).reshape(-1, 1, len(self.places)) + self.offsets[:, None]
        """The same for each hidden move, if it carried that value."""
        self.odds = np.full((len(self.hidden), len(copies), 1), 0.2)
        """That the other values leave a hidden move to this one."""
        self._weigh_forwards()

    def _weigh_forwards(self) -> None:
        """How well the past explains each place after each stretch."""
        past = [self.at_deal.take(self.stretches[0])]
        for before, odds, stretch in zip(self.hidden, self.odds, self.stretches[1:], strict=True):
            past.append((past[-1] + odds * past[-1].take(before)).take(stretch))
        self.past = np.array(past)

    def sweep(self) -> None:
        """One round of belief propagation, from the end to the deal and back."""
        for _ in range(3):
            future = self.at_end * (self.pull**self.places).prod(1)
            belief = future * self.past[-1]
            held = (belief / belief.sum(1, keepdims=True)).sum(0) @ self.places
            self.pull *= np.where(self.unseen, self.unseen / (held + 1e-9), 1)
        for number in reversed(range(len(self.hidden))):
            before, past = self.hidden[number], self.past[number]
            future = self._carried_back(future, self.stretches[number + 1])
            moved = self._carried_back(future, before)
            staying, moving = (future * past).sum(1), (moved * past).sum(1)
            claims = moving / (staying + 1e-4 * moving)
            odds = np.sqrt(self.odds[number] / (claims.sum() - claims + 1e-4)[:, None])
            self.odds[number] = odds
            future += odds * moved
        self._weigh_forwards()

    def _carried_back(self, weights: Array, earlier: Array) -> Array:
        return np.bincount(earlier.ravel(), weights.ravel(), weights.size).reshape(weights.shape)

    def endings(self, particles: int, dice: RandomState) -> Array:
        """Each value's place, in deals that give every holder its number of cards.

        Those numbers are the digits of one sum. A carry would lose cards, so none can go unnoticed.
        """
        bases = (self.unseen + 1).tolist()
        digits = np.array([prod(bases[:n]) * (base > 1) for n, base in enumerate(bases)])
        codes, total = self.places @ digits, self.unseen @ digits
        weights = self.at_end * self.past[-1]
        weights /= weights.max(1, keepdims=True)
        ways = np.zeros((len(weights) + 1, total + 1 + codes.max()))  # below 0 lie zeros
        ways[0, 0] = 1
        for row, weight in enumerate(weights):
            for place in np.flatnonzero(weight):
                code = codes[place]
                ways[row + 1, code : total + 1] += weight[place] * ways[row, : total + 1 - code]
        left, chosen = np.full(particles, total), np.empty((particles, len(weights)), int)
        for row in reversed(self.rows):
            sums = (weights[row] * ways[row, left[:, None] - codes]).cumsum(1)
            chosen[:, row] = (sums > dice.rand(particles, 1) * sums[:, -1:]).argmax(1)
            left -= codes[chosen[:, row]]
        return chosen

    def trace_back(self, deals: Array, dice: RandomState) -> Explanation:
        """Before each hidden move, keep as many of the deals that can lead to these."""
        particles, count, width = len(deals), len(self.values), len(self.places)
        staying = self.past[:-1]
        moving = np.take_along_axis(staying, self.hidden % width, 2)
        # A deal is weighed by what the move makes of it, against what was expected of it.
        gain = _log(moving) - _log(staying)
        base = _log(staying) - _log(staying + self.odds * moving)
        gumbel = -np.log(-_log(dice.rand(len(self.hidden), particles * count)))
        number, picks = len(self.hidden), []
        deals = self.stretches[number].take(deals + self.offsets)
        while number:
            scores = gain[number - 1].take(deals) + base[number - 1].take(deals).sum(1)[:, None]
            keys = scores.ravel() + gumbel[number - 1, : scores.size]
            picked = np.argsort(-keys)[:particles]
            picked = picked[keys[picked] > _NEVER / 2]
            if not picked.size:
                break
            picks.append(picked)
            number -= 1
            parents, rows = np.divmod(picked, count)
            moved = self.hidden[number].take(deals.take(picked))
            deals = deals[parents]
            deals[np.arange(picked.size), rows] = moved
            deals = self.stretches[number].take(deals)
        particle, carried = 0, []
        for picked in reversed(picks):
            particle, row = divmod(picked[particle], count)
            carried.append(self.values[row])
        first = self.places[deals[0] % width]
        holders = [np.repeat(self.values, held).tolist() for held in first.T]
        return Explanation(self.starts[number], holders, carried)
