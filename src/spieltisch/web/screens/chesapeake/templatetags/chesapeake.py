"""The game's pieces and words, for its templates."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from spieltisch.chesapeake import drawing
from spieltisch.chesapeake.board import Face
from spieltisch.chesapeake.wording import names
from spieltisch.core.language import gettext as _
from spieltisch.web.pages.templatetags.table import term
from spieltisch.web.screens.chesapeake import pointers
from spieltisch.web.screens.chesapeake.glossary import TERMS

_term = cache(term)

register = template.Library()
register.filter("money", names.money)
register.filter("place_name", names.place_name)
register.filter("train_name", names.train_name)


@register.filter
def slug(name: str) -> str:
    return pointers.slug(name)


@register.filter
def explained(word: str, key: str) -> SafeString:
    """The word, explaining the term of the glossary that has this key."""
    return _term(word, _(TERMS[key].explanation), TERMS[key].rule)


@register.filter
def marker(corporation: str) -> SafeString:
    return _marker(corporation)


@cache
def _marker(corporation: str) -> SafeString:
    fill, letters = drawing.colours(corporation)
    return format_html(
        '<svg class="ch-marker" viewBox="0 0 38 18" role="img" aria-label="{0}">'
        '<rect x=".5" y=".5" width="37" height="17" rx="8.5" fill="{1}"/>'
        '<text x="19" y="13" fill="{2}">{0}</text></svg>',
        corporation,
        fill,
        letters,
    )


@register.filter
def trains(owned: Iterable[str]) -> SafeString:
    return _trains(tuple(owned))


@cache
def _trains(owned: tuple[str, ...]) -> SafeString:
    return format_html_join(" ", '<b class="ch-train ch-train-{0}">{0}</b>', zip(owned))


@register.filter
def tile(face: Face) -> SafeString:
    return mark_safe(drawing.draw_tile(face))


@register.filter
def swatch(index: int) -> SafeString:
    return mark_safe(drawing.swatch(index))
