"""The few cells that are worth trying for a tile or a plague, the most promising first."""

from msgspec.structs import replace

from spieltisch.salamanca.actions import Plague
from spieltisch.salamanca.board import NEIGHBOURS, Board, Cells
from spieltisch.salamanca.bots.survey import (
    COLOUR,
    District,
    Holding,
    cells_of,
    empty_cells,
    survey,
)
from spieltisch.salamanca.components import (
    BUILDINGS,
    CELL_NUMBERS,
    PLAGUE_OF_CARD,
    TILES,
    PlagueKind,
)
from spieltisch.salamanca.estates import connected, worth
from spieltisch.salamanca.rules import functions
from spieltisch.salamanca.state import State

FEW_CELLS = 3
"""With no more free cells than this, a piece of land is worth walling in."""


def for_tile(state: State, tile: str, claim: bool, count: int) -> list[int]:
    districts, empty = survey(state), empty_cells(state.board)
    own = districts[COLOUR[tile]]
    pulls = _walls(state, districts, empty)
    if claim:
        pulls += own.patches
    elif tile not in BUILDINGS:
        pulls += _for_land(state, own, TILES[tile].value)

    # Cells that the same pulls reach are alike, so one of each group is enough.
    groups = [(0.0, empty)]
    for pull, cells in pulls:
        if cells & empty:
            groups = [
                part
                for score, group in groups
                for part in ((score + pull, group & cells), (score, group & ~cells))
                if part[1]
            ]
    groups.sort(reverse=True)
    land = state.board.land[COLOUR[tile]]
    best = [_ranked(group, empty, land) for _score, group in groups[:count]]
    # A wide search also tries the most hemmed-in cell, which leaves rivals less room to join.
    tight = [ranked[-1] for ranked in best[: count // 3] if len(ranked) > 1]
    return [ranked[0] for ranked in best] + tight


def _ranked(cells: Cells, empty: Cells, land: Cells) -> list[int]:
    """The cells that hold the land together and leave most room come first."""
    scored = [
        (2 * (NEIGHBOURS[cell] & land).bit_count() + (NEIGHBOURS[cell] & empty).bit_count(), cell)
        for cell in cells_of(cells)
    ]
    return [cell for _score, cell in sorted(scored, reverse=True)]


def _for_land(state: State, district: District, value: int) -> list[tuple[float, Cells]]:
    seat, rivals = state.seat, len(state.squires) - 1
    pulls: list[tuple[float, Cells]] = []
    for estate in district.holdings:
        stake = 1.0 if estate.seat == seat else -1 / rivals
        if estate.cell in state.condes:
            stake += 0.9 if state.condes[seat] == estate.cell else -0.9 / rivals
        pulls.append((stake * value, estate.reach))
        if stake > 0:
            pulls.append((0.2, NEIGHBOURS[estate.cell]))
            pulls += [(stake * patch, cells) for patch, cells in estate.bridges]
    return pulls + [(-0.02 * patch, border) for patch, border in district.patches]


def _walls(state: State, districts: list[District], empty: Cells) -> list[tuple[float, Cells]]:
    """Taking the last cells beside good land keeps others from sharing or enlarging it."""
    pulls: list[tuple[float, Cells]] = []
    for district in districts:
        for site, cells in district.sites[:2]:
            if 0 < (free := (cells & empty).bit_count()) <= FEW_CELLS:
                pulls.append((0.15 * site / free, cells))
        for estate in district.holdings:
            if 0 < (free := (estate.reach & empty).bit_count()) <= FEW_CELLS:
                pulls.append(((-0.6 if estate.seat == state.seat else 0.6) / free, estate.reach))
    return pulls


def for_plague(state: State, count: int) -> list[int]:
    """For each group of estates that it can hit, the cell that favours the seat to act most."""
    plague, seat = PLAGUE_OF_CARD[state.card], state.seat
    legal = [CELL_NUMBERS[use.cell] for use in functions.uses(state) if isinstance(use, Plague)]
    lifted = replace(state, board=replace(state.board, **{plague.value: 0}))
    districts = survey(lifted)
    best: dict[tuple[int, ...], tuple[int, int]] = {}
    for cell in legal:
        estates = districts[COLOUR[state.board.tiles[cell]]].holdings
        hit = [estate for estate in estates if estate.cell == cell or estate.cells >> cell & 1]
        harm = sum(
            _loss(lifted.board, plague, cell, estate)
            * (-2 if estate.seat == seat or estate.cell == state.condes[seat] else 1)
            for estate in hit
        )
        group = tuple(estate.cell for estate in hit)
        best[group] = max((harm, cell), best.get(group, (harm, cell)))
    return [cell for _harm, cell in sorted(best.values(), reverse=True)[:count]]


def _loss(board: Board, plague: PlagueKind, cell: int, estate: Holding) -> int:
    if plague is PlagueKind.RUIN:
        return estate.building
    if plague is PlagueKind.RAT:
        return estate.land - estate.land // 2
    return estate.land - worth(board, connected(estate.cell, estate.cells & ~(1 << cell)))
