"""A player's habits in a stock round. They go by the nets' forecasts for each corporation."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from msgspec import Struct

from spieltisch.chesapeake.actions import BuyShare, Pass, SellShares, StartCorporation
from spieltisch.chesapeake.components import HOLDING_LIMIT, POOL_LIMIT
from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.rules import market, phases, shares, stock
from spieltisch.chesapeake.state import SHARE, Corporation, State, StockRound
from spieltisch.core.values import Action

OWN_SHARE = 10
"""What a share gains by being of one's own corporation."""
STRIPPING = 11
"""The cost of a second share whose president has somewhere to move the trains."""
START_ROUNDS = 7
"""A corporation is started only with this many operating rounds to go."""


class Style(Struct, frozen=True):
    """One way to play a stock round."""

    appeal: Mapping[str, float]
    promising: Sequence[str]
    """The order in which it would start corporations."""
    caution: float = 0.2
    """The chance that it sees of being handed a corporation that needs money."""
    dump_at: float = 650
    """It hands over a corporation whose trains would cost it this much."""
    swap_margin: float = 14
    hurry: float = 7
    """It sells shares to start a corporation once the first 5-train is this many trains away."""
    may_start: bool = True
    focus: str | None = None
    """The corporation that it buys as long as it can."""
    keep: Collection[str] = ()
    """Those that it has just bought, and will not swap away."""
    is_done: bool = False


def usual_style(appraisal: Appraisal) -> Style:
    """It is in no hurry, and leaves it to a search to sell shares for a second corporation."""
    return Style(appraisal.appeal, appraisal.promising, hurry=-1)


def random_style(appraisal: Appraisal, chance: Random) -> Style:
    def around(value: float, spread: float) -> float:
        return value * chance.lognormvariate(0, spread)

    order = {name: rank + 4 * chance.random() for rank, name in enumerate(appraisal.promising)}
    return Style(
        {name: around(appeal, 0.12) for name, appeal in appraisal.appeal.items()},
        sorted(order, key=order.__getitem__),
        caution=around(0.2, 0.6),
        dump_at=around(480, 0.5),
        swap_margin=around(16, 0.7),
        hurry=around(7, 0.4),
        may_start=chance.random() < 0.9,
    )


