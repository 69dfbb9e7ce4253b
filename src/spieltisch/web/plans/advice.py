"""What stands beside the board: the review's word on this moment, and the best moves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from spieltisch.analysis.review import Grade
from spieltisch.catalog import GAMES
from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action
from spieltisch.core.view import View, phrase_in
from spieltisch.web.markup.parts import Html
from spieltisch.web.plans import analyst, fair_play, thinking
from spieltisch.web.plans.analyst import Question
from spieltisch.web.plans.listing import TEMPLATES
from spieltisch.web.plans.position import Position
from spieltisch.web.plans.sketches import Shown
from spieltisch.web.plans.thinking import Rated
from spieltisch.web.plans.tree import GAME, LONGEST_COMMENT
from spieltisch.web.review.report import SIGNS
from spieltisch.web.screens.base import Screen

EFFORTS = (1, 4, 16)
BEST_FEW = 3


class Row(NamedTuple):
    key: str
    action: Action
    rank: str
    words: str
    is_equal: bool
    grade: Grade | None
    known_as: str
    chance: float | None
    lead: str
    reasons: Sequence[str]


class Advice:
    def __init__(self, here: Position, screen: Screen[Any]) -> None:
        self.here, self.screen, game = here, screen, here.game
        self.has_judge = GAMES[game.table.game].judge is not None
        self.objection = fair_play.objection(game, here.seats)
        self.must_ask = not self.objection and fair_play.must_ask(game, asking_seat(here))
        self.effort = here.state.effort if here.state.effort in EFFORTS else EFFORTS[0]
        report = here.report if here.line == GAME else None
        self.finding = report.findings.get(here.at) if report else None

    def _view(self, at: int) -> View | None:
        """Of the seat to decide there, if the computer may judge for it."""
        match = self.here.history.at(at)
        if not self.has_judge or self.objection or self.must_ask or match.is_over:
            return None
        return match.view(match.to_act) if self._is_known(at) else None

    def _is_known(self, at: int) -> bool:
        """Whether the reader may know all that the seat to decide there knows."""
        return self.here.is_open or self.here.history.at(at).to_act == self.here.owner

    def _questions(self, at: int, effort: int) -> list[Question[list[Rated]]]:
        """The one for that effort, and then those whose answer serves until it has one."""
        if (view := self._view(at)) is None:
            return []
        also, report = [*self.here.next_moves(at)], self.here.report
        if report and at <= self.here.root and (finding := report.findings.get(at)):
            also += [finding.better] if self.here.line == GAME or not self._is_dealt else []
        efforts = [each for each in reversed(EFFORTS) if each <= effort]
        return [Question(thinking.rate, view, also, each, language.current()) for each in efforts]

    @property
    def _is_dealt(self) -> bool:
        """Whether this line has another position at its root than the game has."""
        root = self.here.tree.path(self.here.line)[0]
        return bool(root.deal) or self.here.is_cut_off(root)

    @cached_property
    def _before(self) -> int | None:
        """In a variation, where the latest move was tried."""
        here = self.here
        if not here.variation or here.at <= here.variation.start:
            return None
        start: int = here.history.moves[here.history.move_after(here.at - 1)].start
        return start

    @cached_property
    def _asked(self) -> tuple[str, list[Rated], list[Rated]]:
        """How the questions stand, and the ratings here and before the latest move."""
        here = self.here
        now = self._questions(here.at, self.effort)
        before = [] if self._before is None else self._questions(self._before, self.effort)
        status = analyst.ask(here.board.table.id, here.client.browser, before[:1] + now[:1])
        answers = (next(filter(None, (q.answer for q in each)), []) for each in (now, before))
        return status, next(answers), next(answers)

    def _rows(self, rated: Sequence[Rated], at: int) -> list[Row]:
        here, rows = self.here, []
        if not rated:
            return []
        known, view = here.next_moves(at), here.history.at(at).view(None)
        # With the lead, a rival's expected score could be worked out.
        shows_chance = here.is_open or len(here.game.people) <= 1
        is_tied = sum(each.is_equal for each in rated) > 1
        for place, (candidate, is_equal, grade) in enumerate(rated):
            action, lead = candidate.action, round(candidate.lead)
            if (
                place < BEST_FEW
                or action in known
                or (self.finding and action == self.finding.better)
            ):
                known_as = (
                    "" if action not in known else "game" if known[action][0] == GAME else "tried"
                )
                signed = ("+" if lead >= 0 else "−") + self.screen.amount(abs(lead))
                rows.append(
                    Row(
                        key=str(place + 1),
                        action=action,
                        rank=str(place + 1),
                        words=phrase_in(action, view),
                        is_equal=is_equal and is_tied,
                        grade=grade,
                        known_as=known_as,
                        chance=candidate.chance if shows_chance else None,
                        lead=signed if here.is_open else "",
                        reasons=candidate.reasons,
                    )
                )
        return rows

    @cached_property
    def rows(self) -> list[Row]:
        return self._rows(self._asked[1], self.here.at)

    def sketches(self) -> list[Shown]:
        shown, finding = [], self.finding
        if finding:
            shown = [
                Shown("better", finding.better, "✓", "better"),
                Shown("played", finding.played, SIGNS[finding.grade], "played", not finding.exact),
            ]
        return shown + [
            Shown(row.key, row.action, row.rank, "rated", not finding and not (row.grade and n))
            for n, row in enumerate(self.rows)
            if not finding or row.action not in (finding.played, finding.better)
        ]

    def _latest(self) -> list[Row]:
        """The move just tried, after the best one that there was."""
        if self._before is None:
            return []
        tried = self.here.history.match.steps[self._before + 1].action
        rows = self._rows(self._asked[2], self._before)
        if all(row.action != tried for row in rows):
            return []
        return [
            row._replace(
                known_as="latest" if row.action == tried else row.known_as.replace("tried", "")
            )
            for place, row in enumerate(rows)
            if not place or row.action == tried or row.known_as == "game"
        ]

    def draw(self) -> Html:
        here, comment = self.here, self.here.comment_in(self.here.tree)
        report = here.report if here.line == GAME else None
        turns = report.turning_points(here.reader) if report else []
        is_decision = self.has_judge and not here.match.is_over
        moments = [at for at in (here.at, self._before) if at is not None]
        objection = self.objection
        if not objection and not self._is_known(here.at):
            objection = _("Until the game is over, the computer judges only your own decisions.")
        return TEMPLATES.part(
            "advice",
            place=here.place.replace(" ", "-"),
            finding=report.told.get(here.at) if report else None,
            turn=next((t for t in turns if t.at == here.at and t.kind != "decision"), None),
            comment=comment.text if comment else "",
            may_comment=here.is_mine,
            longest=LONGEST_COMMENT,
            latest=self._latest(),
            root=here.root if here.variation else None,
            is_decision=is_decision,
            player=here.match.players[here.match.to_act or 0],
            objection=objection,
            must_ask=self.must_ask and any(map(self._is_known, moments)),
            status=self._asked[0],
            rows=self.rows,
            effort=self.effort,
            more_effort=next((each for each in EFFORTS if each > self.effort), None),
        )


def asking_seat(here: Position) -> int:
    """In whose name the log tells of the computer's help."""
    for seat in here.owner if not here.is_open else here.game.match.to_act, here.owner:
        if seat in here.seats:
            return seat
    return min(here.seats, default=0)
