"""The deal, and the position that it starts from (S7-S11)."""

from collections import Counter
from itertools import chain
from random import Random
from typing import TypeVar

from msgspec import field

from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import SetupError
from spieltisch.core.values import Value
from spieltisch.salamanca.board import Board, around
from spieltisch.salamanca.components import CELL_NUMBERS, CELLS, OTHER_TILES, STAR_TILES
from spieltisch.salamanca.options import SalamancaOptions
from spieltisch.salamanca.state import State

T = TypeVar("T")

DRAWS = 32
"""More than the swaps of any game, which has at most 31 rounds."""
DRAW_RANGE = 360
"""Every hand size that can be drawn from divides it."""


class Setup(Value, frozen=True, kw_only=True, forbid_unknown_fields=True):
    board: dict[str, str] = field(default_factory=dict)
    pile: tuple[str, ...]
    hands: tuple[tuple[int, ...], ...]
    leader: int
    draws: tuple[int, ...]


def deal(seats: int, options: SalamancaOptions, chance: Random) -> Setup:
    cards = shuffled(options.deck(seats), chance)
    size = options.hand_size(seats)
    return Setup(
        board=_start_tiles(chance) if options.start_tiles else {},
        pile=shuffled(OTHER_TILES, chance) + shuffled(STAR_TILES, chance),
        hands=tuple(tuple(sorted(cards[seat * size :][:size])) for seat in range(seats)),
        leader=chance.randrange(seats),
        draws=deal_draws(chance),
    )


def shuffled(items: tuple[T, ...], chance: Random) -> tuple[T, ...]:
    return tuple(chance.sample(items, len(items)))


def deal_draws(chance: Random) -> tuple[int, ...]:
    return tuple(chance.choices(range(DRAW_RANGE), k=DRAWS))


def _start_tiles(chance: Random) -> dict[str, str]:
    while True:
        board = dict(zip(chance.sample(CELLS, len(STAR_TILES)), STAR_TILES, strict=True))
        if _are_apart(board):
            return board


def _are_apart(board: dict[str, str]) -> bool:
    cells = sum(1 << CELL_NUMBERS[name] for name in board)
    return not around(cells) & cells


def opening(seats: int, options: SalamancaOptions, setup: Setup) -> State:
    """The position before the first refill."""
    _check_tiles(options, setup)
    _check_cards(seats, options, setup)
    return State(
        options=options,
        board=Board.of({CELL_NUMBERS[name]: tile for name, tile in setup.board.items()}),
        squires=(0,) * seats,
        condes=(None,) * seats,
        display=((),) * options.turns(seats),
        leader=setup.leader,
        to_act=setup.leader,
        hands=tuple(tuple(sorted(hand)) for hand in setup.hands),
        money=(0,) * seats,
        pile=setup.pile,
        draws=setup.draws,
    )


def _check_tiles(options: SalamancaOptions, setup: Setup) -> None:
    if setup.board and not options.start_tiles:
        raise SetupError(_("The board must start empty unless start_tiles is on (rule S7)."))
    if options.start_tiles and not (
        Counter(setup.board.values()) == Counter(STAR_TILES)
        and all(name in CELL_NUMBERS for name in setup.board)
        and _are_apart(setup.board)
    ):
        raise SetupError(
            _("The five start tiles must lie on cells of the board, no two adjacent (rule S7).")
        )
    upper, last = setup.pile[: len(OTHER_TILES)], setup.pile[len(OTHER_TILES) :]
    if Counter(upper) != Counter(OTHER_TILES) or Counter(last) != Counter(STAR_TILES):
        raise SetupError(
            _("The pile must hold the 55 ordinary tiles above the five last tiles (rule S8).")
        )


def _check_cards(seats: int, options: SalamancaOptions, setup: Setup) -> None:
    size = options.hand_size(seats)
    if [len(hand) for hand in setup.hands] != [size] * seats:
        message = _("The deal must have {seats} hands of {size} cards (rule S10).")
        raise SetupError(message.format(seats=seats, size=size))
    if Counter(chain(*setup.hands)) - Counter(options.deck(seats)):
        raise SetupError(_("The hands hold cards that are not in the deck (rule S10)."))
    if setup.leader not in range(seats):
        raise SetupError(_("The leader must be one of the seats (rule S11)."))
    if len(setup.draws) != DRAWS or not all(0 <= draw < DRAW_RANGE for draw in setup.draws):
        message = _("The draws must be {count} numbers from 0 to {highest} (rule S38).")
        raise SetupError(message.format(count=DRAWS, highest=DRAW_RANGE - 1))
