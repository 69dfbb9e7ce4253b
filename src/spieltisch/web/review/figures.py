"""A game's figures by round, and the moves that fell short."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from django.urls import reverse
from markupsafe import Markup

from spieltisch.analysis.review import Finding
from spieltisch.core.match import Match
from spieltisch.core.view import View
from spieltisch.web.markup.attributes import command, look
from spieltisch.web.pages.table.result import scores_by_round
from spieltisch.web.screens.base import Measure, Round, Shortfall
from spieltisch.web.screens.registry import screen_for
from spieltisch.web.tables.loading import LoadedTable


def measures(match: Match, rounds: Sequence[Round]) -> list[Measure]:
    """The first is the players' scores, and has every round."""
    screen = screen_for(match.rules.name)
    scores = Measure("score", screen.score_name(), rounds, scores_by_round(match, rounds))
    more = screen.measures(rounds, list(_views(match, [one.end for one in rounds])))
    return [scores, *(measure for measure in more if measure.series)]


def _views(match: Match, moments: Sequence[int]) -> Iterator[View]:
    """Going forward, each keeps the events that the one before has gathered."""
    replayed = match.at(0)
    for played in moments:
        replayed.steps += match.steps[len(replayed.steps) : played + 1]
        yield replayed.view(None)


def round_at(rounds: Sequence[Round], at: int) -> str:
    return rounds[bisect_right(rounds, at, key=lambda one: one.start) - 1].title if rounds else ""


def to_moment(at: int, on_board: bool) -> Markup:
    """For a control that shows that moment on the analysis board."""
    return look(at=at, line=0, tab="") if on_board else command("plan", at=at)


def shortfalls(
    loaded: LoadedTable, rounds: Sequence[Round], findings: Sequence[Finding], on_board: bool
) -> Iterator[Shortfall[Any]]:
    match, history = loaded.match, loaded.history
    for finding, view in zip(findings, _views(match, [f.at for f in findings]), strict=True):
        at = finding.at
        yield Shortfall(
            at=at,
            round=round_at(rounds, at),
            player=history.moves[history.move_after(at)].players[finding.seat],
            loss=round(finding.money),
            view=view,
            played=finding.played,
            better=finding.better,
            pictures={
                which: reverse("review-picture", args=[loaded.table.id, at, which])
                for which in ("played", "best")
            },
            way=to_moment(at, on_board),
        )
