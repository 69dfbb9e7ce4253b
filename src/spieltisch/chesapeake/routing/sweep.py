"""The best run for diesels whose routes are too many to list.

The hexes are decided one after another. All that matters of those behind is how each diesel's
track meets the frontier, so A* over these states finds the best run. Its estimate comes from the
same sweep with looser rules. A shorter train rides along as the set of its routes still free.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

from spieltisch.chesapeake.routing.combining import RouteSet
from spieltisch.chesapeake.routing.network import Listed, Network
from spieltisch.chesapeake.routing.stages import END, STATION, Stage, Use, plan_stages

Loose = tuple[tuple[tuple[int, int], ...], int]
"""One diesel so far: where the track from each frontier side leads, and its flags."""
_DONE = -1
_UNSTARTED: Loose = ((), 0)
_FINISHED: Loose = ((), _DONE)
_Move = tuple[Loose, int, int, int]
"""The state after a hex, the sides that lead on from that hex, the ends made and the revenue."""
_Diesels = tuple[tuple[Loose, int], ...]
"""Each one's state and the sides it has crossed."""


def _after(state: Loose, use: Use, stations_ahead: bool) -> Loose | None:
    """Join a hex's pieces of track to a diesel's, unless that can never become one route."""
    pairs, flags = state
    if not use.pieces:
        if stations_ahead or flags & STATION:
            return state
        return None if pairs else _FINISHED
    if flags == _DONE or flags & use.flags & ~STATION:
        return None
    flags |= use.flags
    leads = dict(pairs)
    complete = False
    for one, other in use.pieces:
        far_one, far_other = leads.pop(one, one), leads.pop(other, other)
        if far_one == far_other == END:
            if complete:
                return None
            complete = True
        elif far_one == other != END:
            return None  # a loop
        else:
            leads[far_one], leads[far_other] = far_other, far_one
            leads.pop(END, None)
    if complete:
        return _FINISHED if flags & STATION and not leads else None
    if list(leads.values()).count(END) > 2 or not (stations_ahead or flags & STATION):
        return None
    return tuple(sorted(leads.items())), flags


class _Estimate:
    """The most that the hexes from a stage on could earn, allowing loops and ignoring stations."""

    def __init__(self, stages: Sequence[Stage], diesels: int) -> None:
        self._stages = stages
        self._options = [stage.together(diesels) for stage in stages]
        self._known: list[dict[int, int]] = [{} for _ in stages]

    def __call__(self, number: int, frontier: int, ends: int) -> int:
        """Negative if the track on the frontier cannot be finished with that many ends."""
        if number == len(self._stages):
            return 0
        known, key = self._known[number], frontier << 3 | ends
        best = known.get(key)
        if best is None:
            best = -(10**6)
            entering = frontier & self._stages[number].behind
            for leaving, needed, revenue in self._options[number].get(entering, ()):
                if needed <= ends:
                    revenue += self(number + 1, frontier ^ entering | leaving, ends - needed)
                    if revenue > best:
                        best = revenue
            known[key] = best
        return best


def sweep(network: Network, diesels: int, riders: Sequence[Listed]) -> tuple[int, list[int]]:
    """The highest revenue, and the sides crossed by each diesel and then by the shorter train."""
    stages = plan_stages(network)
    estimate = _Estimate(stages, diesels)
    rider = RouteSet(riders)
    moves: list[dict[Loose, list[_Move]]] = [{} for _ in stages]

    def moves_of(number: int, state: Loose) -> list[_Move]:
        if state not in moves[number]:
            stage = stages[number]
            entering = sum(side for side, _ in state[0]) & stage.behind
            moves[number][state] = [
                (after, use.sides ^ entering, use.ends, use.revenue)
                for use in stage.uses.get(entering, ())
                if (after := _after(state, use, stage.stations_ahead))
            ]
        return moves[number][state]

    def jointly(number: int, trains: _Diesels) -> Iterator[tuple[_Diesels, int, int, int]]:
        if not trains:
            yield (), 0, 0, 0
            return
        state, crossed = trains[0]
        own = moves_of(number, state)
        for others, taken, other_ends, earned in jointly(number, trains[1:]):
            for after, leaving, ends, revenue in own:
                if not leaving & taken:
                    moved = ((after, crossed | leaving), *others)
                    yield moved, leaving | taken, ends + other_ends, revenue + earned

    # Hope first, then depth, so that ties run on to the end.
    start: _Diesels = ((_UNSTARTED, 0),) * diesels
    heap = [(0, 0, 0, start, 0, 2 * diesels, rider.all)]
    settled = set()
    while True:
        _, depth, earned, trains, frontier, ends_left, free = heappop(heap)
        number = -depth
        if number == len(stages):
            revenue, sides, _ = rider.richest(free)
            return earned + revenue, [*(crossed for _, crossed in trains), sides]
        key = (number, ends_left, free, *sorted(state for state, _ in trains))
        if key in settled:
            continue
        settled.add(key)
        frontier &= ~stages[number].behind
        for moved, leaving, ends, revenue in jointly(number, trains):
            left = ends_left - ends
            if left >= 0 and (rest := estimate(number + 1, frontier | leaving, left)) >= 0:
                still = rider.avoiding(free, leaving)
                hope = earned + revenue + rest + rider.richest(still)[0]
                entry = (-hope, depth - 1, earned + revenue, moved, frontier | leaving, left, still)
                heappush(heap, entry)
