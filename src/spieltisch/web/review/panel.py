"""The Review tab."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from django.urls import reverse

from spieltisch.catalog import GAMES
from spieltisch.core.language import gettext as _
from spieltisch.web.markup.charts import line_chart
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.table.base import Payload, TablePage
from spieltisch.web.pages.table.game import GamePage
from spieltisch.web.pages.table.state import PageState
from spieltisch.web.review.analysis import is_reviewable
from spieltisch.web.review.figures import measures, shortfalls
from spieltisch.web.review.graph import TEMPLATES, draw_graph
from spieltisch.web.review.models import Analysis
from spieltisch.web.review.report import report_on
from spieltisch.web.screens.base import Measure, Panel
from spieltisch.web.tables.changes import amend
from spieltisch.web.tables.loading import LoadedTable, load

DOUBTS_SHOWN = 5
"""Of everybody's. All of one player's are listed."""


def review_panel(page: GamePage) -> Panel | None:
    seat = chosen_seat(page.state, page.loaded, page.access.seats)
    return panel_for(page.loaded, seat, on_board=False)


def panel_for(game: LoadedTable, seat: int | None, on_board: bool) -> Panel | None:
    """Its links lead to the analysis board, unless that is where it is."""
    if not is_reviewable(game):
        return None
    return Panel("review", _("Review"), partial(_draw, game, seat, on_board), "chart")


def chosen_seat(state: PageState, game: LoadedTable, mine: Collection[int]) -> int | None:
    """Whose story is told: at first the reader's, if they played just one seat."""
    chosen = state.whose or (str(min(mine)) if len(mine) == 1 else "")
    return int(chosen) if chosen in {str(seat.number) for seat in game.seats} else None


@TablePage.command("review_again")
def try_again(page: TablePage, payload: Payload) -> None:
    if failed := Analysis.objects.filter(table=page.table.source_id or page.table.id, failed=True):
        amend(load(failed[0].pk).table, lambda: failed.update(failed=False))


def _draw(game: LoadedTable, seat: int | None, on_board: bool) -> Html:
    report, match = report_on(game), game.match
    screen, rounds, coaching = report.screen, report.story.rounds, report.screen.coaching
    own = [told for told in report.told.values() if seat in (None, told.seat)]
    doubts = sorted((told for told in own if not told.exact), key=lambda told: -told.loss)
    counted = [report.findings[told.at] for told in own if told.exact]
    exact = list(shortfalls(game, rounds, counted, on_board))
    sources = coaching.sources(match) if coaching else ()
    return TEMPLATES.part(
        "panel",
        on_board=on_board,
        has_judge=GAMES[game.table.game].judge is not None,
        failed=report.failed,
        done=report.done,
        wanted=report.wanted,
        is_complete=report.is_complete,
        players=match.players,
        seat=seat,
        graph=draw_graph(report, seat, "review"),
        summary=[] if seat is None else report.summary(seat),
        turns=report.turning_points(seat),
        cards=report.cards,
        areas=coaching.areas() if coaching else {},
        has_luck=match.rules.has_secrets,
        to_learn=0 if seat is None else len(own),
        doubts=doubts[:DOUBTS_SHOWN] if seat is None else doubts,
        sources=[(label, list(map(screen.amount, amounts))) for label, amounts in sources],
        measures=[_shown(measure, screen.amount) for measure in measures(match, rounds)],
        shortfalls=screen.draw_shortfalls(exact, report.is_complete),
        csv=reverse("review-table", args=[game.table.id]),
    )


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
