"""A run of 18Chesapeake that fell short, in words and on the map."""

from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.chesapeake import drawing
from spieltisch.chesapeake.actions import Run
from spieltisch.chesapeake.drawing.geometry import SIZE, centre
from spieltisch.chesapeake.drawing.map import VIEW_BOX
from spieltisch.chesapeake.routing import Route, revenue, segments
from spieltisch.chesapeake.state import State
from spieltisch.chesapeake.wording.names import money, place_name, train_name
from spieltisch.core.match import Match, read_action
from spieltisch.web.review.examining import Finding

_MARGIN = 1.6 * SIZE
_SMALLEST_WIDTH, _SHAPE = 9 * SIZE, 4 / 3


class Choice(NamedTuple):
    routes: Sequence[Route]
    revenue: str
    lines: Sequence[str]


class ShortRun(NamedTuple):
    corporation: str
    choices: dict[str, Choice]
    """What was "played", and the "best"."""


def short_run(match: Match, finding: Finding) -> ShortRun:
    state: State = match.steps[finding["at"]].state
    played = match.steps[finding["at"] + 1].action
    best = read_action(match.rules, finding["better"])
    choices = {
        key: _choice(state, action.routes if isinstance(action, Run) else ())
        for key, action in (("played", played), ("best", best))
    }
    return ShortRun(state.operating.id, choices)


def picture(match: Match, finding: Finding, which: str) -> str:
    """Both pictures of a run show the same part of the map."""
    choices = short_run(match, finding).choices
    whole = drawing.draw(match.steps[finding["at"]].state, choices[which].routes)
    routes = [route for choice in choices.values() for route in choice.routes]
    return whole.replace(VIEW_BOX, _around(routes), 1)


def _choice(state: State, routes: Sequence[Route]) -> Choice:
    earned = [revenue(state.board, state.phase, route) for route in routes]
    lines = [
        f"{train_name(route.train)}, {money(amount)}: "
        + " – ".join(place_name(hex_id) for hex_id, _stop in route.stops)
        for route, amount in zip(routes, earned, strict=True)
    ]
    return Choice(routes, money(sum(earned)), lines)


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
