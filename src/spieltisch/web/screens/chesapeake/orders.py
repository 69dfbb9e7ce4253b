"""18Chesapeake's standing orders, as the table asks for them."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from spieltisch.chesapeake import orders
from spieltisch.chesapeake.orders import AnyOrder, Cause, Lapse, RaiseUpTo
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.match import Step
from spieltisch.core.values import Action
from spieltisch.web.markup.parts import Html, Part
from spieltisch.web.screens.chesapeake.markup import TEMPLATES
from spieltisch.web.screens.orders import Ended, Orders


class ChesapeakeOrders(Orders[ChesapeakeView, AnyOrder]):
    def read(self, terms: Mapping[str, Any]) -> AnyOrder:
        order: AnyOrder = msgspec.convert(terms, AnyOrder)
        return order

    def is_possible(self, order: AnyOrder, view: ChesapeakeView) -> bool:
        return view.seat is not None and orders.is_possible(order, view.state, view.seat)

    def follow(
        self, order: AnyOrder, seat: int, steps: Sequence[Step], players: Sequence[str]
    ) -> Action | Ended | None:
        outcome = orders.follow(order, seat, steps)
        if not isinstance(outcome, Lapse):
            return outcome
        is_fulfilled = outcome.cause is Cause.FULFILLED
        return Ended("" if is_fulfilled else orders.explain(outcome, players))

    def describe(self, order: AnyOrder) -> str:
        return orders.describe(order)

    def draw(self, view: ChesapeakeView, standing: Sequence[AnyOrder], shares_screen: bool) -> Html:
        if view.seat is None:
            return ""
        possible = orders.possible_orders(view.state, view.seat)
        privates = [order.private for order in possible if isinstance(order, RaiseUpTo)]
        choices = [o for o in possible if not isinstance(o, RaiseUpTo) and o not in standing]
        if not (privates or choices):
            return ""
        name = view.players[view.seat] if shares_screen else None
        return Part(_controls, view.seat, name, privates, choices)


def _controls(seat: int, name: str | None, privates: list[str], choices: list[AnyOrder]) -> str:
    """The seat is named only on a screen that several share."""
    described = [(order.as_dict(), orders.describe(order)) for order in choices]
    return TEMPLATES.render("orders", seat=seat, name=name, privates=privates, choices=described)
