"""What a move would do to the estates, and how a building's value comes about."""

from functools import lru_cache
from typing import NamedTuple

from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Lay, Plague, Sell
from spieltisch.salamanca.board import Board, Cells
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


def board_after(now: Situation, move: Action) -> Board:
    board = now.state.board
    match move:
        case Lay(tile, cell):
            return board.with_tile(CELL_NUMBERS[cell], tile)
        case Plague(cell) if now.plague:
            return board.with_plague(now.plague, CELL_NUMBERS[cell])
        case Sell(cell):
            return board.without(leaving(board, CELL_NUMBERS[cell]))
    return board


def changes(now: Situation, move: Action) -> list[Change]:
    """The estates that stay on the board with another value."""
    return _changes(board_after(now, move), now.view.estates)


@lru_cache(maxsize=8)
def _changes(board: Board, estates: tuple[Estate, ...]) -> list[Change]:
    standing = (
        Change(estate, estate_value(board, CELL_NUMBERS[estate.cell]))
        for estate in estates
        if board.tiles[CELL_NUMBERS[estate.cell]]
    )
    return [change for change in standing if change.by]


def new_value(now: Situation, move: Action) -> int | None:
    """What a building would be worth where it is laid."""
    if isinstance(move, Lay) and move.tile in BUILDINGS:
        return estate_value(board_after(now, move), CELL_NUMBERS[move.cell])
    return None


def notes(now: Situation, move: Action) -> list[str]:
    """A sentence for each."""
    if isinstance(move, Conde):
        land = land_value(now.state.board, CELL_NUMBERS[move.cell])
        message = _("When it is sold, your conde gets the land value, which is {value} so far.")
        return [message.format(value=land)]
    if (value := new_value(now, move)) is not None:
        if now.claim:
            return [_("Your estate would be worth {value}.").format(value=value)]
        return [_("The building would stay ownerless for good.")]
    return [
        _("{estate}: from {before} to {after}.").format(
            estate=estate_name(now, change.estate), before=change.estate.value, after=change.value
        )
        for change in changes(now, move)
    ]


def estate_name(now: Situation, estate: Estate) -> str:
    return _("{player}'s {building} on {cell}").format(
        player=now.view.players[estate.owner], building=tile_name(estate.building), cell=estate.cell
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
