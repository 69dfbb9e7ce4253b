"""Plans, and what came of trying them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.judge.features import Array
from spieltisch.chesapeake.state import State
from spieltisch.core.values import Action


class Trial(NamedTuple):
    """The mover's actions, and the positions that they led to in each future."""

    actions: tuple[Action, ...]
    ends: Sequence[State]
    standings: Array
    """By net, future and seat."""
    margin: float
    """The mover's, on average."""


def trial(
    appraisal: Appraisal,
    seat: int,
    actions: tuple[Action, ...],
    ends: Sequence[State],
    standings: Array,
    bonus: float = 0,
) -> Trial:
    """`bonus` is a share of a score that the nets cannot see, or a toll against their noise."""
    if bonus:
        standings = standings + bonus * (np.arange(standings.shape[-1]) == seat)
    return Trial(actions, ends, standings, float(appraisal.margins(standings, seat).mean()))


def best_of_each(trials: Sequence[Trial]) -> list[Trial]:
    """The best trial that begins with each action, the best of all first."""
    best: dict[Action, Trial] = {}
    for each in sorted(trials, key=lambda each: -each.margin):
        best.setdefault(each.actions[0], each)
    return list(best.values())
