"""A president's habits with tiles and stations."""

from collections.abc import Sequence

from spieltisch.chesapeake.actions import BuyPrivate, LayTile, Pass, PlaceStation
from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.judge.building.site import Site
from spieltisch.chesapeake.judge.building.stations import station_worth
from spieltisch.chesapeake.judge.building.track import Effort, Survey, best_lays, best_pair
from spieltisch.chesapeake.rules import phases, track
from spieltisch.chesapeake.state import OperatingRound, State
from spieltisch.core.values import Action

Rated = list[tuple[float, Action]]
"""The best first, in the dollars of a `Site`."""

IDLE = 4
"""A tile that is worth less than this is not laid."""


def is_building(state: State) -> bool:
    if state.offer or state.discarding or not isinstance(state.round, OperatingRound):
        return False
    return state.turn.step in ("track", "station")


def options(site: Site, legal: Sequence[Action], effort: Effort) -> Rated:
    state, rated = site.state, Rated()
    lays = [action for action in legal if isinstance(action, LayTile)]
    free = [lay for lay in lays if lay.private in track.PAIRS]
    if free and (state.turn.power or _is_near(state, [lay.hex for lay in free])):
        return [(0, best_pair(state, free))]
    if lays := [lay for lay in lays if lay not in free]:
        rated += best_lays(Survey(site, effort.lays_ahead), lays, effort)
    for action in legal:
        if isinstance(action, PlaceStation):
            worth = station_worth(site, (action.hex, action.stop), bool(effort.side_effects))
            rated.append((worth, action))
    return sorted([(IDLE, Pass()), *rated], key=lambda each: -each[0])


def private_for_its_tiles(state: State, legal: Sequence[Action]) -> BuyPrivate | None:
    """One of the president's own whose power is of use, if the treasury can spare the top price."""
    corporation = state.operating
    spare = corporation.treasury - (0 if corporation.trains else phases.cheapest_price(state))
    for private, power in track.POWERS.items():
        prices = PRIVATES[private].price_range
        assert prices is not None
        if (
            state.privates.get(private) == corporation.seat
            and (purchase := BuyPrivate(private, prices[1])) in legal
            and purchase.price <= spare
            and not state.turn.tile_laid
            and track.is_intact(state, power)
            and _is_near(state, power.hexes)
        ):
            return purchase
    return None


def _is_near(state: State, hexes: Sequence[str]) -> bool:
    reach = state.board.reach(state.turn.corporation).hexes
    return any(hex_id in reach for hex_id in hexes)
