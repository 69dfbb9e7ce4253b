"""The game's own artwork, cut to what an example shows."""

from collections.abc import Sequence
from urllib.parse import quote

from markupsafe import Markup, escape

from spieltisch.chesapeake import drawing
from spieltisch.chesapeake.board import faces
from spieltisch.chesapeake.drawing.geometry import APOTHEM, SIZE, centre
from spieltisch.chesapeake.routing import Route
from spieltisch.chesapeake.state import State


def map_of(state: State, label: str, around: str = "", routes: Sequence[Route] = ()) -> Markup:
    """The whole map, or the part with the hexes `around`.

    It is an image, since the map has ids and a page shows several.
    """
    frame = {"view_box": _box(around.split())} if around else {}
    blockers = drawing.blockers(state)
    svg = drawing.draw_map(state.board, state.phase, blockers, routes, title=label, **frame)
    source = "data:image/svg+xml," + quote(svg, safe=" =/,:;()")
    kind = "part" if around else "whole"
    return Markup(f'<img class="cb-map {kind}" src="{source}" alt="{escape(label)}">')


def _box(hexes: Sequence[str]) -> str:
    xs, ys = [centre(h).real for h in hexes], [centre(h).imag for h in hexes]
    left, top = min(xs) - SIZE - 4, min(ys) - APOTHEM - 4
    return (
        f"{left:.0f} {top:.0f} {max(xs) + min(xs) - 2 * left:.0f} {max(ys) + min(ys) - 2 * top:.0f}"
    )


def upgrades(hex_id: str) -> list[tuple[str, Markup]]:
    """One way in which that hex can grow, as the colour and picture of each tile."""
    face, drawn = faces.face(hex_id, None, 0), []
    while following := faces.upgrades(face):
        face = following[-1]
        drawn.append((face.color, Markup(drawing.draw_tile(face))))
    return drawn


def swatch(index: int) -> Markup:
    return Markup(drawing.swatch(index))


def marker(corporation: str) -> Markup:
    (fill, letters), name = drawing.colours(corporation), escape(corporation)
    return Markup(
        f'<svg class="cb-marker" viewBox="0 0 40 18" role="img" aria-label="{name}">'
        f'<rect x=".5" y=".5" width="39" height="17" rx="8.5" fill="{fill}"/>'
        f'<text x="20" y="13" fill="{letters}">{name}</text></svg>'
    )
