"""Whether a run is legal (C63 to C66)."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.board.grid import BIT, STOP_NODE
from spieltisch.chesapeake.components import MAX_STOPS
from spieltisch.chesapeake.routing.legs import MARK, Leg, Route, find_leg, legs_at, legs_from
from spieltisch.core.refusals import Refusal, refuse


class Misroute(Enum):
    NO_SUCH_TRAIN = auto()
    TRAIN_RUNS_TWICE = auto()
    TOO_FEW_STOPS = auto()
    TOO_MANY_STOPS = auto()
    NO_TRACK = auto()
    STOP_TWICE = auto()
    AREA_TWICE = auto()
    DEAD_END = auto()
    TRACK_TWICE = auto()
    TRACK_SHARED = auto()
    NO_STATION = auto()


def run_refusal(
    board: Board, corporation: str, trains: Sequence[str], routes: Sequence[Route]
) -> Refusal | None:
    idle = list(trains)
    taken = 0
    for route in routes:
        if route.train not in idle:
            reason = Misroute.TRAIN_RUNS_TWICE if route.train in trains else Misroute.NO_SUCH_TRAIN
            return refuse("C66", reason, corporation=corporation, train=route.train)
        idle.remove(route.train)
        sides = _trace(board, corporation, route)
        if isinstance(sides, Refusal):
            return sides
        if set(board.stations_of(corporation)).isdisjoint(route.stops):
            return refuse("C63", Misroute.NO_STATION, corporation=corporation, train=route.train)
        if sides & taken:
            return refuse("C66", Misroute.TRACK_SHARED)
        taken |= sides
    return None


def _trace(board: Board, corporation: str, route: Route) -> int | Refusal:
    """The sides that the route crosses, or why it is no line for its train."""
    stops, train = route.stops, route.train
    if not route.legs:
        return refuse("C63", Misroute.TOO_FEW_STOPS)
    if len(stops) != len(route.legs) + 1 or stops[0] not in STOP_NODE:
        return refuse("C63", Misroute.NO_TRACK, train=train)
    limit = MAX_STOPS[train]
    if limit and len(stops) > limit:
        return refuse("C64", Misroute.TOO_MANY_STOPS, train=train, limit=limit)
    dead_ends = board.dead_ends(corporation)
    sides, visited = 0, MARK[STOP_NODE[stops[0]]]
    for (start, end), hexes in zip(pairwise(stops), route.legs, strict=True):
        leg = find_leg(board, start, hexes)
        if leg is None or leg.end != end:
            return refuse("C63", Misroute.NO_TRACK, train=train)
        if sides and STOP_NODE[start] in dead_ends:
            return refuse("C46", Misroute.DEAD_END, hex=start[0])
        if sides & leg.sides:
            return refuse("C46", Misroute.TRACK_TWICE, train=train)
        if visited & BIT[leg.target]:
            return refuse("C46", Misroute.STOP_TWICE, hex=end[0])
        if visited & MARK[leg.target]:
            return refuse("C65", Misroute.AREA_TWICE, area=board.stop(end).area)
        sides |= leg.sides
        visited |= MARK[leg.target]
    return sides


def extensions(
    board: Board, corporation: str, route: Route, others: Sequence[Route] = ()
) -> list[Leg]:
    """The legs that may follow the last stop of a route in the making, beside other routes.

    The route needs one stop, and need not have come to a station yet.
    """
    taken = 0
    for other in others:
        sides = _trace(board, corporation, other)
        taken |= 0 if isinstance(sides, Refusal) else sides
    return [
        leg
        for leg in legs_from(board, route.stops[-1])
        if not leg.sides & taken
        and not isinstance(_trace(board, corporation, extended(route, leg)), Refusal)
    ]


def extended(route: Route, leg: Leg) -> Route:
    return Route(route.train, (*route.stops, leg.end), (*route.legs, leg.hexes))


def has_route(board: Board, corporation: str) -> bool:
    """Whether any train could run (C78)."""
    for place in board.stations_of(corporation):
        station = STOP_NODE[place]
        for leg in legs_at(board, station):
            if not MARK[station] & MARK[leg.target]:
                return True
    return False
