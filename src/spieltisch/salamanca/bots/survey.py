"""The board as a bot reads it: each colour's estates, and its best sites for a building.

A move changes one colour at most, so a search finds the other two in the cache.
"""

from functools import lru_cache
from itertools import combinations, compress

import msgspec

from spieltisch.salamanca.board import EVERY_CELL, NEIGHBOURS, Board, Cells, around, each
from spieltisch.salamanca.components import BUILDINGS, CELLS, TILES
from spieltisch.salamanca.estates import connected, tile_total, worth
from spieltisch.salamanca.state import State

COLOUR = {name: int(tile.colour) for name, tile in TILES.items()}
BUILDING_VALUE = {COLOUR[name]: TILES[name].value for name in BUILDINGS}
_SINGLES = [1 << cell for cell in range(len(CELLS))]
_CACHED = 1024

cells_of = lru_cache(_CACHED)(each)


class Holding(msgspec.Struct, frozen=True, gc=False):
    """An estate."""

    seat: int
    cell: int
    colour: int
    building: int
    land: int
    value: int
    cells: Cells
    border: Cells
    """Where another building would share some of its land."""
    reach: Cells
    """Where a landscape would add to it."""
    suppressed: int
    """The land value that plagues take."""
    fertile: int
    contacts: int
    """The counted tiles that touch the building. With one, a single plague cuts off everything."""
    rivals: int
    """Other players' estates on the same land."""
    twins: int
    """The owner's other estates on the same land."""
    contested: int
    """The fertile value that a rival's sale would take away."""
    bridges: list[tuple[int, Cells]]
    """The value of each stretch of land that one tile would join on, and where. Best first."""


class District(msgspec.Struct, frozen=True):
    """All of one colour."""

    holdings: list[Holding]
    patches: list[tuple[int, Cells]]
    """The value and the border of each stretch of connected land."""
    sites: list[tuple[int, Cells]]
    """The land value that a building would have on these cells, best first."""


def best_free(places: list[tuple[int, Cells]], empty: Cells) -> int:
    """The first value whose cells are not all taken."""
    for value, cells in places:
        if cells & empty:
            return value
    return 0


def empty_cells(board: Board) -> Cells:
    return EVERY_CELL - sum(compress(_SINGLES, board.tiles))


def holdings(state: State) -> list[Holding]:
    return [estate for district in survey(state) for estate in district.holdings]


def survey(state: State) -> list[District]:
    board = state.board
    tiles, blocked = board.tiles, board.poison | board.locust
    owned: list[tuple[tuple[int, int, bool], ...]] = [(), (), ()]
    for seat, squires in enumerate(state.squires):
        for cell in cells_of(squires):
            owned[COLOUR[tiles[cell]]] += ((seat, cell, board.ruin == _SINGLES[cell]),)
    fertile, threes, rat = board.fertile, board.threes, board.rat
    return [
        _district(
            colour, land, land & blocked, land & fertile, land & threes, land & rat, owned[colour]
        )
        for colour, land in enumerate(board.land)
    ]


@lru_cache(_CACHED)
def _district(
    colour: int,
    land: Cells,
    blocked: Cells,
    fertile: Cells,
    threes: Cells,
    rat: Cells,
    owned: tuple[tuple[int, int, bool], ...],
) -> District:
    board = Board(fertile=fertile, threes=threes, rat=rat)
    counted = [_counted(cell, land & ~blocked) for _seat, cell, _ruined in owned]
    patches, sites = _sites(land & ~blocked, fertile, threes, rat)
    estates = []
    for (seat, cell, ruined), (cells, border) in zip(owned, counted, strict=True):
        rivals = twins = contested = 0
        for (other, other_cell, _ruined), (other_cells, _border) in zip(
            owned, counted, strict=True
        ):
            if other_cell != cell and other_cells & cells:
                if other == seat:
                    twins += 1
                else:
                    rivals += 1
                    contested |= other_cells & cells & fertile
        value = worth(board, cells)
        reach = border | NEIGHBOURS[cell]
        building = 0 if ruined else BUILDING_VALUE[colour]
        healthy = tile_total(board, _counted(cell, land)[0]) if blocked | rat else value
        estates.append(
            Holding(
                seat=seat,
                cell=cell,
                colour=colour,
                building=building,
                land=value,
                value=building + value,
                cells=cells,
                border=border,
                reach=reach,
                suppressed=healthy - value,
                fertile=tile_total(board, cells & fertile),
                contacts=(cells & NEIGHBOURS[cell]).bit_count(),
                rivals=rivals,
                twins=twins,
                contested=tile_total(board, contested) if contested else 0,
                bridges=[
                    (patch, edge & reach)
                    for patch, edge in patches
                    if edge & reach and not edge & _SINGLES[cell]
                ],
            )
        )
    return District(estates, patches, sites)


@lru_cache(_CACHED)
def _sites(
    land: Cells, fertile: Cells, threes: Cells, rat: Cells
) -> tuple[list[tuple[int, Cells]], list[tuple[int, Cells]]]:
    board, patches = Board(fertile=fertile, threes=threes, rat=rat), _patches(land)
    alone = [(worth(board, cells), border) for cells, border in patches]
    between = [
        (worth(board, cells | other_cells), border & other_border)
        for (cells, border), (other_cells, other_border) in combinations(patches, 2)
        if border & other_border
    ]
    return sorted(alone, reverse=True), sorted(alone + between, reverse=True)


@lru_cache(_CACHED)
def _patches(land: Cells) -> list[tuple[Cells, Cells]]:
    """Each stretch of connected land, and the cells around it."""
    patches = []
    while land:
        first = land.bit_length() - 1
        cells = connected(first, land) | _SINGLES[first]
        patches.append((cells, around(cells) & ~cells))
        land &= ~cells
    return patches


def _counted(cell: int, land: Cells) -> tuple[Cells, Cells]:
    counted = borders = 0
    for cells, border in _patches(land):
        if border & _SINGLES[cell]:
            counted |= cells
            borders |= border
    return counted, borders
