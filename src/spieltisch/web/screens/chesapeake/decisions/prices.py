"""A field in which a price is stepped or typed."""

from typing import Any, NamedTuple

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import Bid, BuyPrivate, BuyTrain
from spieltisch.chesapeake.state import State
from spieltisch.core.refusals import Refusal
from spieltisch.web.screens.chesapeake.pointers import control_id


class PriceField(NamedTuple):
    id: str
    move: dict[str, Any]
    """The action without its price."""
    least: int
    most: int
    step: int
    suggested: int
    refusal: Refusal | None


def price_field(state: State, action: Bid | BuyPrivate | BuyTrain, prices: range) -> PriceField:
    """It opens at the action's price. With no `prices`, it says why that one is refused."""
    move = {key: value for key, value in action.as_dict().items() if key != "price"}
    least, most = (prices[0], prices[-1]) if prices else (action.price, action.price)
    refusal = rules.refusal(state, action)
    return PriceField(control_id(action), move, least, most, prices.step, action.price, refusal)
