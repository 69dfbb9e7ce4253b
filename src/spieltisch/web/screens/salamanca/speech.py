"""What a cell holds and what it is joined to, in words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing
from spieltisch.salamanca.board import NEIGHBOURS, Board, names
from spieltisch.salamanca.components import BUILDINGS, CELL_NUMBERS, PlagueKind
from spieltisch.salamanca.estates import counted_land
from spieltisch.salamanca.view import Estate
from spieltisch.salamanca.wording.names import plague_name, tile_name
from spieltisch.web.screens.salamanca.previews import estate_name, reckoning

_BESIDE = {cell: names(NEIGHBOURS[number]) for cell, number in CELL_NUMBERS.items()}


class Words(NamedTuple):
    content: list[str]
    connections: str
    """What the eye takes from the board."""


def describe(board: Board, estates: Sequence[Estate], players: Sequence[str]) -> dict[str, Words]:
    """Every cell."""
    tiles = {cell: board.tiles[n] for cell, n in CELL_NUMBERS.items() if board.tiles[n]}
    named = {tile: tile_name(tile) for tile in set(tiles.values())}
    owned = {estate.cell: estate for estate in estates}
    plagues = {number: plague for plague, number in board.plagues().items()}
    counts_for = defaultdict[str, list[str]](list)
    for estate in estates:
        name = estate_name(players, estate)
        for cell in estate.land:
            counts_for[cell].append(name)

    empty, adjacent, words = _("{cell}: empty."), _("Adjacent: {tiles}."), {}
    for cell, number in CELL_NUMBERS.items():
        tile = tiles.get(cell)
        if tile in BUILDINGS:
            land = list(names(counted_land(board, number)))
            joined = _("Its land: {cells}.").format(cells=listing(land)) if land else ""
            words[cell] = Words(list(_building(board, cell, owned.get(cell), players)), joined)
            continue
        if tile:
            content = list(_landscape(cell, named[tile], plagues.get(number), counts_for[cell]))
        else:
            content = [empty.format(cell=cell)]
        beside = [f"{named[tiles[other]]} {other}" for other in _BESIDE[cell] if other in tiles]
        words[cell] = Words(content, adjacent.format(tiles=listing(beside)) if beside else "")
    return words


def _landscape(
    cell: str, tile: str, plague: PlagueKind | None, estates: list[str]
) -> Iterator[str]:
    yield f"{cell}: {tile}."
    if plague:
        yield _("Plague: {plague}.").format(plague=plague_name(plague))
    if estates:
        yield _("Counts for: {estates}.").format(estates=listing(estates))


def _building(
    board: Board, cell: str, estate: Estate | None, players: Sequence[str]
) -> Iterator[str]:
    tile = tile_name(board.tiles[CELL_NUMBERS[cell]])
    if estate:
        owned = _("{cell}: {player}'s {building}.")
        yield owned.format(cell=cell, player=players[estate.owner], building=tile)
    else:
        yield _("{cell}: {building}, ownerless.").format(cell=cell, building=tile)
    yield from reckoning(board, CELL_NUMBERS[cell])
    if estate and estate.conde is not None:
        yield _("{player}'s conde is here.").format(player=players[estate.conde])
    if estate and estate.earns_income:
        yield _("It earns income.")
