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
from spieltisch.web.tables.progress import Progress, Sample

CACHED_ACTIONS = 120_000


def _weight(kept: tuple[object, Progress]) -> int:
    """In actions. A plan also lists its game's events for each seat, which takes far less."""
    progress = kept[1]
    return min(100 + progress.played + len(progress.match.steps[0].events) // 20, CACHED_ACTIONS)


# Positions are only a cache, which a replay can always rebuild.
_cache: LRUCache[str, tuple[object, Progress]] = LRUCache(CACHED_ACTIONS, _weight)
_cache_lock = threading.Lock()


class Unreadable(TableError):
    """The stored game does not even start."""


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

    @cached_property
    def progress(self) -> Progress:
        """Read when first needed, so that even a table that cannot be opened can be deleted."""
        return _progress(self.table)

    @cached_property
    def match(self) -> Match:
        return self.progress.match.copy()

    @property
    def people(self) -> frozenset[int]:
        return frozenset(seat.number for seat in self.seats if seat.is_person)

    @property
    def is_running(self) -> bool:
        return self.table.started and not self.is_stuck and not self.match.is_over

    @property
    def is_stuck(self) -> bool:
        return self.progress.fault is not None or self.progress.is_full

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
    return Sitting(table, queries.seats(table_id))


def _progress(table: Table) -> Progress:
    with _cache_lock:
        restored, progress = _cache.get(table.id, (None, None))
    if progress is None or restored != table.restored or progress.version > table.version:
        progress = _opening(table)
    elif progress.version == table.version:
        return progress
    progress = progress.after(queries.rows(table.id, progress.version, table.version))
    remember(table, progress)
    return progress


def _opening(table: Table) -> Progress:
    if table.source_id is not None:
        sample: Sample = table.record
        source = load(table.source_id)
        then = source.progress
        if any(undo.data["to"] < sample["played"] for undo in then.undos_since(sample["version"])):
            then = _opening(source.table).after(queries.rows(source.table.id, 0, sample["version"]))
        return then.sampled(sample, table.created)
    try:
        return Progress.of_record(table.record, table.created)
    except RecordError as error:
        message = _("This stored game cannot be opened: {reason}")
        raise Unreadable(message.format(reason=error)) from error


def remember(table: Table, progress: Progress) -> None:
    with _cache_lock:
        _cache[table.id] = table.restored, progress


def forget_positions() -> None:
    with _cache_lock:
        _cache.clear()
