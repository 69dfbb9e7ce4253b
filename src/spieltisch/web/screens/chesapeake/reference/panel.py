"""The Reference tab."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from spieltisch.chesapeake.board import Face, face
from spieltisch.chesapeake.components import (
    HEXES,
    HOLDING_LIMIT,
    PHASES,
    POOL_LIMIT,
    PRIVATES,
    TILES,
)
from spieltisch.chesapeake.state import State
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing, pgettext
from spieltisch.web.screens.base import Panel
from spieltisch.web.screens.chesapeake.glossary import power_of
from spieltisch.web.screens.chesapeake.markup import TEMPLATES
from spieltisch.web.screens.chesapeake.reference.comparison import differences
from spieltisch.web.screens.chesapeake.reference.money import flows

_OPEN_COUNTRY = "C7"
"""A hex with nothing printed on it, to show a tile on."""


def reference(view: ChesapeakeView) -> Panel:
    return Panel("reference", _("Reference"), partial(_draw, view))


def _draw(view: ChesapeakeView) -> str:
    state = view.state
    context = {
        "state": state,
        "edition": state.edition,
        "exported": listing(list(state.edition.exported_trains)),
        "holding_limit": HOLDING_LIMIT,
        "pool_limit": POOL_LIMIT,
        "certificate_limit": view.certificate_limit,
        "phases": list(_phases(state)),
        "flows": flows(view.events),
        "privates": [(private, power_of(private, state)) for private in PRIVATES.values()],
        "tiles": [(title, list(_tiles(state, colour))) for colour, title in _colours().items()],
        "printed": [
            {"name": printed.name, "becomes": _faces(printed.upgrades_to)}
            for printed in HEXES.values()
            if printed.color == "yellow"
        ],
        "differences": differences(state.edition),
    }
    return TEMPLATES.render("reference/panel", **context)


def _colours() -> dict[str, str]:
    return {
        "yellow": pgettext("tiles", "Yellow"),
        "green": pgettext("tiles", "Green"),
        "brown": pgettext("tiles", "Brown"),
        "gray": pgettext("tiles", "Gray"),
    }


def _phases(state: State) -> Iterator[dict[str, Any]]:
    trains = state.edition.trains
    for train, phase in zip(trains, PHASES.values(), strict=True):
        yield {
            "phase": phase,
            "train": train,
            "colour": _colours()[phase.tile_colors[-1]],
            "rusts": tuple(old.id for old in trains if old.rusts_in_phase == phase.id),
        }


def _tiles(state: State, colour: str) -> Iterator[dict[str, Any]]:
    for tile in TILES.values():
        if tile.color == colour:
            yield {
                "face": face(_OPEN_COUNTRY, tile.id, 0),
                "count": tile.count,
                "left": state.board.supply(tile.id),
                "becomes": _faces(tile.upgrades_to),
            }


def _faces(tiles: tuple[str, ...]) -> list[Face]:
    return [face(_OPEN_COUNTRY, tile, 0) for tile in tiles]
