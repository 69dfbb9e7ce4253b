"""Playing plans on with the replies that the net likes, and valuing them along the way."""

from collections.abc import Sequence
from random import Random

import numpy as np

from spieltisch.salamanca.judge.features import Array
from spieltisch.salamanca.judge.plans import Plan, Planner, distinct, passed_on
from spieltisch.salamanca.rules.rounds import all_tiles_taken
from spieltisch.salamanca.state import Stage

WHIMS = 0.35
"""A reply that seems this many doubloons worse than another is e times less likely."""


class Playout:
    """With no seed, every reply is the best one."""

    def __init__(self, start: Plan, seed: str | None) -> None:
        self.steps, self.seed = [start], seed
        self._surprises: list[Array] = []

    def goes_on(self, last_round: int) -> bool:
        state = self.steps[-1].state
        round_is_over = state.stage is Stage.FINISH and state.turn == len(state.order) - 1
        return not all_tiles_taken(state) and not (round_is_over and state.round >= last_round)

    def reply(self, plans: list[Plan]) -> None:
        """It follows one reply but counts the mean of all, which takes the luck out of the pick."""
        plans = distinct(plans)
        odds = np.exp([(plan.lead - plans[0].lead) / WHIMS for plan in plans])
        expected = np.average([_values(plan) for plan in plans], 0, odds)
        self._surprises.append(expected - _values(self.steps[-1]))
        if self.seed is not None:
            plans = Random(f"{self.seed} {len(self.steps)}").choices(plans, odds.tolist())
        self.steps.append(plans[0])

    def value(self, trace: float) -> tuple[Array, Array]:
        """Scores and chances. Each surprise counts for `trace` of the one before."""
        surprises = (trace**n * surprise for n, surprise in enumerate(self._surprises, 1))
        scores, chances = sum(surprises, _values(self.steps[0]))
        return scores, chances.clip(0, 1)


def play_on(playouts: Sequence[Playout], planner: Planner, last_round: int) -> None:
    while playouts := [playout for playout in playouts if playout.goes_on(last_round)]:
        found = planner.plans([passed_on(playout.steps[-1].state) for playout in playouts])
        for playout, plans in zip(playouts, found, strict=True):
            playout.reply(plans)


def _values(plan: Plan) -> Array:
    return np.array([plan.scores, plan.chances])
