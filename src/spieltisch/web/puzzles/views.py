"""The list of a game's puzzles, the way into one, and the strategy guide."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from spieltisch.core.language import gettext as _
from spieltisch.web.common.browsers import browser_in
from spieltisch.web.common.limits import count_new_table
from spieltisch.web.pages.html import render, url
from spieltisch.web.puzzles import guides, progress
from spieltisch.web.puzzles.collection import collection_of
from spieltisch.web.puzzles.guides import TEMPLATES
from spieltisch.web.puzzles.page import find_puzzle, history_of, level_names
from spieltisch.web.screens.registry import game_or_404, screen_for
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.opening import HERE, create_table


def links(game: str) -> list[tuple[str, str, str]]:
    offered = [
        (collection_of(game).puzzles, "hint", _("Puzzles"), "puzzles"),
        (guides.has_guide(game), "book", _("Strategy guide"), "guide"),
    ]
    return [(icon, title, url(route, game)) for exists, icon, title, route in offered if exists]


@require_safe
def puzzles(request: HttpRequest, game: str) -> HttpResponse:
    rules, coaching = game_or_404(game), screen_for(game).coaching
    if coaching is None or not (every := collection_of(game).puzzles):
        raise Http404
    solved = progress.solved_by(browser_in(request.COOKIES), game) & {each.key for each in every}
    themes = [
        (area, title, own)
        for area, title in coaching.areas().items()
        if (own := [each for each in every if each.area == area])
    ]
    return render(
        request,
        "puzzles",
        200,
        TEMPLATES,
        game=rules,
        themes=themes,
        levels=level_names(),
        solved=solved,
        count=len(every),
        due=next((each for each in every if each.key not in solved), None),
        has_guide=guides.has_guide(game),
    )


@require_POST
def begin(request: HttpRequest, game: str) -> HttpResponse:
    puzzle = find_puzzle(game_or_404(game).name, request.POST.get("puzzle", ""))
    browser, purpose = browser_in(request.COOKIES), Table.Purpose.PUZZLE
    table = Table.objects.filter(keys__player__devices=browser, game=game, purpose=purpose).first()
    if table is None:
        count_new_table()
        match = history_of(game, puzzle.source).match.at(0)
        everyone = [HERE] * len(match.players)
        fields = {"purpose": purpose, "record": match.record(), "hints": False}
        table = create_table(match, everyone, browser, **fields)
    return redirect(f"{table.get_absolute_url()}?puzzle={puzzle.key}")


@require_safe
def guide(request: HttpRequest, game: str) -> HttpResponse:
    rules = game_or_404(game)
    if not guides.has_guide(game):
        raise Http404
    return render(request, "guide", 200, TEMPLATES, game=rules, text=guides.draw_guide(game))
