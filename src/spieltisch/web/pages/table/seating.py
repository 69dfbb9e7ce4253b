"""Who is at the table, as the header, the lobby and the Table tab show it."""

from collections.abc import Mapping, Sequence
from typing import Any

from spieltisch.core.language import gettext as _
from spieltisch.core.setup import LONGEST_NAME
from spieltisch.web.common.links import is_local, link, reachable
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.html import TEMPLATES
from spieltisch.web.pages.occupants import level_name, occupant_names
from spieltisch.web.pages.table import pace
from spieltisch.web.pages.table.base import TablePage
from spieltisch.web.tables import deadlines, rated, records
from spieltisch.web.tables.models import Seat
from spieltisch.web.tables.seats import usual_level


def draw_players(page: TablePage) -> Html:
    seats = [(seat.number, seat.name, seat.kind) for seat in page.loaded.seats]
    return TEMPLATES.part("table/players", seats=seats)


def draw_lobby(page: TablePage) -> Html:
    return TEMPLATES.part(
        "table/lobby",
        seats=_seats(page),
        invitation=_invitation(page),
        level=page.access.is_host and usual_level(page.table.game),
    )


def draw_settings(page: TablePage, downloads: Mapping[str, object], more: Sequence[Html]) -> Html:
    table, access, origin, match = page.table, page.access, page.client.origin, page.loaded.match
    chosen, usual = match.options.as_dict(), match.rules.options_type().as_dict()
    return TEMPLATES.part(
        "table/settings",
        game=table.game,
        is_online=page.is_online,
        is_over=match.is_over,
        is_running=page.loaded.is_running,
        is_host=access.is_host,
        is_spectator=access.is_spectator,
        hints=table.hints,
        name=table.name,
        longest_name=LONGEST_NAME,
        is_rated=table.rated,
        is_fixed=rated.is_under_way(table) and page.loaded.is_running,
        move_hours=table.move_hours,
        times=deadlines.HOURS,
        waiting=pace.draw_waiting(page, "waiting-for"),
        seats=_seats(page),
        occupants=occupant_names(table.game),
        invitation=_invitation(page),
        table=table.id,
        watch_link=link(origin, "table", table.id),
        downloads=records.may_download(page.loaded, access) and downloads,
        options=[
            (option, dict(option.choices).get(chosen[option.name], chosen[option.name]))
            for option in page.screen.introduce().options
            if chosen[option.name] != usual[option.name]
        ],
        more=more,
    )


def _seats(page: TablePage) -> list[dict[str, Any]]:
    return [
        {
            "number": seat.number,
            "name": seat.name,
            "kind": seat.kind,
            "is_mine": seat.number in page.access.seats,
            "status": _status(seat, seat.number in page.access.seats),
        }
        for seat in page.loaded.seats
    ]


def _status(seat: Seat, is_mine: bool) -> str:
    if seat.kind == Seat.Kind.BOT:
        return level_name(seat.level)
    if seat.kind == Seat.Kind.OPEN:
        return _("Open seat")
    if is_mine:
        return _("At this screen")
    return _("At the host’s screen") if seat.kind == Seat.Kind.HERE else _("On their own device")


def _invitation(page: TablePage) -> dict[str, Any] | None:
    """For the host, while a seat is open."""
    if not page.access.is_host or all(seat.kind != Seat.Kind.OPEN for seat in page.loaded.seats):
        return None
    return {
        "address": link(page.client.origin, "join", page.table.invitation),
        "is_local": is_local(reachable(page.client.origin)),
        "is_new": page.table.started,
    }
