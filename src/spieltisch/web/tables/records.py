"""Handing out a table's saved game, which holds the whole deal."""

from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.web.tables.changes import amend
from spieltisch.web.tables.errors import Forbidden
from spieltisch.web.tables.models import Seat, Table
from spieltisch.web.tables.sitting import Sitting, Visitor


def is_public(sitting: Sitting) -> bool:
    """Whether the record would tell nobody a secret."""
    if sitting.table.purpose == Table.Purpose.PLAN:
        return False
    finished = sitting.match.is_over or sitting.is_stuck
    return finished or not sitting.match.rules.has_secrets


def may_download(sitting: Sitting, visitor: Visitor) -> bool:
    """People who all share the host's screen may take their unfinished game with them."""
    all_here = all(seat.kind == Seat.Kind.HERE for seat in sitting.seats)
    return is_public(sitting) or (sitting.table.is_game and all_here and visitor.is_host)


def hand_out(sitting: Sitting, visitor: Visitor) -> Match:
    if not may_download(sitting, visitor):
        raise Forbidden(_("The file would show everyone’s secrets, so it waits for the end."))
    if not is_public(sitting) and not sitting.table.deal:
        amend(sitting.table, deal=Table.Deal.SAVED)
    return sitting.match
