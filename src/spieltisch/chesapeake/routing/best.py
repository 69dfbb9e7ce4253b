"""The exact best run. docs/routes.md has the method."""

from collections.abc import Sequence
from sys import maxsize
from typing import NamedTuple

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.components import MAX_STOPS, PHASES
from spieltisch.chesapeake.routing.combining import combine
from spieltisch.chesapeake.routing.legs import Route
from spieltisch.chesapeake.routing.network import Network, TooManyRoutesError
from spieltisch.chesapeake.routing.sweep import sweep

LISTING_LIMIT = 3000
"""With more routes than this, diesels are left to the sweep."""
_LENGTH = {train: stops or maxsize for train, stops in MAX_STOPS.items()}


class BestRun(NamedTuple):
    revenue: int
    routes: tuple[Route, ...]


def best_run(board: Board, corporation: str, trains: Sequence[str], phase: str) -> BestRun:
    """The highest revenue and one way to earn it, kept with the board."""
    color = PHASES[phase].offboard_color
    key = (corporation, color, *sorted(trains))
    run: BestRun | None = board.memo.get(key)
    if run is None:
        trains = _longest_first(trains)
        network, revenue, crossed = _search(board, corporation, trains, color)
        ran = zip(trains, crossed, strict=False)
        routes = tuple([network.route(train, sides) for train, sides in ran if sides])
        run = board.memo[key] = BestRun(revenue, routes)
    return run


def _longest_first(trains: Sequence[str]) -> list[str]:
    return sorted(trains, key=_LENGTH.__getitem__, reverse=True)


def _search(
    board: Board, corporation: str, trains: Sequence[str], color: str
) -> tuple[Network, int, list[int]]:
    lengths = [_LENGTH[train] for train in trains]
    network = Network(board, corporation, color, max(lengths, default=0))
    if not trains:
        return network, 0, []
    diesels = lengths.count(maxsize)
    # From phase 6 on the train limit is 2, so the sweep need not provide for more.
    sweepable = diesels and len(trains) <= 2
    try:
        routes = network.routes(lengths[0], LISTING_LIMIT if sweepable else maxsize)
    except TooManyRoutesError:
        riders = network.routes(lengths[-1]) if diesels < len(trains) else []
        return network, *sweep(network, diesels, riders)
    by_length = {lengths[0]: routes}
    for length in lengths:
        if length not in by_length:
            by_length[length] = [route for route in routes if route[2] <= length]
    return network, *combine([by_length[length] for length in lengths])
