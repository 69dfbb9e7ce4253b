"""Game files into a table and out of it."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from spieltisch.catalog import GAMES, replay_of
from spieltisch.core.files import parse_document
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.core.refusals import RecordError
from spieltisch.web.common.browsers import browser_in
from spieltisch.web.common.errors import Missing, RequestError
from spieltisch.web.common.threads import FILES, served_by
from spieltisch.web.pages.errors import error_page
from spieltisch.web.pages.table.views import game_page
from spieltisch.web.tables import records
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.opening import HERE, open_game


@served_by(FILES)
@require_POST
def open_file(request: HttpRequest) -> HttpResponse:
    if not (uploads := request.FILES.getlist("file")):
        raise RequestError(_("Choose a game file first."))
    upload = uploads[0]
    try:
        match = replay_of(parse_document(upload.open(), upload.name or "")).run()
    except RecordError as error:
        offer = None
        if error.match is not None:
            # The table joins this browser's list only if the offer is taken.
            offer = reverse("key", args=[_open(error.match, browser="").host_token])
        return error_page(request, f"{upload.name}: {error}", 422, offer=offer)
    return redirect(_open(match, browser_in(request.COOKIES)))


def _open(match: Match, browser: str) -> Table:
    return open_game(match, [HERE] * len(match.players), browser, deal=Table.Deal.FILE)


@served_by(FILES)
@require_safe
def download(request: HttpRequest, table_id: str) -> HttpResponse:
    page = game_page(request, table_id)
    match = records.hand_out(page.loaded, page.access)
    name = f"{page.table.game}-{page.table.created:%Y-%m-%d}"
    if request.GET.get("to") != "18xx":
        document = match.record()
    elif export := GAMES[page.table.game].export:
        document, name = export(match), f"{name}-18xx"
    else:
        raise Missing(_("18xx.games does not have this game."))
    return HttpResponse(
        msgspec.json.encode(document),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.json") or ""},
    )
