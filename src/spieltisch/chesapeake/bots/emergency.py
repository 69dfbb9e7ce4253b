"""The ways out for a corporation that must buy a train and cannot pay for it."""

from spieltisch.chesapeake.actions import BuyTrain, DeclareBankruptcy, SellShares
from spieltisch.chesapeake.rules import emergency, shares
from spieltisch.chesapeake.rules.transition import added
from spieltisch.chesapeake.state import SHARE, State
from spieltisch.core.values import Action


def is_in_house(state: State, purchase: BuyTrain) -> bool:
    """Whether no other player has to be asked."""
    seller = state.corporations.get(purchase.source)
    return seller is None or seller.president == state.operating.president


def way_out(state: State, legal: tuple[Action, ...]) -> Action:
    """The bank's train; else a sale; and before bankruptcy, a train of the president's own."""
    trains = [a for a in legal if isinstance(a, BuyTrain) and is_in_house(state, a)]
    from_bank = [train for train in trains if train.source not in state.corporations]
    if from_bank:
        return from_bank[0]
    if DeclareBankruptcy() in legal:
        return trains[0] if trains else DeclareBankruptcy()
    sales = [action for action in legal if isinstance(action, SellShares)]
    return min(sales, key=lambda sale: _pain(state, sale))


def _pain(state: State, sale: SellShares) -> tuple[bool, bool, int, str, int]:
    """Others' corporations go first, and as many of one as needed, since its price then drops."""
    corporation, seat = state.corporations[sale.corporation], state.operating.seat
    largest = emergency.largest_sales(state)[corporation.id]
    own = corporation.president == seat
    left = added(corporation.holdings, seat, -largest * SHARE)
    loses = own and shares.president_with(corporation, left) != seat
    return loses, own, len(corporation.trains), corporation.id, -sale.count
