"""Storing a change, and telling whoever listens once it is on disk."""

import json
import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, NamedTuple

from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import RequestError, Stale, TooLarge
from spieltisch.web.database.queries import insert, update
from spieltisch.web.database.transactions import storing
from spieltisch.web.tables import rows
from spieltisch.web.tables.loading import LoadedTable, load, remember
from spieltisch.web.tables.models import Row, Seat, Table, locking

MOST_ROWS = {
    rows.Undone: 25_000,
    rows.UndoRequested: 25_000,
    rows.HintTaken: 25_000,
    rows.Consulted: 25_000,
    rows.TimeSet: 25_000,
    rows.SeatChanged: 30_000,
}
"""A table that has so many takes no more of that kind. Moves and answers end by themselves."""
_ROW_COLUMNS = [field.attname for field in Row._meta.concrete_fields if not field.primary_key]


class Change(NamedTuple):
    table_id: str
    seat: int | None = None
    """Only this seat's pages have changed. A new revision would tell the others of its business."""
    loaded: LoadedTable | None = None
    """After a move, the table as it then stood, so that nobody need load it again."""


changed = Signal()
"""Sent with a `change` after any commit that changes a table's page. Receivers must not wait."""

ending = Signal()
"""Sent with a `table` and its `history` in the transaction that ends the game or reopens it."""
calling = Signal()
"""Sent with a `table`, a `player_id`, a `reason` and `names`, for an alert that cannot wait."""

_held = threading.local()
"""Not in the context, which the work that a move sets off would inherit and outlive."""


def announce(table_id: str, seat: int | None = None, loaded: LoadedTable | None = None) -> None:
    if (held := getattr(_held, "changes", None)) is None:
        changed.send_robust(None, change=Change(table_id, seat, loaded))
    else:
        held.append(Change(table_id, seat, loaded))


@contextmanager
def announcing_afterwards() -> Iterator[None]:
    """Threads that draw at the same time only get in each other's way."""
    held: list[Change] = []
    _held.changes = held
    try:
        yield
    finally:
        _held.changes = None
        for change in held:
            announce(*change)


def append(
    loaded: LoadedTable,
    seat: int | None,
    data: rows.RowData,
    alongside: Callable[[], object] = lambda: None,
    **fields: Any,
) -> LoadedTable:
    """Store the row that follows `loaded`, or raise `Stale` if another got there first.

    `fields` are the `Table`'s, and `alongside` makes further changes in the same transaction.
    """
    if loaded.history.fault is not None:
        raise RequestError(_("This stored game no longer replays, so it is kept as it is."))
    if loaded.history.is_full or loaded.table.version >= MOST_ROWS.get(type(data), math.inf):
        raise too_long()
    table = copy(loaded.table)
    row = rows.write_row(data, table_id=table.id, version=table.version + 1, seat=seat)
    history = loaded.history.after([row])
    assert history.fault is None, history.fault
    to_act = history.match.to_act
    fields |= {
        "version": row.version,
        "changed": row.created,
        "to_act": to_act,
        "waits_for_bot": fields.get("started", table.started)
        and history.request is None
        and not history.is_full
        and to_act is not None
        and (loaded.seats[to_act].kind == Seat.Kind.BOT or history.stand_in == to_act),
    }
    if history.changed == row.created or isinstance(data, rows.TimeSet):
        fields |= {"since": row.created, "reminders": 0}
    if bool(history.request) != bool(table.asked):
        fields["asked"] = row.created if history.request else None
    with storing():
        # The table comes first, since that locks it against another change and a deletion.
        as_loaded = {"id": table.id, "revision": table.revision}
        is_as_loaded = update("tables_table", fields | {"revision": table.revision + 1}, as_loaded)
        if not is_as_loaded:  # a line of chat, for one, leaves the game as it is
            same = Table.objects.filter(id=table.id, version=table.version, restored=table.restored)
            if not same.update(revision=F("revision") + 1, **fields):
                raise Stale
        columns = {name: getattr(row, name) for name in _ROW_COLUMNS}
        insert("tables_row", columns | {"data": json.dumps(row.data)})
        alongside()
        if history.match.is_over != loaded.match.is_over:
            ending.send(None, table=table, history=history)
    remember(table, history)
    if not is_as_loaded or not isinstance(data, rows.Moved):
        announce(table.id)
        return load(table.id)
    vars(table).update(fields, revision=table.revision + 1)
    after = LoadedTable(table, loaded.seats)
    after.history = history
    announce(table.id, loaded=after)
    return after


def amend(table: Table, alongside: Callable[[], object] = lambda: None, **fields: Any) -> None:
    """Change what is no part of the game, so that nobody's `version` goes stale."""
    with locking(table.id):
        alongside()
        Table.objects.filter(id=table.id).update(revision=F("revision") + 1, **fields)
    announce(table.id)


def start_afresh(table: Table, **fields: Any) -> None:
    """Drop the rows of a plan or a lesson. Its address stays, so Back still leads there."""
    amend(table, table.rows.all().delete, version=0, restored=timezone.now(), **fields)


def too_long() -> TooLarge:
    return TooLarge(_("This game has grown too long for that."))
