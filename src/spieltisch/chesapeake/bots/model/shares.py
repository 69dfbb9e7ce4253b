"""A player's habits in a stock round."""

from typing import NamedTuple

from spieltisch.chesapeake.bots.model.economy import POOL_SHARES, Economy, Firm
from spieltisch.chesapeake.bots.model.tables import FIVE, FOUR, THREE, TRAIN_LIMIT
from spieltisch.chesapeake.bots.model.trains import exposure
from spieltisch.chesapeake.components import HOLDING_LIMIT

MOST_SHARES = HOLDING_LIMIT // 10


class Trade(NamedTuple):
    """Buy a share; or start the corporation at `par`; or `sell` that many."""

    firm: Firm
    par: int = 0
    sell: int = 0


def size_up(economy: Economy, firm: Firm) -> None:
    """Set its `appeal` and `exposure` by rule of thumb."""
    figures, rounds, train = economy.tables, economy.left_in_set, economy.stack[0]
    firm.exposure = exposure(economy, firm)
    fleet, cash = firm.trains, firm.cash if firm.floated else 10 * firm.par
    if not fleet or (cash >= figures.train_price[train] and len(fleet) < TRAIN_LIMIT[train]):
        fleet = (*fleet, train)
    step = figures.price[figures.paid[firm.cell]] - figures.price[firm.cell]
    each_round = economy.revenue(firm, fleet, 2) / 10 + step
    missed = 1 if not firm.trains else 0.6 if firm.exposure else 0
    firm.appeal = each_round * (rounds + 0.7 - missed) - step * missed


def next_trade(
    economy: Economy, seat: int, review: bool = True, may_start: bool = True
) -> Trade | None:
    """With `review`, look first for shares to get rid of."""
    can_sell = economy.stock_round > 1
    room = economy.certificate_limit - economy.certificates(seat)
    if can_sell and review and (sale := _escape(economy, seat)):
        return sale
    if can_sell and room < 0 and (weakest := _for_sale(economy, seat, True)):
        return Trade(weakest[0][0], sell=1)
    for firm in economy.firms:
        if firm.president == seat and not firm.floated and firm.name not in economy.sold[seat]:
            if trade := _towards_floating(economy, seat, firm, room):
                return trade
            may_start = False
    if may_start and (start := _start(economy, seat, room)):
        return start
    best = _best_share(economy, seat, room > 0)
    if best:
        return Trade(best[1])
    return _swap(economy, seat) if can_sell and room <= 0 else None


def _risk(economy: Economy, seat: int, firm: Firm, held: int) -> float:
    """The expected cost of being handed it, with that many shares."""
    if held < firm.size or firm.president == seat:
        return 0
    if firm.held[firm.president] - held >= POOL_SHARES - firm.pool:
        return 0
    weights = economy.weights[seat]
    cost = weights.risk * firm.exposure
    if economy.rounds_left > economy.left_in_set and economy.sisters(firm):
        cost += weights.stripping
    return cost


def dump_size(economy: Economy, seat: int, firm: Firm) -> int:
    """The largest sale by its president, if that hands it over; otherwise 0."""
    count, successor = min(firm.held[seat], POOL_SHARES - firm.pool), sorted(firm.held)[-2]
    return count if successor >= firm.size and firm.held[seat] - count < successor else 0


def _escape(economy: Economy, seat: int) -> Trade | None:
    for firm in economy.firms:
        held = firm.held[seat]
        if not firm.exposure or held < firm.size:
            continue
        if firm.president == seat:
            help_at_hand = sum([s.cash + 500 * len(s.trains[1:]) for s in economy.sisters(firm)])
            weights = economy.weights[seat]
            soon = not firm.trains or economy.life(firm.trains[-1]) < weights.dump_alarm
            doomed = soon and firm.exposure - help_at_hand > weights.dump_at
            if doomed and (count := dump_size(economy, seat, firm)):
                return Trade(firm, sell=count)
        elif _risk(economy, seat, firm, held) > max(0, firm.appeal) * (held - firm.size + 1):
            return Trade(firm, sell=min(held - firm.size + 1, POOL_SHARES - firm.pool))
    return None


