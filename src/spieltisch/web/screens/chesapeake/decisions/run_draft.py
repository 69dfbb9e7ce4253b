"""A run in the making: a route or None for each train. Every change keeps it legal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from spieltisch.chesapeake import routing
from spieltisch.chesapeake.actions import Run
from spieltisch.chesapeake.components import PHASES, Place
from spieltisch.chesapeake.routing import Route
from spieltisch.chesapeake.state import State

Addition = tuple[Place, tuple[str, ...], Route]


def backwards(route: Route) -> Route:
    return Route(route.train, route.stops[::-1], tuple(leg[::-1] for leg in reversed(route.legs)))


@dataclass(frozen=True)
class RunDraft:
    state: State
    routes: tuple[Route | None, ...]
    """In the order of the corporation's trains. A route of one stop has only been begun."""

    @classmethod
    def of(cls, state: State, routes: Sequence[Route]) -> Self:
        waiting, by_train = list(routes), list[Route | None]()
        for train in state.operating.trains:
            by_train.append(route := next((r for r in waiting if r.train == train), None))
            if route:
                waiting.remove(route)
        return cls(state, tuple(by_train))

    @classmethod
    def read(cls, state: State, code: str) -> Self | None:
        """The reverse of `code`; None unless it stands for a legal run."""
        corporation, board = state.operating, state.board
        try:
            parts = zip(corporation.trains, code.split("_"), strict=True)
            draft = cls(state, tuple(_read_route(state, train, part) for train, part in parts))
        except (ValueError, LookupError):
            return None
        stations = set(board.stations_of(corporation.id))
        adrift = any(route and stations.isdisjoint(route.stops) for route in draft.routes)
        refused = routing.run_refusal(board, corporation.id, corporation.trains, draft.run.routes)
        return None if adrift or refused else draft

    @property
    def code(self) -> str:
        """For each train its first stop, then which way it takes from each: F8.0.2.1."""
        return "_".join(self._route_code(route) if route else "" for route in self.routes)

    def _route_code(self, route: Route) -> str:
        ways = [
            [leg.hexes for leg in routing.legs_from(self.state.board, stop)].index(hexes)
            for stop, hexes in zip(route.stops, route.legs, strict=False)
        ]
        return ".".join(map(str, [*route.stops[0], *ways]))

    @property
    def run(self) -> Run:
        return Run(tuple(route for route in self.routes if route and route.legs))

    @property
    def revenues(self) -> list[int]:
        board, phase = self.state.board, self.state.phase
        return [routing.revenue(board, phase, r) if r and r.legs else 0 for r in self.routes]

    def with_route(self, index: int, route: Route | None) -> Self:
        return replace(self, routes=(*self.routes[:index], route, *self.routes[index + 1 :]))

    def query(self, index: int, route: Route | None) -> str:
        """The page's draft with that train in hand, on that route."""
        return f"train={index}&routes={self.with_route(index, route).code}"

    def value(self, place: Place) -> int:
        return self.state.board.stop(place).value(PHASES[self.state.phase].offboard_color)

    def additions(self, index: int) -> Iterator[Addition]:
        """Each stop that the train could add, with the hexes on the way and the new route."""
        board, corporation, route = self.state.board, self.state.operating, self.routes[index]
        if route is None:
            for station in board.stations_of(corporation.id):
                yield station, station[:1], Route(corporation.trains[index], (station,), ())
            return
        others = self.with_route(index, None).run.routes
        for leg in routing.extensions(board, corporation.id, route, others):
            yield leg.end, leg.hexes, routing.extended(route, leg)
        if route.legs:
            for leg in routing.extensions(board, corporation.id, backwards(route), others):
                yield leg.end, leg.hexes, backwards(routing.extended(backwards(route), leg))

    def removals(self, index: int) -> dict[Place, Route | None]:
        """By end stop, the route without it. The last station takes the whole route with it."""
        route = self.routes[index]
        if route is None:
            return {}
        stations = set(self.state.board.stations_of(self.state.operating.id))
        shorter = {
            route.stops[0]: Route(route.train, route.stops[1:], route.legs[1:]),
            route.stops[-1]: Route(route.train, route.stops[:-1], route.legs[:-1]),
        }
        return {end: None if stations.isdisjoint(r.stops) else r for end, r in shorter.items()}


def _read_route(state: State, train: str, code: str) -> Route | None:
    if not code:
        return None
    hex_id, stop, *ways = code.split(".")
    route = Route(train, ((hex_id, int(stop)),), ())
    for way in ways:
        route = routing.extended(route, routing.legs_from(state.board, route.stops[-1])[int(way)])
    return route
