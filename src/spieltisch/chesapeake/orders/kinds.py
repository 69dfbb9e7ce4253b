"""The orders, and why one lapses. Stored orders must still decode in later releases."""

from enum import Enum, auto

from msgspec import Struct

from spieltisch.core.refusals import Refusal
from spieltisch.core.values import Event, Value


class PassRound(Value, frozen=True, tag="pass"):
    """Pass for the rest of this stock round."""

    @property
    def slot(self) -> str:
        """A new order replaces the seat's earlier one with the same slot."""
        return "stock"


class BuyUntilFloated(Value, frozen=True, tag="buy"):
    corporation: str

    @property
    def slot(self) -> str:
        return "stock"


class RaiseUpTo(Value, frozen=True, tag="raise"):
    """Make the lowest bid whenever another player's, or none, is the highest."""

    private: str
    ceiling: int

    @property
    def slot(self) -> str:
        return f"raise {self.private}"


class RunAndPay(Value, frozen=True, tag="run"):
    """Run the best routes and pay, turn after turn. Track and trains stay with the president."""

    corporation: str

    @property
    def slot(self) -> str:
        return f"run {self.corporation}"


AnyOrder = PassRound | BuyUntilFloated | RaiseUpTo | RunAndPay


class Cause(Enum):
    FULFILLED = auto()
    """It has nothing left to do, which needs no telling."""
    NEWS = auto()
    THREAT = auto()
    REFUSED = auto()
    CEILING = auto()
    NO_LONGER_OPEN = auto()
    UNDONE = auto()


class Lapse(Struct, frozen=True):
    """The end of an order, with the event or the refusal behind it."""

    cause: Cause
    event: Event | None = None
    refusal: Refusal | None = None
