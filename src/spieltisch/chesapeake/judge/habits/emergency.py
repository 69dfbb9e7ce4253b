"""The way out for a corporation that must buy a train."""

from spieltisch.chesapeake.actions import BuyTrain, DeclareBankruptcy, SellShares
from spieltisch.chesapeake.rules import emergency, shares, trains
from spieltisch.chesapeake.rules.transition import added
from spieltisch.chesapeake.state import SHARE, State
from spieltisch.core.values import Action


def way_out(state: State) -> Action:
    """The bank's train; else a sale; and before bankruptcy, a train of the president's own."""
    missing, buyer = emergency.shortfall(state), state.operating
    if missing <= 0:
        return next(t for t in trains.bank_trains(state) if not trains.purchase_refusal(state, t))
    largest = emergency.largest_sales(state)
    if missing <= sum([count * state.corporations[name].price for name, count in largest.items()]):
        return min((SellShares(*sale) for sale in largest.items()), key=lambda s: _pain(state, s))
    for seller in state.corporations.values():
        if seller.president == buyer.president and seller.trains:
            for price in trains.price_range(state, seller.trains[0], seller.id):
                return BuyTrain(seller.trains[0], price, seller.id)
    return DeclareBankruptcy()


def _pain(state: State, sale: SellShares) -> tuple[bool, bool, int, str]:
    """Others' corporations go first, the weakest before the rest."""
    corporation, seat = state.corporations[sale.corporation], state.operating.seat
    own = corporation.president == seat
    left = added(corporation.holdings, seat, -sale.count * SHARE)
    loses = own and shares.president_with(corporation, left) != seat
    return loses, own, len(corporation.trains), corporation.id
