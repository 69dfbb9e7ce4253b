"""What a player can decide. All amounts are in dollars."""

from typing import Literal

from spieltisch.chesapeake.routing import Route
from spieltisch.core.values import Action

ShareSource = Literal["ipo", "pool"]


class Pass(Action, frozen=True, tag="pass"):
    """Pass in the auction, end a stock turn, or leave a step of an operating turn."""


class Bid(Action, frozen=True, tag="bid"):
    private: str
    price: int


class BuyPrivate(Action, frozen=True, tag="buy_private"):
    """In the auction, buy the private on offer. Later, buy one for the operating corporation."""

    private: str
    price: int


class SetPar(Action, frozen=True, tag="set_par"):
    """The buyer of the CV chooses the par of its corporation."""

    corporation: str
    par: int


class StartCorporation(Action, frozen=True, tag="start_corporation"):
    corporation: str
    par: int


class BuyShare(Action, frozen=True, tag="buy_share"):
    corporation: str
    source: ShareSource


class SellShares(Action, frozen=True, tag="sell_shares"):
    """Sell `count` shares of 10% each, in a stock round or as a forced sale."""

    corporation: str
    count: int


class LayTile(Action, frozen=True, tag="lay_tile", omit_defaults=True):
    """`private` names the private whose power lays the tile."""

    hex: str
    tile: str
    rotation: int
    private: str | None = None


class PlaceStation(Action, frozen=True, tag="place_station", omit_defaults=True):
    """`private` marks the free station of the C&OC, and may be left out."""

    hex: str
    stop: int
    private: str | None = None


class Run(Action, frozen=True, tag="run"):
    routes: tuple[Route, ...]


class Pay(Action, frozen=True, tag="pay"):
    pass


class Withhold(Action, frozen=True, tag="withhold"):
    pass


class BuyTrain(Action, frozen=True, tag="buy_train", omit_defaults=True):
    """`source` is "bank" for a new train, "discards", or the corporation that sells."""

    train: str
    price: int
    source: str = "bank"
    trade_in: str | None = None


class DiscardTrain(Action, frozen=True, tag="discard_train"):
    corporation: str
    train: str


class DeclareBankruptcy(Action, frozen=True, tag="declare_bankruptcy"):
    pass


class Accept(Action, frozen=True, tag="accept"):
    """Sell the train or the private at the price offered."""


class Decline(Action, frozen=True, tag="decline"):
    pass


ACTION_TYPES: tuple[type[Action], ...] = (
    Pass,
    BuyShare,
    SellShares,
    LayTile,
    Run,
    Pay,
    Withhold,
    BuyTrain,
    PlaceStation,
    StartCorporation,
    Bid,
    BuyPrivate,
    SetPar,
    DiscardTrain,
    DeclareBankruptcy,
    Accept,
    Decline,
)
