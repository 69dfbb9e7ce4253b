"""What a person would try on a computer player. Apart from its trick, each plays as `normal`."""

from msgspec.structs import replace

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import (
    Bid,
    BuyPrivate,
    BuyTrain,
    Pass,
    SellShares,
    StartCorporation,
)
from spieltisch.chesapeake.bots import Normal
from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.judge import JUDGE
from spieltisch.chesapeake.judge.habits.shares import Trader, dump_size
from spieltisch.chesapeake.judge.search import Decision
from spieltisch.chesapeake.rules import phases
from spieltisch.chesapeake.state import Auction, OperatingRound, StockRound


def allowed(state, action):
    return rules.refusal(state, action) is None


def is_shopping(view):
    is_operating = isinstance(view.round, OperatingRound) and not view.offer
    return is_operating and view.round.turn.step in ("trains", "privates")


def market_of(view):
    return Decision(JUDGE.first_net, view).market()


class Haggler(Normal):
    """Asks for the others' trains and privates at $1 or the least allowed, and then for more."""

    def decide(self, view):
        if not is_shopping(view):
            return super().decide(view)
        state, offers = view.state, []
        for rival in state.corporations.values():
            if rival.president != view.seat and rival.trains:
                train = state.edition.train[rival.trains[-1]]
                if train.id >= state.phase or not state.operating.trains:
                    prices = (1, train.price // 2, phases.cheapest_price(state) - 1)
                    offers += [BuyTrain(train.id, price, rival.id) for price in prices]
        for private, owner in state.privates.items():
            if owner != view.seat:
                face_value = PRIVATES[private].face_value
                offers += [BuyPrivate(private, price) for price in (face_value // 2, face_value)]
        offers = sorted((o for o in offers if allowed(state, o)), key=lambda offer: offer.price)
        return offers[0] if offers else super().decide(view)


class Dumper(Normal):
    """Moves a corporation's trains to a sister for $1, and leaves the shell to another player."""

    def decide(self, view):
        state, now = view.state, view.round
        own = [c for c in state.corporations.values() if c.president == view.seat and c.floated]
        if isinstance(now, StockRound):
            for c in own:
                is_shell = not c.trains and c.treasury < phases.cheapest_price(state)
                if is_shell and (sale := SellShares(c.id, dump_size(c))) in view.legal_actions:
                    return sale
        elif is_shopping(view) and now.number == now.length and not state.bank_broken:
            for c in own:
                for train in c.trains[::-1] if dump_size(c) and c.id not in now.waiting else ():
                    if allowed(state, theft := BuyTrain(train, 1, c.id)):
                        return theft
        return super().decide(view)


class Collector(Normal):
    """Goes for every private, up to a third above its face value."""

    def decide(self, view):
        if not isinstance(view.round, Auction) or not view.round.unsold:
            return super().decide(view)
        leading = {bid.private: bid.seat for bid in view.round.bids}
        cheap = [
            action
            for action in view.legal_actions
            if isinstance(action, Bid | BuyPrivate)
            and action.price <= PRIVATES[action.private].face_value * 4 / 3
            and leading.get(action.private) != view.seat
        ]
        cheap.sort(key=lambda action: (action.private == "CV", isinstance(action, BuyPrivate)))
        return cheap[0] if cheap else Pass()


class Passenger(Normal):
    """Starts nothing, so it never owes a train, and lives off the others' corporations."""

    def decide(self, view):
        habit = super().decide(view)
        if isinstance(view.round, StockRound) and isinstance(habit, StartCorporation | SellShares):
            market = market_of(view)
            style = replace(market.style, may_start=False)
            return Trader(view.state, market.appraisal, style).choose()
        return habit


class Raider(Normal):
    """Buys into the others' corporations and sells at once, to drive their prices down."""

    def decide(self, view):
        habit = super().decide(view)
        if habit != Pass() or not isinstance(view.round, StockRound):
            return habit
        market = market_of(view)
        sales = [
            sale
            for sale in view.legal_actions
            if isinstance(sale, SellShares)
            and view.corporations[sale.corporation].president != view.seat
            and sale.corporation in market.style.keep
        ]
        is_early = market.appraisal.rounds > 3
        return max(sales, key=lambda sale: sale.count) if sales and is_early else habit
