"""The map with a layer of hexes over it that can be pointed at, clicked and read out."""

from functools import cache, lru_cache
from html import escape

from spieltisch.chesapeake import drawing
from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.components import HEXES
from spieltisch.chesapeake.drawing.geometry import centre, outline
from spieltisch.chesapeake.routing import Route
from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.web.pages.templatetags.table import why
from spieltisch.web.screens.chesapeake.situation import MapMarks, Reason, Situation
from spieltisch.web.screens.chesapeake.speech import hex_name

Blockers = tuple[tuple[str, str], ...]

_MIDDLE = "F8"
_why = lru_cache(maxsize=512)(why)  # most hexes share their reason


def draw_board(now: Situation, marks: MapMarks) -> str:
    state = now.state
    board, blockers = marks.preview or state.board, tuple(drawing.blockers(state).items())
    if marks.targets or marks.why_not:
        return _draw(board, state.phase, blockers, marks)
    return _draw_at_rest(board, state.phase, blockers, tuple(marks.routes), language.current())


@lru_cache(maxsize=256)
def _draw_at_rest(
    board: Board, phase: str, blockers: Blockers, routes: tuple[Route | None, ...], _language: str
) -> str:
    """With nothing to click, the map is the same for all at the table, and for many moves."""
    return _draw(board, phase, blockers, MapMarks(routes=routes))


def _draw(board: Board, phase: str, blockers: Blockers, marks: MapMarks) -> str:
    blocked = dict(blockers)
    chosen = [hex_id for hex_id, target in marks.targets.items() if target.chosen]
    tab_stop = [*chosen, *marks.targets, _MIDDLE][0]
    hexes = "".join(
        f'<path id="hex-{hex_id}" data-place="{hex_id}" d="{_outline(hex_id)}" '
        f'tabindex="{0 if hex_id == tab_stop else -1}" '
        f"{_behaviour(marks, hex_id, hex_name(board, hex_id, phase, blocked.get(hex_id)))}/>"
        for hex_id in HEXES
    )
    choosing = " ch-choosing" if marks.why_not and marks.targets else ""
    overlay = f'<g id="map-hexes" class="ch-hexes{choosing}">{hexes}</g>'
    return drawing.draw_map(board, phase, blocked, marks.routes, title=_("Map"), overlay=overlay)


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
        dimmed = _why(Reason(str(reason), reason.rule or ""))
        return f'role="button" aria-label="{escape(name)}" {dimmed}'
    return f'role="img" aria-label="{escape(name)}"'
