"""What a seat may know, built up field by field."""

from functools import lru_cache
from itertools import compress
from typing import Protocol

from spieltisch.core.values import Value
from spieltisch.core.view import CommonFields, View
from spieltisch.salamanca.board import Board, Cells, each, names
from spieltisch.salamanca.components import CELL_NUMBERS, CELLS, PlagueKind
from spieltisch.salamanca.estates import building_value, counted_land, worth
from spieltisch.salamanca.options import SalamancaOptions
from spieltisch.salamanca.rules.payments import is_enough
from spieltisch.salamanca.state import PlayedCard, Stage, State

_CACHED = 64
"""Boards. Most moves leave the board alone, and all seats see the same."""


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
    seat, (tiles, plagues) = common["seat"], _by_name(state.board)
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
        board=tiles.copy(),
        estates=estates_of(state),
        plagues=plagues.copy(),
        free_squires=tuple([state.free_squires(owner) for owner in range(len(state.hands))]),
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


@lru_cache(_CACHED)
def _by_name(board: Board) -> tuple[dict[str, str], dict[PlagueKind, str]]:
    tiles = dict(zip(compress(CELLS, board.tiles), filter(None, board.tiles), strict=True))
    return tiles, {plague: CELLS[cell] for plague, cell in board.plagues().items()}


def estates_of(state: State) -> tuple[Estate, ...]:
    return _estates(state.board, state.squires, state.condes, state.options)


@lru_cache(_CACHED)
def _estates(
    board: Board,
    squires: tuple[Cells, ...],
    condes: tuple[int | None, ...],
    options: SalamancaOptions,
) -> tuple[Estate, ...]:
    estates = []
    for owner, owned in enumerate(squires):
        for cell in each(owned):
            land = counted_land(board, cell)
            land_value = worth(board, land)
            value = building_value(board, cell) + land_value
            estate = Estate(
                cell=CELLS[cell],
                building=board.tiles[cell],
                owner=owner,
                conde=condes.index(cell) if cell in condes else None,
                land=names(land),
                land_value=land_value,
                value=value,
                earns_income=is_enough(land_value, value, options),
            )
            estates.append(estate)
    return tuple(estates)


def board_of(view: BoardView) -> Board:
    board = Board.of({CELL_NUMBERS[name]: tile for name, tile in view.board.items()})
    for plague, name in view.plagues.items():
        board = board.with_plague(plague, CELL_NUMBERS[name])
    return board
