"""A slow game: for whom it waits and until when, and how far the reader has come."""

from contextlib import suppress
from datetime import timedelta
from typing import Annotated, Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from spieltisch.web.common.browsers import browser_in
from spieltisch.web.common.errors import Missing
from spieltisch.web.database.failures import NotStored
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.html import TEMPLATES
from spieltisch.web.pages.table.base import TablePage
from spieltisch.web.players.identity import player_at
from spieltisch.web.players.models import Player
from spieltisch.web.tables import chat, deadlines
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.models import Table

SLOW = timedelta(minutes=15)
"""Before that, the controls say nothing of waiting, and so a move costs no query."""


class Read(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=0)]
    message: Annotated[int, msgspec.Meta(ge=0)]


def draw_if_slow(page: TablePage) -> Html:
    is_slow = timezone.now() - page.table.since > SLOW
    return draw_waiting(page, "waiting") if is_slow and not page.in_history else ""


def draw_waiting(page: TablePage, place: str) -> Html:
    if page.access.is_spectator or not (waiting := page.loaded.once(_waiting)):
        return ""
    is_mine = waiting["seat"] in page.access.seats
    if is_mine and not waiting["due"]:
        return ""
    return TEMPLATES.part("table/waiting", place=place, is_mine=is_mine, **waiting)


def _waiting(loaded: LoadedTable) -> dict[str, Any] | None:
    if (seat := deadlines.awaited(loaded)) is None:
        return None
    due = deadlines.deadline(loaded.table, seat)
    return {
        "seat": seat.number,
        "name": seat.name,
        "since": int(loaded.table.since.timestamp()),
        "due": due and int(due.timestamp()),
        "away": seat.player.away_until if seat.player and seat.player.is_away else None,
    }


def read_by(player: Player | None, page: TablePage) -> dict[str, int] | None:
    """None where nothing is marked. On a first visit, only the chat is."""
    if player is None or page.access.is_spectator or not page.is_online:
        return None
    visit = player.visits.filter(table=page.table).values("version", "message").first()
    return dict(visit or {"version": page.table.version, "message": 0})  # type: ignore[arg-type]


@require_POST
def mark_read(request: HttpRequest, table_id: str) -> HttpResponse:
    """A page reports this as it closes, so nobody would hear of a refusal."""
    with suppress(ValueError, RecursionError, Missing, NotStored):
        read = msgspec.json.decode(request.body, type=Read)
        if player := player_at(browser_in(request.COOKIES)):
            mine = Table.objects.filter(id=table_id, keys__player=player).only("version")
            if table := mine.first():
                chat.mark_read(player, table, read.version, read.message)
    return HttpResponse(status=204, content_type="text/plain")
