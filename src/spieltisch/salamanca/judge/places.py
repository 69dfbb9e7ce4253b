"""The few cells that are worth trying for a tile or a plague, the most promising first."""

from msgspec.structs import replace

from spieltisch.salamanca.actions import Plague
from spieltisch.salamanca.board import NEIGHBOURS, Board, Cells, around
from spieltisch.salamanca.components import (
    BUILDINGS,
    CELL_NUMBERS,
    COLUMNS,
    PLAGUE_OF_CARD,
    TILES,
    PlagueKind,
)
from spieltisch.salamanca.estates import connected, worth
from spieltisch.salamanca.judge.survey import COLOUR, District, Holding, empty_cells, survey
from spieltisch.salamanca.rules import functions
from spieltisch.salamanca.state import State

FEW_CELLS = 3
"""With no more free cells than this, a piece of land is worth walling in."""
_FIRST_COLUMN = sum(1 << cell for cell in range(0, len(NEIGHBOURS), COLUMNS))
_LAST_COLUMN = _FIRST_COLUMN << COLUMNS - 1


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
    three, two, _one = _neighboured(state.board.land[COLOUR[tile]])[1:]
    roomy = _neighboured(empty)
    tight = [~cells for cells in reversed(roomy)]
    found = [_pick(group, [three, two, *roomy]) for _score, group in groups[:count]]
    # A hemmed-in cell leaves rivals less room to join, and one beside them takes theirs.
    others = around(sum(state.board.land) - state.board.land[COLOUR[tile]])
    found += [_pick(group, tight) for _score, group in groups[: (count + 1) // 3]]
    found += [_pick(group, [others, *roomy]) for _score, group in groups[: count // 4]]
    return list(dict.fromkeys(found))


def _neighboured(cells: Cells) -> tuple[Cells, Cells, Cells, Cells]:
    """Where four, at least three, at least two and at least one of the neighbours are these."""
    left, right = (cells & ~_FIRST_COLUMN) >> 1, (cells & ~_LAST_COLUMN) << 1
    up, down = cells >> COLUMNS, cells << COLUMNS
    both, either, ends, an_end = left & right, left | right, up & down, up | down
    return (
        both & ends,
        both & an_end | either & ends,
        both | ends | either & an_end,
        either | an_end,
    )


def _pick(cells: Cells, wishes: list[Cells]) -> int:
    """A cell that meets each wish in turn, as far as any does."""
    for wish in wishes:
        cells = cells & wish or cells
    return cells.bit_length() - 1


def _for_land(state: State, district: District, value: int) -> list[tuple[float, Cells]]:
    seat, rivals = state.seat, len(state.squires) - 1
    pulls: list[tuple[float, Cells]] = []
    for estate in district.holdings:
        stake = 1.0 if estate.seat == seat else -1 / rivals
        if estate.figures.conde:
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
            if 0 < (free := estate.figures.room) <= FEW_CELLS:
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
        colour = COLOUR[state.board.tiles[cell]]
        estates = districts[colour].holdings
        hit = [estate for estate in estates if estate.cell == cell or estate.cells >> cell & 1]
        harm = sum(
            _loss(lifted.board, plague, cell, estate)
            * (-2 if estate.seat == seat or estate.cell == state.condes[seat] else 1)
            for estate in hit
        )
        group = (colour, *(estate.cell for estate in hit))
        best[group] = max((harm, cell), best.get(group, (harm, cell)))
    return [cell for _harm, cell in sorted(best.values(), reverse=True)[:count]]


def _loss(board: Board, plague: PlagueKind, cell: int, estate: Holding) -> int:
    if plague is PlagueKind.RUIN:
        return estate.figures.building
    if plague is PlagueKind.RAT:
        return estate.figures.open_to_rat
    return estate.figures.land - worth(board, connected(estate.cell, estate.cells & ~(1 << cell)))
