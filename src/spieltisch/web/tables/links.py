"""A seat's link and the host's: finding their table, and ending one that is no longer secret."""

from collections.abc import Collection
from typing import Any

from django.db.models import F
from django.dispatch import Signal

from spieltisch.web.players.models import Player
from spieltisch.web.tables.access import token_in_rematch
from spieltisch.web.tables.models import Key, Seat, Table, new_token

renewed = Signal()
"""Sent with the `old` and the `new` token of a seat that has not changed hands."""


def table_opened_by(token: str) -> Table | None:
    tables = Table.objects.defer("record")
    return tables.filter(host_token=token).first() or tables.filter(seats__token=token).first()


def end_links(
    player: Player,
    secrets: Collection[str],
    is_lost: bool = False,
    is_last: bool = False,
    **_signal: Any,
) -> None:
    """Whoever has opened one gets its successor, unless they may have had it from a lost device.

    A link stays if the player's last device goes and nothing else would lead to the seat.
    """
    for token in sorted(secrets):
        if (table := table_opened_by(token)) is None:
            continue
        if not is_last or table.keys.filter(token=token).exclude(player=player).exists():
            _renew(table.id, token, new_token(), player if is_lost else None)


def _renew(table_id: str, old: str, new: str, last_trusted: Player | None) -> None:
    """In the rematches too, where the old token would give its successor."""
    while True:
        table = Table.objects.filter(id=table_id)
        table.update(revision=F("revision") + 1)  # which also locks it
        is_hosts = table.filter(host_token=old).update(host_token=new)
        if is_hosts or Seat.objects.filter(table=table_id, token=old).update(token=new):
            keys = Key.objects.filter(table=table_id, token=old).order_by("id")
            heirs = list(keys.values_list("player", flat=True))
            if last_trusted:
                heirs = heirs[: heirs.index(last_trusted.id) + 1 if last_trusted.id in heirs else 0]
            Key.objects.bulk_create(Key(player_id=p, table_id=table_id, token=new) for p in heirs)
            renewed.send(None, old=old, new=new)
        if (rematch := table.values_list("rematch", flat=True).first()) is None:
            return
        table_id, old, new = rematch, token_in_rematch(old, rematch), token_in_rematch(new, rematch)
