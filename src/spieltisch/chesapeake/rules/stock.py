"""A player's turn in a stock round (C21 to C30, C39, C88 to C90)."""

from collections.abc import Iterator
from functools import cache

from spieltisch.chesapeake.actions import BuyShare, Pass, SellShares, ShareSource, StartCorporation
from spieltisch.chesapeake.components import HOLDING_LIMIT
from spieltisch.chesapeake.events import Passed, ShareBought, ShareRemoved, TurnEnded
from spieltisch.chesapeake.rules import shares
from spieltisch.chesapeake.rules.reasons import Reason, unknown
from spieltisch.chesapeake.rules.transition import Transition, added
from spieltisch.chesapeake.state import BANK, SHARE, Corporation, State, StockRound
from spieltisch.core.refusals import Refusal, refuse
from spieltisch.core.values import Action

SOURCES: tuple[ShareSource, ...] = ("ipo", "pool")


def _round(state: State) -> StockRound:
    assert isinstance(state.round, StockRound)
    return state.round


def share_price(corporation: Corporation, source: ShareSource) -> int:
    """C23."""
    return corporation.par if source == "ipo" else corporation.price


def starting_cost(corporation: Corporation, par: int) -> int:
    """C22, C37."""
    return par * corporation.president_percent // SHARE


def sales(state: State, seat: int) -> Iterator[SellShares]:
    if not _selling_refusal(state):
        for corporation in state.corporations.values():
            if corporation.holdings[seat]:
                yield from _sales_up_to(corporation.id, shares.most_for_sale(corporation, seat))


@cache
def _sales_up_to(name: str, most: int) -> list[SellShares]:
    return [SellShares(name, count) for count in range(1, most + 1)]


def purchases(state: State, seat: int, held: int) -> Iterator[Action]:
    """For a player who holds that many certificates, and is not forced to sell."""
    cash, lowest_par = state.cash[seat], min(state.edition.market.pars)
    bought = _round(state).bought
    for corporation in state.corporations.values():
        if not (corporation.ipo or corporation.pool) or bought not in (None, corporation.id):
            continue
        if cash < (min(corporation.par, corporation.price) or lowest_par):
            continue  # a short cut: the checks below would say the same
        if _buying_refusal(state, seat, corporation, held):
            continue
        if corporation.par:
            for source in SOURCES:
                if not _share_refusal(state, seat, corporation, source):
                    yield BuyShare(corporation.id, source)
        else:
            for par in state.edition.market.pars:
                if not _start_refusal(state, seat, corporation, par):
                    yield StartCorporation(corporation.id, par)


def has_move(state: State, seat: int) -> bool:
    if _round(state).bought and not state.edition.sell_after_buying:
        return False
    if any(sales(state, seat)):
        return True
    return any(purchases(state, seat, shares.certificates(state, seat)))


def legal_actions(state: State, seat: int) -> list[Action]:
    held = shares.certificates(state, seat)
    if must_sell(state, seat, held):
        return list(sales(state, seat))
    return [*purchases(state, seat, held), *sales(state, seat), Pass()]


def must_sell(state: State, seat: int, held: int) -> Refusal | None:
    """Why a player with that many certificates can neither buy nor pass, if so."""
    limit = shares.certificate_limit(state)
    if held > limit and any(sales(state, seat)):
        return refuse("C27", Reason.ABOVE_CERTIFICATE_LIMIT, limit=limit)
    for corporation in state.corporations.values():
        percent = corporation.holdings[seat]
        if (
            percent > HOLDING_LIMIT
            and percent > shares.holding_limit(state, corporation)
            and SellShares(corporation.id, 1) in sales(state, seat)
        ):
            return refuse(
                "C90", Reason.ABOVE_HOLDING_LIMIT, corporation=corporation.id, percent=HOLDING_LIMIT
            )
    return None


def refusal(state: State, seat: int, action: Action, imported: bool = False) -> Refusal | None:
    if isinstance(action, Pass):
        return must_sell(state, seat, shares.certificates(state, seat))
    if not isinstance(action, BuyShare | SellShares | StartCorporation):
        return refuse("C21", Reason.NOT_IN_STOCK_ROUND)
    corporation = state.corporations.get(action.corporation)
    if corporation is None:
        return unknown("C21", Reason.UNKNOWN_CORPORATION, action.corporation)
    if isinstance(action, SellShares):
        return _selling_refusal(state) or shares.sale_refusal(corporation, seat, action.count)
    if isinstance(action, BuyShare) and not corporation.par:
        return refuse("C22", Reason.NOT_STARTED, corporation=corporation.id)
    if isinstance(action, StartCorporation) and corporation.par:
        return refuse("C22", Reason.ALREADY_STARTED, corporation=corporation.id)
    held = shares.certificates(state, seat)
    if refused := _buying_refusal(state, seat, corporation, held) or must_sell(state, seat, held):
        return refused
    if isinstance(action, BuyShare):
        return _share_refusal(state, seat, corporation, action.source)
    return _start_refusal(state, seat, corporation, action.par)


