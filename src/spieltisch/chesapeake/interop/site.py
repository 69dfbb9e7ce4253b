"""The shape of an 18xx.games file. Fields that are not named here have no effect."""

from typing import Any, Literal

from msgspec import Struct

from spieltisch.chesapeake.components import CHARTERS

Entity = int | str
EntityType = Literal["player", "corporation", "company"]


class Player(Struct):
    name: str
    id: Entity | None = None

    @property
    def key(self) -> Entity:
        """What actions call this player."""
        return self.name if self.id is None else self.id


class Settings(Struct):
    seed: int | str | None = None
    optional_rules: list[Any] | None = None


class Export(Struct):
    players: list[Player]
    actions: list[dict[str, Any]]
    id: Entity | None = None
    settings: Settings | None = None
    created_at: Any = None


def cv_corporation(seed: int) -> str:
    """The site's draw (C2), whose generator comes to this modulo 8."""
    return list(CHARTERS)[(5 * seed + 1) % 8]


def seed_for(corporation: str) -> int:
    return next(seed for seed in range(8) if cv_corporation(seed) == corporation)


class SiteAction(Struct, tag_field="type", omit_defaults=True):
    entity: Entity
    entity_type: EntityType


class Pass(SiteAction, tag="pass"):
    pass


class Bid(SiteAction, tag="bid"):
    company: str
    price: int


class Par(SiteAction, tag="par"):
    corporation: str
    share_price: str


class BuyShares(SiteAction, tag="buy_shares"):
    shares: list[str]
    percent: int | None = None
    share_price: Any = None


class SellShares(SiteAction, tag="sell_shares"):
    shares: list[str]
    percent: int | None = None


class LayTile(SiteAction, tag="lay_tile"):
    hex: str
    tile: str
    rotation: int


class PlaceToken(SiteAction, tag="place_token"):
    city: str
    slot: Any = None
    tokener: Any = None


class Route(Struct, omit_defaults=True):
    train: str
    connections: list[list[str]]
    hexes: Any = None
    nodes: Any = None
    revenue: int | None = None
    revenue_str: Any = None


class RunRoutes(SiteAction, tag="run_routes"):
    routes: list[Route]
    extra_revenue: int | None = None
    subsidy: int | None = None


class Dividend(SiteAction, tag="dividend"):
    kind: Literal["payout", "withhold"]


class BuyTrain(SiteAction, tag="buy_train"):
    train: str
    price: int
    variant: str | None = None
    exchange: str | None = None


class DiscardTrain(SiteAction, tag="discard_train"):
    train: str


class BuyCompany(SiteAction, tag="buy_company"):
    company: str
    price: int


class Bankrupt(SiteAction, tag="bankrupt"):
    pass


class EndGame(SiteAction, tag="end_game"):
    pass


MOVES = tuple(SiteAction.__subclasses__())
