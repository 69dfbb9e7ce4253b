"""The whole map, in layers: ground, track, routes, then stops and captions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from html import escape

from spieltisch.chesapeake.board import Board, Face
from spieltisch.chesapeake.components import CHARTERS, HEXES, PHASES
from spieltisch.chesapeake.drawing import hexes
from spieltisch.chesapeake.drawing.geometry import (
    APOTHEM,
    SIZE,
    centre,
    outline,
    pair,
    polygon,
    towards,
)
from spieltisch.chesapeake.drawing.hexes import GROUND, INK
from spieltisch.chesapeake.drawing.routes import draw_routes
from spieltisch.chesapeake.routing import Route
from spieltisch.chesapeake.wording.names import place_name

VIEW_BOX = "-68 -18 950 674"
LETTERING = (
    'font-family="system-ui,sans-serif" font-size="11" font-weight="600" text-anchor="middle" '
    f'paint-order="stroke" stroke-linejoin="round" fill="{INK}"'
)

_HOMES = {charter.home[0]: charter.id for charter in CHARTERS.values()}
_SEA = (
    "M882 150L800 200L690 300L510 260L440 330L420 560L500 600L570 606"
    "Q600 640 640 656H872q10 0 10,-10z"
)


def draw_map(
    board: Board,
    phase: str,
    blockers: Mapping[str, str],
    routes: Sequence[Route | None] = (),
    *,
    title: str,
    overlay: str = "",
    view_box: str = VIEW_BOX,
) -> str:
    """An SVG element that also stands alone as a document.

    `blockers` gives the private by hex. Each route takes the colour of its index. With an
    `overlay` of controls, the picture under it is hidden from screen readers.
    """
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" id="map" class="rail-map" viewBox="{view_box}" '
        'preserveAspectRatio="xMidYMin" '  # so that it stays put while the controls grow
        f'role="{"group" if overlay else "img"}" aria-label="{escape(title)}">'
        f'<g aria-hidden="true" {LETTERING}>{_backdrop()}{_ground(board)}'
        f'<g id="map-routes">{draw_routes(board, routes)}</g>'
        f"{''.join(_places(board, PHASES[phase].offboard_color, blockers))}</g>{overlay}</svg>"
    )


def draw_tile(face: Face) -> str:
    """One tile on its own, as decoration beside its name."""
    return (
        f'<svg class="tile" viewBox="-51 -45 102 90" aria-hidden="true" {LETTERING}>'
        f"{_tile(face)}</svg>"
    )


@cache
def _tile(face: Face) -> str:
    return (
        f'<path d="{outline()}" fill="{GROUND[face.color]}" stroke="{INK}" stroke-opacity=".4"/>'
        f"{hexes.track(*hexes.rails(face))}{hexes.stops(face)}{hexes.captions(face)}"
    )


@cache
def _backdrop() -> str:
    columns = [hexes.text(complex(1.5 * SIZE * n, -8), chr(ord("A") + n)) for n in range(12)]
    rows = [hexes.text(complex(-59, APOTHEM * row), row) for row in range(1, 15)]
    waves = "".join(
        f"M{x},{y}q5,-6 10,0t10,0t10,0"
        for x, y in ((512, 372), (520, 440), (770, 420), (830, 350), (620, 510), (810, 610))
    )
    return (
        '<rect class="land" x="-68" y="-18" width="950" height="674" rx="10" fill="#f1ead6"/>'
        f'<path class="sea" d="{_SEA}" fill="#bcd8e2"/>'
        f'<path class="waves" d="{waves}" fill="none" stroke="#8db7c8" stroke-width="1.5"/>'
        f'<g class="margin" fill="#6f6857" font-weight="400">{"".join(columns + rows)}</g>'
        '<text class="title" x="750" y="556" font-family="Georgia,serif" font-size="30" '
        'font-style="italic" font-weight="400" fill="#3f6b7e">18Chesapeake</text>'
    )


@cache
def _outline(hex_id: str) -> str:
    return outline(at=centre(hex_id))


@cache
def _rails(face: Face) -> tuple[str, str]:
    return ("", "") if face.color == "red" else hexes.rails(face, centre(face.hex))


def _ground(board: Board) -> str:
    by_colour = defaultdict[str, str](str)
    for hex_id, face in board.faces.items():
        by_colour[face.color] += _outline(hex_id)
    fields = "".join(
        f'<path class="{colour}" d="{by_colour[colour]}" fill="{fill}"/>'
        for colour, fill in GROUND.items()
    )
    rails, bridges = zip(*map(_rails, board.faces.values()), strict=True)
    return (
        f'<g id="map-ground" class="ground" stroke="#5c5a40" stroke-opacity=".35" '
        f'paint-order="normal">{fields}</g>'
        f'<g id="map-track">{hexes.track("".join(rails), "".join(bridges))}</g>'
    )


def _places(board: Board, colour: str, blockers: Mapping[str, str]) -> Iterator[str]:
    for hex_id, face in board.faces.items():
        numbers = range(len(face.stops))
        holders = tuple(board.holders.get((hex_id, stop), ()) for stop in numbers)
        home = None
        if (resident := _HOMES.get(hex_id)) and not board.stations_of(resident):
            home = (board.home(resident)[1], resident)
        name = place_name(hex_id) if HEXES[hex_id].name else ""
        yield _place(face, holders, home, name, blockers.get(hex_id), colour)


@lru_cache(maxsize=4096)
def _place(
    face: Face,
    holders: tuple[tuple[str, ...], ...],
    home: tuple[int, str] | None,
    name: str,
    blocker: str | None,
    colour: str,
) -> str:
    stops = hexes.stops(face, holders, home)
    if face.color == "red":
        printed = _offboard(face, name, colour) + stops
    else:
        printed = stops + hexes.captions(face, name, blocker)
    bare = ' class="bare"' if face.color == "white" else ""
    moved = f'transform="translate({pair(centre(face.hex))})"'
    return printed and f'<g id="art-{face.hex}" {moved}{bare}>{printed}</g>'


def _offboard(face: Face, name: str, colour: str) -> str:
    stop = face.stops[0]
    if stop.kind == "city":
        return hexes.track(*hexes.rails(face)) + hexes.values(stop, colour, -22j)
    spikes = "".join(
        polygon(towards(edge) * (1 + 0.1j), towards(edge) * (1 - 0.1j), towards(edge, 24))
        for edge in sorted(face.edges)
    )
    lines = hexes.name_lines(name)
    # The name keeps away from the side where the track comes in.
    side = 1j if face.edges & {2, 3} else -1j
    return (
        f'<path d="{spikes}"/>'
        + hexes.values(stop, colour, -2 * side)
        + hexes.lettering(lines, side * (14 + 5.5 * len(lines)))
    )
