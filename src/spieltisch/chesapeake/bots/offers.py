"""Judging another player's offer. The bots themselves make none."""

from statistics import fmean

from spieltisch.chesapeake.actions import Accept, Decline
from spieltisch.chesapeake.bots.foresight import Plan, Trial
from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.state import Offer, State

FUTURES = range(1, 7)
CLEAR_GAIN = 100


def least_price(state: State, seat: int, offer: Offer) -> int:
    """The model is rough, and can be played on; below this it is not even asked."""
    if offer.kind == "train":
        train = state.edition.train[offer.item]
        return train.price // 2 if train.rusts_in_phase else train.price
    private = PRIVATES[offer.item]
    least, most = private.price_range or (0, 0)
    income = private.income * (1 + state.new_trains.index("5") // 3)
    treasuries = [c.treasury for c in state.corporations.values() if c.president == seat]
    return min(most, max([income, *treasuries]) + least)


def would_accept(state: State, seat: int, offer: Offer) -> bool:
    if offer.price < least_price(state, seat, offer):
        return False
    if offer.kind == "private":
        return True
    sold, kept = (Trial(state, seat, Plan((answer,))) for answer in (Accept(), Decline()))
    sold.run(FUTURES)
    kept.run(FUTURES)
    return fmean(sold.margins) > fmean(kept.margins) + CLEAR_GAIN
