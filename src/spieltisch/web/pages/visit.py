"""One browser's look at a table: whose view it gets, at which moment, and whether it may move."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.core.exceptions import TooManyFieldsSent
from django.http import QueryDict
from msgspec.structs import replace

from spieltisch.core.match import Match
from spieltisch.core.view import View
from spieltisch.web.pages.outlook import Outlook
from spieltisch.web.screens import screen_for
from spieltisch.web.screens.base import Scene, Screen
from spieltisch.web.tables.models import Seat, Table
from spieltisch.web.tables.sitting import Sitting, Visitor, load


class Visit:
    def __init__(
        self, sitting: Sitting, visitor: Visitor, outlook: Outlook, browser: str, origin: str
    ) -> None:
        self.sitting = sitting
        self.table = sitting.table
        self.visitor = visitor
        self.browser = browser
        self.origin = origin
        self.screen: Screen[Any] = screen_for(sitting.table.game)
        self.outlook = self._brought_up_to_date(outlook)

    def _brought_up_to_date(self, outlook: Outlook) -> Outlook:
        match, played = self.sitting.match, self.sitting.progress.played
        mine = self.visitor.seats
        turn_has_passed = match.to_act in mine and match.to_act != outlook.seat
        seat, at = (
            outlook.seat if outlook.seat in mine and not turn_has_passed else None,
            outlook.at,
        )
        if self.guarded_for is not None:
            seat = outlook.seat if outlook.seat == self.guarded_for and self.may_uncover else None
            at = 0 if seat is None else at  # the plan's moves would tell of the hand too
        is_lesson = self.table.purpose == Table.Purpose.LESSON
        has_result = match.is_over and not is_lesson and not self.hides_totals
        return replace(
            outlook,
            at=at if at is not None and at < played else None,
            seat=seat,
            tab="result"
            if has_result and not outlook.ended and outlook.at is None
            else outlook.tab,
            draft=outlook.draft if outlook.played == played else "",
            played=played,
            ended=has_result,
        )

    @cached_property
    def source(self) -> Sitting | None:
        """A plan's real game."""
        return load(self.table.source_id) if self.table.source_id else None

    @cached_property
    def hides_totals(self) -> bool:
        """Whether this is a plan of a game whose scores are still secret."""
        return bool(self.source and self.source.match.rules.has_secrets) and not (
            self.source and self.source.match.is_over
        )

    @cached_property
    def _seats_in_source(self) -> frozenset[int]:
        return self.source.visitor_with(self.browser).seats if self.source else frozenset()

    @property
    def planner(self) -> int | None:
        """The seat whose real secrets a plan holds."""
        sample = self.sitting.progress.sample
        return sample["seat"] if sample else None

    @cached_property
    def guarded_for(self) -> int | None:
        """The planner, where others use the same browser."""
        is_shared = self.hides_totals and self._seats_in_source != {self.planner}
        return self.planner if is_shared else None

    @property
    def may_uncover(self) -> bool:
        """As in the game itself, not while it is the turn of another at this screen."""
        mine = self._seats_in_source
        to_act = self.source.match.to_act if self.source else None
        return self.planner in mine and to_act not in mine - {self.planner}

    @property
    def is_covered_plan(self) -> bool:
        return self.guarded_for is not None and self.outlook.seat is None

    @property
    def is_game(self) -> bool:
        return self.table.is_game

    @property
    def in_history(self) -> bool:
        return self.outlook.at is not None

    @property
    def is_online(self) -> bool:
        """Whether somebody plays from another device."""
        away = (Seat.Kind.REMOTE, Seat.Kind.OPEN)
        return self.is_game and any(seat.kind in away for seat in self.sitting.seats)

    @property
    def my_turn(self) -> bool:
        return self.sitting.is_running and self.sitting.match.to_act in self.visitor.seats

    @property
    def my_seats(self) -> Sequence[Seat]:
        return [seat for seat in self.sitting.seats if seat.number in self.visitor.seats]

    @cached_property
    def seat(self) -> int | None:
        """Whose secrets the page may hold."""
        mine, match = self.visitor.seats, self.sitting.match
        if not self.table.started or self.is_covered_plan:
            return None
        if len(mine) > 1 and self.is_game and match.rules.has_secrets:
            return self.outlook.seat
        return match.to_act if match.to_act in mine else min(mine, default=None)

    @property
    def awaits_hand_over(self) -> bool:
        return self.my_turn and self.seat is None

    @property
    def deciding(self) -> bool:
        return self.my_turn and self.seat is not None and not self.in_history

    @property
    def played(self) -> int:
        """How many actions stand at the moment shown."""
        return self.outlook.played if self.outlook.at is None else self.outlook.at

    @cached_property
    def match(self) -> Match:
        """The game at the moment shown. It holds every secret, so draw from `view`."""
        if not self.in_history:
            return self.sitting.match
        match = self.sitting.match.at(self.played)
        match.players = self.sitting.progress.players_at(self.played)
        return match

    @cached_property
    def view(self) -> View:
        return self.match.view(self.seat)

    @cached_property
    def scene(self) -> Scene[Any]:
        try:
            draft = QueryDict(self.outlook.draft)
        except TooManyFieldsSent:
            draft = QueryDict()
        gain = None
        if self.hides_totals and self.seat is not None and self.seat != self.planner:
            before = self.match.rules.scores(self.match.steps[0].state)
            gain = self.match.scores[self.seat] - before[self.seat]
        return Scene(self.view, self.deciding, draft, gain)
