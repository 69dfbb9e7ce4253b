"""The home page: the games, and this browser's tables."""

from collections import defaultdict
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from spieltisch.catalog import GAMES
from spieltisch.core.game import AnyGame
from spieltisch.web.middleware import browser_in
from spieltisch.web.screens import screen_for
from spieltisch.web.tables.models import Key, Table
from spieltisch.web.tables.sitting import visitor_at

FINISHED_SHOWN = 8


def game_or_404(name: str) -> AnyGame:
    if name not in GAMES:
        raise Http404
    return GAMES[name].rules


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    browser = browser_in(request.COOKIES)
    shown = None if "finished" in request.GET else FINISHED_SHOWN + 1
    finished = _my_tables(browser, finished=True, most=shown)
    running = _my_tables(browser, finished=False)
    context = {
        "games": [(entry.rules, screen_for(name).introduce()) for name, entry in GAMES.items()],
        "tables": sorted(running, key=lambda row: not row["my_turn"]) + finished,
        "has_more": len(finished) == shown,
    }
    return render(request, "pages/home.html", context)


def _my_tables(browser: str, finished: bool, most: int | None = None) -> list[dict[str, Any]]:
    """Newest first, and without replaying any."""
    keys = Key.objects.filter(browser=browser)
    tables = Table.objects.filter(
        id__in=keys.values("table"), purpose=Table.Purpose.PLAY, to_act__isnull=finished
    )
    found = list(tables.defer("record").order_by("-changed").prefetch_related("seats")[:most])
    tokens = defaultdict(list)
    for key in keys.filter(table__in=found):
        tokens[key.table_id].append(key.token)
    rows = []
    for table in found:
        seats = list(table.seats.all())
        visitor = visitor_at(table, seats, tokens[table.id])
        if not visitor.is_spectator:
            rows.append(
                {
                    "table": table,
                    "title": GAMES[table.game].rules.title,
                    "names": [seat.name for seat in seats],
                    "waits_for": None if table.to_act is None else seats[table.to_act].name,
                    "my_turn": table.started and table.to_act in visitor.seats,
                }
            )
    return rows


@require_safe
def picture(request: HttpRequest, game: str) -> HttpResponse:
    svg = screen_for(game_or_404(game).name).picture()
    headers = {
        "Cache-Control": "max-age=3600",
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    }
    return HttpResponse(svg, content_type="image/svg+xml", headers=headers)
