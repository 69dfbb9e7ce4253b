"""A president's habits in an operating round: dividends, privates and trains."""

from spieltisch.chesapeake.bots.model.economy import Economy, Firm, Purchase
from spieltisch.chesapeake.bots.model.tables import (
    DIESEL,
    FIVE,
    FOUR,
    RUSTED_BY,
    RUSTS,
    SIX,
    THREE,
    TRAIN_LIMIT,
)
from spieltisch.chesapeake.components import PRIVATES

TOP_PRICE = {p.id: p.price_range[1] for p in reversed(PRIVATES.values()) if p.price_range}
"""The most that a corporation may pay for each private, dearest first."""
_USUALLY_GONE = (1, 3, 4)
"""The set of operating rounds after which a wait for 2-, 3- or 4-trains to sell out drags."""


def withholds(economy: Economy, firm: Firm, revenue: float) -> bool:
    """Only for a train: a first permanent one, one that strands the rivals, or a diesel."""
    train, weights, figures = economy.stack[0], economy.weights[firm.president], economy.tables
    rounds, fleet = economy.rounds_left, firm.trains
    if train < FIVE or rounds < weights.withhold_rounds or not fleet or fleet[0] == DIESEL:
        return False
    has_room, price = len(fleet) < TRAIN_LIMIT[economy.phase], figures.train_price[train]
    if fleet[-1] < FIVE and has_room and firm.cash < price <= firm.cash + revenue:
        return True
    if economy.phase >= SIX:
        train, price = DIESEL, figures.trade_in_price
    elif train == FIVE or not has_room:
        return False
    runs = (price - firm.cash) / revenue
    if runs <= 0:
        return False
    if train > economy.phase and rounds - runs > weights.push_rounds:
        own, rivals = _stranded(economy, firm, train)
        richest = all(sister.cash <= firm.cash for sister in economy.sisters(firm))
        if richest and runs <= weights.push_runs * min(1, rivals - own + weights.push_anyway):
            return True
    if train != DIESEL:
        return False
    if fleet[0] < FIVE:
        return runs <= 1 or runs <= min(weights.push_runs, rounds - weights.withhold_rounds)
    return runs <= 1 and rounds >= weights.diesel_rounds


def _stranded(economy: Economy, firm: Firm, train: int) -> tuple[int, float]:
    """How many of its sisters that train would leave with none, and how many of each rival's."""
    last = (RUSTS[train],)
    stranded = [f.president for f in economy.firms if f.trains[-1:] == last and f is not firm]
    own = stranded.count(firm.president)
    return own, (len(stranded) - own) / (economy.seats - 1)


def private_to_buy(economy: Economy, firm: Firm) -> tuple[str, int] | None:
    """One of the president's own, at the top price, or for less if it is about to close."""
    if economy.phase not in (THREE, FOUR):
        return None
    seat, train = firm.president, economy.stack[0]
    spare = firm.cash - (0 if firm.trains else economy.tables.train_price[train])
    closing = economy.stack.index(FIVE) <= 2
    for private, price in TOP_PRICE.items():
        if economy.privates.get(private) == seat:
            if spare - economy.weights[seat].private_reserve >= price:
                return private, price
            if closing and spare >= price // 4:
                return private, min(price, spare)
    return None


def next_purchase(economy: Economy, firm: Firm) -> Purchase | None:
    if not firm.trains:
        return _first_train(economy, firm)
    if not economy.rounds_left or not firm.cash:
        return None
    room = len(firm.trains) < TRAIN_LIMIT[economy.phase]
    if economy.phase >= SIX and (diesel := _diesel(economy, firm, room)):
        return diesel
    if not room:
        return None
    for train in (economy.stack[0], *economy.discards[-1:]):
        price = economy.tables.train_price[train]
        if price <= firm.cash and _pays(economy, firm, train, price):
            return Purchase(train, price)
    for sister in economy.sisters(firm):
        if sister.trains and (purchase := _from_sister(economy, firm, sister)):
            return purchase
    return None


def _first_train(economy: Economy, firm: Firm) -> Purchase:
    prices, seat = economy.tables.train_price, firm.president
    if economy.phase >= SIX and firm.cash >= prices[DIESEL]:
        return Purchase(DIESEL, prices[DIESEL])
    for train in (economy.stack[0], *economy.discards[::-1]):
        if prices[train] <= firm.cash:
            return Purchase(train, prices[train])
    cheapest = min([economy.stack[0], *economy.discards])
    missing = prices[cheapest] - firm.cash
    for sister in sorted(economy.sisters(firm), key=lambda other: -len(other.trains)):
        if len(sister.trains) > 1:
            pooling = _pooling_buys(economy, firm, sister)
            return Purchase(sister.trains[0], max(1, firm.cash) if pooling else 1, sister)
        if sister.trains and (firm.cash or economy.cash[seat] >= 1):
            # The sister then has to buy instead, with both treasuries.
            saves = min(missing, sister.cash) > economy.weights[seat].missed_run
            if saves or not economy.rounds_left or missing > means(economy, seat):
                return Purchase(sister.trains[0], max(1, firm.cash), sister)
    return Purchase(cheapest, prices[cheapest])


