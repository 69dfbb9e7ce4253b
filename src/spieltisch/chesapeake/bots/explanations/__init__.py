"""Why a move is made, in one line, from the figures of the position."""

from spieltisch.chesapeake.actions import Accept, Decline, DiscardTrain
from spieltisch.chesapeake.bots.explanations import operating, stock
from spieltisch.chesapeake.state import OperatingRound, State, StockRound
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action


def explain(state: State, seat: int, action: Action) -> str:
    if state.offer and isinstance(action, Accept | Decline):
        if isinstance(action, Accept):
            line = _("{price} is more than it is worth to me.")
        else:
            line = _("It is worth more to me than {price}.")
        return line.format(price=money(state.offer.price))
    if isinstance(action, DiscardTrain):
        return _("The shortest train earns the least.")
    if isinstance(state.round, OperatingRound):
        return operating.explain(state, action)
    if isinstance(state.round, StockRound):
        return stock.explain_trade(state, seat, action)
    return stock.explain_bid(state, seat, action)
