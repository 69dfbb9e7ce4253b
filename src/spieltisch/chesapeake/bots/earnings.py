"""Quick estimates of what trains would earn on a board.

Bots weigh many boards and fleets, so they use a beam search, whose work is bounded. On small
networks it misses nothing. The runs that they play come from the exact router.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.components import MAX_STOPS, PHASES
from spieltisch.chesapeake.routing.combining import combine
from spieltisch.chesapeake.routing.legs import MARK, SIDES
from spieltisch.chesapeake.routing.network import Listed, Network

BEAM = 24
LENGTH = {train: stops or 30 for train, stops in MAX_STOPS.items()}
_REVENUE = itemgetter(0)


class Earnings:
    """For one corporation. Routes are grown a stop at a time, and only as far as asked."""

    def __init__(self, board: Board, corporation: str, phase: str, longest: int) -> None:
        network = Network(board, corporation, PHASES[phase].offboard_color, longest)
        steps = network.steps
        self._tips = [(network.value[s], MARK[s], steps[s], steps[s]) for s in network.stations]
        self._routes: list[list[Listed]] = [[], []]
        """By the most stops allowed, richest first."""
        self.work = len(network.value) * 10

    def _up_to(self, length: int) -> list[Listed]:
        routes = self._routes
        while len(routes) <= length and self._tips:
            grown = {}
            for revenue, used, head, tail in self._tips:
                for bits, value, onward in head:
                    if not bits & used:
                        grown[used | bits] = (revenue + value, used | bits, onward, tail)
                for bits, value, onward in tail:
                    if not bits & used:
                        grown[used | bits] = (revenue + value, used | bits, head, onward)
            self.work += len(grown)
            ranked, stops = sorted(grown.values(), key=_REVENUE, reverse=True), len(routes)
            self._tips = [tip for tip in ranked if tip[2] or tip[3]][:BEAM]
            longer = [(tip[0], tip[1] & SIDES, stops) for tip in ranked[: 2 * BEAM]]
            routes.append(sorted(longer + routes[-1], key=_REVENUE, reverse=True))
        return routes[min(length, len(routes) - 1)]

    def run(self, trains: Sequence[str]) -> tuple[int, list[int]]:
        """The revenue, and the sides that each route crosses."""
        lengths = sorted([LENGTH[train] for train in trains], reverse=True)
        choices = [self._up_to(length) for length in lengths]
        if len(choices) > 1:
            return combine(choices)
        return (choices[0][0][0], [choices[0][0][1]]) if choices and choices[0] else (0, [])

    def of(self, trains: Sequence[str]) -> int:
        return self.run(trains)[0]


def earnings(board: Board, corporation: str, phase: str, trains: Sequence[str]) -> Earnings:
    """Good for trains no longer than the longest of these."""
    return _recent(board, corporation, phase, max(LENGTH[train] for train in trains))


# Not kept with the board, since a match keeps every board that it has had.
_recent = lru_cache(maxsize=32)(Earnings)
