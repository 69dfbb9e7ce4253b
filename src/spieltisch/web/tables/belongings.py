"""A player's tables, when their devices change or they take their data and go."""

from contextlib import suppress
from typing import Any

from django.db.models import F, QuerySet

from spieltisch.web.common.errors import RequestError, Stale
from spieltisch.web.database.transactions import storing
from spieltisch.web.players.models import Player
from spieltisch.web.tables import links, records, seats
from spieltisch.web.tables.access import Access, holders
from spieltisch.web.tables.changes import amend
from spieltisch.web.tables.loading import load
from spieltisch.web.tables.models import Key, Seat, Table


def tables_of(player: Player) -> QuerySet[Table]:
    return Table.objects.filter(id__in=player.keys.values("table")).defer("record")


def redraw_tables(player: Player, **_signal: Any) -> None:
    """A new revision makes the open pages of every process read their keys again."""
    tables_of(player).update(revision=F("revision") + 1)


def leave_all_tables(player: Player, **_signal: Any) -> None:
    for table_id in list(tables_of(player).values_list("id", flat=True)):
        with suppress(RequestError):  # deleted meanwhile, or unable to take a row
            while not _has_left(player, table_id):
                pass
    held = player.keys.filter(table__purpose=Table.Purpose.PLAY).values_list("token", flat=True)
    with storing():
        links.end_links(player, {*held, *player.seen.values_list("secret", flat=True)})


def _has_left(player: Player, table_id: str) -> bool:
    """One step: a table that is theirs alone goes, and elsewhere a bot or a new host steps in."""
    loaded = load(table_id)
    others = holders(loaded.table, loaded.seats)
    mine = others.pop(player.id, Access())
    if mine.is_spectator:
        return True
    concerns_others = others or {seat.player_id for seat in loaded.seats} - {None, player.id}
    is_game = loaded.table.purpose == Table.Purpose.PLAY
    if not concerns_others and (not is_game or loaded.people <= mine.seats):
        seats.remove_table(loaded.table)
        return True
    shared = {seat for access in others.values() for seat in access.seats}
    table, only_mine = loaded.table, mine.seats - shared
    if table.to_act is not None and only_mine:
        with suppress(Stale):
            seats.leave(loaded, mine, min(only_mine))
        return False

    def step_aside() -> None:
        # The game is over, but a rematch would wait for them.
        bot = {"kind": Seat.Kind.BOT, "level": seats.usual_level(table.game)}
        table.seats.filter(number__in=only_mine).update(**bot)
        if mine.is_host and others and not any(access.is_host for access in others.values()):
            # Whoever played at the host's screen must not come to sit at the new host's.
            table.seats.filter(kind=Seat.Kind.HERE).update(kind=Seat.Kind.REMOTE)
            Key.objects.create(player_id=next(iter(others)), table=table, token=table.host_token)

    amend(table, step_aside)
    return True


def describe_tables(player: Player) -> list[dict[str, Any]]:
    described = []
    for table in tables_of(player).exclude(purpose=Table.Purpose.PLAN).order_by("created"):
        with suppress(RequestError):
            loaded = load(table.id)
            if (access := holders(table, loaded.seats).get(player.id)) is None:
                continue
            said = table.messages.filter(player=player).order_by("id")
            described.append(
                {
                    "id": table.id,
                    "name": table.name,
                    "game": table.game,
                    "lesson": table.lesson or None,
                    "opened": table.created,
                    "players": [seat.name for seat in loaded.seats],
                    "my_seats": sorted(access.seats),
                    "my_messages": list(said.values("created", "kind", "text")),
                    "saved_game": loaded.match.record() if records.is_free(loaded) else None,
                }
            )
    return described