def _selling_refusal(state: State) -> Refusal | None:
    return refuse("C28", Reason.FIRST_STOCK_ROUND) if _round(state).number == 1 else None


def _buying_refusal(state: State, seat: int, corporation: Corporation, held: int) -> Refusal | None:
    """What bars the player from any certificate of that corporation."""
    stock_round, name = _round(state), corporation.id
    if stock_round.bought and not (
        stock_round.bought == name and corporation.cell in state.edition.market.brown  # C89
    ):
        return refuse("C21", Reason.ALREADY_BOUGHT)
    if name in stock_round.sold[seat]:
        return refuse("C24", Reason.SOLD_THIS_ROUND, corporation=name)
    percent = corporation.holdings[seat] + SHARE
    if percent > HOLDING_LIMIT == shares.holding_limit(state, corporation):
        return refuse("C25", Reason.HOLDING_LIMIT, corporation=name, percent=HOLDING_LIMIT)
    limit = shares.certificate_limit(state)
    if held >= limit and shares.counts(state, corporation):
        return refuse("C26", Reason.CERTIFICATE_LIMIT, limit=limit)
    return None


def _share_refusal(
    state: State, seat: int, corporation: Corporation, source: ShareSource
) -> Refusal | None:
    if source not in SOURCES:
        return refuse("C23", Reason.NOT_A_SOURCE)
    if source == "ipo" and not corporation.ipo:
        return refuse("C23", Reason.IPO_EMPTY, corporation=corporation.id)
    if source == "pool" and not corporation.pool:
        return refuse("C23", Reason.POOL_EMPTY, corporation=corporation.id)
    return _cash_refusal(state, seat, share_price(corporation, source), "C23")


def _start_refusal(state: State, seat: int, corporation: Corporation, par: int) -> Refusal | None:
    refused = shares.par_refusal(state, par, "C22")
    return refused or _cash_refusal(state, seat, starting_cost(corporation, par), "C22")


def _cash_refusal(state: State, seat: int, price: int, rule: str) -> Refusal | None:
    cash = state.cash[seat]
    return refuse(rule, Reason.PLAYER_CASH, price=price, cash=cash) if price > cash else None


def play(t: Transition, seat: int, action: Action) -> None:
    match action:
        case BuyShare():
            _buy(t, seat, action.corporation, action.source)
            t.update_round(has_traded=True, bought=action.corporation)
        case SellShares():
            shares.sell(t, seat, action.corporation, action.count, forced=False)
            sold = list(_round(t.state).sold)
            if action.corporation not in sold[seat]:
                sold[seat] += (action.corporation,)
            t.update_round(has_traded=True, sold=tuple(sold))
        case StartCorporation():
            cost = starting_cost(t.state.corporations[action.corporation], action.par)
            shares.start(t, seat, action.corporation, action.par, cost)
            t.update_round(has_traded=True, bought=action.corporation)
        case _:
            t.emit(TurnEnded(seat) if _round(t.state).has_traded else Passed(seat))
            _end_turn(t)
            return
    t.update(priority=(seat + 1) % len(t.state.cash))  # C32


def _buy(t: Transition, seat: int, name: str, source: ShareSource) -> None:
    corporation = t.state.corporations[name]
    ipo, pool = corporation.ipo, corporation.pool
    if len(t.state.cash) == 2 and pool and seat != corporation.president:  # C39
        pool -= SHARE
        t.emit(ShareRemoved(seat, name))
        if source == "pool" and not pool:
            t.update_corporation(name, pool=0)
            return
    ipo, pool = (ipo - SHARE, pool) if source == "ipo" else (ipo, pool - SHARE)
    price = share_price(corporation, source)
    t.emit(ShareBought(seat, name, source, price))
    t.pay(seat, BANK, price, "shares", name)
    t.update_corporation(
        name, holdings=added(corporation.holdings, seat, SHARE), ipo=ipo, pool=pool
    )
    shares.settle_presidency(t, name)
    shares.float_if_due(t, name)


def _end_turn(t: Transition) -> None:
    stock_round = _round(t.state)
    t.update_round(
        seat=(stock_round.seat + 1) % len(t.state.cash),
        passes=0 if stock_round.has_traded else stock_round.passes + 1,
        has_traded=False,
        bought=None,
    )


def seek_decider(t: Transition) -> int | None:
    """Go past players with no legal move (C21). None once all have passed in a row (C32)."""
    while (stock_round := _round(t.state)).passes < len(t.state.cash):
        if has_move(t.state, stock_round.seat):
            return stock_round.seat
        if not stock_round.has_traded:
            t.emit(Passed(stock_round.seat, automatic=True))
        _end_turn(t)
    return None
