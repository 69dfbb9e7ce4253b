"""What happens in a game. Every event is public, and every movement of money is a `Payment`."""

from typing import Literal

from spieltisch.chesapeake.actions import ShareSource
from spieltisch.chesapeake.routing import Route
from spieltisch.chesapeake.state import Cell, Ending, Offer, Party, Step
from spieltisch.core.values import Event

Purpose = Literal[
    "starting_cash",
    "private",
    "income",
    "shares",
    "capital",
    "terrain",
    "station",
    "dividend",
    "withheld",
    "train",
    "contribution",
    "bankruptcy",
]
PriceCause = Literal["sale", "sold_out", "paid", "withheld"]


class Payment(Event, frozen=True, tag="payment"):
    """`subject` is the private, corporation, hex or train that the money is for."""

    payer: Party
    payee: Party
    amount: int
    purpose: Purpose
    subject: str | None = None


class RoundStarted(Event, frozen=True):
    """The kinds that head a new round in the log."""


class AuctionStarted(RoundStarted, frozen=True, tag="auction_started"):
    cv_corporation: str


class StockRoundStarted(RoundStarted, frozen=True, tag="stock_round_started"):
    number: int
    priority: int


class OperatingRoundStarted(RoundStarted, frozen=True, tag="operating_round_started"):
    set: int
    number: int
    length: int


class Passed(Event, frozen=True, tag="passed"):
    """A pass in the auction or a stock round; `automatic` for want of a legal move (C21)."""

    seat: int
    automatic: bool = False


class TurnEnded(Event, frozen=True, tag="turn_ended"):
    """A player who has traded ends the stock turn."""

    seat: int


class BidPlaced(Event, frozen=True, tag="bid_placed"):
    seat: int
    private: str
    price: int


class ContestStarted(Event, frozen=True, tag="contest_started"):
    private: str
    seats: tuple[int, ...]


class PrivateDiscounted(Event, frozen=True, tag="private_discounted"):
    private: str
    price: int


class PrivateBought(Event, frozen=True, tag="private_bought"):
    """By a seat from the bank in the auction; by a corporation from a seat later."""

    buyer: Party
    seller: Party
    private: str
    price: int


class PrivateClosed(Event, frozen=True, tag="private_closed"):
    private: str
    owner: Party


class ShareGranted(Event, frozen=True, tag="share_granted"):
    seat: int
    corporation: str
    private: str


class CorporationStarted(Event, frozen=True, tag="corporation_started"):
    """`cost` is 0 for the CV's corporation."""

    seat: int
    corporation: str
    par: int
    cost: int


class ShareBought(Event, frozen=True, tag="share_bought"):
    seat: int
    corporation: str
    source: ShareSource
    price: int


class ShareRemoved(Event, frozen=True, tag="share_removed"):
    """That seat's purchase takes a pool share out of a two-player game (C39)."""

    seat: int
    corporation: str


class SharesSold(Event, frozen=True, tag="shares_sold"):
    """`price` is for each share."""

    seat: int
    corporation: str
    count: int
    price: int
    forced: bool


class Floated(Event, frozen=True, tag="floated"):
    """`pooled` is the percentage that moves from the IPO to the pool (C38)."""

    corporation: str
    capital: int
    pooled: int


class PresidentChanged(Event, frozen=True, tag="president_changed"):
    corporation: str
    seat: int
    previous: int


class PriceMoved(Event, frozen=True, tag="price_moved"):
    corporation: str
    previous: int
    price: int
    cell: Cell
    cause: PriceCause


class TurnStarted(Event, frozen=True, tag="turn_started"):
    corporation: str
    president: int


class StepPassed(Event, frozen=True, tag="step_passed"):
    corporation: str
    step: Step


class TileLaid(Event, frozen=True, tag="tile_laid"):
    """`towards` is the hex of the place that new track heads for, if there is one."""

    corporation: str
    hex: str
    tile: str
    rotation: int
    cost: int
    upgrade: bool
    towards: str | None
    private: str | None


class StationPlaced(Event, frozen=True, tag="station_placed"):
    corporation: str
    hex: str
    stop: int
    cost: int
    home: bool


class TrainsRan(Event, frozen=True, tag="trains_ran"):
    """`revenues` has a figure for each route."""

    corporation: str
    routes: tuple[Route, ...]
    revenues: tuple[int, ...]


class DividendPaid(Event, frozen=True, tag="dividend_paid"):
    corporation: str
    revenue: int


class RevenueWithheld(Event, frozen=True, tag="revenue_withheld"):
    """`revenue` is 0 when there was none (C70)."""

    corporation: str
    revenue: int


class TrainBought(Event, frozen=True, tag="train_bought"):
    """`contribution` is the president's part of the price."""

    corporation: str
    train: str
    price: int
    source: str
    trade_in: str | None
    contribution: int


class TrainExported(Event, frozen=True, tag="train_exported"):
    train: str


class TrainDiscarded(Event, frozen=True, tag="train_discarded"):
    corporation: str
    train: str


class PhaseStarted(Event, frozen=True, tag="phase_started"):
    phase: str


class TrainsRusted(Event, frozen=True, tag="trains_rusted"):
    """`owners` names a corporation once for each train that it loses."""

    train: str
    owners: tuple[str, ...]


class OfferMade(Event, frozen=True, tag="offer_made"):
    """`seat` is to answer."""

    offer: Offer
    seat: int


class OfferAnswered(Event, frozen=True, tag="offer_answered"):
    offer: Offer
    seat: int
    accepted: bool


class BankBroke(Event, frozen=True, tag="bank_broke"):
    pass


class MarketTopped(Event, frozen=True, tag="market_topped"):
    corporation: str


class WentBankrupt(Event, frozen=True, tag="went_bankrupt"):
    seat: int
    corporation: str


class GameEnded(Event, frozen=True, tag="game_ended"):
    reason: Ending
    scores: tuple[int, ...]
