"""Action B: placing the conde (S32-S34)."""

from msgspec.structs import replace

from spieltisch.core.refusals import Refusal, refuse
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde
from spieltisch.salamanca.board import each, put
from spieltisch.salamanca.components import CELL_NUMBERS, CELLS, CONDE_LIMIT
from spieltisch.salamanca.estates import estate_value
from spieltisch.salamanca.events import CondePlaced
from spieltisch.salamanca.reasons import Reason
from spieltisch.salamanca.rules.rounds import Outcome
from spieltisch.salamanca.state import Stage, State

_PLACEMENTS = [Conde(cell) for cell in CELLS]


def placements(state: State) -> list[Action]:
    others = sum(state.squires) - state.squires[state.seat]
    return [_PLACEMENTS[cell] for cell in each(others) if not _check_estate(state, cell)]


def check(state: State, action: Conde) -> Refusal | None:
    cell = CELL_NUMBERS.get(action.cell)
    if cell is None:
        return refuse("S1", Reason.NO_SUCH_CELL)
    owner = state.owner(cell)
    if owner is None:
        return refuse("S32", Reason.CONDE_NEEDS_OWNER)
    if owner == state.seat:
        return refuse("S32", Reason.CONDE_ON_OWN)
    return _check_estate(state, cell)


def _check_estate(state: State, cell: int) -> Refusal | None:
    if cell == state.condes[state.seat]:
        return refuse("S34", Reason.CONDE_MUST_MOVE)
    if cell in state.condes:
        return refuse("S33", Reason.CONDE_PRESENT)
    if (value := estate_value(state.board, cell)) > CONDE_LIMIT:
        return refuse("S32", Reason.ESTATE_TOO_RICH, value=value, limit=CONDE_LIMIT)
    return None


def place(state: State, action: Conde) -> Outcome:
    seat, cell = state.seat, CELL_NUMBERS[action.cell]
    owner, origin = state.owner(cell), state.condes[seat]
    assert owner is not None
    event = CondePlaced(
        seat, action.cell, state.board.tiles[cell], owner, None if origin is None else CELLS[origin]
    )
    return replace(state, condes=put(state.condes, seat, cell), stage=Stage.FINISH), [event]
