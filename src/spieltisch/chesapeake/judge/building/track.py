"""Choosing a tile: a quick look at every lay, and then the runs after the likeliest."""

from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.chesapeake.actions import LayTile
from spieltisch.chesapeake.board import Board, Face, face
from spieltisch.chesapeake.board.grid import BIT, FIRST_STOP
from spieltisch.chesapeake.components import PHASES
from spieltisch.chesapeake.judge.building.prospects import NOTHING, Prospect, Prospects
from spieltisch.chesapeake.judge.building.site import RISING_PRICE, Site
from spieltisch.chesapeake.judge.building.weights import WEIGHTS
from spieltisch.chesapeake.judge.earnings import earnings
from spieltisch.chesapeake.rules import stations, track
from spieltisch.chesapeake.state import State


class Effort(NamedTuple):
    lays_ahead: int
    tried: int
    """How many lays have their runs worked out."""
    side_effects: int
    """For how many of the best lays the other corporations' runs are worked out too."""


class Survey:
    def __init__(self, site: Site, lays_ahead: int) -> None:
        self.state, self.site = site.state, site
        state, name = site.state, site.corporation.id
        self._reach = state.board.reach(name).nodes
        self._before = site.income(state.board)
        found = earnings(state.board, name, state.phase)
        first_route = 0 if found.of(site.soon) else RISING_PRICE
        lays = min(lays_ahead, site.rounds)
        self._prospects = Prospects(
            state, name, lays, site.weights, first_route, site.weakest_stop()
        )
        self._routes = [*found.run(site.soon)[1], *found.run(site.later)[1]]

    def prospect(self, new: Face) -> Prospect:
        """The best of what its new track leads on to, with a little for the rest."""
        old, found = self.state.board.faces[new.hex], [NOTHING]
        entered = {node for node in new.links if node in self._reach}
        for node in list(entered):
            entered.update(stop for stop in new.links[node] if stop >= FIRST_STOP)
        for node in entered:
            for way in new.links[node]:
                is_new = way not in (old.links if new.stops else old.links.get(node, ()))
                if way < FIRST_STOP and is_new:
                    worth, goal = self._prospects.leaving_by(way)
                    found.append((worth * (0.5 if way in self._reach else 1), goal))
        found = sorted(set(found), key=lambda each: (-each[0], each[1] or ""))
        rest = self.site.weights.other_exits * sum(worth for worth, _ in found[1:])
        return found[0][0] + rest, found[0][1]

    def _fixed(self, lay: LayTile, prospect: float) -> float:
        """The part of the worth that needs no runs."""
        site = self.site
        ahead = site.weights.prospect * prospect * site.rounds
        return ahead - site.cost(track.cost(self.state, lay))

    def glance(self, lay: LayTile) -> float:
        new, old = face(lay.hex, lay.tile, lay.rotation), self.state.board.faces[lay.hex]
        rise = _top_value(self.state, new) - _top_value(self.state, old)
        sides = sum([BIT[node] for node in old.links if node < FIRST_STOP])
        visits = sum([bool(route & sides) for route in self._routes]) / 2 or 0.6
        prospect = self.prospect(new)[0]
        at_once = rise * visits + prospect / 2
        return self._fixed(lay, prospect) + at_once * (self.site.rounds + 1)

    def worth(self, lay: LayTile) -> float:
        new = face(lay.hex, lay.tile, lay.rotation)
        board = self.state.board.lay(new)
        gain = self.site.income(board) - self._before
        return gain + self._fixed(lay, self.prospect(new)[0]) + self._station_chance(board, new)

    def _station_chance(self, board: Board, new: Face) -> float:
        """A slot that opens is a gain to a corporation with a marker to put in it."""
        state, name = self.state, self.state.turn.corporation
        if not new.stops or stations.marker_refusal(state) or new.hex in dict(board.stations[name]):
            return 0
        opens = [
            board.free_slots((new.hex, n)) > 0 for n, stop in enumerate(new.stops) if stop.slots
        ]
        return (
            self.site.rounds * self.site.weights.open_slot * (1 if new.label else 0.2) * any(opens)
        )

    def side_effects(self, lay: LayTile) -> float:
        board = self.state.board.lay(face(lay.hex, lay.tile, lay.rotation))
        return self.site.side_effects(board)


def _top_value(state: State, shown: Face) -> int:
    color = PHASES[state.phase].offboard_color
    return max([stop.value(color) for stop in shown.stops], default=0)


def best_lays(
    survey: Survey, lays: Sequence[LayTile], effort: Effort
) -> list[tuple[float, LayTile]]:
    """The likeliest, each with its worth, the best first."""
    # The best on each hex come first, since the glance says little about which hex is right.
    glances, seen = [], list[str]()
    for glance, lay in sorted([(survey.glance(lay), lay) for lay in lays], key=_most_first):
        glances.append((glance - abs(glance) * (1 - 0.7 ** seen.count(lay.hex)), lay))
        seen.append(lay.hex)
    likeliest = sorted(glances, key=_most_first)[: effort.tried]
    tried = sorted([(survey.worth(lay), lay) for _, lay in likeliest], key=_most_first)
    if effort.side_effects:
        best = tried[: effort.side_effects]
        tried = sorted([(w + survey.side_effects(lay), lay) for w, lay in best], key=_most_first)
    return tried


def _most_first(rated: tuple[float, LayTile]) -> float:
    return -rated[0]


def best_pair(state: State, lays: Sequence[LayTile]) -> LayTile:
    """Of a private's free tiles, the one whose outer end leads to the most."""
    name = state.turn.corporation
    prospects, reach = Prospects(state, name, 2, WEIGHTS), state.board.reach(name).nodes

    def worth(lay: LayTile) -> float:
        ways = face(lay.hex, lay.tile, lay.rotation).links
        return sum(40 if way in reach else prospects.leaving_by(way)[0] for way in ways)

    return max(lays, key=worth)
