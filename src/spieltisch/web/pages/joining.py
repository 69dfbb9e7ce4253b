"""Getting to a seat: by the invitation, or by a link that carries a token."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import SetupError
from spieltisch.core.setup import LONGEST_NAME
from spieltisch.web.common.browsers import browser_in
from spieltisch.web.common.errors import Forbidden, Missing
from spieltisch.web.pages.html import render
from spieltisch.web.players.identity import player_at
from spieltisch.web.tables.access import give_key_or_keep_it, tokens_of
from spieltisch.web.tables.changes import announce
from spieltisch.web.tables.models import Seat, Table
from spieltisch.web.tables.opening import follow_rematches
from spieltisch.web.tables.seats import invited_to, seated_by, take_seat

TERMS = "name", "move_hours", "listed", "shuffled", "rated"
"""Of a table, what a guest is told before taking a seat."""


def join(request: HttpRequest, invitation: str) -> HttpResponse:
    browser = browser_in(request.COOKIES)
    if table := seated_by(invitation, browser):
        return redirect(table)
    loaded, problem = invited_to(invitation), None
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
    tables = Table.objects.defer("record")
    table = tables.filter(host_token=token).first() or tables.filter(seats__token=token).first()
    if table is None:
        raise Missing(_("This link no longer opens a seat. Ask the host for a new one."))
    give_key_or_keep_it(browser_in(request.COOKIES), table.id, token)
    follow_rematches(browser_in(request.COOKIES), table)
    announce(table.id)  # for this browser's other pages
    return redirect(table)
