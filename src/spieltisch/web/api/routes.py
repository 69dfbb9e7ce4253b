"""The routes. Their docstrings appear on the OpenAPI page."""

import asyncio
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Query, Router, Status

from spieltisch import catalog
from spieltisch.core.language import gettext as _
from spieltisch.core.setup import check_new_name, check_seats
from spieltisch.web.api import schemas
from spieltisch.web.api.callers import Caller, as_json, caller_at, check_may_open_tables
from spieltisch.web.common.errors import Forbidden
from spieltisch.web.common.links import reachable
from spieltisch.web.common.threads import REQUESTS, in_thread
from spieltisch.web.live.hub import hub
from spieltisch.web.tables import chat, moves, records, seats, undo
from spieltisch.web.tables.models import Message, Seat, Table
from spieltisch.web.tables.opening import REMOTE, Occupant, bot_at, open_game

LONGEST_WAIT = 300
REFUSALS = frozenset({401, 403, 404, 409, 413, 422, 429})

router = Router(tags=["tables"])


def answers(status: int, schema: object) -> dict[Any, Any]:
    return {status: schema, REFUSALS: schemas.Error}


POSITION = answers(200, schemas.Position)


@router.post("/tables", response=answers(201, schemas.OpenedTable))
def create_table(request: HttpRequest, payload: schemas.NewTable) -> Status[Any]:
    """The game starts at once. The tokens are given only here."""
    check_may_open_tables(request)
    origin = _origin(request)
    check_seats(catalog.find_game(payload.game), len(payload.seats))
    names: list[str] = []
    for seat in payload.seats:
        names.append(check_new_name(seat.name, names))
    match = catalog.new(payload.game, names, seed=payload.seed, options=payload.options)
    deal = Table.Deal.UNKNOWN if payload.seed is None else Table.Deal.NUMBER
    table = open_game(match, [_occupant(seat.bot) for seat in payload.seats], deal=deal)
    opened = schemas.OpenedTable(
        id=table.id,
        url=origin + table.get_absolute_url(),
        host_token=table.host_token,
        seats=[_seat_link(origin, seat) for seat in table.seats.all()],
    )
    return Status(201, opened)


@router.get("/tables/{slug:id}", response=POSITION)
async def get_table(
    request: HttpRequest,
    id: str,
    after: int | None = None,
    wait: float = Query(0, ge=0),  # type: ignore[type-arg]
) -> HttpResponse:
    """Waits up to `wait` seconds for a version other than `after`; with no `after`, for your turn.

    When the time is up, the answer is the table as it stands.
    """
    deadline = asyncio.get_running_loop().time() + min(wait, LONGEST_WAIT)

    def look(is_last: bool) -> tuple[int, HttpResponse | None]:
        caller = caller_at(request, id)
        table = caller.loaded.table
        has_come = caller.is_needed if after is None else table.version != after
        return table.revision, caller.position() if has_come or is_last else None

    with hub.following(id) as follower:
        while True:
            follower.woken.clear()
            is_last = hub.is_closing or asyncio.get_running_loop().time() >= deadline
            follower.revision, answer = await in_thread(REQUESTS, look)(is_last)
            if answer is not None:
                return answer
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await follower.woken.wait()


@router.post("/tables/{slug:id}/actions", response=POSITION)
def play(request: HttpRequest, id: str, payload: schemas.MoveRequest) -> HttpResponse:
    """Answers once the move is on disk. `end_game` takes the host's token."""
    caller = caller_at(request, id)
    loaded, access = caller.loaded, caller.access
    if payload.action.get("type") != "end_game":
        seat = moves.check_turn(loaded, access, payload.version)
        if payload.action.get("seat", seat) != seat:  # a saved game's actions name their seats
            raise Forbidden(_("That is not your seat."))
    return Caller(moves.play(loaded, access, payload.version, payload.action), access).position()


@router.get("/tables/{slug:id}/record", response=answers(200, dict[str, Any]))
def get_record(request: HttpRequest, id: str) -> HttpResponse:
    """The saved game; 403 while that would reveal a secret."""
    caller = caller_at(request, id)
    return as_json(records.hand_out(caller.loaded, caller.access).record())


@router.post("/tables/{slug:id}/undo", response=POSITION)
def ask_to_undo(request: HttpRequest, id: str, payload: schemas.Versioned) -> HttpResponse:
    """Takes back your last decision, or opens an `undo_request` if others must agree."""
    caller = caller_at(request, id)
    after = undo.undo(caller.loaded, caller.access, payload.version)
    return Caller(after, caller.access).position()


@router.post("/tables/{slug:id}/undo/answer", response=POSITION)
def answer_undo(request: HttpRequest, id: str, payload: schemas.Answer) -> HttpResponse:
    """Agrees to the `undo_request` or declines it. Whoever asked withdraws it by declining."""
    caller = caller_at(request, id)
    after = undo.answer(caller.loaded, caller.access, payload.version, payload.agree)
    return Caller(after, caller.access).position()


@router.get("/tables/{slug:id}/chat", response=answers(200, list[schemas.ChatLine]))
def get_chat(request: HttpRequest, id: str) -> HttpResponse:
    """Oldest first. It is not for spectators."""
    caller = caller_at(request, id)
    caller.access.check_at_table()
    said = caller.loaded.table.messages.filter(kind=Message.Kind.CHAT).order_by("id")
    return as_json(list(said.values("name", "text", "version")))


@router.post("/tables/{slug:id}/chat", response=answers(204, None))
def say(request: HttpRequest, id: str, payload: schemas.ChatText) -> Status[None]:
    caller = caller_at(request, id)
    chat.say(caller.loaded, caller.access, payload.text)
    return Status(204, None)


@router.post("/tables/{slug:id}/seats/{int:seat}", response=answers(200, schemas.SeatLink))
def hand_over_seat(
    request: HttpRequest, id: str, seat: int, payload: schemas.Successor
) -> schemas.SeatLink:
    """For the host: gives the seat to a bot or a new person, which ends its old token."""
    caller, origin = caller_at(request, id), _origin(request)
    after = seats.hand_seat(
        caller.loaded, caller.access, seat, _occupant(payload.bot), payload.name
    )
    return _seat_link(origin, after.seats[seat])


@router.post("/tables/{slug:id}/seats/{int:seat}/leave", response=answers(204, None))
def leave_seat(request: HttpRequest, id: str, seat: int) -> Status[None]:
    """Gives up your seat, and a bot takes over."""
    caller = caller_at(request, id)
    seats.leave(caller.loaded, caller.access, seat)
    return Status(204, None)


# It shares its path with `get_table`, so it has to be async too.
@router.delete("/tables/{slug:id}", response=answers(204, None))
async def delete_table(request: HttpRequest, id: str) -> Status[None]:
    """For the host."""
    caller = await in_thread(REQUESTS, caller_at)(request, id)
    await in_thread(REQUESTS, seats.delete_table)(caller.loaded, caller.access)
    return Status(204, None)


def _occupant(level: str | None) -> Occupant:
    return REMOTE if level is None else bot_at(level)


def _seat_link(origin: str, seat: Seat) -> schemas.SeatLink:
    if not seat.is_person:
        return schemas.SeatLink(name=seat.name, token=None, url=None)
    address = origin + reverse("key", args=[seat.token])
    return schemas.SeatLink(name=seat.name, token=seat.token, url=address)


def _origin(request: HttpRequest) -> str:
    """It can fail, so ask before making a token that only this answer will hold."""
    return reachable(f"{request.scheme}://{request.get_host()}")
