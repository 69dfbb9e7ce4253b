"""Adding a row, and telling whoever listens once it is on disk."""

from collections.abc import Callable, Mapping
from typing import Any

from django.db import IntegrityError
from django.db.models import F
from django.dispatch import Signal

from spieltisch.core.language import gettext as _
from spieltisch.web.tables.errors import Stale, TableError, storing
from spieltisch.web.tables.models import Row, Seat, Table
from spieltisch.web.tables.sitting import Sitting, load, remember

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
    row = Row(table=table, version=table.version + 1, kind=kind, seat=seat, data=data)
    progress = sitting.progress.after([row])
    assert progress.fault is None, progress.fault
    to_act = progress.match.to_act
    try:
        with storing():
            row.save()
            alongside()
            Table.objects.filter(id=table.id).update(
                version=row.version,
                revision=F("revision") + 1,
                changed=row.created,
                to_act=to_act,
                waits_for_bot=table_fields.get("started", table.started)
                and progress.request is None
                and to_act is not None
                and sitting.seats[to_act].kind == Seat.Kind.BOT,
                **table_fields,
            )
    except IntegrityError:
        raise Stale from None
    remember(table, progress)
    announce(table.id)
    return load(table.id)


def amend(table: Table, alongside: Callable[[], object] = lambda: None, **fields: Any) -> None:
    """Change what is no part of the game, so that nobody's `version` goes stale."""
    with storing():
        alongside()
        Table.objects.filter(id=table.id).update(revision=F("revision") + 1, **fields)
    announce(table.id)
