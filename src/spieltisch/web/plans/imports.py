"""A game played elsewhere, pasted or uploaded, goes straight to its review."""

import io

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from spieltisch.catalog import GAMES, replay_of
from spieltisch.core.files import MOST_BYTES, MOST_MEGABYTES, parse_document
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.core.refusals import RecordError
from spieltisch.web.common.browsers import browser_in
from spieltisch.web.common.threads import FILES, served_by
from spieltisch.web.pages.html import render
from spieltisch.web.plans.listing import TEMPLATES
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.opening import REMOTE, open_game

LISTED = 50


@require_http_methods(["GET", "HEAD"])
def form(request: HttpRequest) -> HttpResponse:
    return _form(request)


@served_by(FILES)
@require_http_methods(["POST"])
def review_a_file(request: HttpRequest) -> HttpResponse:
    """The page's script sends pasted text as a file, which may be larger than a field."""
    upload = next(iter(request.FILES.getlist("file")), None)
    name = upload.name or "" if upload else ""
    data = upload.read(MOST_BYTES + 1) if upload else request.POST.get("text", "").encode()
    if not data.strip():
        return _form(request, 422, _("Paste a game, or choose its file."))
    if data.lstrip().startswith((b"http://", b"https://")):
        advice = _("That is a link. Paste the game’s JSON, since this server fetches nothing.")
        return _form(request, 422, advice, data.decode(errors="replace"))
    try:
        match = replay_of(parse_document(io.BytesIO(data), name)).run()
    except RecordError as error:
        if error.match is None or "partly" not in request.POST:
            text = "" if name.lower().endswith(".gz") else data.decode(errors="replace")
            return _form(request, 422, str(error), text, error.match if text else None)
        match = error.match
    # Nobody is given a seat, so there is nothing to play.
    table = open_game(
        match,
        [REMOTE] * len(match.players),
        browser_in(request.COOKIES),
        purpose=Table.Purpose.STUDY,
        hints=False,
    )
    return redirect(f"{table.get_absolute_url()}?tab=review")


def _form(
    request: HttpRequest,
    status: int = 200,
    error: str = "",
    text: str = "",
    readable: Match | None = None,
) -> HttpResponse:
    mine = Table.objects.filter(
        keys__player__devices=browser_in(request.COOKIES), purpose=Table.Purpose.STUDY
    )
    studies = mine.defer("record").order_by("-created").prefetch_related("seats")[:LISTED]
    return render(
        request,
        "import",
        status,
        TEMPLATES,
        error=error,
        text=text,
        readable=len(readable.actions) if readable else 0,
        megabytes=MOST_MEGABYTES,
        studies=[(table, GAMES[table.game].rules.title, table.seats.all()) for table in studies],
    )
