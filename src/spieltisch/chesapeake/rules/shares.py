"""Holding shares and handing them over: limits, floating and the presidency."""

from spieltisch.chesapeake.components import HOLDING_LIMIT, POOL_LIMIT, STARTS
from spieltisch.chesapeake.events import CorporationStarted, Floated, PresidentChanged, SharesSold
from spieltisch.chesapeake.rules import market
from spieltisch.chesapeake.rules.reasons import Reason
from spieltisch.chesapeake.rules.transition import Transition, added
from spieltisch.chesapeake.state import BANK, SHARE, Corporation, State
from spieltisch.core.refusals import Refusal, refuse


def certificate_limit(state: State) -> int:
    return STARTS[len(state.cash)].certificate_limit


def counts(state: State, corporation: Corporation) -> bool:
    """Whether its certificates count towards the limit (C20, C89)."""
    return corporation.cell not in state.edition.market.zoned


def certificates(state: State, seat: int) -> int:
    """How many the player holds towards the limit (C26)."""
    percent, exempt = 0, state.edition.market.zoned
    for corporation in state.corporations.values():
        if (held := corporation.holdings[seat]) and corporation.cell not in exempt:
            percent += held
            if corporation.president == seat:
                percent -= corporation.president_percent - SHARE
    return percent // SHARE + list(state.privates.values()).count(seat)


def holding_limit(state: State, corporation: Corporation) -> int:
    """In percent (C25, C89)."""
    zone = state.edition.market.zone(corporation.cell)
    return 100 if zone in ("orange", "brown") else HOLDING_LIMIT


def par_refusal(state: State, par: int, rule: str) -> Refusal | None:
    pars = state.edition.market.pars
    return None if par in pars else refuse(rule, Reason.NOT_A_PAR, pars=sorted(pars))


def start(t: Transition, seat: int, name: str, par: int, cost: int) -> None:
    """The player takes the president's certificate (C15, C22)."""
    t.emit(CorporationStarted(seat, name, par, cost))
    t.pay(seat, BANK, cost, "shares", name)
    t.update_corporation(name, par=par, president=seat)
    take_from_ipo(t, seat, name, t.state.corporations[name].president_percent)
    market.place(t, name, t.state.edition.market.pars[par])


def take_from_ipo(t: Transition, seat: int, name: str, percent: int) -> None:
    corporation = t.state.corporations[name]
    holdings = added(corporation.holdings, seat, percent)
    t.update_corporation(name, holdings=holdings, ipo=corporation.ipo - percent)


def float_if_due(t: Transition, name: str) -> None:
    """C31, and C38 with two players."""
    corporation = t.state.corporations[name]
    if corporation.floated or 100 - corporation.ipo < t.state.edition.float_percent:
        return
    capital = 10 * corporation.par
    pooled = corporation.ipo if len(t.state.cash) == 2 else 0
    t.update_corporation(
        name, floated=True, ipo=corporation.ipo - pooled, pool=corporation.pool + pooled
    )
    t.emit(Floated(name, capital, pooled))
    t.pay(BANK, name, capital, "capital", name)


def president_with(corporation: Corporation, holdings: tuple[int, ...]) -> int:
    """Who presides once the holdings are these (C34)."""
    seat, most = corporation.seat, max(holdings)
    while holdings[seat] != most:
        seat = (seat + 1) % len(holdings)
    return seat


def settle_presidency(t: Transition, name: str) -> None:
    corporation = t.state.corporations[name]
    seat = president_with(corporation, corporation.holdings)
    if seat != corporation.president:
        t.update_corporation(name, president=seat)
        t.emit(PresidentChanged(name, seat, corporation.seat))


def sale_refusal(
    corporation: Corporation, seat: int, count: int, pool_limit: bool = True
) -> Refusal | None:
    """What every sale must meet, forced or not."""
    name, held, percent = corporation.id, corporation.holdings[seat], count * SHARE
    if count < 1:
        return refuse("C29", Reason.NO_SHARES)
    if percent > held:
        return refuse("C29", Reason.TOO_FEW_SHARES, corporation=name, percent=held)
    if not corporation.par:
        return refuse("C28", Reason.NOT_STARTED, corporation=name)
    if pool_limit and corporation.pool + percent > POOL_LIMIT:
        return refuse("C30", Reason.POOL_LIMIT, corporation=name, percent=POOL_LIMIT)
    size = corporation.president_percent
    if (
        corporation.president == seat
        and held - percent < size
        and max(added(corporation.holdings, seat, -percent)) < size
    ):
        return refuse("C36", Reason.NO_SUCCESSOR, corporation=name, percent=size)
    return None


def most_for_sale(corporation: Corporation, seat: int) -> int:
    """The largest count that has no `sale_refusal` in a stock round."""
    held = corporation.holdings[seat]
    if not (held and corporation.par):
        return 0
    size = corporation.president_percent
    if corporation.president == seat and sorted(corporation.holdings)[-2] < size:
        held -= size
    return max(0, min(held, POOL_LIMIT - corporation.pool)) // SHARE


def sell(t: Transition, seat: int, name: str, count: int, forced: bool) -> None:
    """C29."""
    corporation, percent = t.state.corporations[name], count * SHARE
    t.emit(SharesSold(seat, name, count, corporation.price, forced))
    holdings = added(corporation.holdings, seat, -percent)
    t.update_corporation(name, holdings=holdings, pool=corporation.pool + percent)
    t.pay(BANK, seat, count * corporation.price, "shares", name)
    settle_presidency(t, name)
    market.move(t, name, "sale", count)
