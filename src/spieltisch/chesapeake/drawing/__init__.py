"""The map and its tiles as SVG."""

from collections.abc import Sequence

from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.drawing.hexes import colours
from spieltisch.chesapeake.drawing.map import draw_map, draw_scenery, draw_tile
from spieltisch.chesapeake.drawing.routes import stop_point, swatch
from spieltisch.chesapeake.routing import Route
from spieltisch.chesapeake.state import Auction, State
from spieltisch.core.language import gettext as _

__all__ = [
    "blockers",
    "colours",
    "draw",
    "draw_map",
    "draw_scenery",
    "draw_tile",
    "stop_point",
    "swatch",
]


def draw(state: State, routes: Sequence[Route] = ()) -> str:
    """The map of a position, as a document."""
    title = _("The map in phase {phase}").format(phase=state.phase)
    return draw_map(state.board, state.phase, blockers(state), routes, title=title)


def blockers(state: State) -> dict[str, str]:
    """By hex, the private that blocks it, or will once a player has bought it (C55)."""
    unsold = state.round.unsold if isinstance(state.round, Auction) else ()
    held = [private for private, owner in state.privates.items() if isinstance(owner, int)]
    return {hex_id: private for private in (*unsold, *held) for hex_id in PRIVATES[private].blocks}
