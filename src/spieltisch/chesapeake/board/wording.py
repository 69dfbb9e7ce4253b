"""Why a tile or a station is refused, in sentences."""

from collections.abc import Mapping
from typing import Any

from spieltisch.chesapeake.board.checks import Obstacle
from spieltisch.chesapeake.board.faces import Misfit
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import sentence


@sentence.register(Misfit)
def _misfit(reason: Misfit, facts: Mapping[str, Any]) -> str:
    return {
        Misfit.WRONG_COLOR: _("{hex} does not take a tile of that colour now."),
        Misfit.WRONG_KIND: _("Tile {tile} does not have the towns, cities and label of {hex}."),
        Misfit.CLOSED_EDGE: _("Track on {hex} would lead off the map or against a closed side."),
        Misfit.TRACK_LOST: _("Turned this way, tile {tile} does not keep the track on {hex}."),
    }[reason].format_map(facts)


@sentence.register(Obstacle)
def _obstacle(reason: Obstacle, facts: Mapping[str, Any]) -> str:
    return {
        Obstacle.NO_SUCH_HEX: _("The map has no hex {hex}."),
        Obstacle.NO_SUCH_TILE: _("There is no tile {tile}."),
        Obstacle.NO_SUCH_ROTATION: _("A rotation is a number from 0 to 5."),
        Obstacle.COLOR_TOO_EARLY: _("This phase does not allow the colour of tile {tile}."),
        Obstacle.NONE_LEFT: _("No tile {tile} is left in the supply."),
        Obstacle.TILE_UNREACHED: _("The {corporation} would not reach the new track on {hex}."),
        Obstacle.NO_SUCH_CITY: _("There is no such city on {hex}."),
        Obstacle.CITY_UNREACHED: _("The {corporation} does not reach that city on {hex}."),
        Obstacle.SECOND_IN_HEX: _("The {corporation} already has a station on {hex}."),
        Obstacle.CITY_FULL: _("That city on {hex} has no empty slot."),
        Obstacle.RESERVED: _("The last slot on {hex} is reserved for the {corporation}."),
    }[reason].format_map(facts)
