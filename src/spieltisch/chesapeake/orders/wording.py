"""An order, and why it lapsed, in the reader's language."""

from collections.abc import Sequence

from spieltisch.chesapeake.orders.kinds import (
    AnyOrder,
    BuyUntilFloated,
    Cause,
    Lapse,
    PassRound,
    RaiseUpTo,
    RunAndPay,
)
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.core.values import phrase


def describe(order: AnyOrder) -> str:
    match order:
        case PassRound():
            return _("Pass in this stock round")
        case BuyUntilFloated():
            return _("Buy the {corporation} until it floats").format(corporation=order.corporation)
        case RaiseUpTo():
            message = _("Bid for the {private} up to {ceiling}")
            return message.format(private=order.private, ceiling=money(order.ceiling))
        case RunAndPay():
            message = _("{corporation}: run the best routes and pay")
            return message.format(corporation=order.corporation)


def explain(lapse: Lapse, players: Sequence[str]) -> str:
    news = phrase(lapse.event, players) if lapse.event else ""
    return {
        Cause.FULFILLED: _("It has nothing left to do."),
        Cause.NEWS: f"{news}.",
        Cause.THREAT: _("{news}, and could take your presidency.").format(news=news),
        Cause.REFUSED: str(lapse.refusal),
        Cause.CEILING: _("The next bid would be above your ceiling."),
        Cause.NO_LONGER_OPEN: _("You can no longer bid for it."),
        Cause.UNDONE: _("A move was taken back."),
    }[lapse.cause]
