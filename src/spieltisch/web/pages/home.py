"""The home page: the games, and the player's tables."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.views.decorators.http import require_safe

from spieltisch.catalog import GAMES
from spieltisch.core.language import listing
from spieltisch.web.common.errors import RequestError
from spieltisch.web.database.queries import select
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.account import visitor
from spieltisch.web.pages.html import render
from spieltisch.web.pages.rules import reading, studying
from spieltisch.web.players.models import Player
from spieltisch.web.screens.registry import screen_for, shown_games
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.chat import unread_lines
from spieltisch.web.tables.history import UndoRequest
from spieltisch.web.tables.loading import load
from spieltisch.web.tables.models import Seat, Table

FINISHED_SHOWN = 8
_SHOWN = "id, game, name, host_token, started, to_act, changed, asked"
_SEAT_FIELDS = "number", "name", "kind", "token"
_SEATS = f"SELECT table_id, {', '.join(_SEAT_FIELDS)} FROM tables_seat"
_TOKENS = "SELECT table_id, token FROM tables_key WHERE player_id = %s"

# Other apps add to the page here, when Django loads them.
notices: list[Callable[[Player, str], Html]] = []
"""At the top. They also get a CSRF token."""
sections: list[Callable[[Player | None], Html]] = []
"""Below the player's tables."""


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    running, over = (_ids_of_tables(player, done) if player else [] for done in (False, True))
    shown = over if "finished" in request.GET else over[:FINISHED_SHOWN]
    tables = _my_tables(player, running + shown) if player else []
    context = {
        "games": [(GAMES[name].rules, screen_for(name).introduce()) for name in shown_games()],
        "reading": reading,
        "studying": studying,
        "player": player,
        "notices": [draw(player, get_token(request)) for draw in notices] if player else [],
        "tables": sorted(tables, key=_urgency, reverse=True),
        "is_awaited": any(row["is_awaited"] for row in tables),
        "has_more": len(shown) < len(over),
        "sections": [draw(player) for draw in sections],
    }
    return render(request, "home", **context)


def _urgency(row: dict[str, Any]) -> tuple[bool, ...]:
    is_unfinished = row["table"].to_act is not None
    return row["is_awaited"], row["my_turn"], row["to_fill"], is_unfinished


def _my_tables(player: Player, ids: list[str]) -> list[dict[str, Any]]:
    """Newest first, and replaying only those that have a request to undo."""
    if not ids:
        return []
    marks = ", ".join(["%s"] * len(ids))
    found = Table.objects.raw(f"SELECT {_SHOWN} FROM tables_table WHERE id IN ({marks})", ids)
    seated, tokens = defaultdict(list), defaultdict(list)
    for table_id, *seat in select(f"{_SEATS} WHERE table_id IN ({marks}) ORDER BY number", *ids):
        seated[table_id].append(Seat(**dict(zip(_SEAT_FIELDS, seat, strict=True))))
    for table_id, token in select(f"{_TOKENS} AND table_id IN ({marks})", player.id, *ids):
        tokens[table_id].append(token)
    unread = unread_lines(player, ids)
    rows = []
    for table in sorted(found, key=lambda table: table.changed, reverse=True):
        seats = seated[table.id]
        access = Access.of(table, seats, tokens[table.id])
        if not access.is_spectator:
            awaited = set() if table.to_act is None else {table.to_act}
            if request := _undo_request(table):
                awaited = (awaited - {request.seat}) | request.needs
            is_running = table.started and table.to_act is not None
            open_seats = [seat.name for seat in seats if is_running and seat.kind == Seat.Kind.OPEN]
            my_turn = table.started and bool(awaited & access.seats)
            to_fill = access.is_host and bool(open_seats)
            has_company = any(seat.is_person and seat.number not in access.seats for seat in seats)
            has_news = my_turn or to_fill or (is_running and table.id in unread)
            rows.append(
                {
                    "table": table,
                    "title": GAMES[table.game].rules.title,
                    "unread": unread.get(table.id, 0),
                    "names": [seat.name for seat in seats],
                    "waits_for": listing([seats[number].name for number in sorted(awaited)]),
                    "my_turn": my_turn,
                    "open_seats": listing(open_seats),
                    "to_fill": to_fill,
                    "is_awaited": has_company and has_news,
                }
            )
    return rows


def _ids_of_tables(player: Player, finished: bool) -> list[str]:
    query = (
        "SELECT id FROM tables_table WHERE id IN (SELECT table_id FROM tables_key"
        f" WHERE player_id = %s) AND purpose = %s AND to_act IS {'' if finished else 'NOT'} NULL"
        " ORDER BY changed DESC"
    )
    return [table_id for (table_id,) in select(query, player.id, Table.Purpose.PLAY.value)]


def _undo_request(table: Table) -> UndoRequest | None:
    with suppress(RequestError):  # its own page says what is wrong
        return load(table.id).history.request if table.asked else None
    return None


@require_safe
def picture(request: HttpRequest, game: str) -> HttpResponse:
    svg = screen_for(game).picture()
    headers = {
        "Cache-Control": "max-age=3600",
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    }
    return HttpResponse(svg, content_type="image/svg+xml", headers=headers)
