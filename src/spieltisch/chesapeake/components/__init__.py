"""The map, tiles, trains, market and companies. Every table keeps the rulebook's order."""

from importlib.resources import files
from typing import Final, TypeVar

import msgspec

from spieltisch.chesapeake.components.types import (
    Cell,
    Charter,
    Edition,
    Hex,
    Market,
    Phase,
    Place,
    Power,
    Private,
    Start,
    Stop,
    Tile,
    Train,
)

__all__ = [
    "BASE_GAME",
    "BID_STEP",
    "CHARTERS",
    "HEXES",
    "HOLDING_LIMIT",
    "MAX_STOPS",
    "OFF_THE_RAILS",
    "PHASES",
    "POOL_LIMIT",
    "PRIVATES",
    "STARTS",
    "TILES",
    "Cell",
    "Charter",
    "Edition",
    "Hex",
    "Market",
    "Phase",
    "Place",
    "Power",
    "Private",
    "Start",
    "Stop",
    "Tile",
    "Train",
]

T = TypeVar("T")


class _Map(msgspec.Struct):
    hexes: list[Hex]
    tiles: list[Tile]


class _Figures(msgspec.Struct):
    players: list[Start]
    phases: list[Phase]
    privates: list[Private]
    corporations: list[Charter]


def _read(name: str, kind: type[T]) -> T:
    return msgspec.json.decode((files(__name__) / name).read_bytes(), type=kind)


_map = _read("map.json", _Map)
_figures = _read("figures.json", _Figures)
_editions = _read("editions.json", dict[str, Edition])

HEXES: Final = {printed.id: printed for printed in _map.hexes}
TILES: Final = {tile.id: tile for tile in _map.tiles}
STARTS: Final = {start.count: start for start in _figures.players}
PHASES: Final = {phase.id: phase for phase in _figures.phases}
PRIVATES: Final = {private.id: private for private in _figures.privates}
CHARTERS: Final = {charter.id: charter for charter in _figures.corporations}
BASE_GAME: Final = _editions["base"]
OFF_THE_RAILS: Final = _editions["off_the_rails"]
MAX_STOPS: Final = {train.id: train.max_stops for train in BASE_GAME.trains}

BID_STEP: Final = 5
HOLDING_LIMIT: Final = 60
POOL_LIMIT: Final = 50
