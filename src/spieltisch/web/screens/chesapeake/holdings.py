"""The table of players against corporations."""

from collections.abc import Iterator

from spieltisch.chesapeake.actions import BuyShare, SellShares, StartCorporation
from spieltisch.chesapeake.rules import privates
from spieltisch.chesapeake.state import Auction, OperatingRound, State, StockRound
from spieltisch.core.language import gettext as _
from spieltisch.web.markup.parts import Part
from spieltisch.web.screens.chesapeake.markup import TEMPLATES
from spieltisch.web.screens.chesapeake.situation import Situation


def draw_holdings(now: Situation, trading: bool = False, chosen: str = "", deal: str = "") -> Part:
    """In trading the rows can be chosen, and the chosen corporation's deal stands under its row."""
    state, view = now.state, now.view
    has_priority = isinstance(state.round, StockRound | OperatingRound)
    return TEMPLATES.part(
        "holdings",
        status=list(_round(state)),
        phase=state.phase,
        bank=state.bank,
        priority=has_priority and now.players[state.priority],
        players=now.players,
        to_act=state.to_act,
        rows=[
            (corporation, state.edition.market.zone(corporation.cell))
            for corporation in state.corporations.values()
            if corporation.ipo < 100 or isinstance(state.round, StockRound)
        ],
        cash=view.cash,
        privates=[privates.owned_by(state, seat) for seat in range(len(now.players))],
        certificates=view.certificates,
        limit=view.certificate_limit,
        worth=view.worth,
        trading=trading,
        tradable=trading and _tradable(now),
        chosen=state.turn.corporation if isinstance(state.round, OperatingRound) else chosen,
        deal=deal,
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
