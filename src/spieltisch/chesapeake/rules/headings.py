"""Where new track is heading, so that the log can speak as players do."""

from functools import cache
from math import dist, sqrt

from spieltisch.chesapeake.board import NEIGHBOURS, Board, Face
from spieltisch.chesapeake.board.grid import EDGE_NODE
from spieltisch.chesapeake.components import HEXES

_FARTHEST = 3.1
"""In hexes."""


def towards(board: Board, corporation: str, new: Face) -> str | None:
    """The place beyond the far end of a segment that the tile, not yet laid, adds."""
    reached = board.reach(corporation).nodes
    for path in sorted(new.paths - board.faces[new.hex].paths):
        for near, far in (path, path[::-1]):
            if EDGE_NODE[new.hex, near] in reached:
                return _place_beyond(new.hex, far)
    return None


def _centre(hex_id: str) -> tuple[float, float]:
    return ord(hex_id[0]) * sqrt(3) / 2, int(hex_id[1:]) / 2


@cache
def _place_beyond(hex_id: str, edge: int) -> str | None:
    here, ahead = _centre(hex_id), _centre(NEIGHBOURS[hex_id][edge] or hex_id)
    distances = [
        (round(dist(ahead, there), 3), -round(dist(here, there), 3), place.id)
        for place in HEXES.values()
        if place.stops and dist(ahead, there := _centre(place.id)) < dist(here, there) - 0.5
    ]
    return min(distances)[-1] if distances and min(distances)[0] < _FARTHEST else None
