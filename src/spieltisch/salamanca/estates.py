"""Estates and their value (S12-S17). `cell` is always that of a building."""

from functools import lru_cache

from spieltisch.salamanca.board import NEIGHBOURS, Board, Cells, around
from spieltisch.salamanca.components import TILES


@lru_cache(1024)  # a move changes the land of one colour, at most
def connected(cell: int, land: Cells) -> Cells:
    """The part of `land` that chains of it lead to from the cell."""
    reached = edge = NEIGHBOURS[cell] & land
    while edge:
        edge = around(edge) & land & ~reached
        reached |= edge
    return reached


def counted_land(board: Board, cell: int) -> Cells:
    """S12-S14."""
    land = board.land[TILES[board.tiles[cell]].colour]
    return connected(cell, land & ~(board.poison | board.locust))


def tile_total(board: Board, land: Cells) -> int:
    """The printed values of these landscapes, added up."""
    return land.bit_count() + (land & board.fertile).bit_count() + (land & board.threes).bit_count()


def worth(board: Board, land: Cells) -> int:
    """What counted land is worth: its total, which the rat halves (S15)."""
    total = tile_total(board, land)
    return total // 2 if land & board.rat else total


def land_value(board: Board, cell: int) -> int:
    return worth(board, counted_land(board, cell))


def building_value(board: Board, cell: int) -> int:
    """S16."""
    return 0 if board.ruin >> cell & 1 else TILES[board.tiles[cell]].value


def estate_value(board: Board, cell: int) -> int:
    """S17."""
    return building_value(board, cell) + land_value(board, cell)
