"""Ratings on Elo's scale, as the Plackett-Luce model that fits all games best.

The club's ratings (openskill) follow players game by game. Bots do not change, so here every game
weighs the same whenever it was played, and the intervals shrink as a sample's should.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations
from math import log
from typing import NamedTuple

import numpy as np

from spieltisch.arena.summary import Z

POINTS = 400 / log(10)
"""For a unit of log-odds: 400 points more finish ahead in ten games of eleven."""

Ranking = tuple[tuple[int, ...], ...]
"""A game's bots from the first place to the last, with those that tie in one group."""


class Rating(NamedTuple):
    points: float
    interval: tuple[float, float]


def rate(bots: int, rankings: Iterable[Ranking]) -> list[Rating]:
    """Their mean is 0. Each bot also gets one drawn game, so that none can come out infinite."""
    picks = _Picks(bots)
    for ranking, count in Counter(rankings).items():
        picks.add(ranking, count)
    for pair in combinations(range(bots), 2):
        picks.add((pair,), 1 / (bots - 1))
    strengths, covariance = _fit(picks)
    reaches = Z * np.sqrt(np.diag(covariance))
    return [
        Rating(float(points), (float(points - reach), float(points + reach)))
        for points, reach in zip(POINTS * strengths, POINTS * reaches, strict=True)
    ]


class _Picks:
    """The model sees a ranking as picking the best, then the best of the rest, and so on."""

    def __init__(self, bots: int) -> None:
        self.won = np.zeros(bots)
        self.fields: dict[tuple[int, ...], float] = defaultdict(float)
        """How often one was picked from among these."""

    def add(self, ranking: Ranking, weight: float) -> None:
        """Those that tie come in each order equally often."""
        field = tuple(sorted(bot for group in ranking for bot in group))
        if len(field) < 2:
            return
        self.fields[field] += weight
        first, rest = ranking[0], ranking[1:]
        for index, bot in enumerate(first):
            self.won[bot] += weight / len(first)
            tied = first[:index] + first[index + 1 :]
            self.add((tied, *rest) if tied else rest, weight / len(first))


def _fit(picks: _Picks) -> tuple[np.ndarray, np.ndarray]:
    """Newton's method. The curvature at the peak gives the covariance."""
    bots, widest = len(picks.won), max(map(len, picks.fields))
    fields = np.array([(*field, *[-1] * (widest - len(field))) for field in picks.fields])
    weights, strengths = np.array([*picks.fields.values()])[:, None], np.zeros(bots)
    while True:
        odds = np.exp(strengths[fields]) * (fields >= 0)
        chances = odds / odds.sum(1, keepdims=True)
        expected = np.bincount(fields.ravel() % bots, (weights * chances).ravel(), bots)
        curvature = np.diag(expected)
        pairs = (weights * chances)[:, :, None] * chances[:, None]
        np.subtract.at(curvature, (fields[:, :, None], fields[:, None]), pairs)
        # Only differences show in games, so this is the inverse among ratings with a mean of 0.
        covariance = np.linalg.inv(curvature + 1 / bots) - 1 / bots
        step = covariance @ (picks.won - expected)
        if (longest := np.abs(step).max()) < 1e-6:
            return strengths, covariance
        strengths += step / max(longest, 1)  # far from the peak, a whole step may overshoot
