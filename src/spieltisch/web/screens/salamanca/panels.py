"""The players' holdings, the tiles to come, and the reference."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from spieltisch.core.language import gettext as _
from spieltisch.core.language import pgettext
from spieltisch.salamanca.components import (
    CARD_VALUES,
    CONDE_INCOME,
    OWNER_INCOME,
    SQUIRES,
    TILES,
    Colour,
)
from spieltisch.salamanca.options import SalamancaOptions
from spieltisch.salamanca.sampling import tiles_in_pile
from spieltisch.salamanca.view import Estate, SalamancaView
from spieltisch.salamanca.wording.names import function_name
from spieltisch.web.markup.parts import Part
from spieltisch.web.screens.base import Panel
from spieltisch.web.screens.salamanca.markup import TEMPLATES
from spieltisch.web.screens.salamanca.situation import last_round


def panels(view: SalamancaView) -> list[Panel]:
    return [
        Panel("estates", _("Players"), partial(_mats, view), "people", "beside", in_bar=True),
        Panel("tiles", pgettext("Salamanca", "Tiles"), partial(_tiles, view), "tiles", in_bar=True),
        Panel(
            "reference", pgettext("Salamanca", "Reference"), partial(_reference, view), in_bar=True
        ),
    ]


def _mats(view: SalamancaView) -> Part:
    return Part(_draw_mats, view.players, view.options, view.to_act, view.estates, view.hand_sizes)


def _draw_mats(
    players: Sequence[str],
    options: SalamancaOptions,
    to_act: int | None,
    estates: Sequence[Estate],
    hand_sizes: Sequence[int],
) -> str:
    """A move changes few of them, so each is a part."""
    mats = [
        TEMPLATES.part(
            "parts/mat",
            players=players,
            options=options,
            seat=seat,
            cards=cards,
            estates=(owned := [estate for estate in estates if estate.owner == seat]),
            squires=SQUIRES - len(owned),
            conde_on=next((estate.cell for estate in estates if estate.conde == seat), None),
        )
        for seat, cards in enumerate(hand_sizes)
    ]
    return TEMPLATES.render("mats", mats=mats, to_act=to_act)


def _tiles(view: SalamancaView) -> Part:
    unseen = tiles_in_pile(view)
    colours = [
        [(name, unseen[name]) for name, tile in TILES.items() if tile.colour is colour]
        for colour in Colour
    ]
    removed = list(Counter(view.removed).items())
    return TEMPLATES.part("tiles", pile_size=view.pile_size, colours=colours, removed=removed)


def _reference(view: SalamancaView) -> Part:
    options = view.options
    plain = [card for card in CARD_VALUES if not function_name(card)]
    context = {
        "players": view.players,
        "seat": view.seat or 0,
        "options": options,
        "owner_income": OWNER_INCOME,
        "conde_income": CONDE_INCOME,
        "last_round": last_round(view),
        "cards": [card for card in CARD_VALUES if card not in plain],
        "plain": [card for card in plain if card in options.deck(len(view.players))],
        "colours": [
            [name for name, tile in TILES.items() if tile.colour is colour and not tile.is_fertile]
            for colour in Colour
        ],
    }
    return TEMPLATES.part("reference", **context)
