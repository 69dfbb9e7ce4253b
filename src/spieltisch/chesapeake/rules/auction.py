"""The private auction (C5 to C16)."""

from collections.abc import Iterator

from spieltisch.chesapeake.actions import Bid, BuyPrivate, Pass, SetPar
from spieltisch.chesapeake.components import BID_STEP, PRIVATES
from spieltisch.chesapeake.events import (
    BidPlaced,
    ContestStarted,
    Passed,
    PrivateBought,
    PrivateDiscounted,
    ShareGranted,
)
from spieltisch.chesapeake.rules import phases, privates, shares
from spieltisch.chesapeake.rules.reasons import Reason, unknown
from spieltisch.chesapeake.rules.transition import Transition
from spieltisch.chesapeake.state import BANK, SHARE, Auction, StandingBid, State
from spieltisch.core.refusals import Refusal, refuse
from spieltisch.core.values import Action

FIRST_PRIVATE = next(iter(PRIVATES))
DISCOUNT = 5


def _auction(state: State) -> Auction:
    assert isinstance(state.round, Auction)
    return state.round


def bids_on(auction: Auction, private: str) -> list[StandingBid]:
    """Lowest first, since each bid tops the ones before it."""
    return [bid for bid in auction.bids if bid.private == private]


def cost(auction: Auction) -> int:
    """Of the private on offer (C6)."""
    return PRIVATES[auction.unsold[0]].face_value - auction.discount


def lowest_bid(auction: Auction, private: str) -> int:
    """C7."""
    bids = bids_on(auction, private)
    return (bids[-1].price if bids else PRIVATES[private].face_value) + BID_STEP


def free_cash(state: State, seat: int, private: str | None = None) -> int:
    """The player's cash, less their highest bids on any but that private (C8)."""
    highest = {bid.private: bid for bid in _auction(state).bids if bid.private != private}
    return state.cash[seat] - sum(bid.price for bid in highest.values() if bid.seat == seat)


def decider(state: State) -> int | None:
    """None once the auction has ended (C16)."""
    auction = _auction(state)
    if auction.contest:
        return bids_on(auction, auction.unsold[0])[0].seat  # C10
    if auction.unsold:
        return auction.seat
    if state.corporations[state.cv_corporation].par:
        return None
    return int(state.privates[privates.CV])


def candidates(state: State, seat: int) -> Iterator[Action]:
    auction = _auction(state)
    if not auction.unsold:
        yield from (SetPar(state.cv_corporation, par) for par in state.edition.market.pars)
        return
    yield BuyPrivate(auction.unsold[0], cost(auction))
    for private in auction.unsold:
        lowest, free = lowest_bid(auction, private), free_cash(state, seat, private)
        yield Bid(private, lowest)
        if (highest := free - free % BID_STEP) > lowest:
            yield Bid(private, highest)
    yield Pass()


def legal_actions(state: State, seat: int) -> list[Action]:
    return [action for action in candidates(state, seat) if not refusal(state, seat, action)]


def refusal(state: State, seat: int, action: Action, imported: bool = False) -> Refusal | None:
    auction = _auction(state)
    if not auction.unsold:
        if not isinstance(action, SetPar) or action.corporation != state.cv_corporation:
            return refuse("C15", Reason.PAR_FIRST, corporation=state.cv_corporation)
        return shares.par_refusal(state, action.par, "C15")
    if isinstance(action, Pass):
        return None
    if not isinstance(action, Bid | BuyPrivate):
        return refuse("C5", Reason.NOT_IN_AUCTION)
    if action.private not in PRIVATES:
        return unknown("C5", Reason.UNKNOWN_PRIVATE, action.private)
    if action.private not in auction.unsold:
        return refuse("C5", Reason.PRIVATE_SOLD, private=action.private)
    if auction.contest and (isinstance(action, BuyPrivate) or action.private != auction.unsold[0]):
        return refuse("C10", Reason.CONTEST_FIRST, private=auction.unsold[0])
    if refused := _price_refusal(auction, action):
        return refused
    free = free_cash(state, seat, action.private)
    if imported:  # 18xx.games adds an outbid player's old bid to their limit
        free += sum(bid.price for bid in bids_on(auction, action.private)[:-1] if bid.seat == seat)
    return refuse("C8", Reason.FREE_CASH, cash=free) if action.price > free else None


