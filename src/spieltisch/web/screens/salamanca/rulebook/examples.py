"""The worked examples. Only positions and moves are written here; the rules work out the rest."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from spieltisch.core.match import Match, Step
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Lay, Plague, Sell, Take
from spieltisch.salamanca.board import Board
from spieltisch.salamanca.components import (
    CELL_NUMBERS,
    CELLS,
    COLUMNS,
    PLAGUE_OF_CARD,
    TILES,
    PlagueKind,
)
from spieltisch.salamanca.events import Paid
from spieltisch.salamanca.game import GAME
from spieltisch.salamanca.options import SalamancaOptions
from spieltisch.salamanca.rules.cards import turn_order
from spieltisch.salamanca.rules.payments import income
from spieltisch.salamanca.state import PlayedCard, Stage
from spieltisch.salamanca.view import Estate, SalamancaView

PLAYERS = ("Ana", "Bruno", "Carmen", "Diego", "Elena")
ANA, BRUNO = 0, 1

_DEAL = 3
_CARDS = (8, 5, 3, 7, 2)
_OTHERS_CARDS = (7, 6, 5, 8)
_PLAGUE_CELLS = {
    PlagueKind.POISON: "c1",
    PlagueKind.RAT: "c2",
    PlagueKind.LOCUST: "b1",
    PlagueKind.RUIN: "a1",
}


@dataclass(frozen=True)
class Position:
    """The top left corner of a board, and what the moves that led to it paid."""

    view: SalamancaView
    columns: int
    rows: int
    payments: Sequence[Paid] = ()

    def __getitem__(self, cell: str) -> Estate:
        return {estate.cell: estate for estate in self.view.estates}[cell]

    def terms(self, cell: str) -> list[int]:
        """The values of the tiles that the estate counts."""
        return [TILES[self.view.board[land]].value for land in self[cell].land]

    @property
    def paid(self) -> Counter[tuple[int, str]]:
        """By seat and reason."""
        amounts = Counter[tuple[int, str]]()
        for payment in self.payments:
            amounts[payment.seat, payment.reason] += payment.amount
        return amounts


class Examples:
    def __init__(self, seats: int, options: SalamancaOptions) -> None:
        self.players, self._options = PLAYERS[:seats], options
        self._match = Match.start(GAME, self.players, seed=_DEAL, options=options)

    @cached_property
    def opening(self) -> SalamancaView:
        return _view(self._match, ANA)

    @cached_property
    def played(self) -> tuple[PlayedCard, ...]:
        return self._round(ANA, _CARDS)

    @cached_property
    def order(self) -> tuple[PlayedCard, ...]:
        return turn_order(self.played, self._options)

    @cached_property
    def estate(self) -> Position:
        rows = ("farm field1 pasture2 .", "lake1 . field1 .", "pasture1 . . field1")
        return self._play(rows, {"a1": ANA})[0]

    @cached_property
    def sharing(self) -> Position:
        rows = ("castle lake1 forest1 castle lake1", ". . forest1 . lake1")
        return self._play(rows, {"a1": ANA, "d1": BRUNO})[0]

    @cached_property
    def turn(self) -> tuple[Position, Position]:
        moves = Take("A"), Lay("vineyard1", "c1"), Sell("a1"), Lay("castle", "a2", claim=True)
        return self._play(("monastery vineyard1 .", ". lake1 forest1"), {"a1": ANA}, moves=moves)

    @cached_property
    def sale(self) -> tuple[Position, Position]:
        rows = ("castle lake1 forest2 castle", "forest1 . lake1 .")
        return self._play(rows, {"a1": ANA, "d1": BRUNO}, {BRUNO: "a1"}, (Take("A"), Sell("a1")))

    @cached_property
    def conde(self) -> Position:
        rows = ("monastery vineyard1 vineyard1 .", "castle lake1 forest2 lake1")
        return self._play(rows, {"a1": ANA, "a2": ANA}, moves=[Conde("a1")], seat=BRUNO)[1]

    @cached_property
    def plagues(self) -> dict[int, tuple[Position, Position]]:
        """By card, the same estate before and after its plague."""
        rows = ("castle forest1 lake1", "forest2 . lake3")
        return {
            card: self._play(rows, {"a1": ANA}, {}, [Plague(_PLAGUE_CELLS[plague])], BRUNO, card)
            for card, plague in PLAGUE_OF_CARD.items()
        }

    @cached_property
    def income(self) -> Position:
        rows = (
            "monastery vineyard3 vineyard2 vineyard1 vineyard1",
            "castle lake3 forest3 lake1 .",
            "farm field1 pasture2 field2 .",
        )
        match = self._set_out(rows, {"a1": ANA, "a2": ANA, "a3": BRUNO}, {BRUNO: "a1"}, ANA, 8)
        return Position(_view(match), *_size(rows), income(match.state))

    def _round(self, leader: int, values: Sequence[int]) -> tuple[PlayedCard, ...]:
        seats = len(self.players)
        turns = range(self._options.turns(seats))
        return tuple(PlayedCard((leader + turn) % seats, values[turn]) for turn in turns)

    def _play(
        self,
        rows: Sequence[str],
        owners: Mapping[str, int],
        condes: Mapping[int, str] | None = None,
        moves: Sequence[Action] = (),
        seat: int = ANA,
        card: int = 8,
    ) -> tuple[Position, Position]:
        """Before and after the moves."""
        match = self._set_out(rows, owners, condes or {}, seat, card)
        before = Position(_view(match), *_size(rows))
        paid = [event for move in moves for event in match.play(move) if isinstance(event, Paid)]
        return before, Position(_view(match), *_size(rows), paid)

    def _set_out(
        self,
        rows: Sequence[str],
        owners: Mapping[str, int],
        condes: Mapping[int, str],
        seat: int,
        card: int,
    ) -> Match:
        """At the turn which that card gives that seat."""
        tiles = {
            row * COLUMNS + column: tile
            for row, line in enumerate(rows)
            for column, tile in enumerate(line.split())
            if tile != "."
        }
        played, seats = self._round(seat, (card, *_OTHERS_CARDS)), range(len(self.players))
        order = turn_order(played, self._options)
        state = replace(
            self._match.state,
            board=Board.of(tiles),
            squires=tuple(sum(1 << n for n in tiles if owners.get(CELLS[n]) == s) for s in seats),
            condes=tuple(CELL_NUMBERS[condes[s]] if s in condes else None for s in seats),
            display=(("vineyard1", "castle"), *self._match.state.display[1:]),
            played=played,
            order=order,
            turn=order.index(played[0]),
            stage=Stage.ACTION,
            to_act=seat,
        )
        return Match(GAME, self.players, self._options, None, Step(state, ()))


def _view(match: Match, seat: int | None = None) -> SalamancaView:
    view = match.view(seat)
    assert isinstance(view, SalamancaView)
    return view


def _size(rows: Sequence[str]) -> tuple[int, int]:
    return len(rows[0].split()), len(rows)
