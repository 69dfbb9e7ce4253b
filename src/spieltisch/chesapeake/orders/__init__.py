"""Standing orders: moves that a player decides on in advance."""

from spieltisch.chesapeake.orders.following import follow, is_possible, possible_orders
from spieltisch.chesapeake.orders.kinds import (
    AnyOrder,
    BuyUntilFloated,
    Cause,
    Lapse,
    PassRound,
    RaiseUpTo,
    RunAndPay,
)
from spieltisch.chesapeake.orders.wording import describe, explain

__all__ = [
    "AnyOrder",
    "BuyUntilFloated",
    "Cause",
    "Lapse",
    "PassRound",
    "RaiseUpTo",
    "RunAndPay",
    "describe",
    "explain",
    "follow",
    "is_possible",
    "possible_orders",
]
