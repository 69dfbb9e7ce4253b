"""Choosing a card by rule of thumb: what an early turn is worth, against keeping the card."""

from math import comb

from spieltisch.salamanca.bots.stacks import appetite_now
from spieltisch.salamanca.bots.survey import Holding, holdings
from spieltisch.salamanca.bots.valuation import THREATS, Evaluator
from spieltisch.salamanca.bots.weights import Scales
from spieltisch.salamanca.components import FIRST_CARD, PLAGUE_OF_CARD, PlagueKind
from spieltisch.salamanca.rules.cards import playable
from spieltisch.salamanca.state import State


def rank(state: State, card: int) -> int:
    """Higher goes earlier, as far as the card alone says."""
    return 11 if card == FIRST_CARD and state.options.five_first == "always" else card


def card_estimates(state: State, scales: Scales) -> dict[int, float]:
    """In doubloons, for each card that the seat to act may play."""
    seat, seats, evaluator = state.seat, len(state.hands), Evaluator(state, scales)
    estates, wants = holdings(state), appetite_now(state, seat)
    gains = sorted((wants.gain(stack)[0] for stack in evaluator.stacks), reverse=True)
    if state.closing:  # a late card gets no turn, so an early one wins a sale or denies one
        gains = [gain + _last_sales(state, estates) + 0.1 for gain in gains]
    gains += [0.0] * len(state.display)

    deck = [rank(state, card) for card in state.options.deck(seats)]
    later = len(state.display) - len(state.played) - 1
    estimates = {}
    for card in sorted(playable(state)):
        own = rank(state, card)
        ahead = sum(rank(state, other.value) >= own for other in state.played)
        beaten = sum(other > own for other in deck) / len(deck)
        instead = (
            0.0 if state.closing else max(0.6 * wants.conde, plague_gain(state, card, estates))
        )
        gain = sum(
            comb(later, more) * beaten**more * (1 - beaten) ** (later - more)
            * max(gains[ahead + more], instead)
            for more in range(later + 1)
        )  # fmt: skip
        # The left neighbour gets the card.
        estimates[card] = gain - evaluator.card_worth(seat, card) * seats / (seats - 1)
    return estimates


def _last_sales(state: State, estates: list[Holding]) -> float:
    if state.options.final_scoring == "full":
        return 0
    prices = [0] * len(state.hands)
    for estate in estates:
        prices[estate.seat] = max(prices[estate.seat], estate.value)
    own = prices[state.seat]
    return own + (sum(prices) - own) / len(prices)


def plague_gain(state: State, card: int, estates: list[Holding]) -> float:
    """What moving the card's plague may bring: harm to a rival, and relief at home."""
    plague = PLAGUE_OF_CARD.get(card)
    if plague is None:
        return 0.0
    marker: int = getattr(state.board, plague.value)
    harm = relief = 0.0
    for estate in estates:
        if plague is PlagueKind.RUIN:
            loss, suffered = float(estate.building), 3 * (marker == 1 << estate.cell)
        else:
            loss = THREATS[plague][estate.colour] * estate.land / 10
            near = (estate.cells | estate.reach) & state.board.land[estate.colour]
            suffered = estate.suppressed * bool(marker & near)
        if estate.seat == state.seat:
            relief += suffered
        elif not suffered:
            harm = max(harm, loss)
    return 0.7 * relief + harm / (len(state.hands) - 1)


def card_to_give(state: State, scales: Scales) -> int:
    evaluator = Evaluator(state, scales)
    return min(state.hands[state.seat], key=lambda card: evaluator.card_worth(state.seat, card))
