"""A corporation that must buy a train and lacks the money: the ways out (C80 to C82)."""

from collections.abc import Iterator
from typing import Any

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import DeclareBankruptcy, SellShares
from spieltisch.chesapeake.rules import emergency, phases
from spieltisch.chesapeake.state import Corporation
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake import previews
from spieltisch.web.screens.chesapeake.decisions import stock
from spieltisch.web.screens.chesapeake.situation import Choice, Situation


def asking(now: Situation) -> str:
    """It names only what can be done, and first what needs nobody's consent."""
    state = now.state
    own = previews.own_trains_in_reach(state)
    if previews.can_raise_the_money(state):
        if own:
            return _(
                "{corporation} ({player}): buy a train from a corporation of yours, or sell shares"
            )
        return _("{corporation} ({player}): sell shares to pay for a train")
    if own:
        return _(
            "{corporation} ({player}): buy a train from a corporation of yours, or go bankrupt"
        )
    if previews.trains_in_reach(state):
        return _("{corporation} ({player}): make an offer for a train, or go bankrupt")
    after_a_sale = (rules.apply_unchecked(state, sale)[0] for sale in now.legal(SellShares))
    if any(map(previews.trains_in_reach, after_a_sale)):
        return _("{corporation} ({player}): sell shares to offer for a train, or go bankrupt")
    return _("{corporation} ({player}): only bankruptcy is left")


def context(now: Situation) -> dict[str, Any]:
    state = now.state
    held = [c for c in state.corporations.values() if c.holdings[now.seat] and c.par]
    largest = emergency.largest_sales(state)
    held.sort(key=lambda corporation: corporation.id not in largest)
    return {
        "price": phases.cheapest_price(state),
        "treasury": state.operating.treasury,
        "cash": state.cash[now.seat],
        "shortfall": emergency.shortfall(state),
        "can_raise": previews.can_raise_the_money(state),
        "proceeds": sum(count * state.corporations[name].price for name, count in largest.items()),
        "sales": [(corporation.id, list(_sales(now, corporation))) for corporation in held],
        "bankruptcy": now.choice(DeclareBankruptcy(), _("Declare bankruptcy")),
    }


def _sales(now: Situation, corporation: Corporation) -> Iterator[Choice]:
    """Up to one that covers the shortfall and says so."""
    for count, sale in enumerate(stock.sales(now, corporation), start=1):
        if not sale.refusal and count * corporation.price >= emergency.shortfall(now.state):
            yield sale._replace(notes=(_("covers the shortfall"), *sale.notes))
            return
        yield sale
