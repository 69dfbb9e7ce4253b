"""The map with a layer of hexes over it that can be pointed at, clicked and read out."""

from collections.abc import Mapping, Sequence
from html import escape

from markupsafe import Markup

from spieltisch.chesapeake import drawing
from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.components import HEXES, Place
from spieltisch.chesapeake.drawing.geometry import centre, outline
from spieltisch.chesapeake.routing import Route
from spieltisch.core.language import gettext as _
from spieltisch.web.markup.attributes import why
from spieltisch.web.markup.parts import Html, Part
from spieltisch.web.screens.chesapeake.situation import MapMarks, Situation
from spieltisch.web.screens.chesapeake.speech import hex_name

_MIDDLE = "F8"
_PLACED = {
    hex_id: f'id="hex-{hex_id}" data-place="{hex_id}" d="{outline(at=centre(hex_id))}"'
    for hex_id in HEXES
}


def draw_board(now: Situation, marks: MapMarks) -> Html:
    view, blockers = now.view, drawing.blockers(now.state)
    if marks.targets or marks.why_not:
        return Markup(_draw(marks.preview or now.state.board, view.phase, blockers, marks))
    return Part(_draw_at_rest, view.tiles, view.stations, view.phase, blockers, marks.routes)


def _draw_at_rest(
    tiles: Mapping[str, tuple[str, int]],
    stations: Mapping[str, tuple[Place, ...]],
    phase: str,
    blockers: Mapping[str, str],
    routes: Sequence[Route | None],
) -> str:
    """With nothing to click, the map is the same for all at the table, and for many moves."""
    return _draw(Board(tiles, stations), phase, blockers, MapMarks(routes=routes))


def _draw(board: Board, phase: str, blocked: Mapping[str, str], marks: MapMarks) -> str:
    chosen = [hex_id for hex_id, target in marks.targets.items() if target.chosen]
    tab_stop = [*chosen, *marks.targets, _MIDDLE][0]
    hexes = "".join(
        f'<path {_PLACED[hex_id]} tabindex="{0 if hex_id == tab_stop else -1}" '
        f"{_behaviour(marks, hex_id, hex_name(board, hex_id, phase, blocked.get(hex_id)))}/>"
        for hex_id in HEXES
    )
    choosing = " ch-choosing" if marks.why_not and marks.targets else ""
    overlay = f'<g id="map-hexes" class="ch-hexes{choosing}">{hexes}</g>'
    return drawing.draw_map(board, phase, blocked, marks.routes, title=_("Map"), overlay=overlay)


def _behaviour(marks: MapMarks, hex_id: str, name: str) -> str:
    if target := marks.targets.get(hex_id):
        return (
            f'role="button" aria-label="{escape(name)}. {escape(target.label)}" '
            f'class="ch-target{" ch-chosen" if target.chosen else ""}" '
            f'data-draft="{escape(target.draft)}" data-power="{marks.power}"'
        )
    if marks.why_not and (reason := marks.why_not(hex_id)):
        return f'role="button" aria-label="{escape(name)}" {why(reason)}'
    return f'role="img" aria-label="{escape(name)}"'
