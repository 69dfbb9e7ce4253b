"""The table of players against corporations, in operating order."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from spieltisch.chesapeake.actions import BuyShare, SellShares, StartCorporation
from spieltisch.chesapeake.rules import privates
from spieltisch.chesapeake.rules.sequence import edition_of
from spieltisch.chesapeake.state import (
    Auction,
    Corporation,
    OperatingRound,
    Options,
    State,
    StockRound,
)
from spieltisch.core.language import gettext as _
from spieltisch.web.markup.parts import Part, as_text
from spieltisch.web.screens.chesapeake import recent
from spieltisch.web.screens.chesapeake.markup import TEMPLATES
from spieltisch.web.screens.chesapeake.situation import Situation

Context = dict[str, Any]


class Rows(NamedTuple):
    corporations: list[Corporation]
    revenues: dict[str, recent.Revenue]
    options: Options
    current: str
    tradable: dict[str, list[str | int]] | None


def draw_holdings(now: Situation) -> Part:
    """For whoever is to trade, its rows can be chosen."""
    state, view = now.state, now.view
    in_stock, in_turn = isinstance(state.round, StockRound), isinstance(state.round, OperatingRound)
    status = {
        "status": list(_round(state)),
        "phase": state.phase,
        "bank": state.bank,
        "priority": (in_stock or in_turn) and now.players[state.priority],
    }
    head = {"players": now.players, "to_act": state.to_act}
    in_order = [state.corporations[name] for name in recent.operating_order(view)]
    rows = Rows(
        [corporation for corporation in in_order if in_stock or corporation.ipo < 100],
        recent.last_revenues(view),
        state.options,
        state.turn.corporation if in_turn else now.traded,
        _tradable(now) if in_stock and now.deciding else None,
    )
    owned = [privates.owned_by(state, seat) for seat in range(len(now.players))]
    foot = {
        "cash": view.cash,
        "certificates": view.certificates,
        "limit": view.certificate_limit,
        "worth": view.worth,
    }
    return Part(_table, status, head, rows, owned, foot)


def _table(
    status: Context, head: Context, rows: Rows, owned: list[list[str]], foot: Context
) -> str:
    """A move changes few of its pieces, so each is a part."""
    kind = " ch-trading" if rows.tradable else "" if rows.corporations else " ch-players-only"
    body = "".join(_rows(rows)) + (_piece("privates", owned=owned) if any(owned) else "")
    return (
        f"{_piece('status', **status)}"
        f'<table id="holdings" class="ch-holdings ch-for-{len(owned)}{kind}">'
        f"{_piece('head', **head)}<tbody>{body}</tbody>{_piece('foot', **foot)}</table>"
    )


def _piece(template: str, **context: object) -> str:
    return as_text(TEMPLATES.part(f"holdings/{template}", **context))


def _rows(rows: Rows) -> Iterator[str]:
    market = edition_of(rows.options).market
    for c in rows.corporations:
        yield _piece(
            "row",
            c=c,
            revenue=rows.revenues.get(c.id),
            zone=market.zone(c.cell),
            current=c.id == rows.current,
            trading=bool(rows.tradable),
            tradable=rows.tradable[c.id] if rows.tradable else (),
        )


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


def _tradable(now: Situation) -> dict[str, list[str | int]]:
    """By corporation, the sources that the player can buy from, and their seat if they can sell."""
    cells: dict[str, list[str | int]] = {name: [] for name in now.state.corporations}
    for action in now.view.legal_actions:
        match action:
            case BuyShare():
                cells[action.corporation].append(action.source)
            case StartCorporation():
                cells[action.corporation].append("ipo")
            case SellShares():
                cells[action.corporation].append(now.seat)
    return cells
