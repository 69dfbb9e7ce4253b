"""What happens in a game."""

from enum import StrEnum
from typing import Self

from msgspec.structs import replace

from spieltisch.core.values import Event, PublicEvent
from spieltisch.salamanca.components import PlagueKind
from spieltisch.salamanca.state import PlayedCard


class RoundStarted(PublicEvent, frozen=True, tag="round_started"):
    round: int
    leader: int
    tiles: tuple[str, ...]
    """The refill, from space A on. A closing round has none."""


class CardPlayed(PublicEvent, frozen=True, tag="card_played"):
    seat: int
    value: int


class OrderSet(PublicEvent, frozen=True, tag="order_set"):
    order: tuple[PlayedCard, ...]


class StackTaken(PublicEvent, frozen=True, tag="stack_taken"):
    seat: int
    space: str
    tiles: tuple[str, ...]


class TileLaid(PublicEvent, frozen=True, tag="tile_laid"):
    seat: int
    tile: str
    cell: str
    claim: bool


class EstateSold(PublicEvent, frozen=True, tag="estate_sold"):
    seat: int
    cell: str
    building: str
    value: int
    removed: tuple[str, ...]
    """The cells that become empty."""


class PaidFor(StrEnum):
    SALE = "sale"
    CONDE_SALE = "conde_sale"
    INCOME = "income"
    CONDE_INCOME = "conde_income"
    FINAL = "final"
    CONDE_FINAL = "conde_final"


class Paid(PublicEvent, frozen=True, tag="paid"):
    """The bank pays a seat for the estates on these cells."""

    seat: int
    amount: int
    reason: PaidFor
    cells: tuple[str, ...]


class CondePlaced(PublicEvent, frozen=True, tag="conde_placed"):
    seat: int
    cell: str
    building: str
    owner: int
    origin: str | None


class PlaguePlaced(PublicEvent, frozen=True, tag="plague_placed"):
    seat: int
    plague: PlagueKind
    cell: str
    tile: str
    origin: str | None


class _HalfOfSwap(Event, frozen=True):
    seat: int
    opponent: int
    value: int | None
    """None for all but those two."""

    def seen_by(self, seat: int | None) -> Self:
        return self if seat in (self.seat, self.opponent) else replace(self, value=None)


class CardDrawn(_HalfOfSwap, frozen=True, tag="card_drawn"):
    pass


class CardGiven(_HalfOfSwap, frozen=True, tag="card_given"):
    pass


class CardsPassed(PublicEvent, frozen=True, tag="cards_passed"):
    """Each of these goes to the left neighbour of the seat that played it."""

    cards: tuple[PlayedCard, ...]


class GameEnded(PublicEvent, frozen=True, tag="game_ended"):
    scores: tuple[int, ...]
    stopped: bool
    """Whether it was stopped early."""
