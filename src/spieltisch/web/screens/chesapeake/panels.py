"""The parts of the table that have a tab of their own."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from spieltisch.chesapeake import components
from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.events import Payment
from spieltisch.chesapeake.state import BANK, Auction, Party
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.language import gettext as _
from spieltisch.core.language import pgettext
from spieltisch.core.values import Event
from spieltisch.web.screens.base import Panel
from spieltisch.web.screens.chesapeake import recent
from spieltisch.web.screens.chesapeake.depot import draw_depot
from spieltisch.web.screens.chesapeake.holdings import draw_holdings
from spieltisch.web.screens.chesapeake.market import draw_market
from spieltisch.web.screens.chesapeake.markup import TEMPLATES
from spieltisch.web.screens.chesapeake.revenues import draw_revenues
from spieltisch.web.screens.chesapeake.situation import Situation


def panels(now: Situation) -> list[Panel]:
    view = now.view
    return [
        Panel("holdings", _("Holdings"), partial(draw_holdings, now), "sheet", "beside", True),
        Panel("market", _("Market"), partial(draw_market, view), "chart", "under", True),
        Panel("trains", _("Trains"), partial(draw_depot, now.state), "train", "under", True),
        Panel("revenues", pgettext("tab", "Revenue"), partial(draw_revenues, view), "coins"),
        Panel("companies", _("Companies"), partial(_companies, now), "company"),
        Panel("reference", _("Reference"), partial(reference, view)),
    ]


def _companies(now: Situation) -> str:
    state = now.state
    unsold = state.round.unsold if isinstance(state.round, Auction) else ()
    return TEMPLATES.render(
        "panels/companies",
        now=now,
        corporations=[state.corporations[name] for name in recent.operating_order(now.view)],
        revenues=recent.last_revenues(now.view),
        privates=[PRIVATES[name] for name in PRIVATES if name in state.privates or name in unsold],
    )


def reference(view: ChesapeakeView) -> str:
    """The game at a glance. Its figures are the engine's own."""
    return TEMPLATES.render(
        "reference/panel", view=view, components=components, flows=flows(view.events)
    )


def flows(events: Iterable[Event]) -> Counter[tuple[str, str]]:
    """How much money has gone from each kind of purse to each."""
    totals = Counter[tuple[str, str]]()
    for event in events:
        if isinstance(event, Payment):
            totals[_purse(event.payer), _purse(event.payee)] += event.amount
    return totals


def _purse(party: Party) -> str:
    if isinstance(party, int):
        return "player"
    return "bank" if party == BANK else "corporation"
