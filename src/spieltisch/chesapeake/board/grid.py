"""The hex grid, and the numbers that make its track a graph.

Every hex side has two nodes, one in each hex, and so has every stop. The twin of node `n` is
`n ^ 1`. A line alternates between following a segment and stepping to the twin, which crosses a
side or passes through a stop. Twins share one bit, so "used twice" is one `&`.
"""

from typing import Final

from spieltisch.chesapeake.components import HEXES, Place

# Columns and rows to the neighbour at each edge, clockwise from the south.
_STEPS = ((0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1))


def _beyond(hex_id: str, edge: int) -> str | None:
    columns, rows = _STEPS[edge]
    other = f"{chr(ord(hex_id[0]) + columns)}{int(hex_id[1:]) + rows}"
    return other if other in HEXES else None


NEIGHBOURS: Final = {here: tuple(_beyond(here, edge) for edge in range(6)) for here in HEXES}
"""By hex and edge; None off the map."""


def facing(edge: int) -> int:
    return (edge + 3) % 6


_sides = [
    end
    for here, around in NEIGHBOURS.items()
    for edge, there in enumerate(around[:3])
    if there
    for end in ((here, edge), (there, facing(edge)))
]
_stops = [(printed.id, stop) for printed in HEXES.values() for stop in range(len(printed.stops))]

FIRST_STOP: Final = len(_sides)
"""The nodes below this are on hex sides."""
WHERE: Final[tuple[tuple[str, int], ...]] = (*_sides, *(stop for stop in _stops for _ in range(2)))
"""By node: its hex, and its edge or stop number."""
EDGE_NODE: Final = {end: node for node, end in enumerate(_sides)}
STOP_NODE: Final[dict[Place, int]] = {
    stop: FIRST_STOP + 2 * number for number, stop in enumerate(_stops)
}
"""The even one of a stop's two nodes."""
BIT: Final = tuple(1 << (node >> 1) for node in range(len(WHERE)))

Links = list[tuple[int, ...]]
"""By node, the nodes that one segment joins it to."""
