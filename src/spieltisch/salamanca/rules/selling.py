"""Selling an estate (S30, S31)."""

from msgspec.structs import replace

from spieltisch.core.refusals import Refusal, refuse
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Sell
from spieltisch.salamanca.board import Board, Cells, each, names, put
from spieltisch.salamanca.components import CELL_NUMBERS, CELLS
from spieltisch.salamanca.estates import counted_land
from spieltisch.salamanca.events import EstateSold
from spieltisch.salamanca.reasons import Reason
from spieltisch.salamanca.rules.payments import credited, proceeds
from spieltisch.salamanca.rules.rounds import Outcome
from spieltisch.salamanca.state import State

_SALES = [Sell(cell) for cell in CELLS]


def sales(state: State) -> list[Action]:
    return [_SALES[cell] for cell in each(state.sellable)]


def check(state: State, action: Sell) -> Refusal | None:
    cell = CELL_NUMBERS.get(action.cell)
    if cell is None:
        return refuse("S1", Reason.NO_SUCH_CELL)
    if state.sellable >> cell & 1:
        return None
    if state.owner(cell) != state.seat:
        return refuse("S30", Reason.NOT_OWNER, cell=action.cell)
    return refuse("S30", Reason.JUST_LAID if state.sellable else Reason.NO_SALE_LEFT)


def leaving(board: Board, cell: int) -> Cells:
    """The tiles that a sale removes: the building and the fertile land that it counts."""
    return 1 << cell | counted_land(board, cell) & board.fertile


def sell(state: State, action: Sell) -> Outcome:
    seat, cell, board = state.seat, CELL_NUMBERS[action.cell], state.board
    payments = proceeds(state, seat, cell)
    removed = leaving(board, cell)
    state = replace(
        state,
        board=board.without(removed),
        removed=state.removed + tuple(board.tiles[gone] for gone in each(removed)),
        money=credited(state.money, payments),
        squires=put(state.squires, seat, state.squires[seat] & ~removed),
        condes=tuple(None if conde == cell else conde for conde in state.condes),
        sellable=0,
    )
    sold = EstateSold(seat, action.cell, board.tiles[cell], payments[0].amount, names(removed))
    return state, [sold, *payments]
