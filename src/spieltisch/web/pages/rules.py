"""A game's rulebook, player aid and numbered rules."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from markupsafe import Markup

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.web.pages.html import render, url
from spieltisch.web.pages.numbered_rules import numbered_rules
from spieltisch.web.pages.variants import Variant
from spieltisch.web.screens.registry import game_or_404, screen_for

more_to_study: list[Callable[[str], list[tuple[str, str, str]]]] = []
"""Other apps' pages about a game: each gives icons, titles and addresses."""


def studying(game: str) -> list[tuple[str, str, str]]:
    return [link for links in more_to_study for link in links(game)]


def reading(game: str, seats: int | None = None, options: Any = None) -> list[tuple[str, str, str]]:
    """The key, title and address of each page, for those seats and options or the usual ones."""
    return _reading(game, seats, options, language.current())


@lru_cache(maxsize=256)
def _reading(game: str, seats: int | None, options: Any, _code: str) -> list[tuple[str, str, str]]:
    if screen_for(game).books is None:
        return [("rules", _("Rules"), url("rules", game))]
    query = Variant(game_or_404(game), seats, options).query() if seats else ""
    titles = {"rulebook": _("Rulebook"), "aid": _("Player aid"), "rules": _("Numbered rules")}
    return [(key, title, url(key, game) + query) for key, title in titles.items()]


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    variant, _faults = Variant.asked_for(game_or_404(game), request.GET)  # only to hand it on
    text = numbered_rules(screen_for(game).folder, language.current())
    return _page(request, "rules", variant, text)


@require_safe
def book(request: HttpRequest, game: str, key: str) -> HttpResponse:
    """The rulebook or the aid."""
    if (books := screen_for(game).books) is None:
        raise Http404
    variant, faults = Variant.asked_for(game_or_404(game), request.GET)
    draw = books.aid if key == "aid" else books.rulebook
    text = _drawn(draw, variant.seats, variant.options, language.current())
    status = 400 if faults else 200
    return _page(request, key, variant, text, status, faults=faults, stylesheet=books.stylesheet)


@lru_cache(maxsize=16)
def _drawn(draw: Callable[[int, Any], Markup], seats: int, options: Any, _code: str) -> Markup:
    return draw(seats, options)


def _page(
    request: HttpRequest, key: str, variant: Variant, text: str, status: int = 200, **more: object
) -> HttpResponse:
    pages = reading(variant.game.name, variant.seats, variant.options)
    chapters = re.findall(r'<h2 id="([\w-]+)">(.*?)</h2>', text)
    context = {
        "game": variant.game,
        "variant": variant,
        "key": key,
        "pages": pages,
        "title": next(title for page, title, _address in pages if page == key),
        "chapters": [(anchor, Markup(title)) for anchor, title in chapters],
        "text": text,
    }
    return render(request, f"rules/{key}", status, **context, **more)