def _for_sale(economy: Economy, seat: int, own_too: bool = False) -> list[tuple[Firm, int]]:
    """Shares that can go without losing a presidency, and how many; the weakest first."""
    price, found = economy.tables.price, []
    for firm in economy.firms if economy.stock_round > 1 else ():
        if firm.held[seat] and (firm.president != seat or (own_too and firm.trains)):
            count = min(economy.spare_shares(seat, firm), POOL_SHARES - firm.pool)
            if count > 0:
                found.append((firm, count))
    found.sort(key=lambda each: (each[0].president == seat, each[0].appeal / price[each[0].cell]))
    return found


def funding(
    economy: Economy, seat: int, cost: float, certificates: int, own_too: bool = False
) -> list[Trade] | None:
    """The sales that raise that much cash and free that many certificates, if any do."""
    sales, missing = [], cost - economy.cash[seat]
    if missing <= 0 and certificates <= 0:
        return []
    for firm, most in _for_sale(economy, seat, own_too):
        price, counts = economy.tables.price[firm.cell], economy.tables.counts[firm.cell]
        count = min(most, max(int(-(-missing // price)), certificates * counts))
        if count > 0:
            sales.append(Trade(firm, sell=count))
            missing, certificates = missing - count * price, certificates - count * counts
        if missing <= 0 and certificates <= 0:
            return sales
    return None


def shares_to_float(economy: Economy, firm: Firm) -> int:
    return economy.tables.float_shares - 10 + firm.ipo


def _towards_floating(economy: Economy, seat: int, firm: Firm, room: int) -> Trade | None:
    if firm.held[seat] >= MOST_SHARES:
        return None
    needed = shares_to_float(economy, firm)
    sales = funding(economy, seat, needed * firm.par, needed - room, own_too=True)
    if economy.cash[seat] >= firm.par and room > 0:
        return Trade(firm) if sales is not None or _can_float(economy, firm) else None
    return sales[0] if sales else None


def _can_float(economy: Economy, firm: Firm) -> bool:
    """Whether its president and the players with nothing of their own to float have the cash."""
    busy = {f.president for f in economy.firms if not f.floated and f is not firm}
    shares = sum([cash // firm.par for seat, cash in enumerate(economy.cash) if seat not in busy])
    return shares >= shares_to_float(economy, firm) or economy.stock_round == 1


def unstarted(economy: Economy) -> list[Firm]:
    """The most promising first."""
    fleet = (max(THREE, economy.stack[0]),)
    waiting = [firm for firm in economy.firms if not firm.par]
    return sorted(waiting, key=lambda firm: -economy.revenue(firm, fleet, 4))


def start_plan(
    economy: Economy, seat: int, firm: Firm, par: int, room: int, own_too: bool = False
) -> list[Trade] | None:
    """The trades of this turn, if the player can go on to float it alone."""
    needed = shares_to_float(economy, firm)
    if funding(economy, seat, needed * par, needed - firm.size + 1 - room, own_too) is None:
        return None
    return [*(funding(economy, seat, firm.size * par, 1 - room, own_too) or ()), Trade(firm, par)]


def _start(economy: Economy, seat: int, room: int) -> Trade | None:
    weights, cash = economy.weights[seat], economy.cash[seat]
    presidents = [firm.president for firm in economy.firms]
    if -1 not in presidents or economy.rounds_left < weights.start_rounds:
        return None
    own = presidents.count(seat)
    if own >= max(3, len(presidents) // economy.seats):
        return None
    to_five = economy.stack.index(FIVE) if economy.phase < FIVE else 0
    if own >= max(2, 6 // economy.seats) and to_five >= weights.third_corporation:
        return None
    selling = economy.stock_round > 1 and (to_five <= weights.start_by_selling or not own)
    pars, needed = list(economy.tables.pars), economy.tables.float_shares
    if not selling and own and cash < (needed - 1) * pars[-1]:
        return None
    firm = unstarted(economy)[0]
    needed = shares_to_float(economy, firm)
    if economy.stack[0] > FOUR:  # it must be able to pay for its train
        price = economy.tables.train_price[economy.stack[0]]
        pars = [par for par in pars if 10 * par >= price] or pars[:1]
    if to_five > weights.high_par:
        pars = [par for par in pars if par * needed <= cash] or pars[-1:]
    for par in pars:
        if selling or par * needed <= cash:
            plan = start_plan(
                economy, seat, firm, par, room, own_too=to_five < weights.sell_own - 1
            )
            if plan:
                return plan[0]
    return None if own or room < 1 else _start_with_help(economy, seat, firm, pars[-1])


def _start_with_help(economy: Economy, seat: int, firm: Firm, par: int) -> Trade | None:
    """At a full table few can float alone. The richest start, if the others' cash will do."""
    free = {other: cash // par for other, cash in enumerate(economy.cash)}
    wanted = shares_to_float(economy, firm) - free.pop(seat)
    if economy.cash[seat] < (firm.size + 1) * par:
        return None
    for other in economy.firms:
        if other.par and not other.floated:
            wanted += max(0, shares_to_float(economy, other) - free.pop(other.president, 0))
    helpers = sum([n for n in free.values() if n <= economy.cash[seat] // par and n < MOST_SHARES])
    nothing_else = not any(other.par for other in economy.firms if other.ipo)
    return Trade(firm, par) if helpers >= 2 * wanted or nothing_else else None


def _best_share(
    economy: Economy, seat: int, has_room: bool, extra: float = 0
) -> tuple[float, Firm] | None:
    """Its gain and the corporation. While cash is short, the gain for each dollar decides."""
    cash, figures, weights = economy.cash[seat] + extra, economy.tables, economy.weights[seat]
    best, best_rank = None, 0.0
    for firm in economy.firms:
        held = firm.held[seat]
        if held >= MOST_SHARES or not firm.par or not (firm.ipo or firm.pool):
            continue
        if not has_room and figures.counts[firm.cell]:
            continue
        cost = economy.share_cost(firm)
        if cost > cash or firm.name in economy.sold[seat]:
            continue
        gain = firm.appeal + figures.price[firm.cell] - cost
        if firm.president == seat:
            contested = sorted(firm.held)[-2] >= held - 1 and not firm.exposure
            gain += weights.own_share * (4 if contested else 1)
        elif economy.seats == 2 and firm.pool == 1 and not firm.ipo:
            continue  # C39 would remove it
        elif held >= firm.held[firm.president]:
            gain -= firm.exposure
        elif held + 1 >= firm.size:
            gain -= _risk(economy, seat, firm, held + 1)
        if not firm.floated:
            needed = shares_to_float(economy, firm)
            if (economy.cash[firm.president] // cost) + cash // cost < needed:
                gain = min(gain, 2 / needed if _can_float(economy, firm) else 0)
            elif not economy.broken:
                gain = max(gain, 3)
        rank = gain / cost if cash < 500 else gain
        if rank > best_rank:
            best, best_rank = (gain, firm), rank
    return best


def _swap(economy: Economy, seat: int) -> Trade | None:
    """At the certificate limit, sell a weak share to make room for a strong one."""
    figures = economy.tables

    def loss(firm: Firm) -> float:
        drop = figures.price[firm.cell] - figures.price[figures.sold[firm.cell]]
        stake = firm.held[seat] - 1 - (sum(firm.held) - firm.held[seat]) / (economy.seats - 1)
        own = economy.weights[seat].own_share if firm.president == seat else 0
        return firm.appeal + own + drop * stake

    best = _best_share(economy, seat, True, 40)
    if best is None:
        return None
    spare = [firm for firm, _ in _for_sale(economy, seat, True) if figures.counts[firm.cell]]
    spare = [firm for firm in spare if firm is not best[1] and firm.name not in economy.just_bought]
    weakest = min(spare, key=loss, default=None)
    if weakest and best[0] - loss(weakest) > economy.weights[seat].swap_margin:
        return Trade(weakest, sell=1)
    return None
