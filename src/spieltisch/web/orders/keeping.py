"""Giving orders, carrying them out and ending them."""

from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress

from django.db.models import F

from spieltisch.chesapeake.game import GAME
from spieltisch.chesapeake.orders import AnyOrder, Cause, Lapse, explain, follow, is_possible
from spieltisch.core.language import LANGUAGES, using_language
from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action
from spieltisch.web.orders.models import StandingOrder
from spieltisch.web.tables import moves
from spieltisch.web.tables.changes import announce_to, locking
from spieltisch.web.tables.errors import Stale, TableError, storing
from spieltisch.web.tables.progress import By
from spieltisch.web.tables.sitting import Sitting, Visitor


def takes_orders(sitting: Sitting) -> bool:
    table = sitting.table
    return table.game == GAME.name and table.is_game and sitting.is_running


def orders_of(sitting: Sitting, seats: Iterable[int]) -> list[StandingOrder]:
    """Less any that were given after the sitting was loaded."""
    held = StandingOrder.held_by([sitting.seats[number] for number in seats])
    return [given for given in held if given.version <= sitting.table.version]


def give(sitting: Sitting, seat: int, order: AnyOrder, version: int) -> None:
    """It counts from the `version` that its owner saw, so that nothing since slips past it."""
    if not 0 <= version <= sitting.table.version or sitting.progress.undos_since(version):
        raise Stale
    later = (move.start for move in sitting.progress.moves if move.version > version)
    played, steps = next(later, sitting.progress.played), sitting.match.steps
    if not is_possible(order, steps[played].state, seat):
        raise TableError(_("That order is not possible now."))
    if isinstance(lapse := follow(order, seat, steps[played:]), Lapse):
        raise TableError(explain(lapse, sitting.match.players))
    holder = sitting.seats[seat]
    with locking(sitting.table.id):
        StandingOrder.objects.filter(seat=holder, slot=order.slot).delete()
        StandingOrder.objects.create(
            seat=holder,
            token=holder.token,
            slot=order.slot,
            terms=order.as_dict(),
            version=version,
            played=played,
        )
    announce_to(holder)
    with suppress(Stale):  # the change that came first has woken the hooks
        carry_out(sitting)


def outcome(sitting: Sitting, given: StandingOrder) -> Action | Lapse | None:
    if given.is_fulfilled:
        undos = sitting.progress.undos_since(given.settled)
        return Lapse(
            Cause.UNDONE if any(u.data["to"] < given.played for u in undos) else Cause.FULFILLED
        )
    if _was_undone(sitting, given):
        return Lapse(Cause.UNDONE)
    return follow(given.order, given.seat.number, sitting.match.steps[given.played :])


def _was_undone(sitting: Sitting, given: StandingOrder) -> bool:
    """Whether an undo went back past the order, or past a move that it would only make again."""
    undos = sitting.progress.undos_since(given.version)
    if not undos or any(undo.data["to"] < given.played for undo in undos):
        return bool(undos)
    made = sitting.table.rows.filter(
        version__gt=given.version,
        version__lte=sitting.table.version,
        seat=given.seat.number,
        data__by=By.ORDER.value,
    )
    standing = {move.version for move in sitting.progress.moves}
    return not standing.issuperset(made.values_list("version", flat=True))


def carry_out(sitting: Sitting) -> None:
    """End the orders that have lapsed, and make at most one move, which wakes this again."""
    if not takes_orders(sitting):
        return
    due: list[tuple[int, Action]] = []
    for given in orders_of(sitting, sitting.people):
        if given.lapse:
            if _has_moved_since(sitting, given):
                withdraw(given)
        elif isinstance(result := outcome(sitting, given), Lapse):
            _end(sitting, given, result)
        elif result and not sitting.progress.request:  # a move would drop the request to undo
            due.append((given.seat.number, result))
        elif given.seat.number == sitting.match.to_act:
            _change(given, settled=sitting.table.version)
    for seat, action in due[:1]:
        moves.play(sitting, Visitor(frozenset([seat])), sitting.table.version, action, By.ORDER)


def _has_moved_since(sitting: Sitting, given: StandingOrder) -> bool:
    """Then its owner has seen why it lapsed."""
    return any(
        (move.seat, move.by) == (given.seat.number, By.PERSON) and move.version > given.settled
        for move in sitting.progress.moves
    )


def _end(sitting: Sitting, given: StandingOrder, lapse: Lapse) -> None:
    if lapse.cause is Cause.FULFILLED:
        if not given.is_fulfilled:
            steps, order, seat = sitting.match.steps, given.order, given.seat.number
            ends = range(given.played, len(steps))
            first = bisect_left(
                ends,
                True,
                key=lambda end: follow(order, seat, steps[given.played : end + 1]) == lapse,
            )
            _change(given, lapse={}, played=ends[first], settled=sitting.table.version)
        return
    words = {}
    for language in LANGUAGES:
        with using_language(language):
            words[language] = explain(lapse, sitting.match.players)
    _change(given, lapse=words, settled=sitting.table.version)


def _change(given: StandingOrder, **fields: object) -> None:
    with storing():
        StandingOrder.objects.filter(id=given.id).update(**fields)


def withdraw(given: StandingOrder) -> None:
    with storing():
        given.delete()
    announce_to(given.seat)


def waiting_tables() -> list[str]:
    """Those where the seat to act has an order that has not looked at this position."""
    waiting = StandingOrder.objects.filter(
        token=F("seat__token"),
        lapse__isnull=True,
        seat__number=F("seat__table__to_act"),
        settled__lt=F("seat__table__version"),
    )
    return list(waiting.values_list("seat__table_id", flat=True))
