"""Words that the phrases share."""

from collections.abc import Sequence

from spieltisch.chesapeake.components import HEXES
from spieltisch.chesapeake.state import BANK, Offer, Party
from spieltisch.core.language import gettext as _
from spieltisch.core.language import ngettext, number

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
