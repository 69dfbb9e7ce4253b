"""The model's position, and what buying and selling do to it. Unlike a state, it changes."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from spieltisch.chesapeake.bots.model.outlook import GROWTH, Outlook, outlooks, typical_run
from spieltisch.chesapeake.bots.model.tables import (
    DIESEL,
    FIVE,
    NUMBER,
    RUSTED_BY,
    RUSTS,
    SET_LENGTH,
    TRAIN_LIMIT,
    Fleet,
    Tables,
    tables,
)
from spieltisch.chesapeake.bots.weights import TUNED
from spieltisch.chesapeake.components import CHARTERS, POOL_LIMIT, STARTS
from spieltisch.chesapeake.state import SHARE, OperatingRound, State, StockRound

POOL_SHARES = POOL_LIMIT // SHARE
PAID_OUT = 0.8
"""What leaves the bank in a round, as a part of the typical runs."""
RUNS_PER_TRAIN_SOLD = (0.33, 0.5, 0.5)
"""How many runs a 2-, 3- or 4-train gets for each train ahead of the one that rusts it."""


class Firm:
    """A corporation. Holdings are in shares, and `president` is -1 until it has a par."""

    def __init__(self, state: State, name: str, figures: Tables, outlook: Outlook) -> None:
        real, stations = state.corporations[name], len(state.board.stations_of(name))
        self.name = name
        self.held = [percent // SHARE for percent in real.holdings]
        self.president = -1 if real.president is None else real.president
        self.size = real.president_percent // SHARE
        self.ipo, self.pool = real.ipo // SHARE, real.pool // SHARE
        self.par, self.cell = real.par, figures.cell.get(real.cell, 0)
        self.floated, self.cash = real.floated, real.treasury
        self.trains: Fleet = tuple([NUMBER[train] for train in real.trains])
        self.outlook = outlook
        self.building = sum(CHARTERS[name].station_costs[stations:3]) + (0 if stations else 60)
        """What it has yet to spend on terrain and stations."""
        self.turns = 0
        """How often it has built since the position that the model began from."""
        self.luck = 1.0
        self.dividends = 0.0
        """Paid on one share since then."""
        self.appeal = 0.0
        """What holding a share is expected to gain until the next stock round."""
        self.exposure = 0
        """What its president may soon have to pay for a train, as of this stock round."""


class Purchase(NamedTuple):
    train: int
    price: int
    seller: Firm | None = None
    trade_in: int | None = None


class Economy:
    def __init__(self, state: State, known: Mapping[str, Outlook] | None = None) -> None:
        """`known` lends the outlooks of a nearby position, to spare working them out again."""
        self.tables = tables(state.options.off_the_rails)
        known = known or outlooks(state.board, state.phase)
        self.firms = [Firm(state, name, self.tables, known[name]) for name in state.corporations]
        self.firm = {firm.name: firm for firm in self.firms}
        self.cash: list[float] = list(state.cash)
        self.seats = len(self.cash)
        self.weights = [TUNED] * self.seats
        self.bank: float = state.bank
        self.broken, self.topped = state.bank_broken, state.market_topped
        self.phase = NUMBER[state.phase]
        self.stack = [NUMBER[train] for train in state.new_trains]
        self.discards = [NUMBER[train] for train in state.discards]
        self.privates = dict(state.privates)
        self.cv_corporation = state.cv_corporation
        self.priority = state.priority
        self.certificate_limit = STARTS[self.seats].certificate_limit
        self.bankrupt: set[int] = set()
        now = state.round
        self.sold: list[tuple[str, ...]] = [()] * self.seats
        self.just_bought: Collection[str] = ()
        """What the player to act has bought in this stock round, and will not swap away."""
        self.stock_round, self.left_in_set = 1, SET_LENGTH[self.phase]
        """Operating rounds that have not begun; in a stock round, those of the coming set."""
        if isinstance(now, StockRound):
            self.stock_round, self.sold = now.number, list(now.sold)
        elif isinstance(now, OperatingRound):
            self.stock_round, self.left_in_set = now.set, now.length - now.number
        self.rounds_left = self.count_rounds()

    def count_rounds(self) -> int:
        """How many more operating rounds will begin, judging by the bank."""
        rounds = self.left_in_set
        if self.broken:
            return rounds
        if self.phase < FIVE:
            return rounds + (9 if self.bank > 2000 else 3)
        runs = [typical_run(f.trains or (FIVE,), self.phase) for f in self.firms if f.floated]
        drain = 100 + PAID_OUT * sum(runs)
        return rounds + 3 * min(3, max(0, int((self.bank / drain - rounds + 2.7) // 3)))

    def revenue(self, firm: Firm, fleet: Fleet, ahead: int = 0) -> float:
        """What these trains earn for it, after building `ahead` more times."""
        today, more = firm.outlook[fleet, self.phase]
        return today + ((today + more) * firm.luck - today) * GROWTH[firm.turns + ahead]

    def life(self, train: int) -> float:
        """How many more runs such a train can expect."""
        if train >= FIVE:
            return self.rounds_left
        ahead = self.stack.index(RUSTED_BY[train]) if RUSTED_BY[train] > self.phase else 0
        return min(self.rounds_left, (ahead + 0.5) * RUNS_PER_TRAIN_SOLD[train])

    def sisters(self, firm: Firm) -> list[Firm]:
        seat = firm.president
        return [f for f in self.firms if f.president == seat and f.floated and f is not firm]

    def certificates(self, seat: int) -> int:
        counts, total = self.tables.counts, 0
        for firm in self.firms:
            if firm.held[seat] and (counts[firm.cell] or not firm.par):
                total += firm.held[seat] - (firm.size - 1 if firm.president == seat else 0)
        return total + list(self.privates.values()).count(seat) if self.privates else total

    def start(self, seat: int, firm: Firm, par: int) -> None:
        firm.par, firm.cell, firm.president = par, self.tables.pars[par], seat
        firm.held[seat] += firm.size
        firm.ipo -= firm.size
        self.cash[seat] -= firm.size * par
        self.bank += firm.size * par

    def share_cost(self, firm: Firm) -> int:
        """From the cheaper source; from the IPO while that helps it float."""
        price = self.tables.price[firm.cell]
        from_ipo = firm.ipo and (not firm.pool or firm.par <= price or not firm.floated)
        return firm.par if from_ipo else price

    def buy_share(self, seat: int, firm: Firm) -> None:
        cost = self.share_cost(firm)
        self.cash[seat] -= cost
        self.bank += cost
        if firm.ipo and cost == firm.par:
            firm.ipo -= 1
        else:
            firm.pool -= 1
        if self.seats == 2 and firm.pool and seat != firm.president:
            firm.pool -= 1  # C39
        firm.held[seat] += 1
        if firm.held[seat] > firm.held[firm.president]:
            firm.president = seat
        if not firm.floated and 10 - firm.ipo >= self.tables.float_shares:
            firm.floated, firm.cash = True, 10 * firm.par
            self.bank -= firm.cash
            if self.seats == 2:
                firm.ipo, firm.pool = 0, firm.pool + firm.ipo  # C38

    def sell_shares(self, seat: int, firm: Firm, count: int) -> None:
        proceeds = count * self.tables.price[firm.cell]
        self.cash[seat] += proceeds
        self.bank -= proceeds
        firm.held[seat] -= count
        firm.pool += count
        self.sold[seat] += (firm.name,)
        for _ in range(count):
            firm.cell = self.tables.sold[firm.cell]
        if firm.held[firm.president] < max(firm.held):
            firm.president = firm.held.index(max(firm.held))

    def spare_shares(self, seat: int, firm: Firm) -> int:
        """How many the player could sell and lose no presidency, the pool's limit aside."""
        if firm.president != seat:
            return firm.held[seat] if firm.par else 0
        return firm.held[seat] - max(firm.size, sorted(firm.held)[-2])

    def buy_train(self, firm: Firm, purchase: Purchase) -> None:
        """The president pays what the treasury lacks."""
        train, price, seller, trade_in = purchase
        self.cash[firm.president] -= max(0, price - firm.cash)
        firm.cash = max(0, firm.cash - price)
        if trade_in is not None:
            firm.trains = without(firm.trains, trade_in)
            self.discards = sorted([*self.discards, trade_in])
        firm.trains = tuple(sorted((*firm.trains, train)))
        if firm.name == self.cv_corporation:
            self.privates.pop("CV", None)
        if seller:
            seller.trains = without(seller.trains, train)
            seller.cash += price
            return
        self.bank += price
        if train in self.discards:
            self.discards.remove(train)
        else:
            self.take_new_train(train)

    def take_new_train(self, train: int) -> None:
        if train != DIESEL:
            del self.stack[0]
        if train > self.phase:
            self.phase, rusted, limit = train, RUSTS.get(train), TRAIN_LIMIT[train]
            for firm in self.firms:
                kept = tuple([other for other in firm.trains if other != rusted])
                self.discards += kept[:-limit]
                firm.trains = kept[-limit:]
            self.discards = sorted(other for other in self.discards if other != rusted)
            if train >= FIVE:
                self.privates = {}


def without(fleet: Fleet, train: int) -> Fleet:
    at = fleet.index(train)
    return fleet[:at] + fleet[at + 1 :]
