"""Handing out a game's record, which holds the whole deal."""

from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.web.common.errors import Forbidden
from spieltisch.web.tables import rated
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.changes import amend
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.models import Seat, Table


def is_public(loaded: LoadedTable) -> bool:
    """Whether the record would tell nobody a secret."""
    return loaded.match.is_over or loaded.history.is_stuck or not loaded.match.rules.has_secrets


def is_free(loaded: LoadedTable) -> bool:
    """Whether anybody may take it elsewhere, where the computer would help and no log tell."""
    return is_public(loaded) and not (loaded.table.rated and loaded.is_running)


def may_download(loaded: LoadedTable, access: Access) -> bool:
    """People who all share the host's screen may take their unfinished game with them."""
    all_here = all(seat.kind == Seat.Kind.HERE for seat in loaded.seats)
    return is_free(loaded) or (all_here and access.is_host)


def hand_out(loaded: LoadedTable, access: Access) -> Match:
    if not may_download(loaded, access):
        rated.refuse(loaded.table)
        raise Forbidden(_("The file would show everyone’s secrets, so it waits for the end."))
    if not is_public(loaded) and not loaded.table.deal:
        amend(loaded.table, deal=Table.Deal.SAVED)
    return loaded.match
