"""What an order does now, given all that has happened since it was given."""

from collections.abc import Sequence

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import Bid, BuyShare, Pass, Pay
from spieltisch.chesapeake.events import (
    CorporationStarted,
    PhaseStarted,
    PresidentChanged,
    PrivateBought,
    RoundStarted,
    ShareBought,
    SharesSold,
)
from spieltisch.chesapeake.orders.kinds import (
    AnyOrder,
    BuyUntilFloated,
    Cause,
    Lapse,
    PassRound,
    RaiseUpTo,
    RunAndPay,
)
from spieltisch.chesapeake.rules import auction, dividends
from spieltisch.chesapeake.state import Auction, OperatingRound, State, StockRound
from spieltisch.core.match import Step
from spieltisch.core.values import Action, Event

_FULFILLED = Lapse(Cause.FULFILLED)


def possible_orders(state: State, seat: int) -> list[AnyOrder]:
    """Those that the seat could give now, a raise with its lowest ceiling."""
    now, corporations = state.round, state.corporations.values()
    if isinstance(now, Auction):
        open_to_bids = now.unsold if _is_bidder(now, seat) else now.unsold[1:]
        return [RaiseUpTo(private, auction.lowest_bid(now, private)) for private in open_to_bids]
    orders: list[AnyOrder] = []
    if isinstance(now, StockRound):
        orders += [
            PassRound(),
            *(BuyUntilFloated(c.id) for c in corporations if c.par and not c.floated),
        ]
    if state.to_act is not None:
        orders += [RunAndPay(c.id) for c in corporations if c.floated and c.president == seat]
    return orders


def is_possible(order: AnyOrder, state: State, seat: int) -> bool:
    possible = possible_orders(state, seat)
    if isinstance(order, RaiseUpTo):
        return 0 < order.ceiling <= state.edition.bank and order.slot in (o.slot for o in possible)
    return order in possible


def _is_bidder(now: Auction, seat: int) -> bool:
    """In the contest under way."""
    return now.contest and any(bid.seat == seat for bid in auction.bids_on(now, now.unsold[0]))


def follow(order: AnyOrder, seat: int, steps: Sequence[Step]) -> Action | Lapse | None:
    """The move to make, why the order ends, or None to wait.

    `steps` go from the position at which it was given, and was possible, to the present.
    """
    for step in steps[1:]:
        for event in step.events:
            if lapse := _lapse_at(order, seat, event, step.state):
                return lapse
    state: State = steps[-1].state
    if state.to_act is None:
        return _FULFILLED
    wish = _wish(order, seat, state)
    if not isinstance(wish, Action):
        return wish
    if state.to_act != seat or state.offer or state.discarding:
        return None
    refusal = rules.refusal(state, wish)
    return Lapse(Cause.REFUSED, refusal=refusal) if refusal else wish


def _lapse_at(order: AnyOrder, seat: int, event: Event, after: State) -> Lapse | None:
    match order, event:
        case PassRound() | BuyUntilFloated(), RoundStarted():
            return _FULFILLED
        case PassRound() | BuyUntilFloated(), SharesSold() if event.seat != seat:
            return Lapse(Cause.NEWS, event)
        case PassRound() | BuyUntilFloated(), ShareBought() if _threatens(event, seat, after):
            return Lapse(Cause.THREAT, event)
        case PassRound() | BuyUntilFloated(), PresidentChanged() if event.previous == seat:
            return Lapse(Cause.NEWS, event)
        case PassRound(), CorporationStarted() if event.seat != seat:
            return Lapse(Cause.NEWS, event)
        case RaiseUpTo(), PrivateBought() if event.private == order.private:
            return _FULFILLED if event.buyer == seat else Lapse(Cause.NEWS, event)
        case RunAndPay(), PhaseStarted():
            return Lapse(Cause.NEWS, event)
        case RunAndPay(), PresidentChanged() if event.corporation == order.corporation:
            return Lapse(Cause.NEWS, event)
    return None


def _threatens(purchase: ShareBought, seat: int, after: State) -> bool:
    """Whether the buyer could take a presidency from the seat with their next turn."""
    corporation = after.corporations[purchase.corporation]
    if corporation.president != seat or purchase.seat == seat:
        return False
    lead = corporation.holdings[seat] - corporation.holdings[purchase.seat]
    any_number = corporation.cell in after.edition.market.brown  # C89
    return (lead == 0 or any_number) and corporation.ipo + corporation.pool > lead


def _wish(order: AnyOrder, seat: int, state: State) -> Action | Lapse | None:
    now = state.round
    match order:
        case PassRound():
            return Pass()
        case BuyUntilFloated() if isinstance(now, StockRound):
            if state.corporations[order.corporation].floated:
                return _FULFILLED
            return Pass() if now.bought else BuyShare(order.corporation, "ipo")  # C88
        case RaiseUpTo() if isinstance(now, Auction):
            return _raise(order, seat, now)
        case RunAndPay() if isinstance(now, OperatingRound):
            if now.turn.corporation == order.corporation and now.turn.step == "run":
                return dividends.best(state)
            if now.turn.corporation == order.corporation and now.turn.step == "dividend":
                return Pay()
    return None


def _raise(order: RaiseUpTo, seat: int, now: Auction) -> Action | Lapse | None:
    bids, is_first = auction.bids_on(now, order.private), order.private == now.unsold[0]
    if is_first and not _is_bidder(now, seat):
        return Lapse(Cause.NO_LONGER_OPEN)
    if bids and bids[-1].seat == seat:
        return None
    price = auction.lowest_bid(now, order.private)
    if price > order.ceiling:
        return Lapse(Cause.CEILING)
    return Bid(order.private, price) if is_first or not now.contest else None
