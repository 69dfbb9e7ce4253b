"""Buying trains, by choice or by force, and discarding them."""

from collections.abc import Iterator
from typing import Any

from spieltisch.chesapeake.actions import (
    BuyTrain,
    DeclareBankruptcy,
    DiscardTrain,
    Pass,
    SellShares,
)
from spieltisch.chesapeake.components import PHASES
from spieltisch.chesapeake.rules import emergency, phases, trains
from spieltisch.chesapeake.state import DISCARDS
from spieltisch.chesapeake.wording.names import money, train_name
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake.decisions import offers, stock
from spieltisch.web.screens.chesapeake.situation import Choice, Decision, Situation


def decide(now: Situation) -> Decision:
    state = now.state
    forced = emergency.must_buy(state)
    short = forced and emergency.shortfall(state) > 0
    if short:
        asking = _("{corporation} ({player}): raise the money for a train")
    elif forced:
        asking = _("{corporation} ({player}): you must buy a train")
    else:
        asking = _("{corporation} ({player}): buy a train, or pass")
    prompt = now.prompt(asking, _("{corporation} ({player}) is buying trains"))
    if not now.deciding:
        return Decision(prompt, "turn")
    context = {
        "bank": [_purchase(now, a) for a in trains.bank_trains(state) + trains.trade_ins(state)],
        "others": offers.trains_for_sale(now),
        "leave": now.choice(Pass(), _("Done") if state.operating.trains else _("Buy no train")),
        "emergency": short and _emergency(now),
    }
    return Decision(prompt, "trains", context)


def _purchase(now: Situation, action: BuyTrain) -> Choice:
    notes = []
    if action.trade_in:
        label = _("Trade a {old} and {price} for a {train}")
    elif action.source == DISCARDS:
        label = _("Buy a discarded {train} for {price}")
    else:
        label = _("Buy a {train} for {price}")
        if now.state.edition.train[action.train].count:
            left = now.state.new_trains.count(action.train)
            notes.append(_("{count} left").format(count=left))
    label = label.format(
        train=train_name(action.train),
        old=train_name(action.trade_in or ""),
        price=money(action.price),
    )
    return now.choice(action, label, *notes)


def _emergency(now: Situation) -> dict[str, Any]:
    state = now.state
    held = [c for c in state.corporations.values() if c.holdings[now.seat] and c.par]
    return {
        "price": phases.cheapest_price(state),
        "cash": state.cash[now.seat],
        "shortfall": emergency.shortfall(state),
        "sales": [(c.id, list(_covering(now, stock.sales(now, c)))) for c in held],
        "bankruptcy": now.choice(DeclareBankruptcy(), _("Declare bankruptcy")),
    }


def _covering(now: Situation, sales: Iterator[Choice]) -> Iterator[Choice]:
    """The sales, up to one that covers the shortfall and says so."""
    for sale in sales:
        assert isinstance(sale.action, SellShares)
        proceeds = sale.action.count * now.state.corporations[sale.action.corporation].price
        if not sale.refusal and proceeds >= emergency.shortfall(now.state):
            yield sale._replace(notes=(_("covers the shortfall"), *sale.notes))
            return
        yield sale


def discard(now: Situation) -> Decision:
    name = now.state.discarding[0]
    prompt = now.prompt(
        _("{corporation} ({player}): discard a train"),
        _("{corporation} ({player}) must discard a train"),
        corporation=name,
    )
    context = {
        "corporation": now.state.corporations[name],
        "limit": PHASES[now.state.phase].train_limit,
        "discards": [
            now.choice(action, _("Discard a {train}").format(train=train_name(action.train)))
            for action in now.legal(DiscardTrain)
        ],
    }
    return Decision(prompt, "discard", context)
