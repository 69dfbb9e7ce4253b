"""The story of a game from one seat: where it turned, and why."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any, Literal, NamedTuple

from spieltisch.analysis.review import Finding
from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.core.view import phrase_in
from spieltisch.web.pages.table.result import rounds_of, scores_by_round
from spieltisch.web.review.examining import Found
from spieltisch.web.screens.base import Screen
from spieltisch.web.screens.coaching import Episode, Round

MOST_SWINGS = 3
LEAST_SWING = 0.15
"""In a round, as a part of the even share."""
MOST_SETBACKS = 2
LEAST_SETBACK = 0.04
"""In money, as a part of the mean final score."""
DECIDED = 0.02
"""With a smaller chance than this to win, or to lose, a widening gap is only a consequence."""
EXPLAINS = 0.5
"""The part of a round's change that one cause must make up to be told in its place."""


class TurningPoint(NamedTuple):
    at: int
    round: str
    seat: int
    before: float
    after: float
    """That seat's chance at the round's start and end."""
    kind: Literal["decision", "luck", "event"]
    text: str


@dataclass
class Story:
    match: Match
    screen: Screen[Any]
    found: Found

    @cached_property
    def rounds(self) -> list[Round]:
        return rounds_of(self.match)

    @cached_property
    def findings(self) -> list[Finding]:
        return [stored.in_game(self.match) for stored in self.found.findings]

    def rival_of(self, seat: int) -> int:
        """The winner or, for the winner, the runner-up."""
        scores = self.match.scores
        return max((other for other in range(len(scores)) if other != seat), key=scores.__getitem__)

    def turning_points(self, seat: int | None) -> list[TurningPoint]:
        """In order of play. With no seat, each is told of the seat that lost most by it."""
        chances, seats = self.found.chances, range(len(self.match.players))
        known = [n for n, one in enumerate(self.rounds) if {one.start, one.end} <= chances.keys()]
        if self.screen.coaching is None or not known:
            return []
        swings = [
            (n, min(seats, key=lambda s: self._swing(n, s)) if seat is None else seat)
            for n in known
        ]
        swings.sort(key=lambda pair: -abs(self._swing(*pair)))
        told: dict[int, TurningPoint] = {}
        for n, whose in swings:
            if len(told) == MOST_SWINGS or abs(self._swing(n, whose)) * len(seats) < LEAST_SWING:
                break
            told |= self._explained(n, whose)
        told = self._gravest(seats if seat is None else [seat], known) | told
        for n, point in self._setbacks(seats if seat is None else [seat]):
            if n in known and n not in told and len(told) < MOST_SWINGS + MOST_SETBACKS:
                told[n] = self._point(n, *point)
        if seat is not None and (widest := self._widest_gap(seat, known)) is not None:
            told = self._explained(widest, seat, direction=self._gap(widest, seat)) | told
        return sorted(told.values())

    def _gravest(self, seats: Sequence[int], known: Sequence[int]) -> dict[int, TurningPoint]:
        """A blunder may only give back what came in the same round, and so show in no swing."""
        own = (f for f in self.findings if f.seat in seats and f.grade == "blunder")
        worst = max(own, key=lambda finding: finding.loss, default=None)
        if worst is None or (n := self._round_of(worst.at)) not in known:
            return {}
        return {n: self._point(n, worst.seat, worst.at, self._decision(worst), "decision")}

    def _setbacks(self, seats: Sequence[int]) -> Iterator[tuple[int, tuple[int, int, str]]]:
        """The gravest first. The judge often sees one coming, so the chances need not move."""
        least = LEAST_SETBACK * fmean(self.match.scores)
        costs = [
            (self._effect(episode, seat), seat, episode)
            for episode in self._episodes
            for seat in seats
            if episode.money[seat] < 0
        ]
        for cost, seat, episode in sorted(costs, key=lambda entry: entry[0]):
            if -cost >= least:
                yield self._round_of(episode.at), (seat, episode.at, episode.text)

    def _widest_gap(self, seat: int, known: Sequence[int]) -> int | None:
        """The round that did most to set its score apart from its rival's, in an open game."""
        scores = self.match.scores
        sign = 1 if scores[seat] >= scores[self.rival_of(seat)] else -1
        is_open = (n for n in known if DECIDED < self._chances(n, seat)[0] < 1 - DECIDED)
        return max(is_open, key=lambda n: sign * self._gap(n, seat), default=None)

    def _explained(self, n: int, seat: int, direction: float = 0) -> dict[int, TurningPoint]:
        """By one decision, by luck or by one event if any is enough, and else by the figures.

        A round that none of these explains is not told.
        """
        one, swing = self.rounds[n], self._swing(n, seat)
        sign, within = 1 if (direction or swing) > 0 else -1, range(one.start, one.end)
        enough = max(EXPLAINS * abs(swing), LEAST_SWING / 2 / len(self.match.players))
        erred = [f for f in self.findings if f.at in within and (f.seat == seat) == (sign < 0)]
        if (worst := max(erred, key=lambda f: f.loss, default=None)) and worst.loss >= enough:
            return {n: self._point(n, seat, worst.at, self._decision(worst), "decision")}
        draws = {at: sign * luck[seat] for at, luck in self.found.luck.items() if at in within}
        if draws and draws[at := max(draws, key=draws.__getitem__)] >= enough:
            text = _("The draw gave {player} {points} points of winning chance.")
            if sign < 0:
                text = _("The draw cost {player} {points} points of winning chance.")
            text = text.format(player=self.match.players[seat], points=round(100 * draws[at]))
            return {n: self._point(n, seat, at + 1, text, "luck")}
        least = max(
            EXPLAINS * abs(self._gap(n, seat)), LEAST_SETBACK / 2 * fmean(self.match.scores)
        )
        episodes = (episode for episode in self._episodes if episode.at in within)
        chief = max(episodes, key=lambda each: sign * self._effect(each, seat), default=None)
        if chief and sign * self._effect(chief, seat) >= least:
            return {n: self._point(n, seat, chief.at, chief.text)}
        assert self.screen.coaching is not None
        account = self.screen.coaching.account(
            self.match, self.rounds, n, seat, self.rival_of(seat), sign
        )
        return {n: self._point(n, seat, one.start, account)} if account else {}

    def _decision(self, finding: Finding) -> str:
        view = self.match.at(finding.at).view(None)
        text = _("{player} chose “{played}” where “{better}” was {points} points better.")
        return text.format(
            points=round(100 * finding.loss),
            player=self.match.players[finding.seat],
            played=phrase_in(finding.played, view),
            better=phrase_in(finding.better, view),
        )

    def _point(
        self,
        n: int,
        seat: int,
        at: int,
        text: str,
        kind: Literal["decision", "luck", "event"] = "event",
    ) -> TurningPoint:
        return TurningPoint(at, self.rounds[n].title, seat, *self._chances(n, seat), kind, text)

    def _chances(self, n: int, seat: int) -> tuple[float, float]:
        """At the round's start and end. Before any move, the judge's preference is only noise."""
        one, chances = self.rounds[n], self.found.chances
        before = chances[one.start][seat] if one.start else 1 / len(self.match.players)
        return before, chances[one.end][seat]

    def _swing(self, n: int, seat: int) -> float:
        before, after = self._chances(n, seat)
        return after - before

    def _gap(self, n: int, seat: int) -> int:
        """What the seat's score gained on its rival's in that round."""
        own, other = self._scores[seat], self._scores[self.rival_of(seat)]
        return own[n] - other[n] - (own[n - 1] - other[n - 1] if n else 0)

    def _effect(self, episode: Episode, seat: int) -> float:
        return episode.money[seat] - episode.money[self.rival_of(seat)]

    def _round_of(self, at: int) -> int:
        return bisect_right(self.rounds, at, key=lambda one: one.start) - 1

    @cached_property
    def _scores(self) -> list[list[int]]:
        by_seat = scores_by_round(self.match, self.rounds)
        return [[value or 0 for value in series.values] for series in by_seat]

    @cached_property
    def _episodes(self) -> list[Episode]:
        return list(self.screen.coaching.episodes(self.match)) if self.screen.coaching else []
