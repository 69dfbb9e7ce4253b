"""The map with its tiles and stations."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping
from functools import cache
from typing import Any

from spieltisch.chesapeake.board.faces import Face, face, successors, upgrades
from spieltisch.chesapeake.board.grid import BIT, EDGE_NODE, FIRST_STOP, STOP_NODE, WHERE, Links
from spieltisch.chesapeake.board.reach import arrivals
from spieltisch.chesapeake.components import CHARTERS, HEXES, TILES, Place, Stop

_PRINTED = {hex_id: face(hex_id, None, 0) for hex_id in HEXES}


def _linked(links: Links, faces: Iterable[Face]) -> Links:
    links = links.copy()
    for shown in faces:
        for node, joined in shown.links.items():
            links[node] = joined
    return links


_PRINTED_LINKS = _linked([()] * len(WHERE), _PRINTED.values())
_OFFBOARDS = frozenset(
    node
    for (hex_id, stop), node in STOP_NODE.items()
    if HEXES[hex_id].stops[stop].kind == "offboard"
)


class Reach:
    """What a corporation's lines get to (C46)."""

    __slots__ = ("nodes",)

    def __init__(self, nodes: dict[int, int]) -> None:
        self.nodes = nodes
        """As `arrivals` gives them, and its stations."""

    @property
    def hexes(self) -> list[str]:
        """Those that a line enters or points into, and those with its stations, in map order."""
        return [_IN_MAP_ORDER[n] for n in sorted({_HEX_NUMBER[node] for node in self.nodes})]

    @property
    def open_stops(self) -> list[Place]:
        """The towns and unblocked cities, in map order."""
        return [WHERE[node] for node in sorted({n & ~1 for n in self.nodes if n >= FIRST_STOP})]


_IN_MAP_ORDER = tuple(HEXES)
_HEX_NUMBER = [_IN_MAP_ORDER.index(hex_id) for hex_id, _ in WHERE]


