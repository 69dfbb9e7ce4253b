"""Find the weights of Salamanca's bots by self-play: `python -m tools.tune_salamanca`.

Each pass plays games with the weights so far, a little at random, and then solves for the weights
that best predict how much more than the others a seat goes on to earn. The method is least-squares
temporal-difference learning, LSTD(λ). It needs NumPy, which the extra `rl` brings.
"""

import argparse
import json
import time
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np

from spieltisch.salamanca.actions import Give, PlayCard, Swap
from spieltisch.salamanca.bots.cards import card_estimates, card_to_give
from spieltisch.salamanca.bots.turns import Planner
from spieltisch.salamanca.bots.valuation import Evaluator
from spieltisch.salamanca.bots.weights import FILE, Scales, terms_of
from spieltisch.salamanca.game import GAME
from spieltisch.salamanca.options import PUBLISHED, SalamancaOptions
from spieltisch.salamanca.rules import apply
from spieltisch.salamanca.rules.rounds import end_turn
from spieltisch.salamanca.state import Stage

SEATS = (2, 3, 4, 5)
TABLES = (2, 3, 4, 4, 5)
TRACE = 0.7  # λ
MEMORY = 0.85  # how much the games of earlier passes still count
NOISE = 0.4  # in doubloons, on each plan and card
SELFISH = 0.3  # the share of seats that mind only their own money, as many people do
MOST_TERMS = 128
FIRST_GUESS = {"building": 1, "land": 1, "final value": 1, "growth": 2, "income later": 5}


def options_for(chance):
    """A third each of the default game, the published one, and any mixture."""
    default, published = SalamancaOptions().as_dict(), PUBLISHED.as_dict()
    other = published | {"final_scoring": "full"}
    mixed = {name: chance.choice((default[name], other[name])) for name in default}
    return SalamancaOptions(**chance.choice((default, published, mixed)))


def self_play(seats, scales, chance):
    """Yield the position at the end of each turn, and last the finished game."""
    options, planner = options_for(chance), Planner(scales, width=2)
    state, _events = GAME.start(seats, options, GAME.deal(seats, options, chance))
    selfish = [chance.random() < SELFISH for _seat in range(seats)]

    def merit(plan):
        seat = plan.state.seat
        return chance.gauss(plan.totals[seat] if selfish[seat] else plan.lead, NOISE)

    while state.stage is not Stage.OVER:
        if state.stage is Stage.CARD:
            estimates = card_estimates(state, scales)
            card = max(estimates, key=lambda card: chance.gauss(estimates[card], NOISE))
            state, _events = apply(state, PlayCard(card))
            continue
        plan = max(planner.plans(state), key=merit)
        yield plan.state
        if isinstance(plan.actions[-1], Swap):
            state, _events = apply(plan.state, plan.actions[-1])
            state, _events = apply(state, Give(card_to_give(state, scales)))
        else:
            state, _events = end_turn(plan.state, [])
    yield state


class Fit:
    """The equations of LSTD, for each number of seats."""

    def __init__(self):
        self.columns = defaultdict(lambda: len(self.columns))
        self.left = np.zeros((len(SEATS), MOST_TERMS, MOST_TERMS))
        self.right = np.zeros((len(SEATS), MOST_TERMS))

    def add(self, states, scales):
        seats = len(states[0].money)
        del states[-2]  # the last turn is valued exactly, as the finished game
        terms = np.array([self._terms(state, scales) for state in states])
        money = np.array([state.money for state in states], float)
        terms -= terms.mean(axis=1, keepdims=True)
        money -= money.mean(axis=1, keepdims=True)
        traces = terms[:-1].copy()
        for turn in range(1, len(traces)):
            traces[turn] += TRACE * traces[turn - 1]
        traces = traces.reshape(-1, MOST_TERMS).T
        self.left[SEATS.index(seats)] += traces @ (terms[:-1] - terms[1:]).reshape(-1, MOST_TERMS)
        self.right[SEATS.index(seats)] += traces @ np.diff(money, axis=0).ravel()

    def _terms(self, state, scales):
        rows = [[0.0] * MOST_TERMS for _seat in state.money]
        if state.stage is not Stage.OVER:
            evaluator = Evaluator(state, scales)
            for seat, facts in enumerate(evaluator.facts(state)):
                facts += evaluator.card_facts(state, seat)
                for fact in facts:
                    for name, amount in terms_of(fact).items():
                        rows[seat][self.columns[name]] += amount
        return rows

    def solve(self):
        """Each number of seats is drawn towards what fits all, and that towards zero."""
        unit = np.eye(MOST_TERMS)
        left, right = self.left.sum(axis=0), self.right.sum(axis=0)
        common = np.linalg.solve(left + 10 * unit, right)
        pull = 30 * unit + 0.01 * np.diag(np.abs(np.diag(left)))
        by_seats = [
            np.linalg.solve(left + pull, right + pull @ common)
            for left, right in zip(self.left, self.right, strict=True)
        ]
        self.left *= MEMORY
        self.right *= MEMORY
        return {
            name: [round(float(weights[column]), 3) for weights in by_seats]
            for name, column in sorted(self.columns.items())
        }


def write(path, table):
    lines = (f"  {json.dumps(name)}: {json.dumps(weights)}" for name, weights in table.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--passes", type=int, default=8)
    parser.add_argument("--games", type=int, default=150, help="in each pass")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--afresh", action="store_true", help="start from a first guess")
    parser.add_argument("--out", type=Path, default=FILE)
    given = parser.parse_args(arguments)

    guess = {name: [weight] * len(SEATS) for name, weight in FIRST_GUESS.items()}
    table = guess if given.afresh else json.loads(FILE.read_bytes())
    fit, chance = Fit(), Random(f"tuning {given.seed}")
    for number in range(1, given.passes + 1):
        scales = {
            seats: Scales({name: weights[index] for name, weights in table.items()})
            for index, seats in enumerate(SEATS)
        }
        for game in range(given.games):
            seats = TABLES[game % len(TABLES)]
            fit.add(list(self_play(seats, scales[seats], chance)), scales[seats])
        table = fit.solve()
        write(given.out, table)
        print(f"pass {number}: {time.process_time():.0f} CPU seconds", flush=True)


if __name__ == "__main__":
    main()