class Trader:
    """The seat to act in a stock round."""

    def __init__(self, state: State, appraisal: Appraisal, style: Style) -> None:
        assert isinstance(state.round, StockRound)
        self.state, self.round, self.seat = state, state.round, state.round.seat
        self.appraisal, self.style = appraisal, style
        self.cash, self.sold = state.cash[self.seat], state.round.sold[self.seat]
        self.held = shares.certificates(state, self.seat)
        self.room = shares.certificate_limit(state) - self.held
        self.started = [c for c in state.corporations.values() if c.par]
        self.unfloated = [c for c in self.started if c.president == self.seat and not c.floated]

    def choose(self) -> Action:
        state, seat, style = self.state, self.seat, self.style
        if stock.must_sell(state, seat, self.held):
            return min(stock.sales(state, seat), key=self._reluctance)
        if self.round.bought or style.is_done:
            return Pass()
        if trade := self.dump() or self._escape() or self.floating():
            return trade
        may_start = style.may_start and not self.unfloated
        if style.focus and (buy := self.purchase(state.corporations[style.focus])):
            return buy
        return (may_start and self._start()) or self._best_purchase() or self._swap() or Pass()

    def _reluctance(self, sale: SellShares) -> tuple[bool, bool, int, float]:
        """Above a limit (C27, C90): one share of what is over it, or the weakest that counts."""
        c = self.state.corporations[sale.corporation]
        within = c.holdings[self.seat] <= shares.holding_limit(self.state, c)
        return within, not shares.counts(self.state, c), sale.count, self._loss(c)

    def _outlay(self, c: Corporation) -> float:
        """What the corporation's trains would cost its next president."""
        due = phases.cheapest_price(self.state) - c.treasury if c.floated and not c.trains else 0
        return max(due, self.appraisal.outlay[c.id])

    def _risk(self, c: Corporation, percent: int) -> float:
        """The expected cost of being handed it, with that holding."""
        if percent < c.president_percent or c.holdings[c.seat] - percent >= POOL_LIMIT - c.pool:
            return 0
        cost = self.style.caution * self._outlay(c)
        if self.appraisal.rounds > self.appraisal.in_set:
            sisters = [other for other in self.started if other.president == c.president]
            cost += STRIPPING * (len(sisters) > 1)
        return cost

    def dump(self) -> SellShares | None:
        """Hand a costly corporation over."""
        for c in self.started if self.round.number > 1 else ():
            is_own = c.president == self.seat and c.id != self.style.focus
            if is_own and self._outlay(c) > self.style.dump_at and (count := dump_size(c)):
                return SellShares(c.id, count)
        return None

    def _escape(self) -> SellShares | None:
        """Get out of the way of a costly corporation."""
        for c in self.started if self.round.number > 1 else ():
            held = c.holdings[self.seat]
            if held < c.president_percent or c.pool >= POOL_LIMIT or c.id == self.style.focus:
                continue
            if c.president != self.seat and c.id not in self.style.keep:
                count = (held - c.president_percent) // SHARE + 1
                if self._risk(c, held) > max(10, self.style.appeal[c.id] * count):
                    return SellShares(c.id, min(count, (POOL_LIMIT - c.pool) // SHARE))
        return None

    def spare(self, c: Corporation) -> int:
        """How many shares it may sell and lose no presidency."""
        held = c.holdings[self.seat]
        if c.president == self.seat:
            held -= max(c.president_percent, sorted(c.holdings)[-2])
        return min(held, POOL_LIMIT - c.pool) // SHARE if self.round.number > 1 else 0

    def funding(self, cost: int, certificates: int, own_too: bool) -> list[SellShares] | None:
        """The sales that leave it that much cash and room for that many, if any do."""
        missing, crowded, seat = cost - self.cash, certificates - self.room, self.seat
        if missing <= 0 and crowded <= 0:
            return []
        for_sale = [c for c in self.started if c.president != seat or (own_too and c.floated)]
        for_sale.sort(key=self._attachment)
        sales = []
        for c in for_sale:
            counts = shares.counts(self.state, c)
            count = min(self.spare(c), max(-(-missing // c.price), crowded * counts))
            if count > 0:
                sales.append(SellShares(c.id, count))
                missing, crowded = missing - count * c.price, crowded - count * counts
                if missing <= 0 and crowded <= 0:
                    return sales
        return None

    def _attachment(self, c: Corporation) -> tuple[bool, bool, float]:
        is_traded = c.id in self.style.keep or c.id in self.sold
        return is_traded, c.president == self.seat, self.style.appeal[c.id] / c.price

    def floating(self) -> Action | None:
        """The next step towards floating a corporation of its own."""
        for c in self.unfloated:
            if trade := self._towards_floating(c):
                return trade
        return None

    def _towards_floating(self, c: Corporation) -> Action | None:
        if c.holdings[self.seat] >= HOLDING_LIMIT or c.id in self.sold:
            return None
        needed = shares_to_float(self.state, c)
        sales = self.funding(needed * c.par, needed, own_too=True)
        if self.cash >= c.par and self.room > 0:
            return BuyShare(c.id, "ipo") if sales is not None or self._could_float(c) else None
        return sales[0] if sales else None

    def _could_float(self, c: Corporation) -> bool:
        """Whether its president and those with nothing of their own to float have the cash."""
        busy = {other.president for other in self.started if not other.floated and other is not c}
        free = [cash // c.par for seat, cash in enumerate(self.state.cash) if seat not in busy]
        return sum(free) >= shares_to_float(self.state, c) or self.round.number == 1

    def start(self, c: Corporation, par: int, own_too: bool) -> list[Action] | None:
        """The trades of this turn, if the player can go on to float it alone and undo no trade."""
        needed = shares_to_float(self.state, c)
        certificates = needed - c.president_percent // SHARE + 1
        sales = self.funding(needed * par, certificates, own_too)
        if sales is None or any(
            sale.corporation in (*self.style.keep, *self.sold) for sale in sales
        ):
            return None
        # Each is made whole when it is first needed, since a second sale would fetch less.
        due = len(self.funding(stock.starting_cost(c, par), 1, own_too) or ())
        return [*sales[:due], StartCorporation(c.id, par)]

    def _start(self) -> Action | None:
        state, style, seats = self.state, self.style, len(self.state.cash)
        if len(self.started) == len(state.corporations) or self.appraisal.rounds < START_ROUNDS:
            return None
        own = sum([c.president == self.seat for c in self.started])
        to_five = state.new_trains.index("5") if "5" in state.new_trains else 0
        if own >= max(3, 8 // seats) or (own >= max(2, 6 // seats) and to_five > style.hurry / 2):
            return None
        c = next(c for name in style.promising if not (c := state.corporations[name]).par)
        pars, needed = list(state.edition.market.pars), shares_to_float(state, c)
        price = state.edition.train[state.new_trains[0]].price
        pars = [par for par in pars if 10 * par >= price] or pars[:1]
        selling = self.round.number > 1 and (to_five <= style.hurry or not own)
        if to_five > 10 or not selling:
            pars = [par for par in pars if par * needed <= self.cash] or pars[-1:]
        for par in pars if selling or pars[0] * needed <= self.cash else ():
            if trades := self.start(c, par, own_too=to_five < style.hurry / 4):
                return trades[0]
        return None if own or self.room < 1 else self._start_with_help(c, pars[-1])

    def _start_with_help(self, c: Corporation, par: int) -> Action | None:
        """At a full table few can float alone. The richest start, if the others' cash will do."""
        if self.cash < stock.starting_cost(c, par) + par:
            return None
        free = {seat: cash // par for seat, cash in enumerate(self.state.cash)}
        wanted = shares_to_float(self.state, c) - free.pop(self.seat)
        for other in self.started:
            if not other.floated:
                wanted += max(0, shares_to_float(self.state, other) - free.pop(other.seat, 0))
        helpers = sum([count for count in free.values() if count <= min(5, self.cash // par)])
        nothing_else = not any(other.ipo for other in self.started)
        return StartCorporation(c.id, par) if helpers >= 2 * wanted or nothing_else else None

    def purchase(self, c: Corporation, cash: int = 0, room: int = 0) -> BuyShare | None:
        """From the cheaper source, or from the IPO towards floating; with that much to spare."""
        state = self.state
        if not (c.ipo or c.pool) or c.id in self.sold:
            return None
        if self.room + room <= 0 and shares.counts(state, c):
            return None
        if c.holdings[self.seat] >= HOLDING_LIMIT == shares.holding_limit(state, c):
            return None
        if c.ipo and (not c.pool or c.par <= c.price or not c.floated):
            return BuyShare(c.id, "ipo") if c.par <= self.cash + cash else None
        return BuyShare(c.id, "pool") if c.price <= self.cash + cash else None

    def _gain(self, c: Corporation, cost: int) -> float:
        gain, held = self.style.appeal[c.id] + c.price - cost, c.holdings[self.seat]
        if c.president == self.seat:
            is_contested = sorted(c.holdings)[-2] >= held - SHARE and self._outlay(c) < 100
            gain += OWN_SHARE * (4 if is_contested else 1)
        elif len(c.holdings) == 2 and c.pool == SHARE and not c.ipo:
            return 0  # C39 would remove it
        elif held >= c.holdings[c.seat]:
            gain -= self._outlay(c)
        else:
            gain -= self._risk(c, held + SHARE)
        if not c.floated:
            needed = shares_to_float(self.state, c)
            if self.state.cash[c.seat] // cost + self.cash // cost < needed:
                return min(gain, 2 / needed if self._could_float(c) else 0)
        return gain

    def _best(self, cash: int = 0, room: int = 0) -> tuple[float, BuyShare | None]:
        """While cash is short, the gain for each dollar decides."""
        best: tuple[float, BuyShare | None] = 0, None
        best_rank = 0.0
        for c in self.started:
            if buy := self.purchase(c, cash, room):
                cost = stock.share_price(c, buy.source)
                gain = self._gain(c, cost)
                rank = gain / cost if self.cash < 400 else gain
                if rank > best_rank:
                    best, best_rank = (gain, buy), rank
        return best

    def _best_purchase(self) -> BuyShare | None:
        return self._best()[1]

    def _loss(self, c: Corporation) -> float:
        """By selling one share."""
        assert c.cell is not None
        prices, held = self.state.edition.market, c.holdings[self.seat]
        drop = c.price - prices.price(market.destination(prices, c.cell, "sale"))
        stake = (held - SHARE - (sum(c.holdings) - held) / (len(c.holdings) - 1)) / SHARE
        return self.style.appeal[c.id] + OWN_SHARE * (c.president == self.seat) + drop * stake

    def _swap(self) -> SellShares | None:
        """At the certificate limit, sell weak shares to make room for strong ones."""
        if self.room > 0:
            return None
        gain, buy = self._best(cash=40, room=1)
        if buy is None:
            return None
        kept = (buy.corporation, *self.style.keep, *self.sold)
        losses = [
            (self._loss(c), c.id)
            for c in self.started
            if c.id not in kept and self.spare(c) > 0 and shares.counts(self.state, c)
        ]
        loss, name = min(losses, default=(gain, ""))
        if gain - loss <= self.style.swap_margin:
            return None
        wanted = self.state.corporations[buy.corporation]
        hope = min((wanted.ipo + wanted.pool) // 2, HOLDING_LIMIT - wanted.holdings[self.seat])
        return SellShares(
            name, max(1, min(self.spare(self.state.corporations[name]), hope // SHARE))
        )


def shares_to_float(state: State, c: Corporation) -> int:
    return (state.edition.float_percent - 100 + c.ipo) // SHARE


def dump_size(c: Corporation) -> int:
    """The largest sale by its president, if that hands it over; otherwise 0."""
    held, successor = c.holdings[c.seat], sorted(c.holdings)[-2]
    percent = min(held, POOL_LIMIT - c.pool)
    return percent // SHARE if held - percent < successor >= c.president_percent else 0
