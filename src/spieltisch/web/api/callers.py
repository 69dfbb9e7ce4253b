"""Who is calling, and what they may know."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from ninja.security import HttpBearer

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import Forbidden, RequestError
from spieltisch.web.players.members import check_invitation
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.loading import LoadedTable, load
from spieltisch.web.tables.models import NoSuchTable, Table


class WrongToken(RequestError):
    status = 401
    headers: Mapping[str, str] = {"WWW-Authenticate": "Bearer"}


class Token(HttpBearer):
    """It stops only other sites' pages: what a token opens depends on the table."""

    def __call__(self, request: HttpRequest) -> bool:
        origin, host = request.headers.get("Origin"), request.headers.get("Host")
        ours = (f"http://{host}", f"https://{host}", settings.PUBLIC_ADDRESS or None)
        if origin is not None and origin not in ours:
            raise Forbidden(_("Pages of other sites may not use this API."))
        return True

    def authenticate(self, request: HttpRequest, token: str) -> bool:
        return True


@dataclass(frozen=True)
class Caller:
    loaded: LoadedTable
    access: Access

    @property
    def seat(self) -> int | None:
        """Whose view they get. A host who shares a screen gets that of the seat to act."""
        mine, to_act = self.access.seats, self.loaded.match.to_act
        if not self.loaded.table.started:
            return None
        if to_act in mine:
            return to_act
        return min(mine) if len(mine) == 1 else None

    @property
    def is_needed(self) -> bool:
        """Whether there is no more reason for them to wait."""
        loaded, mine = self.loaded, self.access.seats
        if loaded.history.request and loaded.history.request.needs & mine:
            return True
        return loaded.table.started and (loaded.match.to_act in mine or not loaded.is_running)

    def position(self) -> HttpResponse:
        """As `schemas.Position`, but written straight from the view."""
        table, match, history = self.loaded.table, self.loaded.match, self.loaded.history
        view, request, fault = match.view(self.seat), history.request, history.fault
        if fault is not None:
            view = msgspec.structs.replace(view, legal_actions=())
        return as_json(
            {
                "version": table.version,
                "to_act": match.to_act,
                "is_over": match.is_over,
                "view": view,
                "legal_actions": view.legal_actions,
                "deal_chosen": bool(table.deal),
                "undo_request": request
                and {"seat": request.seat, "to": request.to, "needs": sorted(request.needs)},
                "fault": fault and {"message": str(fault), "rule": fault.rule},
            }
        )


def caller_at(request: HttpRequest, table_id: str) -> Caller:
    loaded = load(table_id)
    if loaded.table.purpose != Table.Purpose.PLAY:
        raise NoSuchTable
    header = request.headers.get("Authorization")
    if header is None and settings.MEMBERS_ONLY:
        raise WrongToken(_("This server is for members only."))
    if header is None:
        return Caller(loaded, loaded.access([]))
    scheme, _space, token = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise WrongToken(_("Send the token as “Authorization: Bearer TOKEN”."))
    access = loaded.access([token.strip()])
    if access.is_spectator:
        raise WrongToken(_("That token opens no seat at this table."))
    return Caller(loaded, access)


def check_may_open_tables(request: HttpRequest) -> None:
    if settings.MEMBERS_ONLY:
        if (header := request.headers.get("Authorization")) is None:
            raise WrongToken(_("This server is for members only."))
        check_invitation(header.strip().partition(" ")[2])


def as_json(answer: object) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(answer), content_type="application/json")
