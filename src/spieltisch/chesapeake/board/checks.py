"""The rules for tiles and stations that depend on the board alone."""

from collections.abc import Collection
from enum import Enum, auto

from spieltisch.chesapeake.board.board import Board
from spieltisch.chesapeake.board.faces import face, misfit
from spieltisch.chesapeake.components import HEXES, TILES, Place
from spieltisch.core.refusals import Refusal, refuse


class Obstacle(Enum):
    NO_SUCH_HEX = auto()
    NO_SUCH_TILE = auto()
    NO_SUCH_ROTATION = auto()
    COLOR_TOO_EARLY = auto()
    NONE_LEFT = auto()
    TILE_UNREACHED = auto()
    NO_SUCH_CITY = auto()
    CITY_UNREACHED = auto()
    SECOND_IN_HEX = auto()
    CITY_FULL = auto()
    RESERVED = auto()


def lay_refusal(
    board: Board,
    corporation: str | None,
    hex_id: str,
    tile: str,
    rotation: int,
    colors: Collection[str],
) -> Refusal | None:
    """C47 to C52. Without a corporation the tile need not be reached, as with a private's power."""
    if hex_id not in HEXES:
        return refuse("C47", Obstacle.NO_SUCH_HEX, hex=hex_id)
    if tile not in TILES:
        return refuse("C48", Obstacle.NO_SUCH_TILE, tile=tile)
    if not 0 <= rotation < 6:
        return refuse("C47", Obstacle.NO_SUCH_ROTATION)
    new = face(hex_id, tile, rotation)
    if new.color not in colors:
        return refuse("C47", Obstacle.COLOR_TOO_EARLY, tile=tile)
    if reason := misfit(board.faces[hex_id], new):
        return refuse(reason.value, reason, hex=hex_id, tile=tile)
    if board.supply(tile) == 0:
        return refuse("C48", Obstacle.NONE_LEFT, tile=tile)
    if corporation and not board.connects(corporation, new):
        return refuse("C52", Obstacle.TILE_UNREACHED, corporation=corporation, hex=hex_id)
    return None


def station_refusal(board: Board, corporation: str, place: Place) -> Refusal | None:
    """C61 and C62, money and markers aside."""
    if place in board.station_sites(corporation):
        return None
    hex_id, stop = place
    if hex_id not in HEXES:
        return refuse("C61", Obstacle.NO_SUCH_HEX, hex=hex_id)
    stops = board.faces[hex_id].stops
    if not 0 <= stop < len(stops) or stops[stop].kind != "city":
        return refuse("C61", Obstacle.NO_SUCH_CITY, hex=hex_id)
    if len(board.holders.get(place, ())) >= stops[stop].slots:
        return refuse("C61", Obstacle.CITY_FULL, hex=hex_id)
    if any(hex_id == own for own, _ in board.stations_of(corporation)):
        return refuse("C62", Obstacle.SECOND_IN_HEX, corporation=corporation, hex=hex_id)
    if board.free_slots(place) > 0:
        return refuse("C61", Obstacle.CITY_UNREACHED, corporation=corporation, hex=hex_id)
    return refuse("C62", Obstacle.RESERVED, corporation=board.reserved(place)[0], hex=hex_id)