def means(economy: Economy, seat: int) -> float:
    """What the player could raise and keep every presidency."""
    price = economy.tables.price
    shares = [economy.spare_shares(seat, firm) * price[firm.cell] for firm in economy.firms]
    return economy.cash[seat] + sum(shares)


def _diesel(economy: Economy, firm: Firm, room: bool) -> Purchase | None:
    figures, fleet = economy.tables, firm.trains
    if firm.cash < figures.trade_in_price:
        return None
    if room and firm.cash >= figures.train_price[DIESEL] and fleet[0] >= FIVE:
        return Purchase(DIESEL, figures.train_price[DIESEL])
    better = economy.revenue(firm, (*fleet[1:], DIESEL), 1) > economy.revenue(firm, fleet, 1)
    if fleet[0] == FOUR or (fleet[0] != DIESEL and better):
        return Purchase(DIESEL, figures.trade_in_price, trade_in=fleet[0])
    return None


def _pays(economy: Economy, firm: Firm, train: int, price: int) -> bool:
    """Whether one more train is worth its price."""
    if train >= FIVE:
        return True
    seat = firm.president
    weights = economy.weights[seat]
    rusted = RUSTS.get(train) if train > economy.phase else None
    fleet = tuple(sorted([other for other in (*firm.trains, train) if other != rusted]))
    gain = economy.revenue(firm, fleet, 2) - economy.revenue(firm, firm.trains, 2)
    worth = gain * economy.life(train)
    if train > firm.trains[-1]:  # it will go on running when the others have rusted
        outlasts = economy.life(train) - economy.life(firm.trains[-1])
        worth += outlasts * (economy.revenue(firm, (train,), 2) - gain)
    worth += weights.impatience * price * max(0, economy.stock_round - _USUALLY_GONE[train])
    if rusted is not None:
        lost = [f.trains.count(rusted) * (-1 if f.president == seat else 1) for f in economy.firms]
        worth += weights.rusting_rivals * sum(lost) * economy.tables.train_price[rusted]
    return worth >= price * (weights.payback_2, weights.payback_3, weights.payback_4)[train]


def _pooling_buys(economy: Economy, firm: Firm, sister: Firm) -> bool:
    """Whether the two treasuries together buy a train that neither could buy alone."""
    price = economy.tables.train_price[economy.stack[0]]
    if economy.stack[0] == DIESEL and len(sister.trains) > 1:
        price = economy.tables.trade_in_price
    return max(firm.cash, sister.cash) < price <= firm.cash + sister.cash


def _from_sister(economy: Economy, firm: Firm, sister: Firm) -> Purchase | None:
    train, newest = sister.trains[0], economy.stack[0]
    if newest >= FIVE and economy.rounds_left > 2 and _pooling_buys(economy, firm, sister):
        if len(sister.trains) > 1:
            return Purchase(train, firm.cash, sister)
        weights = economy.weights[firm.president]
        in_time = train < FIVE or economy.rounds_left > weights.pooling_rounds
        if in_time and firm.cash > weights.missed_run:
            return Purchase(train, firm.cash, sister)
    full = len(sister.trains) >= TRAIN_LIMIT[economy.phase]
    makes_room = full and newest >= FOUR and sister.cash >= economy.tables.train_price[newest]
    if makes_room or len(sister.trains) > len(firm.trains) + 1:
        return Purchase(train, 1, sister)
    return None


def exposure(economy: Economy, firm: Firm) -> int:
    """What its president may have to pay for a train before long."""
    if not firm.floated or (firm.trains and firm.trains[-1] >= FIVE):
        return 0
    needed = economy.stack[0]
    if firm.trains:
        if economy.life(firm.trains[-1]) >= economy.weights[firm.president].alarm:
            return 0
        if needed == firm.trains[-1] or economy.tables.train_price[needed] > firm.cash:
            needed = max(needed, RUSTED_BY[firm.trains[-1]])
    return max(0, economy.tables.train_price[needed] - firm.cash)


def forced_sale(economy: Economy, firm: Firm, missing: float) -> tuple[Firm, int] | None:
    """What the president sells next to pay for its train: rivals' shares, the weakest first."""
    seat, price = firm.president, economy.tables.price
    spare = [other for other in economy.firms if economy.spare_shares(seat, other) > 0]
    if not spare:
        return None
    sold = min(
        spare,
        key=lambda f: (f.president == seat, economy.revenue(f, f.trains) / price[f.cell]),
    )
    return sold, min(economy.spare_shares(seat, sold), int(-(-missing // price[sold.cell])))
