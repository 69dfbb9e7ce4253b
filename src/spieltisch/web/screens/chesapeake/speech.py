"""Hexes, tiles and stops in words, for those who do not see the map."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from spieltisch.chesapeake.board import NEIGHBOURS, Board, Face
from spieltisch.chesapeake.components import HEXES, PHASES, Place
from spieltisch.chesapeake.drawing.layout import layout
from spieltisch.chesapeake.wording.names import money, place_name
from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing, ngettext


def stop_name(board: Board, place: Place) -> str:
    """The two stops of a hex are told apart by where they lie."""
    hex_id, stop = place
    points = layout(board.faces[hex_id]).stops
    if len(points) == 1:
        return place_name(hex_id)
    away = points[stop] - points[1 - stop]
    if abs(away.real) > abs(away.imag):
        message = _("{place} (east)") if away.real > 0 else _("{place} (west)")
    else:
        message = _("{place} (south)") if away.imag > 0 else _("{place} (north)")
    return message.format(place=place_name(hex_id))


def spoken_tile(face: Face) -> str:
    return ", ".join([_tile(face), *_stops(face, "yellow"), *_paths(face)])


def hex_names(board: Board, phase: str, blockers: Mapping[str, str]) -> dict[str, str]:
    colour, spoken, names = PHASES[phase].offboard_color, language.current(), {}
    for hex_id, face in board.faces.items():
        holders: tuple[tuple[str, ...], ...] = ()
        reserved: tuple[str, ...] = ()
        for stop in range(len(face.stops)):
            holders += (board.holders.get((hex_id, stop), ()),)
            reserved += board.reserved((hex_id, stop))
        names[hex_id] = _hex_name(face, holders, reserved, colour, blockers.get(hex_id), spoken)
    return names


@lru_cache(maxsize=4096)
def _hex_name(
    face: Face,
    holders: tuple[tuple[str, ...], ...],
    reserved: tuple[str, ...],
    colour: str,
    blocker: str | None,
    _language: str,
) -> str:
    title = " ".join(dict.fromkeys([face.hex, place_name(face.hex)]))
    parts = [_tile(face)] if face.tile else [] if face.edges else [_("no track")]
    for stop, held in zip(_stops(face, colour), holders, strict=True):
        parts.append(stop)
        if held:
            message = ngettext("station of {names}", "stations of {names}", len(held))
            parts.append(message.format(names=listing(list(held))))
    parts += _paths(face)
    parts += [_("home of the {corporation}").format(corporation=name) for name in reserved]
    if not face.tile and (terrain := HEXES[face.hex].terrain):
        message = _("water {cost}") if terrain.kind == "water" else _("mountain {cost}")
        parts.append(message.format(cost=money(terrain.cost)))
    if blocker:
        parts.append(_("blocked by the {private}").format(private=blocker))
    return f"{title}: {', '.join(parts)}"


def _tile(face: Face) -> str:
    message = {
        "yellow": _("yellow tile {tile}"),
        "green": _("green tile {tile}"),
        "brown": _("brown tile {tile}"),
        "gray": _("gray tile {tile}"),
    }[face.color]
    return message.format(tile=face.tile)


def _neighbours(face: Face, edges: Iterable[int]) -> list[str]:
    return [NEIGHBOURS[face.hex][edge] or "" for edge in sorted(edges)]


def _stops(face: Face, colour: str) -> Iterator[str]:
    for stop, edges in zip(face.stops, face.stop_edges, strict=True):
        if stop.kind == "city":
            kind = ngettext("city with {slots} slot", "city with {slots} slots", stop.slots)
        else:
            kind = _("town") if stop.kind == "town" else _("off-board")
        kind = kind.format(slots=stop.slots)
        if edges:
            kind = _("{stop} worth {value} with track to {hexes}").format(
                stop=kind, value=money(stop.value(colour)), hexes=listing(_neighbours(face, edges))
            )
        yield kind


def _paths(face: Face) -> Iterator[str]:
    for path in sorted(face.paths):
        start, end = _neighbours(face, path)
        yield _("track from {start} to {end}").format(start=start, end=end)
