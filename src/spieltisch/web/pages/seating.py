"""Who is at the table, as the header, the lobby and the Table panel show it."""

from collections.abc import Collection
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from spieltisch.core.language import gettext as _
from spieltisch.web.pages import extras
from spieltisch.web.pages.links import is_local, link, reachable
from spieltisch.web.pages.result import has_export
from spieltisch.web.pages.visit import Visit
from spieltisch.web.tables import records
from spieltisch.web.tables.models import Seat
from spieltisch.web.tables.opening import HERE, OPEN, Occupant, bot_at

BOT_NAMES = ("Gizmo", "Robo", "Dynamo", "Piston", "Turbo", "Servo", "Rotor")


def level_names() -> dict[str, str]:
    return {
        "easy": _("Computer, easy"),
        "normal": _("Computer, normal"),
        "hard": _("Computer, hard"),
    }


def occupant_names() -> dict[str, str]:
    return {HERE.kind: _("At this screen"), OPEN.kind: _("Invite by link"), **level_names()}


def bot_name(seat: int, taken: Collection[str]) -> str:
    """A table has at most six seats, so one is free."""
    folded = {name.casefold() for name in taken}
    names = BOT_NAMES[seat % len(BOT_NAMES) :] + BOT_NAMES
    return next(name for name in names if name.casefold() not in folded)


def occupant_called(key: str) -> Occupant:
    return {HERE.kind: HERE, OPEN.kind: OPEN}.get(key) or bot_at(key)


def seat_rows(visit: Visit) -> list[dict[str, Any]]:
    to_act = visit.sitting.match.to_act if visit.sitting.is_running else None
    rows = []
    for seat in visit.sitting.seats:
        seconds = visit.sitting.progress.seconds_used.get(seat.number, 0)
        if seat.number == to_act:
            seconds += max((timezone.now() - visit.sitting.progress.changed).total_seconds(), 0)
        rows.append(
            {
                "number": seat.number,
                "name": seat.name,
                "kind": seat.kind,
                "status": _status(seat, visit),
                "is_person": seat.is_person,
                "shows_presence": seat.is_person and visit.is_online,
                "is_mine": seat.number in visit.visitor.seats,
                "to_act": seat.number == to_act,
                "seconds": int(seconds),
            }
        )
    return rows


def _status(seat: Seat, visit: Visit) -> str:
    if seat.kind == Seat.Kind.BOT:
        return level_names().get(seat.level, _("Computer, random"))
    if seat.kind == Seat.Kind.OPEN:
        return _("Open seat")
    if seat.number in visit.visitor.seats:
        return _("At this screen")
    return _("At the host’s screen") if seat.kind == Seat.Kind.HERE else _("On their own device")


def invitation(visit: Visit) -> dict[str, Any] | None:
    """For the host, while a seat is open."""
    if not visit.visitor.is_host or all(s.kind != Seat.Kind.OPEN for s in visit.sitting.seats):
        return None
    return {
        "address": link(visit.origin, "join", visit.table.invitation),
        "is_local": is_local(reachable(visit.origin)),
    }


def draw_table_panel(visit: Visit) -> str:
    table, origin = visit.table, visit.origin
    chosen = visit.match.options.as_dict()
    usual = visit.match.rules.options_type().as_dict()
    context = {
        "visit": visit,
        "seats": seat_rows(visit),
        "occupants": occupant_names(),
        "invitation": invitation(visit),
        "own_links": [(seat, link(origin, "key", seat.token)) for seat in visit.my_seats],
        "host_link": visit.visitor.is_host and link(origin, "key", table.host_token),
        "watch_link": link(origin, "table", table.id),
        "may_download": records.may_download(visit.sitting, visit.visitor),
        "has_export": has_export(visit),
        "options": [
            (option, dict(option.choices).get(chosen[option.name], chosen[option.name]))
            for option in visit.screen.introduce().options
            if chosen[option.name] != usual[option.name]
        ],
        "extras": extras.drawn(extras.in_table_panel, visit),
    }
    return render_to_string("table/panel.html", context)
