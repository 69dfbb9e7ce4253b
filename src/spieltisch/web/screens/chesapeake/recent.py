"""What the screen reads from the latest events. Each search ends as early as it can."""

from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.chesapeake import events
from spieltisch.chesapeake.rules import market
from spieltisch.chesapeake.state import OperatingRound
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.values import Event

_DEEDS = {events.TileLaid, events.StationPlaced, events.TrainsRan}
_ENDS_SEARCH = {events.DividendPaid, events.RevenueWithheld, events.Floated}


class Revenue(NamedTuple):
    amount: int
    is_paid: bool


def revenue_of(event: events.DividendPaid | events.RevenueWithheld) -> Revenue:
    return Revenue(event.revenue, isinstance(event, events.DividendPaid))


def last_revenues(view: ChesapeakeView) -> dict[str, Revenue]:
    """Of each corporation that has had a turn."""
    wanted, found = {c.id for c in view.corporations.values() if c.floated}, {}
    for event in reversed(view.events if wanted else ()):
        if type(event) in _ENDS_SEARCH:
            assert isinstance(event, events.DividendPaid | events.RevenueWithheld | events.Floated)
            if event.corporation in wanted and not isinstance(event, events.Floated):
                found[event.corporation] = revenue_of(event)
            wanted.discard(event.corporation)
            if not wanted:
                break
    return found


def since(view: ChesapeakeView, kind: type[Event]) -> Sequence[Event]:
    """The events after the latest of that kind."""
    for index in range(len(view.events) - 1, -1, -1):
        if type(view.events[index]) is kind:
            return view.events[index + 1 :]
    return ()


def operating_order(view: ChesapeakeView) -> list[str]:
    """Every corporation: as this operating round takes them, or else as the next one would."""
    order = list[str]()
    if isinstance(view.round, OperatingRound):
        this_round = since(view, events.OperatingRoundStarted)
        order += [e.corporation for e in this_round if type(e) is events.TurnStarted]
        order += view.round.waiting
    by_price = market.in_order(view.corporations.values())
    order += [name for name in by_price if view.corporations[name].floated]
    return list(dict.fromkeys([*order, *by_price, *view.corporations]))


def last_deed(view: ChesapeakeView) -> Event | None:
    """The latest tile, station or run of this turn."""
    this_turn = since(view, events.TurnStarted)
    return next((event for event in reversed(this_turn) if type(event) in _DEEDS), None)


def last_tile(view: ChesapeakeView) -> str:
    """The hex that was last built on in this operating round, if any."""
    if not isinstance(view.round, OperatingRound):
        return ""
    this_round = since(view, events.OperatingRoundStarted)
    return next((e.hex for e in reversed(this_round) if type(e) is events.TileLaid), "")
