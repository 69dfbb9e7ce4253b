"""Asking another player for a train or a private, and what the answer would be."""

from collections.abc import Iterator, Sequence

from spieltisch.chesapeake.actions import Accept, BuyPrivate, BuyTrain, Decline
from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.events import OfferAnswered, StockRoundStarted
from spieltisch.chesapeake.judge.features import Array
from spieltisch.chesapeake.judge.operating import Turn
from spieltisch.chesapeake.judge.trials import Trial, trial
from spieltisch.chesapeake.rules import offers, privates, trains
from spieltisch.chesapeake.state import Offer, State
from spieltisch.core.values import Action, Event

WARINESS = {"train": 0.008, "private": 0.001}
"""The share of a score that a seller must gain, since the buyer has reasons to ask."""
WORTH_ASKING = 0.008
"""The same for the buyer, before it troubles anyone."""
REFUSALS = 2
"""After this many from one player, it asks that player no more."""


def offer_in(state: State, action: Action) -> Offer | None:
    """If the action needs another player's consent."""
    if isinstance(action, BuyPrivate):
        offer = privates.offer_of(state, action)
    elif isinstance(action, BuyTrain) and action.source in state.corporations:
        offer = trains.offer_of(state, action)
    else:
        return None
    return offer if offers.asked(state, offer) != state.to_act else None


def answers(turn: Turn, offer: Offer) -> list[Trial]:
    sold, kept = turn.trials([[Accept()], [Decline()]])
    return [trial(turn.appraisal, turn.seat, *sold[:3], bonus=-WARINESS[offer.kind]), kept]


def offered(turn: Turn, action: Action, offer: Offer) -> Trial:
    """With the answer that the judge would give in the seller's place."""
    sold, kept = turn.trials([[action, Accept()], [action, Decline()]])
    seller = offers.asked(turn.state, offer)
    gain = _gains(turn, seller, sold, kept).mean()
    return sold if gain > WARINESS[offer.kind] else kept


def worth_making(turn: Turn, best: Trial, events: Sequence[Event]) -> list[Trial]:
    """The best offer, if every net sees both sides gain clearly over the best turn without."""
    state, willing = turn.state, _willing(turn.state, events)
    wishes = [
        (action, offer)
        for action in _fair_offers(state)
        if (offer := offer_in(state, action)) and offers.asked(state, offer) in willing
    ]
    if not wishes:
        return []
    deals = turn.trials([[action, Accept()] for action, _ in wishes], depth=1)
    good = [
        deal
        for deal, (_, offer) in zip(deals, wishes, strict=True)
        if _gains(turn, turn.seat, deal, best).min() > WORTH_ASKING
        and _gains(turn, offers.asked(state, offer), deal, best).min() > WARINESS[offer.kind]
    ]
    return sorted(good, key=lambda deal: -deal.margin)[:1]


def _gains(turn: Turn, seat: int, deal: Trial, no_deal: Trial) -> Array:
    """By net."""
    one, other = (turn.appraisal.margins(each.standings, seat) for each in (deal, no_deal))
    gains: Array = one - other
    return gains


def _willing(state: State, events: Sequence[Event]) -> set[int]:
    """The seats that the mover may ask: nobody twice in a set of rounds, nor after two refusals."""
    refusals, is_this_set = [0] * len(state.cash), True
    for event in reversed(events):
        if isinstance(event, StockRoundStarted):
            is_this_set = False
        elif isinstance(event, OfferAnswered):
            if state.corporations[event.offer.buyer].president != state.to_act:
                continue
            if is_this_set:
                return set()
            refusals[event.seat] += not event.accepted
    return {seat for seat, count in enumerate(refusals) if count < REFUSALS}


def _fair_offers(state: State) -> Iterator[Action]:
    """At least face value for a private or a permanent train, and half of it for another."""
    for private in privates.affordable(state):
        prices, face_value = privates.price_range(state, private), PRIVATES[private].face_value
        wanted = (face_value, 3 * face_value // 2, 2 * face_value)
        yield from (BuyPrivate(private, price) for price in wanted if price in prices)
    if state.turn.step != "trains" or trains.at_limit(state):
        return
    for seller in state.corporations.values():
        for name in dict.fromkeys(seller.trains) if seller is not state.operating else ():
            train, prices = state.edition.train[name], trains.price_range(state, name, seller.id)
            halves = (1, 2) if train.rusts_in_phase else (2, 3)
            asked = [train.price * half // 2 for half in halves]
            yield from (BuyTrain(name, price, seller.id) for price in asked if price in prices)
