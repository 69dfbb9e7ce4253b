"""The review's files: its table, and the pictures of moves that fell short."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import Forbidden, Missing
from spieltisch.web.review import figures, spreadsheet
from spieltisch.web.review.analysis import analysis_of, findings_of, is_reviewable
from spieltisch.web.screens.registry import screen_for
from spieltisch.web.tables.loading import LoadedTable, load


@require_safe
def table_by_round(request: HttpRequest, table_id: str) -> HttpResponse:
    loaded = _under_review(table_id)
    name = f"{loaded.table.game}-{loaded.table.created:%Y-%m-%d}.csv"
    return HttpResponse(
        spreadsheet.by_round(loaded.match),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name) or ""},
    )


@require_safe
def picture(request: HttpRequest, table_id: str, at: int, which: str) -> HttpResponse:
    loaded = _under_review(table_id)
    for finding in findings_of(analysis_of(loaded), loaded.match):
        if finding.at == at and finding.exact and which in ("played", "best"):
            (shortfall,) = figures.shortfalls(loaded, [], [finding], on_board=False)
            svg = screen_for(loaded.table.game).picture_shortfall(shortfall, which)
            return HttpResponse(svg, content_type="image/svg+xml")
    raise Missing(_("This game has no such moment."))


def _under_review(table_id: str) -> LoadedTable:
    loaded = load(table_id)
    if not is_reviewable(loaded):
        raise Forbidden(_("The review opens when the game is over."))
    return loaded
