"""Taking a move back: at once where that touches nobody else, otherwise by agreement."""

from collections.abc import Mapping
from typing import NamedTuple

from spieltisch.core.language import gettext as _
from spieltisch.web.tables.changes import append
from spieltisch.web.tables.errors import Forbidden, Stale
from spieltisch.web.tables.models import Row, Table
from spieltisch.web.tables.progress import By, Move
from spieltisch.web.tables.sitting import Sitting, Visitor

_UNASKED = (By.BOT, By.ORDER, By.TABLE)


class Undo(NamedTuple):
    to: int
    """How many actions would stand."""
    needs: frozenset[int]
    """The seats that must agree."""
    seat: int | None
    """Whose decision it was; None for the host's stop."""


def possible_undo(sitting: Sitting, visitor: Visitor) -> Undo | None:
    """Back to before the visitor's last decision, with all that followed it."""
    if sitting.table.purpose == Table.Purpose.LESSON or sitting.is_stuck or visitor.is_spectator:
        return None
    played_on = sitting.table.deal in (Table.Deal.GAME, Table.Deal.LESSON)
    moved_since = set()
    for move in reversed(sitting.progress.moves):
        if played_on and move.by == By.FILE:
            return None
        if _is_own(move, visitor):
            seat = min(visitor.seats, default=None) if move.by == By.HOST else move.seat
            others = sitting.people - visitor.seats
            if sitting.table.is_game and sitting.progress.revealed_after(move.start):
                others = sitting.people - {seat}  # sharing a screen is not sharing a secret
            elif not sitting.match.is_over:
                others &= moved_since
            return Undo(move.start, others, seat)
        moved_since.add(move.seat)
    return None


def undo(sitting: Sitting, visitor: Visitor, version: int) -> Sitting:
    """Take the visitor's last decision back, or ask those who must agree."""
    visitor.check_at_table()
    _check_seen(sitting, version)
    if sitting.progress.request is not None:
        raise Forbidden(_("A request to undo is already waiting for an answer."))
    if (wish := possible_undo(sitting, visitor)) is None:
        raise Forbidden(_("There is nothing to undo."))
    seat = wish.seat
    data = {"to": wish.to, "name": "" if seat is None else sitting.seats[seat].name}
    if wish.needs:
        return append(sitting, Row.Kind.REQUEST, seat, {**data, "needs": sorted(wish.needs)})
    return _take_back(sitting, seat, data)


def answer(sitting: Sitting, visitor: Visitor, version: int, agrees: bool) -> Sitting:
    """Agree to the open request or decline it. Whoever asked can only withdraw it."""
    request = sitting.progress.request
    asked = [note.version for note in sitting.progress.notes if note.kind == Row.Kind.REQUEST]
    if request is None or not asked[-1] <= version <= sitting.table.version:
        raise Stale
    seats = request.needs & visitor.seats
    if not seats and (agrees or not is_asking(sitting, visitor)):
        raise Forbidden(_("That request is not for you to answer."))
    if agrees and seats == request.needs:
        data = {"to": request.to, "name": request.name, "agreed": True}
        return _take_back(sitting, request.seat, data)
    name = sitting.name_of(Visitor(seats)) if seats else request.name
    data = {"agrees": agrees, "seats": sorted(seats), "name": name}
    return append(sitting, Row.Kind.ANSWER, min(visitor.seats, default=None), data)


def is_asking(sitting: Sitting, visitor: Visitor) -> bool:
    request = sitting.progress.request
    if request is None:
        return False
    return visitor.is_host if request.seat is None else request.seat in visitor.seats


def spoils_the_deal(sitting: Sitting) -> bool:
    """Whether an undo would go on with a game whose secrets anybody could download."""
    return sitting.table.is_game and sitting.match.is_over and sitting.match.rules.has_secrets


def _take_back(sitting: Sitting, seat: int | None, data: Mapping[str, object]) -> Sitting:
    data = {**data, "reopens": True} if sitting.match.is_over else data
    if spoils_the_deal(sitting) and not sitting.table.deal:
        return append(sitting, Row.Kind.UNDO, seat, data, deal=Table.Deal.REOPENED)
    return append(sitting, Row.Kind.UNDO, seat, data)


def _is_own(move: Move, visitor: Visitor) -> bool:
    if move.by == By.HOST:
        return visitor.is_host
    return move.by not in _UNASKED and move.seat in visitor.seats


def _check_seen(sitting: Sitting, version: int) -> None:
    """Bots may have moved since `version`, or an undo could never catch them; nobody else may."""
    since = [move for move in sitting.progress.moves if move.version > version]
    if sitting.table.version - version != sum(move.by in _UNASKED for move in since):
        raise Stale
