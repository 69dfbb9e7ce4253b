"""Quick estimates of what trains would earn on a board.

The judge weighs many boards and fleets, so it uses a beam search, whose work is bounded. On small
networks it misses nothing. The runs that bots play come from the exact router.
"""

from collections.abc import Sequence
from operator import itemgetter

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.components import MAX_STOPS, PHASES
from spieltisch.chesapeake.routing import Route
from spieltisch.chesapeake.routing.combining import combine
from spieltisch.chesapeake.routing.legs import MARK, SIDES, survey
from spieltisch.chesapeake.routing.network import Listed, Network

BEAM = 14
LENGTH = {train: stops or 30 for train, stops in MAX_STOPS.items()}
REMEMBERED = 24
_LONGEST = {"yellow": 5, "green": 5, "brown": LENGTH["D"], "gray": LENGTH["D"]}
"""By the phase's colour, the longest route that is of interest yet."""
_REVENUE = itemgetter(0)

Fleet = tuple[str, ...]


class Earnings:
    """For one corporation. Routes are grown a stop at a time, and only as far as asked."""

    def __init__(self, board: Board, corporation: str, color: str) -> None:
        self._corporation, self._stations = corporation, board.stations.get(corporation)
        homed = board if self._stations else board.place(corporation, board.home(corporation))
        self.network = network = Network(homed, corporation, color, _LONGEST[color])
        hexes = set().union(*[survey(board, stop)[1] for stop in network.legs])
        self._shown_by = itemgetter(*hexes)
        self._shown = self._shown_by(board.faces)
        self._stops = frozenset(network.value).difference(network.stations)
        self._termini = board.termini & self._stops
        steps = network.steps
        tips = [(network.value[s], MARK[s], steps[s], steps[s]) for s in network.stations]
        self._grown = tips, ([list[Listed](), list[Listed]()])
        """The routes to grow on, and by the most stops allowed all so far, richest first."""
        self._runs: dict[Fleet, tuple[int, list[int]]] = {(): (0, [])}

    def holds_on(self, board: Board) -> bool:
        """Whether that board is the same as far as these trains can go."""
        return (
            self._shown_by(board.faces) == self._shown
            and board.stations.get(self._corporation) == self._stations
            and board.termini & self._stops == self._termini
        )

    def _up_to(self, length: int) -> list[Listed]:
        tips, routes = self._grown
        while len(routes) <= length and tips:
            grown = {}
            for revenue, used, head, tail in tips:
                for bits, value, onward in head:
                    if not bits & used:
                        grown[used | bits] = (revenue + value, used | bits, onward, tail)
                for bits, value, onward in tail:
                    if not bits & used:
                        grown[used | bits] = (revenue + value, used | bits, head, onward)
            ranked, stops = sorted(grown.values(), key=_REVENUE, reverse=True), len(routes)
            tips = [tip for tip in ranked if tip[2] or tip[3]][:BEAM]
            longer = [(tip[0], tip[1] & SIDES, stops) for tip in ranked[: 2 * BEAM]]
            routes = [*routes, sorted(longer + routes[-1], key=_REVENUE, reverse=True)]
            self._grown = tips, routes
        return routes[min(length, len(routes) - 1)]

    def run(self, trains: Fleet) -> tuple[int, list[int]]:
        """The revenue, and the sides that each route crosses, the longest train's first."""
        run = self._runs.get(trains)
        if run is None:
            longest = self.network.max_stops
            lengths = sorted([min(longest, LENGTH[train]) for train in trains], reverse=True)
            choices = [self._up_to(length) for length in lengths]
            if len(choices) > 1:
                run = combine(choices)
            else:
                run = (choices[0][0][0], [choices[0][0][1]]) if choices[0] else (0, [])
            self._runs[trains] = run
        return run

    def of(self, trains: Fleet) -> int:
        return self.run(trains)[0]

    def routes(self, trains: Fleet) -> tuple[Route, ...]:
        ran = zip(sorted(trains, reverse=True), self.run(trains)[1], strict=False)
        return tuple([self.network.route(train, sides) for train, sides in ran if sides])


# Not kept with the board, since a match keeps every board that it has had.
_recent: dict[tuple[str, str], Sequence[Earnings]] = {}


def earnings(board: Board, corporation: str, phase: str) -> Earnings:
    """A corporation with no station yet is taken to have its home."""
    key = corporation, PHASES[phase].offboard_color
    recent = _recent.get(key, ())
    for found in recent:
        if found.holds_on(board):
            break
    else:
        found = Earnings(board, *key)
    if not recent or found is not recent[0]:
        _recent[key] = [found, *[other for other in recent[:REMEMBERED] if other is not found]]
    return found
