"""Who sits where: taking a seat, handing it on, leaving it."""

import logging

from spieltisch.core.language import gettext as _
from spieltisch.core.setup import check_new_name, clean_name
from spieltisch.web.tables.changes import announce, append, locking
from spieltisch.web.tables.errors import Forbidden, Missing, Stale
from spieltisch.web.tables.models import Key, Row, Seat, Table, new_token
from spieltisch.web.tables.opening import OPEN, REMOTE, Occupant, bot_at, give_key
from spieltisch.web.tables.sitting import Sitting, Visitor, load

log = logging.getLogger(__name__)


def take_seat(invitation: str, name: str, browser: str, number: int | None = None) -> Seat:
    """Seat a guest: at the open seat of that name, or else at `number`, or else at the first."""
    name = clean_name(name)
    while True:
        sitting = invited_to(invitation)
        free = [seat for seat in sitting.seats if seat.kind == Seat.Kind.OPEN]
        if not free:
            raise Forbidden(_("Every seat at this table is taken."))
        named = [seat for seat in free if seat.name.casefold() == name.casefold()]
        seat = min(named or free, key=lambda seat: (seat.name != name, seat.number != number))
        try:
            change = "taken" if sitting.table.started else "joined"
            return _reseat(sitting, seat, REMOTE, change, name, browser).seats[seat.number]
        except Stale:
            continue  # somebody else was faster, so there is progress with every pass


def invited_to(invitation: str) -> Sitting:
    table_id = Table.objects.filter(invitation=invitation).values_list("id", flat=True).first()
    if table_id is None:
        raise Missing(_("This invitation no longer holds. Ask the host for a new one."))
    return load(table_id)


def seated_by(invitation: str, browser: str) -> Table | None:
    """The table at which the browser still has a seat, if it came by an invitation now replaced."""
    keys = Key.objects.filter(browser=browser, token=invitation)
    for key in keys.exclude(table__invitation=invitation):
        if (sitting := load(key.table_id)).visitor_with(browser).seats:
            return sitting.table
    return None


def check_unchanged(sitting: Sitting, number: int, version: int) -> None:
    """Somebody may have sat down there since the page was drawn."""
    changes = (note for note in sitting.progress.notes if note.kind == Row.Kind.SEAT)
    if any(note.seat == number and note.version > version for note in changes):
        raise Stale


def hand_seat(
    sitting: Sitting, visitor: Visitor, number: int, occupant: Occupant, name: str = ""
) -> Sitting:
    """The host gives a seat to somebody else, which ends its old link."""
    visitor.check_host()
    seat = _seat(sitting, number)
    name = name.strip() or seat.name
    return _reseat(sitting, seat, occupant, f"handed_{occupant.kind}", name)


def leave(sitting: Sitting, visitor: Visitor, number: int) -> Sitting:
    """A bot takes over; before the start, the seat is open again."""
    if number not in visitor.seats:
        raise Forbidden(_("That is not your seat."))
    seat = _seat(sitting, number)
    if sitting.table.started:
        return _reseat(sitting, seat, bot_at("normal"), "left", seat.name)
    return _reseat(sitting, seat, OPEN, "handed_open", seat.name)


def delete_table(sitting: Sitting, visitor: Visitor) -> None:
    visitor.check_host()
    with locking(sitting.table.id):
        # Whatever refers to a plan or a seat must not be added meanwhile either.
        list(sitting.table.plans.select_for_update().values_list("id"))
        list(sitting.table.seats.select_for_update().values_list("id"))
        Table.objects.filter(id=sitting.table.id).delete()
    log.info("table %s deleted by its host", sitting.table.id)
    announce(sitting.table.id)


def _seat(sitting: Sitting, number: int) -> Seat:
    sitting.check_game()
    return sitting.seat(number)


def _reseat(
    sitting: Sitting, seat: Seat, occupant: Occupant, change: str, name: str, browser: str = ""
) -> Sitting:
    if name != seat.name:  # a stored name stands, though a new one is checked more strictly
        name = check_new_name(name, [other.name for other in sitting.seats if other is not seat])
    data = {"change": change, "name": seat.name, "new": name, "running": sitting.is_running}
    # Whoever loses a seat must not walk back in by the invitation that they still have.
    invitation = {"invitation": new_token()} if occupant == OPEN and sitting.table.started else {}
    seat.name, seat.kind, seat.level, seat.token = name, occupant.kind, occupant.level, new_token()
    started = sitting.table.started or all(s.kind != Seat.Kind.OPEN for s in sitting.seats)

    def save() -> None:
        seat.save()
        if browser:
            for token in seat.token, sitting.table.invitation:
                give_key(browser, sitting.table, token)

    return append(sitting, Row.Kind.SEAT, seat.number, data, save, started=started, **invitation)
