"""Adding a row, and telling whoever listens once it is on disk."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone

from spieltisch.core.language import gettext as _
from spieltisch.web.tables.errors import Stale, TableError, TooLarge, storing
from spieltisch.web.tables.models import Row, Seat, Table
from spieltisch.web.tables.sitting import Sitting, load, no_such_table, remember

MOST_ROWS = {Row.Kind.UNDO: 25_000, Row.Kind.REQUEST: 25_000, Row.Kind.HINT: 25_000}
MOST_ROWS[Row.Kind.SEAT] = 30_000
"""A table that has so many takes no more of that kind. Moves and answers end by themselves."""

changed = Signal()
"""Sent with `table_id` after any commit that changes a table's page. Receivers must not wait.

With a `seat`, only that seat's pages have changed.
"""


def announce(table_id: str) -> None:
    changed.send_robust(None, table_id=table_id)


def announce_to(seat: Seat) -> None:
    """For a seat's own business. A new revision would tell the others that there is some."""
    changed.send_robust(None, table_id=seat.table_id, seat=seat.number)


def append(
    sitting: Sitting,
    kind: Row.Kind,
    seat: int | None,
    data: Mapping[str, Any],
    alongside: Callable[[], object] = lambda: None,
    **table_fields: Any,
) -> Sitting:
    """Store the row that follows `sitting`, or raise `Stale` if another got there first.

    `alongside` makes further changes in the same transaction.
    """
    table = sitting.table
    if sitting.progress.fault is not None:
        raise TableError(_("This stored game no longer replays, so it is kept as it is."))
    if sitting.progress.is_full or table.version >= MOST_ROWS.get(kind, math.inf):
        raise TooLarge(_("This game has grown too long for that."))
    row = Row(table=table, version=table.version + 1, kind=kind, seat=seat, data=data)
    progress = sitting.progress.after([row])
    assert progress.fault is None, progress.fault
    to_act = progress.match.to_act
    unchanged = Table.objects.filter(id=table.id, version=table.version, restored=table.restored)
    with storing():
        # The table comes first, since that locks it against a deletion.
        if not unchanged.update(
            version=row.version,
            revision=F("revision") + 1,
            changed=row.created,
            to_act=to_act,
            waits_for_bot=table_fields.get("started", table.started)
            and progress.request is None
            and not progress.is_full
            and to_act is not None
            and sitting.seats[to_act].kind == Seat.Kind.BOT,
            **table_fields,
        ):
            raise Stale
        row.save()
        alongside()
    remember(table, progress)
    announce(table.id)
    return load(table.id)


def amend(table: Table, alongside: Callable[[], object] = lambda: None, **fields: Any) -> None:
    """Change what is no part of the game, so that nobody's `version` goes stale."""
    with locking(table.id):
        alongside()
        Table.objects.filter(id=table.id).update(revision=F("revision") + 1, **fields)
    announce(table.id)


@contextmanager
def locking(table_id: str) -> Iterator[None]:
    """A transaction in which the table is neither changed nor deleted by another."""
    with storing():
        if not Table.objects.select_for_update().filter(id=table_id).values_list("id"):
            raise no_such_table()
        yield


def start_afresh(table: Table, **fields: Any) -> None:
    """Drop the rows of a plan or a lesson. Its address stays, so Back still leads there."""
    amend(table, table.rows.all().delete, version=0, restored=timezone.now(), **fields)
