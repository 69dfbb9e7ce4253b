"""What a cell holds and what it is joined to, in words."""

from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing
from spieltisch.salamanca.board import NEIGHBOURS, names
from spieltisch.salamanca.components import BUILDINGS, CELL_NUMBERS
from spieltisch.salamanca.estates import counted_land
from spieltisch.salamanca.wording.names import plague_name, tile_name
from spieltisch.web.screens.salamanca.previews import estate_name, reckoning
from spieltisch.web.screens.salamanca.situation import Situation


def content(now: Situation, cell: str) -> list[str]:
    view = now.view
    if cell not in view.board:
        return [_("{cell}: empty.").format(cell=cell)]
    if view.board[cell] in BUILDINGS:
        return _building(now, cell)
    said = [f"{cell}: {tile_name(view.board[cell])}."]
    said += [
        _("Plague: {plague}.").format(plague=plague_name(plague))
        for plague, place in view.plagues.items()
        if place == cell
    ]
    if estates := [estate_name(now, estate) for estate in view.estates if cell in estate.land]:
        said.append(_("Counts for: {estates}.").format(estates=listing(estates)))
    return said


def _building(now: Situation, cell: str) -> list[str]:
    view, tile = now.view, tile_name(now.view.board[cell])
    total = reckoning(now.state.board, CELL_NUMBERS[cell])
    estate = next((estate for estate in view.estates if estate.cell == cell), None)
    if estate is None:
        return [_("{cell}: {building}, ownerless.").format(cell=cell, building=tile), *total]
    owned = _("{cell}: {player}'s {building}.")
    said = [owned.format(cell=cell, player=view.players[estate.owner], building=tile), *total]
    if estate.conde is not None:
        said.append(_("{player}'s conde is here.").format(player=view.players[estate.conde]))
    if estate.earns_income:
        said.append(_("It earns income."))
    return said


def connections(now: Situation, cell: str) -> list[str]:
    """What the eye takes from the board."""
    tiles, number = now.view.board, CELL_NUMBERS[cell]
    if tiles.get(cell) in BUILDINGS:
        land = list(names(counted_land(now.state.board, number)))
        return [_("Its land: {cells}.").format(cells=listing(land))] if land else []
    beside = [
        f"{tile_name(tiles[other])} {other}"
        for other in names(NEIGHBOURS[number])
        if other in tiles
    ]
    return [_("Adjacent: {tiles}.").format(tiles=listing(beside))] if beside else []
