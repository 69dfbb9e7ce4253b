"""Giving orders, carrying them out and ending them."""

from bisect import bisect_left
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, cast

from django.db.models import F

from spieltisch.core.language import gettext as _
from spieltisch.core.language import in_each_language
from spieltisch.core.values import Action
from spieltisch.web.common.errors import RequestError, Stale
from spieltisch.web.database.queries import select
from spieltisch.web.database.transactions import storing
from spieltisch.web.orders.models import StandingOrder
from spieltisch.web.screens.orders import Ended, Orders
from spieltisch.web.screens.registry import screen_for, shown_games
from spieltisch.web.tables import moves
from spieltisch.web.tables.access import Access
from spieltisch.web.tables.changes import announce
from spieltisch.web.tables.loading import LoadedTable, load
from spieltisch.web.tables.models import locking
from spieltisch.web.tables.rows import By

FULFILLED = Ended()
_ANY_ORDER = (
    "SELECT 1 FROM orders_standingorder JOIN tables_seat seat"
    " ON seat.id = seat_id WHERE table_id = %s"
)


def orders_for(loaded: LoadedTable) -> Orders[Any, Any] | None:
    """The game's, while the table takes any."""
    game = loaded.table.game
    return screen_for(game).orders if game in shown_games() and loaded.is_running else None


def has_orders(loaded: LoadedTable) -> bool:
    return orders_for(loaded) is not None and bool(loaded.once(_stored))


def given_by(loaded: LoadedTable, seats: Collection[int]) -> list[StandingOrder]:
    return [given for given in loaded.once(_stored) if given.seat.number in seats]


def _stored(loaded: LoadedTable) -> list[StandingOrder]:
    """Less those of a seat's earlier holders, and any that came after the table was loaded."""
    if not select(_ANY_ORDER, loaded.table.id):
        return []
    seats = {seat.id: seat for seat in loaded.seats}
    stored = list(StandingOrder.objects.filter(seat_id__in=seats))
    for given in stored:
        given.seat = seats[given.seat_id]
    return [g for g in stored if g.token == g.seat.token and g.version <= loaded.table.version]


def give(loaded: LoadedTable, seat: int, terms: Mapping[str, Any], version: int) -> None:
    """It counts from the `version` that its owner saw, so that nothing since slips past it."""
    history, match, orders = loaded.history, loaded.match, orders_for(loaded)
    if not history.last_undo <= version <= loaded.table.version:
        raise Stale
    played = next((move.start for move in history.moves if move.version > version), history.played)
    order = None
    with suppress(ValueError):
        order = orders and orders.read(terms)
    if not (orders and order and orders.is_possible(order, history.at(played).view(seat))):
        raise RequestError(_("That order is not possible now."))
    if isinstance(ended := orders.follow(order, seat, match.steps[played:], match.players), Ended):
        raise RequestError(ended.why or _("It has nothing left to do."))
    holder = loaded.seats[seat]
    with locking(loaded.table.id):
        StandingOrder.objects.filter(seat=holder, slot=order.slot).delete()
        StandingOrder.objects.create(
            seat=holder,
            token=holder.token,
            slot=order.slot,
            terms=order.as_dict(),
            version=version,
            played=played,
        )
    announce(loaded.table.id, seat)
    with suppress(Stale):  # the change that came first has woken the hooks
        carry_out(load(loaded.table.id))


def outcome(
    loaded: LoadedTable, orders: Orders[Any, Any], given: StandingOrder, until: int | None = None
) -> Action | Ended | None:
    if _was_undone(loaded, given):
        return Ended(_("A move was taken back."))
    if given.is_fulfilled:
        return FULFILLED
    steps = loaded.match.steps[given.played : None if until is None else until + 1]
    return orders.follow(orders.read(given.terms), given.seat.number, steps, loaded.match.players)


def _was_undone(loaded: LoadedTable, given: StandingOrder) -> bool:
    """Whether an undo went back past the order, or past a move that it would only make again."""
    undos = loaded.history.undos_since(given.settled if given.is_fulfilled else given.version)
    went_past = any(undo.to < given.played for undo in undos)
    if went_past or not undos or given.is_fulfilled:
        return went_past
    made = loaded.table.rows.filter(
        version__gt=given.version,
        version__lte=loaded.table.version,
        seat=given.seat.number,
        data__by=By.ORDER.value,
    )
    standing = {move.version for move in loaded.history.moves}
    return not standing.issuperset(made.values_list("version", flat=True))


def carry_out(loaded: LoadedTable) -> None:
    """End the orders that have lapsed, and make at most one move, which wakes this again."""
    if (orders := orders_for(loaded)) is None:
        return
    due: list[tuple[int, Action]] = []
    for given in given_by(loaded, loaded.people):
        if given.lapse:
            if _has_moved_since(loaded, given):
                withdraw(given)
        elif isinstance(result := outcome(loaded, orders, given), Ended):
            _end(loaded, orders, given, result)
        elif result and not loaded.history.request:  # a move would drop the request to undo
            due.append((given.seat.number, result))
        elif given.seat.number == loaded.match.to_act:
            _change(given, settled=loaded.table.version)
    for seat, action in due[:1]:
        moves.play(loaded, Access(frozenset([seat])), loaded.table.version, action, By.ORDER)


def _has_moved_since(loaded: LoadedTable, given: StandingOrder) -> bool:
    """Then its owner has seen why it lapsed."""
    return any(
        (move.seat, move.by) == (given.seat.number, By.PERSON) and move.version > given.settled
        for move in loaded.history.moves
    )


def _end(loaded: LoadedTable, orders: Orders[Any, Any], given: StandingOrder, how: Ended) -> None:
    if how.why:
        words = in_each_language(lambda: cast(Ended, outcome(loaded, orders, given)).why)
        _change(given, lapse=words, settled=loaded.table.version)
    elif not given.is_fulfilled:
        moments = range(given.played, loaded.history.played + 1)
        first = bisect_left(moments, True, key=lambda n: outcome(loaded, orders, given, n) == how)
        _change(given, lapse={}, played=moments[first], settled=loaded.table.version)


def _change(given: StandingOrder, **fields: object) -> None:
    with storing():
        StandingOrder.objects.filter(id=given.id).update(**fields)


def withdraw(given: StandingOrder) -> None:
    with storing():
        StandingOrder.objects.filter(id=given.id).delete()
    announce(given.seat.table_id, given.seat.number)


def follow_token(old: str, new: str, **_signal: Any) -> None:
    StandingOrder.objects.filter(token=old).update(token=new)


def waiting_tables() -> list[str]:
    """Those where the seat to act has an order that has not looked at this position."""
    waiting = StandingOrder.objects.filter(
        token=F("seat__token"),
        lapse__isnull=True,
        seat__number=F("seat__table__to_act"),
        settled__lt=F("seat__table__version"),
    )
    return list(waiting.values_list("seat__table_id", flat=True))
