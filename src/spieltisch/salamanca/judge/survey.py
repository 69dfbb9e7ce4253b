"""The board as the judge reads it: each colour's estates, and its sites for a building.

A move seldom changes more than one colour, so a search finds the other two in the cache.
"""

from functools import lru_cache
from itertools import combinations, compress
from typing import NamedTuple

import msgspec

from spieltisch.salamanca.board import EVERY_CELL, NEIGHBOURS, Board, Cells, around, each
from spieltisch.salamanca.components import BUILDINGS, CELLS, PLAGUE_TILES, TILES, PlagueKind
from spieltisch.salamanca.estates import connected, tile_total, worth
from spieltisch.salamanca.state import State

COLOUR = {name: int(tile.colour) for name, tile in TILES.items()}
BUILDING_VALUE = {COLOUR[name]: TILES[name].value for name in BUILDINGS}
_SINGLES = [1 << cell for cell in range(len(CELLS))]
_POISONABLE = PLAGUE_TILES[PlagueKind.POISON]
_CACHED = 2048

cells_of = lru_cache(_CACHED)(each)


class EstateFigures(NamedTuple):
    """Small numbers. The value leads, so that as bytes they sort by it."""

    value: int
    present: int
    colour: int
    conde: int
    """The seat of the conde on it, counted from 1."""
    building: int
    land: int
    healthy: int
    """Its land value if there were no plagues."""
    fertile: int
    contested: int
    """The fertile value that a rival's sale would take away."""
    contacts: int
    """The counted tiles that touch the building."""
    rivals: int
    """Other players' estates on the same land."""
    twins: int
    """The owner's other estates on the same land."""
    room: int
    """The free cells where a landscape would add to it."""
    own_room: int
    """Those of them where it would add to no rival's."""
    access: int
    """The free cells where another building would share its land."""
    sides: int
    bridge: int
    """The most land that one tile could join on."""
    # What each plague takes now, and the most that it could take if it were placed here.
    lost_to_poison: int
    lost_to_rat: int
    lost_to_locust: int
    lost_to_ruin: int
    open_to_poison: int
    open_to_rat: int
    open_to_locust: int
    open_to_ruin: int


class DistrictFigures(NamedTuple):
    site: int
    """The land that a building would have on the best free cell."""
    next_site: int
    """The same, once that cell is taken."""
    good_sites: int
    """The free cells that are nearly as good."""
    healthy_site: int
    """The best site if there were no plagues."""
    land: int
    patches: int
    estates: int


class Holding(msgspec.Struct, frozen=True, gc=False):
    """An estate."""

    seat: int
    cell: int
    cells: Cells
    reach: Cells
    """Where a landscape would add to it."""
    bridges: list[tuple[int, Cells]]
    """The value of each stretch of land that one tile would join on, and where. Best first."""
    figures: EstateFigures
    packed: bytes


class District(msgspec.Struct, frozen=True, gc=False):
    """All of one colour."""

    holdings: list[Holding]
    patches: list[tuple[int, Cells]]
    """The value and the border of each stretch of connected land."""
    sites: list[tuple[int, Cells]]
    """The land value that a building would have on these cells, best first."""
    figures: DistrictFigures
    packed: bytes


def empty_cells(board: Board) -> Cells:
    return EVERY_CELL - sum(compress(_SINGLES, board.tiles))


def holdings(state: State) -> list[Holding]:
    return [estate for district in survey(state) for estate in district.holdings]


def survey(state: State) -> list[District]:
    return _survey(state.board, state.squires, state.condes)


@lru_cache(_CACHED)
def _survey(
    board: Board, owners: tuple[Cells, ...], condes: tuple[int | None, ...]
) -> list[District]:
    tiles, empty = board.tiles, empty_cells(board)
    owned: list[tuple[tuple[int, int, bool, int], ...]] = [(), (), ()]
    beside = [0, 0, 0]
    for seat, squires in enumerate(owners):
        for cell in cells_of(squires):
            colour = COLOUR[tiles[cell]]
            conde = condes.index(cell) + 1 if cell in condes else 0
            owned[colour] += ((seat, cell, board.ruin == _SINGLES[cell], conde),)
            beside[colour] |= NEIGHBOURS[cell]
    yellow, blue, red = board.land
    poisonable = red + sum([_SINGLES[c] for c in cells_of(blue) if tiles[c] in _POISONABLE])
    districts = []
    for colour, cells in enumerate((yellow, blue, red)):
        land = _land(
            cells,
            cells & poisonable,
            cells & board.fertile,
            cells & board.threes,
            cells & board.poison,
            cells & board.rat,
            cells & board.locust,
        )
        free = empty & (land.border | beside[colour])
        districts.append(_district(colour, land, owned[colour], free))
    return districts


class _Plot(msgspec.Struct, frozen=True, gc=False):
    """The land of a building on some cell."""

    cells: Cells
    border: Cells
    reach: Cells
    value: int
    healthy: int
    bridges: list[tuple[int, Cells]]
    losses: tuple[int, int, int]
    risks: tuple[int, int, int]


