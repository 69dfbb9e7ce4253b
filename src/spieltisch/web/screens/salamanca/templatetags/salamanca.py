"""The pieces and words of Salamanca, for templates. Pictures come from the board's `<defs>`."""

from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from spieltisch.salamanca.components import FIRST_CARD, PLAGUE_OF_CARD, SWAP_CARD
from spieltisch.salamanca.drawing import pieces
from spieltisch.salamanca.options import SalamancaOptions
from spieltisch.salamanca.wording import names
from spieltisch.web.fragments import fragment
from spieltisch.web.pages.templatetags.table import term
from spieltisch.web.screens.salamanca import glossary
from spieltisch.web.screens.salamanca.situation import Names, Situation

register = template.Library()
register.filter("tile_name", names.tile_name)
register.filter("tile_names", names.tile_names)
register.filter("doubloons", names.doubloons)
register.filter("function_name", names.function_name)
register.filter("function", glossary.function)
register.filter("rule_of", glossary.rule_of)

_CARD_PICTURES = {**PLAGUE_OF_CARD, FIRST_CARD: "first", SWAP_CARD: "swap"}


@lru_cache(maxsize=1024)
def _svg(kind: str, content: str) -> SafeString:
    markup = '<svg class="sal-{}" viewBox="0 0 100 100" aria-hidden="true">{}</svg>'
    return format_html(markup, kind, mark_safe(content))


@register.simple_tag
def picture(name: str) -> SafeString:
    return _svg("icon", pieces.use(name))


@register.simple_tag
def tile(name: str) -> SafeString:
    return _svg("tile", pieces.tile(name))


@register.simple_tag
def squire(now: Situation | Names, seat: int) -> SafeString:
    return _svg("icon", pieces.squire(seat, now.initials[seat]))


@register.simple_tag
def conde(now: Situation | Names, seat: int) -> SafeString:
    return _svg("icon", pieces.conde(seat, now.initials[seat]))


@register.simple_tag
def card_face(value: int) -> SafeString:
    function = picture(_CARD_PICTURES[value]) if value in _CARD_PICTURES else ""
    return format_html("<b>{}</b>{}", value, function)


@register.simple_tag
def small_card(value: int, options: SalamancaOptions, owner: str = "") -> SafeString:
    context = {"value": value, "options": options, "owner": owner}
    return fragment("salamanca/parts/small_card.html", context)


@register.simple_tag
def explained(word: glossary.Term) -> SafeString:
    return term(*word)


@register.filter
def player(seat: int, now: Situation | Names) -> str:
    return now.players[seat]
