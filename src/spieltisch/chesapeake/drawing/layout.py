"""Where a hex's stops and track go. Points are relative to its centre."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

from spieltisch.chesapeake.board import Face
from spieltisch.chesapeake.drawing.geometry import Curve, across, line, room, towards

SLOT = 14.5
"""The radius of a city's slot."""
TOWN = 6.5
RAIL = 5.0
"""Half the width of track, with its bed."""
SPIKE = 29
"""How near the centre the track into an off-board comes."""

_SLOTS: dict[int, tuple[complex, ...]] = {
    1: (0,),
    2: (-SLOT, SLOT),
    3: (-16.7j, -SLOT + 8.4j, SLOT + 8.4j),
    4: tuple(complex(x, y) for y in (-SLOT, SLOT) for x in (-SLOT, SLOT)),
}
_ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73)

Disc = tuple[complex, float]
"""A centre and a radius."""


@dataclass(frozen=True)
class Layout:
    stops: tuple[complex, ...]
    slots: tuple[tuple[complex, ...], ...]
    """By stop."""
    spurs: Mapping[tuple[int, int], Curve]
    """By edge and stop, the track from that edge to that stop."""
    curves: tuple[Curve, ...]
    bridge: Curve | None
    """Where one of two separate lines passes over the other."""
    taken: tuple[Disc, ...]


@cache
def layout(face: Face) -> Layout:
    lines = [across(*path) for path in sorted(face.paths)]
    spurs: dict[tuple[int, int], Curve] = {}
    if face.stops and _stops_lie_on_lines(face):
        lines = [across(*sorted(edges)) for edges in face.stop_edges]
        parts = max(product(_ALONG, repeat=len(lines)), key=lambda p: _ease(face, lines, p))
        stops = tuple(curve.until(part).end for curve, part in zip(lines, parts, strict=True))
        for number, (curve, part) in enumerate(zip(lines, parts, strict=True)):
            entry, exit_ = sorted(face.stop_edges[number])
            spurs[entry, number] = curve.until(part)
            spurs[exit_, number] = curve.backwards().until(1 - part)
        curves = lines
    else:
        stops = _free_stops(face)
        for number, edges in enumerate(face.stop_edges):
            is_spike = face.stops[number].kind == "offboard"
            for edge in sorted(edges):
                end = towards(edge, SPIKE) if is_spike else stops[number]
                spurs[edge, number] = line(towards(edge), end)
        curves = [*lines, *spurs.values()]
    taken = [(point, RAIL) for curve in curves for point in curve.samples()]
    slots = tuple(_slots(face, number, at) for number, at in enumerate(stops))
    for printed, at, spots in zip(face.stops, stops, slots, strict=True):
        between = [(one + other) / 2 for one, other in combinations(spots, 2)]
        taken += [(spot, SLOT + 1.5) for spot in (*spots, *between)]
        if printed.kind == "town":
            taken.append((at, TOWN + 1))
    return Layout(stops, slots, spurs, tuple(curves), _bridge(lines), tuple(taken))


def _slots(face: Face, stop: int, at: complex) -> tuple[complex, ...]:
    """Three slots turn a flat side to the edge without track, where the name goes."""
    count = face.stops[stop].slots
    way = -1 if count == 3 and not face.edges >= {1, 3, 5} else 1
    return tuple(at + way * offset for offset in _SLOTS.get(count, ()))


def _stops_lie_on_lines(face: Face) -> bool:
    """Towns and the cities of an OO tile sit on a curve; a single city is a junction."""
    on_curves = len(face.stops) == 2 or face.stops[0].kind == "town"
    return on_curves and all(len(edges) == 2 for edges in face.stop_edges)


def _free_stops(face: Face) -> tuple[complex, ...]:
    if len(face.stops) < 2:
        return (10j if face.color == "red" else 0,) * len(face.stops)
    if face.edges:
        return tuple(towards(min(edges), 21.5) for edges in face.stop_edges)
    return (-15, 15)


def _ease(face: Face, lines: Sequence[Curve], parts: Sequence[float]) -> float:
    """How well stops at these parts of their lines keep clear of everything else."""
    radius = SLOT if face.stops[0].slots else TOWN
    points = [curve.until(part).end for curve, part in zip(lines, parts, strict=True)]
    gaps = [4, *(room(point) - radius + 2 for point in points)]
    if len(points) == 2:
        gaps.append(abs(points[0] - points[1]) - 2 * radius)
        for point, other in zip(points, reversed(lines), strict=True):
            gaps.append(clearance([point], [(p, RAIL) for p in other.samples()]) - radius)
    return min(gaps) - sum(abs(part - 0.5) for part in parts)


def _bridge(lines: Sequence[Curve]) -> Curve | None:
    if len(lines) != 2:
        return None
    under, over = lines
    if min(abs(a - b) for a in (under.start, under.end) for b in (over.start, over.end)) < 1:
        return None
    steps = [step / 40 for step in range(8, 33)]
    below = [(under.until(part).end, 0.0) for part in steps]
    gap, part = min((clearance([over.until(part).end], below), part) for part in steps)
    return over.around(part, 0.16) if gap < RAIL else None


def clearance(points: Iterable[complex], taken: Sequence[Disc]) -> float:
    return min((abs(point - at) - size for point in points for at, size in taken), default=99)