class _Land:
    """One colour's landscapes."""

    def __init__(
        self,
        cells: Cells,
        poisonable: Cells,
        fertile: Cells,
        threes: Cells,
        poison: Cells,
        rat: Cells,
        locust: Cells,
    ) -> None:
        self.cells, self.poisonable, self.border = cells, poisonable, around(cells)
        self.board = board = Board(
            fertile=fertile, threes=threes, poison=poison, rat=rat, locust=locust
        )
        self.open = _patches(cells & ~(poison | locust))
        alone = [(worth(board, patch), border) for patch, border in self.open]
        between = [
            (worth(board, patch | other), border & other_border)
            for (patch, border), (other, other_border) in combinations(self.open, 2)
            if border & other_border
        ]
        self.patches = sorted(alone, reverse=True)
        self.sites = sorted(alone + between, reverse=True)
        self.healthy_sites = self.sites
        if poison | rat | locust:
            self.healthy_sites = _land(cells, poisonable, fertile, threes, 0, 0, 0).sites
        self._plots: dict[int, _Plot] = {}

    def plot(self, cell: int) -> _Plot:
        if cell not in self._plots:
            self._plots[cell] = self._measure(cell)
        return self._plots[cell]

    def _measure(self, cell: int) -> _Plot:
        board, here, sides = self.board, _SINGLES[cell], NEIGHBOURS[cell]
        cells = borders = by_poison = by_locust = 0
        for patch, border in self.open:
            if border & here:
                cells |= patch
                borders |= border
                for tile, parts in _cuts(patch):
                    lost = tile
                    for part in parts:
                        if not part & sides:
                            lost |= part
                    if tile & self.poisonable:
                        by_poison = max(by_poison, tile_total(board, lost))
                    else:
                        by_locust = max(by_locust, tile_total(board, lost))
        total, value, reach = tile_total(board, cells), worth(board, cells), borders | sides
        healthy = no_poison = no_locust = total
        if reach & (board.poison | board.locust):
            healthy, no_poison, no_locust = (
                tile_total(board, connected(cell, self.cells & ~blocked))
                for blocked in (0, board.locust, board.poison)
            )
        halved = total > value
        return _Plot(
            cells=cells,
            border=borders,
            reach=reach,
            value=value,
            healthy=healthy,
            bridges=[(v, edge & reach) for v, edge in self.patches if not edge & here],
            losses=(no_poison - total, total - value, no_locust - total),
            risks=(by_poison >> halved, value - total // 2, by_locust >> halved),
        )


_land = lru_cache(_CACHED)(_Land)


@lru_cache(_CACHED)
def _district(
    colour: int, land: _Land, owned: tuple[tuple[int, int, bool, int], ...], free: Cells
) -> District:
    board, printed = land.board, BUILDING_VALUE[colour]
    plots = [(seat, land.plot(cell)) for seat, cell, _ruined, _conde in owned]
    estates = []
    for (seat, cell, ruined, conde), (_seat, plot) in zip(owned, plots, strict=True):
        cells, room = plot.cells, plot.reach & free
        rivals = twins = contested = 0
        own_room = room
        for other_seat, other in plots:
            if other_seat != seat:
                own_room &= ~other.reach
                if shared := other.cells & cells:
                    rivals += 1
                    contested |= shared
            elif other is not plot and other.cells & cells:
                twins += 1
        building = 0 if ruined else printed
        figures = EstateFigures(
            building + plot.value, 1, colour, conde, building, plot.value, plot.healthy,
            tile_total(board, cells & board.fertile), tile_total(board, contested & board.fertile),
            (cells & NEIGHBOURS[cell]).bit_count(), rivals, twins,
            min(room.bit_count(), 6), min(own_room.bit_count(), 4),
            min((plot.border & free).bit_count(), 5), (NEIGHBOURS[cell] & free).bit_count(),
            best_free(plot.bridges, free), *plot.losses, printed - building, *plot.risks, building,
        )  # fmt: skip
        estates.append(
            Holding(seat, cell, cells, plot.reach, plot.bridges, figures, bytes(figures))
        )

    site = best_free(land.sites, free)
    next_site = seen = good = 0
    for value, cells in land.sites:
        seen |= cells & free
        if not next_site and seen.bit_count() > 1:
            next_site = value
        if 4 * value >= 3 * site:
            good = seen
    whole = DistrictFigures(
        site=site,
        next_site=next_site,
        good_sites=min(good.bit_count(), 5),
        healthy_site=best_free(land.healthy_sites, free),
        land=tile_total(board, land.cells),
        patches=len(land.patches),
        estates=len(estates),
    )
    return District(estates, land.patches, land.sites, whole, bytes(whole))


def best_free(places: list[tuple[int, Cells]], empty: Cells) -> int:
    """The first value whose cells are not all taken."""
    for value, cells in places:
        if cells & empty:
            return value
    return 0


@lru_cache(_CACHED)
def _patches(land: Cells) -> list[tuple[Cells, Cells]]:
    """Each stretch of connected land, and the cells around it."""
    return [(patch, around(patch) & ~patch) for patch in _parts(land)]


@lru_cache(_CACHED)
def _cuts(patch: Cells) -> list[tuple[Cells, list[Cells]]]:
    """Each tile of the patch, and what the rest falls into without it."""
    cuts = []
    for cell in each(patch):
        rest = patch - _SINGLES[cell]
        is_tip = (NEIGHBOURS[cell] & patch).bit_count() < 2
        cuts.append((_SINGLES[cell], [rest] if is_tip else _parts(rest)))
    return cuts


def _parts(land: Cells) -> list[Cells]:
    parts = []
    while land:
        first = land.bit_length() - 1
        parts.append(connected(first, land) | _SINGLES[first])
        land -= parts[-1]
    return parts
