"""The Review tab."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from typing import Any

from django.template.loader import render_to_string

from spieltisch.chesapeake.game import GAME as CHESAPEAKE
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match, read_action
from spieltisch.core.values import phrase
from spieltisch.web.charts import line_chart
from spieltisch.web.pages.commands import Reply, Sent, command
from spieltisch.web.pages.rounds import Round, rounds_of
from spieltisch.web.pages.visit import Visit
from spieltisch.web.review.analysis import analysis_of, is_reviewable
from spieltisch.web.review.examining import Finding
from spieltisch.web.review.measures import Measure, measures
from spieltisch.web.review.models import Analysis
from spieltisch.web.review.runs import short_run
from spieltisch.web.screens.base import Panel
from spieltisch.web.tables.changes import amend, announce

DOUBTS_SHOWN = 5


def review_panel(visit: Visit) -> Panel | None:
    if not is_reviewable(visit.sitting):
        return None
    return Panel("review", _("Review"), partial(_draw, visit))


@command("review_again")
def try_again(visit: Visit, sent: Sent) -> Reply:
    amend(visit.table, lambda: Analysis.objects.filter(table=visit.table).update(failed=False))
    return None


def _draw(visit: Visit) -> str:
    match, analysis = visit.sitting.match, analysis_of(visit.sitting)
    if analysis.is_due:
        announce(visit.table.id)  # which sets the work going
    rounds, seat = rounds_of(match), _chosen_seat(visit)
    findings = [f for f in analysis.findings if seat in (None, match.steps[f["at"] + 1].seat)]
    doubts = sorted((f for f in findings if not f["exact"]), key=lambda f: -f["loss"])
    told = partial(_tell, visit, rounds)
    context = {
        "visit": visit,
        "analysis": analysis,
        "is_complete": analysis.done >= analysis.wanted,
        "seat": seat,
        "measures": [_show(visit, measure) for measure in measures(match, rounds)],
        "has_runs": match.rules is CHESAPEAKE,
        "runs": [told(f) | {"run": short_run(match, f)} for f in findings if f["exact"]],
        "doubts": [told(f) | _both_moves(match, f) for f in doubts[:DOUBTS_SHOWN]],
    }
    return render_to_string("review/panel.html", context)


def _chosen_seat(visit: Visit) -> int | None:
    """Whose moves are listed: at first the reader's, if they played just one seat."""
    mine, seats = visit.visitor.seats, {str(seat.number) for seat in visit.sitting.seats}
    chosen = visit.scene.draft.get("review", str(min(mine)) if len(mine) == 1 else "")
    return int(chosen) if isinstance(chosen, str) and chosen in seats else None


def _show(visit: Visit, measure: Measure) -> dict[str, Any]:
    amount, labels = visit.screen.amount, [one.title for one in measure.rounds]
    by_round = zip(*(series.values for series in measure.series), strict=True)
    return {
        "measure": measure,
        "chart": line_chart(measure.title, labels, measure.series, amount),
        "rows": [
            (one, ["" if value is None else amount(value) for value in values])
            for one, values in zip(measure.rounds, by_round, strict=True)
        ],
    }


def _tell(visit: Visit, rounds: Sequence[Round], finding: Finding) -> dict[str, Any]:
    match, at = visit.sitting.match, finding["at"]
    return {
        "at": at,
        "round": rounds[bisect_right(rounds, at, key=lambda one: one.start) - 1].title,
        "player": match.players[match.steps[at + 1].seat or 0],
        "loss": visit.screen.amount(finding["loss"]),
    }


def _both_moves(match: Match, finding: Finding) -> dict[str, str]:
    return {
        "played": phrase(match.actions[finding["at"]], match.players),
        "better": phrase(read_action(match.rules, finding["better"]), match.players),
    }
