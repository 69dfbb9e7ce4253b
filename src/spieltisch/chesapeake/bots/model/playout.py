"""Playing the model from a position to the end of the game, with everyone following the habits."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from operator import attrgetter
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from spieltisch.chesapeake.bots.model import shares, trains
from spieltisch.chesapeake.bots.model.economy import Economy, Firm
from spieltisch.chesapeake.bots.model.outlook import Outlook
from spieltisch.chesapeake.bots.model.tables import SET_LENGTH
from spieltisch.chesapeake.bots.weights import PUSHY, STEADY, TUNED, Weights
from spieltisch.chesapeake.components import CHARTERS, PRIVATES, STARTS
from spieltisch.chesapeake.state import GameOver, OperatingRound, State, StockRound

MOST_ROUNDS = 30
BUILDING_PER_TURN = 45
BANKRUPTCY_COST = 1500
"""The model plays on after a bankruptcy, so that no bot sets out to cause one."""


class Future(NamedTuple):
    """One way that things could go."""

    luck: tuple[float, ...]
    """By corporation, how well its track turns out."""
    weights: tuple[Weights, ...]
    """By seat, since not everyone plays alike."""
    hesitations: frozenset[tuple[int, int]]
    """The seats and stock rounds in which no corporation is started."""


@lru_cache(maxsize=4096)
def future(number: int) -> Future:
    """Number 0 is the expected one."""
    chance, spread, seats = Random(number), bool(number), range(max(STARTS))

    def vary(value: float, by: float) -> float:
        return value * chance.lognormvariate(0, by * spread)

    def temperament() -> Weights:
        kind = chance.choice((TUNED, TUNED, TUNED, STEADY, PUSHY)) if spread else TUNED
        return replace(
            kind,
            payback_2=vary(kind.payback_2, 0.2),
            payback_3=vary(kind.payback_3, 0.2),
            payback_4=vary(kind.payback_4, 0.2),
        )

    rounds = [(seat, stock_round) for seat in seats for stock_round in range(2, 9)]
    return Future(
        tuple(vary(1, 0.1) for _ in CHARTERS),
        tuple(temperament() for _ in seats),
        frozenset(each for each in rounds if chance.random() < 0.1 * spread),
    )


class Playout:
    def __init__(
        self,
        state: State,
        way: Future,
        seat: int,
        known: Mapping[str, Outlook] | None = None,
        may_start: bool = True,
    ) -> None:
        """`seat` is the one that asks, and knows its own mind; `may_start` is for this round."""
        self._state = state
        self.economy = economy = Economy(state, known)
        economy.weights = [*way.weights[:seat], TUNED, *way.weights[seat + 1 :]]
        for firm, luck in zip(economy.firms, way.luck, strict=True):
            firm.luck = luck
        self._hesitations = {each for each in way.hesitations if each[0] != seat}
        if not may_start:
            self._hesitations.add((seat, economy.stock_round))
        self.rounds = 0
        self._over = isinstance(state.round, GameOver)
        if isinstance(state.round, GameOver) and state.round.bankrupt is not None:
            economy.bankrupt.add(state.round.bankrupt)

    def finish_set(self) -> None:
        """From the position to the end of the current or coming set of operating rounds."""
        now, economy = self._state.round, self.economy
        if isinstance(now, OperatingRound):
            self._turn(economy.firm[now.turn.corporation], now.turn.step, now.turn.revenue)
            for name in now.waiting:
                self._turn(economy.firm[name])
        elif isinstance(now, StockRound):
            self._stock_round((now.seat + bool(now.bought)) % economy.seats)
        elif not self._over:
            self._stock_round(economy.priority)
        self._operating_rounds()

    def finish_game(self) -> None:
        """After `finish_set`."""
        economy = self.economy
        while not self._over:
            if economy.stack[0] in economy.tables.exported:
                economy.take_new_train(economy.stack[0])
            economy.stock_round += 1
            economy.left_in_set = SET_LENGTH[economy.phase]
            economy.rounds_left = economy.count_rounds()
            economy.sold = [()] * economy.seats
            self._stock_round(economy.priority)
            self._operating_rounds()

    def worth(self) -> list[float]:
        economy = self.economy
        worth = economy.cash.copy()
        for firm in economy.firms:
            price = economy.tables.price[firm.cell] if firm.par else 0
            for seat, held in enumerate(firm.held):
                worth[seat] += held * price
        for seat in economy.bankrupt:
            worth[seat] -= BANKRUPTCY_COST
        return worth

    def _stock_round(self, seat: int) -> None:
        economy = self.economy
        for firm in economy.firms:
            if firm.par:
                shares.size_up(economy, firm)
        # Whoever has passed once stays out, which saves much time and changes little.
        active = [(seat + n) % economy.seats for n in range(economy.seats)]
        review = True
        while active:
            active = [each for each in active if self._stock_turn(each, review)]
            review = False
        for firm in economy.firms:
            if firm.floated and not firm.ipo + firm.pool:
                firm.cell = economy.tables.sold_out[firm.cell]
        economy.broken |= economy.bank < 0

    def _stock_turn(self, seat: int, review: bool) -> bool:
        economy = self.economy
        may_start = (seat, economy.stock_round) not in self._hesitations
        while trade := shares.next_trade(economy, seat, review, may_start):
            economy.priority = (seat + 1) % economy.seats
            if trade.sell:
                economy.sell_shares(seat, trade.firm, trade.sell)
            elif trade.par:
                economy.start(seat, trade.firm, trade.par)
                shares.size_up(economy, trade.firm)
                return True
            else:
                economy.buy_share(seat, trade.firm)
                return True
        return False

    def _operating_rounds(self) -> None:
        economy = self.economy
        while economy.left_in_set and not economy.topped and not self._over:
            self.rounds += 1
            economy.left_in_set -= 1
            economy.rounds_left = economy.count_rounds()
            for private, owner in economy.privates.items():
                income = PRIVATES[private].income
                economy.bank -= income
                if isinstance(owner, int):
                    economy.cash[owner] += income
                else:
                    economy.firm[owner].cash += income
            for firm in sorted(economy.firms, key=attrgetter("cell")):
                if firm.floated:
                    self._turn(firm)
        self._over |= economy.broken or economy.topped or self.rounds >= MOST_ROUNDS

    def _turn(self, firm: Firm, step: str = "track", revenue: float = 0) -> None:
        economy = self.economy
        if step == "track":
            firm.turns += 1
            if firm.building:
                spent = min(firm.building, firm.cash, BUILDING_PER_TURN)
                firm.building -= spent
                firm.cash -= spent
                economy.bank += spent
        if step in _BEFORE_DIVIDEND and firm.trains:
            revenue = economy.revenue(firm, firm.trains)
        if step in _BEFORE_DIVIDEND or step == "dividend":
            self._declare(firm, revenue)
        if economy.privates:
            self._buy_privates(firm)
        while step != "privates" and (purchase := trains.next_purchase(economy, firm)):
            economy.buy_train(firm, purchase)
            if economy.cash[firm.president] < 0:
                self._raise_cash(firm)
            self._buy_privates(firm)

    def _declare(self, firm: Firm, revenue: float) -> None:
        economy = self.economy
        if revenue and not trains.withholds(economy, firm, revenue):
            each, cash = revenue / 10, economy.cash
            for seat, held in enumerate(firm.held):
                cash[seat] += held * each
            firm.cash += int(firm.pool * each)
            firm.dividends += each
            economy.bank -= each * (sum(firm.held) + firm.pool)
            firm.cell = economy.tables.paid[firm.cell]
            if firm.cell in economy.tables.game_end:
                economy.topped = True
        else:
            firm.cash += int(revenue)
            economy.bank -= revenue
            firm.cell = economy.tables.withheld[firm.cell]
        if economy.bank < 0:
            economy.broken = True

    def _buy_privates(self, firm: Firm) -> None:
        economy = self.economy
        while economy.privates and (deal := trains.private_to_buy(economy, firm)):
            economy.privates[deal[0]] = firm.name
            firm.cash -= deal[1]
            economy.cash[firm.president] += deal[1]

    def _raise_cash(self, firm: Firm) -> None:
        economy, seat = self.economy, firm.president
        while economy.cash[seat] < 0:
            sale = trains.forced_sale(economy, firm, -economy.cash[seat])
            if sale is None:
                economy.bankrupt.add(seat)
                return
            economy.sell_shares(seat, *sale)


_BEFORE_DIVIDEND: Collection[str] = ("track", "station", "run")
