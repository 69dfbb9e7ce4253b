"""Bidding for the privates by what they are worth."""

from collections.abc import Mapping
from random import Random

from spieltisch.chesapeake.actions import Bid, BuyPrivate, Pass, SetPar
from spieltisch.chesapeake.rules import auction, privates
from spieltisch.chesapeake.state import SHARE, Auction, State
from spieltisch.core.values import Action

WORTH = {"D&R": 30, "C-P": 57, "B&S": 66, "C&OC": 101, "B&OR": 141, "CV": 212}
"""Its income and what one's own corporation will pay for it later, as cash today."""
TASTE = 0.15
"""How far one player's idea of that strays from another's."""
STRETCH = 0.25
"""What each dollar costs extra that leaves too little to float a corporation."""


def _float_reserve(state: State, owned: list[str]) -> int:
    shares = state.edition.float_percent // SHARE - (2 if privates.CV in owned else 0)
    return shares * min(state.edition.market.pars)


def surplus(state: State, seat: int, private: str, price: int) -> float:
    """What the player gains by getting it at that price."""
    assert isinstance(state.round, Auction)
    leading = {bid.private: bid.seat for bid in state.round.bids if bid.private != private}
    owned = privates.owned_by(state, seat) + [p for p, by in leading.items() if by == seat]
    cash = auction.free_cash(state, seat, private)
    spare_before = cash - _float_reserve(state, owned)
    spare = cash - price - _float_reserve(state, [*owned, private])
    gain: float = WORTH[private] - price
    if spare < 0:
        gain -= STRETCH * (min(0, spare_before) - spare) + (15 if spare_before >= 0 else 0)
    return gain


def worth_of(state: State, seat: int, action: Action) -> float:
    assert isinstance(state.round, Auction)
    if isinstance(action, BuyPrivate):
        # Each round of passes pays the other players' privates, so waiting gains nothing.
        return surplus(state, seat, action.private, action.price) + 10 * _is_stuck(state)
    if not isinstance(action, Bid):
        return 0
    gain = surplus(state, seat, action.private, action.price)
    bidders = [bid.seat for bid in auction.bids_on(state.round, action.private)]
    if state.round.contest:
        return gain + 0.5
    return min(gain, 0) if seat in bidders else gain * (0.6 if bidders else 0.9)


def _is_needless(state: State, seat: int, action: Bid) -> bool:
    """One bid is enough for a place in the contest."""
    assert isinstance(state.round, Auction)
    bids = auction.bids_on(state.round, action.private)
    return not state.round.contest and any(bid.seat == seat for bid in bids)


def _is_stuck(state: State) -> bool:
    assert isinstance(state.round, Auction)
    return state.round.passes == len(state.cash) - 1 or bool(state.round.discount)


def liking(chance: Random) -> dict[str, float]:
    """What one player adds to each private's worth."""
    return {private: chance.uniform(-TASTE, TASTE) * worth for private, worth in WORTH.items()}


def sensible(state: State, seat: int) -> list[Bid | BuyPrivate]:
    """Taking the private on offer, and the lowest bid on each other that is not needless."""
    now = state.round
    assert isinstance(now, Auction)
    wishes: list[Bid | BuyPrivate] = [
        Bid(private, auction.lowest_bid(now, private))
        for private in (now.unsold[:1] if now.contest else now.unsold[1:])
    ]
    if not now.contest:
        wishes.append(BuyPrivate(now.unsold[0], auction.cost(now)))
    return [
        wish
        for wish in wishes
        if wish.price <= auction.free_cash(state, seat, wish.private)
        and not (isinstance(wish, Bid) and _is_needless(state, seat, wish))
    ]


def choose(state: State, seat: int, liked: Mapping[str, float]) -> Action:
    assert isinstance(state.round, Auction)
    if not state.round.unsold:
        return _par(state, seat)
    rated: dict[Action, float] = {
        action: worth_of(state, seat, action) + liked.get(action.private, 0)
        for action in sensible(state, seat)
    }
    best = max(rated, key=rated.__getitem__, default=Pass())
    return best if rated.get(best, 0) > 0 else Pass()


def _par(state: State, seat: int) -> SetPar:
    """The highest at which the player can float it alone, or else the lowest."""
    corporation, pars = state.corporations[state.cv_corporation], state.edition.market.pars
    needed = (state.edition.float_percent - 100 + corporation.ipo) // SHARE - 2
    affordable = [par for par in pars if par * needed <= state.cash[seat]]
    return SetPar(corporation.id, max(affordable, default=min(pars)))
