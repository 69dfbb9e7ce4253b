"""The forced purchase of a train, forced sales and bankruptcy (C78 to C82)."""

from collections.abc import Iterator

from spieltisch.chesapeake.actions import SellShares
from spieltisch.chesapeake.events import WentBankrupt
from spieltisch.chesapeake.routing import has_route
from spieltisch.chesapeake.rules import ending, market, phases, shares
from spieltisch.chesapeake.rules.reasons import Reason, unknown
from spieltisch.chesapeake.rules.transition import Transition, added
from spieltisch.chesapeake.state import BANK, SHARE, Corporation, OperatingRound, State
from spieltisch.core.refusals import Refusal, refuse


def must_buy(state: State) -> bool:
    """C78."""
    corporation = state.operating
    return (
        not corporation.trains
        and state.turn.step == "trains"
        and has_route(state.board, corporation.id)
    )


def shortfall(state: State) -> int:
    """C81. It is 0 or less when the treasury and the president can pay."""
    corporation = state.operating
    return phases.cheapest_price(state) - corporation.treasury - state.cash[corporation.seat]


def sale_refusal(state: State, action: SellShares, imported: bool = False) -> Refusal | None:
    if not must_buy(state):
        return refuse("C81", Reason.NO_EMERGENCY)
    corporation = state.corporations.get(action.corporation)
    if corporation is None:
        return unknown("C81", Reason.UNKNOWN_CORPORATION, action.corporation)
    return _sale_refusal(
        state, state.operating, shortfall(state), corporation, action.count, imported
    )


def _sale_refusal(
    state: State,
    buyer: Corporation,
    missing: int,
    corporation: Corporation,
    count: int,
    imported: bool = False,
) -> Refusal | None:
    seat, pool_limit = buyer.seat, state.options.pool_limit_in_emergency
    if refused := shares.sale_refusal(corporation, seat, count, pool_limit):
        return refused
    if corporation is buyer:
        holdings = added(corporation.holdings, seat, -count * SHARE)
        if shares.president_with(corporation, holdings) != seat:
            return refuse("C81", Reason.KEEP_PRESIDENCY, corporation=corporation.id)
    elif imported and _holds_only_presidency(corporation, seat):
        return None  # 18xx.games does not measure such a sale against the shortfall
    if missing <= 0:
        return refuse("C81", Reason.NO_SHORTFALL)
    if (count - 1) * corporation.price >= missing:
        return refuse("C81", Reason.SALE_TOO_LARGE, price=missing)
    return None


def _holds_only_presidency(corporation: Corporation, seat: int) -> bool:
    return (corporation.president, corporation.president_percent) == (
        seat,
        corporation.holdings[seat],
    )


def sales(state: State) -> Iterator[SellShares]:
    """The forced sales open to the president of a corporation that must buy."""
    buyer, missing = state.operating, shortfall(state)
    seat = buyer.seat
    for corporation in state.corporations.values() if missing > 0 else ():
        for count in range(1, corporation.holdings[seat] // SHARE + 1):
            if _sale_refusal(state, buyer, missing, corporation, count):
                break  # and so would a larger one be
            yield SellShares(corporation.id, count)


def largest_sales(state: State) -> dict[str, int]:
    return {sale.corporation: sale.count for sale in sales(state)}


def sell(t: Transition, action: SellShares) -> None:
    price = t.state.corporations[action.corporation].price
    shares.sell(t, t.state.operating.seat, action.corporation, action.count, forced=True)
    t.update_turn(forced_sale_price=price)
    state = t.state
    assert isinstance(state.round, OperatingRound)
    waiting = market.in_order(state.corporations[name] for name in state.round.waiting)
    t.update_round(waiting=waiting)  # C42


def bankruptcy_refusal(state: State) -> Refusal | None:
    if not must_buy(state):
        return refuse("C82", Reason.NO_EMERGENCY)
    largest = largest_sales(state).items()
    if shortfall(state) <= sum(count * state.corporations[name].price for name, count in largest):
        return refuse("C82", Reason.CAN_RAISE_IT)
    return None


def go_bankrupt(t: Transition) -> None:
    """C82."""
    state = t.state
    seat, largest = state.operating.seat, largest_sales(state)
    t.emit(WentBankrupt(seat, state.turn.corporation))
    for name in market.in_order(state.corporations[name] for name in largest):
        shares.sell(t, seat, name, largest[name], forced=True)
    t.pay(seat, BANK, t.state.cash[seat], "bankruptcy")
    ending.end(t, "bankruptcy", seat)
