"""The home page: the games, and this browser's tables."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from spieltisch.catalog import GAMES
from spieltisch.core.language import listing
from spieltisch.web.common.browsers import browser_in
from spieltisch.web.common.errors import RequestError
from spieltisch.web.pages.account import visitor
from spieltisch.web.pages.html import render
from spieltisch.web.pages.rules import reading
from spieltisch.web.screens.registry import screen_for, shown_games
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.history import UndoRequest
from spieltisch.web.tables.loading import load
from spieltisch.web.tables.models import Key, Row, Seat, Table
from spieltisch.web.tables.rows import Moved, SeatChanged, Undone, kind_of

FINISHED_SHOWN = 8


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    browser = browser_in(request.COOKIES)
    shown = None if "finished" in request.GET else FINISHED_SHOWN + 1
    finished = _my_tables(browser, finished=True, most=shown)
    running = _my_tables(browser, finished=False)
    context = {
        "games": [(GAMES[name].rules, screen_for(name).introduce()) for name in shown_games()],
        "reading": reading,
        "player": visitor(request),
        "tables": sorted(
            running + finished, key=lambda row: (not row["my_turn"], not row["to_fill"])
        ),
        "has_more": len(finished) == shown,
    }
    return render(request, "home", **context)


def _my_tables(browser: str, finished: bool, most: int | None = None) -> list[dict[str, Any]]:
    """Newest first, and replaying only those that may have a request to undo."""
    keys = Key.objects.filter(player__devices=browser)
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
        access = Access.of(table, seats, tokens[table.id])
        if not access.is_spectator:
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
                    "my_turn": table.started and bool(awaited & access.seats),
                    "open_seats": listing(open_seats),
                    "to_fill": access.is_host and bool(open_seats),
                }
            )
    return rows


def _undo_requests(tables: list[Table]) -> dict[str, UndoRequest | None]:
    """These kinds of row end a request, so the last one tells where there can be any."""
    last = Row.objects.filter(table=OuterRef("id"), version=OuterRef("version"))
    asking = last.exclude(kind__in=[kind_of(Moved), kind_of(Undone), kind_of(SeatChanged)])
    requests = {}
    listed = Table.objects.filter(Exists(asking), id__in=[table.id for table in tables])
    for table_id in listed.values_list("id", flat=True):
        with suppress(RequestError):  # its own page says what is wrong
            requests[table_id] = load(table_id).history.request
    return requests


@require_safe
def picture(request: HttpRequest, game: str) -> HttpResponse:
    svg = screen_for(game).picture()
    headers = {
        "Cache-Control": "max-age=3600",
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    }
    return HttpResponse(svg, content_type="image/svg+xml", headers=headers)
