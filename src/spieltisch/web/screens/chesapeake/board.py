"""The map with a layer of hexes in it that can be pointed at, clicked and read out."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from html import escape

from markupsafe import Markup

from spieltisch.chesapeake import drawing
from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.components import HEXES, Place
from spieltisch.chesapeake.drawing.geometry import SIZE, centre, outline
from spieltisch.chesapeake.routing import Route
from spieltisch.core.language import gettext as _
from spieltisch.web.markup.parts import Html, Part
from spieltisch.web.screens.chesapeake import recent
from spieltisch.web.screens.chesapeake.situation import MapMarks, Situation
from spieltisch.web.screens.chesapeake.speech import hex_names

_MIDDLE = "F8"
_PLACED = {
    hex_id: f'id="hex-{hex_id}" data-place="{hex_id}" d="{outline(at=centre(hex_id))}"'
    for hex_id in HEXES
}


def artwork() -> Html:
    return Markup(f"<svg><defs>{drawing.draw_scenery()}</defs></svg>")


def draw_board(now: Situation, marks: MapMarks) -> Html:
    view, blockers = now.view, drawing.blockers(now.state)
    if marks.targets or marks.why_not:
        return _draw(marks.preview or now.state.board, view.phase, blockers, marks)
    pieces = view.tiles, view.stations, view.phase, blockers
    return Part(_draw_at_rest, *pieces, marks.routes, recent.last_tile(view))


def _draw_at_rest(
    tiles: Mapping[str, tuple[str, int]],
    stations: Mapping[str, tuple[Place, ...]],
    phase: str,
    blockers: Mapping[str, str],
    routes: Sequence[Route | None],
    latest: str,
) -> str:
    """With nothing to click, the map is the same for all at the table, and for many moves."""
    return _draw(Board(tiles, stations), phase, blockers, MapMarks(routes=routes), latest)


def _draw(
    board: Board, phase: str, blocked: Mapping[str, str], marks: MapMarks, latest: str = ""
) -> str:
    choosing = " ch-choosing" if marks.why_not and marks.targets else ""
    hexes = "".join(_hexes(hex_names(board, phase, blocked), marks))
    frames = [_frame(latest, "ch-latest")] if latest else []
    for hex_id, target in sorted(marks.targets.items(), key=lambda item: item[1].chosen):
        frames.append(_frame(hex_id, "ch-chosen" if target.chosen else "ch-target"))
    overlay = (
        f'<g id="map-hexes" class="ch-hexes{choosing}">{hexes}</g>'
        f'<g id="map-frames" class="ch-frames" aria-hidden="true">{"".join(frames)}</g>'
    )
    return drawing.draw_map(
        board,
        phase,
        blocked,
        marks.routes,
        title=_("Map"),
        overlay=overlay,
        scenery_at="#map-scenery",
    )


@cache
def _frame(hex_id: str, kind: str) -> str:
    """Along the hex's rim, which its captions keep off."""
    shape = outline(SIZE - 1.8, centre(hex_id))
    halo = "" if kind == "ch-latest" else f'<path class="ch-halo" d="{shape}"/>'
    return f'{halo}<path class="{kind}" d="{shape}"/>'


def _hexes(names: Mapping[str, str], marks: MapMarks) -> Iterator[str]:
    chosen = [hex_id for hex_id, target in marks.targets.items() if target.chosen]
    tab_stop = [*chosen, *marks.targets, _MIDDLE][0]
    for hex_id, name in names.items():
        if target := marks.targets.get(hex_id):
            name = f"{name}. {target.label}"
            draft, power = escape(target.draft), escape(marks.power)
            behaviour = f'role="button" data-draft="{draft}" data-power="{power}"'
        elif marks.why_not and (reason := marks.why_not(hex_id)):
            tip = f'data-tip="{escape(str(reason))}" data-rule="{reason.rule or ""}"'
            behaviour = f'role="button" aria-disabled="true" {tip}'
        else:
            behaviour = 'role="img"'
        yield (
            f'<path {_PLACED[hex_id]} tabindex="{0 if hex_id == tab_stop else -1}" '
            f'aria-label="{escape(name)}" {behaviour}/>'
        )
