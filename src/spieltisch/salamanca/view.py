"""What a seat may know, built up field by field."""

from typing import Protocol

from spieltisch.core.values import Value
from spieltisch.core.view import CommonFields, View
from spieltisch.salamanca.board import Board, each, names
from spieltisch.salamanca.components import CELL_NUMBERS, CELLS, PlagueKind
from spieltisch.salamanca.estates import building_value, counted_land, worth
from spieltisch.salamanca.options import SalamancaOptions
from spieltisch.salamanca.rules.payments import earns_income
from spieltisch.salamanca.state import PlayedCard, Stage, State


class Estate(Value, frozen=True):
    """A building that has an owner, with the land that it counts."""

    cell: str
    building: str
    owner: int
    conde: int | None
    land: tuple[str, ...]
    land_value: int
    value: int
    earns_income: bool


class SalamancaView(View, frozen=True, kw_only=True):
    options: SalamancaOptions
    round: int
    closing: bool
    stage: Stage
    leader: int
    played: tuple[PlayedCard, ...]
    order: tuple[PlayedCard, ...]
    turn: int

    board: dict[str, str]
    estates: tuple[Estate, ...]
    plagues: dict[PlagueKind, str]
    free_squires: tuple[int, ...]
    display: tuple[tuple[str, ...], ...]
    held: tuple[str, ...]
    sellable: tuple[str, ...]
    removed: tuple[str, ...]
    pile_size: int
    hand_sizes: tuple[int, ...]
    swapping_with: int | None

    hand: tuple[int, ...] | None
    drawn: int | None
    money: int | None
    scores: tuple[int, ...] | None


class BoardView(Protocol):
    """The fields of a view that settle the board. They are the same for every seat."""

    @property
    def players(self) -> tuple[str, ...]: ...
    @property
    def board(self) -> dict[str, str]: ...
    @property
    def plagues(self) -> dict[PlagueKind, str]: ...
    @property
    def estates(self) -> tuple[Estate, ...]: ...


def view_of(state: State, common: CommonFields) -> SalamancaView:
    seat, board = common["seat"], state.board
    swapping = seat is not None and seat in (_swapper(state), state.swapping_with)
    return SalamancaView(
        **common,
        options=state.options,
        round=state.round,
        closing=state.closing,
        stage=state.stage,
        leader=state.leader,
        played=state.played,
        order=state.order,
        turn=state.turn,
        board={name: tile for name, tile in zip(CELLS, board.tiles, strict=True) if tile},
        estates=estates_of(state),
        plagues={plague: CELLS[cell] for plague, cell in board.plagues().items()},
        free_squires=tuple(map(state.free_squires, range(len(state.hands)))),
        display=state.display,
        held=state.held,
        sellable=names(state.sellable),
        removed=state.removed,
        pile_size=len(state.pile),
        hand_sizes=tuple(map(len, state.hands)),
        swapping_with=state.swapping_with,
        hand=None if seat is None else state.hands[seat],
        drawn=state.drawn if swapping else None,
        money=None if seat is None else state.money[seat],
        scores=state.money if state.stage is Stage.OVER else None,
    )


def _swapper(state: State) -> int | None:
    return None if state.swapping_with is None else state.order[state.turn].seat


def estates_of(state: State) -> tuple[Estate, ...]:
    return tuple(
        _estate(state, owner, cell)
        for owner, owned in enumerate(state.squires)
        for cell in each(owned)
    )


def _estate(state: State, owner: int, cell: int) -> Estate:
    land = counted_land(state.board, cell)
    land_value = worth(state.board, land)
    return Estate(
        cell=CELLS[cell],
        building=state.board.tiles[cell],
        owner=owner,
        conde=state.conde_on(cell),
        land=names(land),
        land_value=land_value,
        value=building_value(state.board, cell) + land_value,
        earns_income=earns_income(state.board, cell, state.options),
    )


def board_of(view: BoardView) -> Board:
    board = Board.of({CELL_NUMBERS[name]: tile for name, tile in view.board.items()})
    for plague, name in view.plagues.items():
        board = board.with_plague(plague, CELL_NUMBERS[name])
    return board
