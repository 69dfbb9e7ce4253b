"""Finding opponents: open tables, and invitations to known players."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from spieltisch.catalog import GAMES
from spieltisch.core.language import gettext as _
from spieltisch.web.club.figures import Reader
from spieltisch.web.club.html import TEMPLATES
from spieltisch.web.common.errors import Forbidden, Missing, TooMany
from spieltisch.web.common.limits import Allowance, caller
from spieltisch.web.database.queries import select
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.account import visitor
from spieltisch.web.pages.table.base import Payload
from spieltisch.web.pages.table.commands import YesOrNo
from spieltisch.web.pages.table.game import GamePage
from spieltisch.web.players.identity import player_at
from spieltisch.web.players.models import Player
from spieltisch.web.tables.changes import amend, calling
from spieltisch.web.tables.models import Invitation

MOST_OPEN = 20
INVITATIONS_PER_HOUR = 100
_FIELDS = "id", "game", "name", "invitation", "rated", "move_hours"
_WAITING = (
    f"SELECT {', '.join(f't.{field}' for field in _FIELDS)},"
    " (SELECT count(*) FROM tables_seat s WHERE s.table_id = t.id AND s.kind = 'open'),"
    " (SELECT count(*) FROM tables_seat s WHERE s.table_id = t.id), {host} FROM tables_table t"
    " {join} WHERE NOT t.started AND {which} AND NOT EXISTS"
    " (SELECT 1 FROM tables_seat s WHERE s.table_id = t.id AND s.player_id = %s)"
    " ORDER BY t.created DESC LIMIT %s"
)
_OPEN = _WAITING.format(host="''", join="", which="t.listed")
_INVITED = _WAITING.format(
    host="i.host",
    join="JOIN tables_invitation i ON i.table_id = t.id",
    which="NOT i.declined AND i.player_id = %s",
)

_invitations = Allowance(INVITATIONS_PER_HOUR, 3600)


class InvitePayload(Payload):
    player: str


def _tables(query: str, *values: object) -> list[dict[str, Any]]:
    fields = *_FIELDS, "free", "seats", "host"
    rows = [dict(zip(fields, row, strict=True)) for row in select(query, *values, MOST_OPEN)]
    return [row | {"game": GAMES[row["game"]].rules.title} for row in rows]


def draw_open_tables(player: Player | None) -> Html:
    tables = _tables(_OPEN, player.id if player else "")
    return TEMPLATES.part("open_tables", tables=tables) if tables else ""


def draw_invitations(player: Player, csrf: str) -> Html:
    tables = _tables(_INVITED, player.id, player.id)
    return TEMPLATES.render("invitations", tables=tables, csrf=csrf) if tables else ""


@require_POST
def decline(request: HttpRequest, table_id: str) -> HttpResponse:
    mine = Invitation.objects.filter(player=visitor(request), table_id=table_id)
    if invitation := mine.first():
        amend(invitation.table, lambda: mine.update(declined=True))
    return redirect("home")


def draw_inviting(page: GamePage) -> tuple[Html, Html]:
    """For the host, until the game starts."""
    if page.table.started or not page.access.is_host:
        return "", ""
    seated = {seat.player_id for seat in page.loaded.seats}
    invited = page.table.invitations.order_by("id").values_list(
        "player", "player__name", "declined"
    )
    asked = seated | {player for player, *_rest in invited}
    known = Reader(player_at(page.client.browser)).known_players()
    controls = TEMPLATES.part(
        "inviting",
        invited=[(name, declined) for player, name, declined in invited if player not in seated],
        known=[(player, name) for player, name in known.items() if player not in asked],
        is_listed=page.table.listed,
    )
    return controls, ""


@GamePage.command("invite")
def invite(page: GamePage, payload: InvitePayload) -> None:
    page.access.check_host()
    table, host = page.table, player_at(page.client.browser)
    if table.started:
        raise Forbidden(_("Every seat at this table is taken."))
    if host is None or payload.player not in Reader(host).known_players():
        raise Missing(_("You can invite only somebody with whom you have played."))
    if (address := caller.get()) and (wait := _invitations.take(address)):
        raise TooMany(_("That is enough invitations for now. Try again later."), wait)

    def save() -> None:
        whom = {"table": table, "player_id": payload.player}
        if Invitation.objects.get_or_create(**whom, defaults={"host": host.name})[1]:
            calling.send(None, **whom, reason="invitation", names={"other": host.name})

    amend(table, save)


@GamePage.command("list")
def set_listed(page: GamePage, payload: YesOrNo) -> None:
    """Guests who sat down at an unlisted table have not agreed to be seen."""
    page.access.check_host()
    if payload.yes and page.loaded.people - page.access.seats:
        raise Forbidden(_("A table can be listed only before its first guest sits down."))
    amend(page.table, listed=payload.yes)
