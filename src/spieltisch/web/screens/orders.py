"""What a game gives the table, if its players may decide on moves in advance."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from spieltisch.core.match import Step
from spieltisch.core.values import Action
from spieltisch.core.view import View
from spieltisch.web.markup.parts import Html


class Order(Protocol):
    @property
    def slot(self) -> str:
        """A new order replaces the seat's earlier one with the same slot."""

    def as_dict(self) -> dict[str, Any]:
        """It is stored so, and every later release must read it."""


class Ended(NamedTuple):
    why: str = ""
    """In the reader's language. Empty if it has nothing left to do, which needs no telling."""


ViewT = TypeVar("ViewT", bound=View)
OrderT = TypeVar("OrderT", bound=Order)


class Orders(ABC, Generic[ViewT, OrderT]):
    @abstractmethod
    def read(self, terms: Mapping[str, Any]) -> OrderT:
        """Raises `ValueError` for what is no order."""

    @abstractmethod
    def is_possible(self, order: OrderT, view: ViewT) -> bool:
        """Whether the view's seat could give it."""

    @abstractmethod
    def follow(
        self, order: OrderT, seat: int, steps: Sequence[Step], players: Sequence[str]
    ) -> Action | Ended | None:
        """The move to make, or None to wait. `steps` go from where it was given to the present."""

    @abstractmethod
    def describe(self, order: OrderT) -> str: ...

    @abstractmethod
    def draw(self, view: ViewT, standing: Sequence[OrderT], shares_screen: bool) -> Html:
        """The controls for the orders that the view's seat could give, or "".

        Each is a `command("order", seat=…, order=…)`. A form's field `order.NAME` completes one.
        """
