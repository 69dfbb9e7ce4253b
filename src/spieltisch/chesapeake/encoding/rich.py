"""The plain observation followed by the judge's facts, and a ladder of prices."""

import numpy as np
from msgspec.structs import replace

from spieltisch.chesapeake.components import CHARTERS
from spieltisch.chesapeake.encoding import plain, prices
from spieltisch.chesapeake.encoding.forms import TRAINS
from spieltisch.chesapeake.encoding.plain import THOUSAND
from spieltisch.chesapeake.judge.features import by_name
from spieltisch.chesapeake.state import OperatingRound, StockRound
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.encoding import Parts, put

PLACES = 19
"""The hexes with a city, and the off-board areas."""

# Each fact by name, so that the judge can add its own without moving these, and its unit.
BY_CORPORATION = {
    "revenues": dict.fromkeys(("run", "run_more", "run_left", "run_kept"), THOUSAND),
    "networks": {"stops": 10, "exits": 10, "markers": 10},
    "prospects": {"place": 10, "rise": 100, "rise_3": 100, "rise_6": 100, "drop": 100, "counts": 1},
}
SUPPLY = {
    **dict.fromkeys(("next_price", "cheapest"), THOUSAND),
    **dict.fromkeys(("next_left", "to_4", "to_5", "to_6"), 10),
}

LAYOUT = plain.LAYOUT | {
    **{part: (len(CHARTERS), len(units)) for part, units in BY_CORPORATION.items()},
    "single_runs": (len(CHARTERS), len(TRAINS)),
    "reach": (len(CHARTERS), PLACES),
    "supply": (len(SUPPLY),),
}


def observe(view: ChesapeakeView, parts: Parts) -> None:
    plain.observe(view, parts)
    state = view.state
    if not isinstance(state.round, StockRound | OperatingRound):  # the judge knows no other
        state = replace(state, round=StockRound(0, state.priority, ()))
    facts = by_name(state)
    for part, units in BY_CORPORATION.items():
        columns = np.array([facts[name] for name in units]).T
        np.copyto(np.asarray(parts[part]), columns / [*units.values()])
    np.copyto(np.asarray(parts["single_runs"]), facts["single_runs"] / THOUSAND)
    np.copyto(np.asarray(parts["reach"]), facts["nearness"] / 10)
    put(parts["supply"], [int(facts[name]) / unit for name, unit in SUPPLY.items()])


ENCODING = plain.ENCODING._replace(
    forms=prices.FORMS, layout=LAYOUT, numbered=prices.numbered, observe=observe
)
