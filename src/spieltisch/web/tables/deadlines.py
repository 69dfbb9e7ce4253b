"""The time for a move, and for an answer to a request to undo."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.utils import timezone

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import RequestError
from spieltisch.web.tables import rated, rows, seats, uptime
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.changes import announce, append
from spieltisch.web.tables.chat import call_on
from spieltisch.web.tables.loading import LoadedTable, load
from spieltisch.web.tables.models import Message, Seat, Table, locking

HOURS = (1, 12, 24, 48, 72, 168)
REMINDERS = (0.5, 0.9)
"""The shares of the time after which they come."""
LONGEST_ABSENCE = timedelta(days=30)
ANSWER_HOURS = 24


def set_time(loaded: LoadedTable, access: Access, hours: int | None) -> LoadedTable:
    """The present move gets all of it."""
    access.check_host()
    rated.refuse(loaded.table)
    if hours is not None and hours not in HOURS:
        raise RequestError(_("The server did not understand that. Reload the page."))
    if hours == loaded.table.move_hours:
        return loaded
    return append(loaded, None, rows.TimeSet(hours), move_hours=hours)


def awaited(loaded: LoadedTable) -> Seat | None:
    """The person for whose move the game waits."""
    to_act = loaded.match.to_act if loaded.is_running else None
    if to_act is None or to_act == loaded.history.stand_in or not loaded.seats[to_act].is_person:
        return None
    return loaded.seats[to_act]


def away_until(seat: Seat) -> datetime | None:
    return seat.player.away_until if seat.player else None


def deadline(table: Table, seat: Seat) -> datetime | None:
    """For somebody who is away, the time begins when they are back."""
    if table.move_hours is None:
        return None
    back = min(away_until(seat) or table.since, table.since + LONGEST_ABSENCE)
    return _after(max(table.since, back), table.move_hours)


def _after(start: datetime, hours: int) -> datetime:
    return start + timedelta(hours=hours) + uptime.downtime_since(start)


def tables_on_the_clock() -> list[str]:
    """Those at which something may be due. It also notes that the server is up."""
    now = timezone.now()
    timed = Table.objects.filter(move_hours__isnull=False, to_act__isnull=False)
    clocks = list(timed.values_list("id", "since", "move_hours"))
    asking = list(Table.objects.filter(asked__isnull=False).values_list("id", flat=True))
    if clocks or asking:
        uptime.beat(now)
    late = (
        table_id
        for table_id, since, hours in clocks
        if now - since >= timedelta(hours=(hours or 0) * REMINDERS[0])
    )
    return [*late, *asking]


def enforce(table_id: str) -> None:
    """Each thing happens once, in whichever process is first: the other finds the table changed."""
    with suppress(RequestError):
        loaded, now = load(table_id), timezone.now()
        table = loaded.table
        answer_hours = min(table.move_hours or ANSWER_HOURS, ANSWER_HOURS)
        if table.asked and _after(table.asked, answer_hours) <= now:
            append(loaded, None, rows.RequestExpired())
        elif (seat := awaited(loaded)) and (due := deadline(table, seat)):
            spent = 1 - (due - now) / timedelta(hours=table.move_hours or 1)
            if (reminders := sum(share <= spent for share in REMINDERS)) > table.reminders:
                _remind(loaded, seat, reminders)
            elif due <= now:
                _stand_in(loaded, seat)


def _remind(loaded: LoadedTable, seat: Seat, reminders: int) -> None:
    table = loaded.table
    with locking(table.id):
        same = Table.objects.filter(id=table.id, version=table.version, reminders=table.reminders)
        if same.update(reminders=reminders):
            call_on(loaded, seat, Message.Kind.REMINDER)
    announce(table.id)


def _stand_in(loaded: LoadedTable, seat: Seat) -> None:
    if loaded.table.rated and _turns_missed(loaded, seat) + 1 >= rated.MOST_MISSED:
        seats.leave(loaded, Access(frozenset([seat.number])), seat.number, "absent")
    else:
        append(loaded, seat.number, rows.StoodIn(seat.name))


def _turns_missed(loaded: LoadedTable, seat: Seat) -> int:
    """In a row."""
    own = (m for m in reversed(loaded.history.moves) if m.seat == seat.number)
    last = next((move.version for move in own if move.by == rows.By.PERSON), 0)
    notes = loaded.history.notes_since(last)
    return sum(isinstance(note.data, rows.StoodIn) and note.seat == seat.number for note in notes)
