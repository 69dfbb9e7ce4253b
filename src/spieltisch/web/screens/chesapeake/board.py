"""The map with a layer of hexes over it that can be pointed at, clicked and read out."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from markupsafe import Markup

from spieltisch.chesapeake import drawing
from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.components import HEXES, Place
from spieltisch.chesapeake.drawing.geometry import centre, outline
from spieltisch.chesapeake.routing import Route
from spieltisch.core.language import gettext as _
from spieltisch.web.markup.parts import Html, Part
from spieltisch.web.screens.chesapeake.situation import MapMarks, Situation
from spieltisch.web.screens.chesapeake.speech import hex_names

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
    choosing = " ch-choosing" if marks.why_not and marks.targets else ""
    hexes = "".join(_hexes(hex_names(board, phase, blocked), marks))
    overlay = f'<g id="map-hexes" class="ch-hexes{choosing}">{hexes}</g>'
    return drawing.draw_map(board, phase, blocked, marks.routes, title=_("Map"), overlay=overlay)


def _hexes(names: Mapping[str, str], marks: MapMarks) -> Iterator[str]:
    chosen = [hex_id for hex_id, target in marks.targets.items() if target.chosen]
    tab_stop = [*chosen, *marks.targets, _MIDDLE][0]
    for hex_id, name in names.items():
        if target := marks.targets.get(hex_id):
            name = f"{name}. {target.label}"
            behaviour = (
                f'role="button" class="ch-target{" ch-chosen" if target.chosen else ""}" '
                f'data-draft="{escape(target.draft)}" data-power="{marks.power}"'
            )
        elif marks.why_not and (reason := marks.why_not(hex_id)):
            tip = f'data-tip="{escape(str(reason))}" data-rule="{reason.rule or ""}"'
            behaviour = f'role="button" aria-disabled="true" {tip}'
        else:
            behaviour = 'role="img"'
        yield (
            f'<path {_PLACED[hex_id]} tabindex="{0 if hex_id == tab_stop else -1}" '
            f'aria-label="{escape(name)}" {behaviour}/>'
        )
