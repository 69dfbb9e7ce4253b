"""The holdings, the market, the trains, the companies and the reference, each behind a tab."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from spieltisch.chesapeake import components
from spieltisch.chesapeake.components import CHARTERS, PHASES, PRIVATES, Cell, Phase
from spieltisch.chesapeake.events import Payment
from spieltisch.chesapeake.rules import market, phases
from spieltisch.chesapeake.state import BANK, Auction, Party, State
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.core.values import Event
from spieltisch.web.screens.base import Panel
from spieltisch.web.screens.chesapeake.holdings import draw_holdings
from spieltisch.web.screens.chesapeake.markup import TEMPLATES
from spieltisch.web.screens.chesapeake.previews import rusting
from spieltisch.web.screens.chesapeake.situation import Situation


def panels(now: Situation, with_holdings: bool) -> Iterator[Panel]:
    if with_holdings:
        yield Panel("holdings", _("Holdings"), partial(draw_holdings, now), "sheet", "beside", True)
    yield Panel("market", _("Market"), partial(_market, now.state), "chart", in_bar=True)
    yield Panel("trains", _("Trains"), partial(_trains, now.state), "train", in_bar=True)
    yield Panel("companies", _("Companies"), partial(_companies, now))
    yield Panel("reference", _("Reference"), partial(reference, now.view))


def _market(state: State) -> str:
    grid, order = state.edition.market, market.in_order(state.corporations.values())

    def cell(at: Cell) -> dict[str, Any]:
        kind = (
            "par" if at in grid.pars.values() else "end" if at in grid.game_end else grid.zone(at)
        )
        markers = [name for name in order if state.corporations[name].cell == at]
        return {"price": str(grid.price(at)), "kind": kind, "markers": markers}

    rows = [[cell((r, c)) for c in range(len(row))] for r, row in enumerate(grid.rows)]
    return TEMPLATES.render("panels/market", rows=rows, market=grid)


def _owners(state: State, train: str) -> list[str]:
    return [c.id for c in state.corporations.values() for owned in c.trains if owned == train]


def _trains(state: State) -> str:
    news = {
        phase.id: list(_news(state, before, phase)) for before, phase in pairwise(PHASES.values())
    }
    return TEMPLATES.render(
        "panels/trains", state=state, news=news, owners=_owners, export=_export(state)
    )


def _news(state: State, before: Phase, phase: Phase) -> Iterator[str]:
    """What a phase brings."""
    if phase.tile_colors != before.tile_colors:
        colours = {"green": _("green tiles"), "brown": _("brown tiles"), "gray": _("gray tiles")}
        yield colours[phase.tile_colors[-1]]
    if phase.corporations_buy_privates and not before.corporations_buy_privates:
        yield _("corporations may buy privates")
    if phase.closes_privates:
        yield _("privates close")
    for train in state.edition.trains:
        if train.rusts_in_phase == phase.id:
            yield rusting(train.id, ())
        if train.on_sale_from_phase == phase.id and train.trade_in:
            message = _("{train}-trains on sale, for {price} with a trade-in")
            yield message.format(train=train.id, price=money(train.trade_in.price))


def _export(state: State) -> str:
    if not state.edition.exported_trains:
        return _("No train is exported in this game.")
    if not (train := phases.next_export(state)):
        return _("No more trains will be exported.")
    if not (phase := phases.started_by(state, train)):
        left = state.new_trains.count(train) - 1
        message = _("As things stand, a {train}-train goes after this set, which leaves {left}.")
        return message.format(train=train, left=left)
    rusted = [kind.id for kind in state.edition.trains if kind.rusts_in_phase == phase.id]
    effects = [_("starts phase {phase}").format(phase=phase.id)]
    effects += [rusting(kind, _owners(state, kind)) for kind in rusted]
    message = _("As things stand, the first {train}-train goes after this set: {effects}.")
    return message.format(train=train, effects=", ".join(effects))


def _companies(now: Situation) -> str:
    state, order = now.state, market.in_order(now.state.corporations.values())
    unsold = state.round.unsold if isinstance(state.round, Auction) else ()
    corporations = [state.corporations[name] for name in dict.fromkeys([*order, *CHARTERS])]
    privates = [PRIVATES[name] for name in PRIVATES if name in state.privates or name in unsold]
    return TEMPLATES.render(
        "panels/companies", now=now, corporations=corporations, privates=privates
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
