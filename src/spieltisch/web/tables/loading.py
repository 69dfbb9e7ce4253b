"""A table as it stands. Its position is only a cache, which a replay can always rebuild."""

import threading
from collections.abc import Callable, Collection
from typing import Any, TypeVar

import msgspec
from cachetools import LRUCache
from django.utils.functional import cached_property  # functools' has one lock for all tables

from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.core.refusals import RecordError
from spieltisch.web.common.errors import RequestError
from spieltisch.web.database.queries import select
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.history import History, Sample
from spieltisch.web.tables.models import NoSuchTable, Row, Seat, Table

T = TypeVar("T")

CACHED_ACTIONS = 120_000
_SEAT_FIELDS = [field.attname for field in Seat._meta.concrete_fields]
_SEATS = f"SELECT {', '.join(_SEAT_FIELDS)} FROM tables_seat WHERE table_id = %s ORDER BY number"
# The record is read only if it is used.
_TABLE_FIELDS = [field.attname for field in Table._meta.concrete_fields if field.name != "record"]
_TABLE = f"SELECT {', '.join(_TABLE_FIELDS)} FROM tables_table WHERE id = %s"


class Unreadable(RequestError):
    """The stored game does not even start."""


class LoadedTable:
    def __init__(self, table: Table, seats: list[Seat]) -> None:
        self.table, self.seats = table, seats
        self._shared: dict[object, Any] = {}

    @cached_property
    def history(self) -> History:
        """Read when first needed, so that even a table that cannot be opened can be deleted."""
        try:
            return _history(self.table)
        except Table.DoesNotExist:  # deleted before its record was read
            raise NoSuchTable from None

    @property
    def match(self) -> Match:
        """Shared between requests, so play only on a copy."""
        return self.history.match

    @property
    def people(self) -> frozenset[int]:
        return frozenset(seat.number for seat in self.seats if seat.is_person)

    @property
    def is_running(self) -> bool:
        return self.table.started and not self.history.is_stuck and not self.match.is_over

    def seat(self, number: int) -> Seat:
        if number not in range(len(self.seats)):
            raise RequestError(_("There is no seat {seat}.").format(seat=number))
        return self.seats[number]

    def access(self, tokens: Collection[str]) -> Access:
        return Access.of(self.table, self.seats, tokens)

    def names(self, seats: Collection[int]) -> list[str]:
        return [self.seats[number].name for number in sorted(seats)]

    def once(self, make: Callable[["LoadedTable"], T], key: object = None) -> T:
        """Made once for all the pages that a change wakes. The function is the key by default."""
        if (key := key or make) not in self._shared:
            self._shared[key] = make(self)
        result: T = self._shared[key]
        return result


def load(table_id: str) -> LoadedTable:
    tables = [Table.from_db("default", _TABLE_FIELDS, row) for row in select(_TABLE, table_id)]
    seats = [Seat.from_db("default", _SEAT_FIELDS, row) for row in select(_SEATS, table_id)]
    if not tables or not seats:
        raise NoSuchTable
    return LoadedTable(tables[0], seats)


def _weight(kept: tuple[object, History]) -> int:
    """In actions. A plan also refers to its game's events, which takes far less."""
    history = kept[1]
    shared = len(history.prologue) // 2 + len(history.match.steps[0].events) // 20
    return min(100 + history.played + shared, CACHED_ACTIONS)


_cache: LRUCache[str, tuple[object, History]] = LRUCache(CACHED_ACTIONS, _weight)
_cache_lock = threading.Lock()


def remember(table: Table, history: History) -> None:
    with _cache_lock:
        restored, kept = _cache.get(table.id, (None, None))
        if kept is None or restored != table.restored or kept.version <= history.version:
            _cache[table.id] = table.restored, history


def _history(table: Table) -> History:
    with _cache_lock:
        restored, history = _cache.get(table.id, (None, None))
    if history is None or restored != table.restored or history.version > table.version:
        history = _opening(table)
    elif history.version == table.version:
        return history
    history = _up_to(table.version, table, history)
    remember(table, history)
    return history


def _up_to(version: int, table: Table, history: History) -> History:
    rows = Row.objects.filter(table=table, version__gt=history.version, version__lte=version)
    return history.after(rows)


def as_it_was(loaded: LoadedTable, version: int, played: int) -> History:
    """A history whose first so many actions are those that stood at that version."""
    if loaded.history.has_taken_back(version, played):
        return _up_to(version, loaded.table, _opening(loaded.table))
    return loaded.history


def _opening(table: Table) -> History:
    if table.source_id is not None:
        sample, source = msgspec.convert(table.record, Sample), load(table.source_id)
        return as_it_was(source, sample.version, sample.played).sampled(sample, table.created)
    try:
        return History.of_record(table.record, table.created)
    except RecordError as error:
        message = _("This stored game cannot be opened: {reason}")
        raise Unreadable(message.format(reason=error)) from error
