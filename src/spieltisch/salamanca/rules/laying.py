"""Action A: taking a stack, laying its tiles and claiming buildings (S27-S29)."""

from itertools import compress
from operator import not_

from msgspec.structs import replace

from spieltisch.core.refusals import Refusal, refuse
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Lay, Take
from spieltisch.salamanca.board import put
from spieltisch.salamanca.components import BUILDINGS, CELL_NUMBERS, CELLS, SPACES, TILES
from spieltisch.salamanca.events import StackTaken, TileLaid
from spieltisch.salamanca.reasons import Reason
from spieltisch.salamanca.rules.rounds import Outcome
from spieltisch.salamanca.state import Stage, State

# Built once, since a turn lists hundreds of them.
_TAKES = [Take(space) for space in SPACES]
LAYS = {tile: [Lay(tile, cell) for cell in CELLS] for tile in TILES}
CLAIMS = {tile: [Lay(tile, cell, claim=True) for cell in CELLS] for tile in BUILDINGS}


def takes(state: State) -> list[Action]:
    return list(compress(_TAKES, state.display))


def check_take(state: State, action: Take) -> Refusal | None:
    if action not in _TAKES[: len(state.display)]:
        return refuse("S9", Reason.NO_SUCH_SPACE, last=SPACES[len(state.display) - 1])
    if not state.display[SPACES.index(action.space)]:
        return refuse("S27", Reason.SPACE_EMPTY, space=action.space)
    return None


def take(state: State, action: Take) -> Outcome:
    space = SPACES.index(action.space)
    state = replace(
        state,
        display=put(state.display, space, ()),
        held=state.display[space],
        sellable=state.squires[state.seat],
        stage=Stage.LAY,
    )
    return state, [StackTaken(state.seat, action.space, state.held)]


def lays(state: State) -> list[Action]:
    empty = list(map(not_, state.board.tiles))
    found: list[Action] = []
    for tile in dict.fromkeys(state.held):
        found += compress(LAYS[tile], empty)
        if tile in BUILDINGS and state.free_squires(state.seat):
            found += compress(CLAIMS[tile], empty)
    return found


def check_lay(state: State, action: Lay) -> Refusal | None:
    if action.tile not in state.held:
        return refuse("S27", Reason.TILE_NOT_HELD)
    if action.cell not in CELL_NUMBERS:
        return refuse("S1", Reason.NO_SUCH_CELL)
    if state.board.tiles[CELL_NUMBERS[action.cell]]:
        return refuse("S28", Reason.CELL_TAKEN, cell=action.cell)
    if action.claim and action.tile not in BUILDINGS:
        return refuse("S29", Reason.CLAIMS_LANDSCAPE)
    if action.claim and not state.free_squires(state.seat):
        return refuse("S29", Reason.NO_SQUIRE)
    return None


def lay(state: State, action: Lay) -> Outcome:
    seat, cell, squires = state.seat, CELL_NUMBERS[action.cell], state.squires
    index = state.held.index(action.tile)
    held = state.held[:index] + state.held[index + 1 :]
    state = replace(
        state,
        board=state.board.with_tile(cell, action.tile),
        squires=put(squires, seat, squires[seat] | 1 << cell) if action.claim else squires,
        held=held,
        stage=Stage.LAY if held else Stage.FINISH,
    )
    return state, [TileLaid(seat, action.tile, action.cell, action.claim)]
