"""The review's files: its table, and the pictures of its runs."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from spieltisch.core.language import gettext as _
from spieltisch.web.pages.errors import showing_errors
from spieltisch.web.pages.table import visit_by
from spieltisch.web.review import runs, spreadsheet
from spieltisch.web.review.analysis import analysis_of, is_reviewable
from spieltisch.web.tables.errors import Forbidden, Missing
from spieltisch.web.tables.sitting import Sitting


@require_safe
@showing_errors
def table_by_round(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting = _under_review(request, table_id)
    name = f"{sitting.table.game}-{sitting.table.created:%Y-%m-%d}.csv"
    return HttpResponse(
        spreadsheet.by_round(sitting.match),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name) or ""},
    )


@require_safe
@showing_errors
def run_picture(request: HttpRequest, table_id: str, at: int, which: str) -> HttpResponse:
    sitting = _under_review(request, table_id)
    for finding in analysis_of(sitting).findings:
        if finding["at"] == at and finding["exact"] and which in ("played", "best"):
            picture = runs.picture(sitting.match, finding, which)
            return HttpResponse(picture, content_type="image/svg+xml")
    raise Missing(_("This game has no such moment."))


def _under_review(request: HttpRequest, table_id: str) -> Sitting:
    sitting = visit_by(request, table_id).sitting
    if not is_reviewable(sitting):
        raise Forbidden(_("The review opens when the game is over."))
    return sitting
