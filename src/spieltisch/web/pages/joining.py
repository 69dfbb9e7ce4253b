"""Getting to a seat: by the invitation, or by a link that carries a token."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import SetupError
from spieltisch.core.setup import LONGEST_NAME
from spieltisch.web.middleware import browser_in
from spieltisch.web.pages.errors import showing_errors
from spieltisch.web.tables.errors import Forbidden, Missing
from spieltisch.web.tables.keys import give_or_hold
from spieltisch.web.tables.models import Seat, Table
from spieltisch.web.tables.seats import invited_to, seated_by, take_seat


@showing_errors
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    browser = browser_in(request.COOKIES)
    if table := seated_by(invitation, browser):
        return redirect(table)
    sitting, problem = invited_to(invitation), None
    mine = sitting.visitor_with(browser).seats
    name = request.POST.get("name", "")
    if request.method == "POST":
        # A form that is sent twice takes one seat.
        if request.POST.get("seats_held") != str(len(mine)):
            return redirect(sitting.table)
        wanted = {str(seat.number): seat.number for seat in sitting.seats}
        try:
            take_seat(invitation, name, browser, wanted.get(request.POST.get("seat", "")))
            return redirect(sitting.table)
        except (SetupError, Forbidden) as error:
            problem = error
    free = [seat for seat in sitting.seats if seat.kind == Seat.Kind.OPEN]
    if mine and not free:
        return redirect(sitting.table)
    context = {
        "sitting": sitting,
        "taken": [seat.name for seat in sitting.seats if seat not in free],
        "free": free,
        "seats_held": len(mine),
        "name": name,
        "problem": problem,
        "longest_name": LONGEST_NAME,
    }
    return render(request, "pages/join.html", context)


@require_safe
@showing_errors
def use_key(request: HttpRequest, token: str) -> HttpResponse:
    """Give this browser the token, and take it out of the address bar."""
    tables = Table.objects.defer("record")
    table = tables.filter(host_token=token).first() or tables.filter(seats__token=token).first()
    if table is None:
        raise Missing(_("This link no longer opens a seat. Ask the host for a new one."))
    give_or_hold(browser_in(request.COOKIES), table.id, token)
    return redirect(table)
