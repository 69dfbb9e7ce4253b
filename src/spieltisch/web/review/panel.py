"""The Review tab."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.urls import reverse

from spieltisch.analysis.review import Finding
from spieltisch.catalog import GAMES
from spieltisch.core.language import gettext as _
from spieltisch.core.view import phrase_in
from spieltisch.web.markup.charts import line_chart
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.table.base import Payload
from spieltisch.web.pages.table.game import GamePage
from spieltisch.web.pages.table.result import rounds_of
from spieltisch.web.review.analysis import analysis_of, carry_on, findings_of, is_reviewable
from spieltisch.web.review.figures import measures, round_at, shortfalls
from spieltisch.web.review.models import Analysis
from spieltisch.web.screens.base import Measure, Panel, Round
from spieltisch.web.tables.changes import amend

DOUBTS_SHOWN = 5
TEMPLATES = Templates("spieltisch.web.review")


def review_panel(page: GamePage) -> Panel | None:
    if not is_reviewable(page.loaded):
        return None
    return Panel("review", _("Review"), partial(_draw, page), "chart")


@GamePage.command("review_again")
def try_again(page: GamePage, payload: Payload) -> None:
    if failed := Analysis.objects.filter(table=page.table, failed=True):
        amend(page.table, lambda: failed.update(failed=False))


def _draw(page: GamePage) -> Html:
    match, analysis = page.loaded.match, analysis_of(page.loaded)
    if analysis.is_due:
        carry_on(page.loaded)
    rounds, seat, is_complete = (
        rounds_of(match),
        _chosen_seat(page),
        analysis.done >= analysis.wanted,
    )
    findings = [f for f in findings_of(analysis, match) if seat in (None, f.seat)]
    doubts = sorted((f for f in findings if not f.exact), key=lambda f: -f.loss)
    exact = list(shortfalls(page.loaded, rounds, [f for f in findings if f.exact]))
    return TEMPLATES.part(
        "panel",
        has_judge=GAMES[page.table.game].judge is not None,
        failed=analysis.failed,
        done=analysis.done,
        wanted=analysis.wanted,
        is_complete=is_complete,
        players=match.players,
        seat=seat,
        measures=[_shown(measure, page.screen.amount) for measure in measures(match, rounds)],
        doubts=[_doubt(page, rounds, finding) for finding in doubts[:DOUBTS_SHOWN]],
        shortfalls=page.screen.draw_shortfalls(exact, is_complete),
        csv=reverse("review-table", args=[page.table.id]),
    )


def _chosen_seat(page: GamePage) -> int | None:
    """Whose moves are listed: at first the reader's, if they played just one seat."""
    mine, seats = page.access.seats, {str(seat.number) for seat in page.loaded.seats}
    chosen = page.scene.draft.get("review", str(min(mine)) if len(mine) == 1 else "")
    return int(chosen) if isinstance(chosen, str) and chosen in seats else None


def _shown(measure: Measure, amount: Callable[[int], str]) -> dict[str, Any]:
    labels = [one.title for one in measure.rounds]
    by_round = zip(*(series.values for series in measure.series), strict=True)
    return {
        "key": measure.key,
        "title": measure.title,
        "names": [series.name for series in measure.series],
        "chart": line_chart(measure.title, labels, measure.series, amount),
        "rows": [
            (one.title, one.start, ["" if value is None else amount(value) for value in values])
            for one, values in zip(measure.rounds, by_round, strict=True)
        ],
    }


def _doubt(page: GamePage, rounds: Sequence[Round], finding: Finding) -> dict[str, Any]:
    at, history = finding.at, page.history
    players = history.moves[history.move_after(at)].players
    view = history.at(at).view(None)
    grades = {"inaccuracy": _("Inaccuracy"), "mistake": _("Mistake"), "blunder": _("Blunder")}
    return {
        "at": at,
        "round": round_at(rounds, at),
        "player": players[finding.seat],
        "grade": grades[finding.grade],
        "points": round(100 * finding.loss),
        "played": phrase_in(finding.played, view),
        "better": phrase_in(finding.better, view),
        "reasons": finding.reasons,
        "again": len(finding.again),
    }
