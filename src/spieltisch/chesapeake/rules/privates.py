"""Privates once they are sold: income, blocked hexes, corporations buying them, closing."""

from collections.abc import Iterator

from spieltisch.chesapeake.actions import BuyPrivate
from spieltisch.chesapeake.components import PHASES, PRIVATES
from spieltisch.chesapeake.events import PrivateBought, PrivateClosed
from spieltisch.chesapeake.rules import offers
from spieltisch.chesapeake.rules.reasons import Reason, unknown
from spieltisch.chesapeake.rules.transition import Transition
from spieltisch.chesapeake.rules.treasury import treasury_refusal
from spieltisch.chesapeake.state import BANK, Offer, Party, State
from spieltisch.core.refusals import Refusal, refuse

CV = "CV"


def owned_by(state: State, party: Party) -> list[str]:
    return [private for private, owner in state.privates.items() if owner == party]


def pay_income(t: Transition) -> None:
    """C41."""
    for private, owner in t.state.privates.items():
        t.pay(BANK, owner, PRIVATES[private].income, "income", private)


def blocked_hexes(state: State) -> dict[str, str]:
    """The private that blocks each (C55)."""
    return {
        hex_id: private
        for private, owner in state.privates.items()
        if isinstance(owner, int)
        for hex_id in PRIVATES[private].blocks
    }


def affordable(state: State) -> list[str]:
    """Those that the operating corporation could buy, if their owners agreed (C56)."""
    if not PHASES[state.phase].corporations_buy_privates:
        return []
    treasury = state.operating.treasury
    return [
        private
        for private, owner in state.privates.items()
        if isinstance(owner, int)
        and (prices := PRIVATES[private].price_range)
        and prices[0] <= treasury
    ]


def price_range(state: State, private: str) -> range:
    """What the operating corporation may offer now for one that is `affordable`."""
    prices = PRIVATES[private].price_range
    assert prices is not None
    lowest = max(prices[0], offers.declined_price(state, private, state.privates[private]) + 1)
    return range(lowest, min(prices[1], state.operating.treasury) + 1)


def purchases(state: State) -> Iterator[BuyPrivate]:
    for private in affordable(state):
        for price in offers.ends_of(price_range(state, private)):
            yield BuyPrivate(private, price)


def purchase_refusal(state: State, action: BuyPrivate) -> Refusal | None:
    private = action.private
    if private not in PRIVATES:
        return unknown("C56", Reason.UNKNOWN_PRIVATE, private)
    if not PHASES[state.phase].corporations_buy_privates:
        return refuse("C56", Reason.PRIVATES_NOT_FOR_SALE)
    prices, owner = PRIVATES[private].price_range, state.privates.get(private)
    if prices is None:
        return refuse("C56", Reason.CV_NOT_FOR_SALE)
    if not isinstance(owner, int):
        return refuse("C56", Reason.NO_PLAYER_OWNS, private=private)
    if not prices[0] <= action.price <= prices[1]:
        return refuse("C56", Reason.PRIVATE_PRICE, private=private, least=prices[0], most=prices[1])
    refused = treasury_refusal(state.operating, action.price, "C56")
    return refused or offers.repeat_refusal(state, offer_of(state, action))


def offer_of(state: State, action: BuyPrivate) -> Offer:
    seller = state.privates[action.private]
    return Offer("private", action.private, action.price, state.turn.corporation, seller)


def hand_over(t: Transition, offer: Offer) -> None:
    t.emit(PrivateBought(offer.buyer, offer.seller, offer.item, offer.price))
    t.pay(offer.buyer, offer.seller, offer.price, "private", offer.item)
    t.update(privates={**t.state.privates, offer.item: offer.buyer})


def close(t: Transition, private: str) -> None:
    """C60."""
    still_open = t.state.privates.copy()
    t.emit(PrivateClosed(private, still_open.pop(private)))
    t.update(privates=still_open)
