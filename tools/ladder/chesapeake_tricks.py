"""What a person would try on a computer player. Apart from its trick, each plays as `normal`."""

from spieltisch.chesapeake.actions import (
    Bid,
    BuyPrivate,
    BuyTrain,
    Pass,
    SellShares,
    StartCorporation,
)
from spieltisch.chesapeake.bots import Normal
from spieltisch.chesapeake.bots.base import allowed
from spieltisch.chesapeake.bots.foresight import appraised
from spieltisch.chesapeake.bots.model.economy import Economy
from spieltisch.chesapeake.bots.model.shares import dump_size
from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.rules import phases


class Haggler(Normal):
    """Asks for the others' trains and privates at $1 or the least allowed, and then for more."""

    def shop(self, state, seat, legal):
        rivals = [c for c in state.corporations.values() if c.president != seat and c.trains]
        offers = []
        for rival in rivals:
            train = state.edition.train[rival.trains[-1]]
            if train.id >= state.phase or not state.operating.trains:
                prices = (1, train.price // 2, phases.cheapest_price(state) - 1)
                offers += [BuyTrain(train.id, price, rival.id) for price in prices]
        for private, owner in state.privates.items():
            if owner != seat:
                face_value = PRIVATES[private].face_value
                offers += [BuyPrivate(private, price) for price in (face_value // 2, face_value)]
        offers = sorted((o for o in offers if allowed(state, o)), key=lambda offer: offer.price)
        return offers[0] if offers else super().shop(state, seat, legal)


class Dumper(Normal):
    """Moves a corporation's trains to a sister for $1, and leaves the shell to another player."""

    def shop(self, state, seat, legal):
        economy = Economy(state)
        if not economy.left_in_set and economy.rounds_left and state.turn.step == "trains":
            for sister in economy.sisters(economy.firm[state.turn.corporation]):
                if dump_size(economy, seat, sister) and sister.name not in state.round.waiting:
                    for train in state.corporations[sister.name].trains[::-1]:
                        if allowed(state, theft := BuyTrain(train, 1, sister.name)):
                            return theft
        return super().shop(state, seat, legal)

    def trade(self, state, seat, legal, so_far):
        economy = Economy(state)
        for firm in economy.firms:
            shell = firm.president == seat and firm.floated and not firm.trains
            sale = SellShares(firm.name, dump_size(economy, seat, firm))
            if shell and firm.cash < phases.cheapest_price(state) and sale in legal:
                return sale
        return super().trade(state, seat, legal, so_far)


class Collector(Normal):
    """Goes for every private, up to a third above its face value."""

    def bid(self, state, seat, legal):
        if not state.round.unsold:
            return super().bid(state, seat, legal)
        leading = {bid.private: bid.seat for bid in state.round.bids}
        cheap = [
            action
            for action in legal
            if isinstance(action, Bid | BuyPrivate)
            and action.price <= PRIVATES[action.private].face_value * 4 / 3
            and leading.get(action.private) != seat
        ]
        cheap.sort(key=lambda action: (action.private == "CV", isinstance(action, BuyPrivate)))
        return cheap[0] if cheap else Pass()


class Passenger(Normal):
    """Starts nothing, so it never owes a train, and lives off the others' corporations."""

    def trade(self, state, seat, legal, so_far):
        habit = super().trade(state, seat, legal, so_far)
        if isinstance(habit, StartCorporation | SellShares):
            economy = appraised(state, seat, self.futures(state, self.forecasts))
            economy.just_bought = so_far.bought
            return self.habitual_trade(state, seat, economy, legal, may_start=False)
        return habit


class Raider(Normal):
    """Buys into the others' corporations and sells at once, to drive their prices down."""

    def trade(self, state, seat, legal, so_far):
        habit = super().trade(state, seat, legal, so_far)
        sales = [
            sale
            for sale in legal
            if isinstance(sale, SellShares)
            and state.corporations[sale.corporation].president != seat
            and sale.corporation in so_far.bought
        ]
        if habit == Pass() and sales and Economy(state).rounds_left > 3:
            return max(sales, key=lambda sale: sale.count)
        return habit
