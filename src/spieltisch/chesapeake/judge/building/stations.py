"""Choosing a station: for the routes it opens, the city it keeps open, and whom it shuts out."""

import math

from spieltisch.chesapeake.components import CHARTERS, HEXES, Place
from spieltisch.chesapeake.judge.building.site import Site
from spieltisch.chesapeake.rules import stations

_HUB = {"DC": 1, "OO": 0.5, None: 0}
_RIVAL = "?"


def blocking_loss(site: Site, place: Place) -> float:
    """What the corporation would lose if others filled that city."""
    board = site.state.board
    full = board
    for _ in range(board.stop(place).slots - len(board.holders.get(place, ()))):
        full = full.place(_RIVAL, place)
    return site.income(board) - site.income(full)


def station_worth(site: Site, place: Place, side_effects: bool) -> float:
    state, weights = site.state, site.weights
    name, board = state.turn.corporation, state.board
    after = board.place(name, place)
    worth = site.income(after) - site.income(board)
    worth += blocking_loss(site, place) * weights.shut_out / math.pow(board.free_slots(place), 0.7)
    worth += weights.hub * _HUB[HEXES[place[0]].label] * max(0, site.rounds - 1)
    if side_effects:
        worth += site.side_effects(after)
    markers = len(CHARTERS[name].station_costs) - len(board.stations_of(name))
    kept = weights.marker * max(0, site.rounds - 2) / markers
    price = 0 if state.turn.power else stations.next_cost(state) or 0
    return worth - kept - site.cost(price)
