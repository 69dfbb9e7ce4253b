"""Words that hints, the log, the review and the controls share."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from spieltisch.chesapeake.components import HEXES, TILES
from spieltisch.chesapeake.routing import Route
from spieltisch.chesapeake.state import BANK, Offer, Party
from spieltisch.core.language import gettext as _
from spieltisch.core.language import ngettext, number, pgettext

# Two areas span two hexes, of which the map names only one.
_AREAS = {
    printed.id: stop.area for printed in HEXES.values() for stop in printed.stops if stop.area
}


def money(amount: int) -> str:
    """$1,100 or 1.100 $."""
    return ("−" if amount < 0 else "") + _("${amount}").format(amount=number(abs(amount)))


def party_name(party: Party, players: Sequence[str]) -> str:
    if isinstance(party, int):
        return players[party]
    return _("the bank") if party == BANK else party


def place_name(hex_id: str) -> str:
    """What players call the hex: its town or city, or else its coordinates."""
    name = _AREAS.get(hex_id) or (hex_id in HEXES and HEXES[hex_id].name) or hex_id
    return {
        "Washington DC": "Washington",
        "West Virginia Coal": _("West Virginia Coal"),
        "Delmarva Peninsula": _("Delmarva Peninsula"),
    }.get(name, name)


def hex_name(hex_id: str) -> str:
    """Richmond (G13), or G7."""
    place = place_name(hex_id)
    return hex_id if place == hex_id else f"{place} ({hex_id})"


def bearings(tile: str, rotation: int) -> str:
    """How it is turned, by the sides that its track leads to. A switch's trunk comes first."""
    points = pgettext("compass", "N NE SE S SW NW").split()
    ends = chain.from_iterable(TILES[tile].track if tile in TILES else ())
    sides = Counter((int(end[1]) + rotation + 3) % 6 for end in ends if end[0] == "e")
    return "–".join(points[side] for side in sorted(sides, key=lambda side: (-sides[side], side)))


def tile_name(tile: str, rotation: int) -> str:
    name, sides = _("tile {tile}").format(tile=tile), bearings(tile, rotation)
    return f"{name} ({sides})" if sides else name


def route_name(route: Route) -> str:
    stops = " – ".join(place_name(hex_id) for hex_id, _stop in route.stops)
    return f"{stops} ({train_name(route.train)})"


def train_name(train: str) -> str:
    return _("D-train") if train == "D" else _("{train}-train").format(train=train)


def shares(count: int, corporation: str) -> str:
    message = ngettext("{count} {corporation} share", "{count} {corporation} shares", count)
    return message.format(count=count, corporation=corporation)


def offered(offer: Offer) -> str:
    """What an offer is for."""
    if offer.kind == "private":
        return _("the {private}").format(private=offer.item)
    return _("a {train} of the {seller}").format(train=train_name(offer.item), seller=offer.seller)
