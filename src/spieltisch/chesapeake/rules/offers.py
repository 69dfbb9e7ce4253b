"""Asking another player for a train or a private (C56, C73)."""

from spieltisch.chesapeake.actions import Accept, Decline
from spieltisch.chesapeake.rules.reasons import Reason
from spieltisch.chesapeake.state import Offer, Party, State
from spieltisch.core.refusals import Refusal, refuse
from spieltisch.core.values import Action

_RULE = {"private": "C56", "train": "C73"}


def asked(state: State, offer: Offer) -> int:
    """The seat that decides for the seller."""
    seller = offer.seller
    return seller if isinstance(seller, int) else state.corporations[seller].seat


def declined_price(state: State, item: str, seller: Party) -> int:
    """The most that has been declined for it in this turn, or 0."""
    for offer in reversed(state.turn.declined):
        if offer.item == item and offer.seller == seller:
            return offer.price
    return 0


def repeat_refusal(state: State, offer: Offer) -> Refusal | None:
    declined = declined_price(state, offer.item, offer.seller)
    if offer.price > declined:
        return None
    return refuse(_RULE[offer.kind], Reason.OFFER_MORE, price=declined)


def answer_refusal(offer: Offer, action: Action) -> Refusal | None:
    if isinstance(action, Accept | Decline):
        return None
    return refuse(_RULE[offer.kind], Reason.ANSWER_FIRST)


def ends_of(prices: range) -> list[int]:
    """The lowest and the highest price, which stand for all in a list of legal actions."""
    return [prices[0], prices[-1]] if len(prices) > 1 else list(prices)
