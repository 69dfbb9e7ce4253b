"""Running trains, and what becomes of the revenue (C63 to C70)."""

from spieltisch.chesapeake.actions import Run
from spieltisch.chesapeake.events import DividendPaid, RevenueWithheld, TrainsRan
from spieltisch.chesapeake.routing import best_run, has_route, revenue, run_refusal
from spieltisch.chesapeake.rules import market
from spieltisch.chesapeake.rules.transition import Transition
from spieltisch.chesapeake.state import BANK, Corporation, Party, State
from spieltisch.core.refusals import Refusal


def can_run(state: State) -> bool:
    corporation = state.operating
    return bool(corporation.trains) and has_route(state.board, corporation.id)


def best(state: State) -> Run:
    corporation = state.operating
    return Run(best_run(state.board, corporation.id, corporation.trains, state.phase).routes)


def refusal(state: State, action: Run) -> Refusal | None:
    corporation = state.operating
    return run_refusal(state.board, corporation.id, corporation.trains, action.routes)


def run(t: Transition, action: Run) -> None:
    state = t.state
    revenues = tuple([revenue(state.board, state.phase, route) for route in action.routes])
    t.emit(TrainsRan(state.turn.corporation, action.routes, revenues))
    t.update_turn(step="dividend", revenue=sum(revenues))


def payout(corporation: Corporation, amount: int) -> dict[Party, int]:
    """Who gets what if it is paid: the treasury for the pool, and nobody for the IPO (C69)."""
    percents: list[tuple[Party, int]] = [*enumerate(corporation.holdings)]
    percents.append((corporation.id, corporation.pool))
    return {party: amount * percent // 100 for party, percent in percents if percent}


def pay(t: Transition) -> None:
    corporation, amount = t.state.operating, t.state.turn.revenue
    t.emit(DividendPaid(corporation.id, amount))
    for party, dividend in payout(corporation, amount).items():
        t.pay(BANK, party, dividend, "dividend", corporation.id)
    market.move(t, corporation.id, "paid")
    t.update_turn(step="trains")


def withhold(t: Transition) -> None:
    """C69, and C70 when there is nothing to withhold."""
    name, amount = t.state.turn.corporation, t.state.turn.revenue
    t.emit(RevenueWithheld(name, amount))
    t.pay(BANK, name, amount, "withheld", name)
    market.move(t, name, "withheld")
    t.update_turn(step="trains")
