"""The figures of a game with the examples' seats and options."""

from spieltisch.chesapeake import components
from spieltisch.chesapeake.components import HEXES, PHASES, PRIVATES
from spieltisch.chesapeake.rules import auction, privates, shares
from spieltisch.chesapeake.state import SHARE
from spieltisch.web.screens.chesapeake.rulebook.examples import CORPORATION, Examples


def facts(examples: Examples) -> dict[str, object]:
    state, floating = examples.opening, examples.floating
    edition, terrains = state.edition, [h.terrain for h in HEXES.values() if h.terrain]
    return {
        "box": components,
        "seats": len(state.cash),
        "options": state.options,
        "edition": edition,
        "market": edition.market,
        "pars": sorted(edition.market.pars),
        "cash": state.cash[0],
        "certificate_limit": shares.certificate_limit(state),
        "share": SHARE,
        "president": state.corporations[CORPORATION].president_percent,
        "cv_president": state.corporations[state.cv_corporation].president_percent,
        "capital_factor": floating.corporation.treasury // floating.corporation.par,
        "first_private": auction.FIRST_PRIVATE,
        "cv": PRIVATES[privates.CV],
        "discount": auction.DISCOUNT,
        "terrain": {terrain.kind: terrain.cost for terrain in terrains},
        "station_costs": max((c.station_costs for c in components.CHARTERS.values()), key=len)[1:],
        "buying_phases": [p.id for p in PHASES.values() if p.corporations_buy_privates],
        "closing_phase": next(p.id for p in PHASES.values() if p.closes_privates),
        "diesel": edition.trains[-1],
        "top_price": max(map(edition.market.price, edition.market.game_end), default=None),
    }