class Board:
    """An immutable value: `lay` and `place` return a new board, and check nothing.

    What is worked out from a board is kept in its `memo`, which is no part of its value. What
    depends only on the track of a few hexes is kept in `lasting`, with those hexes, and is handed
    on to later boards until one of them changes.
    """

    __slots__ = (
        "faces",
        "holders",
        "in_use",
        "lasting",
        "links",
        "memo",
        "stations",
        "termini",
        "tiles",
        "used_up",
    )

    def __init__(
        self,
        tiles: Mapping[str, tuple[str, int]] | None = None,
        stations: Mapping[str, tuple[Place, ...]] | None = None,
    ) -> None:
        self.tiles: Mapping[str, tuple[str, int]] = dict(tiles or {})
        """The tile and its rotation, by hex."""
        laid = {hex_id: face(hex_id, *tile) for hex_id, tile in self.tiles.items()}
        self.faces: Mapping[str, Face] = _PRINTED | laid
        self.links = _linked(_PRINTED_LINKS, laid.values())
        self.in_use: Mapping[str, int] = dict(Counter(tile for tile, _ in self.tiles.values()))
        self.used_up = frozenset(tile for tile in self.in_use if self.supply(tile) == 0)
        self.memo: dict[Hashable, Any] = {}
        self.lasting: dict[Hashable, tuple[Any, Collection[str]]] = {}
        self._station(dict(stations or {}))

    def _station(self, stations: Mapping[str, tuple[Place, ...]]) -> None:
        self.stations = stations
        """By corporation, oldest first."""
        self.holders: dict[Place, tuple[str, ...]] = {}
        for corporation, places in stations.items():
            for place in places:
                self.holders[place] = (*self.holders.get(place, ()), corporation)
        self.termini = _OFFBOARDS.union(
            STOP_NODE[place]
            for place, holders in self.holders.items()
            if len(holders) >= self.stop(place).slots
        )
        """The nodes of off-boards and full cities."""

    def _successor(self) -> "Board":
        board = Board.__new__(Board)
        board.tiles, board.faces, board.links = self.tiles, self.faces, self.links
        board.stations, board.holders, board.termini = self.stations, self.holders, self.termini
        board.in_use, board.lasting, board.memo = self.in_use, self.lasting, {}
        board.used_up = self.used_up
        return board

    def lay(self, new: Face) -> "Board":
        """With that tile laid, and the hex's stations moved onto it (C54)."""
        assert new.tile is not None
        old = self.faces[new.hex]
        board = self._successor()
        board.tiles = {**self.tiles, new.hex: (new.tile, new.rotation)}
        board.faces = {**self.faces, new.hex: new}
        board.links = _linked(self.links, (new,))
        known = self.lasting.copy().items()  # another thread may be adding to it
        board.lasting = {key: kept for key, kept in known if new.hex not in kept[1]}
        board.in_use = in_use = {**self.in_use, new.tile: self.in_use.get(new.tile, 0) + 1}
        if old.tile:
            in_use[old.tile] -= 1
        changed = (*self.used_up, new.tile, old.tile or new.tile)
        board.used_up = frozenset([tile for tile in changed if board.supply(tile) == 0])
        if old.stops and any((new.hex, stop) in self.holders for stop in range(len(old.stops))):
            moved = {(new.hex, stop): (new.hex, to) for stop, to in _moves(old, new)}
            board._station(
                {
                    corporation: tuple([moved.get(place, place) for place in places])
                    for corporation, places in self.stations.items()
                }
            )
        return board

    def place(self, corporation: str, place: Place) -> "Board":
        board = self._successor()
        board._station({**self.stations, corporation: (*self.stations_of(corporation), place)})
        return board

    def stop(self, place: Place) -> Stop:
        return self.faces[place[0]].stops[place[1]]

    def stations_of(self, corporation: str) -> tuple[Place, ...]:
        return self.stations.get(corporation, ())

    def supply(self, tile: str) -> int | None:
        """How many are left; None if there is no limit (C48)."""
        count = TILES[tile].count
        return count and count - self.in_use.get(tile, 0)

    def lay_cost(self, hex_id: str) -> int:
        """C53."""
        terrain = HEXES[hex_id].terrain
        return terrain.cost if terrain and hex_id not in self.tiles else 0

    def home(self, corporation: str) -> Place:
        """Its home city, by the number that it has now (C44)."""
        hex_id, stop = CHARTERS[corporation].home
        return hex_id, dict(_moves(_PRINTED[hex_id], self.faces[hex_id]))[stop]

    def reserved(self, place: Place) -> tuple[str, ...]:
        """The corporations for which a slot of this city is kept (C62)."""
        owner = _HOME_OF.get(place[0])
        waits = owner and not self.stations.get(owner) and self.home(owner) == place
        return (owner,) if owner and waits else ()

    def free_slots(self, place: Place) -> int:
        """Those neither taken nor reserved."""
        taken = len(self.holders.get(place, ())) + len(self.reserved(place))
        return self.stop(place).slots - taken

    def dead_ends(self, corporation: str) -> frozenset[int]:
        """The nodes of the stops that its lines cannot pass: off-boards, blocked cities (C45)."""
        return self.termini.difference(self.station_nodes(corporation))

    def station_nodes(self, corporation: str) -> list[int]:
        return [STOP_NODE[place] for place in self.stations_of(corporation)]

    def reach(self, corporation: str) -> Reach:
        reach: Reach | None = self.memo.get(corporation)
        if reach is None:
            stations = self.station_nodes(corporation)
            # A line gains nothing by passing a station of its own: it could have started there.
            nodes = arrivals(self.links, stations, [*self.termini, *stations])
            nodes.update(dict.fromkeys(stations, 0))
            reach = self.memo[corporation] = Reach(nodes)
        return reach

    def station_sites(self, corporation: str) -> list[Place]:
        """The cities where C61 and C62 let it place a station, money and markers aside."""
        own = {hex_id for hex_id, _ in self.stations_of(corporation)}
        return [
            place
            for place in self.reach(corporation).open_stops
            if place[0] not in own and self.free_slots(place) > 0
        ]

    def connects(self, corporation: str, new: Face) -> bool:
        """Whether it reaches enough of this tile, which must fit, to lay it (C52)."""
        return bool(self._connected(corporation, [(new, _ways_in(self.faces[new.hex], new))]))

    def _connected(self, corporation: str, tiles: Iterable[tuple[Face, "_Ways"]]) -> list[Face]:
        nodes, found = self.reach(corporation).nodes, []
        for new, ways in tiles:
            doubtful: _Ways = ()
            for entry, spared, bit in ways:
                if entry in nodes:
                    if not nodes[entry] & bit or spared ^ 1 not in nodes:
                        found.append(new)
                        break
                    doubtful += ((entry, spared, bit),)
            else:
                if doubtful and any(self._enters_sparing(corporation, *w[:2]) for w in doubtful):
                    found.append(new)
        return found

    def _enters_sparing(self, corporation: str, entry: int, spared: int) -> bool:
        """Whether a line can get to `entry` without having left the hex by `spared` before."""
        key = corporation, spared
        if key not in self.memo:
            stations = self.station_nodes(corporation)
            self.memo[key] = arrivals(self.links, stations, [*self.termini, *stations, spared])
        return entry in self.memo[key]

    def lays(self, corporation: str, colors: Collection[str]) -> list[Face]:
        """Its lays under C47 to C52, one rotation of each look, money and privates aside."""
        faces, tiles = self.faces, list[tuple[Face, _Ways]]()
        for hex_id in self.reach(corporation).hexes:
            color, fitting = _upgrades(faces[hex_id])
            if color in colors:
                tiles += fitting
        return [new for new in self._connected(corporation, tiles) if new.tile not in self.used_up]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self.tiles == other.tiles and self.stations == other.stations

    def __hash__(self) -> int:
        if hash not in self.memo:
            self.memo[hash] = hash((frozenset(self.tiles.items()), *sorted(self.stations.items())))
        return int(self.memo[hash])

    def __reduce__(self) -> tuple[object, ...]:
        return Board, (self.tiles, self.stations)

    def __repr__(self) -> str:
        return f"Board({self.tiles!r}, {self.stations!r})"


_HOME_OF = {charter.home[0]: charter.id for charter in CHARTERS.values()}


def _moves(old: Face, new: Face) -> Iterable[tuple[int, int]]:
    return enumerate(successors(old, new) or ())


_Ways = tuple[tuple[int, int, int], ...]
"""Each a node to get to, and the node and bit of a side that the line must not have used."""


@cache
def _ways_in(old: Face, new: Face) -> _Ways:
    """Any of them lets a corporation lay the tile (C52)."""
    if new.stops:
        return tuple([(node, 0, 0) for node in new.links])
    ends = [[EDGE_NODE[new.hex, edge] for edge in path] for path in sorted(new.paths - old.paths)]
    return tuple([(one, other, BIT[other]) for a, b in ends for one, other in ((a, b), (b, a))])


@cache
def _upgrades(old: Face) -> tuple[str | None, list[tuple[Face, _Ways]]]:
    """Their colour, and each with its ways in."""
    fitting = upgrades(old)
    return fitting[0].color if fitting else None, [(new, _ways_in(old, new)) for new in fitting]
