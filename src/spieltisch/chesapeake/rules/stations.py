"""Placing stations (C44, C59, C61, C62)."""

from spieltisch.chesapeake.actions import PlaceStation
from spieltisch.chesapeake.board import station_refusal
from spieltisch.chesapeake.components import CHARTERS, PRIVATES, Place
from spieltisch.chesapeake.events import StationPlaced
from spieltisch.chesapeake.rules.reasons import Reason
from spieltisch.chesapeake.rules.transition import Transition
from spieltisch.chesapeake.rules.treasury import treasury_refusal
from spieltisch.chesapeake.state import BANK, State
from spieltisch.core.refusals import Refusal, refuse


def next_cost(state: State) -> int | None:
    """Of the operating corporation's next marker; None if it has none left."""
    name = state.turn.corporation
    costs, placed = CHARTERS[name].station_costs, len(state.board.stations_of(name))
    return costs[placed] if placed < len(costs) else None


def sites(state: State) -> list[Place]:
    """Where it can place one in step 2."""
    if state.turn.station_placed or marker_refusal(state):
        return []
    return state.board.station_sites(state.turn.corporation)


def marker_refusal(state: State) -> Refusal | None:
    cost = next_cost(state)
    if cost is None:
        return refuse("C61", Reason.NO_MARKER, corporation=state.turn.corporation)
    return treasury_refusal(state.operating, cost, "C61")


def refusal(state: State, action: PlaceStation) -> Refusal | None:
    """In step 2."""
    if action.private is not None:
        return refuse("C59", Reason.NO_FREE_STATION)
    return station_refusal(state.board, state.turn.corporation, (action.hex, action.stop))


def free_station(private: str) -> PlaceStation:
    """C59."""
    power = PRIVATES[private].power
    assert power is not None
    return PlaceStation(power.hexes[0], 0, private)


def place(t: Transition, action: PlaceStation) -> None:
    cost = 0 if t.state.turn.power else next_cost(t.state)
    _place(t, (action.hex, action.stop), cost or 0, home=False)
    t.update_turn(station_placed=True, power=None)


def place_home(t: Transition) -> None:
    """At the start of its first turn (C44)."""
    name, board = t.state.turn.corporation, t.state.board
    if not board.stations_of(name):
        _place(t, board.home(name), 0, home=True)


def _place(t: Transition, city: Place, cost: int, home: bool) -> None:
    name = t.state.turn.corporation
    t.emit(StationPlaced(name, *city, cost, home))
    t.pay(name, BANK, cost, "station", city[0])
    t.update(board=t.state.board.place(name, city))
