"""The table of players against corporations."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from spieltisch.chesapeake.actions import BuyShare, SellShares, StartCorporation
from spieltisch.chesapeake.components import CHARTERS
from spieltisch.chesapeake.rules import privates
from spieltisch.chesapeake.state import Auction, Corporation, OperatingRound, State, StockRound
from spieltisch.core.language import gettext as _
from spieltisch.core.language import number
from spieltisch.web.screens.chesapeake.situation import Situation


class Row(NamedTuple):
    corporation: Corporation
    charter_name: str
    home: str
    zone: str | None
    operates: bool
    cells: list[SafeString]
    """The IPO, the pool, then each seat."""


def holdings(now: Situation, trading: bool = False) -> dict[str, Any]:
    """Corporations that nobody holds have a row only in a stock round."""
    state, view = now.state, now.view
    everyone = isinstance(state.round, StockRound)
    shown = [c for c in state.corporations.values() if everyone or c.ipo < 100]
    owned = [privates.owned_by(state, seat) for seat in range(len(now.players))]
    return {
        "status": list(_status(state)),
        "phase": state.phase,
        "bank": state.bank,
        "priority": isinstance(state.round, StockRound | OperatingRound)
        and now.players[state.priority],
        "trading": trading,
        "rows": [_row(now, corporation, trading) for corporation in shown],
        "players": [
            {
                "seat": str(seat),
                "name": name,
                "acts": seat == state.to_act,
                "cash": number(state.cash[seat]),
                "certificates": f"{view.certificates[seat]}/{view.certificate_limit}",
                "at_limit": view.certificates[seat] >= view.certificate_limit,
                "privates": owned[seat],
                "worth": number(view.worth[seat]),
            }
            for seat, name in enumerate(now.players)
        ],
        "any_privates": any(owned),
    }


def _status(state: State) -> Iterator[str]:
    match state.round:
        case Auction():
            yield _("Auction")
        case StockRound(number=count):
            yield _("Stock round {number}").format(number=count)
        case OperatingRound() as now:
            message = _("Operating round {set}.{number} of {length}")
            yield message.format(set=now.set, number=now.number, length=now.length)
        case _:
            return
    if state.market_topped:
        yield _("last round")
    elif state.bank_broken:
        yield _("last set")


def _row(now: Situation, corporation: Corporation, trading: bool) -> Row:
    state, name = now.state, corporation.id
    sources: set[str] = set()
    sells = False
    if trading:
        sources = {buy.source for buy in now.legal(BuyShare) if buy.corporation == name}
        if any(start.corporation == name for start in now.legal(StartCorporation)):
            sources.add("ipo")
        sells = any(sale.corporation == name for sale in now.legal(SellShares))
    cells = [
        _cell(corporation.ipo, tradable="ipo" in sources),
        _cell(corporation.pool, tradable="pool" in sources),
        *(
            _cell(held, sells and seat == state.to_act, presides=seat == corporation.president)
            for seat, held in enumerate(corporation.holdings)
        ),
    ]
    operates = isinstance(state.round, OperatingRound) and state.turn.corporation == name
    charter, zone = CHARTERS[name], state.edition.market.zone(corporation.cell)
    return Row(corporation, charter.name, charter.home[0], zone, operates, cells)


@cache
def _cell(percent: int, tradable: bool, presides: bool = False) -> SafeString:
    if not percent:
        return SafeString("<td></td>")
    figure = format_html("<b>★{}</b>" if presides else "{}", percent)
    markup = (
        '<td><span class="ch-open">{}<i>%</i></span></td>' if tradable else "<td>{}<i>%</i></td>"
    )
    return format_html(markup, figure)
