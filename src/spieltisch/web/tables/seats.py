"""Who sits where: taking a seat, handing it on, leaving it."""

import logging
import secrets
from contextlib import suppress

from spieltisch.catalog import GAMES
from spieltisch.core.language import gettext as _
from spieltisch.core.setup import check_new_name, clean_name
from spieltisch.web.common.errors import Forbidden, Missing, Stale
from spieltisch.web.tables import rated
from spieltisch.web.tables.access import Access, give_key, tokens_of
from spieltisch.web.tables.changes import announce, append
from spieltisch.web.tables.loading import LoadedTable, Unreadable, load
from spieltisch.web.tables.models import Key, Seat, Table, locking, new_token
from spieltisch.web.tables.opening import OPEN, REMOTE, Occupant, bot_at
from spieltisch.web.tables.rows import SeatChange, SeatChanged

log = logging.getLogger(__name__)

_HANDED_TO: dict[str, SeatChange] = {
    Seat.Kind.BOT: "handed_bot",
    Seat.Kind.HERE: "handed_here",
    Seat.Kind.REMOTE: "handed_remote",
    Seat.Kind.OPEN: "handed_open",
}


def take_seat(invitation: str, name: str, browser: str, number: int | None = None) -> Seat:
    """Seat a guest: at the open seat of that name, or else at `number`, or else at the first."""
    name = clean_name(name)
    while True:
        loaded = invited_to(invitation)
        free = [seat for seat in loaded.seats if seat.kind == Seat.Kind.OPEN]
        if not free:
            raise Forbidden(_("Every seat at this table is taken."))
        if loaded.table.rated and loaded.access(tokens_of(browser, loaded.table.id)).seats:
            raise Forbidden(_("In a rated game, a player has only one seat."))
        if loaded.table.shuffled:
            number = secrets.choice(free).number
        named = [seat for seat in free if seat.name.casefold() == name.casefold()]
        seat = min(named or free, key=lambda seat: (seat.name != name, seat.number != number))
        try:
            change: SeatChange = "taken" if loaded.table.started else "joined"
            return _reseat(loaded, seat, REMOTE, change, name, browser).seats[seat.number]
        except Stale:
            continue  # somebody else was faster, so there is progress with every pass


def invited_to(invitation: str) -> LoadedTable:
    table_id = Table.objects.filter(invitation=invitation).values_list("id", flat=True).first()
    if table_id is None:
        raise Missing(_("This invitation no longer holds. Ask the host for a new one."))
    return load(table_id)


def seated_by(token: str, browser: str) -> Table | None:
    """The table to which its player once came by that token, if they still have a place there."""
    for key in Key.objects.filter(player__devices=browser, token=token):
        if not (loaded := load(key.table_id)).access(tokens_of(browser, key.table_id)).is_spectator:
            return loaded.table
    return None


def check_unchanged(loaded: LoadedTable, number: int, version: int) -> None:
    """Somebody may have sat down there since the page was drawn."""
    for note in loaded.history.notes_since(version):
        if isinstance(note.data, SeatChanged) and note.seat == number:
            raise Stale


def hand_seat(
    loaded: LoadedTable, access: Access, number: int, occupant: Occupant, name: str = ""
) -> LoadedTable:
    """The host gives a seat to somebody else, which ends its old link."""
    access.check_host()
    seat = loaded.seat(number)
    if loaded.table.started or occupant.kind not in (Seat.Kind.OPEN, Seat.Kind.BOT):
        rated.refuse(loaded.table)
    return _reseat(loaded, seat, occupant, _HANDED_TO[occupant.kind], name.strip() or seat.name)


def leave(
    loaded: LoadedTable, access: Access, number: int, why: SeatChange = "left"
) -> LoadedTable:
    """A bot takes over; before the start, the seat is open again."""
    access.check_seat(number)
    seat = loaded.seats[number]
    if loaded.table.started:
        return _reseat(loaded, seat, bot_at(usual_level(loaded.table.game)), why, seat.name)
    return _reseat(loaded, seat, OPEN, "handed_open", seat.name)


def usual_level(game: str) -> str:
    levels = GAMES[game].levels
    return "normal" if "normal" in levels else levels[-1]


def delete_table(loaded: LoadedTable, access: Access) -> None:
    access.check_host()
    with suppress(Unreadable):
        if rated.is_under_way(loaded.table) and loaded.is_running:
            rated.refuse(loaded.table)
    remove_table(loaded.table)


def remove_table(table: Table) -> None:
    with locking(table.id):
        # Whatever refers to a plan or a seat must not be added meanwhile either.
        list(table.plans.select_for_update().values_list("id"))
        list(table.seats.select_for_update().values_list("id"))
        Table.objects.filter(id=table.id).delete()
    log.info("table %s deleted", table.id)
    announce(table.id)


def _reseat(
    loaded: LoadedTable,
    seat: Seat,
    occupant: Occupant,
    change: SeatChange,
    name: str,
    browser: str = "",
) -> LoadedTable:
    table = loaded.table
    occupant.check(table.game)
    if name != seat.name:  # a stored name stands, though a new one is checked more strictly
        name = check_new_name(name, [other.name for other in loaded.seats if other is not seat])
    data = SeatChanged(change, seat.name, name, loaded.is_running)
    # Whoever loses a seat must not walk back in by the invitation that they still have.
    invitation = {"invitation": new_token()} if occupant == OPEN and table.started else {}
    seat.name, seat.kind, seat.level, seat.token = name, occupant.kind, occupant.level, new_token()
    if not (table.rated and table.started):
        seat.player = None
    started = table.started or all(other.kind != Seat.Kind.OPEN for other in loaded.seats)

    def save() -> None:
        seat.save()
        if browser:
            for token in seat.token, table.invitation:
                give_key(browser, table.id, token)

    return append(loaded, seat.number, data, save, started=started, **invitation)
