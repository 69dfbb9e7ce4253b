"""Nudging somebody, and saying that one is away."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import Forbidden, Missing, RequestError
from spieltisch.web.players.identity import change
from spieltisch.web.players.models import Player
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.changes import amend, announce
from spieltisch.web.tables.chat import MOST_MESSAGES, call_on
from spieltisch.web.tables.deadlines import LONGEST_ABSENCE, awaited, away_until
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.models import Message, Seat, locking

NUDGE_HOURS = 12


def nudge(loaded: LoadedTable, access: Access) -> None:
    access.check_at_table()
    if (seat := awaited(loaded)) is None or seat.number in access.seats:
        raise Forbidden(_("The game is not waiting for anybody else."))
    table, now = loaded.table, timezone.now()
    if (away_until(seat) or now) > now:
        raise Forbidden(_("{name} is away.").format(name=seat.name))
    with locking(table.id):
        lately = table.messages.filter(created__gt=now - timedelta(hours=NUDGE_HOURS))
        is_full = table.messages.count() >= MOST_MESSAGES
        if is_full or lately.filter(kind=Message.Kind.NUDGE, text=seat.name).exists():
            message = _("{name} has been nudged within the last {hours} hours.")
            raise Forbidden(message.format(name=seat.name, hours=NUDGE_HOURS))
        call_on(loaded, seat, Message.Kind.NUDGE, ", ".join(loaded.names(access.seats)))
    announce(table.id)


def set_away(player: Player, day: date | None) -> None:
    """Until the end of that day, or with none, no longer. The player's tables are told."""
    now = timezone.now()
    if day and not now.date() <= day <= (now + LONGEST_ABSENCE).date():
        message = _("Choose a day within the next {days} days.")
        raise RequestError(message.format(days=LONGEST_ABSENCE.days))
    until = datetime.combine(day, time.max, UTC) if day else now
    if until == player.away_until or (day is None and not player.is_away):
        return
    change(player, away_until=until)
    seats = player.seats.filter(table__to_act__isnull=False).exclude(kind=Seat.Kind.BOT)
    for seat in seats.select_related("table").defer("table__record"):
        table, text = seat.table, day.isoformat() if day else ""
        line = Message(table=table, version=table.version, name=seat.name, text=text)
        line.kind, line.player = Message.Kind.AWAY, player
        if table.messages.count() < MOST_MESSAGES:
            with suppress(Missing):
                afresh = {"reminders": 0} if table.to_act == seat.number else {}
                amend(table, line.save, **afresh)
