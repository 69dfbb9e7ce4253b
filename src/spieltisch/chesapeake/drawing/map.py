"""The whole map, in layers: scenery, tiles, controls, track, routes, then stops and captions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from html import escape

from spieltisch.chesapeake.board import Board, Face
from spieltisch.chesapeake.components import CHARTERS, HEXES, PHASES
from spieltisch.chesapeake.drawing import hexes, scenery
from spieltisch.chesapeake.drawing.geometry import SIZE, centre, outline, pair, towards
from spieltisch.chesapeake.drawing.hexes import GROUND, INK
from spieltisch.chesapeake.drawing.routes import draw_routes
from spieltisch.chesapeake.routing import Route
from spieltisch.chesapeake.wording.names import place_name

VIEW_BOX = f"{scenery.LEFT} {scenery.TOP} {scenery.WIDTH} {scenery.HEIGHT}"
LETTERING = (
    'font-family="system-ui,sans-serif" font-size="11" font-weight="600" text-anchor="middle" '
    f'paint-order="stroke" stroke-linejoin="round" fill="{INK}"'
)

_HOMES = {charter.home[0]: charter.id for charter in CHARTERS.values()}


def draw_map(
    board: Board,
    phase: str,
    blockers: Mapping[str, str],
    routes: Sequence[Route | None] = (),
    *,
    title: str,
    overlay: str = "",
    view_box: str = VIEW_BOX,
    scenery_at: str = "",
) -> str:
    """An SVG element that also stands alone as a document.

    `blockers` gives the private by hex. Each route takes the colour of its index. An `overlay` of
    frames or controls lies on the tiles and under their track, which it therefore never hides.
    Screen readers then get the overlay alone. A page that holds `draw_scenery()` gives its address
    as `scenery_at`, and is not sent it again.
    """
    rails, bridges = zip(*map(_rails, board.faces.values()), strict=True)
    printed = f'<use href="{scenery_at}"/>' if scenery_at else draw_scenery()
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" id="map" class="rail-map" viewBox="{view_box}" '
        f'role="{"group" if overlay else "img"}" aria-label="{escape(title)}">'
        f'<g id="map-ground" aria-hidden="true">{printed}{_tiles(board)}</g>{overlay}'
        f'<g id="map-print" aria-hidden="true" pointer-events="none" {LETTERING}>'
        f'<g id="map-track">{hexes.track("".join(rails), "".join(bridges))}</g>'
        f'<g id="map-routes">{draw_routes(board, routes)}</g>'
        f"{''.join(_places(board, PHASES[phase].offboard_color, blockers))}</g></svg>"
    )


@cache
def draw_scenery() -> str:
    return f'<g id="map-scenery" class="rail-map" {LETTERING}>{scenery.scenery()}</g>'


@cache
def draw_tile(face: Face) -> str:
    """One tile on its own, as decoration beside its name."""
    return (
        f'<svg class="tile" viewBox="-51 -45 102 90" aria-hidden="true" {LETTERING}>'
        f'<path d="{outline()}" fill="{GROUND[face.color]}" stroke="{INK}" stroke-opacity=".5" '
        f'stroke-width="2"/>{hexes.track(*hexes.rails(face))}{hexes.stops(face)}'
        f"{hexes.lettering(face)}</svg>"
    )


@cache
def _shape(hex_id: str) -> tuple[str, str, str]:
    """A tile's outline, and the sides that catch the light and that lie in shade."""
    rim = [pair(centre(hex_id) + towards(edge + 0.5, SIZE - 1.7)) for edge in (*range(6), 0)]
    return outline(at=centre(hex_id)), "M" + " ".join(rim[:4]), "M" + " ".join(rim[3:])


@cache
def _rails(face: Face) -> tuple[str, str]:
    return hexes.rails(face, centre(face.hex))


def _tiles(board: Board) -> str:
    """With the coloured hexes that are printed on the board, which have no raised rim."""
    by_colour, lit, shaded = defaultdict[str, str](str), "", ""
    for hex_id, face in board.faces.items():
        if face.color != "white":
            shape, light, shade = _shape(hex_id)
            by_colour[face.color] += shape
            if face.tile:
                lit, shaded = lit + light, shaded + shade
    fields = "".join(
        f'<path class="{colour}" d="{by_colour[colour]}" fill="{fill}"/>'
        for colour, fill in GROUND.items()
        if colour != "white"
    )
    return (
        f'<g class="ground" stroke="#4a4530" stroke-opacity=".55">{fields}</g>'
        f'<g fill="none" stroke-width="2"><path d="{lit}" stroke="#fff" stroke-opacity=".45"/>'
        f'<path d="{shaded}" stroke="#000" stroke-opacity=".14"/></g>'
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
    printed = hexes.stops(face, holders, home) + hexes.lettering(face, name, blocker, colour)
    bare = ' class="bare"' if face.color == "white" else ""
    moved = f'transform="translate({pair(centre(face.hex))})"'
    return printed and f'<g id="art-{face.hex}" {moved}{bare}>{printed}</g>'
