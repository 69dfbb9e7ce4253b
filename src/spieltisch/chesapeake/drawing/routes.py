"""Routes over the track, each in its own colour and dash."""

from collections.abc import Iterator, Sequence

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.components import Place
from spieltisch.chesapeake.drawing.geometry import Curve, across, centre, edge_between, path
from spieltisch.chesapeake.drawing.hexes import PAPER
from spieltisch.chesapeake.drawing.layout import layout
from spieltisch.chesapeake.routing import Route

# One for each train up to the highest train limit.
_STYLES = (("#d1226b", "none"), ("#1667d9", "9 7"), ("#7a35c2", "0 7"), ("#d95300", "10 7 0 7"))


def stop_point(board: Board, place: Place) -> complex:
    return centre(place[0]) + layout(board.faces[place[0]]).stops[place[1]]


def draw_routes(board: Board, routes: Sequence[Route | None]) -> str:
    return "".join(
        _stroke(path(_curves(board, route)), index) for index, route in enumerate(routes) if route
    )


def swatch(index: int) -> str:
    """A piece of the line that the route with this index is drawn in."""
    piece = _stroke("M7,8H43", index)
    return f'<svg class="swatch" viewBox="0 0 50 16" aria-hidden="true">{piece}</svg>'


def _stroke(data: str, index: int) -> str:
    colour, dash = _STYLES[index % len(_STYLES)]
    return (
        '<g class="route" fill="none" stroke-linecap="round">'
        f'<path d="{data}" stroke="{colour}" stroke-width="10"/>'
        f'<path d="{data}" stroke="{PAPER}" stroke-width="3" stroke-dasharray="{dash}"/></g>'
    )


def _curves(board: Board, route: Route) -> Iterator[Curve]:
    for start, leg, end in zip(route.stops, route.legs, route.stops[1:], strict=False):
        yield _spur(board, start, leg[1]).backwards()
        for before, here, after in zip(leg, leg[1:], leg[2:], strict=False):
            yield across(edge_between(here, before), edge_between(here, after)).moved(centre(here))
        yield _spur(board, end, leg[-2])


def _spur(board: Board, place: Place, neighbour: str) -> Curve:
    hex_id, stop = place
    return (
        layout(board.faces[hex_id])
        .spurs[edge_between(hex_id, neighbour), stop]
        .moved(centre(hex_id))
    )
