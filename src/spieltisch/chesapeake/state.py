"""A position of 18Chesapeake. All of it is public, so a view is made of the same parts."""

from typing import Final, Literal

import msgspec

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.components import Cell as Cell
from spieltisch.chesapeake.components import Edition
from spieltisch.core import values
from spieltisch.core.values import Value

BANK: Final = "bank"
DISCARDS: Final = "discards"
SHARE: Final = 10
"""A share, in percent."""

Party = int | str
"""Whoever can hold money: a seat, a corporation's id, or `BANK`."""
Step = Literal["track", "station", "run", "dividend", "trains", "privates"]
Ending = Literal["bank", "bankruptcy", "market", "stopped"]


class Options(values.Options, frozen=True):
    pool_limit_in_emergency: bool = False
    discount_first_private_only: bool = False
    off_the_rails: bool = False


class Setup(Value, frozen=True, forbid_unknown_fields=True):
    cv_corporation: str
    """The corporation whose president's certificate comes with the CV (C2)."""


class Corporation(Value, frozen=True, gc=False):
    """Holdings are in percent. Until it has a par, `par` and `price` are 0."""

    id: str
    holdings: tuple[int, ...]
    """By seat."""
    president_percent: int
    """The size of the president's certificate."""
    ipo: int = 100
    pool: int = 0
    president: int | None = None
    par: int = 0
    price: int = 0
    cell: Cell | None = None
    arrival: int = 0
    """Orders the markers in one cell: the lowest is on top (C18)."""
    floated: bool = False
    treasury: int = 0
    trains: tuple[str, ...] = ()

    @property
    def seat(self) -> int:
        """The president, once it has a par."""
        assert self.president is not None
        return self.president


class StandingBid(Value, frozen=True, gc=False):
    seat: int
    private: str
    price: int


class Offer(Value, frozen=True, gc=False):
    """The operating corporation, `buyer`, asks for a train or a private.

    `seller` is a corporation for a train and a seat for a private.
    """

    kind: Literal["train", "private"]
    item: str
    price: int
    buyer: str
    seller: Party


class Auction(Value, frozen=True, gc=False, tag_field="type", tag="auction"):
    seat: int
    """Whose normal turn it is, or comes next after a contest."""
    unsold: tuple[str, ...]
    """The first is on offer, or in `contest`. With none left, the CV's par is to be set."""
    discount: int = 0
    bids: tuple[StandingBid, ...] = ()
    """Each player's latest bid on each private, oldest first."""
    contest: bool = False
    passes: int = 0


class StockRound(Value, frozen=True, gc=False, tag_field="type", tag="stock"):
    number: int
    seat: int
    sold: tuple[tuple[str, ...], ...]
    """By seat, the corporations sold in this round (C24)."""
    passes: int = 0
    has_traded: bool = False
    """Whether this turn has seen a sale or a purchase."""
    bought: str | None = None
    """The corporation bought in this turn."""


class Turn(Value, frozen=True, gc=False):
    """A corporation's turn (C43). Its last step, "privates", is the last chance to buy one."""

    corporation: str
    step: Step = "track"
    tile_laid: bool = False
    station_placed: bool = False
    power: str | None = None
    """The private whose second tile or free station comes next (C58, C59)."""
    revenue: int = 0
    forced_sale_price: int | None = None
    """What a share fetched in the latest forced sale (C80)."""
    declined: tuple[Offer, ...] = ()


class OperatingRound(Value, frozen=True, gc=False, tag_field="type", tag="operating"):
    """Round `number` of the `length` that follow stock round `set`."""

    set: int
    number: int
    length: int
    turn: Turn
    waiting: tuple[str, ...]
    """The corporations whose turn is still to come, in order."""


class GameOver(Value, frozen=True, tag_field="type", tag="over"):
    reason: Ending
    bankrupt: int | None = None


Round = Auction | StockRound | OperatingRound | GameOver


class State(msgspec.Struct, frozen=True, gc=False):
    """Its dicts are never changed, only replaced."""

    options: Options
    edition: Edition
    cv_corporation: str
    round: Round
    phase: str
    bank: int
    cash: tuple[int, ...]
    corporations: dict[str, Corporation]
    privates: dict[str, Party]
    """The owner of each private that is sold and still open."""
    new_trains: tuple[str, ...]
    """The bank's stack, next first. Its last entry, the D-train, never runs out."""
    board: Board
    discards: tuple[str, ...] = ()
    priority: int = 0
    """Who opens the next stock round, as things stand."""
    to_act: int | None = 0
    offer: Offer | None = None
    discarding: tuple[str, ...] = ()
    """The corporations above the train limit, in the order they are asked (C76)."""
    bank_broken: bool = False
    market_topped: bool = False
    """A marker has entered the cell that ends the game with this round (C91)."""

    @property
    def turn(self) -> Turn:
        """Only in an operating round."""
        assert isinstance(self.round, OperatingRound)
        return self.round.turn

    @property
    def operating(self) -> Corporation:
        """The corporation whose turn it is."""
        assert isinstance(self.round, OperatingRound)
        return self.corporations[self.round.turn.corporation]

    def __repr__(self) -> str:
        return f"<State in phase {self.phase}, {self.round!r}>"
