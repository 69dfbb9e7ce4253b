"""The names printed on the map."""

from spieltisch.chesapeake.components import HEXES
from spieltisch.core.language import gettext as _


def printed_name(hex_id: str) -> str:
    name = HEXES[hex_id].name or ""
    if name == "West Virginia Coal":
        return _("West Virginia Coal")
    return _("Delmarva Peninsula") if name == "Delmarva Peninsula" else name
