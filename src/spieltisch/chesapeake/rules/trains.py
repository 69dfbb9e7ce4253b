"""Buying trains (C71 to C74, C79, C80)."""

from collections.abc import Iterator

from spieltisch.chesapeake.actions import BuyTrain
from spieltisch.chesapeake.components import PHASES
from spieltisch.chesapeake.events import TrainBought
from spieltisch.chesapeake.rules import emergency, offers, phases, privates
from spieltisch.chesapeake.rules.reasons import Reason, unknown
from spieltisch.chesapeake.rules.transition import Transition, without
from spieltisch.chesapeake.rules.treasury import treasury_refusal
from spieltisch.chesapeake.state import BANK, DISCARDS, Offer, State
from spieltisch.core.refusals import Refusal, refuse


def at_limit(state: State) -> bool:
    return len(state.operating.trains) >= PHASES[state.phase].train_limit


def bank_trains(state: State) -> list[BuyTrain]:
    """C71, whatever the corporation can pay."""
    kinds = state.edition.train
    return [BuyTrain(train, kinds[train].price) for train in phases.on_sale(state)] + [
        BuyTrain(train, kinds[train].price, DISCARDS) for train in dict.fromkeys(state.discards)
    ]


def trade_ins(state: State) -> list[BuyTrain]:
    """C74, whatever the corporation can pay."""
    return [
        BuyTrain(train, terms.price, BANK, old)
        for train in phases.on_sale(state)
        if (terms := state.edition.train[train].trade_in)
        for old in terms.accepts
        if old in state.operating.trains
    ]


def could_buy(state: State) -> bool:
    """Whether there is a train to decide on, if its owner agreed."""
    buyer = state.operating
    if buyer.treasury and not at_limit(state):
        if buyer.treasury >= phases.cheapest_price(state):
            return True
        if any(other.trains for other in state.corporations.values() if other is not buyer):
            return True
    return any(trade.price <= buyer.treasury for trade in trade_ins(state))


def price_range(state: State, train: str, seller: str) -> range:
    """What the operating corporation may offer another for that train now."""
    allowed = _allowed_prices(state, train)
    return range(max(allowed.start, offers.declined_price(state, train, seller) + 1), allowed.stop)


def _allowed_prices(state: State, train: str) -> range:
    """C73 and C80."""
    buyer, face_value = state.operating, state.edition.train[train].price
    if face_value <= buyer.treasury or not emergency.must_buy(state):
        return range(1, buyer.treasury + 1)
    cash, fetched = state.cash[buyer.seat], state.turn.forced_sale_price
    lowest = 1 if fetched is None or cash < fetched else buyer.treasury + cash - fetched + 1
    return range(lowest, min(face_value, buyer.treasury + max(cash, 0)) + 1)


def purchases(state: State) -> Iterator[BuyTrain]:
    for action in bank_trains(state) + trade_ins(state):
        if not purchase_refusal(state, action):
            yield action
    if at_limit(state):
        return
    buyer, haggled, ends = state.operating, state.turn.declined, dict[str, list[int]]()
    for seller in state.corporations.values():
        if seller.trains and seller is not buyer:
            for train in dict.fromkeys(seller.trains):
                if haggled or train not in ends:  # only a refusal sets one seller apart
                    ends[train] = offers.ends_of(price_range(state, train, seller.id))
                for price in ends[train]:
                    yield BuyTrain(train, price, seller.id)


def purchase_refusal(state: State, action: BuyTrain) -> Refusal | None:
    train, source = action.train, action.source
    if train not in state.edition.train:
        return unknown("C71", Reason.UNKNOWN_TRAIN, train)
    if action.trade_in is not None:
        return _trade_in_refusal(state, action)
    if source == BANK and train not in phases.on_sale(state):
        return refuse("C71", Reason.TRAIN_NOT_ON_SALE, train=train)
    if source == DISCARDS and train not in state.discards:
        return refuse("C71", Reason.NOT_DISCARDED, train=train)
    if at_limit(state):
        return limit_refusal(state)
    if source in (BANK, DISCARDS):
        return _bank_price_refusal(state, action)
    return _seller_refusal(state, action) or _offer_price_refusal(state, action)


