"""The types of what is in the box. Money is in dollars, and a count of None is unlimited."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

Cell = tuple[int, int]
"""A place on the market: row and column, from the top left."""
Place = tuple[str, int]
"""A stop on the map: its hex, and its number there."""
Segment = tuple[str, str]
"""Track between two ends: "e3" is edge 3, and "s0" is stop 0."""
Zone = Literal["yellow", "orange", "brown"]


class Stop(Struct, frozen=True):
    kind: Literal["city", "town", "offboard"]
    revenue: int | dict[str, int]
    """On a red hex, a table by the phase's `offboard_color`."""
    slots: int = 0
    area: str | None = None

    def value(self, offboard_color: str) -> int:
        return self.revenue if isinstance(self.revenue, int) else self.revenue[offboard_color]


class Terrain(Struct, frozen=True):
    kind: Literal["water", "mountain"]
    cost: int


class Hex(Struct, frozen=True):
    """A hex as printed. The stops of a white one only say which tiles it takes."""

    id: str
    color: str
    stops: tuple[Stop, ...]
    track: tuple[Segment, ...]
    name: str | None = None
    label: str | None = None
    terrain: Terrain | None = None
    open_edges: tuple[int, ...] = ()
    upgrades_to: tuple[str, ...] = ()


class Tile(Struct, frozen=True):
    """At rotation r, the tile's edge n lies on the hex's edge (n + r) % 6."""

    id: str
    color: str
    count: int | None
    stops: tuple[Stop, ...]
    track: tuple[Segment, ...]
    upgrades_to: tuple[str, ...]
    label: str | None = None


class Start(Struct, frozen=True):
    count: int
    cash: int
    certificate_limit: int


class Phase(Struct, frozen=True):
    id: str
    first_train: str | None
    train_limit: int
    operating_rounds: int
    tile_colors: tuple[str, ...]
    offboard_color: str
    corporations_buy_privates: bool
    closes_privates: bool


class Power(Struct, frozen=True):
    kind: Literal["tile_pair", "tile_and_station", "free_share", "random_presidency"]
    hexes: tuple[str, ...] = ()
    tiles: tuple[str, ...] = ()
    corporation: str | None = None


class Private(Struct, frozen=True):
    id: str
    name: str
    face_value: int
    income: int
    blocks: tuple[str, ...]
    power: Power | None
    price_range: tuple[int, int] | None
    """The least and the most that a corporation may pay, if one may buy it (C56)."""


class Charter(Struct, frozen=True):
    """What is printed about a corporation."""

    id: str
    name: str
    home: Place
    station_costs: tuple[int, ...]
    color: str
    text_color: str


class TradeIn(Struct, frozen=True):
    accepts: tuple[str, ...]
    price: int


class Train(Struct, frozen=True):
    id: str
    max_stops: int | None
    price: int
    count: int | None
    rusts_in_phase: str | None
    on_sale_from_phase: str | None = None
    trade_in: TradeIn | None = None


class Market(Struct, frozen=True, dict=True):
    rows: tuple[tuple[int, ...], ...]
    pars: dict[int, Cell]
    """Highest first."""
    yellow: frozenset[Cell]
    orange: frozenset[Cell]
    brown: frozenset[Cell]
    game_end: frozenset[Cell]

    def price(self, cell: Cell) -> int:
        return self.rows[cell[0]][cell[1]]

    @cached_property
    def zoned(self) -> frozenset[Cell]:
        return self.yellow | self.orange | self.brown

    def zone(self, cell: Cell | None) -> Zone | None:
        if cell in self.yellow:
            return "yellow"
        if cell in self.orange:
            return "orange"
        return "brown" if cell in self.brown else None


class Edition(Struct, frozen=True, dict=True):
    """The figures in which the base game and Off the Rails differ."""

    title: str
    bank: int
    float_percent: int
    sell_after_buying: bool
    exported_trains: tuple[str, ...]
    market: Market
    trains: tuple[Train, ...]

    @cached_property
    def train(self) -> dict[str, Train]:
        return {train.id: train for train in self.trains}
