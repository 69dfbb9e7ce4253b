"""The order in which `sweep` takes the hexes, and the ways a diesel can use each."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations, pairwise
from typing import NamedTuple

from spieltisch.chesapeake.board.grid import BIT, WHERE
from spieltisch.chesapeake.routing.legs import MARK
from spieltisch.chesapeake.routing.network import Network

END = 0
"""In place of a side's bit: the route ends at a stop here."""
STATION = 1


class Use(NamedTuple):
    """What one diesel does in one hex."""

    pieces: tuple[tuple[int, int], ...]
    sides: int
    ends: int
    revenue: int
    flags: int
    """`STATION`, and the bit of an area."""

    def beside(self, other: "Use") -> "Use":
        return Use(
            self.pieces + other.pieces,
            self.sides | other.sides,
            self.ends + other.ends,
            self.revenue + other.revenue,
            self.flags | other.flags,
        )


class Stage(NamedTuple):
    behind: int
    """The hex's sides that it shares with earlier hexes."""
    uses: dict[int, list[Use]]
    """By the sides they use of those."""
    stations_ahead: bool

    def together(self, diesels: int) -> dict[int, list[tuple[int, int, int]]]:
        """By sides entering: the sides leaving, ends and most revenue of that many diesels."""
        uses = [use for group in self.uses.values() for use in group]
        best = {(0, 0): 0}
        for _ in range(diesels):
            for (sides, ends), revenue in list(best.items()):
                for use in uses:
                    if not use.sides & sides:
                        key = (sides | use.sides, ends + use.ends)
                        best[key] = max(best.get(key, 0), revenue + use.revenue)
        options = defaultdict(list)
        for (sides, ends), revenue in best.items():
            options[sides & self.behind].append((sides & ~self.behind, ends, revenue))
        return options


def plan_stages(network: Network) -> list[Stage]:
    uses = _uses(network)
    sides = {hex_id: _union(found) for hex_id, found in uses.items()}
    homes = {WHERE[station][0] for station in network.stations} & sides.keys()
    stages, frontier = [], 0
    # Trying every hex as the first would cost more than it saves.
    orders = [_order(sides, first) for first in sorted(sides)[::6]]
    for hex_id in min(orders, default=(0, []))[1]:
        behind = frontier & sides[hex_id]
        grouped = defaultdict(list)
        for use in uses[hex_id]:
            grouped[use.sides & behind].append(use)
        homes.discard(hex_id)
        stages.append(Stage(behind, grouped, bool(homes)))
        frontier ^= sides[hex_id]
    return stages


def _union(uses: list[Use]) -> int:
    sides = 0
    for use in uses:
        sides |= use.sides
    return sides


def _order(sides: Mapping[str, int], first: str) -> tuple[int, list[str]]:
    """Always take the hex that leaves the narrowest frontier; also return what that will cost."""
    left = dict(sides)
    order, frontier, cost = [first], left.pop(first), 0
    while left:
        touching = [hex_id for hex_id, own in left.items() if own & frontier] or left
        hex_id = min(touching, key=lambda other: (frontier ^ left[other]).bit_count())
        frontier ^= left.pop(hex_id)
        cost += 3 ** frontier.bit_count()
        order.append(hex_id)
    return cost, order


def _uses(network: Network) -> dict[str, list[Use]]:
    """By hex. Only track that lies on some leg counts."""
    paths: dict[str, set[tuple[int, int]]] = defaultdict(set)
    spokes: dict[int, set[int]] = defaultdict(set)
    for stop, legs in network.legs.items():
        for leg in legs:
            spokes[stop].add(BIT[leg.exits[0]])
            spokes[leg.target].add(BIT[leg.exits[-1]])
            for entry, way in pairwise(leg.exits):
                paths[WHERE[way][0]].add((min(BIT[entry], BIT[way]), max(BIT[entry], BIT[way])))

    uses: dict[str, list[Use]] = defaultdict(lambda: [Use((), 0, 0, 0, 0)])

    def allow_one_of(hex_id: str, ways: list[Use]) -> None:
        before = uses[hex_id]
        before += [use.beside(way) for use in before for way in ways if not use.sides & way.sides]

    for hex_id, found in paths.items():
        for path in sorted(found):
            allow_one_of(hex_id, [Use((path,), sum(path), 0, 0, 0)])
    for stop, sides in spokes.items():
        flags = MARK[stop] ^ BIT[stop] | (STATION if stop in network.stations else 0)
        pieces = [(side, END) for side in sorted(sides)]
        if stop in network.legs:
            pieces += combinations(sorted(sides), 2)
        value = network.value[stop]
        ways = [Use((piece,), sum(piece), piece.count(END), value, flags) for piece in pieces]
        allow_one_of(WHERE[stop][0], ways)
    return uses
