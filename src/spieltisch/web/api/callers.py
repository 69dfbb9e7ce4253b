"""Who is calling, and what they may know."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from ninja.security import HttpBearer

from spieltisch.core.language import gettext as _
from spieltisch.web.tables.errors import Forbidden, TableError
from spieltisch.web.tables.sitting import Sitting, Visitor, load


class WrongToken(TableError):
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
    sitting: Sitting
    visitor: Visitor

    @property
    def seat(self) -> int | None:
        """Whose view they get. A host who shares a screen gets that of the seat to act."""
        mine, to_act = self.visitor.seats, self.sitting.match.to_act
        if not self.sitting.table.started:
            return None
        if to_act in mine:
            return to_act
        return min(mine) if len(mine) == 1 else None

    @property
    def is_needed(self) -> bool:
        """Whether there is no more reason for them to wait."""
        sitting, mine = self.sitting, self.visitor.seats
        if sitting.progress.request and sitting.progress.request.needs & mine:
            return True
        return sitting.table.started and (sitting.match.to_act in mine or not sitting.is_running)

    def position(self) -> HttpResponse:
        """As `schemas.Position`, but written straight from the view."""
        table, match, progress = self.sitting.table, self.sitting.match, self.sitting.progress
        view, wish, fault = match.view(self.seat), progress.request, progress.fault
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
                "undo_request": wish
                and {"seat": wish.seat, "to": wish.to, "needs": sorted(wish.needs)},
                "fault": fault and {"message": str(fault), "rule": fault.rule},
            }
        )


def caller_at(request: HttpRequest, table_id: str) -> Caller:
    sitting = load(table_id)
    header = request.headers.get("Authorization")
    if header is None:
        return Caller(sitting, sitting.visitor([]))
    scheme, _space, token = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise WrongToken(_("Send the token as “Authorization: Bearer TOKEN”."))
    visitor = sitting.visitor([token.strip()])
    if visitor.is_spectator:
        raise WrongToken(_("That token opens no seat at this table."))
    return Caller(sitting, visitor)


def as_json(answer: object) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(answer), content_type="application/json")
