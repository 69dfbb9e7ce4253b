"""The stops that a corporation's trains can get to, and a list of its routes."""

from collections.abc import Iterator
from sys import maxsize

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.board.grid import BIT, WHERE
from spieltisch.chesapeake.routing.legs import MARK, SIDES, Leg, Route, legs_at

Listed = tuple[int, int, int]
"""A route in brief: its revenue, a bit for each side that it crosses, and its number of stops."""
_Step = tuple[int, int, list["_Step"]]
"""A leg as the search sees it: all the bits it uses up, its revenue, and the steps after it."""


class TooManyRoutesError(Exception):
    pass


class Network:
    def __init__(self, board: Board, corporation: str, color: str, max_stops: int) -> None:
        self.board = board
        self.stations = board.station_nodes(corporation)
        self.max_stops = max_stops
        self.value = {stop: board.stop(WHERE[stop]).value(color) for stop in self.stations}
        self.legs: dict[int, list[Leg]] = {}
        """By stop, for those that a route can leave again."""
        self.distance = dict.fromkeys(self.stations, 0)
        """By stop, in legs from the nearest station."""
        self.steps: dict[int, list[_Step]] = {stop: [] for stop in self.stations}
        value, steps, dead_ends = self.value, self.steps, board.dead_ends(corporation)
        queue = [(stop, 1) for stop in self.stations]
        for stop, distance in queue:
            self.legs[stop] = legs = legs_at(board, stop)
            for target, sides, _ in legs:
                if target not in value:
                    value[target] = board.stop(WHERE[target]).value(color)
                    steps[target] = []
                    self.distance[target] = distance
                    if distance + 1 < max_stops and target not in dead_ends:
                        queue.append((target, distance + 1))
                if target != stop:
                    steps[stop].append((sides | MARK[target], value[target], steps[target]))

    def routes(self, max_stops: int, at_most: int = maxsize) -> list[Listed]:
        """Every route once, the richest first."""
        found: list[Listed] = []
        done = 0
        for station in self.stations:
            # A route is two arms from the first of its stations. Later ones bar that stop, but
            # not its area.
            exits = self.steps[station]
            start = done | MARK[station]
            for number, (bits, value, onward) in enumerate(exits):
                if not bits & start:
                    arm = (start | bits, self.value[station] + value, 2, onward, exits[:number])
                    _grow(arm, max_stops, found, at_most)
            done |= BIT[station]
        found.sort(reverse=True)
        return found

    def route(self, train: str, sides: int) -> Route:
        """The route that crosses exactly these sides."""
        fitting: dict[int, list[Leg]] = {}
        for stop in self.value:
            fitting[stop] = [leg for leg in legs_at(self.board, stop) if not leg.sides & ~sides]

        def walks(stop: int, left: int) -> Iterator[tuple[Leg, ...]]:
            if not left & SIDES:
                yield ()
            for leg in fitting[stop]:
                bits = leg.sides | BIT[leg.target]
                if bits & left == bits:
                    yield from ((leg, *rest) for rest in walks(leg.target, left ^ bits))

        start, legs = next(
            (start, legs)
            for start in sorted(fitting)
            if fitting[start]
            for legs in walks(start, (sides | ~SIDES) ^ BIT[start])
        )
        stops = (WHERE[start], *[leg.end for leg in legs])
        return Route(train, stops, tuple([leg.hexes for leg in legs]))


_Arm = tuple[int, int, int, list[_Step], list[_Step]]
"""Bits used, revenue, stops, the steps at its tip, and those that could begin a second arm."""


def _grow(first: _Arm, max_stops: int, found: list[Listed], at_most: int) -> None:
    none: list[_Step] = []
    stack = [first]
    while stack:
        used, revenue, stops, onward, second = stack.pop()
        found.append((revenue, used & SIDES, stops))
        if stops < max_stops:
            if len(found) > at_most:
                raise TooManyRoutesError
            stops += 1
            for bits, value, after in onward:
                if not bits & used:
                    stack.append((used | bits, revenue + value, stops, after, second))
            for bits, value, after in second:
                if not bits & used:
                    stack.append((used | bits, revenue + value, stops, after, none))
