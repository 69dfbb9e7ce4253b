"""From a browser to its player, and what becomes of a player's rows."""

from collections.abc import Callable

from django.db import IntegrityError, transaction
from django.db.models import ForeignObjectRel
from django.dispatch import Signal

from spieltisch.core import language
from spieltisch.core.setup import check_new_name
from spieltisch.web.database.transactions import storing
from spieltisch.web.players.models import Device, Player, session_end

merging = Signal()
"""Sent with `kept` and `gone` before the rows move. Of two that clash, that of `kept` stays."""
merged = Signal()
"""Sent with the `player` who now has the rows of both."""
deleting = Signal()
"""Sent with a `player` before their rows go."""
signed_out = Signal()
"""Sent with a `player`, the `secrets` that their device had seen, `is_lost` and `is_last`."""
devices_changed = Signal()
"""Sent with a `player` whose open pages must look again at who they are."""
downloads: dict[str, Callable[[Player], object]] = {}
"""What each app keeps about a player, as plain data with no secrets."""


def player_at(browser: str) -> Player | None:
    return next(iter(Player.objects.raw(_AT, [browser])), None)


_AT = (
    "SELECT p.* FROM players_player p JOIN players_device d ON d.player_id = p.id"
    " WHERE d.session_key = %s"
)


def player_for(browser: str) -> Player:
    """Makes one, with no name yet, when there is first something to keep."""
    if player := player_at(browser):
        return player
    new = {
        "player": lambda: Player.objects.create(language=language.current()),
        "expire_date": session_end,
    }
    with storing():
        return Device.objects.get_or_create(session_key=browser, defaults=new)[0].player


def change(player: Player, **fields: object) -> None:
    with storing():
        Player.objects.filter(id=player.id).update(**fields)
    vars(player).update(fields)


def rename(player: Player, name: str) -> None:
    """Seats keep the name under which they were taken."""
    change(player, name=check_new_name(name, []))


def merge(kept: Player, gone: Player) -> None:
    """Every row that refers to `gone` comes to refer to `kept`, in whichever app it is."""
    with storing():
        merging.send(None, kept=kept, gone=gone)
        for relation in Player._meta.get_fields(include_hidden=True):
            if isinstance(relation, ForeignObjectRel):
                _move_rows(relation, kept, gone)
        change(
            kept,
            name=kept.name or gone.name,
            switches=gone.switches | kept.switches,
            away_until=max(filter(None, (kept.away_until, gone.away_until)), default=None),
            is_member=kept.is_member or gone.is_member,
            is_public=kept.is_public and (gone.is_public or not gone.name),
        )
        gone.delete()
        merged.send(None, player=kept)


def _move_rows(relation: ForeignObjectRel, kept: Player, gone: Player) -> None:
    rows, field = relation.field.model._base_manager, relation.field.name
    for key in list(rows.filter(**{field: gone}).values_list("pk", flat=True)):
        try:
            with transaction.atomic():
                rows.filter(pk=key).update(**{field: kept})
        except IntegrityError:
            rows.filter(pk=key).delete()
