"""The tiles and plagues on the board.

A set of cells is an integer with one bit a cell, so that land grows by shifting.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Self, TypeVar

import msgspec
from msgspec.structs import replace

from spieltisch.salamanca.components import CELLS, COLUMNS, TILES, PlagueKind

Cells = int
T = TypeVar("T")

EVERY_CELL = (1 << len(CELLS)) - 1
_PLAGUES = tuple(PlagueKind)
_FIRST_COLUMN = sum(1 << cell for cell in range(0, len(CELLS), COLUMNS))
_HAS_LEFT = EVERY_CELL & ~_FIRST_COLUMN
_HAS_RIGHT = EVERY_CELL & ~(_FIRST_COLUMN << COLUMNS - 1)


def around(cells: Cells) -> Cells:
    """The cells that share an edge with one of these."""
    sideways = (cells & _HAS_LEFT) >> 1 | (cells & _HAS_RIGHT) << 1
    return (sideways | cells >> COLUMNS | cells << COLUMNS) & EVERY_CELL


NEIGHBOURS = tuple(around(1 << cell) for cell in range(len(CELLS)))


def each(cells: Cells) -> list[int]:
    """The numbers of these cells, rising."""
    found = []
    while cells:
        lowest = cells & -cells
        found.append(lowest.bit_length() - 1)
        cells ^= lowest
    return found


@lru_cache(256)
def names(cells: Cells) -> tuple[str, ...]:
    return tuple(CELLS[cell] for cell in each(cells))


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A copy with that one item replaced."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


class Board(msgspec.Struct, frozen=True, cache_hash=True):
    tiles: tuple[str, ...] = ("",) * len(CELLS)
    """By cell; an empty string is an empty cell."""
    land: tuple[Cells, ...] = (0, 0, 0)
    """The landscapes of each colour."""
    fertile: Cells = 0
    threes: Cells = 0
    """The fertile tiles worth 3."""
    # Each plague is a set of one cell, or empty while it is in the supply.
    poison: Cells = 0
    rat: Cells = 0
    locust: Cells = 0
    ruin: Cells = 0

    @classmethod
    def of(cls, tiles: Mapping[int, str]) -> Self:
        by_cell, land, by_value = [""] * len(CELLS), [0, 0, 0], {1: 0, 2: 0, 3: 0}
        for cell, name in tiles.items():
            by_cell[cell], tile = name, TILES[name]
            if not tile.is_building:
                land[tile.colour] |= 1 << cell
                by_value[tile.value] |= 1 << cell
        return cls(tuple(by_cell), tuple(land), by_value[2] | by_value[3], by_value[3])

    @property
    def plagued(self) -> Cells:
        return self.poison | self.rat | self.locust | self.ruin

    def plagues(self) -> dict[PlagueKind, int]:
        """The cell of each plague that is on the board."""
        markers = zip(_PLAGUES, (self.poison, self.rat, self.locust, self.ruin), strict=True)
        return {plague: cells.bit_length() - 1 for plague, cells in markers if cells}

    def with_tile(self, cell: int, name: str) -> Self:
        tile, here = TILES[name], 1 << cell
        tiles = put(self.tiles, cell, name)
        if tile.is_building:
            return replace(self, tiles=tiles)
        return replace(
            self,
            tiles=tiles,
            land=put(self.land, tile.colour, self.land[tile.colour] | here),
            fertile=self.fertile | here if tile.value > 1 else self.fertile,
            threes=self.threes | here if tile.value == 3 else self.threes,
        )

    def with_plague(self, plague: PlagueKind, cell: int) -> Self:
        return replace(self, **{plague.value: 1 << cell})

    def without(self, cells: Cells) -> Self:
        """Remove these tiles, and with them any plague that they carry (S31)."""
        tiles, kept = list(self.tiles), ~cells
        for cell in each(cells):
            tiles[cell] = ""
        return replace(
            self,
            tiles=tuple(tiles),
            land=tuple(land & kept for land in self.land),
            fertile=self.fertile & kept,
            threes=self.threes & kept,
            poison=self.poison & kept,
            rat=self.rat & kept,
            locust=self.locust & kept,
            ruin=self.ruin & kept,
        )
