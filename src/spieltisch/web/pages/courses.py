"""A game's list of lessons, with how far the player has come."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from spieltisch.web.common.browsers import browser_in
from spieltisch.web.pages.html import render
from spieltisch.web.pages.rules import reading, studying
from spieltisch.web.pages.table.lesson import attempts, find_lesson, resume
from spieltisch.web.screens.registry import game_or_404, screen_for


@require_safe
def course(request: HttpRequest, game: str) -> HttpResponse:
    rules = game_or_404(game)
    tables = attempts(game, browser_in(request.COOKIES))
    reached = dict(tables.order_by("version").values_list("lesson", "version"))
    rows = [
        {
            "lesson": lesson,
            "steps_done": reached.get(lesson.key, 0),
            "is_done": reached.get(lesson.key, 0) >= len(lesson.steps),
        }
        for lesson in screen_for(game).lessons()
    ]
    context = {
        "game": rules,
        "rows": rows,
        "reading": reading(game),
        "studying": studying(game),
        "due": next((r for r in rows if not r["is_done"]), None),
    }
    return render(request, "course", **context)


@require_POST
def begin(request: HttpRequest, game: str, key: str) -> HttpResponse:
    lesson = find_lesson(game_or_404(game).name, key)
    return redirect(resume(lesson, game, browser_in(request.COOKIES), "again" in request.POST))
