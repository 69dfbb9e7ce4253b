"""Getting to a seat: by the invitation, or by a link that carries a token."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import SetupError
from spieltisch.core.setup import LONGEST_NAME
from spieltisch.web.common.browsers import browser_in
from spieltisch.web.common.errors import Forbidden, Missing
from spieltisch.web.common.links import link
from spieltisch.web.database.failures import NotStored
from spieltisch.web.pages.account import origin_of
from spieltisch.web.pages.errors import error_page
from spieltisch.web.pages.html import render
from spieltisch.web.players.devices import note_seen
from spieltisch.web.players.identity import player_at
from spieltisch.web.tables.access import give_key_or_keep_it, tokens_of
from spieltisch.web.tables.changes import announce
from spieltisch.web.tables.links import table_opened_by
from spieltisch.web.tables.loading import load
from spieltisch.web.tables.models import Seat, Table
from spieltisch.web.tables.opening import follow_rematches
from spieltisch.web.tables.seats import invited_to, seated_by, take_seat

TERMS = "name", "move_hours", "listed", "shuffled", "rated"
"""Of a table, what a guest is told before taking a seat."""


def join(request: HttpRequest, invitation: str) -> HttpResponse:
    browser = browser_in(request.COOKIES)
    try:
        loaded, problem = invited_to(invitation), None
    except Missing as error:
        return _by_old_link(request, invitation, error)
    mine = loaded.access(tokens_of(browser, loaded.table.id)).seats
    player = player_at(browser)
    name = request.POST.get("name", player.name if player and not mine else "")
    if request.method == "POST":
        # A form that is sent twice takes one seat.
        if request.POST.get("seats_held") != str(len(mine)):
            return redirect(loaded.table)
        wanted = {str(seat.number): seat.number for seat in loaded.seats}
        try:
            take_seat(invitation, name, browser, wanted.get(request.POST.get("seat", "")))
            return redirect(loaded.table)
        except (SetupError, Forbidden) as error:
            problem = error
    free = [seat for seat in loaded.seats if seat.kind == Seat.Kind.OPEN]
    if mine and not free:
        return redirect(loaded.table)
    return render(
        request,
        "join",
        title=loaded.match.rules.title,
        address=loaded.table.get_absolute_url(),
        taken=[seat.name for seat in loaded.seats if seat not in free],
        free=free,
        terms={name: getattr(loaded.table, name) for name in TERMS},
        seats_held=len(mine),
        name=name,
        problem=problem,
        longest_name=LONGEST_NAME,
    )


@require_safe
def use_key(request: HttpRequest, token: str) -> HttpResponse:
    """Give this browser the token, and take it out of the address bar."""
    browser = browser_in(request.COOKIES)
    if (table := table_opened_by(token)) is None:
        message = _("This link no longer opens a seat. Ask the host for a new one.")
        return _by_old_link(request, token, Missing(message))
    give_key_or_keep_it(browser, table.id, token)
    with suppress(NotStored):
        note_seen(browser, token)
    follow_rematches(browser, table)
    announce(table.id)  # for this browser's other pages
    return redirect(table)


def _by_old_link(request: HttpRequest, token: str, problem: Missing) -> HttpResponse:
    """It still leads those to the table who once came by it, if they have not lost their seat."""
    if table := seated_by(token, browser_in(request.COOKIES)):
        return redirect(table)
    return error_page(request, problem, problem.status, may_have_seat=True)


@require_safe
def show_links(request: HttpRequest, table_id: str) -> HttpResponse:
    """On a page of their own, so that a sign-out need end only those that somebody asked for."""
    browser, origin, loaded = browser_in(request.COOKIES), origin_of(request), load(table_id)
    table, access = loaded.table, loaded.access(tokens_of(browser, table_id))
    if access.is_spectator or table.purpose != Table.Purpose.PLAY:
        return redirect(table)
    mine = [seat for seat in loaded.seats if seat.number in access.seats]
    note_seen(browser, *(seat.token for seat in mine), *[table.host_token] * access.is_host)
    return render(
        request,
        "links",
        player=player_at(browser),
        table=table.get_absolute_url(),
        seats=[(seat.number, seat.name, link(origin, "key", seat.token)) for seat in mine],
        host=access.is_host and link(origin, "key", table.host_token),
    )
