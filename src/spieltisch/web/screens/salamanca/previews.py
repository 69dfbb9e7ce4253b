"""What a move would do to the estates, and how a building's value comes about."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Lay, Plague, Sell
from spieltisch.salamanca.board import NEIGHBOURS, Board, Cells
from spieltisch.salamanca.components import BUILDINGS, CELL_NUMBERS, TILES
from spieltisch.salamanca.estates import (
    building_value,
    connected,
    counted_land,
    estate_value,
    land_value,
    tile_total,
)
from spieltisch.salamanca.rules.selling import leaving
from spieltisch.salamanca.view import Estate
from spieltisch.salamanca.wording.names import tile_name
from spieltisch.web.screens.salamanca.situation import Situation


class Change(NamedTuple):
    estate: Estate
    value: int
    """Afterwards."""

    @property
    def by(self) -> int:
        return self.value - self.estate.value


class Preview(NamedTuple):
    notes: Sequence[str] = ()
    """A sentence for each effect."""
    changes: Sequence[Change] = ()
    """The estates that stay on the board with another value."""
    new_value: int | None = None
    """What a claimed building would be worth where it is laid."""


def preview(now: Situation, move: Action) -> Preview:
    """Of a legal move."""
    board, estates = now.state.board, now.view.estates
    match move:
        case Lay(tile, cell, claim) if tile in BUILDINGS:
            if not claim:
                return Preview([_("The building would stay ownerless for good.")])
            value = estate_value(board.with_tile(CELL_NUMBERS[cell], tile), CELL_NUMBERS[cell])
            note = _("Your estate would be worth {value}.").format(value=value)
            return Preview([note], new_value=value)
        case Lay(tile, cell):
            # Every empty cell is asked about, and most touch no estate.
            beside = NEIGHBOURS[CELL_NUMBERS[cell]]
            if touched := [estate for estate, extent in now.extents if extent & beside]:
                return _revalued(now, board.with_tile(CELL_NUMBERS[cell], tile), touched)
        case Plague(cell) if now.plague:
            return _revalued(now, board.with_plague(now.plague, CELL_NUMBERS[cell]), estates)
        case Sell(cell):
            others = [estate for estate in estates if estate.cell != cell]
            return _revalued(now, board.without(leaving(board, CELL_NUMBERS[cell])), others)
        case Conde(cell):
            note = _("When it is sold, your conde gets the land value, which is {value} so far.")
            return Preview([note.format(value=land_value(board, CELL_NUMBERS[cell]))])
    return Preview()


def _revalued(now: Situation, after: Board, estates: Iterable[Estate]) -> Preview:
    changes = [
        Change(estate, value)
        for estate in estates
        if (value := estate_value(after, CELL_NUMBERS[estate.cell])) != estate.value
    ]
    notes = [
        _("{estate}: from {before} to {after}.").format(
            estate=estate_name(now.view.players, estate), before=estate.value, after=value
        )
        for estate, value in changes
    ]
    return Preview(notes, changes)


def estate_name(players: Sequence[str], estate: Estate) -> str:
    return _("{player}'s {building} on {cell}").format(
        player=players[estate.owner], building=tile_name(estate.building), cell=estate.cell
    )


def cut_off(board: Board, cell: int) -> Cells:
    """The land that the building would count but for the poison and the locust."""
    land = board.land[TILES[board.tiles[cell]].colour]
    return connected(cell, land) & ~counted_land(board, cell)


def reckoning(board: Board, cell: int) -> list[str]:
    """The building's sum, and what each plague takes from it."""
    land, building = land_value(board, cell), building_value(board, cell)
    total = _("Building {building} + land {land} = {value}.")
    said = [total.format(building=building, land=land, value=building + land)]
    if not building:
        message = _("The ruin takes the building's {value}.")
        said.append(message.format(value=TILES[board.tiles[cell]].value))
    if lost := tile_total(board, cut_off(board, cell)):
        said.append(_("Land worth {value} is blocked or cut off.").format(value=lost))
    if (counted := counted_land(board, cell)) & board.rat:
        message = _("The rat halves the land from {value}.")
        said.append(message.format(value=tile_total(board, counted)))
    return said
