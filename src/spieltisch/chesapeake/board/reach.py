"""Where lines can go (C46).

A plain flood fill would let a line turn round in a loop and come back over a side it has used.
Lines are the alternating paths of the graph in `grid`, so Edmonds' blossom search finds exactly
the nodes they arrive at, without listing the lines.
"""

from collections.abc import Iterable

from spieltisch.chesapeake.board.grid import BIT, WHERE, Links

_START = len(WHERE)
_UNSEEN, _MET = -1, -2


def arrivals(links: Links, stations: Iterable[int], barred: Iterable[int]) -> dict[int, int]:
    """The nodes that a line from one of these stops can step to from their twin.

    Each comes with the bits of sides and stops that are enough for a line to get there.
    For an edge, that means entering its hex there. No line uses a barred node or its twin.
    """
    # Nodes on one loop, which can be run in both directions, are merged into its base.
    base = [_UNSEEN] * (_START + 1)
    for node in barred:
        base[node] = base[node ^ 1] = _MET
    base[_START] = _START
    before, depth = [0] * len(base), [0] * len(base)
    used = {_START: 0}
    exits = [edge for stop in stations for edge in links[stop]]
    queue = [_START]
    for here in queue:
        for there in links[here] if here != _START else exits:
            one = base[there]
            if one == _UNSEEN:
                twin = there ^ 1
                base[there], base[twin] = _MET, twin
                before[twin], depth[twin] = here, len(queue)
                used[twin] = used[here] | BIT[there]
                queue.append(twin)
            elif one != _MET and one != (other := base[here]):
                while True:
                    while base[one] != one:
                        one = base[one]
                    while base[other] != other:
                        other = base[other]
                    if one == other:
                        break
                    if depth[one] < depth[other]:
                        one, other = other, one
                    queue.append(one ^ 1)
                    used[one ^ 1] = used[here] | used[there]
                    base[one] = base[one ^ 1] = base[before[one]]
    del used[_START]
    return used
