"""Where lines can go (C46).

A plain flood fill would let a line turn round in a loop and come back over a side it has used.
Lines are the alternating paths of the graph in `grid`, so Edmonds' blossom search finds exactly
the nodes they arrive at, without listing the lines.
"""

from collections.abc import Iterable
from itertools import count

from spieltisch.chesapeake.board.grid import Links

_START = -1


def arrivals(links: Links, stations: Iterable[int], barred: Iterable[int]) -> dict[int, int]:
    """The nodes that a line from one of these stops can step to from their twin.

    Each comes with its place in the order of the search, which used nothing that it found later.
    For an edge, that means entering its hex there. No line uses a barred node or its twin.
    """
    # Nodes on one loop, which can be run in both directions, are merged into its base.
    base = {_START: _START}
    before: dict[int, int] = {}
    depth = {_START: 0}
    met = {node ^ twin for node in barred for twin in (0, 1)}
    exits = tuple(edge for stop in stations for edge in links[stop])
    queue = [_START]

    def base_of(node: int) -> int:
        while base[node] != node:
            node = base[node]
        return node

    for here in queue:
        for there in links[here] if here != _START else exits:
            if there in base:
                one, other = base_of(here), base_of(there)
                while one != other:
                    if depth[one] < depth[other]:
                        one, other = other, one
                    queue.append(one ^ 1)
                    above = base[one] = base[one ^ 1] = base_of(before[one])
                    one = above
            elif there not in met:
                met.add(there)
                twin = there ^ 1
                base[twin] = twin
                before[twin] = here
                depth[twin] = len(queue)
                queue.append(twin)
    return dict(zip(queue[1:], count()))
