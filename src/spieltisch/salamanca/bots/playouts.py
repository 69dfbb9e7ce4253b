"""Playing on from the end of a turn, with every seat making the move that it values most."""

from msgspec.structs import replace

from spieltisch.salamanca.actions import PlayCard
from spieltisch.salamanca.bots.cards import card_estimates
from spieltisch.salamanca.bots.turns import Plan, Planner
from spieltisch.salamanca.bots.valuation import Evaluator
from spieltisch.salamanca.rules import apply_unchecked
from spieltisch.salamanca.rules.rounds import all_tiles_taken, end_turn
from spieltisch.salamanca.state import Stage, State


def rest_of_round(plan: Plan, planner: Planner) -> Plan:
    """The round's last turn. Nothing hidden has a say in this."""
    while plan.state.turn + 1 < len(plan.state.order) and not all_tiles_taken(plan.state):
        plan = planner.plans(end_turn(plan.state, [])[0])[0]
    return plan


def later_totals(last: Plan, deal: State, rounds: int, planner: Planner) -> list[float]:
    """The totals some rounds after a round's last turn, with that deal's cards and tiles."""
    last = replace(last, state=replace(last.state, hands=deal.hands, pile=deal.pile))
    for _round in range(rounds):
        if all_tiles_taken(last.state):
            break
        state, _events = end_turn(last.state, [])
        while state.stage is Stage.CARD:
            estimates = card_estimates(state, planner.scales)
            card = max(estimates, key=estimates.__getitem__)
            state, _events = apply_unchecked(state, PlayCard(card))
        last = rest_of_round(planner.plans(state)[0], planner)
    evaluator = Evaluator(last.state, planner.scales)
    return [
        total + sum(planner.scales[fact] for fact in evaluator.card_facts(last.state, seat))
        for seat, total in enumerate(last.totals)
    ]
