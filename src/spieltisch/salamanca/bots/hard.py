"""`hard` plays its best few plans on: to the end of the round, and then in sampled deals."""

from functools import cached_property
from random import Random
from statistics import fmean
from typing import NamedTuple

from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Give, Lay, PlayCard
from spieltisch.salamanca.bots.base import Player
from spieltisch.salamanca.bots.card_search import CardSearch
from spieltisch.salamanca.bots.playouts import later_totals, rest_of_round
from spieltisch.salamanca.bots.turns import Plan, Planner
from spieltisch.salamanca.bots.valuation import Evaluator
from spieltisch.salamanca.bots.weights import tuned
from spieltisch.salamanca.state import Stage, State
from spieltisch.salamanca.view import SalamancaView

OWN_WIDTH = 7
REPLY_WIDTH = 2
MOST_PLANS = 6
PLAN_MARGIN = 3.0
"""A plan that seems more doubloons worse than the best is not played on."""
CARD_DEALS = 3
LAST_ROUNDS = 2
"""With no more refills than this to come, the end is near."""
TRUST_IN_PLAN = 0.25
"""Others may not reply as expected, so a plan's own value keeps this much of a say."""


class Depth(NamedTuple):
    """How the plans that are still close are played on in sampled deals."""

    finalists: int
    margin: float
    deals: int
    rounds: int
    trust: float
    """The say that the deals have. A few of them are partly luck."""


MIDWAY = Depth(finalists=2, margin=0.5, deals=3, rounds=1, trust=0.3)
NEAR_THE_END = Depth(finalists=3, margin=2.4, deals=4, rounds=LAST_ROUNDS + 1, trust=0.5)


class Hard(Player):
    def decide(self, view: SalamancaView, chance: Random) -> Action:
        search = Search(view, chance)
        if view.stage in (Stage.CARD, Stage.GIVE):
            estimates = search.cards()
        else:
            estimates = search.turns(search.promising_plans())
        return max(estimates, key=estimates.__getitem__)


class Search:
    def __init__(self, view: SalamancaView, chance: Random) -> None:
        self.view, self.chance = view, chance
        self.state = self.deal()
        self.seat = self.state.seat
        scales = tuned(len(view.players))
        self.own, self.replies = Planner(scales, OWN_WIDTH), Planner(scales, REPLY_WIDTH)
        self.evaluator = Evaluator(self.state, scales)
        self.depth = MIDWAY if view.pile_size > LAST_ROUNDS * len(view.display) else NEAR_THE_END

    def deal(self) -> State:
        state: State = self.view.sample(self.chance.getrandbits(32)).state
        return state

    def cards(self) -> dict[Action, float]:
        if self.state.stage is Stage.GIVE:
            hand = self.state.hands[self.seat]
            return {Give(card): -self.evaluator.card_worth(self.seat, card) for card in hand}
        plays_last = len(self.state.played) + 1 == len(self.state.display)
        deals = [self.state] + [self.deal() for _ in range(0 if plays_last else CARD_DEALS - 1)]
        estimates = CardSearch(self.state, self.replies).estimates(deals)
        return {PlayCard(card): estimate for card, estimate in estimates.items()}

    def promising_plans(self) -> list[Plan]:
        """The best plan for each of a few first actions."""
        plans = self.own.plans(self.state)
        firsts: dict[Action, Plan] = {}
        for plan in plans:
            if plan.lead >= plans[0].lead - PLAN_MARGIN:
                firsts.setdefault(plan.first, plan)
        return list(firsts.values())[:MOST_PLANS]

    def turns(self, plans: list[Plan]) -> dict[Action, float]:
        if len(plans) == 1:
            return {plans[0].first: plans[0].lead}
        ends = {plan.first: rest_of_round(plan, self.replies) for plan in plans}
        estimates = {
            plan.first: TRUST_IN_PLAN * plan.lead
            + (1 - TRUST_IN_PLAN) * (self._lead(ends[plan.first].totals) + plan.windfall)
            for plan in plans
        }
        finalists = self._finalists(plans, estimates)
        if len(finalists) > 1:
            later = [self._later_lead(ends[plan.first]) + plan.windfall for plan in finalists]
            surprises = [
                lead - estimates[plan.first] for plan, lead in zip(finalists, later, strict=True)
            ]
            # The luck of the deals is the same for all, so only the differences tell.
            for plan, surprise in zip(finalists, surprises, strict=True):
                estimates[plan.first] += self.depth.trust * (surprise - fmean(surprises))
        return estimates

    def _finalists(self, plans: list[Plan], estimates: dict[Action, float]) -> list[Plan]:
        """The close ones. A few deals cannot tell apart plans that differ only in their cells."""
        best = max(estimates.values())
        kinds: dict[tuple[Action, ...], Plan] = {}
        for plan in sorted(plans, key=lambda plan: -estimates[plan.first]):
            if estimates[plan.first] >= best - self.depth.margin:
                kinds.setdefault(tuple(a for a in plan.actions if not isinstance(a, Lay)), plan)
        return list(kinds.values())[: self.depth.finalists]

    def _later_lead(self, last: Plan) -> float:
        rounds = self.depth.rounds
        return fmean(
            self._lead(later_totals(last, deal, rounds, self.replies)) for deal in self._deals
        )

    @cached_property
    def _deals(self) -> list[State]:
        return [self.deal() for _ in range(self.depth.deals)]

    def _lead(self, totals: list[float]) -> float:
        return self.evaluator.lead(totals, self.seat)
