"""Taking a move of a game back: at once where that touches nobody else, otherwise by agreement."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import Forbidden, Stale
from spieltisch.web.tables import rated
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.changes import append
from spieltisch.web.tables.history import Move
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.rows import By, UndoAnswered, Undone, UndoRequested

_UNASKED = (By.BOT, By.ORDER)


class Undo(NamedTuple):
    to: int
    """How many actions would stand."""
    needs: frozenset[int]
    """The seats that must agree."""
    seat: int | None
    """Whose decision it was; None for a host without a seat."""


def last_decision(loaded: LoadedTable, access: Access) -> Move | None:
    """The one that an undo would go back before. A game played on has none before its start."""
    if loaded.history.is_stuck or access.is_spectator:
        return None
    played_on = loaded.table.deal in (Table.Deal.GAME, Table.Deal.LESSON)
    own = next((move for move in reversed(loaded.history.moves) if _is_own(move, access)), None)
    return None if own and played_on and own.by == By.FILE else own


def possible_undo(loaded: LoadedTable, access: Access) -> Undo | None:
    if (move := last_decision(loaded, access)) is None:
        return None
    history, others = loaded.history, loaded.people - access.seats
    seat = min(access.seats, default=None) if move.by == By.HOST else move.seat
    if history.revealed_after(move.start):
        others = loaded.people - {seat}  # sharing a screen is not sharing a secret
    elif not loaded.match.is_over:
        others &= {later.seat for later in history.moves[history.move_after(move.end) :]}
    return Undo(move.start, others, seat)


def undo(loaded: LoadedTable, access: Access, version: int) -> LoadedTable:
    """Take the caller's last decision back with all that followed, or ask those who must agree."""
    access.check_at_table()
    _check_seen(loaded, version)
    if loaded.history.request is not None:
        raise Forbidden(_("A request to undo is already waiting for an answer."))
    if (proposal := possible_undo(loaded, access)) is None:
        raise nothing_to_undo()
    if loaded.table.rated and (loaded.match.is_over or _is_unfair(loaded, proposal)):
        rated.refuse(loaded.table)
    name = "" if proposal.seat is None else loaded.seats[proposal.seat].name
    if proposal.needs:
        return append(
            loaded, proposal.seat, UndoRequested(proposal.to, name, sorted(proposal.needs))
        )
    return _take_back(
        loaded, proposal.seat, Undone(proposal.to, name, reopens=loaded.match.is_over)
    )


def _is_unfair(loaded: LoadedTable, proposal: Undo) -> bool:
    """Whether, unasked, it would use what was learnt since, or hold the game up for ever."""
    history = loaded.history
    replied = next((m for m in reversed(history.moves) if m.seat != proposal.seat), None)
    if proposal.needs:
        return False
    if (replied and replied.end > proposal.to) or history.revealed_after(proposal.to):
        return True
    # Each undo starts the time for the move again.
    long_ago = timezone.now() - timedelta(hours=loaded.table.move_hours or 0)
    return any(
        isinstance(note.data, Undone)
        and not note.data.agreed
        and note.seat == proposal.seat
        and (note.time or long_ago) < long_ago
        for note in history.notes_since(replied.version if replied else 0)
    )


def nothing_to_undo() -> Forbidden:
    return Forbidden(_("There is nothing to undo."))


def answer(loaded: LoadedTable, access: Access, version: int, agrees: bool) -> LoadedTable:
    """Agree to the open request or decline it. Whoever asked can only withdraw it."""
    request = loaded.history.request
    if request is None or not request.version <= version <= loaded.table.version:
        raise Stale
    seats = request.needs & access.seats
    if not seats and (agrees or not is_asking(loaded, access)):
        raise Forbidden(_("That request is not for you to answer."))
    if agrees and seats == request.needs:
        undone = Undone(request.to, request.name, agreed=True, reopens=loaded.match.is_over)
        return _take_back(loaded, request.seat, undone)
    name = ", ".join(loaded.names(seats)) if seats else request.name
    return append(
        loaded, min(seats, default=request.seat), UndoAnswered(agrees, sorted(seats), name)
    )


def is_asking(loaded: LoadedTable, access: Access) -> bool:
    request = loaded.history.request
    if request is None:
        return False
    return access.is_host if request.seat is None else request.seat in access.seats


def spoils_the_deal(loaded: LoadedTable) -> bool:
    """Whether an undo would go on with a game whose secrets anybody could download."""
    return loaded.match.is_over and loaded.match.rules.has_secrets


def _take_back(loaded: LoadedTable, seat: int | None, undone: Undone) -> LoadedTable:
    if spoils_the_deal(loaded) and not loaded.table.deal:
        return append(loaded, seat, undone, deal=Table.Deal.REOPENED)
    return append(loaded, seat, undone)


def _is_own(move: Move, access: Access) -> bool:
    if move.by == By.HOST:
        return access.is_host
    return move.by not in _UNASKED and move.seat in access.seats


def _check_seen(loaded: LoadedTable, version: int) -> None:
    """Bots may have moved since `version`, or an undo could never catch them; nobody else may."""
    since = [move for move in loaded.history.moves if move.version > version]
    if loaded.table.version - version != sum(move.by in _UNASKED for move in since):
        raise Stale