def _price_refusal(auction: Auction, action: Bid | BuyPrivate) -> Refusal | None:
    private, first = action.private, auction.unsold[0]
    if isinstance(action, BuyPrivate):
        if private != first:
            return refuse("C5", Reason.NOT_ON_OFFER, private=first)
        if action.price != cost(auction):
            return refuse("C6", Reason.WRONG_PRICE, private=private, price=cost(auction))
    elif private == first and not auction.contest:
        return refuse("C6", Reason.BID_ON_OFFER, private=private)
    elif action.price % BID_STEP:
        return refuse("C7", Reason.BID_STEP, price=BID_STEP)
    elif action.price < lowest_bid(auction, private):
        return refuse("C7", Reason.BID_TOO_LOW, private=private, price=lowest_bid(auction, private))
    return None


def play(t: Transition, seat: int, action: Action) -> None:
    match action:
        case SetPar():
            shares.start(t, seat, action.corporation, action.par, cost=0)
        case BuyPrivate():
            _take_on_offer(t)
        case Bid():
            _bid(t, StandingBid(seat, action.private, action.price))
        case _:
            _pass(t, seat)


def _end_turn(t: Transition, passes: int = 0) -> None:
    t.update_round(seat=(_auction(t.state).seat + 1) % len(t.state.cash), passes=passes)


def _bids_but(auction: Auction, seat: int, private: str) -> tuple[StandingBid, ...]:
    return tuple(bid for bid in auction.bids if (bid.seat, bid.private) != (seat, private))


def _bid(t: Transition, bid: StandingBid) -> None:
    auction = _auction(t.state)
    t.emit(BidPlaced(bid.seat, bid.private, bid.price))
    t.update_round(bids=(*_bids_but(auction, bid.seat, bid.private), bid))
    if not auction.contest:  # C11
        _end_turn(t)


def _pass(t: Transition, seat: int) -> None:
    auction = _auction(t.state)
    t.emit(Passed(seat))
    if auction.contest:
        t.update_round(bids=_bids_but(auction, seat, auction.unsold[0]))
        _sell_to_bidders(t)
    elif auction.passes + 1 < len(t.state.cash):
        _end_turn(t, auction.passes + 1)
    else:
        _end_turn(t)
        _all_passed(t)


def _all_passed(t: Transition) -> None:
    """C12 and C13."""
    auction = _auction(t.state)
    if auction.unsold[0] != FIRST_PRIVATE:
        privates.pay_income(t)
        phases.export_train(t)
        if t.state.options.discount_first_private_only:
            return
    t.update_round(discount=auction.discount + DISCOUNT)
    price = cost(_auction(t.state))
    t.emit(PrivateDiscounted(auction.unsold[0], price))
    if price == 0:
        _take_on_offer(t)


def _take_on_offer(t: Transition) -> None:
    auction = _auction(t.state)
    _sell_first(t, auction.seat, cost(auction))
    _end_turn(t)
    t.update(priority=_auction(t.state).seat)  # C16
    _sell_to_bidders(t)


def _sell_to_bidders(t: Transition) -> None:
    """C9."""
    while (auction := _auction(t.state)).unsold and (bids := bids_on(auction, auction.unsold[0])):
        if len(bids) > 1:
            if not auction.contest:
                t.emit(ContestStarted(auction.unsold[0], tuple(bid.seat for bid in bids)))
                t.update_round(contest=True)
            return
        _sell_first(t, bids[0].seat, bids[0].price)


def _sell_first(t: Transition, seat: int, price: int) -> None:
    auction = _auction(t.state)
    private = auction.unsold[0]
    bids = _bids_but(auction, seat, private)
    t.update_round(unsold=auction.unsold[1:], discount=0, bids=bids, contest=False)
    t.update(privates={**t.state.privates, private: seat})
    t.emit(PrivateBought(seat, BANK, private, price))
    t.pay(seat, BANK, price, "private", private)
    power = PRIVATES[private].power
    if power and power.corporation:  # C14
        shares.take_from_ipo(t, seat, power.corporation, SHARE)
        t.emit(ShareGranted(seat, power.corporation, private))