def limit_refusal(state: State) -> Refusal:
    limit = PHASES[state.phase].train_limit
    return refuse("C72", Reason.TRAIN_LIMIT, corporation=state.turn.corporation, limit=limit)


def _trade_in_refusal(state: State, action: BuyTrain) -> Refusal | None:
    for trade in trade_ins(state):
        if (trade.train, trade.source, trade.trade_in) == (
            action.train,
            action.source,
            action.trade_in,
        ):
            if action.price != trade.price:
                return refuse("C74", Reason.TRAIN_PRICE, train=trade.train, price=trade.price)
            return treasury_refusal(state.operating, trade.price, "C74")
    return refuse("C74", Reason.NO_TRADE_IN)


def _bank_price_refusal(state: State, action: BuyTrain) -> Refusal | None:
    price = state.edition.train[action.train].price
    if action.price != price:
        return refuse("C71", Reason.TRAIN_PRICE, train=action.train, price=price)
    if price <= state.operating.treasury or not emergency.must_buy(state):
        return treasury_refusal(state.operating, price, "C71")
    if price > phases.cheapest_price(state):
        return refuse("C79", Reason.ONLY_CHEAPEST)
    missing = emergency.shortfall(state)
    return refuse("C81", Reason.SHORTFALL, price=missing) if missing > 0 else None


def _seller_refusal(state: State, action: BuyTrain) -> Refusal | None:
    seller = state.corporations.get(action.source)
    if seller is None:
        return unknown("C73", Reason.UNKNOWN_CORPORATION, action.source)
    if seller is state.operating:
        return refuse("C73", Reason.OWN_TRAIN)
    if action.train not in seller.trains:
        return refuse("C73", Reason.NO_SUCH_TRAIN, corporation=seller.id, train=action.train)
    return None


def _offer_price_refusal(state: State, action: BuyTrain) -> Refusal | None:
    buyer, price, allowed = state.operating, action.price, _allowed_prices(state, action.train)
    if price < 1:
        return refuse("C73", Reason.AT_LEAST_A_DOLLAR)
    if price < allowed.start:
        return refuse("C80", Reason.KEEPS_TOO_MUCH, price=allowed.start)
    if price < allowed.stop:
        return offers.repeat_refusal(state, offer_of(state, action))
    if not emergency.must_buy(state):
        return treasury_refusal(buyer, price, "C73")
    face_value = state.edition.train[action.train].price
    if price > face_value:
        return refuse("C80", Reason.ABOVE_FACE_VALUE, price=face_value)
    return refuse("C80", Reason.SHORTFALL, price=price - buyer.treasury - state.cash[buyer.seat])


def offer_of(state: State, action: BuyTrain) -> Offer:
    return Offer("train", action.train, action.price, state.turn.corporation, action.source)


def buy(t: Transition, train: str, price: int, source: str, trade_in: str | None = None) -> None:
    buyer = t.state.operating
    name, contribution = buyer.id, max(0, price - buyer.treasury)
    t.emit(TrainBought(name, train, price, source, trade_in, contribution))
    t.pay(buyer.seat, name, contribution, "contribution", train)
    t.pay(name, BANK if source == DISCARDS else source, price, "train", train)
    if trade_in:
        phases.give_up(t, name, trade_in)
    t.update_corporation(name, trains=tuple(sorted((*t.state.operating.trains, train))))
    if name == t.state.cv_corporation and privates.CV in t.state.privates:  # C60
        privates.close(t, privates.CV)
    if source == BANK:
        phases.take_new_train(t, train)
    elif source == DISCARDS:
        t.update(discards=without(t.state.discards, train))
    else:
        t.update_corporation(source, trains=without(t.state.corporations[source].trains, train))
