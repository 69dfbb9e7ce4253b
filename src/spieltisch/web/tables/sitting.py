"""A table as it stands, and who is looking at it."""

import threading
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from secrets import compare_digest

from cachetools import LRUCache

from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.core.refusals import RecordError
from spieltisch.web.tables import queries
from spieltisch.web.tables.errors import Forbidden, Missing, TableError
from spieltisch.web.tables.models import Seat, Table
from spieltisch.web.tables.progress import Progress

# Positions are only a cache, which a replay can always rebuild. Its size counts actions.
_cache: LRUCache[object, Progress] = LRUCache(120_000, lambda progress: progress.played + 100)
_cache_lock = threading.Lock()


@dataclass(frozen=True)
class Visitor:
    """What somebody's tokens allow at one table. With none, they are a spectator."""

    seats: frozenset[int] = frozenset()
    is_host: bool = False

    @property
    def is_spectator(self) -> bool:
        return not self.seats and not self.is_host

    def check_at_table(self) -> None:
        if self.is_spectator:
            raise Forbidden(_("You have no seat at this table."))

    def check_host(self) -> None:
        if not self.is_host:
            raise Forbidden(_("Only the host can do that."))


@dataclass(frozen=True)
class Sitting:
    table: Table
    seats: list[Seat]
    progress: Progress

    @cached_property
    def match(self) -> Match:
        """The game, under the names of those who now hold the seats."""
        match = self.progress.match.copy()
        match.players = tuple(seat.name for seat in self.seats)
        return match

    @property
    def people(self) -> frozenset[int]:
        return frozenset(seat.number for seat in self.seats if seat.is_person)

    @property
    def is_running(self) -> bool:
        return self.table.started and self.progress.fault is None and not self.match.is_over

    def check_game(self) -> None:
        if not self.table.is_game:
            raise Forbidden(_("That is not possible in a lesson or a plan."))

    def seat(self, number: int) -> Seat:
        if number not in range(len(self.seats)):
            raise TableError(_("There is no seat {seat}.").format(seat=number))
        return self.seats[number]

    def visitor(self, tokens: Collection[str]) -> Visitor:
        visitor = visitor_at(self.table, self.seats, tokens)
        if self.table.purpose == Table.Purpose.PLAN and not visitor.is_host:
            raise no_such_table()
        return visitor

    def visitor_with(self, browser: str) -> Visitor:
        return self.visitor(queries.tokens(self.table.id, browser))

    def name_of(self, visitor: Visitor) -> str:
        """Their players' names, or "" for a host who has no seat."""
        return ", ".join(self.seats[number].name for number in sorted(visitor.seats))


def visitor_at(table: Table, seats: list[Seat], tokens: Collection[str]) -> Visitor:
    def holds(token: str) -> bool:
        return any(compare_digest(token.encode(), held.encode()) for held in tokens)

    is_host = holds(table.host_token)
    mine = frozenset(
        seat.number
        for seat in seats
        if seat.is_person and (holds(seat.token) or (is_host and seat.kind == Seat.Kind.HERE))
    )
    return Visitor(mine, is_host)


def no_such_table() -> Missing:
    return Missing(_("There is no such table. Its host may have deleted it."))


def load(table_id: str) -> Sitting:
    table = queries.table(table_id)
    if table is None:
        raise no_such_table()
    return Sitting(table, queries.seats(table_id), _progress(table))


def _progress(table: Table) -> Progress:
    with _cache_lock:
        progress = _cache.get((table.id, table.restored))
    if progress is not None and progress.version == table.version:
        return progress
    if progress is None or progress.version > table.version:
        try:
            progress = Progress.opening(table)
        except RecordError as error:
            message = _("This stored game cannot be opened: {reason}")
            raise TableError(message.format(reason=error)) from error
    progress = progress.after(queries.rows(table.id, progress.version, table.version))
    remember(table, progress)
    return progress


def remember(table: Table, progress: Progress) -> None:
    with _cache_lock:
        _cache[table.id, table.restored] = progress


def forget_positions() -> None:
    with _cache_lock:
        _cache.clear()
