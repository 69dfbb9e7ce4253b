"""The holdings, the market, the trains and the companies, each behind a tab."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from spieltisch.chesapeake.components import CHARTERS, PHASES, PRIVATES, Cell, Phase
from spieltisch.chesapeake.rules import market, phases, privates
from spieltisch.chesapeake.state import Auction, State
from spieltisch.chesapeake.wording.names import money, party_name, place_name
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.base import Panel
from spieltisch.web.screens.chesapeake.glossary import power_of
from spieltisch.web.screens.chesapeake.holdings import draw_holdings
from spieltisch.web.screens.chesapeake.markup import TEMPLATES
from spieltisch.web.screens.chesapeake.previews import rusting
from spieltisch.web.screens.chesapeake.situation import Situation

Context = dict[str, Any]


def panels(now: Situation, with_holdings: bool) -> Iterator[Panel]:
    def panel(key: str, title: str, context: Callable[[Situation], Context]) -> Panel:
        return Panel(key, title, partial(_draw, key, context, now))

    if with_holdings:
        yield Panel("holdings", _("Holdings"), partial(draw_holdings, now), beside=True)
    yield panel("market", _("Market"), _market)
    yield panel("trains", _("Trains"), _trains)
    yield panel("companies", _("Companies"), _companies)


def _draw(key: str, context: Callable[[Situation], Context], now: Situation) -> str:
    return TEMPLATES.render(f"panels/{key}", **context(now))


def _market(now: Situation) -> Context:
    state, grid = now.state, now.state.edition.market
    order = market.in_order(state.corporations.values())

    def cell(at: Cell) -> Context:
        kind = (
            "par" if at in grid.pars.values() else "end" if at in grid.game_end else grid.zone(at)
        )
        markers = [name for name in order if state.corporations[name].cell == at]
        return {"price": str(grid.price(at)), "kind": kind, "markers": markers}

    return {
        "rows": [[cell((r, c)) for c in range(len(row))] for r, row in enumerate(grid.rows)],
        "market": grid,
    }


def _owners(state: State, train: str) -> list[str]:
    return [c.id for c in state.corporations.values() for owned in c.trains if owned == train]


def _trains(now: Situation) -> Context:
    state = now.state
    news = {
        phase.id: list(_news(state, before, phase)) for before, phase in pairwise(PHASES.values())
    }
    return {
        "rows": [
            {
                "train": train,
                "left": train.count and state.new_trains.count(train.id),
                "discarded": state.discards.count(train.id),
                "owners": _owners(state, train.id),
                "rusted": phases.has_begun(state, train.rusts_in_phase),
                "current": state.phase == train.id,
                "phase": PHASES[train.id],
                "news": news.get(train.id, [_("yellow tiles")]),
            }
            for train in state.edition.trains
        ],
        "export": _export(state),
    }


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


def _companies(now: Situation) -> Context:
    state, order = now.state, market.in_order(now.state.corporations.values())
    unsold = state.round.unsold if isinstance(state.round, Auction) else ()
    corporations = []
    for name in dict.fromkeys([*order, *CHARTERS]):
        corporation, placed = state.corporations[name], state.board.stations_of(name)
        corporations.append(
            {
                "corporation": corporation,
                "charter": CHARTERS[name],
                "president": corporation.par and now.players[corporation.seat],
                "stations": [place_name(hex_id) for hex_id, _stop in placed],
                "markers": [
                    money(cost) for cost in CHARTERS[name].station_costs[len(placed) or 1 :]
                ],
                "privates": privates.owned_by(state, name),
                "last_revenue": corporation.floated and now.last_revenue(name),
            }
        )
    return {
        "corporations": corporations,
        "privates": [
            {
                "private": private,
                "power": power_of(private, state),
                "owner": name in state.privates and party_name(state.privates[name], now.players),
            }
            for name, private in PRIVATES.items()
            if name in state.privates or name in unsold
        ],
    }
