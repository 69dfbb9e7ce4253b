"""What the net should have said of each position: temporal differences, TD(λ)."""

from collections.abc import Sequence

import numpy as np

from spieltisch.core.training import Arrays
from spieltisch.salamanca.judge.features import inputs
from spieltisch.salamanca.judge.network import BATCH, earnings

TRACE = 0.7
"""λ, for a step of one card or one turn. What all seats earn alike is taken as it came."""


class Games:
    """All those with one number of seats, end to end, and dealt into batches."""

    def __init__(self, games: Sequence[Arrays], chance: np.random.Generator) -> None:
        rows, self.paid, self.slipped = (
            np.concatenate([game[name] for game in games]) for name in ("rows", "paid", "slipped")
        )
        self.to_go = np.concatenate([np.arange(len(game["rows"]))[::-1] for game in games])
        totals = [game["paid"].sum(1) for game in games]
        self.money = np.concatenate([total.cumsum(0) - total for total in totals])
        won = [np.tile(total.sum(0) == total.sum(0).max(), (len(total), 1)) for total in totals]
        self.won = np.concatenate(won).astype(np.float32)
        self.won /= self.won.sum(1, keepdims=True)
        batches = np.array_split(chance.permutation(len(rows)), len(rows) // BATCH + 1)
        self.batches = [(which, inputs(rows[which], self.paid.shape[2])) for which in batches]
        self.targets = np.zeros_like(self.paid)

    def aim(self, weights: Arrays) -> None:
        """Targets are what the net expects, corrected by its later surprises. A slip is none."""
        values = np.empty_like(self.paid)
        for which, x in self.batches:
            values[which] = earnings(weights, x).transpose(2, 0, 1)
        following = np.roll(values, -1, 0) * (self.to_go > 0)[:, None, None]
        surprises = self.paid + following - values
        common = surprises.mean(2, keepdims=True)
        surprises = (surprises - common) * ~self.slipped[:, None, None]
        for to_go in range(1, self.to_go.max() + 1):
            at = np.flatnonzero(self.to_go == to_go)
            surprises[at] += TRACE * surprises[at + 1]
            common[at] += common[at + 1]
        self.targets = values + surprises + common
