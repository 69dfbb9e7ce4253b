"""The table of players against corporations. A move changes few of its parts, so each is kept."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString

from spieltisch.chesapeake.actions import BuyShare, SellShares, StartCorporation
from spieltisch.chesapeake.components import CHARTERS
from spieltisch.chesapeake.rules import privates
from spieltisch.chesapeake.state import Auction, Corporation, OperatingRound, State, StockRound
from spieltisch.core.language import gettext as _
from spieltisch.core.language import number
from spieltisch.web.fragments import fragment
from spieltisch.web.screens.chesapeake.situation import Situation


def draw_holdings(now: Situation, deals: Mapping[str, SafeString] | None = None) -> SafeString:
    """With `deals` the rows can be chosen, and a corporation's deal stands under its row."""
    state, trading = now.state, deals is not None
    operating = isinstance(state.round, OperatingRound) and state.turn.corporation
    rows = []
    for name, corporation in state.corporations.items():
        if corporation.ipo < 100 or isinstance(state.round, StockRound):
            deal = (deals or {}).get(name, SafeString())
            rows += [_row(now, corporation, trading, current=bool(deal) or name == operating), deal]
    has_priority = isinstance(state.round, StockRound | OperatingRound)
    status = _part(
        "status",
        status=list(_round(state)),
        phase=state.phase,
        bank=state.bank,
        priority=has_priority and now.players[state.priority],
    )
    head = _part("head", players=now.players, to_act=state.to_act)
    return _part(
        "table",
        status=status,
        head=head,
        rows=rows,
        foot=_foot(now),
        seats=len(now.players),
        trading=trading,
    )


def _part(template: str, **context: Any) -> SafeString:
    return fragment(f"chesapeake/holdings/{template}.html", context)


def _round(state: State) -> Iterator[str]:
    match state.round:
        case Auction():
            yield _("Auction")
        case StockRound(number=count):
            yield _("Stock round {number}").format(number=count)
        case OperatingRound() as now:
            message = _("Operating round {set}.{number}")
            part = f" ({now.number}/{now.length})" if now.length > 1 else ""
            yield message.format(set=now.set, number=now.number) + part
        case _:
            return
    if state.market_topped:
        yield _("last round")
    elif state.bank_broken:
        yield _("last set")


def _row(now: Situation, corporation: Corporation, trading: bool, current: bool) -> SafeString:
    name = corporation.id
    tradable = set(_tradable(now, name) if trading else ())
    cells = [
        _cell(corporation.ipo, "ipo" in tradable),
        _cell(corporation.pool, "pool" in tradable),
        *(
            _cell(held, seat in tradable, presides=seat == corporation.president)
            for seat, held in enumerate(corporation.holdings)
        ),
    ]
    return _part(
        "row",
        name=name,
        full_name=CHARTERS[name].name,
        home=CHARTERS[name].home[0],
        zone=now.state.edition.market.zone(corporation.cell),
        price=number(corporation.price) if corporation.par else "",
        treasury=number(corporation.treasury) if corporation.floated else "",
        trains=corporation.trains,
        cells=SafeString("".join(cells)),
        trading=trading,
        current=current,
    )


def _tradable(now: Situation, name: str) -> Iterator[str | int]:
    """The sources that the player to act can buy from, and their seat if they can sell."""
    for action in now.view.legal_actions:
        match action:
            case BuyShare() if action.corporation == name:
                yield action.source
            case StartCorporation() if action.corporation == name:
                yield "ipo"
            case SellShares() if action.corporation == name:
                yield now.seat


@cache
def _cell(percent: int, tradable: bool, presides: bool = False) -> SafeString:
    if not percent:
        return SafeString("<td></td>")
    figure = format_html("<b>★{}</b>" if presides else "{}", percent)
    markup = (
        '<td><span class="ch-open">{}<i>%</i></span></td>' if tradable else "<td>{}<i>%</i></td>"
    )
    return format_html(markup, figure)


def _foot(now: Situation) -> SafeString:
    view = now.view
    players = [
        {
            "cash": number(view.cash[seat]),
            "certificates": f"{view.certificates[seat]}/{view.certificate_limit}",
            "at_limit": view.certificates[seat] >= view.certificate_limit,
            "privates": privates.owned_by(now.state, seat),
            "worth": number(view.worth[seat]),
        }
        for seat in range(len(now.players))
    ]
    return _part("foot", players=players, any_privates=any(p["privates"] for p in players))
