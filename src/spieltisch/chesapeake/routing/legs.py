"""Routes, and the legs they are made of: the track from one stop to the next."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spieltisch.chesapeake.board import NEIGHBOURS, Board
from spieltisch.chesapeake.board.grid import BIT, FIRST_STOP, STOP_NODE, WHERE
from spieltisch.chesapeake.components import HEXES, PHASES, Place
from spieltisch.core.values import Value


class Route(Value, frozen=True, forbid_unknown_fields=True):
    """`legs` has the hexes from each stop to the next, both ends included."""

    train: str
    stops: tuple[Place, ...]
    legs: tuple[tuple[str, ...], ...]


SIDES = BIT[FIRST_STOP] - 1
"""The bits of all hex sides."""


def _marks() -> dict[int, int]:
    areas: dict[str | None, int] = {None: 0}
    marks = {}
    for (hex_id, stop), node in STOP_NODE.items():
        area = HEXES[hex_id].stops[stop].area
        marks[node] = BIT[node] | areas.setdefault(area, BIT[-1] << len(areas))
    return marks


MARK = _marks()
"""By a stop's node, its own bit and that of its area (C65)."""


class Leg(NamedTuple):
    target: int
    """The node of the stop that it leads to."""
    sides: int
    """A bit for each hex side that it crosses."""
    exits: tuple[int, ...]
    """The node by which it leaves each hex."""

    @property
    def end(self) -> Place:
        return WHERE[self.target]

    @property
    def hexes(self) -> tuple[str, ...]:
        return (*[WHERE[node][0] for node in self.exits], WHERE[self.target][0])


def legs_at(board: Board, stop: int) -> list[Leg]:
    """Every way from this stop's node to a next stop."""
    return survey(board, stop)[0]


def survey(board: Board, stop: int) -> tuple[list[Leg], Collection[str]]:
    """The legs from this stop's node, and the hexes that track from it enters or points into."""
    known = board.lasting.get(stop)
    if known is None:
        links, legs = board.links, []
        growing: list[tuple[int, int, tuple[int, ...]]]
        growing = [(node, BIT[node], (node,)) for node in links[stop]]
        for last, sides, exits in growing:
            for node in links[last ^ 1]:
                if node >= FIRST_STOP:
                    legs.append(Leg(node, sides, exits))
                    break  # the other is the same stop's twin
                if not sides & BIT[node]:
                    growing.append((node, sides | BIT[node], (*exits, node)))
        hexes = {WHERE[stop][0], *[WHERE[last ^ 1][0] for last, _, _ in growing]}
        known = board.lasting[stop] = legs, tuple(hexes)
    return known


def legs_from(board: Board, place: Place) -> list[Leg]:
    return legs_at(board, STOP_NODE[place])


def find_leg(board: Board, start: Place, hexes: Sequence[str]) -> Leg | None:
    """The leg from that stop through these hexes, which fix its track."""
    if start not in STOP_NODE or len(hexes) < 2 or hexes[0] != start[0]:
        return None
    links = board.links
    node, sides, exits = STOP_NODE[start], 0, []
    for hex_id in hexes[1:]:
        for way in links[node]:
            if way < FIRST_STOP and WHERE[way ^ 1][0] == hex_id:
                break
        else:
            return None
        if sides & BIT[way]:
            return None
        sides |= BIT[way]
        exits.append(way)
        node = way ^ 1
    onward = links[node]
    return Leg(onward[0], sides, tuple(exits)) if onward and onward[0] >= FIRST_STOP else None


def revenue(board: Board, phase: str, route: Route) -> int:
    """What a legal route earns (C67)."""
    color = PHASES[phase].offboard_color
    return sum([board.stop(place).value(color) for place in route.stops])


def route_from_legs(board: Board, train: str, legs: Sequence[Sequence[str]]) -> Route:
    """The route along legs that are in order but may each be written backwards.

    Legs that form no line give a route that `run_refusal` refuses.
    """
    for first in _both_ways(legs[0]) if legs and legs[0] else ():
        for stop in (0, 1):
            stops, found = [(first[0], stop)], []
            for hexes in legs:
                leg = find_leg(board, stops[-1], hexes) or find_leg(board, stops[-1], hexes[::-1])
                if leg is None:
                    break
                stops.append(leg.end)
                found.append(leg.hexes)
            else:
                return Route(train, tuple(stops), tuple(found))
    return Route(train, (), tuple(map(tuple, legs)))


def _both_ways(hexes: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    return hexes, hexes[::-1]


def segments(route: Route) -> Iterator[tuple[str, str, str]]:
    """The track of a legal route: a hex and two ends, such as "e3" and "s0"."""
    for (start, end), hexes in zip(pairwise(route.stops), route.legs, strict=True):
        entry = f"s{start[1]}"
        for here, there in pairwise(hexes):
            yield here, entry, f"e{NEIGHBOURS[here].index(there)}"
            entry = f"e{NEIGHBOURS[there].index(here)}"
        yield end[0], entry, f"s{end[1]}"
