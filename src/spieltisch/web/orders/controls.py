"""A seat's orders under the controls of the table page."""

from functools import partial
from typing import Any

from django.utils.text import slugify

from spieltisch.core import language
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.markup.parts import Html
from spieltisch.web.orders import service
from spieltisch.web.pages.table.base import Payload
from spieltisch.web.pages.table.game import GamePage
from spieltisch.web.screens.orders import Ended

TEMPLATES = Templates("spieltisch.web.orders", slugify=slugify)


class OrderPayload(Payload):
    seat: int
    order: dict[str, Any]


class WithdrawalPayload(Payload):
    seat: int
    slot: str


def draw_orders(page: GamePage) -> tuple[Html, Html]:
    """The standing orders with the controls for more, and those that have ended."""
    loaded, orders = page.loaded, service.orders_for(page.loaded)
    if orders is None or page.seat is None or page.in_history:
        return "", ""
    lines, standing, shared = [], [], len(page.access.seats) > 1
    for given in service.given_by(loaded, page.access.seats):
        lapse, order = language.pick(given.lapse) if given.lapse else "", orders.read(given.terms)
        # The page may be drawn before the hook has seen the same move.
        if not lapse and isinstance(ended := service.outcome(loaded, orders, given), Ended):
            if not ended.why:
                continue
            lapse = ended.why
        if given.seat.number == page.seat and not lapse:
            standing.append(order)
        owner = {"seat": given.seat.number, "name": given.seat.name}
        lines.append(owner | {"slot": given.slot, "words": orders.describe(order), "lapse": lapse})
    controls = orders.draw(page.view, standing, shared)
    running = [line for line in lines if not line["lapse"]]
    lapsed = [line for line in lines if line["lapse"]]
    listed = partial(TEMPLATES.part, "orders", shared=shared)
    return (
        listed(lines=running, controls=controls) if running else controls,
        listed(lines=lapsed, controls="") if lapsed else "",
    )


@GamePage.command("order")
def give(page: GamePage, payload: OrderPayload) -> None:
    page.access.check_seat(payload.seat)
    service.give(page.loaded, payload.seat, payload.order, payload.version)


@GamePage.command("withdraw_order")
def withdraw(page: GamePage, payload: WithdrawalPayload) -> None:
    page.access.check_seat(payload.seat)
    for given in service.given_by(page.loaded, [payload.seat]):
        if given.slot == payload.slot:
            service.withdraw(given)
