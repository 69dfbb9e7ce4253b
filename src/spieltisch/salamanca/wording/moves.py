"""Moves in full words, which name what lies on a space or a cell."""

from spieltisch.core.language import gettext as _
from spieltisch.core.view import phrase_in
from spieltisch.salamanca.actions import Conde, Plague, Sell, Take
from spieltisch.salamanca.components import PLAGUE_OF_CARD, SPACES, PlagueKind
from spieltisch.salamanca.view import SalamancaView
from spieltisch.salamanca.wording.names import the_building, the_tiles, tile_name


@phrase_in.register
def _take(action: Take, view: SalamancaView) -> str:
    return _("take {tiles}").format(tiles=the_tiles(view.display[SPACES.index(action.space)]))


@phrase_in.register
def _sell(action: Sell, view: SalamancaView) -> str:
    building = the_building(view.board[action.cell])
    return _("sell {building} on {cell}").format(building=building, cell=action.cell)


@phrase_in.register
def _conde(action: Conde, view: SalamancaView) -> str:
    estate = next(estate for estate in view.estates if estate.cell == action.cell)
    return _("put the conde on {owner}'s {building} on {cell}").format(
        owner=view.players[estate.owner], building=tile_name(estate.building), cell=action.cell
    )


@phrase_in.register
def _plague(action: Plague, view: SalamancaView) -> str:
    message = {
        PlagueKind.POISON: _("put the poison on {cell}"),
        PlagueKind.RAT: _("put the rat on {cell}"),
        PlagueKind.LOCUST: _("put the locust on {cell}"),
        PlagueKind.RUIN: _("put the ruin on {cell}"),
    }[PLAGUE_OF_CARD[view.order[view.turn].value]]
    return message.format(cell=action.cell)
