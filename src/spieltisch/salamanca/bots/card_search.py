"""Choosing a card by searching the others' replies, in several deals of their hands.

What each seat could do with a turn is planned once. Any order of turns is then quickly valued,
by letting each seat take the best of its choices that is still there.
"""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from msgspec.structs import replace

from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Take
from spieltisch.salamanca.bots.turns import Plan, Planner, by_lead
from spieltisch.salamanca.bots.valuation import Evaluator
from spieltisch.salamanca.rules import conde, laying
from spieltisch.salamanca.rules.cards import playable, turn_order
from spieltisch.salamanca.rules.hands import Hands, without_card
from spieltisch.salamanca.state import PlayedCard, Stage, State

MOST_REPLIES = 4
"""Of a hand's cards, in one deal."""
DOUBT = 0.7
"""In doubloons. A reply that is this much worse than the best is still a third as likely."""
WHIM = 0.05
"""Added to the odds of every reply, since the others may reckon differently."""


class Choice(NamedTuple):
    gain: float
    action: Action
    changes: list[float]
    """To each seat's total."""


class CardSearch:
    def __init__(self, state: State, planner: Planner) -> None:
        self.closing, self.planner = state.closing, planner
        # Each turn is planned as if it were the only one, which must not promise a closing round.
        self.state = state = replace(state, closing=not state.pile)
        self.evaluator = Evaluator(state, planner.scales)
        self.totals = self.evaluator.totals(state)
        self._common: dict[int, list[Choice]] = {}
        self._choices: dict[PlayedCard, list[Choice]] = {}

    def estimates(self, deals: Sequence[State]) -> dict[int, float]:
        """The lead to expect after the round, for each card that may be played."""
        seat = self.state.seat
        return {
            card: sum(
                self.evaluator.lead(
                    self._after(deal.hands, deal.played, PlayedCard(seat, card)), seat
                )
                for deal in deals
            )
            / len(deals)
            for card in sorted(playable(self.state))
        }

    def _after(self, hands: Hands, played: tuple[PlayedCard, ...], card: PlayedCard) -> list[float]:
        played = (*played, card)
        if len(played) == len(self.state.display):
            return self._round(played)
        hands, seat = without_card(hands, card.seat, card.value), (card.seat + 1) % len(hands)
        replies = sorted(playable(replace(self.state, hands=hands, played=played, to_act=seat)))
        if len(replies) > MOST_REPLIES:  # from the lowest to the highest
            last = len(replies) - 1
            replies = [replies[n * last // (MOST_REPLIES - 1)] for n in range(MOST_REPLIES)]
        results = [self._after(hands, played, PlayedCard(seat, reply)) for reply in replies]
        leads = [self.evaluator.lead(result, seat) for result in results]
        odds = [exp((lead - max(leads)) / DOUBT) + WHIM for lead in leads]
        return [
            sum(odd * total for odd, total in zip(odds, totals, strict=True)) / sum(odds)
            for totals in zip(*results, strict=True)
        ]

    def _round(self, played: tuple[PlayedCard, ...]) -> list[float]:
        totals = self.totals.copy()
        taken: list[Action] = []
        for card in turn_order(played, self.state.options):
            for _gain, action, changes in self._choices_of(card):
                if action not in taken:
                    taken.append(action)
                    totals = [total + change for total, change in zip(totals, changes, strict=True)]
                    break
            worth = self.evaluator.card_worth(card.seat, card.value)
            totals[card.seat] -= worth
            totals[(card.seat + 1) % len(totals)] += worth
        return totals

    def _choices_of(self, card: PlayedCard) -> list[Choice]:
        """Best first."""
        if card not in self._choices:
            planner = self.planner
            state = replace(self.state, order=(card,), stage=Stage.ACTION, to_act=card.seat)
            evaluator = Evaluator(state, planner.scales)
            before = evaluator.totals(state)

            def choices(plans: list[Plan]) -> list[Choice]:
                return [
                    Choice(
                        plan.lead - evaluator.lead(before, card.seat),
                        plan.first,
                        [now - was for now, was in zip(plan.totals, before, strict=True)],
                    )
                    for plan in plans
                    if isinstance(plan.first, Take) or not self.closing
                ]

            if card.seat not in self._common:
                self._common[card.seat] = choices(
                    [max(planner.after(state, take), key=by_lead) for take in laying.takes(state)]
                    + [planner.play(evaluator, state, move) for move in conde.placements(state)]
                )
            either = self._common[card.seat] + choices(planner.functions(evaluator, state))
            self._choices[card] = sorted(either, key=lambda choice: -choice.gain)
        return self._choices[card]
