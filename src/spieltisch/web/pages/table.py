"""The table page, and the one route by which it asks for anything."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST, require_safe

from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import IllegalAction, SetupError
from spieltisch.web.middleware import browser_in
from spieltisch.web.pages import extras
from spieltisch.web.pages.commands import COMMANDS, Sent
from spieltisch.web.pages.errors import showing_errors
from spieltisch.web.pages.outlook import Outlook
from spieltisch.web.pages.regions import render_page
from spieltisch.web.pages.visit import Visit
from spieltisch.web.tables.chat import LONGEST_MESSAGE
from spieltisch.web.tables.errors import Missing, TableError
from spieltisch.web.tables.seats import delete_table
from spieltisch.web.tables.sitting import Sitting, Unreadable, load
from spieltisch.web.threads import HINTS, served_by


class Order(msgspec.Struct):
    outlook: Outlook
    sent: dict[str, Any]


def visit_by(request: HttpRequest, table_id: str, outlook: Outlook | None = None) -> Visit:
    return _visit_to(load(table_id), request, outlook or Outlook())


def _visit_to(sitting: Sitting, request: HttpRequest, outlook: Outlook) -> Visit:
    browser, origin = browser_in(request.COOKIES), f"{request.scheme}://{request.get_host()}"
    return Visit(sitting, sitting.visitor_with(browser), outlook, browser, origin)


@require_safe
@showing_errors
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    shared = {name: request.GET[name] for name in ("at", "tab") if name in request.GET}
    try:
        outlook = msgspec.convert({**shared, "ended": "tab" in shared}, Outlook, strict=False)
    except msgspec.ValidationError:
        raise Missing(_("This game has no such moment.")) from None
    sitting = load(table_id)
    try:
        visit = _visit_to(sitting, request, outlook)
    except Unreadable as error:
        is_host = sitting.visitor_with(browser_in(request.COOKIES)).is_host
        context = {"message": error, "table": is_host and sitting.table}
        return render(request, "table/unreadable.html", context, status=error.status)
    page = render_page(visit)
    context = {
        "visit": visit,
        "regions": {name: mark_safe(html) for name, html in page.pop("regions").items()},
        "page": page,
        "stylesheets": [*visit.screen.stylesheets, *extras.stylesheets],
        "scripts": [*visit.screen.scripts, *extras.scripts],
        "longest_message": LONGEST_MESSAGE,
    }
    return render(request, "table/page.html", context)


@require_POST
@showing_errors
def delete(request: HttpRequest, table_id: str) -> HttpResponse:
    """For a table that cannot be opened, and so has no page to send a command."""
    sitting = load(table_id)
    delete_table(sitting, sitting.visitor_with(browser_in(request.COOKIES)))
    return redirect("home")


@require_POST
def do(request: HttpRequest, table_id: str, name: str) -> HttpResponse:
    try:
        return _as_json(_carry_out(request, table_id, name))
    except IllegalAction as error:
        return _as_json({"error": str(error), "rule": error.rule})
    except (TableError, SetupError) as error:
        return _as_json({"error": str(error)})


@served_by(HINTS)
def hint(request: HttpRequest, table_id: str) -> HttpResponse:
    return do(request, table_id, "hint")


def _carry_out(request: HttpRequest, table_id: str, name: str) -> dict[str, Any]:
    try:
        function, kind = (None, Sent) if name == "look" else COMMANDS[name]
        order = msgspec.json.decode(request.body, type=Order)
        sent: object = msgspec.convert(order.sent, kind, strict=False)
    except (KeyError, ValueError, RecursionError, msgspec.MsgspecError):
        raise TableError(_("The server did not understand that. Reload the page.")) from None
    visit = visit_by(request, table_id, order.outlook)
    if function is None:
        return render_page(visit)
    if isinstance(reply := function(visit, sent), dict):
        return reply
    return render_page(_visit_to(reply or load(table_id), request, visit.outlook))


def _as_json(answer: dict[str, Any]) -> HttpResponse:
    # A refusal is an ordinary answer to a page; the API is the place for statuses.
    return HttpResponse(msgspec.json.encode(answer), content_type="application/json")
