"""The search: the best few plans are played on in sampled deals, and valued along the way."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from math import ceil
from random import Random
from typing import NamedTuple

import numpy as np

from spieltisch.core.judge import Forecast, Line
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Sell
from spieltisch.salamanca.judge.features import Array
from spieltisch.salamanca.judge.network import Network
from spieltisch.salamanca.judge.plans import Plan, Planner, distinct, nothing_yet
from spieltisch.salamanca.judge.playouts import Playout, play_on
from spieltisch.salamanca.rules.rounds import all_tiles_taken
from spieltisch.salamanca.sampling import sample_state
from spieltisch.salamanca.state import Stage, State
from spieltisch.salamanca.view import SalamancaView

OWN_WIDTH = 12
REPLY_WIDTH = 2
NET_ERROR = 0.7
"""In doubloons: about how far the net is off in comparing two moves."""
FORECAST_DEALS = 3


class Depth(NamedTuple):
    plans: int
    margin: float
    """A plan that seems more doubloons worse than the best is not played on."""
    futures: int
    rounds: int
    """Played after the current one."""
    trace: float
    """The say that each step of a playout leaves to the later ones, which are partly luck."""


TURN = Depth(plans=9, margin=2.0, futures=2, rounds=0, trace=0.8)
CARD = Depth(plans=5, margin=2.0, futures=6, rounds=0, trace=0.88)
ENDING = Depth(plans=7, margin=4.0, futures=5, rounds=2, trace=0.92)
CONFIRMING = Depth(plans=0, margin=0, futures=8, rounds=1, trace=0.85)


class Detail(NamedTuple):
    """What a line's reasons are made from."""

    plan: Plan
    scores: Array
    """To expect, by seat."""
    playouts: list[list[Plan]]


def forecast(network: Network, view: SalamancaView) -> Forecast:
    chance = Random(f"forecast {len(view.events)}")
    if view.stage in (Stage.CARD, Stage.ACTION):
        states = [sample_state(view, chance) for _ in range(FORECAST_DEALS)]
        value = network.value(states)
        return Forecast(value.chances.mean(0).tolist(), value.scores.mean(0).tolist())
    # The net knows only finished turns.
    best = Planner(network, REPLY_WIDTH).plans([sample_state(view, chance)])[0][0]
    return Forecast(best.chances, best.scores)


class Search:
    def __init__(self, network: Network, view: SalamancaView, purpose: str, effort: float) -> None:
        self.view, self.effort, self.seed = view, effort, f"{purpose} {len(view.events)}"
        self.network = network
        self.own = Planner(network, max(round(OWN_WIDTH * effort**0.5), 1))
        self.replies = Planner(network, REPLY_WIDTH)
        self._deals: list[State] = []
        self.state = self.deals(1)[0]
        self.is_ending = view.pile_size <= len(view.display)

    def deals(self, count: int) -> list[State]:
        while len(self._deals) < count:
            self._deals.append(sample_state(self.view, Random(f"{self.seed} {len(self._deals)}")))
        return self._deals[:count]

    def best_lines(self, also: Sequence[Action]) -> list[Line]:
        depth = ENDING if self.is_ending else CARD if self.view.stage is Stage.CARD else TURN
        plans = _unlike(self.own.plans([self.state])[0])
        close = [plan for plan in plans if plan.lead >= plans[0].lead - depth.margin]
        chosen = close[: max(round(depth.plans * self.effort**0.5), 2)]
        if len({plan.first for plan in chosen}) == 1:  # reasons need a runner-up
            chosen += [plan for plan in plans if plan.first != chosen[0].first][:1]
        if all(plan.first == plans[0].first for plan in close):
            depth = depth._replace(futures=1, trace=0)
        lines = self._lines(chosen, depth)
        known = {line.action for line in lines}
        if others := [action for action in also if action not in known]:
            lines += self._lines(self._plans_with(others), depth)
        return sorted(lines, key=_merit, reverse=True)

    def lines_of(self, actions: Sequence[Action]) -> list[Line]:
        depth = CONFIRMING._replace(rounds=ENDING.rounds) if self.is_ending else CONFIRMING
        lines = {line.action: line for line in self._lines(self._plans_with(actions), depth)}
        return [lines[action] for action in actions]

    def _plans_with(self, actions: Sequence[Action]) -> list[Plan]:
        found = self.own.plans_with(self.state, actions)
        return [plan for plans in found for plan in _unlike(plans)[:2]]

    def _lines(self, plans: list[Plan], depth: Depth) -> list[Line]:
        """The best line for each first action."""
        deals = self.deals(ceil(depth.futures * self.effort))
        seeds = [None, *(f"{self.seed} {n}" for n in range(1, len(deals)))]
        by_plan = [
            [Playout(_in_deal(plan, deal), seed) for deal, seed in zip(deals, seeds, strict=True)]
            for plan in plans
        ]
        playouts = list(chain(*by_plan))
        self.replies.value(playout.steps[0] for playout in playouts)
        if depth.trace:
            play_on(playouts, self.replies, self.state.round + depth.rounds)
        spreads = self.network.value([plan.state for plan in plans]).spreads
        lines = map(partial(_line, trace=depth.trace), plans, by_plan, spreads)
        return list({line.action: line for line in sorted(lines, key=_merit)}.values())


def _merit(line: Line) -> tuple[float, float]:
    return line.chance, line.lead


def _unlike(plans: list[Plan]) -> list[Plan]:
    """The best for each first action and sale, less those that the net cannot tell apart."""
    kinds: dict[tuple[Action, ...], Plan] = {}
    for plan in plans:
        sales = [action for action in plan.actions if isinstance(action, Sell)]
        kinds.setdefault((plan.first, *sales), plan)
    return distinct(kinds.values())


def _in_deal(plan: Plan, deal: State) -> Plan:
    again = nothing_yet(deal)
    for action in plan.actions:
        again = again.then(action)
    return again


def _line(plan: Plan, playouts: list[Playout], spread: float, trace: float) -> Line:
    seat = plan.seat
    by_seat, odds = np.array([playout.value(trace) for playout in playouts]).swapaxes(0, 1)
    # Rounded, so that the lead decides once the game is won or lost.
    chances = odds[:, seat].round(3).tolist()
    leads = by_seat[:, seat] - np.delete(by_seat, seat, 1).mean(1)
    chance = sum(chances) / len(chances)
    doubt = 0.0 if all_tiles_taken(plan.state) else NET_ERROR * chance * (1 - chance) / spread
    detail = Detail(plan, by_seat.mean(0), [playout.steps for playout in playouts])
    return Line(plan.first, chances, leads.tolist(), detail, float(doubt))
