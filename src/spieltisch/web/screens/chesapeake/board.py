"""The map with a layer of hexes over it that can be pointed at, clicked and read out."""

from functools import cache
from html import escape

from spieltisch.chesapeake import drawing
from spieltisch.chesapeake.components import HEXES
from spieltisch.chesapeake.drawing.geometry import centre, outline
from spieltisch.core.language import gettext as _
from spieltisch.web.pages.templatetags.table import why
from spieltisch.web.screens.chesapeake.situation import MapMarks, Situation
from spieltisch.web.screens.chesapeake.spoken import hex_name

_MIDDLE = "F8"


def draw_board(now: Situation, marks: MapMarks) -> str:
    state = now.state
    board, blockers = marks.preview or state.board, drawing.blockers(state)
    chosen = [hex_id for hex_id, target in marks.targets.items() if target.chosen]
    tab_stop = [*chosen, *marks.targets, _MIDDLE][0]
    overlay = "".join(
        f'<path id="hex-{hex_id}" data-place="{hex_id}" d="{_outline(hex_id)}" '
        f'tabindex="{0 if hex_id == tab_stop else -1}" '
        f"{_behaviour(marks, hex_id, hex_name(board, hex_id, state.phase, blockers.get(hex_id)))}/>"
        for hex_id in HEXES
    )
    choosing = " ch-choosing" if marks.why_not and marks.targets else ""
    return drawing.draw_map(
        board,
        state.phase,
        blockers,
        marks.routes,
        title=_("Map"),
        overlay=f'<g id="map-hexes" class="ch-hexes{choosing}">{overlay}</g>',
    )


@cache
def _outline(hex_id: str) -> str:
    return outline(at=centre(hex_id))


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
