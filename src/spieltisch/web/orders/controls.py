"""A seat's orders under the controls of the table page."""

from typing import Any

import msgspec
from msgspec import Struct

from spieltisch.chesapeake.orders import (
    AnyOrder,
    Cause,
    Lapse,
    RaiseUpTo,
    describe,
    explain,
    possible_orders,
)
from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.web.fragments import fragment
from spieltisch.web.orders import keeping
from spieltisch.web.orders.models import StandingOrder
from spieltisch.web.pages.commands import Reply, Sent, command
from spieltisch.web.pages.visit import Visit
from spieltisch.web.tables.errors import Forbidden, TableError


class Giving(Sent):
    seat: int
    order: dict[str, Any]
    private: str | None = None
    ceiling: int | None = None
    """These two are a form's fields, and complete the order."""


class Withdrawal(Sent):
    seat: int
    slot: str


class Line(Struct):
    seat: int
    name: str
    order: AnyOrder
    words: str
    lapse: str


def draw_orders(visit: Visit) -> str:
    if visit.seat is None or visit.in_history or not keeping.takes_orders(visit.sitting):
        return ""
    own = keeping.orders_of(visit.sitting, visit.visitor.seats)
    lines = [line for given in own if (line := _line(visit, given))]
    standing = [line.order for line in lines if line.seat == visit.seat and not line.lapse]
    possible = possible_orders(visit.match.state, visit.seat)
    if not lines and not possible:
        return ""
    context = {
        "seat": visit.seat,
        "name": visit.sitting.seats[visit.seat].name,
        "shared": len(visit.visitor.seats) > 1,
        "lines": lines,
        "raising": {"type": "raise"},
        "privates": [order.private for order in possible if isinstance(order, RaiseUpTo)],
        "choices": [
            (order, describe(order))
            for order in possible
            if not isinstance(order, RaiseUpTo) and order not in standing
        ],
    }
    return fragment("orders/orders.html", context)


def _line(visit: Visit, given: StandingOrder) -> Line | None:
    words = language.pick(given.lapse) if given.lapse else ""
    # The page may be drawn before the watcher has seen the same move.
    if not words and isinstance(lapse := keeping.outcome(visit.sitting, given), Lapse):
        if lapse.cause is Cause.FULFILLED:
            return None
        words = explain(lapse, visit.match.players)
    order = given.order
    return Line(given.seat.number, given.seat.name, order, describe(order), words)


@command("order")
def give(visit: Visit, sent: Giving) -> Reply:
    _check_seat(visit, sent.seat)
    try:
        terms = {"private": sent.private, "ceiling": sent.ceiling} | sent.order
        order: AnyOrder = msgspec.convert(terms, AnyOrder)
    except msgspec.ValidationError:
        raise TableError(_("That order is not possible now.")) from None
    keeping.give(visit.sitting, sent.seat, order, sent.version)
    return None


@command("withdraw_order")
def withdraw(visit: Visit, sent: Withdrawal) -> Reply:
    _check_seat(visit, sent.seat)
    for given in keeping.orders_of(visit.sitting, [sent.seat]):
        if given.slot == sent.slot:
            keeping.withdraw(given)
    return None


def _check_seat(visit: Visit, seat: int) -> None:
    if seat not in visit.visitor.seats:
        raise Forbidden(_("That is not your seat."))
    if not keeping.takes_orders(visit.sitting):
        raise TableError(_("That order is not possible now."))
