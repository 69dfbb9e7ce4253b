"""What a hex shows, and which tiles may cover it (C49 to C51)."""

from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property

from spieltisch.chesapeake.board.grid import EDGE_NODE, STOP_NODE
from spieltisch.chesapeake.components import HEXES, TILES, Stop


@dataclass(frozen=True, eq=False)
class Face:
    """A hex as printed (`tile` is None) or with a tile on it. Edges are those of the hex."""

    hex: str
    tile: str | None
    rotation: int
    color: str
    label: str | None
    stops: tuple[Stop, ...]
    stop_edges: tuple[frozenset[int], ...]
    """By stop, the edges that its track leads to."""
    paths: frozenset[tuple[int, int]]
    """The segments from edge to edge, the lower edge first."""
    upgrades_to: tuple[str, ...]

    @cached_property
    def edges(self) -> frozenset[int]:
        return frozenset().union(*self.stop_edges, *self.paths)

    @cached_property
    def links(self) -> dict[int, tuple[int, ...]]:
        """Its track as a graph, for every node of the hex that a tile could change."""
        links = {EDGE_NODE[self.hex, edge]: list[int]() for edge in self.edges}
        for path in sorted(self.paths):
            one, other = (EDGE_NODE[self.hex, edge] for edge in path)
            links[one].append(other)
            links[other].append(one)
        for number in range(len(HEXES[self.hex].stops)):
            stop = STOP_NODE[self.hex, number]
            edges = sorted(self.stop_edges[number]) if number < len(self.stops) else []
            links[stop] = links[stop + 1] = [EDGE_NODE[self.hex, edge] for edge in edges]
            for node in links[stop]:
                links[node] += [stop, stop + 1]
        return {node: tuple(joined) for node, joined in links.items()}

    def __reduce__(self) -> tuple[object, ...]:
        return face, (self.hex, self.tile, self.rotation)


@cache
def face(hex_id: str, tile: str | None, rotation: int, /) -> Face:
    """Always the same object for the same arguments, so faces compare by identity."""
    source = HEXES[hex_id] if tile is None else TILES[tile]
    stop_edges = [set[int]() for _ in source.stops]
    paths = set()
    for start, end in source.track:
        edge = (int(start[1]) + rotation) % 6
        if end[0] == "s":
            stop_edges[int(end[1])].add(edge)
        else:
            other = (int(end[1]) + rotation) % 6
            paths.add((min(edge, other), max(edge, other)))
    return Face(
        hex_id,
        tile,
        rotation,
        source.color,
        source.label,
        source.stops,
        tuple(map(frozenset, stop_edges)),
        frozenset(paths),
        source.upgrades_to,
    )


class Misfit(Enum):
    """Why a tile cannot cover a hex. The value is the rule."""

    WRONG_COLOR = "C47"
    WRONG_KIND = "C49"
    CLOSED_EDGE = "C50"
    TRACK_LOST = "C51"


_NEXT_COLOR = {"white": "yellow", "yellow": "green", "green": "brown", "brown": "gray"}


@cache
def misfit(old: Face, new: Face) -> Misfit | None:
    if _NEXT_COLOR.get(old.color) != new.color:
        return Misfit.WRONG_COLOR
    if new.label != old.label or _kinds(new) != _kinds(old):
        merges_cities = new.label == old.label and new.tile in old.upgrades_to
        if not merges_cities:
            return Misfit.WRONG_KIND
    if not new.edges.issubset(HEXES[old.hex].open_edges):
        return Misfit.CLOSED_EDGE
    if not old.paths <= new.paths or successors(old, new) is None:
        return Misfit.TRACK_LOST
    return None


def _kinds(shown: Face) -> list[str]:
    return [stop.kind for stop in shown.stops]


@cache
def successors(old: Face, new: Face) -> tuple[int, ...] | None:
    """By old stop, the new stop that has its edges (C54); None if its track is not kept."""
    if not old.edges:
        return tuple(range(len(old.stops)))
    found = tuple(
        number
        for edges in old.stop_edges
        for number, new_edges in enumerate(new.stop_edges)
        if edges <= new_edges
    )
    kept = len(found) == len(old.stops) and len(set(found)) == len(new.stops)
    return found if kept else None


@cache
def upgrades(old: Face) -> tuple[Face, ...]:
    """Every tile that fits over this, in one rotation for each way it can look."""
    kept, allowed = old.edges, frozenset(HEXES[old.hex].open_edges)
    likely = [
        face(old.hex, tile, rotation)
        for tile in old.upgrades_to
        for rotation, edges in _looks(tile)
        if kept <= edges <= allowed
    ]
    return tuple([new for new in likely if not misfit(old, new)])


@cache
def _looks(tile: str) -> list[tuple[int, frozenset[int]]]:
    """The first rotation for each way that the tile can look, with its edges."""
    looks: dict[object, tuple[int, frozenset[int]]] = {}
    for rotation in range(6):
        new = face(next(iter(HEXES)), tile, rotation)
        looks.setdefault((new.paths, frozenset(new.stop_edges)), (rotation, new.edges))
    return list(looks.values())
