"""Looking several lays ahead: the best stop that a line could be built on to."""

from collections.abc import Collection
from functools import cache

from spieltisch.chesapeake.board import Board, Face, upgrades
from spieltisch.chesapeake.board.grid import FIRST_STOP, WHERE
from spieltisch.chesapeake.components import PHASES
from spieltisch.chesapeake.judge.building.weights import Weights
from spieltisch.chesapeake.rules import privates
from spieltisch.chesapeake.state import State

Prospect = tuple[float, str | None]
"""A worth in dollars a run, and the hex that it is for."""
NOTHING: Prospect = (0.0, None)


@cache
def _openings(old: Face, node: int) -> tuple[tuple[int, Face], ...]:
    """Where a new tile could lead a line on from this node, each with a tile that does."""
    found = {
        onward: new
        for new in upgrades(old)
        for onward in new.links.get(node, ())
        if onward not in old.links.get(node, ()) and (onward < FIRST_STOP or onward % 2 == 0)
    }
    return tuple(found.items())


class Prospects:
    def __init__(
        self,
        state: State,
        corporation: str,
        lays: int,
        weights: Weights,
        bonus: int = 0,
        weakest: int = 0,
    ) -> None:
        """`bonus` is for getting to any new stop at all, and only one above `weakest` is of use."""
        self._bonus, self._weakest = bonus, weakest
        self._board: Board = state.board
        self._lays, self._weights = lays, weights
        self._grows_into = {"DC": weights.washington, "OO": weights.double_city, None: weights.city}
        self._color = PHASES[state.phase].offboard_color
        self._colors: Collection[str] = PHASES[state.phase].tile_colors
        self._blocked = privates.blocked_hexes(state)
        self._dead_ends = state.board.dead_ends(corporation)
        reach = state.board.reach(corporation).nodes
        self._reached = {stop & ~1 for node in reach for stop in (node, *state.board.links[node])}
        self._known: dict[tuple[int, int], Prospect] = {}

    def leaving_by(self, node: int) -> Prospect:
        return self._entering(node ^ 1, self._lays)

    def _entering(self, node: int, lays: int) -> Prospect:
        if (node, lays) in self._known:
            return self._known[node, lays]
        self._known[node, lays] = best = NOTHING  # which ends a loop
        board, hex_id = self._board, WHERE[node][0]
        shown = board.faces[hex_id]
        for onward in board.links[node]:
            if onward < FIRST_STOP or onward % 2 == 0:
                best = _better(best, self._following(shown, node, onward, lays))
        if lays and (openings := _openings(shown, node)):
            discount = self._weights.per_lay * (0.6 if hex_id in self._blocked else 1)
            if openings[0][1].color not in self._colors:
                discount *= 0.5
            cost = self._weights.per_dollar * board.lay_cost(hex_id)
            for onward, new in openings:
                worth, goal = self._following(new, node, onward, lays - 1)
                best = _better(best, (worth * discount - cost, goal))
        self._known[node, lays] = best
        return best

    def _following(self, shown: Face, entry: int, onward: int, lays: int) -> Prospect:
        if onward < FIRST_STOP:
            return self._entering(onward ^ 1, lays)
        stop = shown.stops[WHERE[onward][1]]
        worth: float = stop.value(self._color)
        if stop.kind == "city":
            worth = max(worth, self._grows_into[shown.label])
        if worth <= self._weakest:
            worth = 0
        if onward in self._reached:
            return worth * self._weights.already_reached, shown.hex
        beyond = NOTHING
        if onward not in self._dead_ends:
            for way in shown.links[onward]:
                if way != entry:
                    beyond = _better(beyond, self._entering(way ^ 1, lays))
        further = self._weights.beyond * max(0, beyond[0] - self._bonus)
        return worth + self._bonus + further, shown.hex


def _better(one: Prospect, other: Prospect) -> Prospect:
    return other if other[0] > one[0] else one
