"""The home page: the games, and this browser's tables."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from spieltisch.catalog import GAMES
from spieltisch.core.game import AnyGame
from spieltisch.core.language import listing
from spieltisch.web.middleware import browser_in
from spieltisch.web.screens import screen_for
from spieltisch.web.tables.errors import TableError
from spieltisch.web.tables.models import Key, Row, Seat, Table
from spieltisch.web.tables.progress import UndoRequest
from spieltisch.web.tables.sitting import load, visitor_at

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
        "tables": sorted(
            running + finished, key=lambda row: (not row["my_turn"], not row["to_fill"])
        ),
        "has_more": len(finished) == shown,
    }
    return render(request, "pages/home.html", context)


def _my_tables(browser: str, finished: bool, most: int | None = None) -> list[dict[str, Any]]:
    """Newest first, and replaying only those that may have a request to undo."""
    keys = Key.objects.filter(browser=browser)
    tables = Table.objects.filter(
        id__in=keys.values("table"), purpose=Table.Purpose.PLAY, to_act__isnull=finished
    )
    found = list(tables.defer("record").order_by("-changed").prefetch_related("seats")[:most])
    tokens = defaultdict(list)
    for key in keys.filter(table__in=found):
        tokens[key.table_id].append(key.token)
    requests = _undo_requests(found)
    rows = []
    for table in found:
        seats = list(table.seats.all())
        visitor = visitor_at(table, seats, tokens[table.id])
        if not visitor.is_spectator:
            awaited = set() if table.to_act is None else {table.to_act}
            if request := requests.get(table.id):
                awaited = (awaited - {request.seat}) | request.needs
            is_running = table.started and table.to_act is not None
            open_seats = [seat.name for seat in seats if is_running and seat.kind == Seat.Kind.OPEN]
            rows.append(
                {
                    "table": table,
                    "title": GAMES[table.game].rules.title,
                    "names": [seat.name for seat in seats],
                    "waits_for": listing([seats[number].name for number in sorted(awaited)]),
                    "my_turn": table.started and bool(awaited & visitor.seats),
                    "open_seats": listing(open_seats),
                    "to_fill": visitor.is_host and bool(open_seats),
                }
            )
    return rows


def _undo_requests(tables: list[Table]) -> dict[str, UndoRequest | None]:
    """Any other kind of row ends a request, so the last one tells where there can be any."""
    last = Row.objects.filter(table=OuterRef("id"), version=OuterRef("version"))
    asking = last.filter(kind__in=[Row.Kind.REQUEST, Row.Kind.ANSWER, Row.Kind.HINT])
    requests = {}
    listed = Table.objects.filter(Exists(asking), id__in=[table.id for table in tables])
    for table_id in listed.values_list("id", flat=True):
        with suppress(TableError):  # its own page says what is wrong
            requests[table_id] = load(table_id).progress.request
    return requests


@require_safe
def picture(request: HttpRequest, game: str) -> HttpResponse:
    svg = screen_for(game_or_404(game).name).picture()
    headers = {
        "Cache-Control": "max-age=3600",
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    }
    return HttpResponse(svg, content_type="image/svg+xml", headers=headers)
