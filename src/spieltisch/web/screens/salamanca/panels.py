"""The players' holdings, the tiles to come, and the reference."""

from collections import Counter
from functools import partial

from django.template.loader import render_to_string

from spieltisch.core.language import gettext as _
from spieltisch.core.language import pgettext
from spieltisch.salamanca import components
from spieltisch.salamanca.components import CARD_VALUES, TILES, Colour
from spieltisch.salamanca.sampling import tiles_in_pile
from spieltisch.salamanca.wording.names import function_name
from spieltisch.web.fragments import fragment
from spieltisch.web.screens.base import Panel
from spieltisch.web.screens.salamanca import ending, glossary
from spieltisch.web.screens.salamanca.situation import Situation


def panels(now: Situation) -> list[Panel]:
    return [
        Panel("estates", _("Estates"), partial(_players, now), beside=True),
        Panel("tiles", pgettext("Salamanca", "Tiles"), partial(_tiles, now)),
        Panel("reference", pgettext("Salamanca", "Reference"), partial(_reference, now)),
    ]


def _players(now: Situation) -> str:
    view = now.view
    rows = [
        {
            "seat": seat,
            "name": name,
            "estates": [estate for estate in view.estates if estate.owner == seat],
            "squires": view.free_squires[seat],
            "conde": next((estate for estate in view.estates if estate.conde == seat), None),
        }
        for seat, name in enumerate(view.players)
    ]
    context = {
        "now": now.names,
        "to_act": view.to_act,
        "rows": rows,
        "terms": glossary.terms(view.options),
    }
    return fragment("salamanca/players.html", context)


def _tiles(now: Situation) -> str:
    unseen = tiles_in_pile(now.view)
    colours = [
        [(name, unseen[name]) for name, tile in TILES.items() if tile.colour is colour]
        for colour in Colour
    ]
    context = {"view": now.view, "colours": colours, "removed": Counter(now.view.removed).items()}
    return render_to_string("salamanca/tiles.html", context)


def _reference(now: Situation) -> str:
    options = now.view.options
    plain = [card for card in CARD_VALUES if not function_name(card)]
    context = {
        "now": now,
        "seat": now.view.seat or 0,
        "options": options,
        "box": components,
        "terms": glossary.terms(options),
        "last_round": ending.last_round(now.view),
        "cards": [card for card in CARD_VALUES if card not in plain],
        "plain": [card for card in plain if card in options.deck(len(now.view.players))],
        "colours": [
            [name for name, tile in TILES.items() if tile.colour is colour and not tile.is_fertile]
            for colour in Colour
        ],
    }
    return render_to_string("salamanca/reference.html", context)
