"""The same people, bots and options again."""

from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.web.tables.changes import announce, locking
from spieltisch.web.tables.errors import Forbidden
from spieltisch.web.tables.models import Key, Table
from spieltisch.web.tables.opening import Occupant, open_table
from spieltisch.web.tables.sitting import Sitting, Visitor


def rematch(sitting: Sitting, visitor: Visitor) -> Table:
    """Whoever asks first opens it, and every browser keeps its seat there."""
    visitor.check_at_table()
    if not sitting.match.is_over or not sitting.table.is_game:
        raise Forbidden(_("A rematch can follow only a finished game."))
    with locking(sitting.table.id):
        old = Table.objects.get(id=sitting.table.id)
        if old.rematch is None:
            old.rematch = _open_again(sitting)
            old.revision += 1
            old.save(update_fields=["rematch", "revision"])
    announce(old.id)
    announce(old.rematch.id)
    return old.rematch


def _open_again(sitting: Sitting) -> Table:
    old, played = sitting.table, sitting.match
    match = Match.start(played.rules, played.players, options=played.options)
    occupants = [Occupant(seat.kind, seat.level) for seat in sitting.seats]
    table = open_table(match, occupants, hints=old.hints)
    tokens = {sitting.seats[seat.number].token: seat.token for seat in table.seats.all()}
    tokens[old.host_token] = table.host_token
    Key.objects.bulk_create(
        Key(browser=key.browser, table=table, token=tokens[key.token])
        for key in old.keys.filter(token__in=tokens)
    )
    return table
