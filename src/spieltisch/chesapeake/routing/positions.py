"""Files of boards to find the best run on: one JSON object after another (docs/routes.md)."""

import json
import re
from collections.abc import Iterator
from typing import Annotated

import msgspec

from spieltisch.chesapeake.board import Board, Face, face
from spieltisch.chesapeake.components import CHARTERS, HEXES, MAX_STOPS, PHASES, TILES, Place
from spieltisch.chesapeake.routing.best import BestRun, best_run
from spieltisch.core.refusals import RecordError

_SPACE = re.compile(r"\s*")


class Position(msgspec.Struct, frozen=True):
    name: str
    phase: str
    tiles: dict[str, tuple[str, Annotated[int, msgspec.Meta(ge=0, le=5)]]]
    stations: dict[str, tuple[Place, ...]]
    corporation: str
    trains: tuple[str, ...]

    def solve(self) -> BestRun:
        """On a new board, so nothing is known from an earlier call."""
        return best_run(Board(self.tiles, self.stations), self.corporation, self.trains, self.phase)


def read_positions(data: bytes) -> Iterator[Position]:
    """Raises `RecordError`, naming the line, at the first that is no board of this game."""
    try:
        text = data.decode(json.detect_encoding(data)).rstrip()
    except UnicodeError:
        raise RecordError("The file is not JSON text in UTF-8 or UTF-16.") from None
    end = 0
    while (space := _SPACE.match(text, end)) and (start := space.end()) < len(text):
        try:
            form, end = json.JSONDecoder().raw_decode(text, start)
            position = msgspec.convert(form, Position)
            fault = next(_faults(position), None)
        except msgspec.ValidationError as error:
            fault = str(error)
        except (ValueError, RecursionError):
            fault = "it is cut off or is not JSON"
        if fault:
            line = text.count("\n", 0, start) + 1
            raise RecordError(f"The board on line {line} cannot be used: {fault}.")
        yield position


def _faults(position: Position) -> Iterator[str]:
    """Each check relies on those before it, so only the first fault may be asked for."""
    for kind, names, known in (
        ("phase", [position.phase], PHASES),
        ("corporation", [position.corporation, *position.stations], CHARTERS),
        ("train", position.trains, MAX_STOPS),
        ("hex", position.tiles, HEXES),
        ("tile", [tile for tile, _ in position.tiles.values()], TILES),
    ):
        yield from (f"there is no {kind} {name!r}" for name in names if name not in known)
    if len(position.trains) > (2 if "D" in position.trains else 4):
        yield "a corporation runs at most 4 trains, or 2 if one is a D-train"
    for hex_id, (tile, rotation) in position.tiles.items():
        if not _can_lie(face(hex_id, tile, rotation)):
            yield f"tile {tile} cannot lie on {hex_id} at rotation {rotation}"
    faces = Board(position.tiles).faces
    for corporation, places in position.stations.items():
        for hex_id, stop in places:
            stops = faces[hex_id].stops if hex_id in faces else ()
            if not 0 <= stop < len(stops) or stops[stop].kind != "city":
                yield f"stop {stop} of {hex_id!r} is no city"
        if len(dict(places)) < len(places):
            yield f"the {corporation} has two stations on one hex"


def _can_lie(shown: Face) -> bool:
    """Whether the tile is of the hex's kind, and keeps to its open edges."""
    printed = HEXES[shown.hex]
    tiles = list(printed.upgrades_to)
    for tile in tiles:
        tiles += TILES[tile].upgrades_to
    return shown.tile in tiles and shown.edges.issubset(printed.open_edges)
