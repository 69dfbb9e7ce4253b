"""A review as plain data for the pages, worked out once for all that show the same."""

from collections import Counter
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from django.utils.functional import cached_property
from msgspec import Struct

from spieltisch.analysis.accuracy import accuracy
from spieltisch.analysis.review import GRADES, Finding, Grade
from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.core.view import phrase_in
from spieltisch.web.review.analysis import analysis_of, carry_on, found_in
from spieltisch.web.review.figures import round_at
from spieltisch.web.review.models import Analysis
from spieltisch.web.review.story import Story, TurningPoint
from spieltisch.web.screens.registry import screen_for
from spieltisch.web.tables.loading import LoadedTable

SIGNS: dict[Grade, str] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}


def grade_name(grade: Grade) -> str:
    return {"inaccuracy": _("Inaccuracy"), "mistake": _("Mistake"), "blunder": _("Blunder")}[grade]


class Told(Struct):
    """A finding in words."""

    at: int
    seat: int
    round: str
    player: str
    area: str
    grade: Grade
    loss: float
    money: str
    exact: bool
    played: str
    better: str
    reasons: tuple[str, ...]
    again: int


class Card(Struct):
    """How one seat played."""

    accuracy: float | None
    grades: dict[Grade, int]
    losses: dict[str, float]
    """By area."""
    luck: float


class Report:
    def __init__(self, loaded: LoadedTable, analysis: Analysis) -> None:
        self.history, self.screen = loaded.history, screen_for(loaded.table.game)
        self.story = Story(loaded.match, self.screen, found_in(analysis))
        self.done, self.wanted, self.failed = analysis.done, analysis.wanted, analysis.failed
        self.findings = {finding.at: finding for finding in self.story.findings}
        self._points: dict[int | None, list[TurningPoint]] = {}

    @property
    def is_complete(self) -> bool:
        return self.done >= self.wanted

    def turning_points(self, seat: int | None) -> list[TurningPoint]:
        if seat not in self._points:
            self._points[seat] = self.story.turning_points(seat)
        return self._points[seat]

    @cached_property
    def told(self) -> dict[int, Told]:
        return {at: self._told(finding) for at, finding in self.findings.items()}

    def _told(self, finding: Finding) -> Told:
        view, coaching = self.history.at(finding.at).view(None), self.screen.coaching
        return Told(
            at=finding.at,
            seat=finding.seat,
            round=round_at(self.story.rounds, finding.at),
            player=view.players[finding.seat],
            area=coaching.area(view, finding.played, finding.better) if coaching else "",
            grade=finding.grade,
            loss=finding.loss,
            money=self.screen.amount(round(finding.money)),
            exact=finding.exact,
            played=phrase_in(finding.played, view),
            better=phrase_in(finding.better, view),
            reasons=finding.reasons,
            again=len(finding.again),
        )

    @cached_property
    def cards(self) -> list[Card]:
        """Of the game as far as it has been examined."""
        examined, chances, cards = self.story.match.at(self.done), self.story.found.chances, []
        moments = 0, *(one.start for one in self.story.rounds)
        starts = {at: chances[at] for at in moments if at in chances}
        for seat in range(len(examined.players)):
            own = [told for told in self.told.values() if told.seat == seat]
            grades, losses = Counter(told.grade for told in own), dict[str, float]()
            for told in own:
                losses[told.area] = losses.get(told.area, 0) + told.loss
            cards.append(
                Card(
                    accuracy(examined, starts, self.findings.values(), seat),
                    {grade: grades[grade] for grade in reversed(GRADES)},
                    losses,
                    sum(luck[seat] for luck in self.story.found.luck.values()),
                )
            )
        return cards

    def summary(self, seat: int) -> list[str]:
        """How it ended for the seat, and what that was made of."""
        match, coaching, amount = self.story.match, self.screen.coaching, self.screen.amount
        if coaching is None or not match.is_over:
            return []
        rival = self.story.rival_of(seat)
        gap = match.scores[seat] - match.scores[rival]
        if not gap:
            return []
        text = _("{player} finished {amount} ahead of {other}.")
        if gap < 0:
            text = _("{player} finished {amount} behind {other}.")
        names = {"player": match.players[seat], "other": match.players[rival]}
        label, amounts = max(
            coaching.sources(match), key=lambda s: gap * (s[1][seat] - s[1][rival])
        )
        sentences = [
            text.format(**names, amount=amount(abs(gap))),
            _("The largest difference: {source}, {own} against {other}.").format(
                source=label, own=amount(amounts[seat]), other=amount(amounts[rival])
            ),
        ]
        losses = self.cards[seat].losses
        if self.is_complete and losses and round(100 * max(losses.values())):
            area = max(losses, key=losses.__getitem__)
            text = _("Most to gain next time: {area}.")
            sentences.append(text.format(area=coaching.areas()[area]))
        return sentences


def report_on(game: LoadedTable) -> Report:
    """As far as the computer has come. It is set to work if there is more to do."""
    analysis = analysis_of(game)
    if analysis.is_due:
        carry_on(game)
    return _report(game, analysis)


def _key(game: LoadedTable, analysis: Analysis) -> Any:
    progress = analysis.digest, analysis.sketched, analysis.done, analysis.failed
    return game.table.id, game.table.version, game.table.restored, progress, language.current()


_report = cached(LRUCache(32), _key, Lock())(Report)
