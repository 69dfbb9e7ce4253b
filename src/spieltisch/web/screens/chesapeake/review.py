"""A finished game looked back on: prices and revenues by round, and the runs that fell short."""

from collections.abc import Sequence

from spieltisch.chesapeake import drawing
from spieltisch.chesapeake.actions import Run
from spieltisch.chesapeake.components import CHARTERS
from spieltisch.chesapeake.drawing.geometry import SIZE, centre
from spieltisch.chesapeake.drawing.map import VIEW_BOX
from spieltisch.chesapeake.events import OperatingRoundStarted, TrainsRan, TurnStarted
from spieltisch.chesapeake.routing import Route, revenue, segments
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.language import gettext as _
from spieltisch.core.language import pgettext
from spieltisch.web.markup.charts import Series
from spieltisch.web.screens.base import Measure, Round, Shortfall
from spieltisch.web.screens.chesapeake.markup import TEMPLATES

ShortRun = Shortfall[ChesapeakeView]

_MARGIN = 1.6 * SIZE
_SMALLEST_WIDTH, _SHAPE = 9 * SIZE, 4 / 3


def measures(rounds: Sequence[Round], ends: Sequence[ChesapeakeView]) -> list[Measure]:
    return [one for one in (_prices(rounds, ends), _revenues(rounds)) if one.series]


def _prices(rounds: Sequence[Round], ends: Sequence[ChesapeakeView]) -> Measure:
    rows = [{c.id: c.price for c in end.state.corporations.values() if c.par} for end in ends]
    return Measure("price", _("Share price"), rounds, _by_corporation(rows))


def _revenues(rounds: Sequence[Round]) -> Measure:
    operating = [one for one in rounds if isinstance(one.events[0], OperatingRoundStarted)]
    rows: list[dict[str, int]] = [{} for _round in operating]
    for row, one in zip(rows, operating, strict=True):
        for event in one.events:
            if isinstance(event, TurnStarted):
                row[event.corporation] = 0
            elif isinstance(event, TrainsRan):
                row[event.corporation] = sum(event.revenues)
    return Measure("revenue", pgettext("review", "Revenue"), operating, _by_corporation(rows))


def _by_corporation(rows: Sequence[dict[str, int]]) -> list[Series]:
    return [
        Series(name, [row.get(name) for row in rows], f"charter-{number}")
        for number, name in enumerate(CHARTERS)
        if any(name in row for row in rows)
    ]


def draw_shortfalls(shortfalls: Sequence[ShortRun], is_complete: bool) -> str:
    told = [(short, _runs(short)) for short in shortfalls]
    return TEMPLATES.render("shortfalls", shortfalls=told, earned=_earned, is_complete=is_complete)


def picture(short: ShortRun, which: str) -> str:
    """Both pictures of a run show the same part of the map."""
    runs = _runs(short)
    whole = drawing.draw(short.view.state, runs[which])
    return whole.replace(VIEW_BOX, _around([*runs["played"], *runs["best"]]), 1)


def _runs(short: ShortRun) -> dict[str, Sequence[Route]]:
    actions = {"played": short.played, "best": short.better}
    return {which: a.routes if isinstance(a, Run) else () for which, a in actions.items()}


def _earned(short: ShortRun, routes: Sequence[Route]) -> list[int]:
    return [revenue(short.view.state.board, short.view.phase, route) for route in routes]


def _around(routes: Sequence[Route]) -> str:
    points = [centre(hex_id) for route in routes for hex_id, *_ends in segments(route)]
    xs, ys = sorted(point.real for point in points), sorted(point.imag for point in points)
    across, down = xs[-1] - xs[0] + 2 * _MARGIN, ys[-1] - ys[0] + 2 * _MARGIN
    width = max(across, down * _SHAPE, _SMALLEST_WIDTH)
    left, top, map_width, map_height = map(float, VIEW_BOX.split())
    width, height = min(width, map_width), min(width / _SHAPE, map_height)
    x = min(max((xs[0] + xs[-1] - width) / 2, left), left + map_width - width)
    y = min(max((ys[0] + ys[-1] - height) / 2, top), top + map_height - height)
    return " ".join(str(round(figure)) for figure in (x, y, width, height))
