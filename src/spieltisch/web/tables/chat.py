"""Talk at the table, and how far each player has read it."""

import unicodedata
from collections.abc import Sequence

from django.db.models import F, Max

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import RequestError, TooLarge
from spieltisch.web.database.queries import select
from spieltisch.web.players.models import Player
from spieltisch.web.tables.access import Access, holders
from spieltisch.web.tables.changes import amend, calling
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.models import Message, Seat, Table, Visit, locking

LONGEST_MESSAGE = 500
MOST_MESSAGES = 5_000


def say(loaded: LoadedTable, access: Access, text: str, player: Player | None = None) -> None:
    access.check_at_table()
    if len(text) > LONGEST_MESSAGE:
        message = _("A message can have at most {limit} characters.")
        raise TooLarge(message.format(limit=LONGEST_MESSAGE))
    text = "".join(c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    if not text:
        raise RequestError(_("The message is empty."))
    table = loaded.table
    if table.messages.count() >= MOST_MESSAGES:
        raise TooLarge(_("The chat of this table is full."))
    name = ", ".join(loaded.names(access.seats))
    line = Message(table=table, version=table.version, name=name, text=text, player=player)
    amend(table, line.save)


def call_on(loaded: LoadedTable, seat: Seat, kind: str, by: str = "") -> None:
    """A line in the log, and an alert for whoever holds the seat. Lock the table first."""
    table = loaded.table
    if table.messages.count() < MOST_MESSAGES:
        Message.objects.create(
            table=table, version=table.version, kind=kind, name=by, text=seat.name
        )
    Table.objects.filter(id=table.id).update(revision=F("revision") + 1)
    for player_id, access in holders(table, loaded.seats).items():
        if seat.number in access.seats:
            names = {"name": seat.name, "other": by}
            calling.send(None, table=table, player_id=player_id, reason=kind, names=names)


def mark_read(player: Player, table: Table, version: int, message: int) -> None:
    """Marks only ever move on, whichever device reports last."""
    with locking(table.id):
        said = table.messages.aggregate(last=Max("id", default=0))["last"]
        visit, _is_new = Visit.objects.get_or_create(player=player, table=table)
        visit.version = max(visit.version, min(version, table.version))
        visit.message = max(visit.message, min(message, said))
        visit.save()


def unread_lines(player: Player, table_ids: Sequence[str]) -> dict[str, int]:
    """Of others' chat, by table."""
    marks = ", ".join(["%s"] * len(table_ids)) or "NULL"
    query = (
        "SELECT m.table_id, count(*) FROM tables_message m"
        " LEFT JOIN tables_visit v ON v.table_id = m.table_id AND v.player_id = %s"
        " WHERE m.kind = '' AND m.id > coalesce(v.message, 0) AND coalesce(m.player_id, '') != %s"
        f" AND m.table_id IN ({marks}) GROUP BY m.table_id"
    )
    return dict(select(query, player.id, player.id, *table_ids))
